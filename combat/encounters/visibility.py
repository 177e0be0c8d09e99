"""A creature comes into the players' view."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import F, QuerySet

from campaign.actions.context import Act
from characters.actors.actor import Actor
from combat.encounters.state import EncounterState
from combat.map.tokens import as_hex
from combat.models import Combatant
from rules.messages import msg


def met_by_players() -> QuerySet[Combatant]:
    """As `EncounterState.is_public` has it."""
    present = [Combatant.Presence.FIGHTING, Combatant.Presence.FLED]
    return Combatant.objects.unarchived().filter(
        encounter__round__gt=0, presence__in=present, seen=True, hidden=False
    )


def is_known_in_the_fight(body_id: UUID) -> bool:
    return met_by_players().filter(body=body_id, encounter__campaign__fight=F("encounter")).exists()


def show_newcomers(act: Act, state: EncounterState, *, despite_fog: Sequence[Actor] = ()) -> list[Actor]:
    """Mark all who are now in plain view as seen."""
    newcomers = [
        actor
        for actor in state.listed
        if not actor.owner
        and state.is_fighting(actor)
        and not (state.combatants[actor.id].hidden or state.combatants[actor.id].seen)
        and state.round
        and (actor in despite_fog or not is_under_fog(state, actor))
    ]
    for actor in sorted(newcomers, key=lambda actor: state.combatants[actor.id].number):
        if actor.is_numbered:
            _take_lowest_unseen_number(act, state, actor)
        act.ledger.set(state.combatants[actor.id], "seen", True, "")
        act.entry.reveals = True
    state.recount()
    return newcomers


def is_under_fog(state: EncounterState, actor: Actor) -> bool:
    combatant = state.combatants.get(actor.id)
    return bool(state.ground and combatant and as_hex(combatant.position) in state.ground.terrain.fog)


def is_fogged(state: EncounterState, actor: Actor) -> bool:
    return not actor.owner and is_under_fog(state, actor)


def fogged(state: EncounterState) -> set[str]:
    listed = state.listed if state.ground and state.ground.terrain.fog else ()
    return {actor.id for actor in listed if is_fogged(state, actor)}


def are_all_fogged(state: EncounterState, *involved: str) -> bool:
    return all(is_fogged(state, state.actors[who]) for who in involved)


def unseen_between(state: EncounterState, *involved: str) -> set[str]:
    """Where one aims at another: the fogged are named only if one of those involved is outside the fog."""
    under_fog = fogged(state)
    return under_fog if under_fog.issuperset(involved) else under_fog.difference(involved)


def is_in_view(state: EncounterState, actor: Actor) -> bool:
    return state.is_public(actor) and not is_fogged(state, actor)


def in_view(state: EncounterState, actors: Iterable[Actor]) -> list[Actor]:
    return [actor for actor in actors if is_in_view(state, actor)]


def show_those_out_of_the_fog(act: Act, state: EncounterState) -> None:
    for actor in show_newcomers(act, state) if state.is_running else ():
        act.say(msg("{name} comes into view", name=state.name(actor)))
        act.stirs_table = True


def with_mount(state: EncounterState, rider: Actor) -> list[Actor]:
    mount = state.for_rules.mount_of(rider.id)
    return [rider, state.actors[mount]] if mount in state.combatants else [rider]


def reveal(act: Act, state: EncounterState, actor: Actor) -> None:
    for one in (pair := with_mount(state, actor)):
        act.ledger.set(state.combatants[one.id], "hidden", False, state.name(one))
    act.entry.reveals = True
    show_newcomers(act, state, despite_fog=pair)


def _take_lowest_unseen_number(act: Act, state: EncounterState, actor: Actor) -> None:
    """A gap in the numbers would count the hidden. Swaps are never undone, so no label can repeat."""
    own = state.combatants[actor.id]
    unseen = {
        body: row
        for body, row in state.combatants.items()
        if not row.seen
        and state.actors[body].is_numbered
        and state.actors[body].public_name == actor.public_name
    }
    body, lowest = min(unseen.items(), key=lambda pair: pair[1].number)
    if lowest is not own:
        if state.actors[body] in state.listed:
            act.say(
                msg(
                    "{name} and the unseen {other} trade numbers",
                    name=state.name(actor),
                    other=state.name(state.actors[body]),
                )
            )
        own.number, lowest.number = lowest.number, own.number
        Combatant.objects.bulk_update([own, lowest], ["number"])
