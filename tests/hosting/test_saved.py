"""Every data folder that a release has saved opens whole, and plays on."""

import pytest

from tests.hosting.installation import Installation, contents
from tests.played import WHISPER
from tests.saved.make import HERE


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


@pytest.mark.parametrize("name", ["today", *sorted(path.name for path in HERE.glob("data-*.tar.xz"))])
def test_a_saved_data_folder_opens_whole(name, request, tmp_path):
    old = Installation(request.getfixturevalue("saved_today") if name == "today" else HERE / name, tmp_path)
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
