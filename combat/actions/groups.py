"""Grouping like foes, parting them again, and their attack."""

from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Refused
from campaign.log.lines import Line, Tone
from campaign.log.sums import Share, Sum
from characters.actors.actor import Actor
from combat.actions.initiative import enter_order
from combat.actions.inputs import TargetsInput, TimelyInput, fight_of, find_combatant, range_field, round_of
from combat.encounters import groups, turn_order
from combat.encounters.choices import ability_named, at_range
from combat.encounters.state import EncounterState
from combat.encounters.visibility import are_all_fogged, in_view, reveal
from combat.map.aim import Aiming
from combat.resolution.group_run import attack_in_turn
from combat.resolution.store import turn_of
from rules.abilities.ability import Ability
from rules.actors.state import TurnState
from rules.limits import MAX_STEP
from rules.messages import Message, Text, msg, plural
from rules.resolution import legality
from rules.resolution.groups import Queue, attackers, is_an_attack, spread
from rules.resolution.turn_order import yet_to_act


def _named(act: Act, state: EncounterState, ids: list[UUID]) -> list[Actor]:
    if not ids:
        raise Refused(_("Choose the creatures."), "target")
    return [find_combatant(act, state, one, "target") for one in ids]


@action("group", TargetsInput)
def group(act: Act, targets: list[UUID]) -> None:
    state, _encounter = fight_of(act)
    actors = _named(act, state, targets)
    if not all(groups.are_alike(state, actors[0], one) for one in actors):
        raise Refused(_("A group is copies of one creature, with the same numbers and side."), "target")
    if not actors[1:]:
        raise Refused(_("A group takes at least two."), "target")
    for actor in actors:
        act.ledger.set(state.combatants[actor.id], "group", act.entry.number, state.name(actor))
    shown = in_view(state, actors)
    seen = groups.public_name(state, shown) if shown[1:] else None
    act.title(
        msg("{names} act as a group", names=groups.name(state, actors)),
        msg("{names} act as a group", names=seen) if seen and state.is_running else None,
    )
    _share_initiative(act, state, actors)


def _share_initiative(act: Act, state: EncounterState, actors: list[Actor]) -> None:
    """That of the next of them to act, so that nobody jumps to a count that has passed."""
    rolled = [one for one in turn_order.in_order(state) if one in actors and state[one].initiative]
    if not rolled:
        return
    to_come = set(yet_to_act(state.for_rules))
    leader = turn_of(state, next((one for one in rolled if one.id in to_come), rolled[0]))
    for actor in rolled:
        act.ledger.set(turn_of(state, actor), "initiative", leader.initiative, state.name(actor))
        act.ledger.set(turn_of(state, actor), "place", leader.place, state.name(actor))
    act.say(msg("They go at {initiative}", initiative=leader.initiative or 0))
    enter_order(act, state, {})
    act.stirs_table |= state.is_running and bool(in_view(state, actors))


@action("ungroup", TargetsInput)
def ungroup(act: Act, targets: list[UUID]) -> None:
    """Those named leave their groups, and keep this round's initiative."""
    state, _encounter = fight_of(act)
    actors = [actor for actor in _named(act, state, targets) if actor.id in state.groups()]
    if not actors:
        raise Refused(_("None of them is in a group."), "target")
    names = tuple(map(state.name, actors))
    listed = groups.name(state, actors) if names[4:] and len({one.name for one in actors}) == 1 else names
    act.title(plural("{names} acts alone", "{names} act alone", len(actors), names=listed))
    for actor in actors:
        act.ledger.set(state.combatants[actor.id], "group", 0, state.name(actor))


class GroupAttackInput(TimelyInput, TargetsInput):
    """The members are dealt out to the targets in turn."""

    actor = Id(help_text="Any member of the group.")
    ability = serializers.CharField(required=False, max_length=210, help_text="An attack, by key or name.")
    range = range_field()
    step_modifier = WholeNumber(-MAX_STEP, MAX_STEP)


