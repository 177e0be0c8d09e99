"""A player's area costs what it would without those whom the players can't see."""

import pytest

from rules.map.areas import Area
from rules.map.field import Field, Token
from rules.map.terrain import drawn
from rules.resolution.events import Strained
from tests.rules.table import Table, creature, hero


def cast(spell, *inside):
    table = Table(
        caster=hero({"Spellcasting": 5, "Willforce": 4}, spell),
        seen=creature(),
        unseen=creature(visible=False),
    )
    tokens = {"caster": Token((0, 0)), "seen": Token((9, 9)), "unseen": Token((9, 10))}
    table.at(field=Field("map", drawn(20, 20, []), tokens))
    table.use("caster", spell, *inside, boosts=["Willforce"], area=Area("map", (9, 9), 4), answers=[8])
    return table.answer(5) if inside else table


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
