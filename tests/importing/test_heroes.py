import json
import re

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.files.sources import Unreadable
from campaign.models import Picture
from characters import models
from characters.importing.kaer_json import character_json, purse_of
from characters.importing.store import enlist_hero, rehearse
from rules.abilities.terms import Stat
from rules.downtime.coins import Coins
from tests.factories import SeatFactory
from tests.importing.given import SAMPLES, contents_of, text_of
from tests.town import Townsfolk

pytestmark = pytest.mark.django_db
THIRD, GERMAN, SECOND_STEP = map(text_of, ("editor_third.xml", "editor_german.xml", "second_step.json"))


def imported(content, ruleset=None, keep=True):
    hero = contents_of(content).hero
    gm = SeatFactory(gm=True, campaign__ruleset=ruleset or hero.ruleset)
    with transaction.atomic():
        return enlist_hero(gm, hero, lambda comparison: keep)


def steps(hero):
    return {ability.name: ability.step.value for ability in hero.profile.abilities if ability.step}


def differences(enlisted):
    return {each.label: (each.stored, each.derived) for each in enlisted.differences}


def test_a_character_editor_file_is_ready_to_play():
    enlisted = imported(THIRD)
    hero, sheet = enlisted.actor, enlisted.actor.character
    assert list(hero.sheet.attributes.values()) == [16, 14, 13, 12, 10, 11]
    assert (hero.body.damage, hero.body.wounds, hero.body.karma, enlisted.legend_points) == (6, 1, 3, 400)
    assert (steps(hero)["Kettle Song"], steps(hero)["Knowledge (Ferries)"]) == (6, 7)
    assert "Climbing" not in steps(hero)
    assert [(w.name, w.damage_step, w.forged) for w in sheet.weapon_set.all()] == [
        ("Old Faithful", 5, 1),
        ("Thorn", 4, 0),
    ]
    assert hero.profile.ability(str(sheet.weapon_set.all()[1].pk)).effect_step.value == 6 + 4 + 1
    assert (bool(hero.spells[0].resisted), hero.spells[0].definition.amount.base) == (True, 3)
    assert purse_of(sheet) == Coins(2, 35)
    assert Picture.objects.filter(sitter=sheet.pk).exists()
    assert "Garlen" in sheet.note_set.get().text
    assert "/home/jo" not in sheet.note_set.get().text


@pytest.mark.parametrize(("keep", "social", "melee"), [(True, 9, 11), (False, 7, 10)])
def test_a_stored_figure_that_differs_is_kept_as_an_adjustment_if_wanted(keep, social, melee):
    enlisted = imported(THIRD, keep=keep)
    assert differences(enlisted) == {"Social Defense": (9, 7), "Melee Weapons": (11, 10)}
    figure = enlisted.actor.profile.stats[Stat.SOCIAL_DEFENSE]
    assert (figure.value, steps(enlisted.actor)["Melee Weapons"]) == (social, melee)
    assert ("From Character Editor +2" in figure.reasons) == keep


def test_a_german_file_finds_the_english_catalogue():
    enlisted = imported(GERMAN.encode("cp1252"))
    hero = enlisted.actor
    assert (hero.name, hero.character.discipline) == ("Jörg Grünspan", "Nethermancer 1")
    assert (len(hero.matrices), hero.spells[0].name) == (2, "Divine Aura")
    assert (differences(enlisted), enlisted.new_entries) == ({}, [])


def test_a_second_step_file_gets_its_figures_from_the_catalogue():
    enlisted = imported(SECOND_STEP)
    hero, stats = enlisted.actor, enlisted.actor.profile.stats
    assert list(hero.sheet.attributes.values()) == [14, 9, 12, 18, 16, 11]
    assert differences(enlisted) == {"Read and Write Language": (9, 8)}
    assert (stats[Stat.PHYSICAL_ARMOR].value, stats[Stat.UNCONSCIOUSNESS].value) == (3, 24 + 3 * 3)
    assert hero.state.holds(hero.spells[0].key)
    assert (hero.body.damage, hero.profile.karma, enlisted.legend_points) == (4, 10, 3000 - 400 - 800)
    assert "Tall & quiet\nHums" in hero.character.note_set.get().text
    assert [(str(one), one.ability.circle) for one in hero.character.knack_set.all()] == [
        ("Quiet Casting", 15)
    ]


def test_second_steps_missiles_are_ammunition():
    file = json.loads(SECOND_STEP)
    file["Equipment"] = [
        {"ID": "Longbow", "Type": "Missile Weapon"},
        {"ID": "ReedArrows", "Type": "Missile", "Count": "20"},
    ]
    sheet = imported(json.dumps(file)).actor.character
    assert list(sheet.weapon_set.values_list("name", "kind")) == [("Longbow", "missile")]
    assert list(sheet.gear_set.values_list("name", "quantity")) == [("Reed Arrows", 20)]


@pytest.mark.parametrize(
    ("stated", "spare"),
    [
        ({}, 2),
        ({"attributePoints": 28}, 5),
        ({"attributePoints": 25, "Options": {"Attributepoints": "30"}}, 7),
        ({"Options": {"Attributepoints": "20"}}, 0),
    ],
)
def test_second_steps_own_attribute_points_decide_what_is_left_for_karma(stated, spare):
    hero = imported(json.dumps(json.loads(SECOND_STEP) | stated)).actor
    assert hero.profile.karma == 8 + spare


