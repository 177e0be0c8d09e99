"""Effects that end early, and the same effect twice."""

import pytest

from rules.abilities.effects import Effect, alike
from rules.abilities.terms import Kind
from rules.editions.rulesets import ED1, ED4
from rules.resolution.attempts import Target
from rules.resolution.events import Began, Rolled, ThreadsLost
from tests.rules.table import Table, creature, hero, invented, modify

WEAKER = modify("physical_armor", -1)


def used(*effects, ruleset=ED4, on="foe", **written):
    own = invented(effects=effects, aim="foe", **written)
    table = Table(
        hero=hero({}, own, ruleset=ruleset), foe=creature(ruleset=ruleset), ork=creature(ruleset=ruleset)
    )
    return table.use("hero", "Own", on, answers=[7])


@pytest.mark.parametrize(("stacks", "armor"), [(False, 2), (True, 1)])
def test_the_same_effect_twice_shows_once(stacks, armor):
    table = used(WEAKER | {"stacks": stacks}).use("hero", "Own", "foe", answers=[7])
    assert (len(alike(table["foe"].effects)), table.stat("foe", "physical_armor")) == (1, armor)


def test_a_shorter_later_one_leaves_the_longer_to_run_on():
    table = used(WEAKER | {"lasts": {"base": 5}}, modify("physical_armor", -3, lasts={"base": 0}))
    assert (table.stat("foe", "physical_armor"), table.next_round().stat("foe", "physical_armor")) == (0, 2)


def test_two_repeats_of_one_ability_both_act():
    stings = [
        {"op": "repeat", "effects": [{"op": "damage", "points": n, "resisted": "none"}]} for n in (1, 5)
    ]
    assert used(*stings, lasts={"base": 1}).next_round()["foe"].damage == 6


def test_what_one_attempt_leaves_in_two_goes_is_one_effect():
    table = used(WEAKER, {"op": "if", "effects": [modify("mystic_armor", -1)]})
    assert [[part.what for part in one.parts] for one in table["foe"].effects] == [
        ["physical_armor", "mystic_armor"]
    ]


@pytest.mark.parametrize(
    ("until", "by", "at", "answers", "ends"),
    [
        ("hurt", "hero", "foe", [8, 2], False),
        ("hurt", "hero", "foe", [8, 3], True),
        ("hurt", "hero", "foe", [8, 11], True),
        ("wounded", "hero", "foe", [8, 10], False),
        ("wounded", "hero", "foe", [8, 11], True),
        ("attacked", "hero", "foe", [2], True),
        ("attacked", "foe", "hero", [2], False),
        ("attacks", "foe", "hero", [2], True),
        ("attacks", "hero", "foe", [2], False),
    ],
)
def test_an_effect_ends_on_its_event(until, by, at, answers, ends):
    table = used(WEAKER | {"until": until}).use(by, "Sword" if by == "hero" else "Bite", at, answers=answers)
    assert (not table["foe"].effects) is ends


class TestConcentration:
    def kept(self, ruleset=ED4):
        return used(WEAKER, ruleset=ruleset, concentration=True).next_round()

    def test_another_action_ends_it(self):
        assert self.kept().use("hero", "Sword", "ork", answers=[2])["foe"].effects == ()

    @pytest.mark.parametrize(("ruleset", "left"), [(ED4, 1), (ED1, 0)])
    def test_any_test_ends_it_only_in_first_edition(self, ruleset, left):
        assert len(self.kept(ruleset).use("hero", "perception", answers=[5])["foe"].effects) == left

    @pytest.mark.parametrize(("willpower", "left"), [(5, 1), (4, 0)])
    def test_damage_calls_for_a_willpower_test_against_it(self, willpower, left):
        assert len(self.kept().use("ork", "Bite", "hero", answers=[8, 5, willpower])["foe"].effects) == left

    def test_that_test_is_part_of_the_blow_and_says_what_it_is_against(self):
        table = self.kept().use("ork", "Bite", "hero", answers=[8, 5, 5])
        blow, _, test = (one.attempt for one in table.of(Rolled))
        assert (test.id, test.at, test.whom) == (blow.id, blow.at, ("hero",))
        assert table.asked[-1].difficulty.reasons == "Damage dealt 5"

    def test_a_talent_that_takes_no_action_leaves_it(self):
        own, wink = invented(effects=[WEAKER], concentration=True), invented("Wink", takes_action=False)
        table = Table(hero=hero({}, own, wink), foe=creature()).use("hero", "Own", "foe", answers=[7])
        assert table.use("hero", "Wink", answers=[7])["foe"].effects

    def test_in_first_edition_damage_ends_it(self):
        assert self.kept(ED1).use("ork", "Bite", "hero", answers=[8, 1])["foe"].effects == ()

    def test_it_ends_as_its_keeper_falls(self):
        table = self.kept().use("ork", "Bite", "hero", answers=[8, 27])
        assert (table["foe"].effects, table.question) == ((), None)


