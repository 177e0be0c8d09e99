"""Charging, setting against a charge, falling, and what animals gain from their master."""

import pytest

from rules.abilities.build import Weapon
from rules.abilities.terms import Stat
from rules.actors.animals import with_gains
from rules.actors.attributes import Attribute
from rules.actors.from_stat_block import StatBlock, profile
from rules.actors.state import ActorState
from rules.editions.rulesets import ED3, ED4, QUICKSTART
from rules.resolution import riding
from rules.resolution.events import Ended, Fell, Noted, Rolled, Unseated
from tests.rules.table import BOW, STATS, SWORD, Table, creature, hero, steed

LANCE, SPEAR = Weapon("lance", "Lance", 6), Weapon("spear", "Long Spear", 5)


def in_the_saddle(ranks=(), *, charging=True, foe=None):
    table = Table(rider=hero(ranks, weapons=(LANCE, SWORD, BOW)), mount=steed("rider"), foe=foe or creature())
    table.play((), first=[riding.mounted("rider", "mount", "saddle")])
    return table.play((), first=[riding.charging(table.state, "rider", "charge")] * charging)


def facing_a_spear(initiative):
    table = in_the_saddle(foe=hero(weapons=(SPEAR,), side="foes", initiative=initiative))
    table.change("rider", initiative=10)
    return table.play((), first=[riding.braced(table.state, "foe", "set")])


def test_a_charge_adds_the_mounts_strength_and_tests_the_riders():
    table = in_the_saddle().use("rider", "Lance", "foe", answers=[8, 5, 5])
    assert (table.steps, table["rider"].mount, table.question) == ([6, 6 + 6 + 5, 6], "mount", None)


def test_a_lancer_who_fails_that_test_falls_for_step_5_with_no_armor():
    table = in_the_saddle().use("rider", "Lance", "foe", answers=[8, 5, 4, 3])
    rider = table["rider"]
    assert (table.steps[-1], rider.damage, rider.knocked_down, rider.effects) == (5, 3, True, ())


def test_any_other_weapon_is_dropped():
    table = in_the_saddle().use("rider", "Sword", "foe", answers=[8, 5, 4])
    assert "torn from" in str(table.of(Noted)[0].text)
    assert table["rider"].mount


@pytest.mark.parametrize(("attack", "damage"), [("Bow", 10), ("Sword (Second Attack)", 11)])
def test_a_shot_or_an_extra_attack_is_no_charge(attack, damage):
    table = in_the_saddle({"Second Attack": 3}).use("rider", attack, "foe", answers=[8, 5])
    assert (table.steps[1:], table.question) == ([damage], None)


def test_a_charge_lasts_the_round():
    assert {"mounted", "charging"} & in_the_saddle().next_round()["rider"].tags == {"mounted"}


@pytest.mark.parametrize(
    ("target", "answers", "falls"),
    [
        ("mount", [8, 20, 2, 3], True),
        ("mount", [8, 20, 9], False),
        ("mount", [8, 35, 3], True),
        ("rider", [8, 15, 2, 3], True),
    ],
)
def test_the_rider_falls_when_either_goes_down(target, answers, falls):
    table = in_the_saddle(charging=False).use("foe", "Bite", target, answers=answers)
    assert (bool(table.of(Unseated)), table["rider"].knocked_down, not table["rider"].mount) == (falls,) * 3
    assert not table.question


def test_a_set_spear_strikes_first_with_the_mounts_strength():
    table = facing_a_spear(11).use("rider", "Lance", "foe", answers=[12, 4, 2])
    assert [question.who for question in table.asked] == ["foe", "foe", "rider"]
    assert (table.steps[1], table["rider"].mount) == (6 + 5 + 5, "mount")
    assert "braced" not in table["foe"].tags


def test_an_extra_success_with_it_unseats_the_rider_and_breaks_the_charge():
    table = facing_a_spear(11).use("rider", "Lance", "foe", answers=[13, 4, 3])
    assert (table["rider"].damage, table["rider"].mount, table.question) == (7, "", None)
    assert (table.of(Noted)[-1].who, str(table.of(Noted)[-1].text)) == ("rider", "The charge is broken")


def test_it_takes_the_higher_initiative():
    assert facing_a_spear(10).use("rider", "Lance", "foe").question.who == "rider"


