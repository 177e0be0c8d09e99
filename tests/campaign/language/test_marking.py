"""Every route in a pseudo-language, to find text that was never marked."""

import re
from pathlib import Path

import pytest
from django.apps import apps
from django.test import Client
from django.utils.text import Truncator

from campaign.language.names import NAME_TABLES
from campaign.models import Article
from campaign.project.second_demo import load_second_demo
from characters.builder.build import Stage
from characters.models import Ability, Character
from tests.campaign.walking import PAGES, entry_for, ids_in, secret_game
from tests.game import Game
from tests.unmarked import bare_in, latin_in, pseudo_language

TEMPLATES = Path(__file__).parents[3] / "templates"
READY_MADE = TEMPLATES.parent / "characters/data/heroes.toml"
# What people write, and what the demos and the bestiary have written for them.
WRITTEN = {
    "campaign.User": "username",
    "campaign.GMInvitation": "name",
    "campaign.Campaign": "name",
    "campaign.Seat": "name",
    "campaign.Article": "title text gm_text tags",
    "campaign.ArticleVersion": "title text",
    "campaign.Picture": "name",
    "campaign.Whisper": "text",
    "characters.Character": "name public_name",
    "characters.Note": "text",
    "characters.Gear": "name",
    "characters.Loot": "name",
    "characters.ThreadItem": "name",
    "characters.FreeSheet": "name",
    "characters.FreeScene": "name",
    "combat.Attack": "name",
    "combat.Copy": "name public_name",
    "combat.Creature": "name public_name notes effect",
    "combat.Encounter": "name",
    "combat.Stroke": "text",
}


def written():
    values = (
        line
        for model, fields in WRITTEN.items()
        for row in apps.get_model(model)._base_manager.values_list(*fields.split())
        for value in row
        for line in value.splitlines()
    )
    own = Ability.objects.exclude(campaign=None).values_list("notes", flat=True)
    heroes = [
        *Character.objects.values_list("name", flat=True),
        *re.findall(r'name = "(.*)"', READY_MADE.read_text()),
    ]
    short = (part for name in heroes for part in (name, name.split()[0], Truncator(name).chars(14)))
    others = (
        "Soaked",
        "The flooded cellar",
        "sheet.json",
        "http://testserver/healthz",
        "{result}",
        "{successes}",
    )
    return sorted(
        {*others, "{rank}", "{amount}", *short, *filter(None, (*values, *own))}, key=len, reverse=True
    )


def in_entries():
    """Word by word, since their markup takes them apart."""
    texts = " ".join(" ".join(row) for row in Article.objects.values_list("text", "gm_text", "tags"))
    return sorted(set(re.findall("[A-Za-z]{2,}", texts)), key=len, reverse=True)


def first_circle():
    game = secret_game()
    return game, ids_in(game), "Thom"


def sixth_circle():
    """In the middle of a round, with a market open and downtime granted."""
    first, ids, _ = first_circle()
    game = Game(encounter=load_second_demo(first.gm.user))
    game.do("open_market", social_defense=8)
    game.do("grant_downtime", days=5)
    game.start("Ilyrien")
    own = {
        "campaign_id": game.campaign.pk,
        "encounter_id": game.encounter.pk,
        "character_id": game["Ilyrien"].id,
    }
    return game, ids | own | {"follower_id": game["Earth Elemental"].id}, "Ilyrien"


WITH_ENTRIES = ("journal", "article", "screen", "screen_panel", "screen chapter", "screen_panel chapter")


def addresses(ids):
    """Each route, and each of its tabs."""
    tabs = {
        "tool": "roll difficulty perception ask odds yes-or-no tables chapter",
        "tab": "talents skills spells knacks charms traits "
        "races disciplines weapons armor gear powers conditions",
        "stage": " ".join(Stage),
    }
    for key, pattern in PAGES:
        variants = [
            {name: one} for name, values in tabs.items() if f"%({name})s" in pattern for one in values.split()
        ]
        for variant in variants or [{}]:
            if not (address := entry_for(key, pattern, ids | variant)[1]).startswith("/api/"):
                yield " ".join([key, *variant.values()]), address


def pages_of(table, language):
    game, ids, hero = table()
    for user in (game.gm.user, game.seat(hero).user):
        client = Client(headers={"accept-language": language})
        client.force_login(user)
        for key, address in addresses(ids):
            reply = client.get(address)
            if reply.status_code != 302 and "text/html" in reply["Content-Type"]:
                yield key, reply


@pytest.mark.parametrize("table", [first_circle, sixth_circle])
def test_no_page_has_unmarked_text(db, table):
    found = {}
    with pseudo_language(NAME_TABLES):
        pages = [(key, reply.text) for key, reply in pages_of(table, "ru")]
    own, entries = written(), in_entries()
    for key, html in pages:
        for text in latin_in(html, own + entries * (key in WITH_ENTRIES)):
            found.setdefault(text, key)
    assert not found, "\n".join(f"{key}: {text}" for text, key in found.items())


def test_no_template_has_words_outside_a_translation_tag():
    found = {path.name: bare for path in TEMPLATES.rglob("*.*") if (bare := bare_in(path.read_text()))}
    assert found.keys() <= {"row_classes.html"}, found  # That one is an attribute's value.
