"""Every data folder and archive that a release has saved opens whole, and plays on."""

import json
import re
from importlib.metadata import version

import pytest

from tests.hosting.installation import Installation, contents
from tests.played import WHISPER
from tests.saved.make import ARCHIVE, HERE


def assert_holds(now, then, where=""):
    """A later version may say more, but nothing else."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{where} {key}")
    elif isinstance(then, list):
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where} {number}")
    else:
        assert now == then, where


@pytest.fixture(params=sorted(path.name for path in HERE.glob("data-*.tar.xz")))
def old(request, tmp_path):
    return Installation(HERE / request.param, tmp_path)


def test_this_release_has_saved_its_data():
    assert (HERE / f"data-{version('kaer')}.tar.xz").exists()


def without_ids(answer):
    return json.loads(re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "id", json.dumps(answer)))


def test_a_saved_archive_opens_whole(old):
    old.succeeds("import", old.folder / ARCHIVE, "--gm", "ines")
    then = old.facts["answers"]
    with old.server() as server:
        known = {campaign["id"] for campaign in then["/api/campaigns/"]}
        (copy,) = (campaign for campaign in old.api(server, "/api/campaigns/") if campaign["id"] not in known)
        pairs = {
            f"/api/campaigns/{copy['id']}/log/": f"/api{old.facts['home']}log/",
            f"/api/encounters/{copy['fight']}/": old.fight,
        }
        for new, first in pairs.items():
            assert_holds(without_ids(old.api(server, new)), without_ids(then[first]))


def test_a_saved_data_folder_opens_whole(old):
    before, wound = contents(old.data), old.facts["wound"]
    with old.server() as server:
        after = contents(old.data)
        assert [kept for kept in before if len(after.get(kept, "")) < len(before[kept])] == []
        assert_holds(old.answers(server), old.facts["answers"])
        assert all(old.page(server, address) for address in old.facts["pages"])
        assert WHISPER in old.page(server, "/", old.phone_cookie)

        hero = f"/api/characters/{wound['hero']}/"
        assert old.api(server, hero)["damage"] == 4
        old.act(server, "undo", entry=wound["entry"])
        assert old.api(server, hero)["damage"] == 0
