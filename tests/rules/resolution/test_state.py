"""Who belongs with whom."""

import pytest

from rules.resolution import riding
from tests.rules.table import Table, hero, steed, with_profile


def test_ones_animals_are_ones_own_mounts_and_companions_in_the_fight():
    table = Table(
        hero=hero(),
        horse=steed("hero"),
        dog=steed("hero", role="companion"),
        ghost=with_profile(steed("hero"), tags=("spirit",)),
        stabled=steed("hero", is_fighting=False),
        stray=steed(""),
    )
    assert table.state.animals_of("hero") == ["horse", "dog"]


@pytest.mark.parametrize(
    ("rider", "mount", "is_ridden"),
    [
        ({}, {}, True),
        ({"is_fighting": False}, {"is_fighting": False}, True),
        ({}, {"is_fighting": False}, False),
        ({}, {"is_gone": True}, False),
    ],
)
def test_a_mount_is_ridden_only_while_the_two_are_in_one_place(rider, mount, is_ridden):
    saddle = riding.mounted("hero", "horse", "saddle").effect
    state = Table(hero=hero(effects=(saddle,), **rider), horse=steed("hero", **mount)).state
    assert (state.mount_of("hero"), state.rider_of("horse")) == (
        ("horse", "hero") if is_ridden else (None, None)
    )
