"""Declaring combat options, and switching situations on and off."""

from uuid import UUID, uuid4

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.access import require_gm
from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused
from campaign.log.messages import worded
from characters.access import require_control
from combat.actions.inputs import state_of
from combat.encounters import turn_order
from combat.resolution.narrator import Narrator
from combat.resolution.run import Run
from rules.abilities.keys import key_of
from rules.abilities.schema import Trigger
from rules.messages import msg
from rules.resolution.stances import stance_ended, stance_taken


class StanceInput(Input):
    actor = Id()
    stance = serializers.CharField(max_length=210, help_text="An option, situation or talent: key or name.")
    on = serializers.BooleanField(required=False, allow_null=True, help_text="True, unless it is given.")


@action("stance", StanceInput, for_players=True)
def set_stance(act: Act, actor: UUID, stance: str, on: bool | None = None) -> None:
    state = state_of(act)
    who = require_control(act.seat, state.find(act.seat, actor, "actor"))
    stances, on = state[who].stances, on is not False
    named = (one for one in stances.values() if key_of(one.name) == key_of(stance))
    if not (chosen := stances.get(stance) or next(named, None)):
        options = ", ".join(stances) or _("none, under these rules")
        raise Refused(_("Choose one of: %(options)s.") % {"options": options}, "stance")
    is_declared = chosen.definition.trigger is Trigger.DECLARED
    if not is_declared:
        require_gm(act.seat)
    if on == any(effect.stance == chosen.key for effect in state[who].effects):
        already = _("%(stance)s is already on.") if on else _("%(stance)s is already off.")
        raise Conflict(already % {"stance": worded(chosen.called)}, "stance")
    if is_declared and not (state.is_running and who in turn_order.yet_to_roll(state)):
        act.against_the_rules(msg("Options are declared in a fight, before one rolls initiative."))
    secret = state.open_fight is not None and not state.is_running
    if on:
        words = msg("{name}: {stance}", stance=chosen.called)
        events = stance_taken(state.for_rules, who.id, chosen, str(uuid4()))
    else:
        words = msg("{name}: {effect} ends", effect=chosen.called)
        events = stance_ended(state[who], who.id, chosen)
    Narrator(act, state, secret=secret).headline(who, words)
    Run(act, state).play(first=events, secret=secret)
