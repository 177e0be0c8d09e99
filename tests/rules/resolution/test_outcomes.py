"""What each operation does to those that it reaches."""

from unittest.mock import patch

import pytest

from rules.abilities.ability import Ability
from rules.abilities.terms import Kind
from rules.actors.state import Status
from rules.editions.rulesets import ED1, ED3, ED4, QUICKSTART
from rules.errors import RuleError
from rules.resolution import procedure
from rules.resolution.attempts import Attempt, Target
from rules.resolution.events import (
    Affected,
    Fell,
    Gained,
    Healed,
    Hurt,
    Immune,
    Judged,
    Noted,
    StatusChanged,
    Woven,
)
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, defined, hero, invented, modify

DAMAGE, MARK = {"op": "damage"}, {"op": "condition"}
FALLS = MARK | {"state": "knocked_down"}


def used(*effects, answers, foe=None, **written):
    table = Table(hero=hero({}, invented(effects=effects, **written)), foe=foe or creature())
    return table.use("hero", "Own", "foe", answers=answers)


@pytest.mark.parametrize(
    ("state", "healed", "left"),
    [
        ({"damage": 10, "stun": 2, "wounds": 2}, 6, (6, 0)),
        ({"damage": 2, "stun": 1}, 3, (0, 0)),
        ({"damage": 1, "stun": 9}, 6, (1, 3)),
        ({"damage": 41, "stun": 9}, 6, (35, 9)),
    ],
)
def test_healing_takes_stun_before_damage_except_from_the_dead(state, healed, left):
    table = used({"op": "heal"}, foe=creature(**state), answers=[1, 6])
    assert table.of(Healed) == [Healed("foe", 6, healed, spares_stun=state["damage"] > 40)]
    assert ((table["foe"].damage, table["foe"].stun), str(table.asked[1].name)) == (left, "Healing")


def test_closing_wounds_heals_no_damage():
    foe = used({"op": "heal", "wounds": 2}, foe=creature(damage=5, wounds=3), answers=[9])["foe"]
    assert (foe.damage, foe.wounds) == (5, 1)


@pytest.mark.parametrize(("on", "who"), [("target", "foe"), ("user", "hero")])
def test_an_ability_can_knock_down_without_a_test(on, who):
    table = used(modify("attack", 1), FALLS | {"on": on}, answers=[5])
    assert (table.of(Fell), table[who].knocked_down) == ([Fell(who, by_test=False)], True)


def test_operations_follow_each_other():
    table = used(DAMAGE | {"resisted": "none"}, MARK, DAMAGE, answers=[1, 4, 5])
    assert [type(one) for one in table.of(Hurt | Affected)] == [Hurt, Affected, Hurt]
    assert table["foe"].damage == 4 + 2


@pytest.mark.parametrize(
    ("against", "difficulty"), [("step", "Own 9"), ("result", "The attack 12"), ("damage", "Damage dealt 4")]
)
@pytest.mark.parametrize("margin", [-1, 0])
def test_the_target_can_resist(against, difficulty, margin):
    test = {"op": "test", "roll": "willpower", "against": against, "on_failure": [MARK]}
    table = used(DAMAGE, test, answers=[12, 7, int(difficulty.split()[-1]) + margin])
    asked, (verdict,) = table.asked[-1], table.of(Judged)
    assert (asked.purpose, asked.who, asked.difficulty.reasons) == (Purpose.RESIST, "foe", difficulty)
    assert (str(asked.name), asked.default, asked.is_own) == ("Willpower against Own", ("willpower",), False)
    assert (verdict.purpose, verdict.who, verdict.target) == (Purpose.RESIST, "foe", "foe")
    assert (verdict.difficulty, verdict.attempt.actor) == (asked.difficulty, "hero")
    assert (verdict.reading.succeeded, bool(table["foe"].effects)) == (margin == 0, margin < 0)


def test_without_attributes_a_creature_resists_as_it_recovers_but_with_its_wounds():
    table = used({"op": "test", "roll": "willpower"}, foe=creature(steps=0, wounds=1), answers=[5])
    assert (table.steps[-1], str(table.question.name)) == (6 - 1, "Willpower against Own")


