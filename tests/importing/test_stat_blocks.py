import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.files.rows import complaints
from campaign.files.sources import Source, Unreadable
from campaign.project.transfer.contents import read
from combat.models.creatures import GROWTH
from rules.abilities.terms import Stat
from tests.importing.given import contents_of, creatures_in, refusal_of, text_of

FIRST, THIRD, FOURTH = (text_of(f"{edition}_edition.txt") for edition in ("first", "third", "fourth"))


def figures(creature):
    attacks = [(a["name"].lower(), a["attack_step"], a["damage_step"]) for a in creature["attacks"]]
    return creature["name"].lower(), [creature[stat] for stat in Stat], creature["initiative_step"], attacks


def test_first_edition():
    (imps,) = creatures_in(FIRST)
    assert figures(imps) == ("mire imps", [9, 10, 5, 2, 4, 7, None, 21], 7, [("reed fork", 8, 6)])
    assert (imps["ruleset"], imps["legend_points"], imps["actions"], imps["movement"]) == ("ed1", 1250, 2, 35)
    assert (imps["spellcasting_step"], imps["effect"]) == (9, "Befuddle (see below)")
    assert "Loot: 2D6 copper pieces" in imps["notes"]


def test_third_edition():
    hound, _ = creatures_in(THIRD)
    assert figures(hound) == (
        "flint hound",
        [9, 7, 6, 6, 1, 11, 39, 47],
        8,
        [("claws", 11, 10), ("bite", 11, 12)],
    )
    assert [(power.name, power.step) for power in hound["powers"]] == [("Sniff Out Ore", 7), ("Climbing", 10)]
    assert (hound["ruleset"], hound["movement"], hound["legend_points"]) == ("ed3", 14, 200)
    for kept in ("(10; Pounce)", "(sparks)", "burrowing", "Collar (Damage: none; Armor: 1)"):
        assert kept in hound["notes"]


def test_formulas_are_worked_out_for_the_lowest_rating_and_kept():
    sprite = contents_of(THIRD).beasts[1]
    creature = sprite.creature
    assert (creature.physical_defense, creature.mystic_armor, sprite.attacks[0].attack_step) == (7, 2, 6)
    assert (creature.knockdown_step, creature.unconsciousness) == (None, None)
    assert "Physical Defense: 5 + SR" in creature.notes
    assert "Strength Rating 2" in sprite.remarks[0]


def test_figures_that_grow_unlike_the_rest_of_their_kind_are_named():
    assert "formulas: Attack, Social Defense, Mystic Armor." in " ".join(contents_of(THIRD).beasts[1].remarks)


def test_a_block_in_strength_ratings_scales_with_them():
    (wisp,) = contents_of("""Marsh Wisp
DEX: SR+4 Initiative: SR+4 Unconsciousness: 20 + (SR x 3)
STR: SR+2 Physical Defense: SR+6 Death Rating: 3xSR + 25
WIL: SR+3 Mystic Defense: SR+8 Wound Threshold: 7
Social Defense: SR+7 Knockdown SR+2 Physical Armor: 2
Actions: 1; Touch: SR+5 (SR+6)""").beasts
    creature, (touch,) = wisp.creature, wisp.attacks
    assert (creature.strength_rating, creature.knockdown_step, creature.unconsciousness) == (1, 3, 23)
    assert (creature.death, touch.attack_step, touch.damage_step) == (28, 6, 7)
    assert [getattr(creature, field) for field in GROWTH.values()] == [1, 1, 0, 0, 3]


def test_fourth_edition_blocks_need_no_line_between_them():
    heron, toad = creatures_in(FOURTH)
    attacks = [("beak", 14, 12), ("talons", 13, 9), ("wing", 12, 7)]
    assert figures(heron) == ("gloom heron", [13, 11, 9, 3, 5, 8, 37, 42], 11, attacks)
    assert [(power.name, power.step) for power in heron["powers"]] == [("Baleful Cry", 13)]
    assert "Still Water" in heron["notes"]
    assert (toad["name"], toad["ruleset"], toad["legend_points"]) == ("Barrow Toad", "ed4", 50)


