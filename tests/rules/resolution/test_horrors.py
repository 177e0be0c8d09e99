"""What Horrors' powers do besides their worked examples."""

from dataclasses import replace

from rules.abilities.effects import alike
from rules.abilities.terms import Kind
from rules.dice.modifiers import Figure
from rules.dice.rolls import throw
from rules.resolution import costs
from rules.resolution.attempts import Casting
from tests.rules.table import Table, creature, hero, invented, modify, with_profile


def horror(kind, *powers):
    return with_profile(creature(dict.fromkeys(powers, 10), kind=kind, karma=5), karma=10, tags=("horror",))


def test_corrupted_karma_is_spent_for_no_die_once_for_each_success():
    table = Table(hero=hero({"Melee Weapons": 3}), it=horror("Sorrow", "Corrupt Karma"))
    table.use("it", "Corrupt Karma", "hero", answers=[13])
    dice = []
    for spends in (True, False, True, True):
        pool = table["hero"].test_pool(table["hero"].able.named("Sword")[0])
        roll = throw(pool.with_karma(6) if spends else pool, lambda sides: 1)
        table.play((), first=costs.of_roll(table["hero"], "hero", roll, ()))
        dice.append(sum(die.karma for die in roll.dice))
    assert dice == [0, 0, 0, 1]
    assert (table["hero"].karma, table["hero"].effects) == (2, ())


def test_a_horrors_gift_does_not_bear_the_name_of_its_power():
    table = Table(hero=hero(), it=horror("Sorrow", "Horror Mark", "Karma Boost"))
    table.use("it", "Horror Mark", "hero", answers=[8]).use("it", "Karma Boost", "hero")
    assert [(one.name, one.rank) for one in table["hero"].effects if not one.secret] == [("Fortune", 0)]
    pool = table["hero"].test_pool(table["hero"].able.named("Sword")[0])
    assert {die.source for die in pool.bonus_dice} == {"Fortune"}


def secret_power(name, *effects, **more):
    return invented(
        name, Kind.POWER, aim="foe", secret=True, unrolled=True, lasts={"base": 5}, effects=effects, **more
    )


def test_two_secret_powers_stay_two_effects():
    rot = secret_power("Rot", modify("physical_defense", -3), when=["not:other:is:Rot"])
    gift = secret_power("Gift", modify("physical_defense", 1))
    table = Table(hero=hero(), it=creature({rot: 5, gift: 5}))
    table.use("it", "Rot", "hero").next_round().use("it", "Gift", "hero").next_round()
    assert table.stat("hero", "physical_defense") == 8 - 3 + 1
    assert len(alike(table["hero"].effects)) == 2
    table.at(phase=None)
    assert table.objections("it", "Rot", "hero")
    assert not table.objections("it", "Gift", "hero")


def test_what_a_secret_power_repeats_or_grants_does_not_name_it():
    grant = {"op": "grant", "step": {"base": 7}, "effects": [{"op": "damage"}]}
    rot = secret_power("Rot", {"op": "repeat", "effects": [{"op": "damage"}]}, grant, grant, rated=True)
    table = Table(hero=hero(), it=creature({replace(rot, note="It rots."): 5})).use("it", "Rot", "hero")
    (effect,) = table["hero"].effects
    abilities = effect.repeats, *effect.grants
    assert {(one.name, str(one.called), one.note) for one in abilities} == {("Fortune", "Fortune", "")}
    assert {one.effect_step for one in abilities} == {Figure("Fortune", 5)}
    assert {one.step for one in effect.grants} == {Figure("Fortune", 7)}
    assert len({one.key for one in abilities if "rot" not in one.key.lower()}) == 3
    assert table.next_round(9)["hero"].damage == 9


def test_a_mark_outlives_one_copy_but_not_the_last():
    sorrow = horror("Sorrow", "Horror Mark")
    table = Table(hero=hero(), one=replace(sorrow, damage=39), two=replace(sorrow, damage=39))
    table.use("one", "Horror Mark", "hero", answers=[8])
    table.use("hero", "Sword", "one", answers=[8, 5])
    assert [effect.name for effect in table["hero"].effects] == ["Horror Mark (Sorrow)"]
    table.use("hero", "Sword", "two", answers=[8, 5])
    assert table["hero"].effects == ()


def test_raw_magics_mark_serves_any_horror():
    table = Table(hero=hero({"Spellcasting": 3}, "Mind Dagger"), it=horror("Sorrow", "Karma Drain"))
    assert any("marked by the user" in why for why in table.objections("it", "Karma Drain", "hero"))
    table.use("hero", "Mind Dagger", "it", casting=Casting.RAW, answers=[2, 30, 2])
    assert not any("marked" in why for why in table.objections("it", "Karma Drain", "hero"))


def test_a_horror_casts_raw_without_harm():
    table = Table(hero=hero(), it=horror("Sorrow", "Mind Dagger"))
    assert table.use("it", "Mind Dagger", "hero", casting=Casting.RAW, answers=[2]).question is None


def test_terror_bars_only_a_penalty_above_willpower_and_only_against_its_source():
    def is_barred(total, target):
        table = Table(hero=hero(), it=horror("Sorrow", "Terror"), rat=creature())
        table.use("it", "Terror", "hero", answers=[total])
        return any("Willpower" in why for why in table.objections("hero", "Sword", target))

    assert [is_barred(37, "it"), is_barred(38, "it"), is_barred(38, "rat")] == [False, True, False]
