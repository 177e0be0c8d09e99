"""Damage that is moved, and recovery tests that an ability calls for."""

import pytest

from rules.actors.state import RecoveryTest
from rules.downtime.time import DAY, HOUR
from rules.resolution.events import Healed, Noted
from tests.rules.table import Table, hero, invented

NOON = DAY + 12 * HOUR


def tended(operation, answers, *, healer=None, **patient):
    talent = invented(aim="ally", effects=[operation])
    table = Table(healer=hero({}, talent, **healer or {}), patient=hero(**patient)).at(clock=NOON)
    return table.use("healer", "Own", "patient", answers=answers)


def spent(tests):
    """A hero has three a day."""
    return (RecoveryTest(NOON - 60, by_resting=True),) * tests


@pytest.mark.parametrize(
    ("moves", "result", "healer", "patient"),
    [("to_user", 4, 7, 6), ("to_user", 12, 13, 0), ("to_target", 2, 1, 12), ("to_target", 4, 0, 13)],
)
def test_as_much_damage_moves_as_the_result_allows_and_there_is(moves, result, healer, patient):
    table = tended({"op": "heal", "by": "result", "moves": moves}, [result], healer={"damage": 3}, damage=10)
    assert (table["healer"].damage, table["patient"].damage) == (healer, patient)


def test_stun_does_not_move():
    table = tended({"op": "heal", "by": "result", "moves": "to_user"}, [4], damage=10, stun=3)
    assert (table["patient"].damage, table["patient"].stun, table.of(Healed)[0].amount) == (6, 3, 4)


@pytest.mark.parametrize(("can_wound", "result", "wounds"), [(False, 9, 0), (True, 9, 1), (True, 8, 0)])
def test_moved_damage_wounds_only_where_the_ability_says_so(can_wound, result, wounds):
    operation = {"op": "heal", "by": "result", "moves": "to_user", "can_wound": can_wound}
    assert tended(operation, [result], damage=10)["healer"].wounds == wounds


@pytest.mark.parametrize(
    ("costs", "before", "step", "left"),
    [
        ("test", 0, 6 + 4, 2),
        ("test", 2, 6 + 4, 0),
        ("if_any", 2, 6 + 4, 0),
        ("if_any", 3, 4, 0),
        ("nothing", 2, 6 + 4, 1),
        ("nothing", 3, 6 + 4, 0),
    ],
)
def test_a_recovery_test_at_once_and_what_it_costs(costs, before, step, left):
    table = tended({"op": "recover", "bonus": 4, "costs": costs}, [5, 7], damage=10, recoveries=spent(before))
    patient = table["patient"]
    assert (table.steps[-1], patient.damage, patient.recovery_tests_left(NOON)) == (step, 3, left)


def test_with_no_test_left_there_is_no_recovery():
    table = tended({"op": "recover"}, [5], damage=10, recoveries=spent(3))
    assert (table["patient"].damage, table.question) == (10, None)
    assert table.of(Noted)[0].who == "patient"
    assert str(table.of(Noted)[0].text) == "There is no recovery test left today"


def test_it_takes_neither_the_patients_action_nor_an_hour_of_rest():
    patient = tended({"op": "recover"}, [5, 7], damage=10)["patient"]
    assert (patient.actions_left, patient.recoveries) == (1, (RecoveryTest(NOON, by_resting=False),))


def test_the_patient_is_asked_and_told_where_the_bonus_comes_from():
    question = tended({"op": "recover", "bonus": 4}, [5], damage=10).question
    assert (question.who, question.is_own) == ("patient", False)
    assert [(one.source, one.amount) for one in question.options[0].pool.step.modifiers] == [("Own", 4)]


def test_each_patient_gains_the_successes_won_against_them():
    talent = invented(against="spell_defense", effects=[{"op": "recover", "bonus": {"per_success": 1}}])
    table = Table(healer=hero({}, talent), up=hero(damage=9), down=hero(damage=9, knocked_down=True))
    table.use("healer", "Own", "up", "down", answers=[10, 1, 1])
    steps = {question.who: question.options[0].step for question in table.asked[1:]}
    assert steps == {"up": 6 + 1, "down": 6 + 2}
