"""Rolling initiative, and moving from round to round."""

from dataclasses import replace
from uuid import UUID, uuid4

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.access import require_gm
from campaign.actions.clock import move_clock
from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id, TypedRoll
from campaign.errors import Conflict, Refused
from campaign.log.lines import Line, Open
from characters.access import require_control
from characters.actors.actor import Actor
from combat.actions.answer import DiceInput, roll_now
from combat.actions.inputs import TimelyInput, find_combatant, round_of
from combat.encounters import groups, turn_order
from combat.encounters.state import EncounterState
from combat.encounters.visibility import in_view
from combat.models import Encounter, Turn
from combat.resolution.karma import wants_karma
from combat.resolution.narrator import Narrator
from combat.resolution.run import Run
from combat.resolution.store import open_turns, turn_of
from rules.dice.rolls import Roll, Typed
from rules.messages import msg, word
from rules.resolution import rounds
from rules.resolution.events import TookPlace
from rules.resolution.initiative import rolled
from rules.resolution.stances import left_on, stance_taken
from rules.resolution.turn_order import place, yet_to_act

# An initiative, and where the GM has moved it in the order.
Count = tuple[int, tuple[int, ...]]


class InitiativeInput(DiceInput):
    actor = Id(required=False, help_text="Without one, all who haven't rolled do so.")
    totals = serializers.DictField(
        child=TypedRoll(), required=False, help_text="A combatant's id → real dice."
    )
    round = serializers.IntegerField(required=False, help_text="The round that the caller saw.")


@action("initiative", InitiativeInput, for_players=True)
def initiative(
    act: Act,
    actor: UUID | None = None,
    totals: dict[str, Typed | None] | None = None,
    round: int | None = None,
    roll: Typed | None = None,
    karma: bool = False,
    typed_only: bool = False,
) -> None:
    state, encounter = round_of(act)
    if round not in (None, state.round):
        raise Conflict(_("Not done: it is now round %(round)s.") % {"round": state.round}, "round")
    if not actor:
        require_gm(act.seat)
        act.announce(msg("Initiative for round {round}", round=state.round))
        roll_for_the_rest(act, state, encounter, totals or {})
        return
    who = require_control(act.seat, find_combatant(act, state, actor, "actor"))
    if who not in turn_order.yet_to_roll(state):
        raise Conflict(_("%(name)s has no initiative to roll.") % {"name": state.name(who)}, "actor")
    act.entry.actor = actor
    named = next(iter(in_view(state, [who, *groups.fighting_with(state, who)])), who)
    Narrator(act, state).headline(named, msg("{name} rolls initiative"))
    pool = state[who].initiative_pool
    made = {
        roller: roll_now(act, state[who], pool, roll, karma=karma, typed_only=typed_only)
        for roller in groups.rollers(state, [who])
    }
    enter_order(act, state, made)
    if not turn_order.yet_to_roll(state):
        _settle(act, state, encounter)


def roll_for_the_rest(
    act: Act, state: EncounterState, encounter: Encounter, totals: dict[str, Typed | None]
) -> None:
    waiting = turn_order.yet_to_roll(state)
    if not waiting and state.for_rules.turns_have_begun:
        raise Conflict(_("Everyone has rolled initiative."))
    for actor_id in [actor_id for actor_id, typed in totals.items() if typed is not None]:
        if (actor := state.find(act.seat, actor_id, f"totals.{actor_id}")) not in waiting:
            act.warn(msg("{name} had rolled already, and keeps that initiative.", name=state.name(actor)))
    rolls = {
        actor: initiative_roll(act, actor, _typed_for(state, actor, totals))
        for actor in groups.rollers(state, waiting)
    }
    enter_order(act, state, rolls)
    _settle(act, state, encounter)


def _typed_for(state: EncounterState, roller: Actor, totals: dict[str, Typed | None]) -> Typed | None:
    """Any member's total is the group's."""
    typed = {totals.get(member.id) for member in groups.members(state, roller)} - {None}
    if len(typed) > 1:
        words = _("%(name)s's group has one initiative. Type one total.") % {"name": state.name(roller)}
        raise Refused(words, f"totals.{roller.id}")
    return typed.pop() if typed else None


def initiative_roll(act: Act, actor: Actor, typed: Typed | None) -> Roll:
    pool = actor.state.initiative_pool
    if wants_karma(act, actor.state, pool, asked=False):
        pool = actor.profile.with_karma(pool)
    return act.roll(pool, typed, f"totals.{actor.id}")


