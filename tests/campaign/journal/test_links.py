"""Links to anything: where they lead, what a new name does to them, and what a player gets of them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.campaigns import editing
from campaign.journal.hidden_links import with_hidden_titles, without_hidden_titles
from campaign.models import Article
from campaign.project.second_demo import load_second_demo
from tests.factories import UserFactory
from tests.game import Game
from tests.journal import OpenEditor, page_of, write


@pytest.fixture
def gm(client_as):
    return client_as("gm")


def links(client, article):
    """Each link's words, and the text of its card."""
    html = client.get(article.get_absolute_url()).context["article"].open.html
    found = re.findall(r'data-card="(.*?)"[^>]*>(.*?)</a>', html)
    return {words: client.get(card).text for card, words in found}


def text_of(article):
    return Article.objects.get(pk=article.pk).text


def test_a_link_leads_to_anything_but_a_player_only_to_what_is_public(game, gm, client_as):
    write(gm, game, "Inn", "Warm", audience="all")
    write(gm, game, "Weather", "Rain", kind="table")
    thom = game["Thom"].name
    names = ["inn", "Weather", thom, "Ghoul", "The flooded cellar", "Broadsword", "Avoid Blow"]
    note = write(gm, game, "Notes", " ".join(f"[[{name}]]" for name in names), audience="all")
    cards = links(gm, note)
    assert list(cards) == names
    assert "Start the fight" in cards["The flooded cellar"]
    assert "damage step 5" in cards["Broadsword"]
    assert "Defenses" in cards[thom]
    cards = links(client_as("Ardis"), note)
    assert list(cards) == ["inn", thom, "Broadsword", "Avoid Blow"]
    assert "Defenses" not in cards[thom]


def test_a_kind_says_which_of_two_namesakes_is_meant(game, gm):
    write(gm, game, "Ghoul", "A nickname")
    note = write(gm, game, "Notes", "[[Ghoul|one]] [[Creature: ghoul]]")
    cards = links(gm, note)
    assert ("A nickname" in cards["one"], "Initiative" in cards["Ghoul"]) == (True, True)
    found = gm.get(page_of(game, "link_suggestions"), {"q": "gho"}).json()["suggestions"]
    assert [one["title"] for one in found[:2]] == ["Ghoul", "creature:Ghoul"]


def test_an_entry_called_like_a_button_keeps_its_links(game, gm, client_as):
    write(gm, game, "Test: the gate", "Iron", audience="all")
    note = write(gm, game, "Notes", "[[Test: the gate]]", audience="all")
    assert list(links(gm, note)) == list(links(client_as("Ardis"), note)) == ["Test: the gate"]


def test_links_follow_a_renamed_entry(game, gm):
    inn = write(gm, game, "Inn", "Here: [[Inn]]", audience="all")
    note = write(gm, game, "Notes", "[[inn]], [[Inn|there]]\n\n| [[Inn\\|a]] |\n|---|", audience="all")
    OpenEditor(gm, game, inn).save(title="The Ox")
    assert text_of(note) == "[[The Ox]], [[The Ox|there]]\n\n| [[The Ox\\|a]] |\n|---|"
    assert text_of(inn) == "Here: [[The Ox]]"


def test_a_secrets_new_name_stays_out_of_what_players_read(game, gm, client_as):
    man, player = write(gm, game, "The masked man"), client_as("Ardis")
    note = write(gm, game, "Notes", "We met [[The masked man]].", audience="all", readers_edit="on")
    guess = write(player, game, "Guess", "[[The masked man]]")
    OpenEditor(gm, game, man).save(title="Duke Orm")
    assert list(links(gm, note)) == ["The masked man"]
    assert text_of(guess) == "[[The masked man]]"
    for name in ("article", "edit_article"):
        assert "Orm" not in player.get(page_of(game, name, note.pk)).text


@pytest.mark.parametrize("title", ["Cult leader", "Nobody's title"])
def test_a_players_new_title_finds_out_no_secret_one(game, gm, client_as, title):
    write(gm, game, "Cult leader")
    own = write(player := client_as("Ardis"), game, "Mule", "Gray")
    note = write(gm, game, "Notes", "[[Mule]]", audience="all")
    OpenEditor(player, game, own).save(title=title)
    assert text_of(note) == f"[[{own.pk}|Mule]]"
    assert "Gray" in links(player, note)["Mule"]


def test_links_follow_a_fight_a_creature_and_a_hero_and_an_undo(game, gm):
    note = write(gm, game, "Notes", f"[[The flooded cellar]] [[Ghoul]] [[{game['Thom'].name}]]")
    renamed = game.do("rename_encounter", name="The sump")
    with editing(game.campaign.pk):
        for row, name in (
            (game.campaign.creatures.get(name="Ghoul"), "Gaunt"),
            (game["Thom"].character, "Tom"),
        ):
            row.name = name
            row.save()
    assert list(links(gm, note)) == ["The flooded cellar", "Ghoul", "Tom"]
    assert text_of(note) == "[[The sump|The flooded cellar]] [[Gaunt|Ghoul]] [[hero:Tom]]"
    assert "hero:" not in gm.get(page_of(game, "journal")).text
    game.do("undo", entry=renamed.pk)
    assert list(links(gm, note)) == ["The flooded cellar", "Ghoul", "Tom"]


