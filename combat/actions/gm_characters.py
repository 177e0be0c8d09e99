"""Resting the GM's own characters, and passing a character between the GM and a player."""

from uuid import UUID

from django.db.models import Count
from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused
from campaign.models import Seat
from characters.access import played_character, played_hero
from characters.actions.heroes import HeroInput
from characters.actors.actor import Actor
from characters.actors.store import Store
from characters.models import Handover
from characters.requested_tests import awaited_rolls
from characters.sheets.services import player_seats
from combat.actions.inputs import state_outside_turns
from combat.encounters.followers import followers_of
from combat.encounters.state import EncounterState
from combat.models import Combatant
from rules.actors.state import Status
from rules.messages import msg
from rules.resolution.wounds import wounds_healed


def _characters(state: EncounterState) -> list[Actor]:
    return [actor for actor in state.actors.values() if actor.character]


@action("rest_character", HeroInput)
def rest_character(act: Act, actor: UUID) -> None:
    """As long a rest as it takes, off stage: the party's clock stays where it is."""
    state = state_outside_turns(act)
    who = played_character(act, _characters(state), actor)
    if who.is_hero:
        raise Refused(_("A hero rests with the party."), "actor")
    if who.state.status is Status.DEAD:
        raise Refused(_("%(name)s is dead.") % {"name": who.name}, "actor")
    act.entry.actor = actor
    act.title(msg("{name} rests until healed", name=who.name))
    act.against_the_rules(msg("There is no time to rest in a fight.") if state.is_fighting(who) else None)
    store = Store(act, state.actors)
    for one in (one for one in (who, *followers_of(state, who)) if one.state.status is not Status.DEAD):
        for event in list(wounds_healed(one.state, one.id, one.body.wounds)):
            store.keep(event)
        for hurt in ("damage", "stun"):
            act.ledger.add(one.body, hurt, -getattr(one.body, hurt), one.name)
        act.ledger.add(one.body, "karma", one.profile.karma, one.name, one.profile.karma)


class HandOverInput(HeroInput):
    seat = Id(required=False, allow_null=True, help_text="The GM's, or a player's. Without one, a new seat.")


@action("hand_over", HandOverInput)
def hand_over(act: Act, actor: UUID, seat: UUID | None = None) -> None:
    state = EncounterState.of(act.campaign, None, ledger=act.ledger)
    who = played_hero(act.seat, _characters(state), actor)
    to_the_gm = seat == act.seat.pk
    if to_the_gm != who.is_hero:
        words = _("%(name)s is the GM's already.") if to_the_gm else _("%(name)s is in the party already.")
        raise Conflict(words % {"name": who.name}, "seat")
    act.entry.actor = actor
    if to_the_gm:
        _take_over(act, who)
    else:
        _give_to(act, who, _players_seat(act, seat))
    for one in (who, *followers_of(state, who)):
        (_leave_the_party if to_the_gm else _join_the_party)(act, one)


def _players_seat(act: Act, seat_id: UUID | None) -> Seat:
    if not seat_id:
        # The seat outlasts an undo, and game nights list it, so it can't bear the secret name.
        return Seat.objects.create(campaign=act.campaign, name=_("New player"))
    if seat := player_seats(act.seat).filter(pk=seat_id).first():
        return seat
    raise Refused(_("Choose a player's seat in this campaign."), "seat")


def _take_over(act: Act, hero: Actor) -> None:
    assert hero.character
    act.announce(msg("{name} leaves the party", name=hero.name))
    act.say(msg("{name} is now the GM's", name=hero.name))
    act.ledger.create(Handover(character=hero.character, seat=hero.character.seat))
    act.ledger.set(hero.character, "seat_id", act.seat.pk, hero.name)
    act.ledger.set(hero.character, "public_name", hero.name, "")  # The players know it.
    for roll in awaited_rolls(act.campaign).filter(body=hero.body):
        act.ledger.archive(roll)


def _give_to(act: Act, who: Actor, seat: Seat) -> None:
    assert who.character
    act.announce(msg("{name} joins the party", name=who.name))
    act.entry.reveals = True
    act.ledger.create(Handover(character=who.character, seat=seat))
    act.ledger.set(who.body, "is_present", False, "")
    act.ledger.set(who.character, "seat_id", seat.pk, who.name)


def _leave_the_party(act: Act, actor: Actor) -> None:
    """It stays in view, as an ally, in the fights that have begun."""
    for place in Combatant.objects.unarchived().filter(body=actor.body).select_related("encounter"):
        if place.encounter.round:
            act.ledger.set(place, "seen", True, "")
        else:
            act.ledger.set(place, "presence", Combatant.Presence.REMOVED.value, "")


def _join_the_party(act: Act, actor: Actor) -> None:
    places = {place.encounter_id: place for place in Combatant.objects.filter(body=actor.body)}
    party = Combatant.Side.PARTY.value
    for fight in act.campaign.encounters.unarchived().filter(ended=False).annotate(size=Count("combatants")):
        if place := places.get(fight.pk):
            seated = {} if fight.round else {"archived": 0, "presence": Combatant.Presence.FIGHTING.value}
            for field, value in {"side": party, "hidden": False, **seated}.items():
                act.ledger.set(place, field, value, "")
        elif not fight.round:
            act.ledger.create(Combatant(encounter=fight, body=actor.body, joined=fight.size + 1, side=party))