def enter_order(act: Act, state: EncounterState, rolls: dict[Actor, Roll]) -> None:
    """A newcomer never moves the marker: one whose count has passed waits, unless the GM lets them act.

    Whoever is in a group takes its initiative, from these rolls or from earlier in the round.
    """
    before, active = state.for_rules, turn_order.active(state)
    under_way = before.turns_have_begun and any(
        state[actor].initiative for actor in turn_order.in_order(state)
    )
    sharing = _sharing(state, rolls)
    counts = {actor: (roll.total, state[actor].place) for actor, roll in rolls.items()} | sharing
    places = {
        actor: place(replace(state[actor], initiative=total, place=moved))
        for actor, (total, moved) in counts.items()
    }
    now_at = place(state[active]) if active else None
    open_turns(state, list(counts))
    for actor in sorted(counts, key=places.__getitem__):
        _tell_count(act, state, actor, rolls, sharing)
        if actor in sharing and (moved := sharing[actor][1]):
            act.ledger.set(turn_of(state, actor), "place", list(moved), state.name(actor))
        if under_way and (not now_at or places[actor] < now_at):
            name = state.name(actor)
            act.ledger.set(
                turn_of(state, actor), "state", Turn.State.MISSED.value, msg("{name}'s turn", name=name)
            )
            act.say(msg("{name}'s count has passed: “Act now”, or next round", name=name))
    events = [
        event for actor, roll in rolls.items() for event in rolled(before.actors[actor.id], actor.id, roll)
    ]
    shared = (TookPlace(actor.id, total) for actor, (total, _moved) in sharing.items())
    Run(act, state).play(first=[*events, *shared])


def _sharing(state: EncounterState, rolls: dict[Actor, Roll]) -> dict[Actor, Count]:
    found: dict[Actor, Count] = {}
    for actor in (one for one in turn_order.yet_to_roll(state) if one not in rolls):
        if roller := next((one for one in groups.members(state, actor) if one in rolls), None):
            found[actor] = rolls[roller].total, ()
        elif fellow := groups.with_initiative(state, actor):
            found[actor] = state[fellow].initiative or 0, state[fellow].place
    return found


def _tell_count(
    act: Act, state: EncounterState, actor: Actor, rolls: dict[Actor, Roll], sharing: dict[Actor, Count]
) -> None:
    together = [one for one in groups.members(state, actor) if one in rolls or one in sharing]
    if actor in rolls and together[1:]:
        names = groups.name(state, together), groups.public_name(state, in_view(state, together))
        act.lines.append(Line(*names, roll=rolls[actor], open=Open.TOTAL))
    elif actor in rolls:
        Narrator(act, state).rolled(actor, "", rolls[actor], named=True)
    elif not any(one in rolls for one in together):
        Narrator(act, state).tell(actor, msg("{name} goes at {initiative}", initiative=sharing[actor][0]))


def _settle(act: Act, state: EncounterState, encounter: Encounter) -> None:
    act.ledger.set(encounter, "settled_round", max(state.round, encounter.settled_round), word("Initiative"))
    act.stirs_table = True


class RoundInput(TimelyInput):
    roll_all = serializers.BooleanField(required=False, help_text="Also roll everyone's initiative.")


@action("next_round", RoundInput)
def next_round(act: Act, seen: str = "", roll_all: bool = False) -> None:
    state, encounter = round_of(act)
    turn_order.refuse_if_stale(state, act.seat, seen)
    if not state.is_running:
        raise Refused(_("Resume the fight first."))
    if skipped := tuple(state.for_rules.actors[who].name for who in yet_to_act(state.for_rules)):
        act.warn(msg("Yet to act in round {round}: {names}.", round=state.round, names=skipped))
    Run(act, state).play(first=rounds.as_a_round_ends(state.for_rules))
    move_clock(act, act.rules.round_seconds)
    begin_round(act, state, encounter, roll_all=roll_all)


def begin_round(act: Act, state: EncounterState, encounter: Encounter, *, roll_all: bool) -> None:
    act.ledger.set(encounter, "round", encounter.round + 1, word("The fight"))
    state.turn_to(encounter.round)
    act.entry.round, act.entry.turn = encounter.round, None
    act.announce(msg("Round {round}", round=encounter.round))
    for task in list(rounds.as_a_round_begins(state.for_rules, str(act.entry.pk))):
        Run(act, state).play((task,))
    now = state.for_rules
    for who, actor in now.actors.items():
        held = {effect.stance for effect in actor.effects}
        for talent in (talent for talent in left_on(actor) if talent.key not in held):
            Run(act, state).play(first=stance_taken(now, who, talent, str(uuid4())))
    if roll_all and turn_order.yet_to_roll(state):
        roll_for_the_rest(act, state, encounter, {})
