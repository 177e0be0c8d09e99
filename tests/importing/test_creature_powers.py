"""Karma, challenge, immunities, movement and powers, from a paste or a spreadsheet to the bestiary."""

import pytest
from django.urls import reverse

from campaign.files.duplicates import Duplicates
from campaign.files.sources import Findings, Source, Unreadable
from campaign.files.tables import records_in_text
from campaign.project.transfer.contents import read
from characters.models import Ability
from combat.importing.store import placeholder, store_beasts
from combat.importing.table import CREATURES
from combat.models import Creature
from tests.factories import CreatureFactory
from tests.forms import form_data
from tests.game import Game
from tests.importing.given import creatures_in, refusal_of, text_of

TOAD = "Barrow Toad" + text_of("fourth_edition.txt").split("Barrow Toad")[1]
LISTS = """Karma Points: 12 Karma Step: 6
Powers:
Ambush (5)
Enhanced Senses [Smell] (2)
Hardened Armor
Immune to Fear and Poison
Poison (9): It burns, Rage, and lasts.
Fear, they say, is its gift. Those immune to fire laugh.
Still Water
Croak (11, Standard): All hear it.
Special Maneuvers:
Defang (Opponent)
Poison Stinger (Barrow Toad, Tongue): It stings.
Talents: Avoid Blow (8), Durability (3)
Spells: Mind Dagger
Spellcasting: 9
Loot: Pounce
"""
LINKED = {"Ambush": 5, "Enhanced Sense": 2, "Hardened Armor": None, "Defang": None, "Poison Stinger": 9}
LINKED |= {"Avoid Blow": 8, "Mind Dagger": None}
HEADER = "name,initiative,knockdown,PD,MD,SD,wound threshold,death"


@pytest.fixture
def fourth(db):
    return Game("ed4")


def imported(game, text, duplicates=Duplicates.REPLACE):
    beasts = read(Source("given", text.encode()), campaign=game.campaign).beasts
    store_beasts(game.campaign, beasts, duplicates, lambda count: None)
    return beasts


def powers(name):
    return {str(power): power.step for power in Creature.objects.get(name=name).powers.all()}


def test_a_paste_is_linked_to_the_catalogue(fourth):
    (beast,) = imported(fourth, TOAD + LISTS)
    toad = Creature.objects.get(name="Barrow Toad")
    assert powers("Barrow Toad") == LINKED | {"Croak": 11}
    assert (toad.challenge, toad.karma, toad.karma_step, toad.immunities) == (1, 12, 6, ["fear", "poison"])
    assert [own.name for own in Ability.objects.filter(campaign=fourth.campaign)] == ["Croak"]
    assert "Not in the catalogue, so only in the notes: Still Water." in beast.remarks


def test_a_third_edition_rank_is_a_rating_or_is_added_to_its_attribute(db):
    text = text_of("third_edition.txt").replace(
        "Durability (1),", "Durability (1), Fury (2), Avoid Blow (3),"
    )
    imported(Game("ed3"), text)
    assert {"Fury": 2, "Avoid Blow": 10}.items() <= powers("Flint Hound").items()
    assert "Durability" not in powers("Flint Hound")
    hound, sprite = (Creature.objects.get(name=name) for name in ("Flint Hound", "Fog Sprite"))
    assert (hound.challenge, hound.other_movement) == (2, {"burrowing": 6})
    assert (sprite.category, sprite.karma, sprite.karma_step) == ("spirit", 4, 5)


@pytest.mark.parametrize(
    ("column", "cell", "field", "value"),
    [
        ("challenge", "6", "challenge", 6),
        ("challenge", "Journeyman (7th Circle)", "challenge", 7),
        ("challenge", "Warden", "challenge", 9),
        ("challenge", "tough", "challenge", None),
        ("Legend Award", "200", "challenge", None),
        ("movement", "6 (Climb 4; Flying 18)", "flight", 18),
        ("movement", "6 (Climb 4; Flying 18)", "climbing", 4),
        ("swim", "12", "swimming", 12),
        ("immunities", "Cold and fear; sarcasm", "immunities", ["fear", "cold"]),
        ("immunities", "Cold and fear; sarcasm", "notes", "immunities: Cold and fear; sarcasm"),
        ("karma", "0", "karma", 0),
    ],
)
def test_a_cell(column, cell, field, value):
    (newt,) = creatures_in(f"{HEADER},{column}\nNewt,5,5,6,6,6,7,20,{cell}\n")
    assert newt[field] == value


def test_a_challenge_past_the_last_circle_is_refused():
    assert "challenge is “40”" in refusal_of(f"{HEADER},challenge\nNewt,5,5,6,6,6,7,20,40\n")


def test_an_export_comes_back_the_same(fourth, client):
    imported(fourth, TOAD.replace("Movement: 4", "Movement: 4 (Swimming 8)") + LISTS)
    imported(fourth, "name,death,talents\nBarrow Toad,28,Awareness 7\n")
    before = Creature.objects.get(name="Barrow Toad").stat_block()
    assert len(before.powers) == len(LINKED) + 2
    client.force_login(fourth.gm.user)
    exported = client.get(reverse("creatures_csv", args=[fourth.campaign.pk])).getvalue().decode("utf-8-sig")
    assert "Awareness (talent) 7" in exported
    fourth.campaign.creatures.all().delete()
    imported(fourth, exported)
    assert Creature.objects.get(name="Barrow Toad").stat_block() == before


