"""The odds on the buttons, against sums worked by hand. Step 6 is a D10 and step 4 a D6."""

import pytest

from rules.abilities.build import Weapon
from rules.abilities.terms import Kind
from rules.editions.rulesets import ED1, ED4
from rules.resolution.chances import Chances, chances, first_pool
from tests.rules.table import Table, creature, hero, invented, modify

STICK = Weapon("stick", "Stick", 0)
BOLT = {"against": "physical_defense", "effects": [{"op": "damage"}]}


def odds(*known, ability="Stick", stance=None, ruleset=ED4, **stats):
    table = Table(
        hero=hero({}, *known, weapons=(STICK,), ruleset=ruleset), foe=creature(ruleset=ruleset, stats=stats)
    )
    if stance:
        table.take("hero", stance)
    return chances(table.state, table.attempt("hero", ability, "foe"))


@pytest.mark.parametrize(("defense", "hit"), [(8, 0.3), (10, 0.1), (13, 0.08)])
def test_the_chance_to_hit(defense, hit):
    assert odds(physical_defense=defense, wound_threshold=None) == Chances(pytest.approx(hit), 0.0)


def test_an_excellent_hit_wounds_through_any_armor():
    # Against 8, Excellent is 16: a 10 and then a 6 or more. The damage must then reach 9.
    chance = odds(ruleset=ED1, physical_armor=200)
    assert chance == Chances(pytest.approx(0.3), pytest.approx(0.1 * 0.5 * 0.2, abs=1e-5))


def test_armor_adds_to_what_a_wound_takes():
    spell = invented(kind=Kind.SPELL, against="spell_defense", effects=[{"op": "damage"}])
    chance = odds(spell, ability="Own", wound_threshold=4)
    assert chance == Chances(pytest.approx(0.5), pytest.approx(0.5 * 0.4, abs=1e-5))


def test_extra_successes_count_towards_a_wound_as_they_would_in_a_blow():
    extras = [{"buys": "effect", "by": {"per_rank": 2}}, {"buys": "effect", "by": 9}]
    spell = invented(
        kind=Kind.SPELL, against="spell_defense", effects=[{"op": "damage"}], extra_successes=extras
    )
    plain = invented(kind=Kind.SPELL, against="spell_defense", effects=[{"op": "damage"}])
    wounds = [odds(one, ability="Own", spell_defense=8).wound for one in (spell, plain)]
    assert wounds[0] == pytest.approx(odds().wound)
    assert wounds[0] > wounds[1]


@pytest.mark.parametrize("stance", ["stun", "knockdown"])
def test_a_blow_to_stun_or_to_topple_never_wounds(stance):
    assert odds(stance=stance) == Chances(pytest.approx(0.3), None)


@pytest.mark.parametrize(
    ("written", "hit"),
    [
        ({"resisted": "strain"}, 0.3),
        ({"effects": [{"op": "heal"}]}, 0.3),
        ({"effects": [], "successes_needed": 2}, 0.08),
    ],
)
def test_nor_does_what_deals_no_real_damage(written, hit):
    assert odds(invented(rank=0, **BOLT | written), ability="Own") == Chances(pytest.approx(hit), None)


def test_there_is_no_chance_without_the_defense_and_none_to_tell_without_a_difficulty():
    assert odds(physical_defense=None) == Chances(0.0, None)
    assert odds(ability="willpower") is None


def test_a_blow_at_a_shield_never_wounds():
    assert odds(stance="shatter") == Chances(pytest.approx(0.3), None)


def always(*effects):
    return invented("Gift", trigger="always", effects=effects)


def test_successes_that_a_roll_gains_count_towards_those_that_it_needs():
    needs_two = invented(rank=0, against="physical_defense", successes_needed=2)
    gift = always(modify("Own", 1, how="successes"))
    assert odds(needs_two, gift, ability="Own").hit == pytest.approx(0.3)


def test_and_towards_a_wound():
    gift = always(modify("attack", 1, how="successes"))
    assert odds(gift).wound == pytest.approx(odds(always(modify("damage", 2))).wound)


def against(foe):
    table = Table(hero=hero(weapons=(STICK,), initiative=5), foe=foe)
    return chances(table.state, table.attempt("hero", "Stick", "foe"))


def test_a_foe_that_takes_one_more_success_is_hit_as_if_its_defense_were_five_higher():
    assert against(creature({always(modify("successes_needed", 1)): 1})).hit == pytest.approx(0.08)


@pytest.mark.parametrize(("when", "armor"), [("close", 3 + 4), ("ranged", 3)])
def test_armor_against_some_attacks_counts_against_those_alone(when, armor):
    warded = creature({always(modify("physical_armor", 4, when=[when])): 1})
    assert against(warded).wound == pytest.approx(odds(physical_armor=armor).wound)


def test_a_weakness_of_the_target_counts_towards_a_wound():
    weak = creature({always(modify("suffered", 3)): 1})
    assert against(weak).wound == pytest.approx(odds(always(modify("damage", 3))).wound)


class TestThePoolOnTheButton:
    def pool(self, **written):
        table = Table(hero=hero({}, invented(**written)), foe=creature())
        return first_pool(table.state, table.attempt("hero", "Own", "foe"))

    def test_it_is_that_of_the_test(self):
        assert self.pool(**BOLT).step.value == 9

    def test_it_has_what_using_the_ability_does_beforehand(self):
        assert self.pool(on_use=[modify("tests", -2, on="user")], **BOLT).step.value == 9 - 2

    def test_there_is_none_without_a_test(self):
        assert self.pool(unrolled=True) is None
