"""Buttons, passages, chapters, people and random tables."""

import html
import json
import re

import pytest

from campaign.adventures.buttons import order_in
from campaign.errors import Conflict, Refused
from characters.actions.purses import holders
from characters.models import Legend
from tests.journal import OpenEditor, page_of, write


@pytest.fixture
def gm(client_as):
    return client_as("gm")


def buttons(client, article):
    text = client.get(article.get_absolute_url()).context["article"].open.html
    return [json.loads(html.unescape(values)) for values in re.findall('hx-vals="(.*?)"', text)]


@pytest.mark.parametrize(
    ("written", "label"),
    [
        *(
            (f"Test:{one}", "Ask for Perception against 9")
            for one in ("Perception vs. 9", " Perception  (9)")
        ),
        ("test: Lock Picking", "Ask for Lock Picking"),
        ("test: Charisma DN 7 openly", "Ask for Charisma against 7, openly"),
        *((f"roll: {one}", "Roll step 12") for one in ("Step 12", "12")),
        ("roll: 2d6 + 1 against 7", "Roll 2D6+1 against 7"),
        *(
            (f"find: {one}", "Hand out 3 gold, 1,200 silver")
            for one in ("3 gold, 1,200 silver", "1200 SP and 3gp", "3 gold coins 1.200 silver pieces")
        ),
        ("find: 2 silver rings", "Hand out 2 × silver rings"),
        ("find: 3x Torch", "Hand out 3 × Torch"),
        ("award: 1,500 LP each", "Award 1,500 legend points each"),
    ],
)
def test_a_button_says_what_it_will_do(written, label):
    assert order_in(written, "").label == label


@pytest.mark.parametrize(
    "written",
    ["test:", "roll: 2d7", "roll: high", "find: 20 silver and a key", "find: 2.5 gold", "award: lots"],
)
def test_a_button_that_cant_be_read_says_so(written):
    with pytest.raises(Refused):
        order_in(written, "")


def test_a_find_is_handed_out_once_until_that_is_undone(game, gm):
    note = write(gm, game, "Chest", "[[find: 10 silver]] and below [[find: 10 silver]]")
    first, second = buttons(gm, note)
    pressed = game.do(**first)
    assert (pressed.type, buttons(gm, note)) == ("find_coins", [second])
    with pytest.raises(Conflict):
        game.do(**first)
    game.do(**second)
    assert holders(game.campaign)[0].coins.silver == 20
    game.do("undo", entry=pressed.pk)
    assert (holders(game.campaign)[0].coins.silver, buttons(gm, note)) == (10, [first])


def test_a_test_and_a_roll_keep_their_numbers_secret(game, gm, dice):
    test, roll = buttons(gm, write(gm, game, "Door", "[[test: perception against 9|the door]] [[roll: d6]]"))
    asked = game.do(**test)
    assert ("secret 9" in game.said(asked), "9" in game.said(asked, to="Thom")) == (True, False)
    dice.faces += [4]
    rolled = game.do(**roll)
    assert (game.said(rolled), game.said(rolled, to="Thom")) == ("The GM rolls | D6 4", "")


def test_the_fights_are_awarded_as_the_awards_page_suggests(game, gm):
    (award,) = buttons(gm, write(gm, game, "End", "[[award: the fights]]"))
    with pytest.raises(Refused, match="No ended fight"):
        game.do(**award)
    game.start("Thom")
    game.do("damage", target="Ghoul 1", amount=99)
    game.do("end_fight")
    each = gm.get(page_of(game, "awards")).context["each"]
    game.do(**award)
    assert list(Legend.objects.values_list("amount", flat=True)) == [each] * 4
    assert not gm.get(page_of(game, "awards")).context["spoils"]


def test_a_passage_goes_to_the_display_without_its_entry(game, gm, client_as):
    text = "> [!aloud]\n> A [[Cult leader|tall man]] waits. [[test: Perception 17]]\n\n> Quoted\n\nAfter"
    chapter, display = write(gm, game, "The betrayal", text), client_as("display")
    shown = game.do(**buttons(gm, chapter)[0])
    page = display.get(page_of(game, "table_display")).text
    assert "A tall man waits." in page
    assert not re.findall("betrayal|Cult|Perception 17|Quoted|After", page)
    assert "tall man" not in client_as("Thom").get(page_of(game, "pushed")).text
    game.do("undo", entry=shown.pk)
    assert "tall man" not in display.get(page_of(game, "table_display")).text


def test_the_present_chapter_is_the_first_that_is_not_ticked_off(game, gm):
    def present():
        found = re.search('present-chapter-title"><a.*?>(.*?)<', gm.get(page_of(game, "dashboard")).text)
        return found and found[1]

    assert present() is None
    write(gm, game, "Flood", kind="adventure")
    other = write(gm, game, "Fire", kind="adventure")
    one, two = (
        write(gm, game, title, f"Text {title}", kind="chapter", parent="flood") for title in ("One", "Two")
    )
    write(gm, game, "Sparks", kind="chapter", parent="Fire")
    assert present() == "One"
    game.do("move_chapter", article=two.pk, direction="up")
    assert present() == "Two"
    game.do("finish_chapter", article=two.pk, done=True)
    game.start("Thom")
    assert "Text One" in gm.get(page_of(game, "screen_panel"), follow=True).text
    chosen = game.do("run_adventure", article=other.pk)
    assert present() == "Sparks"
    game.do("undo", entry=chosen.pk)
    game.do("remove_article", article=one.pk)
    assert present() == "Sparks"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"parent": "Cellar"}, "inside itself"),
        ({"parent": "Nowhere"}, "No entry is called"),
        ({"kind": "chapter"}, "Name the adventure"),
        ({"kind": "person", "figures": "Broadsword"}, "No character or creature"),
        ({"kind": "table", "text": "0: Rain\n4: Mud"}, "weight 0"),
    ],
)
def test_the_editor_names_what_is_wrong(game, gm, changes, cause):
    town = write(gm, game, "Town")
    write(gm, game, "Inn", parent="Town")
    write(gm, game, "Cellar", parent="Inn")
    assert cause in OpenEditor(gm, game, town).save(**changes).text