def test_notes_are_read_again_after_a_preview_and_that_can_be_undone(fourth, client):
    notes = f"Challenge: Journeyman (Sixth Circle)\nMovement: 4 (Flying 16)\nFury (2)\n{LISTS}"
    old, _ = (
        CreatureFactory(
            campaign=fourth.campaign, name=name, notes=notes, karma=3, spellcasting_step=9, willpower_step=5
        )
        for name in ("Old", "Unticked")
    )
    (made := placeholder(fourth.campaign, "Ambush")).save()
    old.powers.create(ability=made, step=4)
    before, address = old.stat_block(), reverse("reread_notes", args=[fourth.campaign.pk])
    client.force_login(fourth.gm.user)
    preview = client.get(address)
    assert "Hardened Armor" in preview.text
    assert powers("Old") == {"Ambush": 4}

    client.post(address, form_data(preview) | {"creatures": [old.pk]})
    old.refresh_from_db()
    assert (powers("Old"), powers("Unticked")) == (LINKED | {"Fury": 2, "Ambush": 4}, {})
    assert (old.challenge, old.flight, old.karma, old.karma_step, old.notes) == (6, 16, 3, 6, notes)
    assert not old.powers.filter(ability__campaign=fourth.campaign)
    assert [gain.creature.name for gain in client.get(address).context["gains"]] == ["Unticked"]

    client.post(address, {"undo": "yes"})
    old.refresh_from_db()
    assert old.stat_block() == before


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Talente: Hieb Ausweichen (9)\nZauber: Mind Dagger", ["Avoid Blow", "Mind Dagger"]),
        ("Powers: Fury (2)\nImmunities: fire, cold", ["Fury"]),
    ],
)
def test_a_list_links_all_that_it_names_and_no_more(fourth, lines, names):
    block = "Imp\nInit 8, Knockdown 7, PD 10, MD 8, SD 9, WT 9, DR 30\nSpellcasting: 9\nEffect: 7\n"
    (beast,) = imported(fourth, block + lines)
    assert list(powers("Imp")) == names
    assert "only in the notes" not in " ".join(beast.remarks)


@pytest.mark.parametrize(
    "table", ["name,talents\nColt,Climbing 5", "name,challenge\nColt,4", "name,attacks\nColt,Kick 7/9"]
)
def test_one_column_that_only_creatures_have_is_enough_to_change_one(db, table):
    campaign = CreatureFactory(name="Colt").campaign
    contents = read(Source("given", table.encode()), campaign=campaign)
    assert [beast.creature.name for beast in contents.beasts] == ["Colt"]


def test_a_creatures_armor_is_not_taken_for_a_piece_of_armor(db):
    campaign = CreatureFactory(name="Colt").campaign
    with pytest.raises(Unreadable, match="“Colt” is a creature of yours"):
        read(Source("given", b"name,physical_armor\nColt,9"), campaign=campaign)
    for table in (b"name,physical_armor,kind\nColt,9,armor", b"name,physical_armor\nBarding,9"):
        assert len(read(Source("given", table), campaign=campaign).entry_records) == 1


def test_a_creatures_damage_is_not_taken_for_a_weapon(db):
    campaign = CreatureFactory(name="Colt").campaign
    with pytest.raises(Unreadable, match="“Colt” is a creature of yours"):
        read(Source("given", b"name,attack,damage\nColt,8,9"), campaign=campaign)


@pytest.mark.parametrize(
    "table",
    [
        "name,durability_unconscious,talents,spells\nFerryman,5,Avoid Blow,none",
        "name,karma_die,immunities\nReedfolk,6,poison",
        "name,movement,karma_modifier,powers\nReedfolk,12,4,Swims",
        "name,damage,attacks\nHook,3,1",
    ],
)
def test_such_a_column_does_not_make_creatures_of_another_table(fourth, table):
    contents = read(Source("given", table.encode()), campaign=fourth.campaign)
    assert (len(contents.entry_records), contents.beasts) == (1, [])


def test_a_list_of_the_party_is_no_table_of_creatures():
    assert records_in_text("Name,Player,Talents\nThom,Sam,Climbing 5", [CREATURES], Findings()) is None


def test_the_headings_can_be_the_german_pages_labels(fourth):
    headings = "Name;Angriffe;Talente;Initiative;KV;MV;SV;Niederschlag;Wundschwelle;Tod;Notizen"
    imported(fourth, f"{headings}\nBeißer;Biss 9/11;Klettern 5;7;9;8;7;6;8;30;Im Moor")
    creature = Creature.objects.get(name="Beißer")
    assert (creature.death, creature.attacks.get().damage_step) == (30, 11)
    assert list(powers("Beißer")) == ["Climbing"]
    assert creature.notes.startswith("Im Moor")


def test_the_german_labels_of_immunities_and_of_one_attack_are_headings(fourth):
    figures = "Initiative;KV;MV;SV;Niederschlag;Wundschwelle;Tod"
    imported(
        fourth, f"Name;Immun gegen;Angriffsstufe;Schadensstufe;{figures}\nGlut;Feuer;9;11;7;9;8;7;6;8;30"
    )
    creature = Creature.objects.get(name="Glut")
    assert (creature.immunities, creature.attacks.get().damage_step) == (["fire"], 11)


def test_a_refusal_names_the_column_that_was_not_understood(db):
    with pytest.raises(Unreadable, match="“Exitus” is not understood"):
        read(Source("given", b"name,wound_threshold,Exitus\nImp,8,30"))
