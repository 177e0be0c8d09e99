"""The buttons for riding. Only those are there that can be used now."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.models import Seat
from characters.actors.actor import Actor
from combat.encounters.state import EncounterState
from rules.resolution import legality, riding


@dataclass(frozen=True)
class RidingButton:
    label: str
    action: dict[str, object]
    hint: str = ""
    pressed: bool | None = None


def riding_buttons(state: EncounterState, viewer: Seat, actor: Actor) -> Iterator[RidingButton]:
    now, own, who = state.for_rules, state[actor], actor.id
    in_a_fight = state.is_running and own.is_fighting
    if not own.can_act or (in_a_fight and not viewer.is_gm and legality.why_not_now(now, who)):
        return
    cost = _("It takes the action.") if in_a_fight else ""
    if in_a_fight and now.ruleset.stances and now.mount_of(who):
        on = riding.CHARGING in own.tags
        hint = _(
            "The mount runs farther than its Movement at the target, and adds its Strength to the damage."
        )
        yield RidingButton(
            pgettext("on a mount", "Charge"), {"type": "charge", "actor": who, "on": not on}, hint, pressed=on
        )
    if in_a_fight and not (viewer.is_gm or own.actions_left):
        return
    if own.mount:
        yield RidingButton(_("Dismount"), {"type": "dismount", "actor": who}, cost)
    for mount in riding.mounts_for(now, who):
        if not riding.why_not_up(now.actors[mount]):
            label = _("Mount %(name)s") % {"name": state.name_for(viewer, state.actors[mount])}
            yield RidingButton(label, {"type": "mount", "actor": who, "target": mount}, cost)
    faces_riders = in_a_fight and any(now.actors[foe].mount for foe in now.foes_of(who))
    if faces_riders and riding.BRACED not in own.tags and riding.long_weapon(own):
        yield RidingButton(_("Set against a charge"), {"type": "brace", "actor": who}, cost)