def test_the_dead_resist_nothing():
    assert used({"op": "test", "roll": "willpower"}, foe=creature(damage=40), answers=[5]).question is None


@pytest.mark.parametrize(
    ("ruleset", "difficulty"),
    [
        (QUICKSTART, "Damage step 11"),
        (ED1, "Damage over the threshold + 3: 8"),
        (ED4, "Damage over the threshold 5"),
    ],
)
def test_a_knockdown_test_says_what_it_is_against(ruleset, difficulty):
    table = Table(hero=hero(ruleset=ruleset), foe=creature(ruleset=ruleset))
    table.use("hero", "Sword", "foe", answers=[8, 17, 1])
    asked, verdict = table.asked[-1], table.of(Judged)[-1]
    assert (str(asked.name), asked.default, verdict.difficulty.reasons) == (
        "Knockdown",
        ("knockdown",),
        difficulty,
    )
    assert (verdict.purpose, verdict.who, verdict.target) == (Purpose.KNOCKDOWN, "foe", "foe")
    assert (verdict.attempt.actor, verdict.reading.succeeded) == ("hero", False)


@pytest.mark.parametrize(
    ("ruleset", "answers", "against"), [(ED3, [8, 9], "Damage less armor 6"), (ED4, [8], "The attack 8")]
)
@pytest.mark.parametrize("step", [6, None])
def test_an_attack_to_knockdown_needs_someone_who_can_fall(ruleset, answers, against, step):
    table = Table(hero=hero(ruleset=ruleset), foe=creature(ruleset=ruleset, knockdown=step)).take(
        "hero", "knockdown"
    )
    table.use("hero", "Sword", "foe", answers=answers)
    assert (table.question and table.question.difficulty.reasons) == (step and against)
    assert [(one.who, str(one.lacks)) for one in table.of(Immune)] == [("foe", "knockdown step")] * (not step)


@pytest.mark.parametrize(("damage", "stun", "effects"), [(3, 2, 0), (8, 7, 1)])
def test_stun_adds_up_and_only_what_gets_through_stuns(damage, stun, effects):
    table = Table(hero=hero(), foe=creature(stun=2, steps=0)).take("hero", "stun")
    table.use("hero", "Sword", "foe", answers=[8, damage])
    assert (table["foe"].stun, table["foe"].damage) == (stun, 0)
    assert [(one.by, one.effect.parts[0].amount) for one in table.of(Affected)] == [("hero", 0)] * effects


@pytest.mark.parametrize(
    ("amount", "wounds", "changes"), [(11, 1, []), (12, 2, []), (38, 2, [Status.UNCONSCIOUS])]
)
def test_flat_damage_wounds_but_has_no_step_to_knock_down_with(amount, wounds, changes):
    beam = Ability("beam", "Beam", Kind.BASIC, defined(amount={"base": amount}, effects=[DAMAGE]))
    table = Table(foe=creature(ruleset=QUICKSTART, wounds=1, damage=1))
    table.play(procedure.begin(Attempt(beam, None, (Target("foe"),))))
    assert (table["foe"].damage, table["foe"].wounds, table.question) == (1 + amount - 3, wounds, None)
    assert table.of(StatusChanged) == [StatusChanged("foe", status) for status in changes]


@pytest.mark.parametrize(("total", "threads"), [(5, 1), (10, 2), (15, 3), (20, 3)])
def test_each_success_weaves_a_thread_while_there_is_room(total, threads):
    table = Table(hero=hero({}, invented(kind=Kind.SPELL, threads=2, weaving_difficulty=5)))
    assert table.use("hero", "weave:Own", answers=[total]).of(Woven) == [
        Woven("hero", "Own", threads, threads, 2)
    ]
    assert table["hero"].woven == {"Own": threads}


def test_forging_can_count_ranks_and_successes():
    amount, forge = {"per_rank": 10, "per_success": 1}, {"op": "handler", "name": "forge"}
    table = Table(hero=hero({}, invented(against="weapon_damage", amount=amount, effects=[forge])))
    assert table.use("hero", "Own", Target("hero", "sword"), answers=[10]).of(Gained)[0].amount == 32


