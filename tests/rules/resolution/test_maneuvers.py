"""An attack's extra successes, spent on something other than damage."""

import pytest

from rules.editions.rulesets import ED3, ED4, QUICKSTART
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented


def strong_hit(ruleset=ED4, initiative=10, **written):
    trip = invented(trigger="extra_success", effects=[{"op": "condition"}], **written)
    table = Table(
        hero=hero({}, trip, ruleset=ruleset, initiative=initiative),
        foe=creature(ruleset=ruleset, initiative=10),
    )
    return table.use("hero", "Sword", "foe", answers=[14])


@pytest.mark.parametrize(("initiative", "purpose"), [(10, Purpose.EFFECT), (11, Purpose.CHOICE)])
def test_one_can_ask_how_the_attacker_stands_to_the_target(initiative, purpose):
    assert strong_hit(initiative=initiative, when=["faster"]).question.purpose is purpose


@pytest.mark.parametrize(("ruleset", "instead"), [(ED4, "More damage"), (ED3, "Nothing more")])
def test_only_fourth_edition_gives_damage_for_an_unspent_success(ruleset, instead):
    assert str(strong_hit(ruleset).question.declining) == instead


@pytest.mark.parametrize(
    ("ruleset", "answer", "strain"), [(ED4, "Own", 2), (ED4, None, 0), (QUICKSTART, "Own", 0)]
)
def test_one_costs_its_strain_when_it_is_bought(ruleset, answer, strain):
    assert strong_hit(ruleset, strain=2).answer(answer)["hero"].damage == strain


@pytest.mark.parametrize(("dodge", "has_missed"), [(7, False), (8, True)])
def test_an_attack_that_is_dodged_counts_as_a_miss(dodge, has_missed):
    series = {"op": "attack", "series": {"per_rank": 1}, "when": ["not:has_missed"]}
    table = Table(hero=hero({}, invented(trigger="always", effects=[series])), foe=hero({"Avoid Blow": 1}))
    table.use("hero", "Sword", "foe", answers=[8, dodge])
    assert ("has_missed" in table["hero"].tags) is has_missed
