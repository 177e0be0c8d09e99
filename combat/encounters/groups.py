"""Like foes who share an initiative and a click."""

from collections.abc import Iterable

from characters.actors.actor import Actor
from combat.encounters.state import EncounterState
from combat.encounters.visibility import in_view
from rules.messages import Text, msg


def members(state: EncounterState, actor: Actor) -> list[Actor]:
    """Its group as they joined, or itself alone."""
    return state.groups().get(actor.id, [actor])


def fighting_with(state: EncounterState, actor: Actor) -> list[Actor]:
    return [one for one in members(state, actor) if one is actor or state.is_fighting(one)]


def can_be_grouped(actor: Actor) -> bool:
    return not (actor.character or actor.master)


def are_alike(state: EncounterState, one: Actor, other: Actor) -> bool:
    if not (can_be_grouped(one) and can_be_grouped(other)):
        return False
    return (one.name, state.side(one), one.profile) == (other.name, state.side(other), other.profile)


def kinds(state: EncounterState) -> list[list[Actor]]:
    """Those who could be grouped, with their like."""
    found: list[list[Actor]] = []
    for actor in filter(can_be_grouped, state.listed):
        if kind := next((kind for kind in found if are_alike(state, kind[0], actor)), None):
            kind.append(actor)
        else:
            found.append([actor])
    return [kind for kind in found if kind[1:]]


def with_initiative(state: EncounterState, actor: Actor) -> Actor | None:
    """A member who has this round's initiative already."""
    return next((one for one in members(state, actor) if state[one].initiative), None)


def rollers(state: EncounterState, waiting: Iterable[Actor]) -> list[Actor]:
    """One rolls for each group: one in view, so that the players' log has the roll that they go by."""
    waiting = list(waiting)
    first: dict[Actor, Actor] = {}
    for actor in (*in_view(state, waiting), *waiting):
        first.setdefault(members(state, actor)[0], actor)
    chosen = {actor for actor in first.values() if not with_initiative(state, actor)}
    return [actor for actor in waiting if actor in chosen]


def name(state: EncounterState, actors: list[Actor]) -> Text:
    if not actors[1:]:
        return state.name(actors[0])
    return msg("{name} × {count}", name=actors[0].name, count=len(actors))


def public_name(state: EncounterState, actors: list[Actor]) -> Text | None:
    seen = list(filter(state.is_public, actors))
    if not seen[1:]:
        return state.public_name(seen[0]) if seen else None
    return msg("{name} × {count}", name=seen[0].public_name, count=len(seen))
