"""Who is in the fight: joining, arriving from reserve, fleeing, leaving."""

from uuid import UUID

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id, TypedRoll
from campaign.errors import Refused
from characters.actors.actor import Actor, load_state
from characters.models import Body
from combat.actions.initiative import enter_order, initiative_roll
from combat.actions.inputs import (
    CombatantInput,
    TargetsInput,
    fight_of,
    find_combatant,
    rating_field,
    round_of,
)
from combat.actions.riding import see_to_riders
from combat.actions.turns import TurnInput, whose_turn
from combat.creatures.copies import actors_for
from combat.encounters import groups, turn_order
from combat.encounters.followers import with_followers
from combat.encounters.places import place_for
from combat.encounters.state import EncounterState
from combat.encounters.visibility import show_newcomers
from combat.map.placement import place_newcomers
from combat.models import Combatant, Copy, Encounter
from combat.resolution.narrator import Narrator
from rules.actors.spirits import at_rating
from rules.dice.rolls import Typed
from rules.limits import MAX_COMBATANTS
from rules.messages import Argument, Message, msg, plural
from rules.resolution import legality

Presence = Combatant.Presence


class JoinInput(Input):
    creature = Id(required=False)
    returning = Id(
        required=False, help_text="A hero, a character of the GM's, or a foe from an earlier fight."
    )
    public_name = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="A new one for a character of the GM's."
    )
    count = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_COMBATANTS,
        error_messages={"max_value": gettext_lazy("An encounter holds at most {max_value} combatants.")},
    )
    rating = rating_field()
    hidden = serializers.BooleanField(required=False)
    reserve = serializers.BooleanField(required=False)
    grouped = serializers.BooleanField(required=False, help_text="Two or more copies join as a group.")
    side = serializers.ChoiceField(Combatant.Side.choices, required=False)


@action("join", JoinInput)
def join(
    act: Act,
    creature: UUID | None = None,
    returning: UUID | None = None,
    count: int = 1,
    rating: int | None = None,
    hidden: bool = False,
    reserve: bool = False,
    grouped: bool = False,
    side: str = Combatant.Side.FOES,
    public_name: str = "",
) -> None:
    state, encounter = fight_of(act)
    if len(state.listed) + (1 if returning else count) > MAX_COMBATANTS:
        raise Refused(
            _("An encounter holds at most %(most)s combatants.") % {"most": MAX_COMBATANTS}, "count"
        )
    actors = (
        [_returning(act, state, returning)] if returning else _copies(act, state, creature, count, rating)
    )
    if public_name and (character := actors[0].character) and not actors[0].owner:
        act.ledger.set(character, "public_name", public_name, actors[0].name)
        actors[0].public_name = public_name
    actors = with_followers(state, actors)
    presence = Presence.RESERVE if reserve else Presence.FIGHTING
    group = act.entry.number if grouped and actors[1:] and not returning else 0
    _give_places(
        act, state, encounter, actors, hidden=hidden, side=str(side), presence=presence.value, group=group
    )
    _arrive(act, state, actors, in_reserve=not state.is_fighting(actors[0]))


def _copies(
    act: Act, state: EncounterState, creature_id: UUID | None, count: int, rating: int | None
) -> list[Actor]:
    creature = act.campaign.creatures.filter(pk=creature_id).first() if creature_id else None
    if not creature:
        raise Refused(_("Choose a creature from this campaign's bestiary."), "creature")
    figures = at_rating(creature.stat_block(), rating) if rating else creature.stat_block()
    block, public_name = msgspec.to_builtins(figures), creature.public_name or creature.name
    bodies = Body.objects.bulk_create(
        Body(campaign=act.campaign, karma=figures.karma) for _copy in range(count)
    )
    copies = [
        Copy(body=body, name=creature.name, public_name=public_name, stat_block=block) for body in bodies
    ]
    Copy.objects.bulk_create(copies)
    actors = actors_for(act.campaign, bodies)
    load_state(act.campaign, actors)
    return actors


def _returning(act: Act, state: EncounterState, body_id: UUID) -> Actor:
    if str(body_id) in state.actors:
        actor = state.find(act.seat, body_id, "returning")
        if actor in state.listed:
            raise Refused(_("%(name)s is in this fight already.") % {"name": state.name(actor)}, "returning")
        return actor
    copy = Copy.objects.filter(body__campaign=act.campaign, pk=body_id).select_related("body").first()
    if not copy or copy.body.is_gone(act.campaign.clock):
        raise Refused(_("Nobody like that has fought in this campaign."), "returning")
    return actors_for(act.campaign, [copy.body])[0]