@pytest.mark.parametrize(
    ("weapon", "damage", "follows"),
    [("Sword", 4, True), ("Sword", 3, False), ("Sword", 43, False), ("Bow", 4, False)],
)
def test_what_harm_sets_off_needs_a_living_victim_and_its_own_conditions(weapon, damage, follows):
    effects = [modify("attack", {"result": True}, lasts={"base": 1, "unit": "minutes"})]
    table = Table(
        hero=hero({}, invented(trigger="harms", when=["close", "armed"], effects=effects)), foe=creature()
    )
    table.at(clock=100).use("hero", weapon, "foe", answers=[9, damage])
    left = [(one.by, one.effect.parts[0].amount, one.effect.ends_at) for one in table.of(Affected)]
    assert left == [("hero", 9, 160)] * follows


def test_one_action_sets_off_only_so_much():
    notes = [{"op": "note", "text": "Again"}] * 5
    with patch.object(procedure, "_MOST_EVENTS", 20):
        assert used(*notes, answers=[5]).question is None
    with patch.object(procedure, "_MOST_EVENTS", 2), pytest.raises(RuleError) as refusal:
        used(*notes, answers=[5])
    assert str(refusal.value) == "One action can set off 2 things at most. Check the abilities in it."


def test_each_target_bears_only_its_own_failure():
    talent = invented(effects=[{"op": "test", "roll": "willpower", "on_failure": [MARK]}])
    table = Table(hero=hero({}, talent), foe=creature(), ork=creature())
    table.use("hero", "Own", "foe", "ork", answers=[5, 8, 9])
    assert [one.who for one in table.of(Affected)] == ["foe"]


def test_a_roll_is_named_for_its_own_operation():
    table = used({"op": "heal"}, DAMAGE, answers=[1, 1, 1])
    assert [str(one.name) for one in table.asked[1:]] == ["Healing", "Damage"]


def test_a_failure_can_fall_on_the_target():
    assert used(against="spell_defense", on_failure=[MARK], answers=[5])["foe"].effects


@pytest.mark.parametrize("ruleset", [ED3, ED4])
def test_what_follows_the_damage_follows_an_attack_to_knockdown_too(ruleset):
    talent = invented(against="physical_defense", effects=[DAMAGE, MARK])
    table = Table(hero=hero({}, talent, ruleset=ruleset), foe=creature(ruleset=ruleset, knockdown=7))
    table.take("hero", "knockdown").use("hero", "Own", "foe", answers=[8, 9, 1][: 2 if ruleset is ED4 else 3])
    assert (table.steps[-1], table.of(Judged)[-1].attempt.actor) == (7, "hero")
    assert [effect.name for effect in table["foe"].effects] == ["Own"]


def test_a_blow_that_also_calls_for_another_test_still_knocks_down():
    boost = invented(trigger="roll", effects=[{"op": "test", "roll": "willpower"}])
    table = Table(hero=hero({}, boost), foe=creature())
    assert (
        table.use("hero", "Sword", "foe", boosts=["Own"], answers=[8, 17]).question.purpose
        is Purpose.KNOCKDOWN
    )


def test_being_stunned_leaves_an_effect_of_its_own_for_each_blow():
    table = Table(hero=hero(), foe=creature()).take("hero", "stun")
    hit = table.use("hero", "Sword", "foe", answers=[8, 5]).of(Hurt)[0].hit
    assert (hit.damage, hit.armor, hit.taken) == (5, 3, 2)
    assert len(table.use("hero", "Sword", "foe", answers=[8, 5])["foe"].effects) == 2


def test_the_dead_are_healed_of_no_more_than_their_damage():
    table = used({"op": "heal"}, foe=creature(damage=40, stun=9), answers=[1, 45])
    assert (table["foe"].damage, table["foe"].stun) == (0, 9)


def test_what_has_no_step_is_resisted_against_its_rank():
    table = used({"op": "test", "roll": "willpower"}, kind=Kind.CHARM, answers=[])
    assert table.question.difficulty.reasons == "Own 1"


def test_a_notes_amount_can_go_by_the_margin_against_its_target():
    note = {"op": "note", "text": "It leaps {amount} yards", "amount": {"margin": True}}
    (said,) = used(note, against="spell_defense", answers=[10]).of(Noted)
    assert (said.who, str(said.text)) == ("hero", "It leaps 4 yards")
