"""What stances and abilities leave on someone, and when it ends."""

from dataclasses import replace

import pytest

from rules.abilities.ability import Ability
from rules.abilities.effects import Effect, changed
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.actors.from_stat_block import StatBlock, profile
from rules.dice.modifiers import Figure, Modifier
from rules.downtime.time import DAY, HOUR
from rules.editions.rulesets import ED1, ED3, ED4
from rules.resolution import procedure, riding, rounds
from rules.resolution.attempts import Attempt, Target
from rules.resolution.events import Affected, Began, Ended, Hurt
from rules.resolution.stances import stance_ended
from rules.resolution.state import Phase
from tests.rules.table import STATS, Table, creature, defined, hero, invented, modify, steed

BURNS = [{"op": "repeat", "effects": [{"op": "damage"}]}]


def used(*effects, phase=Phase.RUNNING, targets=("foe",), answers=(7,), **written):
    table = Table(
        phase=phase, hero=hero({}, invented(effects=effects, **written)), foe=creature(), ork=creature()
    )
    return table.at(clock=100).use("hero", "Own", *targets, answers=answers)


@pytest.mark.parametrize(
    ("ruleset", "stance", "attack", "damage", "strain", "defense"),
    [
        (ED1, "aggressive", 9, 14, 1, 7),
        (ED4, "aggressive", 9, 14, 1, 5),
        (ED4, "defensive", 3, 8, 0, 11),
        (ED1, "called_shot", 3, 11, 0, 7),
        (ED4, "called_shot", 3, 11, 1, 8),
        (ED4, "harried", 4, 9, 0, 6),
        (ED4, "darkness_full", 2, 11, 0, 8),
    ],
)
def test_options_and_situations(ruleset, stance, attack, damage, strain, defense):
    table = Table(hero=hero(ruleset=ruleset), foe=creature(ruleset=ruleset)).take("hero", stance)
    table.use("hero", "Sword", "foe", answers=[8])
    assert (table.steps, table["hero"].damage) == ([attack, damage], strain)
    assert table.stat("hero", "physical_defense") == defense


def test_a_stance_ends_its_rival_and_no_other():
    table = Table(hero=hero(ruleset=ED3))
    for stance in ("aggressive", "called_shot", "stun", "harried", "defensive"):
        table.take("hero", stance)
    assert [effect.id for effect in table["hero"].effects] == ["called_shot", "stun", "harried", "defensive"]
    assert [(type(one), one.effect.name, one.quietly) for one in table.events] == [
        (Ended, "Aggressive Attack", True),
        (Affected, "Defensive Stance", True),
    ]
    (ended,) = stance_ended(table["hero"], "hero", table["hero"].stances["stun"])
    assert ended.effect.stance == "stun"


@pytest.mark.parametrize(("stance", "stays"), [("aggressive", False), ("surprised", False), ("cover", True)])
def test_options_and_surprise_last_the_round_and_situations_stay(stance, stays):
    assert bool(Table(hero=hero()).take("hero", stance).next_round()["hero"].effects) is stays


@pytest.mark.parametrize(("phase", "ends"), [(None, (106, None)), (Phase.PREPARED, (None, 1))])
def test_an_option_taken_before_any_round_lasts_one(phase, ends):
    (effect,) = (
        Table(phase=phase, hero=hero()).at(clock=100, round=0).take("hero", "defensive")["hero"].effects
    )
    assert (effect.ends_at, effect.last_round) == ends


@pytest.mark.parametrize(
    ("phase", "lasts", "ends_at", "last_round"),
    [
        (Phase.RUNNING, None, None, None),
        (Phase.RUNNING, {"base": 1, "per_rank": 2}, None, 1 + 7),
        (None, {"base": 3}, 100 + 18, None),
        (Phase.RUNNING, {"base": 2, "unit": "hours"}, 100 + 2 * HOUR, None),
        (None, {"base": 1, "unit": "months"}, 100 + 30 * DAY, None),
        (None, {"unit": "minutes"}, 101, None),
    ],
)
def test_an_effect_ends_with_a_round_or_by_the_clock(phase, lasts, ends_at, last_round):
    (effect,) = used(modify("attack", 1), phase=phase, lasts=lasts)["foe"].effects
    assert (effect.ends_at, effect.last_round) == (ends_at, last_round)


