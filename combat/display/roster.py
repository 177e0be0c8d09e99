"""The combatants as one viewer may see them. Pages and the API get them from here alone."""

from msgspec import Struct
from msgspec.structs import replace

from campaign.access import onlooker
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.actors.effects import ShownEffect, shown_effects
from combat.encounters import groups, turn_order
from combat.encounters.state import EncounterState
from combat.encounters.visibility import fogged, is_fogged
from combat.models import Combatant
from rules.actors.state import ActorState, Status, TurnState
from rules.messages import word
from rules.resolution.turn_order import turn_state


class Numbers(Struct, frozen=True, cache_hash=True):
    damage: int
    wounds: int
    karma: int | None
    stun: int
    falls_at: int | None
    health_left: int | None
    initiative_dice: str


class Row(Struct, frozen=True, cache_hash=True):
    id: str
    name: str
    is_hero: bool
    side: str
    presence: str | None
    status: Status
    health: str
    knocked_down: bool
    effects: tuple[ShownEffect, ...]
    initiative: int | None
    must_roll: bool
    turn: str
    active: bool
    numbers: Numbers | None  # For the GM, and for a player's own hero.
    hidden: bool = False
    known_as: str = ""
    group: int = 0  # Counted from 1, for the GM alone.
    shares_roll: bool = False  # Another rolls the initiative of its group.
    follows: str = ""  # Its master's name, where the viewer knows of them.
    has_sheet: bool = False  # To a player, a character of the GM's is like any creature.
    is_surrounded: bool = False
    is_fogged: bool = False  # For the GM alone.

    @property
    def effect_tags(self) -> list[ShownEffect]:
        """One for each name."""
        return list({effect.name: effect for effect in self.effects}.values())


def roster(state: EncounterState, viewer: Seat) -> list[Row]:
    """In acting order, then the reserves and those who fled."""
    if viewer.is_gm:
        return _rows(state, viewer)
    return [
        replace(row, numbers=_numbers(state[actor], row.must_roll)) if actor.is_played_by(viewer) else row
        for row, actor in state.once(_public_rows)
    ]


def public_roster(state: EncounterState) -> tuple[Row, ...]:
    """The same for all players, so that their pages can share one rendering of it."""
    return tuple(row for row, _actor in state.once(_public_rows))


def _public_rows(state: EncounterState) -> list[tuple[Row, Actor]]:
    """Players know alike, but for the numbers of their own heroes."""
    return [(row, state.actors[row.id]) for row in _rows(state, onlooker(state.campaign))]


def _rows(state: EncounterState, viewer: Seat) -> list[Row]:
    fighting = turn_order.in_order(state) if state.encounter else []
    in_order = set(fighting)
    actors = [*fighting, *(actor for actor in state.listed if actor not in in_order)]
    active = turn_order.active_for(state, viewer)
    rows = {one.id: row_for(state, viewer, one, active) for one in actors if state.knows_of(viewer, one)}
    under_fog = set() if viewer.is_gm else fogged(state)
    # They come last and as they joined, since a place in the order would tell who still stands.
    masked = [_out_of_sight(rows[one.id]) for one in state.listed if one.id in under_fog and one.id in rows]
    return [*(row for who, row in rows.items() if who not in under_fog), *masked]


def _out_of_sight(row: Row) -> Row:
    """What befalls a foe under the fog would tell the players where it is."""
    return replace(
        row,
        presence=Combatant.Presence.FIGHTING.value,
        status=Status.ACTIVE,
        health=word("out of sight"),
        knocked_down=False,
        effects=(),
        initiative=None,
        must_roll=False,
        turn="",
        is_surrounded=False,
    )


def row_for(state: EncounterState, viewer: Seat, actor: Actor, active: Actor | None) -> Row:
    now, combatant = state[actor], state.combatants.get(actor.id)
    initiative = now.initiative
    running_round = state.round if state.is_running else 0
    in_round = bool(state.round) and state.is_fighting(actor)
    must_roll = in_round and initiative is None and now.status is Status.ACTIVE

    def name(who: str) -> str | None:
        return state.name_for(viewer, state.actors[who]) if who in state.actors else None

    return Row(
        id=actor.id,
        name=state.name_for(viewer, actor),
        is_hero=actor.is_hero,
        side=state.side(actor),
        presence=state.presence(actor),
        status=now.status,
        health=now.health_in_words,
        knocked_down=actor.body.knocked_down,
        effects=tuple(shown_effects(actor, running_round, for_gm=viewer.is_gm, name=name)),
        initiative=initiative,
        must_roll=must_roll,
        turn=_turn(state, viewer, actor, active) if in_round and initiative else "",
        active=actor is active,
        numbers=_numbers(state[actor], must_roll) if actor.is_played_by(viewer) else None,
        hidden=viewer.is_gm and combatant is not None and (combatant.hidden or _is_unseen(state, actor)),
        known_as=_known_as(state, actor) if viewer.is_gm and actor.public_name != actor.name else "",
        has_sheet=actor.character is not None and (actor.is_hero or viewer.is_gm),
        group=state.once(_group_numbers).get(actor.id, 0) if viewer.is_gm else 0,
        shares_roll=viewer.is_gm and must_roll and actor not in state.once(_rollers),
        is_surrounded=now.is_surrounded,
        is_fogged=viewer.is_gm and is_fogged(state, actor),
        follows=state.name_for(viewer, actor.master) if actor.master else "",
    )


def _turn(state: EncounterState, viewer: Seat, actor: Actor, active: Actor | None) -> str:
    """A creature on which the players' marker rests seems to be still at it, or they would know why."""
    is_cover = actor is active and not (viewer.is_gm or actor.owner)
    return TurnState.OPEN if is_cover else turn_state(state.for_rules, actor.id)


def _group_numbers(state: EncounterState) -> dict[str, int]:
    firsts = sorted({state[group[0]].joined for group in state.groups().values()})
    return {who: firsts.index(state[group[0]].joined) + 1 for who, group in state.groups().items()}


def _rollers(state: EncounterState) -> set[Actor]:
    return set(groups.rollers(state, turn_order.yet_to_roll(state)))


def _known_as(state: EncounterState, actor: Actor) -> str:
    """A character's own name has no number, so the GM reads it here."""
    return (state.public_name(actor) if actor.character else None) or actor.public_name


def _numbers(now: ActorState, must_roll: bool) -> Numbers:
    return Numbers(
        damage=now.damage,
        wounds=now.wounds,
        karma=now.karma if (now.owner and not now.master) or now.profile.karma else None,
        stun=now.stun,
        falls_at=now.falls_at,
        health_left=now.health_left,
        initiative_dice=now.initiative_pool.written if must_roll else "",
    )


def _is_unseen(state: EncounterState, actor: Actor) -> bool:
    """One who has been under a map's fog from the start."""
    return bool(state.ground) and state.is_running and state.is_fighting(actor) and not state.is_public(actor)