def test_a_hero_of_another_edition_says_so_and_keeps_the_files_figures():
    enlisted = imported(GERMAN, "ed1-quickstart")
    assert "made for Fourth Edition" in enlisted.file.remarks[0]
    assert enlisted.actor.profile.stats[Stat.DEATH].value == 33


def test_a_preview_leaves_nothing_behind():
    gm = SeatFactory(gm=True, campaign__ruleset="ed3")
    assert rehearse(gm, contents_of(THIRD).hero, bool).new_entries == ["Ember Flick", "Kettle Song"]
    left = (
        models.Character.objects,
        models.Ability.objects.filter(campaign=gm.campaign),
        gm.campaign.entries,
    )
    assert not any(rows.exists() for rows in left)


@pytest.mark.parametrize("content", [THIRD, SECOND_STEP], ids=["xml", "json"])
def test_a_hero_comes_back_from_kaers_own_json(content):
    first = imported(content).actor
    gm = first.campaign.seats.get(role="gm")
    exported = character_json(gm, first)
    assert character_json(gm, imported(exported).actor) == exported


def test_a_players_json_lacks_the_ranks_that_are_not_revealed():
    hero = imported(THIRD).actor
    assert b"Ysolde" in character_json(hero.campaign.seats.get(role="gm"), hero)
    assert b"Ysolde" not in character_json(hero.owner, hero)


BOMB = '<?xml version="1.0"?><!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><EDCHARACTER name="&b;"/>'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BOMB, "declares a DTD"),
        (THIRD[:-200], "cut short"),
        ("<html><p>Hello</p></html>", "not a character"),
        ("<a>" * 100_001, "limit of 50,000 elements"),
        (THIRD.replace('name="WIL"', 'name="LUCK"'), "has no Willpower"),
        (
            THIRD.replace('currentvalue="14"', 'currentvalue="many"'),
            "currentvalue of ATTRIBUTE “STR” is “many”",
        ),
        (THIRD.replace('damagestep="6"', 'damagestep="600"'), "Weapon “Old Faithful”: damage step"),
        (THIRD.replace("<c:KARMA", '<c:ITEM name="Pebble"/>' * 200 + "<c:KARMA"), "limit is 200"),
        (SECOND_STEP[:-30], "cut short"),
        (SECOND_STEP.replace('"12"', '"11"'), "Perception cost 11 points"),
        ("[" * 50_000, "JSON"),
        ('{"name": "package"}', "not a character"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause_and_stores_nothing(content, cause):
    with pytest.raises(Unreadable, match=cause):
        imported(content)
    assert not models.Character.objects.exists()


def places_in(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [place for key, item in inner for place in [(*path, key), *places_in(item, (*path, key))]]


@pytest.fixture(params=["Second Step", "Kaer"])
def document(request):
    hero = imported(THIRD).actor
    return SECOND_STEP if request.param == "Second Step" else character_json(hero.owner, hero)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_value_in_a_json_file_is_refused_or_imported(document, data):
    whole = inner = json.loads(document)
    *path, last = data.draw(st.sampled_from(places_in(whole)))
    for key in path:
        inner = inner[key]
    inner[last] = data.draw(
        st.sampled_from([None, "", "\0x", -7, 10**20, 1.5, [], {}, [[]], True, "9" * 400])
    )
    try:
        hero = imported(json.dumps(whole)).actor
    except Unreadable:
        return
    assert hero.profile.stats[Stat.DEATH].value > 0


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="other people's files are not part of the project")
def test_real_files_import():
    for path in SAMPLES.glob("*/*"):
        if contents_of(path.read_bytes()).hero:
            enlisted = imported(path.read_bytes())
            stats = enlisted.actor.profile.stats
            assert all(
                stats[what].value == value for what, value in enlisted.file.stored.items() if what in stats
            )
        else:
            assert contents_of(path.read_bytes()).beasts


def test_an_editors_knack_comes_in_under_its_talent():
    melee = re.search(r'<([\w:]*TALENT) [^>]*name="Melee Weapons"[^>]*>', THIRD)[0]
    knacks = '<KNACK name="Improvised Weapons"/><KNACK name="Pommel Tap"/>'
    enlisted = imported(THIRD.replace(melee, melee + knacks))
    own = {one.name: one.definition.talent for one in enlisted.actor.sheet.knacks}
    assert own == {"Improvised Weapons": "Melee Weapons", "Pommel Tap": "Melee Weapons"}
    assert own.keys() & set(map(str, enlisted.new_entries)) == {"Pommel Tap"}


def test_a_potion_among_the_gear_can_be_drunk():
    sheet = imported(THIRD.replace("<c:KARMA", '<c:ITEM name="Heiltrank"/><c:KARMA')).actor.character
    assert [(row.name, row.heals_wounds) for row in sheet.potion_set.all()] == [("Healing Potion", 1)]
    assert not sheet.gear_set.filter(name="Heiltrank").exists()


def test_a_shared_matrix_keeps_all_its_spells_in_the_json():
    town = Townsfolk("ed3", discipline="Wizard")
    town.learn("Shared Matrix", 4)
    first, *others = (spell.key for spell in town.hero.spells[:3])
    shared = models.Talent.objects.filter(ability__name="Shared Matrix")
    shared.update(holds=first, also_holds=["", *others])
    twin = imported(character_json(town.gm, town.hero)).actor
    assert [matrix.holds for matrix in twin.matrices if matrix.shares] == [first, "", *others]
