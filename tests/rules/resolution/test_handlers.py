"""Favors, and a weave that is harder to dispel."""

import pytest

from rules.abilities.effects import Effect
from rules.actors.attitudes import Attitude
from rules.resolution.attempts import Target
from rules.resolution.events import Affected, Noted
from tests.rules.table import Table, creature, hero


@pytest.mark.parametrize(
    ("favor", "attitude", "total", "outcome"),
    [
        ("small", Attitude.LOYAL, 6, "granted"),
        ("small", Attitude.NEUTRAL, 6, "refused"),
        ("small", Attitude.NEUTRAL, 7, "granted"),
        ("large", Attitude.NEUTRAL, 16, "refused"),
        ("large", Attitude.NEUTRAL, 17, "granted"),
        ("large", Attitude.UNFRIENDLY, 40, "refused"),
    ],
)
def test_a_favor_needs_successes_by_the_attitude(favor, attitude, total, outcome):
    table = Table(hero=hero({}, f"Ask a {favor} favor"), smith=creature(usual_attitude=attitude))
    (note,) = table.use("hero", f"Ask a {favor} favor", "smith", answers=[total]).of(Noted)
    assert (note.who, str(note.text)) == ("hero", f"The favor is {outcome}")


def test_tightening_changes_one_effect_and_does_not_tell_of_it_as_new():
    table = Table(hero=hero({"Tenacious Weave": 3}, effects=tuple(Effect(id, id=id, rank=1) for id in "ab")))
    table.use(
        "hero", "Tenacious Weave", Target("hero", "b"), answers=[table["hero"].ruleset.dispel_difficulty(1)]
    )
    assert [effect.tightened for effect in table["hero"].effects] == [0, 2]
    assert [one.quietly for one in table.of(Affected)] == [True]