def _give_places(
    act: Act, state: EncounterState, encounter: Encounter, actors: list[Actor], **standing: object
) -> None:
    newcomers = [actor for actor in actors if actor.id not in state.combatants]
    for actor in (actor for actor in actors if actor.id in state.combatants):
        combatant = state.combatants[actor.id]
        act.ledger.set(combatant, "archived", 0, "")
        for field, value in ({"presence": Presence.FIGHTING.value} if actor.owner else standing).items():
            act.ledger.set(combatant, field, value, state.name(actor))
    act.ledger.create(*[place_for(state, encounter, actor, **standing) for actor in newcomers])


class ArriveInput(TargetsInput):
    roll = TypedRoll(help_text="Real dice for their initiative.")


@action("arrive", ArriveInput)
def arrive(act: Act, targets: list[UUID], roll: Typed | None = None) -> None:
    """Bring in some who are in reserve or have fled; with no target, all the reserves."""
    state, _encounter = fight_of(act)
    named = [find_combatant(act, state, target, "target") for target in targets]
    actors = named or [actor for actor in state.listed if state.presence(actor) == Presence.RESERVE]
    actors = [
        one for one in with_followers(state, actors) if one in state.listed and not state.is_fighting(one)
    ]
    if not actors:
        raise Refused(_("Nobody is waiting to arrive."), "target")
    for actor in actors:
        act.ledger.set(state.combatants[actor.id], "presence", Presence.FIGHTING.value, state.name(actor))
    _arrive(act, state, actors, roll)


def _arrive(
    act: Act,
    state: EncounterState,
    actors: list[Actor],
    typed: Typed | None = None,
    *,
    in_reserve: bool = False,
) -> None:
    place_newcomers(act, state)
    if state.is_running:
        show_newcomers(act, state)
    seen = [name for actor in actors if state.is_running and (name := state.public_name(actor))]
    act.title(
        _joining([state.name(actor) for actor in actors], in_reserve=in_reserve),
        _joining(seen) if seen else None,
    )
    if state.for_rules.turns_have_begun:
        # A player rolls their own, and so does a GM with real dice.
        by_hand = typed is None and act.may_wait and act.gm_rolls_real_dice
        rolling = [b for b in turn_order.yet_to_roll(state) if b in actors and not (b.owner or by_hand)]
        enter_order(
            act,
            state,
            {actor: initiative_roll(act, actor, typed) for actor in groups.rollers(state, rolling)},
        )


def _joining(names: list[str], *, in_reserve: bool = False) -> Message:
    listed: Argument = msg("{first} to {last}", first=names[0], last=names[-1]) if names[4:] else tuple(names)
    if in_reserve:
        return plural("{names} joins in reserve", "{names} join in reserve", len(names), names=listed)
    return plural("{names} joins", "{names} join", len(names), names=listed)


@action("flee", TurnInput, for_players=True)
def flee(act: Act, actor: UUID | None = None, seen: str = "") -> None:
    state, _encounter = round_of(act)
    who = whose_turn(act, state, actor, seen)
    if not act.seat.is_gm:
        act.against_the_rules(legality.why_not_now(state.for_rules, who.id))
    Narrator(act, state).headline(who, msg("{name} flees"))
    in_the_saddle = filter(None, (state.for_rules.mount_of(who.id), state.for_rules.rider_of(who.id)))
    for one in (who, *(state.actors[other] for other in in_the_saddle)):
        act.ledger.set(state.combatants[one.id], "presence", Presence.FLED.value, state.name(one))


@action("remove", CombatantInput)
def remove(act: Act, target: UUID) -> None:
    state, _encounter = fight_of(act)
    actor = find_combatant(act, state, target, "target")
    Narrator(act, state, secret=not state.is_running, unseen=()).headline(
        actor, msg("{name} is out of the fight")
    )
    for one in (one for one in with_followers(state, [actor]) if one.id in state.combatants):
        act.ledger.set(state.combatants[one.id], "presence", Presence.REMOVED.value, state.name(one))
    if state.is_running:  # Any other fight sees to its riders when it starts.
        see_to_riders(act, state)
