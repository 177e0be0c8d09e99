"""A running effect, put into words."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.part_summary import part_in_words, parts_in_words
from rules.abilities.parts import Part, PartKind
from rules.abilities.summary import effect_in_words
from rules.editions.rulesets import ED4
from tests.rules.abilities.wording import DAMAGE, HEAL, PER_RANK, own
from tests.rules.table import modify

PENALTY = Part(PartKind.ADD, "attack", -2)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("weapon:axe", "Axe: damage steps +3"),
        ("other:ork", "damage steps +3 against Ork"),
        ("other:hidden", "damage steps +3 against one foe"),
        ("other:wounded", "damage steps +3 (the target is wounded)"),
    ],
)
def test_an_effect_names_its_weapon_or_its_foe_where_the_reader_may_know_it(condition, words):
    effect = Effect("Edge", (Part(PartKind.ADD, "damage", 3, (condition,)),))
    assert str(effect_in_words(effect, ED4, {"weapon:axe": "Axe", "other:ork": "Ork"}.get)) == words


def test_an_effect_tells_its_strain_and_what_it_repeats():
    again = own(2, effects=[modify("spell_defense", {"per_rank": -1})])
    parts = (Part(PartKind.ADD, "attack", 3, strain=1), Part(PartKind.ADD, "spell_defense", 1))
    effect = Effect("Fury", parts, once=True, repeats=again)
    assert str(effect_in_words(effect, ED4)) == (
        "next attack steps +3; Mystic Defense +1; 1 strain a roll; each round: Mystic Defense −2"
    )


def test_a_spent_charm_says_so():
    assert str(part_in_words(Part(PartKind.STATE, "spent:a:b"), ED4)) == "spent"


def told(*parts, in_full=True, **more):
    return str(effect_in_words(Effect("Own", parts, **more), ED4, in_full=in_full))


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (Part(PartKind.ADD, "damage", 3, ("weapon:axe",)), "damage steps +3"),
        (Part(PartKind.ADD, "attack", -2, ("not:other:ork",)), "attack steps −2 against all but one foe"),
        (Part(PartKind.ADD, "physical_defense", 2, strain=1), "Physical Defense +2; 1 strain"),
        (Part(PartKind.SUCCESSES, "attack", 1), "attack successes +1"),
        (Part(PartKind.KARMA, "recovery"), "recovery rolls may take karma"),
        (Part(PartKind.DIFFICULTY, "difficulty", 14), "others test against 14"),
        (Part(PartKind.ADD, "unavoidable", 1), "attacks can't be dodged"),
        (
            Part(PartKind.ADD, "damage", 2, per_lead=True),
            "damage steps +2 for each success of a lead in initiative",
        ),
    ],
)
def test_what_each_change_does(part, words):
    assert str(parts_in_words((part,), ED4)) == words


@pytest.mark.parametrize("what", ["attack", "physical_defense", "ignored_wounds"])
def test_a_change_by_nothing_is_not_mentioned(what):
    assert told(Part(PartKind.ADD, what, 0), PENALTY) == "attack steps −2"


@pytest.mark.parametrize(
    "condition",
    [
        "close|ranged",
        "not:knockdown",
        "not:ignores_range",
        "not:ignores_cover",
        "not:heat_sight",
        "not:low_light",
    ],
)
def test_the_exceptions_that_every_player_knows_go_unsaid(condition):
    assert told(Part(PartKind.ADD, "tests", -2, (condition,))) == "test steps −2"


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        ({"until": "hurt"}, "attack steps −2; until hurt"),
        ({"until": "attacks"}, "attack steps −2; until the next attack"),
        ({"kept_by": "Ardis"}, "attack steps −2; needs concentration"),
    ],
)
def test_an_effect_tells_what_ends_it(ends, words):
    assert told(PENALTY, **ends) == words


@pytest.mark.parametrize(("played", "often"), [(0, "3 more times"), (1, "2 more times"), (2, "once more")])
def test_only_the_gm_is_told_the_course_of_a_poison(played, often):
    poison = {
        "repeats": own(3, 11, effects=[DAMAGE], resisted="none"),
        "due": (60, 120, 180),
        "played": played,
    }
    assert told(PENALTY, **poison) == f"attack steps −2; {often}: step 11 damage that ignores armor"
    assert told(PENALTY, **poison, in_full=False) == "attack steps −2"


def test_only_the_gm_is_told_the_step_of_what_burns_each_round():
    flames = own(3, 11, effects=[DAMAGE])
    assert told(repeats=flames) == "each round: step 11 damage less physical armor"
    assert told(repeats=flames, in_full=False) == "each round: damage less physical armor"


@pytest.mark.parametrize(
    ("granted", "words"),
    [
        (own(3, effects=[HEAL]), "can use: heals"),
        (own(3, effects=[HEAL], uses=2), "can use: heals; uses a round: 2"),
        (own(3, effects=[modify("spell_defense", PER_RANK)]), "can use: Mystic Defense +3"),
        (
            own(3, 11, trigger="struck", effects=[DAMAGE], resisted="mystic_armor"),
            "on whoever lands a blow; step 11 damage less mystic armor",
        ),
    ],
)
def test_an_effect_tells_what_it_grants(granted, words):
    assert told(grants=(granted,)) == words
