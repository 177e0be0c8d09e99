"""What one hero or creature can do now, and to whom."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.log.messages import term, worded
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.actors.wielding import as_if_drawn
from combat.display.marks import Marks
from combat.display.moves import Choice, Move, in_front, moves_of
from combat.encounters import turn_order
from combat.encounters.choices import CLOSE, SHORT
from combat.encounters.state import EncounterState
from combat.map.aim import Aiming
from rules.abilities.ability import Ability
from rules.abilities.conditions import IMMUNE, IMMUNITIES, is_about_another, is_of_the_attempt
from rules.abilities.part_summary import parts_in_words
from rules.abilities.parts import PartKind
from rules.abilities.schema import AT_ACTORS, AT_SEVERAL, Trigger
from rules.abilities.summary import summary_of
from rules.abilities.terms import Kind
from rules.actors.state import ActorState, Habit, fits
from rules.dice.modifiers import Figure
from rules.resolution import legality
from rules.resolution.attempts import Attempt, Casting
from rules.resolution.summoning import highest_rating

TILES_ON_A_PHONE, TILES_FOR_THE_GM = 7, 15  # With "All moves", whole rows.


@dataclass(frozen=True)
class Switch:
    """A stance to take, or a boost to put into a roll."""

    key: str
    name: str
    summary: str
    on: bool = False
    steps: int = 0  # That a boost adds to the first roll that it changes.
    left_on: bool | None = None  # None for one that can't be.


@dataclass(frozen=True)
class Panel:
    actor_id: str
    moves: list[Move]
    front: list[Move]
    move: Move
    chosen: Choice
    ticks_for: str
    marks: Marks
    objection: str
    actions_left: int
    moment: str
    talents: list[Switch]  # For initiative.
    options: list[Switch]
    situations: list[Switch]
    ranges: list[tuple[str, str]]
    damage_talents: list[Switch]  # One at most.
    boosts: list[Switch]
    stats: dict[str, Figure]
    notes: str
    immunities: list[str]
    castings: dict[Casting, str]
    needs_casting: bool  # The spell is in no matrix.
    reaches: int  # How many targets its user may tick. 0 is as many as its extras buy.

    @property
    def declared(self) -> list[str]:
        return [stance.name for stance in self.options if stance.on]

    @property
    def takes_effect_karma(self) -> bool:
        return bool(self.damage_talents or (self.chosen.effect_pool and self.chosen.effect_pool.karma))

    @property
    def highest_rating(self) -> int:
        return highest_rating(self.chosen.ability)

    @property
    def at_actors(self) -> bool:
        return self.chosen.ability.definition.aim in AT_ACTORS

    @property
    def at_several(self) -> bool:
        return self.chosen.ability.definition.aim in AT_SEVERAL


def panel_for(
    state: EncounterState,
    viewer: Seat,
    actor: Actor,
    key: str,
    *,
    limit: int = TILES_FOR_THE_GM,
    on_sheet: bool = False,
    ticked: Mapping[str, Collection[str]] | None = None,
) -> Panel:
    """`ticked` has the boosts that are ticked on the page, under its panel's `ticks_for`."""
    now, moves = state[actor], moves_of(state, viewer, actor, by_use=on_sheet)
    front = in_front(moves, limit, ready_only=on_sheet and actor is turn_order.active_for(state, viewer))
    named = ((move, choice) for move in moves for choice in move.choices if choice.ability.key == key)
    move, chosen = next(named, (front[0], front[0].next))
    if not any(one is move for one in front):
        front = [*front[: limit - 1], move]
    # A spell that is in no matrix is offered the other ways of casting, in place of an objection.
    has_other_ways = now.ruleset.strict_casting and not now.holds(chosen.ability.spell)
    casting = Casting.RAW if has_other_ways else Casting.MATRIX
    objections = legality.objections(state.for_rules, Attempt(chosen.ability, actor.id, casting=casting))
    held, stances = {effect.stance for effect in now.effects}, now.stances.values()
    boosts = _boosts(state, viewer, actor, chosen.ability)
    usual = legality.with_those_left_on(state.for_rules, Attempt(chosen.ability, actor.id)).boosts
    ticks_for = f"{chosen.ability.key}+{len(boosts)}"  # A boost that has just come up was not left unticked.
    if ticked and ticks_for in ticked:
        usual = tuple(boost for boost in boosts if boost.key in ticked[ticks_for])
        chosen = replace(chosen, boosts=usual)
    declared = [
        _switch(now, s, on=s.key in held) for s in stances if s.definition.trigger is Trigger.DECLARED
    ]
    definition = chosen.ability.definition
    is_cast = chosen.ability.spell and now.profile.needs_matrices and not definition.handled_by("attune")
    buys_targets = any(
        one.buys == "targets" for one in (*definition.extra_successes, *definition.extra_threads)
    )
    return Panel(
        actor_id=actor.id,
        moves=moves,
        front=front,
        move=move,
        chosen=chosen,
        ticks_for=ticks_for,
        marks=Marks(state, viewer, actor, chosen.ability, chosen),
        objection=worded(objections[0]) if objections else "",
        actions_left=now.actions_left,
        moment=turn_order.moment(state, viewer, actor),
        talents=[switch for switch in declared if switch.left_on is not None],
        options=[switch for switch in declared if switch.left_on is None],
        situations=[
            _switch(now, s, on=s.key in held) for s in stances if s.definition.trigger is Trigger.SITUATION
        ],
        ranges=ranges_for(state, viewer, actor, chosen.ability) if chosen.ability.kind is Kind.ATTACK else [],
        damage_talents=[
            _switch(now, boost, on=boost in usual) for boost in boosts if boost.definition.group == "damage"
        ],
        boosts=[
            _switch(now, boost, on=boost in usual) for boost in boosts if boost.definition.group != "damage"
        ],
        stats=now.stats,
        notes=now.profile.notes,
        immunities=[term(one) for one in IMMUNITIES if IMMUNE + one in now.profile.tags],
        castings=_castings(is_held=now.holds(chosen.ability.spell))
        if is_cast and now.ruleset.strict_casting
        else {},
        needs_casting=not now.holds(chosen.ability.spell),
        reaches=0 if buys_targets else chosen.ability.most_targets,
    )


