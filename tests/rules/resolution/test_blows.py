"""Damage landing. A creature has 3 armor, a wound threshold of 9 and a death rating of 40."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.editions.rulesets import ED3, ED4
from rules.resolution import procedure, riding
from rules.resolution.attempts import Attempt, Rulings, Target
from rules.resolution.events import Affected, Fell, Hurt, Immune, Noted, ShieldShattered
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented, modify, steed

MARK = {"op": "condition"}
WARD = invented("Ward", trigger="damaged", unrolled=True, effects=[{"op": "cancel", "points": 2}])


def damage(**terms):
    return {"op": "damage", **terms}


def struck(foe, *effects, answers=(8,), ruleset=ED4, **more):
    talent = invented(against="physical_defense", effects=effects)
    table = Table(hero=hero({}, talent, ruleset=ruleset), foe=foe)
    return table.use("hero", "Own", "foe", answers=answers, **more)


@pytest.mark.parametrize(
    ("points", "before", "stats", "taken"),
    [
        ("threshold", 0, {}, 9),
        ("threshold", 0, {"wound_threshold": None}, 0),
        ("death", 0, {}, 40),
        ("death", 15, {}, 25),
        ("death", 45, {}, 0),
        ("death", 0, {"death": None}, 0),
    ],
)
def test_damage_can_be_the_wound_threshold_or_just_enough_to_kill(points, before, stats, taken):
    table = struck(creature(stats=stats, damage=before), damage(points=points, resisted="none"))
    assert table["foe"].damage - before == taken


def test_an_excellent_hit_defeats_armor_for_the_blow_but_not_for_flat_damage_after_it():
    table = struck(creature(ruleset=ED3), damage(), damage(points=5), ruleset=ED3, answers=[30, 5])
    assert [one.hit.taken for one in table.of(Hurt)] == [5, 2]


def test_the_gms_ruling_on_the_damage_is_for_the_blow_alone():
    table = struck(creature(), damage(), damage(points=5), answers=[8, 5], rulings=Rulings(taken=7))
    assert [one.hit.taken for one in table.of(Hurt)] == [7, 2]


@pytest.mark.parametrize(("points", "wounds"), [(20, 0), (1, 2)])
def test_damage_can_give_just_so_many_wounds_whatever_it_comes_to(points, wounds):
    assert struck(creature(), damage(points=points, wounds=wounds))["foe"].wounds == wounds


def test_wounds_for_each_success_go_by_each_targets_own():
    talent = invented(against="physical_defense", effects=[damage(points=1, wounds={"per_success": 1})])
    table = Table(hero=hero({}, talent), hard=creature(), soft=creature(stats={"physical_defense": 3}))
    table.use("hero", "Own", "hard", "soft", answers=[8])
    assert (table["hard"].wounds, table["soft"].wounds) == (1, 2)


@pytest.mark.parametrize(("points", "is_marked"), [(11, False), (12, True)])
def test_an_old_wound_is_not_one_that_this_blow_left(points, is_marked):
    table = struck(
        creature(wounds=1), damage(points=points), {"op": "if", "when": ["wound"], "effects": [MARK]}
    )
    assert bool(table["foe"].effects) is is_marked


@pytest.mark.parametrize(
    ("own", "usual", "lasts"),
    [("none", "physical_armor", False), ("strain", "physical_armor", True), (None, "strain", True)],
)
def test_strain_does_not_end_what_lasts_until_its_bearer_is_hurt(own, usual, lasts):
    talent = invented(resisted=usual, effects=[damage(points=2, resisted=own)])
    table = Table(hero=hero({}, talent), foe=creature(effects=(Effect("Sleep", id="sleep", until="hurt"),)))
    table.use("hero", "Own", "foe", answers=[8])
    assert (table["foe"].damage, bool(table["foe"].effects)) == (2, lasts)


def test_what_softens_one_damage_does_not_soften_the_next():
    table = struck(hero({}, WARD), damage(points=5), damage(points=5), answers=[8, "Ward"])
    assert [one.hit.taken for one in table.of(Hurt)] == [3, 5]


def test_the_targets_ward_does_not_soften_what_the_user_takes():
    table = struck(hero({}, WARD), damage(points=5), damage(points=5, on="user"), answers=[8, "Ward"])
    assert (table["foe"].damage, table["hero"].damage) == (3, 5)


def test_a_blow_from_nobody_calls_for_a_knockdown_test_and_has_no_user_to_hurt():
    rockfall = invented(unrolled=True, effects=[damage(points=3, on="user"), damage(points=17)])
    attempt = Attempt(hero({}, rockfall).profile.ability("Own"), None, (Target("foe"),))
    table = Table(foe=creature()).play(procedure.begin(attempt))
    assert (table["foe"].damage, table.question.difficulty.value) == (14, 5)


class TestShatterAShield:
    def blow(self, bearer, total):
        table = Table(hero=hero(), foe=bearer).take("hero", "shatter")
        return table.use("hero", "Sword", "foe", answers=[8, total])

    @pytest.mark.parametrize(
        ("hardened", "total", "breaks"), [(0, 18, False), (0, 19, True), (6, 24, False), (6, 25, True)]
    )
    def test_the_damage_must_reach_its_threshold_and_the_bearer_takes_nothing(self, hardened, total, breaks):
        spell = Effect("Hardened", (Part(PartKind.ADD, "shatter_threshold", hardened),))
        table = self.blow(hero(shield=True, effects=(spell,)), total)
        assert table.of(ShieldShattered) == [ShieldShattered("foe")] * breaks
        assert table["foe"].damage == 0

    def test_the_table_is_told_of_one_that_holds(self):
        (note,) = self.blow(hero(shield=True), 18).of(Noted)
        assert (note.who, str(note.text)) == ("foe", "The shield holds")

    def test_a_creature_has_none_to_break(self):
        table = self.blow(creature(), 30)
        (immune,) = table.of(Immune)
        assert (immune.who, str(immune.lacks)) == ("foe", "shield with a shatter threshold")
        assert table["foe"].damage == 0


class TestAttackToStun:
    def blow(self, total, ruleset=ED4, **when):
        table = Table(hero=hero(ruleset=ruleset), foe=creature(ruleset=ruleset))
        return table.take("hero", "stun").at(**when).use("hero", "Sword", "foe", answers=[8, total])

    @pytest.mark.parametrize(
        ("ruleset", "total", "harried"), [(ED4, 11, False), (ED4, 12, True), (ED3, 12, False)]
    )
    def test_in_fourth_edition_it_harries_if_it_would_have_wounded(self, ruleset, total, harried):
        assert ("harried" in self.blow(total, ruleset)["foe"].tags) is harried

    def test_that_lasts_the_round_and_the_better_recovery_stays(self):
        table = self.blow(12)
        assert [(one.effect.name, one.by) for one in table.of(Affected)] == [
            ("Stunned", "hero"),
            ("Reeling", "hero"),
        ]
        assert [effect.name for effect in table.next_round()["foe"].effects] == ["Stunned"]

    def test_outside_a_fight_it_lasts_a_rounds_six_seconds(self):
        assert self.blow(12, phase=None, round=0, clock=50)["foe"].effects[-1].ends_at == 56

    def test_each_target_is_stunned_and_reels_by_an_effect_of_its_own(self):
        table = Table(hero=hero(), foe=creature(), ork=creature()).take("hero", "stun")
        table.use("hero", "Sword", "foe", "ork", answers=[8, 12])
        assert len({one.effect.id for one in table.of(Affected)}) == 4


@pytest.mark.parametrize(("total", "follows"), [(7, "social_defense"), (8, "spell_defense")])
def test_what_follows_a_knockdown_test_goes_by_its_outcome(total, follows):
    test = {
        "op": "test",
        "against": "result",
        "on_success": [modify("spell_defense", 1)],
        "on_failure": [modify("social_defense", 1)],
    }
    (effect,) = struck(creature(), test, answers=[8, total])["foe"].effects
    assert [part.what for part in effect.parts] == [follows]


class TestARiderSteadiesTheMount:
    """The mount's knockdown step is 6, less 1 for the wound. The rider has a wound too."""

    def bitten(self, rank, serves="both"):
        lends = [{"op": "substitute", "what": "knockdown", "whole": True}]
        talent = invented(rank=rank, trigger="declared", serves=serves, effects=lends)
        table = Table(
            rider=hero({}, talent, wounds=1),
            mount=steed("rider"),
            foe=creature(),
        )
        table.play((), first=[riding.mounted("rider", "mount", "saddle")]).take("rider", "Own")
        return table.use("foe", "Bite", "mount", answers=[8, 20])

    @pytest.mark.parametrize(
        ("rank", "serves", "who", "step"),
        [(1, "both", "rider", 6), (1, "mount", "rider", 6), (0, "both", "mount", 5), (1, "user", "mount", 5)],
    )
    def test_only_with_a_better_step_that_serves_the_mount(self, rank, serves, who, step):
        asked = self.bitten(rank, serves).question
        assert (asked.purpose, asked.who, asked.options[0].step) == (Purpose.KNOCKDOWN, who, step)

    def test_it_is_against_the_mounts_difficulty_and_the_mount_is_the_one_to_fall(self):
        table = self.bitten(3)
        assert (table.offered, table.question.difficulty.value) == (
            {"knockdown": "Knockdown, for the mount"},
            8,
        )
        assert table.answer(7).of(Fell)[0] == Fell("mount")