def test_what_ends_together_is_one_effect():
    table = used(
        modify("attack", 1),
        {"op": "condition", "state": "blindsided"},
        {"op": "condition"},
        modify("damage", 2, once=True),
        modify("casting", 3, lasts={"base": 1}),
        modify("tests", 4, on="user"),
    )
    left = {who: [[part.what for part in one.parts] for one in table[who].effects] for who in ("foe", "hero")}
    assert left == {"foe": [["attack", "blindsided"], ["damage"], ["casting"]], "hero": [["tests"]]}
    assert {(one.by, one.ruled, one.effect.inside) for one in table.of(Affected)} == {("hero", False, ())}


def test_an_effect_on_the_user_counts_the_successes_and_the_result():
    amount = {"per_success": 100, "per_rank": 10, "result": True}
    table = used(modify("attack", amount, on="user"), against="spell_defense", answers=[11])
    assert table["hero"].effects[0].parts == (Part(PartKind.ADD, "attack", 200 + 30 + 11),)


def test_karma_dice_can_be_counted_by_the_test_that_gave_them():
    dice = {"op": "die", "what": "attack", "karma": {"per_success": 100, "result": True}}
    assert used(dice, against="spell_defense", answers=[11])["foe"].effects[0].parts[0].amount == 211


def test_an_effect_keeps_its_id_for_an_amendment_and_shares_it_with_no_other():
    def ids(table):
        return [one.effect.id for one in table.of(Affected)]

    first, amended = (used(modify("attack", 1), targets=("foe", "ork"), answers=[total]) for total in (7, 9))
    before = ids(first)
    assert before == ids(amended)
    assert len({*before, *ids(first.use("hero", "Own", "foe", answers=[7]))}) == 3


@pytest.mark.parametrize(("kind", "rank"), [(Kind.TALENT, 3), (Kind.SKILL, 0)])
def test_a_skill_leaves_no_magic_to_dispel(kind, rank):
    assert used(modify("attack", 1), kind=kind)["foe"].effects[0].rank == rank


def test_what_the_gm_imposes_is_a_ruling():
    held = Ability("held", "Held", Kind.CONDITION, defined(effects=[{"op": "condition"}]), rank=1)
    (one,) = Table(foe=creature()).play(procedure.begin(Attempt(held, None, (Target("foe"),)))).of(Affected)
    assert (one.who, one.by, one.ruled, one.effect.rank) == ("foe", None, True, 0)


@pytest.mark.parametrize("passing", [False, True])
def test_a_replacement_keeps_the_situations_modifiers_and_halving_comes_last(passing):
    figure = Figure("Step", 6, (Modifier("Sheet", 1), Modifier("Dark", -2, passing=True)))
    kinds = (PartKind.HALVE, PartKind.ADD, PartKind.REPLACE)
    parts = [
        (kind.value, Part(kind, "attack", amount)) for kind, amount in zip(kinds, (0, 3, 10), strict=True)
    ]
    assert changed(figure, parts, passing=passing).modifiers[2:] == (
        Modifier("replace", 3, passing),
        Modifier("add", 3, passing),
        Modifier("halve", -6),
    )