def _castings(*, is_held: bool) -> dict[Casting, str]:
    return {
        **({Casting.MATRIX: _("A matrix")} if is_held else {}),
        Casting.RAW: pgettext("casting", "Raw"),
        Casting.GRIMOIRE: _("Own grimoire"),
        Casting.FOREIGN_GRIMOIRE: _("Another's"),
    }


def _switch(now: ActorState, ability: Ability, *, on: bool = False) -> Switch:
    sure = (part for part in ability.parts if part.is_on_rolls and all(map(is_of_the_attempt, part.when)))
    added = [part for part in sure if part.kind is PartKind.ADD and part.amount]
    steps = sum(part.amount for part in added if part.what == added[0].what)
    if ability.kind is Kind.OPTION:
        return Switch(
            ability.key, worded(ability.called), worded(parts_in_words(ability.parts, now.ruleset)), on
        )
    left_on = now.habit(ability) is Habit.ALWAYS
    return Switch(
        ability.key, worded(ability.called), worded(summary_of(ability, now.ruleset)), on, steps, left_on
    )


def _boosts(state: EncounterState, viewer: Seat, actor: Actor, ability: Ability) -> list[Ability]:
    own = actor.profile.triggered_by(Trigger.ROLL) if ability.is_deed else ()
    armed = as_if_drawn(state.for_rules, actor, ability)
    foes = armed.foes_of(actor.id) if armed.round and not viewer.is_gm else []  # The GM may allow it anyway.

    def is_of_use(boost: Ability) -> bool:
        whom = foes if foes and any(map(is_about_another, boost.definition.when)) else [None]
        return any(not legality.why_not_boost(armed, actor.id, boost, foe) for foe in whom)

    return [boost for boost in own if fits(boost, ability) and is_of_use(boost)]


def ranges_for(state: EncounterState, viewer: Seat, actor: Actor, attack: Ability) -> list[tuple[str, str]]:
    """On a map, a player has a say only for a creature."""
    ranges = _ranges_of(state[actor], attack)
    if not (ranges and Aiming.of(state, viewer, actor.id)):
        return ranges
    has_a_say = viewer.is_gm or not actor.character
    return [("", _("By the map")), *(one for one in ranges if one[0] != CLOSE)] if has_a_say else []


def _ranges_of(now: ActorState, attack: Ability) -> list[tuple[str, str]]:
    """A stat block doesn't say which attacks are shot, so any of a creature's can be."""
    bands = now.ruleset.ranges
    weapon = next((weapon for weapon in now.profile.weapons if weapon.tags[0] in attack.gear), None)
    if not (bands and weapon and weapon.fits(("ranged",))):
        return []
    yards = {SHORT: weapon.short_range, "long": weapon.long_range}
    bounded = {SHORT: _("Short, to %(yards)d yd"), "long": _("Long, to %(yards)d yd")}
    names = {SHORT: _("Short range"), **{band.key: worded(band.called) for band in bands}}
    return [
        *([] if weapon.wielded else [(CLOSE, _("Close combat"))]),
        *(
            (key, bounded[key] % {"yards": yards[key]} if yards.get(key) else name)
            for key, name in names.items()
        ),
    ]
