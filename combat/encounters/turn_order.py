"""The rules' turn order, for the loaded actors and as each viewer may know it."""

from campaign.access import onlooker
from campaign.errors import Conflict
from campaign.log.messages import worded
from campaign.models import Campaign, Seat
from characters.actors.actor import Actor
from combat.encounters.state import EncounterState
from rules.messages import msg
from rules.resolution import turn_order


def _in_order(state: EncounterState) -> list[Actor]:
    return [state.actors[who] for who in turn_order.in_order(state.for_rules)]


def _active(state: EncounterState) -> Actor | None:
    return state.actors.get(turn_order.active(state.for_rules) or "")


def _active_in_view(state: EncounterState) -> Actor | None:
    return state.actors.get(turn_order.active_in_view(state.for_rules) or "")


def in_order(state: EncounterState) -> list[Actor]:
    return state.once(_in_order)


def yet_to_roll(state: EncounterState) -> list[Actor]:
    return [state.actors[who] for who in turn_order.yet_to_roll(state.for_rules)]


def active(state: EncounterState) -> Actor | None:
    return state.once(_active)


def active_for(state: EncounterState, viewer: Seat) -> Actor | None:
    return state.once(_active if viewer.is_gm else _active_in_view)


def settled_for(state: EncounterState, viewer: Seat) -> bool:
    """When a hidden creature goes first, the players are still settling initiative."""
    return state.for_rules.turns_have_begun and (
        active(state) is None or active_for(state, viewer) is not None
    )


def marker(state: EncounterState) -> tuple[str | None, bool]:
    """All that the players know of whose turn it is."""
    table = onlooker(state.campaign)
    current = active_for(state, table)
    return current.id if current else None, settled_for(state, table)


def running_marker(campaign: Campaign) -> object:
    return marker(EncounterState.of(campaign, campaign.fight)) if campaign.fight else None


def moment(state: EncounterState, viewer: Seat, actor: Actor | None = None) -> str:
    """What a form saw: the round, the turn, and how much the actor had done and suffered."""
    current = active_for(state, viewer)
    own = f"{len(state.deeds[actor.id])}.{actor.body.damage}" if actor else "."
    return f"{state.round}.{current.id if current else ''}.{own}"


def refuse_if_stale(state: EncounterState, viewer: Seat, seen: str, actor: Actor | None = None) -> None:
    if not seen:
        return
    current = active_for(state, viewer)
    name = state.name_for(viewer, actor) if actor else ""
    reasons = (
        msg("it is now round {round}", round=state.round) if state.round else msg("the fight is over"),
        msg("it is now {name}'s turn", name=state.name_for(viewer, current))
        if current
        else msg("the turn has passed"),
        msg("{name} has acted since", name=name),
        msg("{name}'s health has changed since", name=name),
    )
    for then, now, reason in zip(
        seen.split("."), moment(state, viewer, actor).split("."), reasons, strict=False
    ):
        if then != now:
            words = msg("Not done: {reason}. This page was behind, and is current now.", reason=reason)
            raise Conflict(worded(words), "seen")
