"""The rules' API and the reference pages."""

import pytest
from rest_framework.test import APIClient

from rules.editions.rulesets import ED1, ED4
from rules.web.odds_page import compared
from rules.web.reference import sections
from tests.factories import UserFactory


@pytest.fixture
def api(db):
    client = APIClient()
    client.force_login(UserFactory())
    return client


@pytest.mark.parametrize(
    ("path", "dice"), [("ed1/steps/20", "D20+D8+D6"), ("classic/steps/14", "2D12"), ("ed3/steps/1", "D6-3")]
)
def test_a_steps_dice(api, path, dice):
    assert api.get(f"/api/rules/{path}/").json()["dice"] == dice


def test_an_attributes_row(api):
    row = api.get("/api/rules/ed1-quickstart/attributes/14/").json()
    assert (row["value"], row["step"], row["defense"]) == (14, 6, 8)
    assert "full_movement" not in api.get("/api/rules/ed4/attributes/14/").json()


def test_odds(api):
    reply = api.get("/api/rules/ed1/odds/?step=10&difficulty=7").json()
    assert reply["success"] == pytest.approx(0.75)
    assert list(reply["levels"]) == ["poor", "failure", "average", "good", "excellent", "extraordinary"]
    assert sum(reply["levels"].values()) == pytest.approx(1)
    assert api.get("/api/rules/ed1/odds/?step=10&difficulty=2").json()["levels"]["failure"] == pytest.approx(
        1 / 60
    )
    counted = api.get("/api/rules/ed4/odds/?step=4&difficulty=7&karma=true&result_modifier=−1").json()
    assert counted["levels"]["failure"] == pytest.approx(1 - counted["success"])
    assert counted["mean"] == pytest.approx(7.4)
    assert api.get("/api/rules/age-of-legend/yes-or-no/?bonus=2").json()["yes"] == pytest.approx(7 / 9)


@pytest.mark.parametrize(
    ("ruleset", "given", "reply"),
    [
        ("ed1", {"faces": [[8, 8, 2], [6, 1]]}, {"total": 25, "level": "extraordinary"}),
        ("ed1", {"total": 8, "result_modifier": -2}, {"total": 6, "level": "failure"}),
        ("ed3", {"total": 1}, {"level": "pathetic"}),
        ("ed4", {"total": 17}, {"successes": 3}),
        ("ed1", {"faces": [[1], [1]], "result_modifier": 9}, {"total": 11, "level": "failure"}),
    ],
)
def test_reading_a_test(api, ruleset, given, reply):
    read = api.post(f"/api/rules/{ruleset}/tests/", {"step": 9, "difficulty": 7, **given}).json()
    assert reply.items() <= read.items()


def test_without_dice_the_server_rolls(api, monkeypatch):
    monkeypatch.setattr("rules.web.api._thrower", lambda sides: sides - 1)
    assert api.post("/api/rules/ed1/tests/", {"step": 9, "difficulty": 7}).json()["faces"] == [[7], [5]]


@pytest.mark.parametrize(
    ("path", "field", "cause"),
    [
        ("ed1/steps/101/", "step", "1 to 100"),
        ("ed1/steps/-1/", "step", "1 to 100"),
        ("ed1/steps/ten/", "step", "whole number"),
        ("ed1/attributes/31/", "value", "1 to 30"),
        ("ed1/odds/?step=5", "difficulty", "1 to 200"),
        ("ed1/odds/?difficulty=5", "step", "Give a step"),
        ("ed1/odds/?step=5&difficulty=201", "difficulty", "1 to 200"),
        ("ed1/odds/?step=99&step_modifier=2&difficulty=5", "step_modifier", "limit is 100"),
        ("ed1/odds/?dice=9999d20&difficulty=5", "dice", "20 dice"),
        ("ed1/odds/?dice=d6&step_modifier=1&difficulty=5", "step_modifier", "no step"),
        ("ed1/yes-or-no/?bonus=4&penalty=3", "penalty", "At most 6"),
        ("age-of-legend/steps/5/", "ruleset", "uses no steps"),
    ],
)
def test_input_outside_the_limits(api, path, field, cause):
    reply = api.get(f"/api/rules/{path}")
    assert reply.status_code == 400
    assert cause in reply.json()[field][0]


@pytest.mark.parametrize(
    ("given", "field", "cause"),
    [
        ({"faces": [[9], [1]]}, "faces", "A D8 can't show 9"),
        ({"faces": [[8], [1]]}, "faces", "bonus die"),
        ({"faces": []}, "faces", "each of 2, not 0"),
        ({"faces": "8 1"}, "faces", "Expected a list"),
        ({"total": 0}, "total", "1 to 1000"),
        ({"total": 5, "faces": [[1], [4]]}, "total", "not both"),
    ],
)
def test_dice_that_cannot_be(api, given, field, cause):
    reply = api.post("/api/rules/ed1/tests/", {"step": 9, "difficulty": 7, **given})
    assert reply.status_code == 400
    assert cause in reply.json()[field][0]


def test_strangers_and_unknown_rulesets(api):
    assert APIClient().get("/api/rules/ed1/steps/5/").status_code == 401
    assert api.get("/api/rules/ed9/steps/5/").status_code == api.get("/rules/ed9/").status_code == 404


def test_the_reference_shows_the_totals_that_the_engine_reads():
    (ed1,), (ed4,) = (next(s for s in sections(rules) if s.key == "levels").tables for rules in (ED1, ED4))
    assert (7, "1–2", "3–6", "7–11", "12–14", "15–18", "19+") in ed1.rows
    assert (7, "1–6", "7–11", "12–16", "17–21", "22–26", "27+") in ed4.rows


@pytest.mark.parametrize(
    ("ruleset", "step_20"), [("ed1", "D20+D8+D6"), ("ed3", "2D12+D10"), ("ed4", "D20+D8+D6")]
)
def test_the_reference_page(api, ruleset, step_20):
    assert f'<th scope="row">20</th><td>{step_20}</td>' in api.get(f"/rules/{ruleset}/").text


@pytest.mark.parametrize(
    "asked",
    [
        {"step": 1, "result_modifier": -100},
        {"step": 100, "difficulty": 3},
        {"dice": "20D20", "difficulty": 200},
    ],
)
def test_the_chart_and_the_levels_hold_at_the_extremes(asked):
    compared_odds, chart = compared(ED4, asked, others=True)
    assert 0.99 < sum(bar.chance for bar in chart.bars) <= 1
    assert all(chart.top <= bar.y <= chart.bottom for bar in chart.bars)
    assert len(compared_odds[0].levels) <= 6
    assert sum(compared_odds[0].levels.values()) == pytest.approx(1 if "difficulty" in asked else 0)
