"""A summoned spirit's services, and letting it go."""

from uuid import UUID

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import WholeNumber
from campaign.errors import Refused
from characters.access import require_control
from characters.actors.actor import Actor
from combat.actions.inputs import CombatantInput, state_of, state_outside_turns
from combat.actions.riding import see_to_riders
from combat.creatures.copies import masters_of_followers
from combat.encounters.spirits import is_summoned
from combat.models import Copy
from combat.resolution.narrator import Narrator
from combat.resolution.spirits import tell_the_terms
from rules.limits import MAX_STEP
from rules.messages import Message, msg


class ServicesInput(CombatantInput):
    services = WholeNumber(1, MAX_STEP, required=True, allow_null=False, help_text="How many it still owes.")


def _spirit(act: Act, target: UUID, title: Message, *, is_seen: bool = False) -> tuple[Narrator, Actor]:
    """The players see one of the GM's go, but know nothing of its services."""
    state = state_of(act)
    spirit = require_control(act.seat, state.find(act.seat, target, "target"))
    if not is_summoned(spirit):
        raise Refused(_("%(name)s was not summoned.") % {"name": state.name(spirit)}, "target")
    Narrator(act, state, secret=not (is_seen or spirit.owner), unseen=()).headline(spirit, title)
    return Narrator(act, state), spirit


@action("count_service", CombatantInput, for_players=True)
def count_service(act: Act, target: UUID) -> None:
    narrator, spirit = _spirit(act, target, msg("{name} has done a service"))
    body, name = spirit.body, narrator.state.name(spirit)
    if body.services is None:
        raise Refused(_("%(name)s counts no services.") % {"name": name}, "target")
    if body.served + 1 >= body.services:
        narrator.headline(spirit, msg("{name} has done its last service, and leaves"))
    act.ledger.add(body, "served", 1, name)
    if spirit.is_gone:
        see_to_riders(act, narrator.state)
    else:
        tell_the_terms(narrator, spirit)


@action("set_services", ServicesInput)
def set_services(act: Act, target: UUID, services: int) -> None:
    narrator, spirit = _spirit(act, target, msg("{name} agrees to new terms"))
    act.ledger.set(spirit.body, "services", spirit.body.served + services, narrator.state.name(spirit))
    tell_the_terms(narrator, spirit)


@action("dismiss", CombatantInput, for_players=True)
def dismiss(act: Act, target: UUID) -> None:
    narrator, spirit = _spirit(act, target, msg("{name} is dismissed"), is_seen=True)
    act.ledger.archive(spirit.body)
    see_to_riders(act, narrator.state)


def see_who_leaves(act: Act, seconds: int) -> None:
    """The leaving itself follows from the clock. This tells of it, and sets a rider down."""
    if not (followers := masters_of_followers(act.campaign)):
        return
    now = act.campaign.clock
    due = Copy.objects.filter(pk__in=followers, body__leaves_at__range=(now - seconds + 1, now))
    leaving = [
        one
        for one in due.select_related("body", "master__character__seat")
        if not one.body.is_gone(now - seconds)
    ]
    for copy in leaving:
        words = msg("{name}'s time is up, and it leaves", name=copy.name)
        act.say(words, words if copy.master and not copy.master.character.seat.is_gm else None)
    if leaving:
        act.stirs_table |= bool(act.campaign.fight)
        see_to_riders(act, state_outside_turns(act))
