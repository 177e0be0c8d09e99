"""Requested tests, what each test is read against, and what it costs."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.actors.state import Deed, Matrix, RecoveryTest
from rules.editions.rulesets import ED1, ED4, QUICKSTART
from rules.resolution.attempts import Casting, Request, Rulings
from rules.resolution.events import (
    Answered,
    Began,
    Chose,
    Did,
    Ended,
    Immune,
    Judged,
    KarmaSpent,
    Noted,
    Rolled,
)
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented, modify, with_profile


class TestARequestedTest:
    def asked(self, test, difficulty=None, answers=()):
        known = (
            invented("Tracking", attribute=Attribute.PERCEPTION, effects=[modify("attack", 1)]),
            invented("Search", Kind.SKILL, 1, Attribute.PERCEPTION),
            invented("Climbing"),
        )
        request, rulings = Request("1", test), Rulings(difficulty)
        return Table(hero=hero({}, *known)).use(
            "hero", "perception", request=request, rulings=rulings, answers=answers
        )

    @pytest.mark.parametrize(
        ("test", "keys"),
        [
            ("Perception", ["perception", "Tracking", "Search"]),
            ("Search", ["Search", "perception", "Tracking"]),
        ],
    )
    def test_what_was_asked_for_comes_first_and_then_what_rests_on_its_attribute(self, test, keys):
        table = self.asked(test)
        asked = table.question
        assert (list(table.offered), asked.default, asked.name) == (keys, (keys[0],), test)
        assert (asked.purpose, asked.who, asked.is_own) == (Purpose.TEST, "hero", True)

    @pytest.mark.parametrize(("difficulty", "successes"), [(None, None), (8, 0), (7, 1)])
    def test_it_is_read_and_nothing_follows(self, difficulty, successes):
        table = self.asked("Perception", difficulty, [("Tracking", 7)])
        (answer,) = table.of(Answered)
        assert (answer.attempt.ability.key, answer.attempt.total) == ("Tracking", 7)
        assert (answer.reading and answer.reading.count) == successes
        assert (table["hero"].effects, table["hero"].deeds) == ((), ())


def test_an_attack_asks_its_user_for_two_rolls():
    table = Table(hero=hero(), foe=creature()).use("hero", "Sword", "foe", answers=[13, 4])
    assert [(one.who, str(one.name), one.default, one.is_own) for one in table.asked] == [
        ("hero", "Sword", ("sword",), True),
        ("hero", "Damage", ("sword",), True),
    ]
    assert [
        (one.purpose, one.who, str(one.name), one.roll.total, one.attempt.id) for one in table.of(Rolled)
    ] == [
        (Purpose.TEST, "hero", "Sword", 13, "1"),
        (Purpose.EFFECT, "hero", "Damage", 4, "1"),
    ]
    assert list(map(str, table.asked[1].options[0].pool.circumstances)) == ["Extra successes +2"]
    assert [(one.purpose, one.who) for one in table.of(Judged)] == [(Purpose.TEST, "hero")]
    assert table["hero"].deeds == (Deed("sword", True, ("weapon:sword", "melee", "close", "other:foe")),)


def test_rulings_show_as_reasons():
    table = Table(hero=hero(), foe=creature())
    table.use("hero", "Sword", "foe", rulings=Rulings(12, step_modifier=2, result_modifier=-1), answers=[5])
    (option,) = table.asked[0].options
    assert (option.key, str(option.name), option.uses_up) == ("sword", "Sword", ())
    assert list(map(str, (*option.pool.circumstances, *option.pool.result_modifiers))) == [
        "Situation +2",
        "Situation −1",
    ]
    assert table.of(Judged)[0].difficulty.reasons == "Physical Defense 8, GM's ruling +4"


@pytest.mark.parametrize(("ruleset", "hits"), [(QUICKSTART, True), (ED1, False)])
def test_the_rule_of_one(ruleset, hits):
    table = Table(hero=hero(ruleset=ruleset), foe=creature(ruleset=ruleset))
    table.use("hero", "Sword", "foe", rulings=Rulings(result_modifier=10), answers=[((1,),)])
    assert bool(table.question) is hits


@pytest.mark.parametrize(("total", "affected"), [(9, []), (10, ["soft", "hard"])])
def test_one_difficulty_can_serve_for_all_who_have_the_defense(total, affected):
    talent = invented(against="spell_defense", highest=True, effects=[{"op": "condition"}])
    foes = {
        who: creature(stats={"spell_defense": n}) for who, n in (("soft", 4), ("hard", 10), ("void", None))
    }
    table = Table(hero=hero({}, talent), **foes).use("hero", "Own", *foes, answers=[total])
    assert [(one.target, one.difficulty.value) for one in table.of(Judged)] == [(None, 10)]
    assert [(one.who, str(one.lacks)) for one in table.of(Immune)] == [("void", "Mystic Defense")]
    assert [who for who in foes if table[who].effects] == affected


def test_a_number_is_read_once_however_many_it_is_for():
    talent = invented(against="number", difficulty=5, effects=[{"op": "condition"}])
    table = Table(hero=hero({}, talent), foe=creature()).use("hero", "Own", "hero", "foe", answers=[5])
    assert [one.target for one in table.of(Judged)] == [None]


@pytest.mark.parametrize(("total", "stands"), [(5, False), (6, True)])
def test_jump_up_is_against_six_for_two_strain_and_no_action(total, stands):
    after = Table(hero=hero(knocked_down=True)).use("hero", "jump_up", answers=[total])["hero"]
    assert (after.knocked_down, after.damage, after.actions_left) == (not stands, 2, 1)


def test_standing_up_takes_the_action():
    after = Table(hero=hero(knocked_down=True)).use("hero", "stand")["hero"]
    assert (after.knocked_down, after.deeds) == (False, (Deed("stand", True),))


@pytest.mark.parametrize(("ruleset", "strain"), [(QUICKSTART, 0), (ED4, 2)])
def test_what_needs_no_roll_still_costs(ruleset, strain):
    charm = invented(kind=Kind.CHARM, attribute=None, strain=2, charged=True, recovery_test=True)
    table = Table(hero=hero({}, charm, ruleset=ruleset)).at(clock=50).use("hero", "Own")
    assert (table["hero"].damage, table["hero"].recoveries) == (strain, (RecoveryTest(50, False),))
    assert [(one.name, one.parts[0].what) for one in table["hero"].effects] == [("Own", "spent:Own")]


def test_two_charms_in_one_roll_are_both_spent():
    charms = [
        invented(name, Kind.CHARM, trigger="roll", charged=True, effects=[modify("attack", 1)])
        for name in "AB"
    ]
    table = Table(hero=hero({}, *charms), foe=creature()).use(
        "hero", "Sword", "foe", boosts="AB", answers=[1]
    )
    assert [effect.name for effect in table["hero"].effects] == ["A", "B"]


def test_an_attributes_roll_is_no_deed():
    assert not Table(hero=hero()).use("hero", "strength", answers=[4]).of(Did)


@pytest.mark.parametrize(("karma", "is_asked"), [(1, False), (2, True)])
def test_a_further_karma_die_is_offered_while_there_is_karma(karma, is_asked):
    table = Table(hero=hero({"True Shot": 3}, karma=karma), foe=creature())
    table.use("hero", "Bow", "foe", boosts=["True Shot"], answers=[4])
    assert (bool(table.question), table["hero"].karma) == (is_asked, karma - 1)
    if asked := table.question:
        name = "True Shot: another karma die"
        assert (asked.purpose, asked.who, str(asked.name)) == (Purpose.KARMA_DIE, "hero", name)
        assert (table.offered, asked.default, str(asked.declining)) == (
            {"karma": name},
            ("karma",),
            "Leave it a miss",
        )
        assert table.answer(4).of(KarmaSpent) == [KarmaSpent("hero", 1)] * 2


def test_what_helps_one_roll_is_used_up_without_a_word_whatever_the_ruling():
    edge = Effect("Edge", (Part(PartKind.ADD, "attack", 2),), "edge", once=True)
    table = Table(hero=hero(effects=(edge,)), foe=creature())
    table.use("hero", "Sword", "foe", rulings=Rulings(result_modifier=1), answers=[1])
    assert table.of(Ended) == [Ended("hero", edge, quietly=True)]
    assert table.of(Began)[0].attempt.ability.key == "sword"


def test_a_further_karma_die_is_the_heros_own_and_joins_the_roll():
    table = Table(hero=hero({"True Shot": 3}), foe=creature())
    table.use("hero", "Bow", "foe", boosts=["True Shot"], answers=[2, 2])
    assert table.asked[1].options[0].pool.sides == (6,)
    pool = table.stack[-1].earlier.pool
    assert (pool.sides, pool.karma_spent) == ((10, 6, 6), 2)


def test_a_plain_roll_is_read_against_nothing_and_a_miss_does_not_fall_short():
    table = Table(hero=hero(), foe=creature())
    assert list(map(type, table.use("hero", "strength", answers=[4]).events)) == [Began, Rolled]
    assert not table.use("hero", "Sword", "foe", answers=[1]).of(Judged)[0].falls_short


def test_an_unopposed_test_is_one_success():
    talent = invented(effects=[modify("attack", {"per_success": 1}, on="user")])
    table = Table(hero=hero({}, talent)).use("hero", "Own", answers=[30])
    assert table["hero"].effects[0].parts[0].amount == 1


def test_what_a_boost_buys_for_a_spell_is_told_and_shown_under_its_name():
    spell = invented(kind=Kind.SPELL, against="spell_defense", effects=[{"op": "damage"}])
    knack = invented("Fierce", trigger="roll", buys=[{"buys": "effect", "by": 2}])
    table = Table(hero=hero({}, spell, knack), foe=creature())
    table.use("hero", "Own", "foe", boosts=["Fierce"], answers=[6])
    assert [(one.who, str(one.what)) for one in table.of(Chose)] == [("hero", "Fierce")]
    assert list(map(str, table.question.options[0].pool.circumstances)) == ["Fierce +2"]


@pytest.mark.parametrize(("casting", "step"), [(Casting.MATRIX, 6 + 2), (Casting.RAW, 6)])
def test_the_thread_that_a_matrix_keeps_is_an_extra_one_only_when_casting_from_it(casting, step):
    spell = invented(kind=Kind.SPELL, effects=[{"op": "damage"}], extra_threads=[{"buys": "effect", "by": 2}])
    table = Table(hero=hero({}, spell, matrices=(Matrix("m", "Enhanced", 3, 1, "Own"),)), foe=creature())
    assert table.use("hero", "Own", "foe", casting=casting, answers=[6]).steps[-1] == step


@pytest.mark.parametrize(("takes_action", "holds"), [(True, ""), (False, "Bolt")])
def test_only_an_action_gives_up_a_failed_reattuning(takes_action, holds):
    failed = Effect("Failed", (Part(PartKind.STATE, "reattuning"),), "failed")
    caster = hero(
        {},
        invented(takes_action=takes_action),
        effects=(failed,),
        matrices=(Matrix("m", "Matrix", 3, 0, "Bolt"),),
    )
    assert Table(hero=caster).use("hero", "Own", answers=[5])["hero"].matrices[0].holds == holds


@pytest.mark.parametrize(
    ("ruleset", "foes", "judged"),
    [
        (ED4, ["soft"], [("soft", 4)]),
        (ED4, ["soft", "hard"], [(None, 10)]),
        (ED1, ["soft", "hard"], [("soft", 4), ("hard", 10)]),
    ],
)
def test_in_fourth_edition_a_spell_at_several_is_against_the_highest_defense(ruleset, foes, judged):
    spell = invented(kind=Kind.SPELL, against="spell_defense")
    soft, hard = (creature(ruleset=ruleset, stats={"spell_defense": n}) for n in (4, 10))
    table = Table(hero=hero({}, spell, ruleset=ruleset), soft=soft, hard=hard).use(
        "hero", "Own", *foes, answers=[5]
    )
    assert [(one.target, one.difficulty.value) for one in table.of(Judged)] == judged


@pytest.mark.parametrize(
    ("op", "is_left", "notes"),
    [
        ({"op": "condition", "on": "user"}, True, []),
        ({"op": "note", "text": "Found"}, False, []),
        (
            modify("attack", 1, on="user"),
            False,
            [("hero", "With no difficulty, nothing follows from the roll")],
        ),
    ],
)
def test_where_the_gm_names_no_difficulty_only_a_marker_follows(op, is_left, notes):
    table = Table(hero=hero({}, invented(against="gm", effects=[op]))).use("hero", "Own", answers=[20])
    assert bool(table["hero"].effects) is is_left
    assert [(one.who, str(one.text)) for one in table.of(Noted)] == notes


def test_a_roll_against_the_immune_does_not_lack_a_difficulty():
    table = Table(hero=hero(), foe=creature(stats={"physical_defense": None}))
    assert not table.use("hero", "Sword", "foe", answers=[20]).of(Noted)


@pytest.mark.parametrize(("total", "needed", "margin"), [(2, 1, 4), (5, 1, 1), (7, 2, 0)])
def test_a_failures_margin_is_by_how_much_it_missed_the_defense(total, needed, margin):
    backlash = [{"op": "damage", "on": "user", "points": {"margin": True}, "resisted": "strain"}]
    talent = invented(against="spell_defense", successes_needed=needed, on_failure=backlash)
    table = Table(hero=hero({}, talent), foe=creature()).use("hero", "Own", "foe", answers=[total])
    assert table["hero"].damage == margin


def test_there_is_no_margin_against_one_who_lacks_the_defense():
    talent = invented(against="spell_defense", on_failure=[modify("physical_armor", {"margin": True})])
    table = Table(hero=hero({}, talent), foe=creature(), void=creature(stats={"spell_defense": None}))
    table.use("hero", "Own", "foe", "void", answers=[2])
    assert [table.stat(who, "physical_armor") for who in ("foe", "void")] == [3 + 4, 3]


def test_a_failed_reaction_says_what_is_left_to_the_gm_since_that_might_have_turned_it():
    parry = invented(trigger="hit", against="trigger", left="+2 against spears", effects=[{"op": "cancel"}])
    table = Table(hero=hero({}, parry), foe=creature()).use("foe", "Bite", "hero", answers=[10, 9])
    assert [(one.who, str(one.text)) for one in table.of(Noted)] == [
        ("hero", "Left to the GM: +2 against spears")
    ]


def test_what_is_granted_with_no_test_has_the_successes_of_the_test_that_left_it():
    grant = {"op": "grant", "on": "user", "effects": [{"op": "note", "text": "{successes} with {result}"}]}
    table = Table(hero=hero({}, invented(against="number", difficulty=5, effects=[grant])))
    table.use("hero", "Own", answers=[15]).use("hero", "granted:own:0")
    assert [str(one.text) for one in table.of(Noted)] == ["3 with 15"]


@pytest.mark.parametrize(
    ("written", "total"),
    [
        ({"effects": [{"op": "damage", "points": 9}]}, 10),
        ({"against": "spell_defense", "on_failure": [{"op": "damage", "points": 9}]}, 2),
    ],
)
def test_an_immunity_spares_its_bearer_and_nobody_else(written, total):
    blaze, proof = (
        invented(aim="area", tags=["fire"], **written),
        with_profile(creature(), tags=("immune:fire",)),
    )
    table = Table(hero=hero({}, blaze), proof=proof, other=creature())
    table.use("hero", "Own", "proof", "other", answers=[total])
    assert (table["proof"].damage, table["other"].damage) == (0, 9 - 3)