def test_a_players_title_takes_over_no_link_and_no_button(game, gm, client_as):
    text, player = (
        "[[Ghoul|the innkeeper]] [[Unwritten|a stranger]] [[test: Perception 9|the trap]]",
        client_as("Ardis"),
    )
    note = write(gm, game, "Notes", text, audience="all")
    guesses = [write(player, game, title) for title in ("Ghoul", "Unwritten", "test: Perception 9")]
    assert (links(player, note), "trap" in player.get(note.get_absolute_url()).text) == ({}, False)
    assert "Initiative" in links(gm, note)["the innkeeper"]
    assert "Ask for Perception" in gm.get(note.get_absolute_url()).text
    OpenEditor(player, game, guesses[0]).save(title="Mine")
    assert text_of(note) == text


def test_a_title_that_is_changed_and_hidden_at_once_stays_hidden(game, gm):
    keeper = write(gm, game, "Innkeeper", audience="all")
    note = write(gm, game, "Notes", "We met [[Innkeeper]].", audience="all")
    OpenEditor(gm, game, keeper).save(title="Orm the traitor", audience="gm")
    assert text_of(note) == "We met [[Orm the traitor|Innkeeper]]."


@pytest.mark.parametrize(
    "stored", ["|Door|[[find: A key]]|[[Ghoul|inn]]|", "[[find: A key]]\n\n# Door\n\n[[award: 5]]"]
)
def test_a_players_edit_keeps_what_is_hidden_in_a_table_and_at_either_end(stored):
    edited = without_hidden_titles(stored, nothing).strip().replace("Door", "Gate")
    assert with_hidden_titles(edited, stored, nothing) == stored.replace("Door", "Gate")


def nothing(title):
    return False


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A door. [[test: Lock Picking against 17|the trap]]", "A door. "),
        ("A door. [[ Find : 17 silver]\nOak.", "A door. \nOak."),
        ("A door. [[test: Perception\nagainst 19|the\ntrap]] Oak.", "A door.  Oak."),
        ("[[encounter:The wedding]]", "The wedding"),
        ("[[test: Perception 9|spot [[Ghoul]] behind [the] altar]].", "."),
        ("[[Thom|the traitor]]", "the traitor"),
    ],
)
def test_a_player_gets_no_button_and_no_kind(text, shown):
    assert without_hidden_titles(text, nothing) == shown
    assert with_hidden_titles(shown, text, nothing) == text


def test_a_players_edit_leaves_a_button_where_it_was():
    stored = "A door. [[test: Strength against 9]] It is oak. [[find: A key]]"
    edited = with_hidden_titles("First a door.  It is old oak.", stored, nothing)
    assert edited == "First a door. [[test: Strength against 9]] It is old oak. [[find: A key]]"


_PARTS = st.lists(
    st.sampled_from(["[", "]", "[[", "]]", "|", " ", "a", "find:", "creature:", "\n"]), max_size=8
)


@given(_PARTS, _PARTS)
def test_no_edit_can_uncover_a_button(before, after):
    stored = with_hidden_titles(f"{''.join(before)}he{''.join(after)}", "he[[find: SECRET|SECRET]]", nothing)
    assert "SECRET" not in without_hidden_titles(stored, nothing)


def test_a_players_search_links_cards_and_suggestions_hold_no_secret_of_the_demo(db, client):
    game = Game(encounter=load_second_demo(UserFactory()))
    secrets = (
        "Maskel|Shepherd|Kiln|thieves|toll at|Debt of|last well|against 14|forgive|#salt|carters|Friendly"
    )
    chapter = game.campaign.articles.get(title="The salt bridge")
    hidden = [
        *game.campaign.articles.filter(audience="gm"),
        *game.campaign.encounters.all(),
        game.campaign.creatures.get(name="Kiln Dog"),
        game["Maskel"].character,
    ]
    client.force_login(game.gm.user)
    words = " ".join(f"[[{thing}|a thing]]" for thing in hidden) + " [[test: Perception against 14]]"
    note = write(client, game, "Open", words, audience="all", readers_edit="on", parent=chapter.title)
    game.do("show_handout", article=note.pk)
    client.force_login(game.seat("Dorn").user)
    odda = game.campaign.articles.get(kind="person", audience="all")
    pages = [
        *(page_of(game, name) for name in ("journal", "campaign_home", "pushed", "log", "link_suggestions")),
        *(page_of(game, name, one.pk) for name in ("article", "link_card") for one in (note, odda)),
        page_of(game, "edit_article", note.pk),
    ]
    for page in pages:
        reply = client.get(page)
        assert (reply.status_code, re.findall(secrets, reply.text, re.IGNORECASE)) == (200, []), page
    assert {client.get(page_of(game, "link_card", thing.pk)).status_code for thing in hidden} == {404}
    for secret in secrets.split("|"):
        assert not client.get(page_of(game, "search"), {"q": secret}).context["results"].findings, secret
        suggested = client.get(page_of(game, "link_suggestions"), {"q": secret}).json()["suggestions"]
        assert {one["kind"] for one in suggested} <= {"ability", "item"}, secret
    filtered = client.get(page_of(game, "journal"), {"tag": "horror", "inside": chapter.pk})
    assert len(filtered.context["headings"]) == 2
