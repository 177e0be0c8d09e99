"""Days, silver, prices, forging and attitudes, on values."""

import pytest

from rules.abilities.build import Armor, Weapon
from rules.actors.attitudes import Attitude, grants_a_favor, moved
from rules.downtime import forging, prices, training
from rules.downtime.training import Effort
from rules.editions.rulesets import ED1, ED3, ED4
from tests.rules.table import hero


@pytest.mark.parametrize(
    ("effort", "expected"),
    [
        (training.skill(ED4.advancement, 1), Effort(7, 10, 14)),
        (training.skill(ED4.advancement, 4), Effort(28, 160, 56)),
        (training.skill(ED4.advancement, 10), Effort(70, 1000, 0)),
        (training.skill(ED1.advancement, 2), Effort(14, 100, 21)),
        (training.attribute(7), Effort(7, 490, 56)),
        (training.circle(ED4.advancement, 2), Effort(5, 200)),
        (training.circle(ED3.advancement, 9), Effort(5, 2500)),
        (training.circle(ED1.advancement, 15), Effort(7, 20_000)),
        (training.discipline(ED4.advancement, 5), Effort(5)),
        (training.discipline(ED1.advancement, 5), Effort(25)),
        (training.spell(3), Effort(1, 300)),
        (training.knack(ED4.advancement, 5, 6), Effort(5, 250)),
        (training.knack(ED1.advancement, 5, 6), Effort(0, 100)),
    ],
)
def test_what_training_takes(effort, expected):
    assert effort == expected


@pytest.mark.parametrize(
    ("listed", "level", "haggled", "asked", "offered"),
    [
        (250, 100, 0, 250, 125),
        (250, 120, 0, 300, 150),
        (250, 100, 2, 225, 137),
        (3, 100, 1, 3, 1),  # Fractions go the merchant's way.
        (1, 1, 15, 1, 0),
    ],
)
def test_prices(listed, level, haggled, asked, offered):
    assert (prices.asked(listed, level, haggled), prices.offered(listed, level, 50, haggled)) == (
        asked,
        offered,
    )


def test_no_haggling_gets_more_than_the_merchant_would_ask():
    assert prices.offered(250, 100, 100, haggled=4) == 250


MAIL = {"physical_armor": 5, "mystic_armor": 1}


@pytest.mark.parametrize(
    ("rules", "talent", "piece", "figure", "gain", "days"),
    [
        (ED4, "Forge Weapon", Weapon("", "", 2, size=1), "damage", 3, 7),
        (ED4, "Forge Weapon", Weapon("", "", 2, forged=3), "damage", 1, 7),
        (ED4, "Forge Armor", Armor("", "", MAIL, {"physical_armor": 2}), "mystic_armor", 2, 7),
        (ED3, "Forge Weapon", Weapon("", "", 5, forged=2, size=3), "damage", 1, 3),
        (ED3, "Forge Weapon", Weapon("", "", 5, forged=3, size=3), "damage", 0, 3),
        (ED3, "Forge Armor", Armor("", "", MAIL, {"physical_armor": 2}), "physical_armor", 1, 6),
        (ED3, "Forge Armor", Armor("", "", MAIL, {"physical_armor": 3}), "physical_armor", 0, 6),
        (ED3, "Forge Armor", Armor("", "", MAIL, {"physical_armor": 3}), "mystic_armor", 1, 6),
        (ED1, "Forge Blade", Weapon("", "", 5, forged=4, size=6), "damage", 0, 7),
    ],
)
def test_what_three_successes_forge_at_rank_four(rules, talent, piece, figure, gain, days):
    (ability,) = hero({talent: 4}, ruleset=rules).profile.named(talent)
    assert (forging.gain(rules, ability, piece, figure, 3), forging.days(rules, piece)) == (gain, days)


@pytest.mark.parametrize(
    ("usual", "degrees", "goodwill", "now"),
    [(0, 1, 0, 1), (0, 0, 2, 1), (2, 0, 1, 2), (-2, 1, 1, 0), (1, 1, 1, 2), (3, 2, 0, 3), (-3, -1, 0, -3)],
)
def test_an_attitude_moves_within_its_scale(usual, degrees, goodwill, now):
    assert moved(usual, degrees, goodwill) is Attitude(now)


@pytest.mark.parametrize(
    ("attitude", "small", "large"),
    [
        ("AWESTRUCK", 0, 1),
        ("LOYAL", 0, 1),
        ("FRIENDLY", 1, 2),
        ("NEUTRAL", 1, 3),
        ("UNFRIENDLY", 2, None),
        ("HOSTILE", 3, None),
        ("ENEMY", None, None),
    ],
)
def test_the_successes_that_a_favor_needs(attitude, small, large):
    def fewest(**size):
        return next((n for n in range(9) if grants_a_favor(Attitude[attitude], n, **size)), None)

    assert (fewest(large=False), fewest(large=True)) == (small, large)
