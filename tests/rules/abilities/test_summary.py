"""An ability's test, its price, its limits and its extras, put into words."""

import pytest

from rules.abilities.schema import Extra
from rules.abilities.summary import extra_in_words, summary, summary_of
from rules.editions.rulesets import ED4
from tests.rules.abilities.wording import DAMAGE, HEAL, PER_RANK, own, said
from tests.rules.table import defined, modify


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({}, ""),
        ({"against": "spell_defense"}, "against Mystic Defense"),
        ({"against": "physical_defense", "highest": True}, "against the highest Physical Defense"),
        ({"against": "weapon_spell_defense"}, "against the weapon's Mystic Defense"),
        ({"against": "number", "difficulty": 4}, "against 4"),
        ({"against": "number"}, "against 0"),
        ({"against": "gm"}, "against a difficulty that the GM sets"),
        ({"trigger": "hit", "against": "trigger"}, "when hit; against the attack's result; once a round"),
        ({"trigger": "roll", "against": "gm"}, "put into a roll"),
        ({"trigger": "extra_success"}, "for 1 extra success"),
        ({"trigger": "extra_success", "price": 2}, "for 2 extra successes"),
        ({"successes_needed": 2}, "needs Good"),
        ({"successes_needed": 5}, "needs Extraordinary"),
        ({"recovery_test": True, "strain": 2}, "costs a recovery test; 2 strain"),
        ({"charged": True}, "one use, until it is recharged"),
        ({"on_failure": [DAMAGE]}, "on a failure: damage less physical armor"),
        ({"effects": [DAMAGE], "resisted": "none", "lasts": {"base": 2}}, "damage that ignores armor"),
        ({"effects": [modify("attack")], "amount": {"base": 2}}, "attack steps +2"),
    ],
)
def test_its_test_and_its_price(written, words):
    assert said(**written) == words


@pytest.mark.parametrize(
    ("buys", "by", "words"),
    [
        ("amount", -2, "Mystic Defense −2"),
        ("duration", 2, "2 minutes longer"),
        ("effect", 2, "effect step +2"),
        ("targets", 1, "1 more target"),
        ("targets", 2, "2 more targets"),
        ("range", 10, "range +10 yards"),
        ("area", 2, "area +2 yards"),
    ],
)
def test_what_an_extra_buys(buys, by, words):
    spell = defined(effects=[modify("spell_defense", -1)], lasts={"unit": "minutes"})
    assert str(extra_in_words(Extra(buys, by), spell, ED4, None)) == words


@pytest.mark.parametrize(("buys", "words"), [("amount", "its amount +2"), ("duration", "+2")])
def test_an_extra_with_nothing_to_add_to_gives_its_number(buys, words):
    assert str(extra_in_words(Extra(buys, 2), defined(), ED4, None)) == words


@pytest.mark.parametrize(("rank", "words"), [(None, "1 more target"), (3, "3 more targets")])
def test_extra_successes_are_listed(rank, words):
    extras = [{"buys": "targets", "by": {"per_rank": 1}}, {"buys": "amount", "by": 1}]
    assert said(rank, extra_successes=extras, effects=[modify("spell_defense", 2)]) == (
        f"Mystic Defense +2; each extra success buys: {words}, Mystic Defense +1"
    )


@pytest.mark.parametrize(
    ("extra", "effects", "words"),
    [
        (Extra("successes", 1), [], "1 more success"),
        (Extra("successes", 2), [], "2 more successes"),
        (Extra("minutes"), [], "minutes in place of rounds"),
        (Extra("other", 10, "pounds +{amount}"), [], "pounds +10"),
        (Extra("amount", 2, "step"), [DAMAGE | {"step": 6}], "step +2"),
        (Extra("amount", 1, "wounds"), [DAMAGE | {"wounds": 1}], "wounds +1"),
        (Extra("amount", 2), [modify("attack", 1)], "attack steps +2"),
        (Extra("amount", 2), [modify("attack", 1, how="result")], "attack results +2"),
        (Extra("amount", 2, "damage"), [modify("attack", 1), modify("damage", 1)], "damage steps +2"),
    ],
)
def test_an_extra_names_what_grows(extra, effects, words):
    assert str(extra_in_words(extra, defined(effects=effects), ED4, None)) == words


