import pytest

from rules.editions.rulesets import ED1, ED3, ED4
from rules.progression import higher_circles
from rules.progression.advancement import Taught


@pytest.mark.parametrize(("circle", "points"), [(1, 0), (2, 2700), (4, 14_300), (5, 30_900), (8, 225_900)])
def test_the_budget_of_a_circle(circle, points):
    assert higher_circles.legend_budget(circle) == points


@pytest.mark.parametrize(
    ("talents", "cost"),
    [
        ([(1, 3), (1, 3), (1, 2)], 0),
        ([(1, 3), (1, 3), (1, 3)], 300),
        ([(1, 4)], 500),
        ([(2, 2)], 300),
        ([(5, 2)], 500),
        ([(1, 1), (1, 3), (1, 3), (1, 2)], 100),
    ],
)
def test_eight_first_circle_ranks_up_to_three_are_free(talents, cost):
    taught = [Taught("Any", circle, True, rank) for circle, rank in talents]
    assert higher_circles.talents_cost(ED4.creation, taught) == cost


@pytest.mark.parametrize(
    ("ruleset", "circles", "cost"),
    [(ED4, [1, 2, 2], 0), (ED4, [1, 1, 2, 2], 200), (ED4, [3], 300), (ED3, [3, 8], 0)],
)
def test_spells_past_the_starting_ones_have_their_price(ruleset, circles, cost):
    assert higher_circles.spells_cost(ruleset.advancement, circles, 5) == cost


@pytest.mark.parametrize(
    ("taken", "left"),
    [([], [1, 2, 3, 4, 5]), ([5, 1], [2, 3, 4]), ([2, 2], [1, 4, 5]), ([5, 5], [1, 2, 3, 4])],
)
def test_an_option_fills_the_first_circle_that_offers_it(taken, left):
    assert higher_circles.open_circles(5, taken) == left


def test_first_edition_makes_up_its_count_with_one_talent_of_each_circle():
    talents = [Taught(name, 1, name < "d") for name in "abcdefg"] + [Taught("h", 2, False)]
    assert "".join(higher_circles.usual_talents(ED1.advancement, 2, talents)) == "abcde"
    assert "".join(higher_circles.usual_talents(ED1.advancement, 3, talents, ["g"])) == "abcgdh"
    assert "".join(higher_circles.usual_talents(ED4.advancement, 3, talents)) == "abc"


def test_every_circle_on_the_way_must_have_been_reached():
    talents = [Taught(name, 1, True, 4) for name in "abcdefg"] + [Taught("i", 3, True, 4)]
    (need,) = higher_circles.unmet_needs(ED1.advancement, 4, [*talents, Taught("h", 2, False, 2)])
    assert str(need.called) == "one of them from circle 2"
    assert not higher_circles.unmet_needs(ED1.advancement, 4, [*talents, Taught("h", 2, False, 3)])
