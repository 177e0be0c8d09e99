"""What the rules refuse, and the reason that they give."""

from dataclasses import replace

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.actors.state import Deed, Matrix, RecoveryTest, TurnState, fits
from rules.downtime.time import HOUR, MINUTE
from rules.editions.rulesets import ED4, QUICKSTART
from rules.resolution import legality
from rules.resolution.attempts import Target
from rules.resolution.state import Phase
from tests.rules.table import Table, creature, hero, invented, modify, with_profile

SPELL = invented("Bolt", Kind.SPELL, 2, threads=2, weaving_difficulty=5, reattuning_difficulty=10)
ACTED = (Deed("sword", takes_action=True),)


def fight(*known, phase=Phase.RUNNING, **state):
    return Table(phase=phase, hero=hero(*known, **{"initiative": 10} | state), foe=creature(initiative=5))


@pytest.mark.parametrize(
    ("state", "reasons"),
    [
        ({}, []),
        ({"initiative": 4}, ["It isn't hero's turn."]),
        ({"initiative": 4, "turn": TurnState.HELD}, []),
        ({"is_fighting": False}, ["hero is not in the fight."]),
        ({"deeds": ACTED}, ["hero has no action left this round."]),
        ({"damage": 25}, []),
        ({"damage": 26}, ["hero is unconscious.", "It isn't hero's turn."]),
        ({"damage": 32}, ["hero is dead.", "It isn't hero's turn."]),
        ({"phase": Phase.PAUSED}, ["This fight is paused, not running."]),
        ({"phase": None, "initiative": None}, []),
    ],
)
def test_who_may_attack(state, reasons):
    assert fight(**state).objections("hero", "Sword", "foe") == reasons


def test_the_surprised_do_not_act_but_anyone_may_roll_an_attribute():
    table = fight().take("hero", "surprised")
    assert table.objections("hero", "Sword", "foe") == ["hero is surprised, and can't act."]
    assert table.objections("hero", "perception") == []


@pytest.mark.parametrize(
    ("uses", "done", "reasons"),
    [
        (1, 0, []),
        (1, 1, ["Own has been used this round."]),
        (2, 1, []),
        (2, 2, ["Own has been used 2 times this round."]),
        (0, 5, []),
    ],
)
@pytest.mark.parametrize("phase", [Phase.RUNNING, None])
def test_what_takes_no_action_has_so_many_uses(uses, done, reasons, phase):
    table = fight({}, invented(takes_action=False, uses=uses), deeds=(Deed("Own"),) * done, phase=phase)
    assert table.objections("hero", "Own") == reasons


@pytest.mark.parametrize(("is_down", "reasons"), [(True, []), (False, ["hero is not knocked down."])])
def test_only_the_fallen_stand_up(is_down, reasons):
    assert fight(knocked_down=is_down).objections("hero", "stand") == reasons


@pytest.mark.parametrize(
    ("targets", "wounds", "unmet"),
    [
        ((), 0, "with a shield"),
        (("foe",), 0, "with a shield, the target is wounded"),
        (("foe",), 1, "with a shield"),
    ],
)
def test_a_condition_about_the_foe_is_asked_once_there_is_one(targets, wounds, unmet):
    table = fight({}, invented(when=["armed", "shield", "other:wounded"]))
    table.change("foe", wounds=wounds)
    assert table.objections("hero", "Own", *targets) == [f"Own needs this to hold: {unmet}."]


class TestRecovery:
    @pytest.mark.parametrize(
        ("made", "clock", "reasons"),
        [
            (1, HOUR - MINUTE, ["hero must rest for another 1 min before a recovery test."]),
            (2, HOUR, []),
            (3, HOUR, ["hero has no recovery test left today."]),
        ],
    )
    def test_they_are_an_hour_apart_and_so_many_a_day(self, made, clock, reasons):
        table = fight(phase=None, recoveries=(RecoveryTest(0, True),) * made).at(clock=clock)
        assert table.objections("hero", "recovery") == reasons

    def test_not_in_a_fight_though_fireblood_is_and_needs_no_hour(self):
        table = fight({"Fireblood": 1}, recoveries=(RecoveryTest(0, True),))
        assert table.objections("hero", "recovery") == ["A recovery test takes rest, and a fight is running."]
        assert table.objections("hero", "Fireblood") == []

    @pytest.mark.parametrize(
        ("ability", "damage", "reasons"),
        [
            ("recovery", 26, []),
            ("recovery", 32, ["hero is dead."]),
            ("Fireblood", 26, ["hero is unconscious."]),
        ],
    )
    def test_the_unconscious_only_rest(self, ability, damage, reasons):
        assert fight({"Fireblood": 1}, phase=None, damage=damage).objections("hero", ability) == reasons

    @pytest.mark.parametrize(
        ("ruleset", "reasons"), [(QUICKSTART, ["Creatures don't recover under these rules."]), (ED4, [])]
    )
    def test_creatures(self, ruleset, reasons):
        assert Table(phase=None, foe=creature(ruleset=ruleset)).objections("foe", "recovery") == reasons


