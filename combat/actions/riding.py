"""Mounting, dismounting, charging, and setting against a charge."""

from uuid import UUID, uuid4

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused
from characters.access import require_control
from characters.actors.actor import Actor
from characters.actors.wielding import draw_for
from combat.actions.inputs import state_of
from combat.encounters.state import EncounterState
from combat.map.placement import put
from combat.resolution.narrator import Narrator
from combat.resolution.run import Run
from rules.abilities.ability import Ability
from rules.abilities.schema import Definition
from rules.abilities.terms import Kind
from rules.actors.state import Deed
from rules.messages import msg
from rules.resolution import endings, legality, riding
from rules.resolution.attempts import Attempt
from rules.resolution.events import Did, Event

_AN_ACTION = Ability("riding", "Riding", Kind.BASIC, Definition(), label=msg("Riding"))


class RiderInput(Input):
    actor = Id()


class MountInput(RiderInput):
    target = Id(required=False, help_text="The mount. By default, the rider's first.")


class ChargeInput(RiderInput):
    on = serializers.BooleanField(required=False, allow_null=True, help_text="True, unless it is given.")


@action("mount", MountInput, for_players=True)
def mount(act: Act, actor: UUID, target: UUID | None = None) -> None:
    state, rider = _rider(act, actor)
    if state[rider].mount:
        raise Conflict(_("%(name)s is in the saddle already.") % {"name": state.name(rider)}, "actor")
    mounts = (state.actors[one] for one in riding.mounts_for(state.for_rules, rider.id))
    if not (steed := next((one for one in mounts if target in (None, one.body.pk)), None)):
        raise Refused(_("%(name)s has no such mount to ride.") % {"name": state.name(rider)}, "target")
    if why := riding.why_not_up(state[rider]) or riding.why_not_up(state[steed]):
        raise Refused(str(why), "target")
    if (field := state.for_rules.field) and {rider.id, steed.id} <= field.tokens.keys():
        if not field.are_close(rider.id, steed.id):
            act.against_the_rules(msg("{name} is not beside the mount.", name=state.name(rider)))
        put(act, state, rider, field.tokens[steed.id].at)
    names = state.public_name(rider), state.public_name(steed)
    act.title(
        msg("{name} mounts {mount}", name=state.name(rider), mount=state.name(steed)),
        msg("{name} mounts {mount}", name=names[0], mount=names[1] or msg("a steed")) if names[0] else None,
    )
    Run(act, state).play(
        first=[*_the_action(act, state, rider), riding.mounted(rider.id, steed.id, str(uuid4()))]
    )


@action("dismount", RiderInput, for_players=True)
def dismount(act: Act, actor: UUID) -> None:
    state, rider = _rider(act, actor)
    if not state[rider].mount:
        raise Conflict(_("%(name)s is on foot already.") % {"name": state.name(rider)}, "actor")
    Narrator(act, state).headline(rider, msg("{name} dismounts"))
    cost = _the_action(act, state, rider) if state.for_rules.mount_of(rider.id) else []
    Run(act, state).play(first=[*cost, *riding.dismounted(state[rider], rider.id)])


@action("charge", ChargeInput, for_players=True)
def charge(act: Act, actor: UUID, on: bool | None = None) -> None:
    state, rider = _rider(act, actor)
    now, on = state.for_rules, on is not False
    if not (state.is_running and act.rules.stances and now.mount_of(rider.id)):
        raise Refused(_("A charge takes a mount, and a running fight."), "actor")
    if on == (riding.CHARGING in state[rider].tags):
        raise Conflict(_("The charge is on already.") if on else _("There is no charge to call off."), "on")
    act.against_the_rules(legality.why_not_now(now, rider.id))
    Narrator(act, state).headline(rider, msg("{name} charges") if on else msg("{name} reins in"))
    begun = [riding.charging(now, rider.id, str(uuid4()))]
    Run(act, state).play(first=begun if on else riding.ended(state[rider], rider.id, riding.CHARGING))


@action("brace", RiderInput, for_players=True)
def brace(act: Act, actor: UUID) -> None:
    state, who = _rider(act, actor)
    if not (state.is_running and act.rules.stances and (attack := riding.long_weapon(state[who]))):
        raise Refused(_("Setting against a charge takes a spear or longer, and a running fight."), "actor")
    if riding.BRACED in state[who].tags:
        raise Conflict(_("%(name)s is set already.") % {"name": state.name(who)}, "actor")
    Narrator(act, state).headline(who, msg("{name} sets against a charge"))
    cost = _the_action(act, state, who)
    draw_for(act, who, attack)
    Run(act, state).play(first=[*cost, riding.braced(state.for_rules, who.id, str(uuid4()))])


def see_to_riders(act: Act, state: EncounterState) -> None:
    """After a change that the rules had no part in, such as a ruling, or a mount taken away."""
    events, tasks = riding.falls(state.for_rules, str(act.entry.pk))
    if events:
        Run(act, state).play(tuple(reversed(tasks)), first=events)


def _rider(act: Act, actor: UUID) -> tuple[EncounterState, Actor]:
    state = state_of(act)
    act.entry.actor = actor
    return state, require_control(act.seat, state.find(act.seat, actor, "actor"))


def _the_action(act: Act, state: EncounterState, who: Actor) -> list[Event]:
    """Outside a running fight it costs nothing."""
    if not (state.is_running and state.is_fighting(who)):
        return []
    attempt = Attempt(_AN_ACTION, who.id)
    for reason in legality.objections(state.for_rules, attempt):
        act.against_the_rules(reason)
    return [
        *endings.by_acting(state.for_rules, attempt),
        Did(who.id, Deed(_AN_ACTION.key, takes_action=True)),
    ]
