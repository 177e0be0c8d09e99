"""A hit on a creature, which has 3 armor."""

import pytest

from rules.abilities.terms import Resisted
from rules.resolution.damage import resolve_hit
from tests.rules.table import creature


@pytest.mark.parametrize("stuns", [False, True])
def test_what_softens_a_blow_counts_as_armor_and_is_told_apart(stuns):
    hit = resolve_hit(creature(), 10, Resisted.PHYSICAL, stuns=stuns, softened=2)
    assert (hit.armor, hit.softened, hit.taken) == (5, 2, 5)
