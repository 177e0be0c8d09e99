from functools import partial

import pytest

from campaign.errors import Refused
from combat.gm_screen.views import TOOLS


def screen(game, tool="", route="screen"):
    return f"{game.campaign.get_absolute_url()}{route}/{tool and f'{tool}/'}"


def test_an_open_screen_keeps_its_tool_when_a_fight_begins(game, client_as):
    write = partial(game.campaign.articles.create, author=game.gm)
    write(title="One", kind="chapter", parent=write(title="Flood", kind="adventure"))
    gm = client_as("gm")
    assert 'name="open_tool" id="open-tool" value="roll"' in gm.get(screen(game)).text
    game.do("start")
    assert gm.get(screen(game), {"open_tool": "roll"}).context["tool"].key == "roll"
    assert gm.get(screen(game)).context["tool"].key == "chapter"
    assert client_as("Thom").get(screen(game), {"open_tool": "chapter"}).status_code == 403


@pytest.mark.parametrize(
    ("asked", "faces", "card"),
    [
        ({"step": 14, "difficulty": 7}, (9, 3), "The GM rolls | D20+D4 12 | Good against 7"),
        ({"step": 14, "edition": "classic"}, (9, 3), "The GM rolls (Classic, with 2D12) | 2D12 12"),
        ({"step": 10, "edition": "ed3", "difficulty": 9}, (1, 2), "2D8 3 | Pathetic against 9"),
        ({"step": 10, "edition": "ed4", "difficulty": 5}, (7, 3), "2D8 10 | 2 successes against 5"),
        ({"step": 5, "step_modifier": 2, "result_modifier": -3, "karma": True}, (5, 6, 1), "D12 9"),
        ({"dice": "2d6+1", "about": "the weather"}, (6, 2, 3), "The GM rolls for the weather | 2D6+1 12"),
    ],
)
def test_the_roller(game, dice, asked, faces, card):
    dice.show(*faces)
    assert game.said(game.do("roll_dice", **asked), to="Thom").endswith(card)


def test_a_secret_roll_is_the_gms_alone(game):
    entry = game.do("roll_dice", step=8, difficulty=7, roll=9, secret=True)
    assert (game.said(entry), game.said(entry, to="Thom")) == ("The GM rolls | 2D6 9 | Average against 7", "")


def test_the_roller_refuses_a_face_that_the_die_lacks(game):
    with pytest.raises(Refused, match="A D6 can't show 7"):
        game.do("roll_dice", step=8, roll="7 1")


@pytest.mark.parametrize("role", ["gm", "Thom", "outsider"])
def test_who_may_open_each_tool(game, client_as, role):
    client, open_to_players = client_as(role), ("odds", "yes-or-no", "tables")
    for tool in TOOLS:
        status = {"gm": 200, "Thom": 200 if tool.key in open_to_players else 403, "outsider": 404}[role]
        assert client.get(screen(game, tool.key)).status_code == status
        assert client.get(screen(game, tool.key, "screen-panel")).status_code == status


def test_only_the_panel_may_be_framed_and_only_by_kaer(game, client_as):
    gm = client_as("gm")
    page, panel = gm.get(screen(game)), gm.get(screen(game, route="screen-panel"))
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    assert "frame-ancestors 'self'" in panel["Content-Security-Policy"]


def test_the_screen_is_one_key_away_on_the_gms_pages(game, client_as):
    gm, home, sheet = (
        client_as("gm"),
        game.campaign.get_absolute_url(),
        game["Thom"].character.get_absolute_url(),
    )
    pages = (
        home,
        f"{home}log/",
        f"{home}seats/",
        game.encounter.get_absolute_url(),
        f"{sheet}edit/",
        "/admin/",
    )
    for page in pages:
        assert f'data-panel="{screen(game, route="screen-panel")}"' in gm.get(page).text
    assert "data-panel" not in client_as("Thom").get(sheet).text


def test_each_heros_chance_stands_beside_each_number(game, client_as):
    page = client_as("gm").get(
        screen(game, "difficulty"), {"task": "hard", "usual": 9, "test": "Melee Weapons"}
    )
    seven = page.context["in_range"][1]
    assert seven.difficulty == 7
    assert seven.chances == pytest.approx([7 / 12, 3 / 4, 1 / 4, 11 / 16])
    assert [number.difficulty for number in page.context["rerated"]] == [4, 9, 14, 18, 22]


def test_a_hidden_creatures_dexterity_step_is_offered_until_it_is_revealed(game, client_as):
    gm = client_as("gm")
    assert "Dexterity step 9" in gm.get(screen(game, "perception")).text
    game.start()
    game.do("reveal", target="Lurker")
    assert "Dexterity step 9" not in gm.get(screen(game, "perception")).text


@pytest.mark.parametrize(
    ("tool", "sent", "cause"),
    [
        ("roll", {"step": "x"}, "A step is a whole number from 1 to 100."),
        ("odds", {"dice": "<d7>"}, "“&lt;d7&gt;” names no dice"),
        ("odds", {"edition": "ed9"}, "not a valid choice"),
        ("difficulty", {"usual": 999}, "from 1 to 200"),
        ("ask", {"test": "\0"}, "Null characters"),
        ("perception", {"sense": "sixth", "step_modifier": 1e9}, "from -100 to 100"),
        ("yes-or-no", {"bonus": 6, "penalty": 1}, "At most 6"),
    ],
)
def test_a_page_says_what_is_wrong_in_place_of_the_odds(game, client_as, tool, sent, cause):
    assert cause in client_as("gm").get(screen(game, tool), sent).text