@pytest.mark.parametrize(
    "mangle",
    [
        str.upper,
        str.lower,
        lambda text: text.replace(" ", "\u00a0").replace("Fl", "F\u00adl").replace("ff", "ﬀ"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.replace("=====", ""),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: re.sub(r"(Defense|Threshold|DEX): +", r"\1:\n", text),
        lambda text: re.sub(r"(Social|Wound) ", r"\1\n", text),
        lambda text: re.sub(r"(Spell Defense|Knockdown):", r"| **\1:** |", text),
        lambda text: re.sub(r"(Social Defense|STR):", r"\1\t", text),
        lambda text: f"Chapter Nine\nThese are the beasts of the fen, as told to me.\n{text}",
    ],
)
def test_a_paste_gives_the_clean_texts_figures(mangle):
    clean = "\n".join([FIRST, THIRD, FOURTH])
    assert list(map(figures, creatures_in(mangle(clean)))) == list(map(figures, creatures_in(clean)))


def test_text_after_the_last_block_is_kept():
    (imps,) = creatures_in(f"{FIRST}\n=====\nThey fear herons.")
    assert imps["notes"].endswith("They fear herons.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            THIRD[: THIRD.rindex("Death:")],
            "Line 20, “Fog Sprite”: it has no Wound Threshold or Death Rating.",
        ),
        (FIRST.replace("Defense: 9", "Defense: lots"), "Physical Defense is “lots”, not a number"),
        (FIRST.replace("Initiative: 7", "Initiative: 101"), "less than or equal to 100"),
        ("Dear diary,\nnothing happened.", "has no stat block"),
        ("x" * 100_001, "limit of 100,000 characters"),
        (b"%PDF-1.4\n\x00\x01\x02", "is not text"),
        (" \n", "is empty"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal_of(text)


def test_a_refusal_names_each_block_and_all_that_it_lacks_once():
    text = "Mud Imp\nPhysical Defense: 7\nDeath: soon\n\n"
    text += "Ash Imp\nDEX: 5 STR: 4\nPhysical Defense: 6\nMystic Defense:"
    assert refusal_of(text) == (
        "Line 1, “Mud Imp”: it has no Initiative, Spell Defense, Social Defense, Knockdown or Wound "
        "Threshold. Death is “soon”, not a number. "
        "Line 5, “Ash Imp”: it has no Mystic Defense, Social Defense, Wound Threshold or Death Rating."
    )


def test_a_block_without_attributes_takes_neither_the_next_ones_nor_its_name():
    bare = re.sub(r"(?m)^(DEX|PER).*\n", "", FIRST)
    imps, hound, _ = creatures_in(f"{bare}\n{THIRD}")
    assert imps["dexterity_step"] is None
    assert hound == creatures_in(THIRD)[0]


def test_a_scrap_of_a_block_is_not_completed_from_the_next_one():
    contents = read(Source("given", f"Mud Imp\nWound Threshold: 4 Death: 9\n{THIRD}".encode()), in_part=True)
    assert [block.text for block in contents.unfinished] == ["Mud Imp\nWound Threshold: 4 Death: 9\n"]
    assert [beast.creature.death for beast in contents.beasts] == [47, 25]


def test_a_file_past_the_limit_is_refused():
    assert "20 MB" in refusal_of(b"a" * (20 * 2**20 + 1))


@st.composite
def garbled(draw):
    words = re.split(r"( |\n)", draw(st.sampled_from([FIRST, THIRD, FOURTH])))
    noise = st.one_of(st.text(max_size=6), st.sampled_from([*words, "(", ")", ":", ";", "0", "9" * 30, "SR"]))
    for _ in range(draw(st.integers(1, 8))):
        at = draw(st.integers(0, len(words) - 1))
        words[at : at + draw(st.integers(0, 4))] = [draw(noise)]
    return "".join(words)


@settings(max_examples=300)
@given(garbled())
def test_a_garbled_block_is_refused_or_gives_valid_creatures(text):
    try:
        beasts = contents_of(text).beasts
    except Unreadable:
        return
    assert beasts
    for beast in beasts:
        assert not complaints(beast.creature) + beast.faults_in_lists()
