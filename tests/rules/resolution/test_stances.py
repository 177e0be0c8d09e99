"""The talents that are declared unasked as a round begins."""

import pytest

from rules.resolution.stances import left_on
from tests.rules.table import hero, invented, modify

QUICK = invented("Quick", trigger="declared", effects=[modify("initiative", 2)])
ALWAYS = {"habits": {"quick": "always"}}


@pytest.mark.parametrize(
    ("state", "is_declared"),
    [
        (ALWAYS, True),
        ({}, False),
        ({"habits": {"quick": "never"}}, False),
        (ALWAYS | {"damage": 25}, True),
        (ALWAYS | {"damage": 26}, False),
        (ALWAYS | {"is_fighting": False}, False),
    ],
)
def test_a_talent_that_is_left_on_is_declared_by_whoever_is_conscious_and_in_the_fight(state, is_declared):
    assert [talent.name for talent in left_on(hero({}, QUICK, **state))] == ["Quick"] * is_declared
