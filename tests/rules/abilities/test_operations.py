"""What the vocabulary refuses, and what its amounts come to."""

import re

import msgspec
import pytest

from rules.abilities.ability import Ability
from rules.abilities.amounts import Amount, Duration
from rules.abilities.operations import Damage, Heal, Repeat, every
from rules.abilities.terms import Kind
from tests.rules.table import defined, modify

REPEAT = {"op": "repeat", "effects": []}
GRANT = {"op": "grant", "effects": []}


@pytest.mark.parametrize(
    ("operation", "error"),
    [
        (modify("death", how="result"), "“death” is not rolled, so it has no result"),
        (modify("attack", how="halve"), "only movement is halved"),
        (modify("ignored_wounds", how="replace"), "ignored wounds are only added to"),
        ({"op": "die", "what": "attack"}, "give the die either a step or karma"),
        ({"op": "die", "what": "attack", "step": 4, "karma": {}}, "give the die either a step or karma"),
        ({"op": "condition", "state": "sleepy"}, "a state is one of: knocked_down, blindsided"),
        ({"op": "condition", "when": ["close"]}, "Object contains unknown field `when`"),
        (REPEAT | {"when": ["close"]}, "Object contains unknown field `when`"),
        (REPEAT | {"effects": [REPEAT]}, "what repeats can't repeat in its turn"),
        (
            REPEAT | {"effects": [{"op": "test", "on_failure": [REPEAT]}]},
            "what repeats can't repeat in its turn",
        ),
        (GRANT | {"effects": [GRANT]}, "what is granted can't grant in its turn"),
        (GRANT | {"against": "spell_defense"}, "what is rolled against something needs a step"),
        (GRANT | {"against": "trigger", "step": "own"}, "only a reaction to a hit has such a result"),
        ({"op": "damage", "step": 4, "points": 0}, "give the damage a step or points, not both"),
        ({"op": "end", "what": "tagged"}, "a tag goes with “tagged”, and only with that"),
        ({"op": "end", "tag": "poison"}, "a tag goes with “tagged”, and only with that"),
        (modify("attack", when=["sleepy"]), "“sleepy” is no tag"),
        ({"op": "substitute", "what": "attack", "weapons": ["sleepy"]}, "“sleepy” is no tag"),
        ({"op": "attack", "after": ["sleepy"]}, "“sleepy” is no tag"),
    ],
)
def test_what_is_refused(operation, error):
    with pytest.raises(msgspec.ValidationError, match=f"^{re.escape(error)}"):
        defined(effects=[operation])


@pytest.mark.parametrize(
    "operation",
    [
        modify("death"),
        modify("attack", how="result"),
        modify("movement", how="halve"),
        modify("ignored_wounds"),
        {"op": "die", "what": "attack", "step": 4},
        {"op": "die", "what": "attack", "karma": {"base": 1}},
        GRANT | {"against": "trigger", "step": "own", "trigger": "hit"},
        {"op": "damage", "points": 0},
        {"op": "end", "what": "tagged", "tag": "poison"},
    ],
)
def test_what_is_close_to_that_is_accepted(operation):
    assert len(defined(effects=[operation]).effects) == 1


@pytest.mark.parametrize("field", ["when", "tags"])
def test_an_abilitys_own_tags_are_checked(field):
    with pytest.raises(msgspec.ValidationError, match="no tag"):
        defined(**{field: ["sleepy"]})


def test_an_amount_adds_up_its_shares():
    amount = Amount(1, per_rank=10, per_success=100, result=True)
    assert (amount.of(2), amount.of(2, 3, 4000)) == (121, 4321)


@pytest.mark.parametrize(("successes", "amount"), [(1, 2), (2, 4), (3, 4)])
def test_an_amount_can_be_held_to_the_rank_and_so_can_a_penalty(successes, amount):
    assert Amount(per_success=2, at_most_rank=True).of(4, successes) == amount
    assert Amount(per_success=2, at_most_rank=True, negative=True).of(4, successes) == -amount


def test_without_a_roll_there_is_one_success_and_no_result_or_margin():
    rolled = {"per_success": 2, "result": True, "margin": True}
    assert Duration(**rolled).of(3) == 2
    assert Amount(per_circle=1, effect_step=True, **rolled).of(3) == 2
    assert Ability("own", "Own", Kind.TALENT).measure(Amount(effect_step=True, **rolled)) == 2


def test_operations_are_found_inside_others():
    test = {"op": "test", "on_success": [{"op": "heal"}], "on_failure": [{"op": "damage"}]}
    repeat, _, *inner = every(defined(effects=[REPEAT | {"effects": [test]}]).effects)
    assert (type(repeat), inner) == (Repeat, [Heal(), Damage()])


def test_a_definition_knows_what_it_provides():
    matrix = defined(effects=[{"op": "heal"}, {"op": "provide", "what": "matrix"}])
    assert (matrix.provides("matrix"), matrix.provides("ritual")) == (True, False)