class TestWhatRepeats:
    def test_the_same_effect_twice_acts_once_and_only_in_the_fight(self):
        table = used(*BURNS, lasts={"base": 2}, targets=("foe", "ork")).use("hero", "Own", "foe", answers=[7])
        table.change("ork", is_fighting=False)
        table.next_round(5)
        assert ([one.who for one in table.of(Hurt)], table.question) == (["foe"], None)
        assert [(one.attempt.whom, one.attempt.at) for one in table.of(Began)] == [(("foe",), 106)]
        assert (table.asked[0].who, table.asked[0].is_own, str(table.asked[0].name)) == (
            None,
            False,
            "Damage",
        )

    def test_it_leaves_the_dead_alone(self):
        table = used(*BURNS, lasts={"base": 2})
        table.change("foe", damage=40)
        assert (table.next_round().question, table.events) == (None, [])

    def test_two_zones_are_two_places(self):
        table = used(BURNS[0] | {"on": "user"}, lasts={"base": 2}, aim="area").use(
            "hero", "Own", "ork", answers=[7]
        )
        assert [task.attempt.whom for task in rounds.as_a_round_begins(table.state, "")] == [
            ("foe",),
            ("ork",),
        ]
        assert not list(rounds.as_the_fight_ends(table.state, ""))

    @pytest.mark.parametrize(("lasts", "times"), [({"base": 2}, 2), ({"base": 1, "unit": "hours"}, 100)])
    def test_outside_a_fight_it_deals_all_at_once_up_to_a_limit(self, lasts, times):
        table = used(*BURNS, phase=None, lasts=lasts)
        assert sum(task.stage == "repeat" for task in table.stack) == times - 1

    @pytest.mark.parametrize(
        ("operation", "lasts"),
        [("damage", None), ("heal", {"base": 2}), ("damage", {"base": 1, "unit": "hours"})],
    )
    def test_a_fights_end_plays_out_only_harm_that_was_counted_in_its_rounds(self, operation, lasts):
        table = used({"op": "repeat", "effects": [{"op": operation}]}, lasts=lasts)
        assert not list(rounds.as_the_fight_ends(table.state, ""))

    def test_what_has_ended_meanwhile_does_not_act(self):
        table = used(*BURNS, lasts={"base": 2})
        stack = tuple(rounds.as_a_round_begins(table.state, ""))
        table.change("foe", effects=(Effect("Other", id="other"),))
        assert table.play(stack).question is None


def test_each_target_gets_what_was_won_against_it():
    talent = invented(against="spell_defense", effects=[modify("tests", {"per_success": -1})])
    table = Table(hero=hero({}, talent), soft=creature(), hard=creature(stats={"spell_defense": 11}))
    table.use("hero", "Own", "soft", "hard", answers=[11])
    assert [one.effect.parts[0].amount for one in table.of(Affected)] == [-2, -1]


def test_an_effect_on_a_weapon_keeps_its_own_conditions():
    table = used(modify("damage", 1, when=["wounded"]), aim="weapon", targets=[Target("hero", "sword")])
    assert table["hero"].effects[0].parts[0].when == ("wounded", "weapon:sword")


def test_extra_duration_goes_only_to_what_has_none_of_its_own():
    table = used(
        modify("attack", 1),
        modify("damage", 1, lasts={"base": 0}),
        against="spell_defense",
        lasts={"base": 1},
        extra_successes=[{"buys": "duration", "by": 2}],
        answers=[11],
    )
    assert [effect.last_round for effect in table["foe"].effects] == [1 + 1 + 2, 1]


def test_whoever_has_left_the_fight_is_not_burnt_as_it_ends():
    table = used(*BURNS, lasts={"base": 2})
    assert list(rounds.as_the_fight_ends(table.state, ""))
    table.change("foe", is_fighting=False)
    assert not list(rounds.as_the_fight_ends(table.state, ""))


def test_a_state_brings_its_situations_penalties_once():
    feint = invented(aim="foe", effects=[{"op": "condition", "state": "blindsided"}])
    table = Table(hero=hero({}, feint), foe=creature())
    before = table.stat("foe", "physical_defense")
    table.use("hero", "Own", "foe", answers=[9])
    assert table.stat("foe", "physical_defense") == before - 2
    assert table.take("foe", "blindsided").stat("foe", "physical_defense") == before - 2


@pytest.mark.parametrize(
    ("on", "target", "bearers"),
    [
        ("mount", "foe", ["horse"]),
        ("animals", "foe", ["horse", "dog"]),
        ("allies", "foe", ["horse", "dog", "friend"]),
        ("rider", "horse", ["hero"]),
        ("rider", "foe", []),
    ],
)
def test_an_effect_can_go_to_those_around_the_user_or_the_target(on, target, bearers):
    table = Table(
        hero=hero({}, invented(effects=[modify("attack", 1, on=on)])),
        horse=steed("hero"),
        dog=steed("hero", role="companion"),
        friend=hero(),
        foe=creature(),
    )
    table.play((), first=[riding.mounted("hero", "horse", "saddle")]).use("hero", "Own", target, answers=[7])
    assert [one.who for one in table.of(Affected)] == bearers
    assert len({one.effect.id for one in table.of(Affected)}) == len(bearers)