def test_one_rides_only_ones_own_mount_and_not_in_the_quick_start():
    table = Table(own=hero(), other=hero(), mount=steed("own"), dog=steed("own", role="companion"))
    assert (riding.mounts_for(table.state, "own"), riding.mounts_for(table.state, "other")) == (["mount"], [])
    plain = Table(own=hero(ruleset=QUICKSTART), mount=steed("own", QUICKSTART))
    assert not riding.mounts_for(plain.state, "own")


@pytest.mark.parametrize(
    ("ruleset", "ranks", "gains"),
    [
        (ED4, {"Animal Companion Durability": 2}, [10, 10, 0]),
        (ED3, {"Animal Companion Durability": 4}, [12, 6, 6]),
        (ED3, {"Mount Durability": 3, "Animal Companion Durability": 3}, [6, 18, 6]),
    ],
)
def test_durability_reaches_the_oldest_animals_once(ruleset, ranks, gains):
    animals = [steed("own", ruleset, role).profile for role in ("companion", "mount", "mount")]
    gained = with_gains(hero(ranks, ruleset=ruleset).profile, animals)
    assert [ActorState(ruleset, one).stat(Stat.DEATH).value - 40 for one in gained] == gains


@pytest.mark.parametrize(
    ("name", "is_long"),
    [("Pike", True), ("Reiterlanze", True), ("Spiked Mace", False), ("Balanced Sword", False)],
)
def test_what_can_be_set_against_a_charge(name, is_long):
    assert bool(riding.long_weapon(hero(weapons=(Weapon("one", name, 4),)))) is is_long


@pytest.mark.parametrize(
    ("rider", "mount", "can_ride"),
    [
        (creature(), steed("", side="foes"), True),
        (creature(), steed("", side="party"), False),
        (creature(), steed("chief", side="foes"), False),
        (hero(), steed(""), False),
        (steed("", role="companion"), steed(""), False),
    ],
)
def test_only_the_gms_riders_take_a_masterless_mount_and_only_on_their_side(rider, mount, can_ride):
    assert riding.mounts_for(Table(rider=rider, mount=mount).state, "rider") == ["mount"] * can_ride


def test_nobody_rides_two_mounts():
    table = Table(rider=hero(), mount=steed("rider"), spare=steed("rider"))
    table.play((), first=[riding.mounted("rider", "mount", "saddle")])
    assert riding.mounts_for(table.state, "rider") == []


@pytest.mark.parametrize(
    ("state", "why"),
    [({"damage": 25}, "None"), ({"damage": 26}, "Thom is down."), ({"knocked_down": True}, "Thom is down.")],
)
def test_whoever_is_down_cannot_mount(state, why):
    assert str(riding.why_not_up(hero(name="Thom", **state))) == why


def test_mounting_charging_and_setting_each_leave_an_effect_that_the_log_does_not_repeat():
    table = in_the_saddle().at(phase=None, clock=100)
    events = (
        riding.mounted("rider", "mount", "saddle"),
        riding.charging(table.state, "rider", "charge"),
        riding.braced(table.state, "foe", "set"),
    )
    assert [(one.effect.name, one.effect.id, one.effect.ends_at, one.quietly) for one in events] == [
        ("Mounted", "saddle", None, True),
        ("Charging", "charge", 106, True),
        ("Set against a charge", "set", 106, True),
    ]


def test_calling_off_a_charge_leaves_the_rider_in_the_saddle():
    (ended,) = riding.ended(in_the_saddle()["rider"], "rider", "charging")
    assert (ended.effect.name, ended.quietly) == ("Charging", True)


def test_dismounting_ends_what_holds_only_in_the_saddle():
    table = in_the_saddle({"Sure Mount": 2, "Tiger Spring": 2})
    table.take("rider", "Sure Mount").take("rider", "Tiger Spring")
    table.play((), first=riding.dismounted(table["rider"], "rider"))
    assert [effect.name for effect in table["rider"].effects] == ["Tiger Spring"]
    assert {one.quietly for one in table.of(Ended)} == {True}


def test_a_charge_goes_by_the_mounts_strength_and_no_other_attribute():
    block = StatBlock(STATS, 4, 6, dict.fromkeys(Attribute, 5) | {Attribute.STRENGTH: 11}, role="mount")
    table = in_the_saddle(charging=False)
    table.change("mount", profile=profile(block, ED4))
    table.play((), first=[riding.charging(table.state, "rider", "charge")])
    assert table.use("rider", "Lance", "foe", answers=[8]).steps[1] == 6 + 6 + 11