def test_what_repeats_never_defeats_armor():
    burn = {"op": "repeat", "effects": [{"op": "damage"}]}
    spell = invented(kind=Kind.SPELL, aim="foe", against="spell_defense", lasts={"base": 1}, effects=[burn])
    table = Table(hero=hero({}, spell, ruleset=ED1), foe=creature(ruleset=ED1)).use(
        "hero", "Own", "foe", answers=[30]
    )
    assert table.next_round(5)["foe"].damage == 5 - 3


@pytest.mark.parametrize(
    ("ruleset", "written", "rank"), [(ED1, {}, 3), (ED1, {"tags": ["poison"]}, 0), (ED4, {}, 0)]
)
def test_which_powers_can_be_dispelled(ruleset, written, rank):
    power = invented(kind=Kind.POWER, aim="foe", effects=[WEAKER], **written)
    table = Table(foe=creature({power: 9}, ruleset=ruleset), hero=hero(ruleset=ruleset)).use(
        "foe", "Own", "hero", answers=[7]
    )
    assert table["hero"].effects[0].rank == rank


@pytest.mark.parametrize(
    ("written", "ends"),
    [
        ({"against": "spell_defense", "effects": [{"op": "damage"}]}, True),
        ({"against": "social_defense", "tags": ["attack"]}, True),
        ({"against": "social_defense"}, False),
        ({"against": "willpower", "effects": [{"op": "damage"}]}, False),
    ],
)
def test_an_attack_is_what_harms_or_is_called_one_and_goes_against_a_defense(written, ends):
    table = Table(
        hero=hero({}, invented(**written), effects=(Effect("Unseen", until="attacks"),)), foe=creature()
    )
    assert (not table.use("hero", "Own", "foe", answers=[2])["hero"].effects) is ends


class TestWhatAnAttackSetsOff:
    SHOCK = invented(
        "Shock",
        trigger="acts",
        takes_action=False,
        unrolled=True,
        lasts={"base": 1, "unit": "minutes"},
        effects=[WEAKER],
    )

    def test_it_comes_with_each_attack_hit_or_miss(self):
        table = Table(hero=hero({}, self.SHOCK), foe=creature()).at(clock=100)
        table.use("hero", "Sword", "foe", answers=[2]).at(clock=110).use(
            "hero", "Sword", "foe", answers=[8, 5]
        )
        assert [effect.ends_at for effect in table["hero"].effects] == [160, 170]
        assert [(one.attempt.actor, one.attempt.is_nested) for one in table.of(Began)] == [
            ("hero", False),
            ("hero", True),
        ]

    def test_it_does_not_set_itself_off(self):
        jolt = invented(trigger="acts", against="spell_defense", tags=["attack"])
        table = Table(hero=hero({}, jolt), foe=creature()).use("hero", "Sword", "foe", answers=[2, 2])
        assert table.question is None


def test_an_ability_with_no_aim_still_ends_the_effect_that_is_picked():
    table = Table(
        hero=hero({}, invented(effects=[{"op": "end"}])), foe=creature(effects=(Effect("Ward", id="ward"),))
    )
    assert table.use("hero", "Own", Target("foe", "ward"), answers=[7])["foe"].effects == ()


def test_threads_that_are_torn_apart_are_lost_unused():
    table = Table(
        hero=hero({}, invented(aim="foe", effects=[{"op": "end", "what": "threads"}])),
        foe=creature(woven={"Bolt": 2}),
    )
    assert table.use("hero", "Own", "foe", answers=[7]).of(ThreadsLost) == [
        ThreadsLost("foe", "Bolt", lapsed=True)
    ]


def test_what_joins_an_effect_later_does_not_stop_it_repeating():
    sting = {"op": "repeat", "effects": [{"op": "damage", "points": 1, "resisted": "none"}]}
    foe = used(sting, {"op": "if", "effects": [WEAKER]}).next_round()["foe"]
    assert (len(foe.effects), foe.damage) == (1, 1)
