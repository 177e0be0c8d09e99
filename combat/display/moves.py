"""An actor's abilities as tiles, the likeliest first."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.cache.values import cached
from campaign.language.names import named
from campaign.log.messages import worded
from campaign.models import Campaign, Seat
from characters.actors.actor import Actor
from characters.sheets.gear import weapon_note
from characters.sheets.spells import Threads, step_name, threads_of
from combat.encounters.state import EncounterState
from combat.models import Deed
from rules.abilities.ability import Ability
from rules.abilities.basic import stands_up
from rules.abilities.conditions import OWN_ANIMAL
from rules.abilities.operations import Handler
from rules.abilities.schema import Against, Aim, Trigger
from rules.abilities.summary import summary_of
from rules.abilities.terms import Kind, Wielding
from rules.actors.from_sheet import UNARMED
from rules.actors.spell_steps import next_step
from rules.actors.state import ActorState, Status, effect_of, test_of
from rules.dice.rolls import Pool
from rules.messages import Message
from rules.resolution import legality
from rules.resolution.attempts import Casting
from rules.resolution.summoning import terms_of

_RECENT_DEEDS = 100  # A hero's habits change as they gain talents.


@dataclass(frozen=True)
class Choice:
    """One ability, with what it would roll now."""

    ability: Ability
    now: ActorState
    boosts: tuple[Ability, ...] | None = None  # Those that are ticked. Otherwise, those that are left on.

    @cached_property
    def pool(self) -> Pool | None:
        if self.boosts is None or not self.ability.step:
            return self.now.test_pool(self.ability)
        return self.now.holding(self.boosts).pool(test_of(self.ability))

    @cached_property
    def effect_pool(self) -> Pool | None:
        if self.boosts is None or not self.ability.effect_step:
            return self.now.effect_pool(self.ability)
        return self.now.holding(self.boosts).pool(effect_of(self.ability))

    @cached_property
    def summary(self) -> str:
        return worded(summary_of(self.ability, self.now.ruleset))

    @property
    def short_name(self) -> str:
        """Among the others of its tile."""
        if self.ability.spell:
            return step_name(self.ability)
        weapons = (one.name for one in self.now.profile.weapons if one.id == self.ability.weapon)
        shown = weapons if self.ability.is_natural_attack else map(named, weapons)
        return next(shown, _("Unarmed"))


@dataclass(frozen=True)
class Move:
    """One tile: an ability, a spell with its weaving and attuning, or an extra attack with each weapon."""

    key: str
    choices: list[Choice]
    next: Choice
    spell: Choice | None
    objection: Message | None
    is_likely: bool
    is_follow_up: bool
    is_pinned: bool
    note: str

    @property
    def name(self) -> str:
        return worded((self.spell or self.next).ability.called)

    @property
    def threads(self) -> Threads | None:
        return threads_of(self.spell.now, self.spell.ability) if self.spell else None


def moves_of(state: EncounterState, viewer: Seat, actor: Actor, *, by_use: bool) -> list[Move]:
    """What can be done now comes first: follow-ups, then pins, then by use."""
    now, grouped = state[actor], defaultdict(list)
    is_talking = not state.encounter and actor.is_hero and any(map(state.is_met, state.actors.values()))
    for ability in now.able.abilities:
        if ability.is_interaction_test and not is_talking:
            continue
        if _is_offered(now, ability, viewer) and _has_the_animal(state, actor, ability):
            grouped[ability.spell or ability.deed_key].append(ability)
    moves = [_move(state, actor, key, abilities) for key, abilities in grouped.items()]
    uses = _uses(viewer.campaign, actor.body.pk) if by_use else Counter()
    attacks = (one.next.ability for one in moves if one.is_likely and _is_at_hand(actor, one.next.ability))
    best = max(attacks, key=_weight, default=None)

    def order(move: Move) -> tuple[int, ...]:
        ability = move.next.ability
        is_early = ability.is_extra_attack and not move.is_follow_up
        return (
            bool(move.objection),
            not stands_up(ability),
            not (is_talking and ability.is_social and ability.only_tells),
            not move.is_follow_up,
            not move.is_pinned,
            not now.woven.get(move.key),
            not state.encounter and (move.spell or move.next).ability.definition.aim in (Aim.FOE, Aim.AREA),
            0 if is_early or _must_be_drawn(actor, ability) else -uses[move.key],
            not move.is_likely,
            not move.is_likely and ability.only_tells,
            _usual_place(move, best) if actor.character else ability.kind is not Kind.SPELL,
        )

    return sorted(moves, key=order)


def in_front(moves: list[Move], limit: int, *, ready_only: bool) -> list[Move]:
    """A fight's likely moves are in view. The rest is one tap further."""
    likely = [move for move in moves if move.is_likely or move.is_pinned]
    if ready_only and any(not move.objection for move in likely):
        likely = [move for move in likely if move.is_pinned or not move.objection]
    return likely[:limit] or moves[:1]


@cached
def _uses(campaign: Campaign, body: UUID) -> Counter[str]:
    deeds = Deed.objects.unarchived().filter(combatant__body=body).order_by("-created")
    return Counter(
        key.removeprefix("weave:") for key in deeds.values_list("ability", flat=True)[:_RECENT_DEEDS]
    )