def test_a_charge_with_no_mount_adds_nothing():
    table = Table(hero=hero(), foe=creature())
    table.play((), first=[riding.charging(table.state, "hero", "charge")])
    assert table.use("hero", "Sword", "foe", answers=[8]).steps[1] == 6 + 5


@pytest.mark.parametrize(("boosts", "step"), [(["Charge"], 6 + 3), ([], 6)])
def test_the_charge_talent_stands_in_for_strength_after_the_blow_that_it_went_into(boosts, step):
    table = in_the_saddle({"Charge": 3})
    table.change("rider", habits={"charge": "ask"})
    assert table.use("rider", "Lance", "foe", boosts=boosts, answers=[8, 5]).steps[2] == step


def test_the_impact_and_the_fall_are_told_within_the_charge():
    table = in_the_saddle().at(clock=100).use("rider", "Lance", "foe", answers=[8, 5, 4, 3])
    charge, _, impact, fall = (one.attempt for one in table.of(Rolled))
    assert [(one.id, one.at, one.is_nested, one.whom) for one in (impact, fall)] == [
        (charge.id, 100, True, ("foe",)),
        (charge.id, 100, True, ("rider",)),
    ]
    assert (table.of(Unseated), table["foe"].knocked_down) == ([Unseated("rider")], False)


@pytest.mark.parametrize(
    ("pike", "chosen"),
    [
        ({"damage_step": 6}, "Pike"),
        ({"damage_step": 4}, "Long Spear"),
        ({"damage_step": 4, "forged": 2}, "Pike"),
        ({"damage_step": 6, "in_hand": False}, "Long Spear"),
    ],
)
def test_the_deadliest_long_weapon_in_hand_is_set(pike, chosen):
    assert riding.long_weapon(hero(weapons=(SPEAR, Weapon("pike", "Pike", **pike)))).name == chosen


def test_a_spear_stays_set_for_the_round():
    assert "braced" not in facing_a_spear(11).next_round()["foe"].tags


@pytest.mark.parametrize("state", [{"effects": ()}, {"damage": 26}])
def test_a_spear_that_is_not_set_or_whose_bearer_is_out_does_not_strike(state):
    table = facing_a_spear(11)
    table.change("foe", **state)
    assert table.use("rider", "Lance", "foe").question.who == "rider"


def test_a_set_spear_does_not_strike_for_the_surprised():
    assert facing_a_spear(11).take("foe", "surprised").use("rider", "Lance", "foe").question.who == "rider"


def test_a_set_spear_does_not_strike_at_a_shot():
    assert facing_a_spear(11).use("rider", "Bow", "foe").question.who == "rider"


def test_its_strike_is_part_of_the_charge_and_costs_no_further_action():
    table = facing_a_spear(11).at(clock=100).use("rider", "Lance", "foe", answers=[12, 4, 2])
    strike, damage, charge = table.of(Rolled)
    assert (strike.attempt.id, strike.attempt.at, strike.attempt.is_nested) == (charge.attempt.id, 100, True)
    assert (damage.roll.pool.step.reasons.endswith("The charge +5"), table["foe"].actions_left) == (True, 1)


def two_riders():
    table = Table(walker=hero(), one=hero(), bay=steed("one"), two=hero(), grey=steed("two"))
    return table.play((), first=[riding.mounted("one", "bay", "1"), riding.mounted("two", "grey", "2")])


@pytest.mark.parametrize(
    ("bay", "grey", "fallen"),
    [
        ({"is_gone": True}, {"is_gone": True}, []),
        ({"is_gone": True}, {"knocked_down": True}, ["two"]),
        ({"knocked_down": True}, {"is_gone": True}, ["one"]),
        ({"knocked_down": True}, {"knocked_down": True}, ["one", "two"]),
    ],
)
def test_each_rider_falls_with_their_mount_and_gets_off_unhurt_if_it_is_gone(bay, grey, fallen):
    table = two_riders()
    table.change("bay", **bay)
    table.change("grey", **grey)
    events, tasks = riding.falls(table.state, "")
    table.play(tuple(tasks), *[3] * len(fallen), first=events)
    assert (table["one"].mount, table["two"].mount, table.question) == ("", "", None)
    assert (
        [who for who in ("one", "two") if table[who].damage] == [one.who for one in table.of(Fell)] == fallen
    )


def test_a_counter_in_the_round_of_a_charge_calls_for_no_test_of_strength():
    table = in_the_saddle({"Riposte": 3}).use("foe", "Bite", "rider", answers=[8, ("Riposte", 20), 5])
    assert (table["foe"].damage, table.question) == (2, None)
