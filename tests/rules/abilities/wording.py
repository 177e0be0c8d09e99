"""A definition's summary in English, by Fourth Edition's names."""

from rules.abilities.ability import Ability
from rules.abilities.summary import summary
from rules.abilities.terms import Kind
from rules.dice.modifiers import Figure
from rules.editions.rulesets import ED4
from tests.rules.table import defined

DAMAGE, HEAL = {"op": "damage"}, {"op": "heal"}
PER_RANK = {"per_rank": 1}


def own(rank, effect_step=None, **written):
    """Its user is of circle 5."""
    effect = effect_step and Figure("Effect", effect_step)
    return Ability(
        "own", "Own", Kind.TALENT, defined(**written), effect_step=effect, user_rank=rank, user_circle=5
    )


def said(rank=None, **written):
    """Without a rank, as the catalogue has it."""
    return str(summary(defined(**written), ED4, rank and own(rank, **written)))