def test_an_amount_on_top_of_an_attribute_adds_its_bearers_step():
    block = StatBlock(STATS, 4, 6, dict.fromkeys(Attribute, 5) | {Attribute.DEXTERITY: 8})
    table = Table(
        hero=hero({}, invented(effects=[modify("attack", 3, how="replace", on_top_of="dexterity")])),
        foe=replace(creature(), profile=profile(block, ED4)),
    )
    (effect,) = table.use("hero", "Own", "foe", answers=[7])["foe"].effects
    assert effect.parts == (Part(PartKind.REPLACE, "attack", 3 + 8),)


def test_two_powers_that_follow_one_blow_leave_two_effects():
    powers = (invented(name, trigger="hits", effects=[modify("attack", -1)]) for name in ("Chill", "Rot"))
    table = Table(hero=hero({}, *powers), foe=creature()).use("hero", "Sword", "foe", answers=[8, 5])
    assert [effect.name for effect in table["foe"].effects] == ["Chill", "Rot"]


def test_a_maneuver_leaves_no_magic_to_dispel():
    trip = invented("Trip", trigger="extra_success", effects=[modify("attack", -1)])
    table = Table(hero=hero({}, trip), foe=creature()).use("hero", "Sword", "foe", answers=[13, "Trip", 5])
    assert [(effect.name, effect.rank) for effect in table["foe"].effects] == [("Trip", 0)]


@pytest.mark.parametrize(
    ("weapon", "target", "step"), [("Sword", "hero", 4), ("Bow", "hero", 6), ("Sword", "ork", 6)]
)
def test_a_penalty_against_the_user_keeps_its_own_conditions(weapon, target, step):
    talent = invented(effects=[modify("attack", -2, versus="user", when=["close"])])
    table = Table(hero=hero({}, talent), foe=hero(side="foes"), ork=creature())
    assert table.use("hero", "Own", "foe", answers=[7]).use("foe", weapon, target).steps == [step]


def test_an_effect_aimed_at_armor_is_bound_to_no_weapon():
    table = used(modify("physical_armor", 2), aim="armor", targets=[Target("hero", "mail")])
    assert table.stat("hero", "physical_armor") == 2


def test_extra_successes_that_deepen_a_penalty_change_nothing_else():
    changes = modify("attack", -1), modify("damage", 0), modify("casting", 1)
    extras = [{"buys": "amount", "what": "penalty", "by": -1}]
    (effect,) = used(*changes, against="spell_defense", extra_successes=extras, answers=[11])["foe"].effects
    assert [part.amount for part in effect.parts] == [-2, 0, 1]


def test_an_amount_by_the_effect_step_counts_what_extra_successes_bought():
    change, extras = modify("attack", {"effect_step": True}), [{"buys": "effect", "by": 2}]
    (effect,) = used(change, against="spell_defense", extra_successes=extras, answers=[11])["foe"].effects
    assert effect.parts[0].amount == 9 + 2


class TestWhatIsGranted:
    def granted(self, **terms):
        """With two successes against the foe, and one against the ork."""
        grant = {"op": "grant", "aim": "self", "effects": [modify("attack", {"per_success": 1})]} | terms
        table = Table(
            hero=hero({}, invented(against="spell_defense", effects=[grant])),
            foe=creature(),
            ork=creature(stats={"spell_defense": 11}),
        )
        return table.use("hero", "Own", "foe", "ork", answers=[11])

    @pytest.mark.parametrize(("who", "amount"), [("foe", 2), ("ork", 1)])
    def test_with_no_test_it_goes_by_the_successes_that_left_it_on_its_bearer(self, who, amount):
        table = self.granted()
        (left,) = table.use(who, table[who].effects[0].grants[0], who).of(Affected)
        assert left.effect.parts[0].amount == amount

    def test_it_is_a_power_of_the_same_rank_and_says_that_it_can_be_used(self):
        (ability,) = self.granted()["foe"].effects[0].grants
        assert (ability.kind, ability.rank, str(ability.called)) == (Kind.POWER, 3, "Own (use it)")
