"""Every data folder and archive that a release has saved opens whole, and plays on."""

import json
import re
from importlib.metadata import version
from uuid import uuid4

import pytest

from tests.hosting.installation import Installation, contents
from tests.played import WHISPER
from tests.saved.make import ARCHIVE, HERE


def assert_holds(now, then, where=""):
    """A later version may say more, but nothing else."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{where} {key}")
    elif where.endswith(" abilities") and all("key" in ability for ability in then):
        assert_holds(*({ability["key"]: ability for ability in some} for some in (now, then)), f"{where}:")
    elif where.endswith(" /api/creatures/"):  # Namesakes in two campaigns come in no set order.
        assert len(now) == len(then)
        assert_holds(*({row["id"]: row for row in some} for some in (now, then)), f"{where}:")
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


@pytest.fixture
def veterans(tmp_path):
    """A seventh-circle Fourth Edition table, with the GM's own talent, spell and condition.

    One fight is paused, and another waits for a dodge. The file holds the script that made it.
    """
    return Installation(HERE / "data-0.1.0-veterans.tar.xz", tmp_path)


def figures(encounter):
    return [
        {key: row[key] for key in ("name", "damage", "wounds", "knocked_down", "status")}
        | {"effects": sorted(effect["name"] for effect in row["effects"])}
        for row in encounter["combatants"]
    ]


def test_a_fight_in_progress_plays_on_as_it_would_have(veterans):
    with veterans.server() as server:
        for step in veterans.facts["what_followed"]:
            veterans.api(server, f"{step['at']}actions/", step["action"] | {"action_id": str(uuid4())})
            assert figures(veterans.api(server, step["at"])) == step["combatants"], step["action"]


def test_an_archived_fight_resumes_as_it_was_left(veterans):
    veterans.succeeds("import", veterans.folder / "veterans.kaer.zip", "--gm", "ines")
    with veterans.server() as server:
        known = {encounter["id"] for encounter in veterans.facts["answers"]["/api/encounters/"]}
        copies = [row for row in veterans.api(server, "/api/encounters/") if row["id"] not in known]
        (paused,) = (f"/api/encounters/{row['id']}/" for row in copies if row["state"] == "paused")
        veterans.api(server, f"{paused}actions/", {"type": "start", "action_id": str(uuid4())})
        (targ,) = (row for row in figures(veterans.api(server, paused)) if row["name"].startswith("Targ"))
        assert (targ["knocked_down"], targ["effects"]) == (True, ["Harried"])
    # In the data folder's own campaign, and in the archive's.
    assert veterans.sql("SELECT gm_only FROM campaign_picture WHERE name = 'traitor'") == [(1,), (1,)]


@pytest.mark.operation
def test_saved_data_and_archives_open_on_postgresql(old, postgres_url, tmp_path):
    club = {"KAER_DATA_DIR": tmp_path / "club", "KAER_DATABASE_URL": postgres_url}
    old.succeeds("backup", tmp_path / "laptop.zip")
    old.succeeds("restore", tmp_path / "laptop.zip", **club)
    archives, known = list(old.folder.glob("*.kaer.zip")), old.facts["answers"]["/api/campaigns/"]
    with old.server(**club) as server:
        assert_holds(old.answers(server), old.facts["answers"])
        assert all(old.page(server, address) for address in old.facts["pages"])
        for archive in archives:
            old.succeeds("import", archive, "--gm", "ines", **club)
        campaigns = old.api(server, "/api/campaigns/")
        assert len(campaigns) == len(known) + len(archives)
        assert all(old.page(server, f"/campaigns/{campaign['id']}/log/") for campaign in campaigns)