class TestSpells:
    def caster(self, holds="Bolt", rank=2, woven=0, **state):
        matrices = (Matrix("m", "Matrix", rank, 0, holds), Matrix("small", "Matrix", 1, 0))
        caster = hero({}, SPELL, matrices=matrices, woven={"Bolt": woven}, initiative=9, **state)
        return Table(hero=with_profile(caster, needs_matrices=True))

    @pytest.mark.parametrize(
        ("ability", "state", "reasons"),
        [
            ("Bolt", {"woven": 2}, []),
            ("Bolt", {"woven": 1}, ["Bolt has 1 of 2 threads."]),
            ("Bolt", {"holds": ""}, ["Bolt is not in a matrix."]),
            (
                "Bolt",
                {"woven": 2, "deeds": (Deed("weave:Bolt"),)},
                ["Bolt can be cast in the round after its last thread."],
            ),
            ("weave:Bolt", {"woven": 2}, []),
            ("weave:Bolt", {"woven": 3}, ["Bolt has all its threads."]),
            ("attune:Bolt", {}, ["Bolt is in a matrix already."]),
            ("attune:Bolt", {"holds": ""}, []),
            ("attune:Bolt", {"holds": "", "rank": 1}, ["Bolt is of circle 2, and that matrix has rank 1."]),
        ],
    )
    def test_a_spell_needs_its_matrix_and_its_threads(self, ability, state, reasons):
        assert self.caster(**state).objections("hero", ability, Target("hero", "m")) == reasons

    def test_the_quickstarts_matrices_hold_any_circle(self):
        caster = replace(self.caster()["hero"], ruleset=QUICKSTART)
        assert legality.why_not_hold(caster, caster.matrices[1], "Bolt") is None


class TestBoosts:
    @pytest.mark.parametrize(
        ("operation", "fitting"),
        [
            (modify("attack", 1), ["sword", "bow"]),
            (modify("damage", 1, when=["close"]), ["sword"]),
            (modify("tests", 1), ["sword", "bow", "willpower"]),
        ],
    )
    def test_one_fits_the_rolls_that_it_would_change(self, operation, fitting):
        own = hero({}, invented(trigger="roll", effects=[operation])).profile.ability
        keys = ("sword", "bow", "willpower", "stand")
        assert [key for key in keys if fits(own("Own"), own(key))] == fitting

    @pytest.mark.parametrize(
        ("written", "waits"),
        [({"uses": 0}, False), ({"uses": 1}, True), ({"uses": 0, "charged": True}, True)],
    )
    def test_a_limited_one_waits_for_the_roll_that_may_hold_it(self, written, waits):
        table = fight({}, invented(trigger="roll", **written), is_busy=True)
        reasons = table.objections("hero", "Sword", "foe", boosts=["Own"])
        assert reasons == ["Own must wait until hero's last action is done."] * waits

    def test_its_conditions_can_ask_about_the_target(self):
        table = fight({}, invented(trigger="roll", when=["other:wounded"]))
        reasons = table.objections("hero", "Sword", "foe", boosts=["Own"])
        assert reasons == ["Own needs this to hold: the target is wounded."]

    def test_only_karma_dice_take_karma(self):
        assert not fight({"Crushing Blow": 1}, karma=0).objections(
            "hero", "Sword", "foe", boosts=["Crushing Blow"]
        )
        assert not fight({"True Shot": 1}, karma=1).objections("hero", "Bow", "foe", boosts=["True Shot"])
        reasons = fight({"True Shot": 1}, karma=0).objections("hero", "Bow", "foe", boosts=["True Shot"])
        assert reasons == ["True Shot takes karma, and none is left."]

    @pytest.mark.parametrize(
        ("written", "reason"), [({}, "Own has been used this round."), ({"charged": True}, "Own is spent.")]
    )
    def test_using_it_uses_it_up(self, written, reason):
        table = fight({}, invented(trigger="roll", effects=[modify("attack", 1)], **written))
        table.change("hero", profile=replace(table["hero"].profile, actions=2))
        table.use("hero", "Sword", "foe", boosts=["Own"], answers=[1])
        assert table.objections("hero", "Sword", "foe", boosts=["Own"]) == [reason]