def _move(state: EncounterState, actor: Actor, key: str, abilities: list[Ability]) -> Move:
    now = state[actor]
    spell = now.profile.ability(abilities[0].spell)
    step = next_step(now, spell).key if spell else ""
    objections = {
        one.key: _objection(state, actor, one)
        for one in [one for one in abilities if one.key == step] or abilities
    }
    choices = [Choice(ability, now) for ability in abilities]
    best = min(
        (choice for choice in choices if choice.ability.key in objections),
        key=lambda choice: (bool(objections[choice.ability.key]), _is_awkward(actor, choice.ability)),
    )
    ability, objection = best.ability, objections[best.ability.key]
    is_opened = ability.granted and (
        ability.granted.after or ability.granted.out_of_turn or not now.actions_left
    )
    return Move(
        key=key,
        choices=choices[::-1] if spell else choices,
        next=best,
        spell=Choice(spell, now) if spell else None,
        objection=objection,
        is_likely=_is_likely(state, actor, ability),
        is_follow_up=bool(state.round and is_opened and not (objection or ability.definition.takes_action)),
        is_pinned=key in actor.body.pins,
        note=weapon_note(actor, ability),
    )


def _is_offered(now: ActorState, ability: Ability, viewer: Seat) -> bool:
    if stands_up(ability):
        return now.knocked_down
    if ability.definition.handled_by("attune"):
        return bool(now.matrices) and not now.holds(ability.spell)
    if ability.definition.trigger is Trigger.DYING:
        return viewer.is_gm and now.status is Status.DEAD
    # A player has the plain rolls on the sheet.
    return ability.is_used_on_a_turn and (viewer.is_gm or ability.is_deed)


def _has_the_animal(state: EncounterState, actor: Actor, ability: Ability) -> bool:
    if ability.needs_mount:
        return bool(state[actor].mount)
    return OWN_ANIMAL not in ability.definition.when or bool(state.for_rules.animals_of(actor.id))


def _why_not_ready(state: EncounterState, actor: Actor, ability: Ability) -> Message | None:
    now = state[actor]
    is_raw = now.ruleset.strict_casting and now.woven.get(ability.spell) and not now.holds(ability.spell)
    casting = Casting.RAW if is_raw else Casting.MATRIX
    return legality.why_not_ready(state.for_rules, actor.id, ability, casting=casting)


def _objection(state: EncounterState, actor: Actor, ability: Ability) -> Message | None:
    return _why_not_ready(state, actor, ability) or (
        legality.why_not_used(state.for_rules, actor.id, ability) if ability.is_deed else None
    )


def _is_likely(state: EncounterState, actor: Actor, ability: Ability) -> bool:
    now, definition = state[actor], ability.definition
    if (ability.spell or ability.granted) and _why_not_ready(state, actor, ability):
        return bool(now.woven.get(ability.spell))
    if ability.spell:
        return not definition.handled_by("attune")
    if definition.aim is Aim.SPIRIT:
        return not (terms_of(ability).ritual and state.is_running)
    if ability.granted and ability.granted.harmless and definition.takes_action:
        return False
    if _is_unarmed(ability):
        is_trained = any(
            a.definition.stands_in_for("attack", (Wielding.UNARMED,)) for a in now.profile.abilities
        )
        is_only_unarmed = ability.granted and not any(
            w.fits(ability.granted.weapons) for w in now.profile.weapons
        )
        return bool(not now.profile.weapons or is_trained or is_only_unarmed)
    if ability.kind is Kind.BASIC:
        return stands_up(ability)
    is_chore = definition.first(Handler) or definition.against is Against.GM
    pastime = (ability.only_tells or is_chore) and (definition.aim is not Aim.FOE or definition.takes_action)
    return not (pastime and actor.character and (state.encounter or definition.aim is Aim.SELF))


def _is_unarmed(ability: Ability) -> bool:
    return ability.gear[:1] == UNARMED.tags[:1]


def _held(actor: Actor) -> list[str]:
    return [weapon.id for weapon in actor.profile.weapons if weapon.in_hand]


def _must_be_drawn(actor: Actor, ability: Ability) -> bool:
    """A careless tap should not swap the weapon in hand for another."""
    return ability.kind is Kind.ATTACK and not (_is_unarmed(ability) or ability.weapon in _held(actor))


def _is_at_hand(actor: Actor, ability: Ability) -> bool:
    return ability.kind is Kind.ATTACK and not (ability.granted or _must_be_drawn(actor, ability))


def _is_awkward(actor: Actor, attack: Ability) -> tuple[bool, bool]:
    held = _held(actor)
    return attack.weapon not in held, attack.needs_second_weapon and attack.weapon in held[:1]


def _weight(attack: Ability) -> int:
    return sum(step.value for step in (attack.step, attack.effect_step) if step)


def _usual_place(move: Move, best_attack: Ability | None) -> int:
    """Until a hero's own use says better."""
    ability = move.next.ability
    places = (
        move.spell and move.spell.ability.resisted,
        move.spell,
        ability is best_attack,
        not (ability.definition.takes_action or ability.granted),
        not (_is_unarmed(ability) or ability.granted),
        True,
    )
    return next(place for place, fits in enumerate(places) if fits)