def test_entries_are_filtered_by_tag_and_by_parent(game, gm):
    def titles(**filters):
        return {heading.title for heading in gm.get(page_of(game, "journal"), filters).context["headings"]}

    town = write(gm, game, "Town", tags="#North #cold")
    write(gm, game, "Inn", parent="Town", tags="north pole")
    write(gm, game, "Cellar", parent="Inn", tags="Cold, north")
    assert titles(tag="north") == {"Town", "Cellar"}
    assert titles(inside=town.pk) == {"Inn", "Cellar"}
    assert titles(inside=town.pk, tag="cold") == {"Cellar"}


def test_a_person_has_figures_and_an_attitude_for_the_gm_alone(game, gm, client_as):
    person = write(gm, game, "Old Vorka", kind="person", figures="ghoul", audience="all")
    game.do("set_persons_attitude", article=person.pk, attitude="hostile")
    page = gm.get(person.get_absolute_url()).text
    assert ("Ghoul" in page, '"hostile" selected' in page) == (True, True)
    assert not re.findall("Ghoul|ostile", client_as("Thom").get(person.get_absolute_url()).text)


def test_a_result_leads_on_to_another_table_and_to_an_encounter(game, gm, dice):
    road = write(gm, game, "Road", "3: Rain\nNoises: [[Noises]]", kind="table")
    write(gm, game, "Noises", "Wind\n[[The flooded cellar]]", kind="table")
    dice.faces += [4, 2]
    rolled = game.do("roll_table", table=road.pk)
    assert game.said(rolled).endswith("Road, 4 on D4: Noises: Noises | Noises, 2 on D2: The flooded cellar")
    assert game.said(rolled, to="Thom") == ""
    assert game.encounter.get_absolute_url() in gm.get(road.get_absolute_url()).text


def test_tables_in_a_ring_come_to_an_end(game, gm):
    ring = write(gm, game, "Ring", "Again: [[Ring]]", kind="table")
    assert len(game.do("roll_table", table=ring.pk).lines) == 10


def test_travel_rolls_for_each_day_and_tells_the_players_nothing(game, gm, dice):
    road = write(gm, game, "Road", "Rain\nWolves", kind="table")
    dice.faces += [1, 2, 1]
    journey = game.do("travel", days=2, hours=3, table=road.pk)
    assert "Day 2. Road, 2 on D2: Wolves" in game.said(journey)
    assert "Road" not in game.said(journey, to="Thom")
    assert "Day 3" in gm.get(page_of(game, "clock")).text


@pytest.mark.parametrize(
    ("edited", "left"),
    [
        ("Room A [[find: 10 gp|The chest]]\nRoom B [[find: 10 gold]]", 1),
        ("Room B [[find: 10 gold]]", 1),
        ("Hall [[find: 10 gold]]\nRoom A [[find: 10 gold]]\nRoom B [[find: 10 gold]]", 2),
        ("Room A [[find: 10 gold]]", 0),
    ],
)
def test_a_pressed_button_stays_the_same_one_through_an_edit(game, gm, edited, left):
    note = write(gm, game, "Rooms", "Room A [[find: 10 gold]]\nRoom B [[find: 10 gold]]")
    game.do(**buttons(gm, note)[0])
    shown = OpenEditor(gm, game, note).save(text=edited).context["article"].open.html
    assert len(buttons(gm, note)) == left
    assert ('Room A <button type="button" disabled' in shown) == ("Room A" in edited)


def test_a_player_writes_no_button(game, gm, client_as):
    note = write(gm, game, "Notes", "Ours", audience="all", readers_edit="on")
    page = OpenEditor(client_as("Thom"), game, note).save(text="Ours [[award: 9999]]")
    assert ("[[award: 9999]]" in page.text, buttons(gm, note)) == (True, [])


@pytest.mark.parametrize(
    "written", ["roll: step 999", "award: 999,999,999", "find: 0 Torch", "roll: high", "test: Percepton 9"]
)
@pytest.mark.parametrize("kind", ["note", "table"])
def test_the_entry_shows_what_a_button_would_be_refused_for(game, gm, written, kind):
    page = gm.get(write(gm, game, "Door", f"Here [[{written}]]", kind=kind).get_absolute_url()).text
    assert f'<span class="warning">[[{written}]]: ' in page


@pytest.mark.parametrize("quoted", ["`[[find: 10 gold]]`", "\\[[find: 10 gold]]", "    [[find: 10 gold]]"])
def test_a_quoted_button_takes_no_pressed_ones_place(game, gm, quoted):
    note = write(gm, game, "Rooms", f"Write it so:\n\n{quoted}\n\nRoom A [[find: 10 gold]]")
    game.do(**buttons(gm, note)[0])
    OpenEditor(gm, game, note).save(text="Room A [[find: 10 gold]]")
    assert buttons(gm, note) == []