@action("group_attack", GroupAttackInput)
def group_attack(
    act: Act,
    actor: UUID,
    targets: list[UUID],
    ability: str = "",
    seen: str = "",
    range: str = "",
    step_modifier: int | None = None,
) -> None:
    state, _encounter = round_of(act)
    member = find_combatant(act, state, actor, "actor")
    if member.id not in state.groups():
        raise Refused(_("%(name)s is in no group.") % {"name": state.name(member)}, "actor")
    turn_order.refuse_if_stale(state, act.seat, seen, member)
    attack = ability_named(state, member, ability)
    if not is_an_attack(attack):
        raise Refused(_("A group makes plain attacks. Use that for one member at a time."), "ability")
    shot, _band = at_range(act, member, attack, range)  # A wrong one is refused now, not in someone's answer.
    fellows = [one.id for one in groups.members(state, member)]
    ready = attackers(state.for_rules, fellows, attack.key, holding=state[member].turn is TurnState.HELD)
    if not ready:
        raise Refused(_("Nobody in the group can make that attack now."), "actor")
    aimed_at = _targets(act, state, targets, fellows, len(ready))
    dealt = _within_reach(act, state, shot, ready, aimed_at)
    if not any(legality.why_not_now(state.for_rules, who) is None for who in fellows):
        act.against_the_rules(legality.why_not_now(state.for_rules, ready[0]))
    _appear(act, state, dealt)
    _announce(act, state, attack, dealt)
    for target, own in dealt.items():
        queue = Queue(
            tuple(own),
            target,
            state.for_rules.actors[target].status,
            attack.key,
            range,
            step_modifier or 0,
            seen=_seen(state, target, own),
            is_spread=len(dealt) > 1,
        )
        attack_in_turn(act, state, queue)


def _within_reach(
    act: Act, state: EncounterState, attack: Ability, ready: list[str], targets: list[str]
) -> dict[str, list[str]]:
    """On a map, those who reach no target keep their actions."""

    def reaches(who: str, target: str) -> bool:
        aiming = Aiming.of(state, act.seat, who)
        return not (aiming and aiming.why_not_at(attack, target))

    if not (dealt := spread(ready, targets, reaches)):
        act.against_the_rules(msg("None of them is within reach."))
    return dealt or spread(ready, targets)


def _targets(act: Act, state: EncounterState, ids: list[UUID], fellows: list[str], most: int) -> list[str]:
    if not ids:
        raise Refused(_("Choose a target."), "target")
    if len(ids) > most:
        raise Refused(_("Only %(count)d can attack. Choose no more targets.") % {"count": most}, "target")
    found = [find_combatant(act, state, one, "target") for one in ids]
    for target in found:
        if target.id in fellows:
            raise Refused(_("%(name)s is one of the group.") % {"name": state.name(target)}, "target")
        if not state.is_fighting(target):
            raise Refused(_("%(name)s is not in the fight.") % {"name": state.name(target)}, "target")
    return [target.id for target in found]


def _appear(act: Act, state: EncounterState, dealt: dict[str, list[str]]) -> None:
    """All at once, since an answer can't make the entry public later."""
    appearing = [
        actor
        for target, own in dealt.items()
        for actor in (state.actors[who] for who in own)
        if not state.is_public(actor)
        and state.is_public(state.actors[target])
        and state.side(actor) != state.side(state.actors[target])
    ]
    for actor in sorted(appearing, key=lambda actor: state.combatants[actor.id].number):
        reveal(act, state, actor)
    if appearing:
        count, names, public = (
            len(appearing),
            groups.name(state, appearing),
            groups.public_name(state, appearing),
        )
        act.say(
            plural("{names} is revealed", "{names} are revealed", count, names=names),
            plural("{names} appears", "{names} appear", count, names=public or ""),
            Tone.GRAVE,
        )


def _seen(state: EncounterState, target: str, own: list[str]) -> tuple[str, ...]:
    if not state.is_public(state.actors[target]):
        return ()
    return tuple(_shown(state, target, own))


def _shown(state: EncounterState, target: str, own: list[str]) -> list[str]:
    known = (who for who in own if state.is_public(state.actors[who]))
    return [who for who in known if not are_all_fogged(state, who, target)]


def _announce(act: Act, state: EncounterState, attack: Ability, dealt: dict[str, list[str]]) -> None:
    def title(names: Text, count: int, targets: tuple[str, ...]) -> Message:
        return plural(
            "{names} attacks {targets} with {ability}",
            "{names} attack {targets} with {ability}",
            count,
            names=names,
            targets=targets,
            ability=attack.called,
        )

    everyone = [state.actors[who] for own in dealt.values() for who in own]
    shown = [state.actors[who] for target, own in dealt.items() for who in _shown(state, target, own)]
    seen = {target: _seen(state, target, own) for target, own in dealt.items()}
    known = tuple(state.public_name(state.actors[target]) or "" for target in seen if seen[target])
    public: Message | None = None
    if names := groups.public_name(state, shown):
        unaimed = plural(
            "{names} attacks with {ability}",
            "{names} attack with {ability}",
            len(shown),
            names=names,
            ability=attack.called,
        )
        public = title(names, len(shown), known) if known else unaimed
    targets = tuple(state.name(state.actors[target]) for target in dealt)
    act.title(title(groups.name(state, everyone), len(everyone), targets), public)
    count, counted = len(everyone), sum(map(len, seen.values()))
    act.lines.append(Line("", share=Share(Sum(count, count), Sum(counted, counted))))