def test_the_helpless_do_not_act():
    table = fight(effects=(Effect("Paralysis", (Part(PartKind.STATE, "helpless"),)),))
    assert table.objections("hero", "Sword", "foe") == ["hero is unable to act."]


def test_what_can_be_used_at_any_time_can_be_used_while_surprised():
    assert fight({}, invented(anytime=True)).take("hero", "surprised").objections("hero", "Own") == []


def test_in_the_quickstart_the_gms_character_with_a_sheet_recovers():
    assert Table(phase=None, guide=hero(ruleset=QUICKSTART, owner="")).objections("guide", "recovery") == []


@pytest.mark.parametrize(
    ("karma", "wounds", "targets", "may"),
    [
        (1, 0, ["foe"], True),
        (0, 0, ["foe"], False),
        (0, 1, ["foe"], True),
        (0, 1, ["hero"], False),
        (0, 0, [], False),
        (0, 1, [], True),
    ],
)
def test_what_costs_karma_needs_it_unless_it_is_free_against_the_target_or_some_target(
    karma, wounds, targets, may
):
    table = fight({}, invented(karma=1, free_when=["other:wounded"]), karma=karma)
    table.change("foe", wounds=wounds)
    assert table.objections("hero", "Own", *targets) == (
        [] if may else ["Own takes karma, and none is left."]
    )


@pytest.mark.parametrize(("woven", "reasons"), [(3, ["Own needs 4 threads for so many targets."]), (4, [])])
def test_a_spell_can_need_its_threads_for_each_target(woven, reasons):
    spell = invented(kind=Kind.SPELL, threads=2, threads_each=True, targets=3)
    assert fight({}, spell, woven={"Own": woven}).objections("hero", "Own", "hero", "foe") == reasons


@pytest.mark.parametrize(
    ("rank", "reason"), [(4, "The circles in that matrix would add up to 5, and it has rank 4."), (5, "")]
)
def test_the_circles_in_a_shared_matrix_add_up_to_its_rank_without_the_spell_that_makes_room(rank, reason):
    matrices = (
        Matrix("first", "Shared", rank, 0, "Wall", shares="shared"),
        Matrix("second", "Shared", rank, 0, "Spark", shares="shared"),
        Matrix("plain", "Matrix", rank, 0, "Glow"),
    )
    spells = (invented(name, Kind.SPELL, circle) for name, circle in (("Wall", 3), ("Spark", 1), ("Glow", 1)))
    caster = hero({}, SPELL, *spells, matrices=matrices)
    assert str(legality.why_not_hold(caster, matrices[1], "Bolt") or "") == reason


def test_after_failed_reattuning_nothing_is_cast_from_a_matrix():
    table = fight(
        {}, SPELL, woven={"Bolt": 2}, effects=(Effect("Failed", (Part(PartKind.STATE, "reattuning"),)),)
    )
    assert table.objections("hero", "Bolt") == [
        "Reattuning has failed. Try again: anything else empties every matrix."
    ]


@pytest.mark.parametrize(
    ("targets", "more", "boosts"), [(["foe"], {}, ["Own"]), ([], {}, ["Own"]), (["foe"], {"plain": True}, [])]
)
def test_a_boost_that_is_left_on_goes_in_unless_the_roll_is_to_be_plain(targets, more, boosts):
    table = fight({}, invented(trigger="roll", usually_on=True, effects=[modify("attack", 1)]))
    attempt = legality.with_those_left_on(table.state, table.attempt("hero", "Sword", *targets), **more)
    assert [boost.key for boost in attempt.boosts] == boosts
