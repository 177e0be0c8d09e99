import pytest

from rules.editions.rulesets import ED1, ED3, ED4
from rules.progression import advancement
from rules.progression.advancement import Taught, further_talent_price, needs_for_circle, talent_price


def test_each_price_is_the_sum_of_the_two_before():
    assert [talent_price(rank) for rank in (1, 2, 3, 4, 5, 6, 15)] == [100, 200, 300, 500, 800, 1300, 98_700]


@pytest.mark.parametrize(("circle", "price"), [(4, 100), (5, 200), (8, 200), (9, 300), (12, 300), (13, 500)])
def test_talents_of_higher_circles_cost_more(circle, price):
    assert talent_price(1, circle) == price


def test_talents_of_later_disciplines_cost_more():
    prices = [further_talent_price(ED3.advancement, 2, 1, [5] * earlier) for earlier in range(4)]
    assert prices == [200, 300, 500, 500]


@pytest.mark.parametrize(
    ("circle", "earlier", "price"),
    [(9, 1, 800), (13, 1, 800), (5, 2, 800), (9, 2, 800), (1, 3, 800), (1, 2, 500)],
)
def test_fourth_editions_tiers_stop_at_master(circle, earlier, price):
    assert further_talent_price(ED4.advancement, 2, circle, [15] * earlier) == price


@pytest.mark.parametrize(
    ("others", "prices"),
    [
        (0, [1300, 800, 500, 300, 200, 200]),
        (1, [2100, 1300, 800, 500, 300, 300]),
        (2, [3400, 2100, 1300, 800, 500, 500]),
    ],
)
def test_a_new_disciplines_first_ranks_go_by_the_lowest_circle_held(others, prices):
    held = ([*[9] * others, lowest] for lowest in range(1, 7))
    assert [further_talent_price(ED4.advancement, 1, 1, earlier) for earlier in held] == prices


def test_versatility_costs_a_tier_more_in_fourth_edition():
    prices = [advancement.versatility_price(rules.advancement, 1, c) for rules in (ED3, ED4) for c in (1, 13)]
    assert prices == [100, 500, 200, 500]


@pytest.mark.parametrize(
    ("rules", "threads", "rank", "may"),
    [(ED4, 1, 1, True), (ED4, 2, 1, False), (ED4, 5, 2, True), (ED4, 1, 3, False), (ED1, 1, 3, True)],
)
def test_thread_weaving_at_rank_2_limits_threads(rules, threads, rank, may):
    assert (advancement.why_not_weave(rules.advancement, 2, threads, rank) is None) is may


def test_skills_attributes_and_spells():
    assert [advancement.skill_price(ED4.advancement, rank) for rank in (1, 10)] == [200, 14_400]
    assert [advancement.skill_price(rules.advancement, 1, 5) for rules in (ED3, ED4)] == [200, 300]
    assert [advancement.attribute_price(ED1.advancement, n) for n in (0, 4)] == [800, 5500]
    assert [advancement.spell_price(rules.advancement, 4) for rules in (ED3, ED4)] == [0, 500]


def unmet(ruleset, circle, talents):
    return [
        str(need.called) for need in needs_for_circle(ruleset.advancement, circle, talents) if not need.met
    ]


def test_first_edition_counts_talents():
    five = [Taught(str(n), 1, False, 3) for n in range(5)]
    assert unmet(ED1, 2, five) == []
    assert unmet(ED1, 2, [*five[1:], Taught("low", 1, True, 1)]) == ["5 talents at rank 2"]
    six = [*five, Taught("sixth", 1, True, 3)]
    assert unmet(ED1, 3, [*six, Taught("new", 2, True, 2)]) == ["one of them from circle 2"]
    assert unmet(ED1, 3, [*five, Taught("new", 2, True, 3)]) == []


@pytest.mark.parametrize(("rank", "missing"), [(1, ["Own at rank 2"]), (2, [])])
def test_later_editions_ask_for_every_earlier_discipline_talent(rank, missing):
    talents = [Taught("Own", 1, True, rank), Taught("Option", 1, False), Taught("Later", 2, True)]
    assert unmet(ED3, 2, talents) == missing
