"""How much and how long, put into words."""

import pytest

from rules.abilities.amount_summary import amount_in_words
from rules.abilities.amounts import Amount
from tests.rules.abilities.wording import own, said
from tests.rules.table import modify


@pytest.mark.parametrize(
    ("lasts", "rank", "words"),
    [
        *(
            ({"base": count, "unit": f"{unit}s"}, None, f"{count} {unit}{ending}")
            for unit in ("round", "minute", "hour", "day", "week", "month")
            for count, ending in ((1, ""), (2, "s"))
        ),
        ({"per_rank": 1}, None, "1 round for each rank"),
        ({"base": 5, "per_rank": 2}, None, "5 rounds + 2 rounds for each rank"),
        ({"base": 5, "per_rank": 2}, 3, "11 rounds"),
        ({"base": 1, "or_while_wounded": True}, None, "1 round, or until its wound heals"),
    ],
)
def test_how_long_it_lasts(lasts, rank, words):
    assert said(rank, effects=[modify("attack", 1)], lasts=lasts) == f"attack steps +1; {words}"


@pytest.mark.parametrize(
    ("lasts", "rank", "words"),
    [
        ({"per_success": 2}, None, "2 rounds for each success"),
        ({"per_rank": 1, "per_success": 2}, 3, "3 rounds + 2 rounds for each success"),
        ({"result": True, "unit": "minutes"}, 3, "1 minute for each point of the result"),
        ({"base": 2, "margin": True, "unit": "hours"}, 3, "2 hours + 1 hour for each point of the margin"),
    ],
)
def test_a_duration_that_rests_on_the_roll_stays_open(lasts, rank, words):
    assert said(rank, effects=[modify("attack", 1)], lasts=lasts) == f"attack steps +1; {words}"


@pytest.mark.parametrize(
    ("amount", "in_general", "for_its_user"),
    [
        (Amount(2, negative=True), "−2", "−2"),
        (Amount(2, per_rank=1), "+2 +1 for each rank", "+5"),
        (Amount(per_rank=2, negative=True), "−2 for each rank", "−6"),
        (Amount(per_circle=2), "+2 for each circle", "+10"),
        (Amount(effect_step=True), "+ the effect step", "+11"),
        (Amount(effect_step=True, negative=True), "− the effect step", "−11"),
        (Amount(2, at_most_rank=True), "+2, at most the rank", "+2"),
        (Amount(4, at_most_rank=True), "+4, at most the rank", "+3"),
    ],
)
def test_rank_circle_and_effect_step_are_worked_out_for_a_user(amount, in_general, for_its_user):
    assert str(amount_in_words(amount, None, sign=True)) == in_general
    assert str(amount_in_words(amount, own(3, effect_step=11), sign=True)) == for_its_user


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        (Amount(per_success=2), "2 for each success"),
        (Amount(per_rank=1, per_success=2), "3 +2 for each success"),
        (Amount(per_circle=1, result=True), "5 + the result"),
        (Amount(effect_step=True, margin=True), "11 + the margin"),
        (Amount(margin=True), "the margin"),
        (Amount(result=True, negative=True), "− the result"),
        (Amount(per_success=2, at_most_rank=True), "2 for each success, at most 3"),
        (Amount(4, per_success=-1, at_most_rank=True), "4 −1 for each success, at most 3"),
    ],
)
def test_what_rests_on_the_roll_stays_open_even_for_a_user(amount, words):
    assert str(amount_in_words(amount, own(3, effect_step=11))) == words
