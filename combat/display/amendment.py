"""The GM's form for changing an earlier action."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.log.reversals import standing
from campaign.log.visibility import title_for
from campaign.models import Seat
from combat.actions.amend import replay_of
from combat.display.marks import Mark, Marks
from combat.encounters.state import EncounterState
from combat.resolution.dice_source import FIELDS
from rules.abilities.schema import AT_SEVERAL, DEFENSES
from rules.resolution.questions import Purpose


@dataclass(frozen=True)
class Amendment:
    entry_id: str
    title: str
    marks: list[Mark]
    targets: tuple[str, ...]
    rolls: list[tuple[str, str, int | None]]  # The field, its label, and what the dice showed.
    at_several: bool
    has_test: bool
    deals_damage: bool
    rating: int  # Of the spirit that it called, if any.


def amendment_for(gm: Seat, entry_id: str) -> Amendment | None:
    try:
        root = standing(gm.campaign).filter(pk=entry_id, replay__isnull=False).first()
    except ValidationError:
        return None
    if not root:
        return None
    attempt, answers = replay_of(root)
    ability, state = attempt.ability, EncounterState.of(gm.campaign, root.encounter, root.round)
    shown = {made.purpose: made.roll.shown for made in reversed(answers) if made.roll}
    inside = next((made.chosen for made in answers if made.purpose is Purpose.AREA), ())
    targets, harms = (*attempt.whom, *attempt.further, *inside), ability.resisted is not None
    possible = {
        Purpose.TEST: (_("The test"), ability.step),
        Purpose.REACTION: (_("Dodge or reaction"), ability.definition.against in DEFENSES),
        Purpose.EFFECT: (_("Damage") if harms else _("Effect"), ability.effect_step),
        Purpose.KNOCKDOWN: (_("Knockdown"), ability.effect_step and harms),
        Purpose.RESIST: (_("Resistance"), Purpose.RESIST in shown),
    }
    # The GM who types a dodge that was never made means to allow it.
    fields = FIELDS if Purpose.REACTION in shown else FIELDS | {Purpose.REACTION: "dodge"}
    return Amendment(
        entry_id=str(root.pk),
        title=title_for(gm, root.titles),
        marks=Marks(state, gm, state.actors.get(attempt.actor or ""), ability).all,
        targets=targets,
        rolls=[
            (fields[purpose], label, shown.get(purpose))
            for purpose, (label, fits) in possible.items()
            if fits
        ],
        at_several=len(targets) > 1 or ability.definition.aim in AT_SEVERAL,
        has_test=ability.step is not None,
        deals_damage=harms,
        rating=max((one.rating for one in attempt.targets), default=0),
    )
