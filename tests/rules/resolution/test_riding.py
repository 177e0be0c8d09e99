"""Charging, setting against a charge, falling, and what animals gain from their master."""

import pytest

from rules.abilities.build import Weapon
from rules.abilities.terms import Stat
from rules.actors.animals import with_gains
from rules.actors.state import ActorState
from rules.editions.rulesets import ED3, ED4, QUICKSTART
from rules.resolution import riding
from rules.resolution.events import Noted, Unseated
from tests.rules.table import BOW, SWORD, Table, creature, hero, steed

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
    assert str(table.of(Noted)[-1].text) == "The charge is broken"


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
