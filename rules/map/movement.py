"""How far someone can go, and what a move costs."""

from collections import defaultdict
from dataclasses import dataclass, replace

from rules.actors.state import ActorState
from rules.map.field import Field, Token
from rules.map.hexes import YARDS, Hex, around, distance
from rules.messages import Message, msg
from rules.resolution.state import State

RUN = "run"  # The deed.
_CRAWL = 2  # Yards, while knocked down.


@dataclass(frozen=True)
class Allowance:
    """The yards that are left this round. None is no limit."""

    walking: int | None
    running: int | None  # With the action spent on it.


@dataclass(frozen=True)
class Route:
    yards: int = 0  # In all, this round.
    runs: bool = False
    objection: Message | None = None


def carrier(state: State, who: str) -> str:
    """A rider goes by the mount's Movement, and on the mount's action."""
    return state.mount_of(who) or who


def speed(actor: ActorState, *, flying: bool = False) -> int | None:
    walking = actor.movement
    if actor.is_stalled or not actor.can_act or "grappled" in actor.tags:
        return 0
    if actor.knocked_down:
        return _CRAWL
    if flying and actor.profile.flight:
        return actor.profile.flight
    return walking.value if walking else None


def allowance(actor: ActorState, token: Token, *, flying: bool = False) -> Allowance:
    if (yards := speed(actor, flying=flying or token.height > 0)) is None:
        return Allowance(None, None)
    has_run = actor.times_done(RUN) > 0
    most = yards * (2 if has_run or (actor.actions_left and not actor.knocked_down) else 1)
    return Allowance(max(0, (most if has_run else yards) - token.moved), max(0, most - token.moved))


def costs(
    state: State, field: Field, who: str, most: int | None, *, flying: bool, goal: Hex | None = None
) -> dict[Hex, int]:
    """The yards to each hex that they can stop in. Friends can be passed, and conscious foes can't."""
    own, terrain = field.tokens[who], field.terrain
    pair = who, state.mount_of(who), state.rider_of(who)
    taken, barred = set[Hex](), set[Hex]()
    for other, token in field.tokens.items():
        if other not in pair and state.actors[other].can_act and (token.height > 0) == flying:
            # Someone who stands under a large foe has to be able to get out.
            can_pass = state.actors[other].side == state.actors[who].side or own.at in token.hexes
            (taken if can_pass else barred).update(token.hexes)
    # A refusal in the fog would tell what is there.
    unknown = terrain.fog if state.actors[who].owner else frozenset()
    barred.update(unknown, terrain.walls, [own.at])
    found, waiting, yards = dict[Hex, int](), defaultdict(set, {0: {own.at}}), 0
    while waiting and goal not in found and (most is None or yards <= most):
        reached = waiting.pop(yards, set())
        found.update(dict.fromkeys(reached, yards))
        # A hex costs the same from every side, so the first way to it is the shortest.
        if steps := {at for at in around(reached) - barred if at in terrain}:
            barred |= steps
            rough = set() if flying else steps & terrain.rough
            waiting[yards + YARDS] |= steps - rough
            waiting[yards + 2 * YARDS] |= rough
        yards += YARDS
    return {at: yards for at, yards in found.items() if at == own.at or at not in taken}


def from_the_start(field: Field, who: str) -> Field:
    """A second move on the ground takes the place of the first, so that a slip of the thumb costs nothing."""
    token = field.tokens[who]
    if not (token.moved and token.origin) or token.height:
        return field
    return replace(field, tokens={**field.tokens, who: replace(token, at=token.origin, moved=0)})


def why_not_move(state: State, field: Field, who: str) -> Message | None:
    """Whoever's turn it is."""
    actor, mover = state.actors[who], carrier(state, who)
    has_acted = any(deed.takes_action and deed.key != RUN for deed in state.actors[mover].deeds + actor.deeds)
    if field.tokens[who].moved and has_acted:
        return msg("{name} has moved and acted. Splitting a move is the GM's call.", name=actor.name)
    if allowance(state.actors[mover], from_the_start(field, who).tokens[who]).running == 0:
        return msg("{name} can move no further this round.", name=actor.name)
    return None


def route(state: State, field: Field, who: str, to: Hex, height: int) -> Route:
    if objection := why_not_move(state, field, who):
        return Route(objection=objection)
    field = from_the_start(field, who)
    token, actor = field.tokens[who], state.actors[carrier(state, who)]
    flying, name = height > 0, state.actors[who].name
    left = allowance(actor, token, flying=flying)
    if height > token.height and not actor.profile.flight:
        return Route(objection=msg("{name} can't fly.", name=name))
    yards = costs(state, field, who, left.running, flying=flying, goal=to).get(to)
    yards = None if yards is None else max(yards, abs(height - token.height))
    if yards is not None and (left.running is None or yards <= left.running):
        return Route(token.moved + yards, runs=left.walking is not None and yards > left.walking)
    if left.running is None or to in field.terrain.walls or to in field.terrain.fog:
        return Route(objection=msg("{name} finds no way there.", name=name))
    return Route(objection=msg("{name} can't get there with {yards} yards.", name=name, yards=left.running))


def why_no_run_up(state: State, field: Field, rider: str, target: str) -> Message | None:
    """A charge closes in by more than the mount's Movement."""
    token, goal = field.tokens[rider], field.tokens[target].at
    needed = speed(state.actors[carrier(state, rider)], flying=token.height > 0)
    gained = YARDS * (distance(token.origin or token.at, goal) - distance(token.at, goal))
    if needed is None or min(gained, token.moved) > needed:
        return None
    return msg(
        "A charge needs a run-up of over {needed} yards, and this one has {gained}.",
        needed=needed,
        gained=max(0, gained),
    )
