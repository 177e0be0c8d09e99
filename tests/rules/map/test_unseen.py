"""A player's area costs what it would without those whom the players can't see."""

import pytest

from rules.map.areas import Area
from rules.map.field import Field, Token
from rules.map.terrain import drawn
from rules.resolution.events import Immune, Rolled, Strained
from tests.rules.table import Table, creature, hero, with_profile


def cast(spell, *inside, immune=()):
    table = Table(
        caster=hero({"Spellcasting": 5, "Willforce": 4}, spell),
        seen=with_profile(creature(), tags=immune),
        unseen=creature(visible=False),
    )
    tokens = {"caster": Token((0, 0)), "seen": Token((9, 9)), "unseen": Token((9, 10))}
    table.at(field=Field("map", drawn(20, 20, []), tokens))
    table.use("caster", spell, *inside, boosts=["Willforce"], area=Area("map", (9, 9), 4), answers=[8])
    while table.question:
        option = table.question.options[0]
        table.answer(5 if option.pool else option.key)
    return table


@pytest.mark.parametrize(
    ("spell", "inside", "strain"),
    [
        ("Fireball", ["seen"], [1]),
        ("Fireball", [], []),
        ("Fireball", ["unseen"], []),
        ("Blizzard Sphere", ["seen"], [1]),
        ("Blizzard Sphere", [], [1]),
        ("Blizzard Sphere", ["unseen"], [1]),
    ],
)
def test_willforce_strains_for_a_roll_that_the_players_see_or_for_a_zone(spell, inside, strain):
    table = cast(spell, *inside)
    assert [event.points for event in table.of(Strained)] == strain
    assert [who for who in ("seen", "unseen") if table[who].damage] == inside


@pytest.mark.parametrize("inside", [["seen"], [], ["unseen"]])
@pytest.mark.parametrize(("spell", "strain"), [("Death Rain", 1), ("Chilling Circle", 0)])
def test_a_zone_strains_only_for_the_roll_that_takes_its_effect_step(spell, strain, inside):
    assert sum(event.points for event in cast(spell, *inside).of(Strained)) == strain


@pytest.mark.parametrize(("inside", "strain"), [("seen", 1), ("unseen", 0)])
def test_a_damage_roll_lists_only_the_strain_that_it_costs(inside, strain):
    assert cast("Fireball", inside).of(Rolled)[1].roll.pool.strain == strain


def test_an_immune_foe_in_view_does_not_shield_the_unseen():
    alone, both = (cast("Fireball", "seen", *more, immune=("immune:fire",)) for more in ([], ["unseen"]))
    assert (both["seen"].damage, both["unseen"].damage) == (0, cast("Fireball", "unseen")["unseen"].damage)
    assert both["unseen"].damage
    assert both["caster"] == alone["caster"]
    assert [question.purpose for question in both.asked if not question.is_secret] == [
        question.purpose for question in alone.asked
    ]
    assert [event.who for event in both.of(Immune)] == ["seen"]


def test_a_zone_is_left_though_all_in_it_are_immune():
    table = cast("Blizzard Sphere", "seen", immune=("immune:cold", "immune:water"))
    assert [event.who for event in table.of(Immune)] == ["seen"]
    assert [effect.name for effect in table["caster"].effects if effect.is_zone] == ["Blizzard Sphere"]
