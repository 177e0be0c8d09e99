import pytest

from rules.abilities.terms import Resisted, Stat
from rules.actors.attributes import Attribute, attribute_step
from rules.actors.characteristics import Sheet
from rules.actors.from_sheet import derive
from rules.actors.state import ActorState, Status
from rules.dice.modifiers import Modifier
from rules.downtime.recovery import seconds_until_ready
from rules.downtime.recovery import tests_left as left
from rules.downtime.time import DAY, HOUR, moment
from rules.editions.rulesets import ED3, ED4, QUICKSTART
from rules.resolution.damage import knockdown_difficulty, resolve_hit
from rules.resolution.initiative import place

# By value, from 1 to 30.
ED1 = {
    Stat.PHYSICAL_DEFENSE: "2 3 3 4 4 4 5 5 6 6 7 7 7 8 8 9 9 10 10 10 11 11 12 12 13 13 13 14 14 15",
    Stat.DEATH: "19 20 22 23 24 26 27 28 30 31 32 34 35 36 38 39 40 42 43 44 46 47 48 50 51 52 54 55 56 58",
    Stat.UNCONSCIOUSNESS: "10 11 13 14 15 17 18 19 21 22 24 26 27 28 29 "
    "31 32 34 35 36 39 40 41 43 44 45 47 48 49 51",
    Stat.WOUND_THRESHOLD: "3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 13 14 14 15 15 15 16 16 17",
    Stat.MYSTIC_ARMOR: "0 0 0 0 0 0 0 0 0 0 1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7",
}
ED1[Stat.SPELL_DEFENSE] = ED1[Stat.SOCIAL_DEFENSE] = ED1[Stat.PHYSICAL_DEFENSE]


def hero(value=12, damage=0, armor=0, **state):
    sheet = Sheet(
        dict.fromkeys(Attribute, value), modifiers={Stat.PHYSICAL_ARMOR: (Modifier("Mail", armor),)}
    )
    return ActorState(QUICKSTART, derive(sheet, QUICKSTART), damage, **state)


@pytest.mark.parametrize("stat", ED1)
def test_every_attribute_value_gives_its_characteristic(stat):
    assert [hero(value).stat(stat).value for value in range(1, 31)] == list(map(int, ED1[stat].split()))


@pytest.mark.parametrize("ruleset", [QUICKSTART, ED3, ED4])
def test_the_tables_steps_follow_the_formula(ruleset):
    assert all(ruleset.attribute(value).step == attribute_step(value) for value in range(1, 31))
    assert [attribute_step(value) for value in (1, 3, 4, 14, 30)] == [2, 2, 3, 6, 11]


@pytest.mark.parametrize(
    ("roll", "taken", "wounded"), [(3, 0, False), (5, 0, False), (13, 8, False), (14, 9, True)]
)
def test_armor_comes_off_before_the_wound_threshold(roll, taken, wounded):
    hit = resolve_hit(hero(armor=5), roll, Resisted.PHYSICAL)
    assert (hit.taken, hit.wounded) == (taken, wounded)


@pytest.mark.parametrize(
    ("damage", "status"),
    [(25, Status.ACTIVE), (26, Status.UNCONSCIOUS), (33, Status.UNCONSCIOUS), (34, Status.DEAD)],
)
def test_damage_at_a_rating_reaches_it(damage, status):
    assert hero(damage=damage).status is status


@pytest.mark.parametrize(
    ("target", "damage", "tests"),
    [(hero(), 8, False), (hero(), 9, True), (hero(), 26, False), (hero(knocked_down=True), 9, False)],
)
def test_only_the_wounded_who_still_stand_test_for_knockdown(target, damage, tests):
    assert bool(knockdown_difficulty(target, resolve_hit(target, damage, Resisted.NONE), 9)) is tests


def test_being_down_spares_initiative_recovery_and_knockdown():
    down = hero(knocked_down=True)
    keys = ("strength", "initiative", "recovery", "knockdown")
    assert [down.test_pool(down.profile.ability(key)).step.value for key in keys] == [2, 5, 5, 5]
    defenses = (Stat.PHYSICAL_DEFENSE, Stat.SPELL_DEFENSE, Stat.SOCIAL_DEFENSE)
    assert [down.stat(stat).value for stat in defenses] == [4, 4, 7]


def test_ties_go_to_heroes_then_dexterity_then_who_joined_first():
    expected = [(10, False, 1, 9), (9, True, 17, 5), (9, True, 14, 4), (9, False, 20, 2), (9, False, 20, 3)]
    places = [place(total, is_hero=hero, dexterity=dex, joined=n) for total, hero, dex, n in expected]
    assert places == sorted(set(places))


def test_recovery_tests_come_back_at_dawn():
    assert [left(2, [0, HOUR], clock) for clock in (DAY - 1, DAY)] == [0, 2]
    assert [left(0.5, [0], clock) for clock in (0, DAY, 2 * DAY)] == [0, 0, 1]
    assert [str(moment(clock)) for clock in (DAY - 1, DAY)] == ["Day 1, 05:59", "Day 2, 06:00"]


def test_recovery_waits_a_minute_after_the_fight_and_an_hour_after_a_test():
    assert [seconds_until_ready(at, last_test=None, fainted_in_fight_until=0) for at in (59, 60)] == [1, 0]
    assert [seconds_until_ready(at, last_test=0, fainted_in_fight_until=None) for at in (3599, 3600)] == [
        1,
        0,
    ]


def test_higher_magic_is_harder_to_dispel():
    assert [QUICKSTART.dispel_difficulty(rank) for rank in (1, 2, 8, 15)] == [7, 9, 17, 26]
    assert [ED3.dispel_difficulty(rank) for rank in (1, 2, 8, 15)] == [9, 11, 20, 29]
    assert [ED4.dispel_difficulty(rank) for rank in (1, 2, 8, 15)] == [11, 12, 18, 25]
