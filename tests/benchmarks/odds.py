"""Exact odds beside icepool, from cold: `uv run python -m tests.benchmarks.odds`."""

import os
import platform
from functools import cache
from statistics import median
from time import perf_counter

import django

from rules.dice import odds
from rules.dice.modifiers import Figure
from rules.editions.rulesets import ED3, ED4, QUICKSTART
from tests.rules.oracle import exploding

STEPS, DIFFICULTIES = range(1, 41), range(2, 43)
RUNS = 9
LARGEST = {
    "step 100": {"step": 100, "karma_die": 20, "result_modifier": -100, "difficulty": 200},
    "20D20": {"dice": "20D20-100", "karma_die": 20, "result_modifier": -100, "difficulty": 200},
}


def timed(work, *arguments):
    for cached in (one for one in vars(odds).values() if hasattr(one, "cache_clear")):
        cached.cache_clear()
    began = perf_counter()
    result = work(*arguments)
    return 1000 * (perf_counter() - began), result


def with_kaer(ruleset):
    pools = (ruleset.pool(Figure("Step", step)) for step in STEPS)
    return [odds.chance_of_at_least(pool, difficulty) for pool in pools for difficulty in DIFFICULTIES]


def with_icepool(ruleset):
    die = cache(lambda sides: exploding(sides, DIFFICULTIES[-1]))
    chances = []
    for dice in map(ruleset.dice, STEPS):
        total = sum(map(die, dice.sides)) + dice.flat
        chances += [float(total.probability(">=", difficulty)) for difficulty in DIFFICULTIES]
    return chances


def the_grid():
    print(f"Steps 1-40 × difficulties 2-42, from cold, median of {RUNS}")
    for ruleset in (QUICKSTART, ED3, ED4):
        # In turns, so that a busy machine slows both alike.
        runs = [(*timed(with_kaer, ruleset), *timed(with_icepool, ruleset)) for _ in range(RUNS)]
        ours, theirs = median(run[0] for run in runs), median(run[2] for run in runs)
        apart = max(abs(a - b) for a, b in zip(runs[0][1], runs[0][3], strict=True))
        print(
            f"  {ruleset.key:15} Kaer {ours:5.1f} ms   icepool {theirs:6.1f} ms   "
            f"{theirs / ours:4.0f} times faster   at most {apart:.0e} apart"
        )


def the_largest_requests():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from django.template.loader import render_to_string
    from rest_framework.test import APIRequestFactory, force_authenticate

    from campaign.models import User
    from rules.web.api import exact_odds
    from rules.web.odds_page import compared

    def through_the_api(ruleset, asked):
        request = APIRequestFactory().get("/", asked)
        force_authenticate(request, User())
        assert exact_odds(request, ruleset.key).render().status_code == 200

    def charted(ruleset, asked):
        compared_odds, chart = compared(ruleset, asked, others=True)
        render_to_string("combat/gm_screen/odds.html", {"compared_odds": compared_odds, "chart": chart})

    print(f"The largest requests, from cold, median of {RUNS}, in the slowest edition")
    for name, asked in LARGEST.items():
        api, page = (
            max(median(timed(work, rules, asked)[0] for _ in range(RUNS)) for rules in (QUICKSTART, ED3, ED4))
            for work in (through_the_api, charted)
        )
        print(f"  {name:15} API {api:5.1f} ms   chart of all editions {page:5.1f} ms")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    the_grid()
    the_largest_requests()