def test_a_boost_tells_what_it_buys_for_the_spell_at_its_users_rank():
    buys = [{"buys": "effect", "by": PER_RANK}, {"buys": "targets"}]
    assert said(3, trigger="roll", buys=buys) == "put into a roll; effect step +3; 1 more target"


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"against": "willpower"}, "against the target's Willpower step"),
        ({"against": "social_defense", "harder": 2}, "against Social Defense +2"),
        ({"against": "social_defense", "harder": -2}, "against Social Defense −2"),
        ({"against": "number", "difficulty": 6, "by_region": True}, "against 6 + the astral region"),
        (
            {"against": "social_defense", "highest": True, "each_further": 1},
            "against the highest Social Defense, +1 for each further target",
        ),
        ({"harder": 2, "by_region": True, "each_further": 1}, ""),
    ],
)
def test_what_adds_to_its_difficulty(written, words):
    assert said(**written) == words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"trigger": "opening"}, "for 1 extra success of a foe"),
        ({"trigger": "opening", "price": 2}, "for 2 extra successes of a foe"),
        ({"when": ["mounted", "not:surprised"]}, "only: mounted, not surprised"),
        ({"secret": True}, "in secret"),
        ({"targets": 2}, "up to 2 targets"),
        ({"serves": "mount"}, "for the user's mount"),
        ({"serves": "both"}, "for the user's mount too"),
        ({"divided": True}, "its ranks are divided among them"),
        ({"one_more_when": ["other:horror"]}, "needs one more success: the target is a Horror"),
        ({"guarded": True}, "adds the weapon's size or the shield's deflection"),
    ],
)
def test_when_and_for_whom_it_is_used(written, words):
    assert said(**written) == words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"karma": 2}, "2 karma"),
        ({"karma": 1, "free_when": ["mounted"]}, "costs no karma: mounted; 1 karma"),
        ({"concentration": True}, "needs concentration"),
        ({"threads": 1, "threads_each": True}, "its threads for each target"),
    ],
)
def test_what_else_it_costs(written, words):
    assert said(**written) == words


@pytest.mark.parametrize(
    ("uses", "rank", "words"),
    [
        (0, None, "when hit"),
        (2, None, "when hit; uses a round: 2"),
        (PER_RANK, None, "when hit; uses a round: 1 for each rank"),
        (PER_RANK, 1, "when hit; once a round"),
        (PER_RANK, 2, "when hit; uses a round: 2"),
    ],
)
def test_how_often_a_reaction_is_used(uses, rank, words):
    assert said(rank, trigger="hit", uses=uses) == words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"left": "the fall's height"}, "heals; left to the GM: the fall's height"),
        ({"source": "borrowed"}, "heals; borrowed from another edition"),
        ({"source": "recalled"}, "heals; recalled, with no source at hand"),
    ],
)
def test_it_owns_up_to_what_is_not_applied_or_not_confirmed(written, words):
    assert said(effects=[HEAL], **written) == words


def test_a_failure_is_told_at_its_users_rank():
    assert said(3, on_failure=[modify("attack", {"per_rank": -1})]) == "on a failure: attack steps −3"


@pytest.mark.parametrize(
    ("trigger", "words"),
    [
        ("turn", "damage less physical armor"),
        ("struck", "on whoever lands a blow; step 11 damage less physical armor"),
    ],
)
def test_the_effect_step_is_named_unless_it_is_shown_beside_the_ability(trigger, words):
    assert str(summary_of(own(3, 11, trigger=trigger, effects=[DAMAGE]), ED4)) == words


def test_a_summary_on_its_own_names_its_users_effect_step():
    bolt = own(3, 11, effects=[DAMAGE])
    assert str(summary(bolt.definition, ED4, bolt)) == "step 11 damage less physical armor"


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"effects": [{"op": "heal"}], "on_failure": [{"op": "condition", "lasts": {"base": 1}}]}, "heals"),
        (
            {
                "effects": [
                    {"op": "repeat", "every": {"base": 8, "unit": "hours"}, "effects": [{"op": "heal"}]}
                ]
            },
            "after 8 hours, once: heals",
        ),
        ({"effects": [{"op": "test", "harder": 7}]}, "the target tests for knockdown, difficulty +7"),
        (
            {
                "effects": [
                    {"op": "modify", "what": "attack", "amount": 1, "how": "successes", "lasts": {"base": 1}}
                ],
                "extra_successes": [{"buys": "amount", "by": 1}, {"buys": "duration", "by": 2}],
            },
            "attack successes +1, 1 round; each extra success buys: attack successes +1, 2 rounds longer",
        ),
    ],
)
def test_a_summary_tells_delays_and_difficulties_and_no_empty_clause(written, words):
    assert said(**written) == words
