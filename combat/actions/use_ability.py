"""Someone attacks, casts, uses a talent, or just rolls."""

from functools import partial
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec.structs import replace
from rest_framework import serializers

from campaign.access import require_gm
from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id, TypedRoll, WholeNumber
from campaign.errors import Refused
from campaign.log.messages import worded
from characters.access import require_control
from characters.actors.wielding import draw_for
from combat.actions.inputs import (
    HexField,
    Rolls,
    TargetsInput,
    TimelyInput,
    has_a_dodge,
    range_field,
    rating_field,
    state_of,
    typed_rolls,
)
from combat.encounters import turn_order
from combat.encounters.choices import (
    ability_named,
    aimed,
    at_range,
    attack_through,
    boosts_named,
    cast_from,
    roll_alone,
)
from combat.encounters.state import EncounterState
from combat.map.aim import Aiming
from combat.resolution.dice_source import NO_REACTION, DiceSource
from combat.resolution.karma import require_karma, wants_karma
from combat.resolution.run import Run
from rules.abilities.ability import Ability
from rules.abilities.basic import RECOVERY_KEY, STAND_UP
from rules.abilities.schema import AT_SEVERAL, DEFENSES, REACTIONS, Against, Trigger
from rules.actors.state import Status
from rules.dice.rolls import Typed
from rules.limits import MAX_DIFFICULTY, MAX_RADIUS, MAX_STEP
from rules.map.hexes import Hex
from rules.messages import msg
from rules.resolution import checks, legality
from rules.resolution.attempts import Attempt, Casting, Rulings
from rules.resolution.questions import Purpose


def _names(help_text: str) -> serializers.ListField:
    child = serializers.CharField(max_length=210, allow_blank=True)
    return serializers.ListField(child=child, required=False, max_length=20, help_text=help_text)


class UseInput(TimelyInput, TargetsInput):
    actor = Id()
    ability = serializers.CharField(required=False, max_length=210, help_text="Its key or its name.")
    attack = serializers.CharField(required=False, max_length=210, help_text="The same as `ability`.")
    subject = serializers.CharField(
        required=False,
        max_length=100,
        help_text="The weapon, effect, matrix or spell by id, or a script's or spirit's name.",
    )
    rating = rating_field()
    roll = TypedRoll(help_text="The same as `rolls.attack`.")
    rolls = Rolls(required=False)
    karma = serializers.BooleanField(required=False)
    effect_karma = serializers.BooleanField(required=False)
    circumstance = serializers.CharField(required=False, allow_blank=True, max_length=100)
    difficulty = WholeNumber(1, MAX_DIFFICULTY)
    step_modifier = WholeNumber(-MAX_STEP, MAX_STEP)
    result_modifier = WholeNumber(-MAX_STEP, MAX_STEP)
    second_dodge = serializers.BooleanField(required=False)
    range = range_field()
    at = HexField(required=False, help_text="On a map, the middle of an area.")
    radius = WholeNumber(1, MAX_RADIUS, help_text="An area's, in yards, where it is not the usual one.")
    boost = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=210,
        help_text="A talent or charm to put into the attack or its damage: key or name.",
    )
    boosts = _names("Several of them.")
    plain = serializers.BooleanField(required=False, help_text="Add none of the boosts that are left on.")
    casting = serializers.ChoiceField(
        [way.value for way in Casting], required=False, help_text="What a spell is cast or woven from."
    )
    reaction = serializers.CharField(
        required=False, allow_blank=True, max_length=210, help_text="The target's, by key or name, or `none`."
    )
    choices = _names("What extra threads and successes buy, ahead of being asked: `effect`, `Hamstring`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "attack" in attrs:
            attrs["ability"] = attrs.pop("attack")
        return super().validate(attrs)


class RollInput(UseInput):
    effect = serializers.BooleanField(required=False, help_text="Roll its damage or effect step.")


@action("use", UseInput, for_players=True)
def use(
    act: Act,
    actor: UUID,
    targets: list[UUID],
    ability: str = "",
    subject: str = "",
    rating: int | None = None,
    seen: str = "",
    bare: bool = False,
    effect: bool = False,
    range: str = "",
    at: Hex | None = None,
    radius: int | None = None,
    boost: str = "",
    boosts: list[str] | None = None,
    plain: bool = False,
    casting: str = Casting.MATRIX,
    **dice: Any,
) -> None:
    state = state_of(act)
    user = require_control(act.seat, state.find(act.seat, actor, "actor"))
    chosen, put_in = ability_named(state, user, ability), [boost, *(boosts or ())]
    if targets and not (bare or chosen.is_used_on_a_turn):
        target = state.find(act.seat, targets[0], "target")
        if attack := attack_through(state, user, chosen, target.id):
            put_in += [chosen.key] * (chosen.definition.trigger is Trigger.ROLL)
            chosen = attack
    if not bare and chosen.definition.trigger is Trigger.DYING and state[user].status is Status.DEAD:
        # For a death that no blow brought, such as when Wood Skin runs out.
        act.against_the_rules(msg("{ability} is tried at the moment of dying.", ability=chosen.called))
        act.against_the_rules(legality.why_not_ready(state.for_rules, user.id, chosen))
    elif bare or not chosen.is_used_on_a_turn:
        chosen = roll_alone(chosen, effect=effect)
    if effect and targets:
        require_gm(act.seat)  # It would land with no test, and cost no action.
    if chosen.is_deed:
        turn_order.refuse_if_stale(state, act.seat, seen, user)
    aiming = Aiming.of(state, act.seat, user.id) if chosen.is_deed else None
    is_measured = aiming and targets and aiming.yards_to(str(targets[0])) is not None
    if is_measured and user.character and not act.seat.is_gm:
        range = ""  # Only the GM overrules the map. A stat block has no ranges for it to go by.
    chosen, band = at_range(act, user, chosen, range)
    attempt = Attempt(chosen, user.id, boosts=(*band, *boosts_named(user, chosen, put_in)))
    attempt = aimed(act, state, attempt, targets, subject, rating)
    if aiming:
        attempt = aiming.placed(attempt if range else aiming.at_its_range(attempt), at, radius)
    threads = aiming.extra_threads(attempt) if aiming else []
    dice["choices"] = [*threads, *dice.get("choices", ())]
    attempt = replace(attempt, casting=cast_from(act, user, chosen, Casting(casting)))
    if chosen.is_deed or effect:
        attempt = legality.with_those_left_on(state.for_rules, attempt, plain=plain)
    if act.entry.type == "attack" and not attempt.targets:
        raise Refused(_("Choose a target."), "target")
    if user.is_hero and act.campaign.training_takes_time and _takes_days(chosen):
        act.against_the_rules(msg("That takes days. Plan it for the next downtime."))
    draw_for(act, user, chosen)
    for reason in (
        *legality.objections(state.for_rules, attempt),
        *(aiming.objections(attempt, len(threads)) if aiming else ()),
    ):
        act.against_the_rules(reason)
    _attempt(act, state, attempt, **dice)


action("attack", UseInput, for_players=True)(use)
action("roll", RollInput, for_players=True)(partial(use, bare=True))
action("stand_up", UseInput, for_players=True)(partial(use, ability=STAND_UP.key))
action("recover", UseInput, for_players=True)(partial(use, ability=RECOVERY_KEY))


def _takes_days(ability: Ability) -> bool:
    return ability.definition.forges or ability.definition.handled_by("learn_spell")


def _attempt(
    act: Act,
    state: EncounterState,
    attempt: Attempt,
    *,
    roll: Typed | None = None,
    rolls: dict[str, Typed | None] | None = None,
    karma: bool = False,
    effect_karma: bool = False,
    circumstance: str = "",
    difficulty: int | None = None,
    step_modifier: int | None = None,
    result_modifier: int | None = None,
    second_dodge: bool = False,
    reaction: str = "",
    choices: list[str] | None = None,
) -> None:
    first = Purpose.TEST if attempt.ability.step else Purpose.EFFECT
    typed = typed_rolls(rolls) | ({} if roll is None else {first: roll})
    if second_dodge or reaction or typed.keys() - {Purpose.TEST, Purpose.EFFECT}:
        require_gm(act.seat)
    if difficulty is not None and not act.seat.is_gm:
        _refuse_another_difficulty(state, attempt)
    ability = attempt.ability
    if (
        difficulty is None
        and ability.definition.against is Against.GM
        and ability.step
        and not ability.only_tells
    ):
        act.against_the_rules(
            msg("{ability} needs the difficulty that the GM calls.", ability=ability.called)
        )
    require_reaction(state, reaction)
    spends = _karma_on(act, state, attempt, {first: karma} | ({Purpose.EFFECT: True} if effect_karma else {}))
    rulings = Rulings(
        difficulty=difficulty,
        openly=not act.seat.is_gm,
        step_modifier=step_modifier or 0,
        result_modifier=result_modifier or 0,
        second_dodge=second_dodge or has_a_dodge(rolls),
        reaction=reaction,
    )
    dice = DiceSource(
        typed, spends, real_dice=first in typed, reaction=reaction, choices=[*filter(None, choices or ())]
    )
    Run(act, state, dice).start(
        replace(attempt, rulings=rulings, circumstances=(circumstance,) * bool(circumstance))
    )


def _karma_on(act: Act, state: EncounterState, attempt: Attempt, asked: dict[Purpose, bool]) -> set[Purpose]:
    assert attempt.actor
    now, ability = state.for_rules, attempt.ability
    options = {Purpose.TEST: checks.test_option(now, attempt)} if ability.step else {}
    options |= {Purpose.EFFECT: checks.effect_option(now, attempt)} if ability.rolls_effect else {}
    pools, user = (
        {why: option.pool for why, option in options.items() if option.pool},
        now.actors[attempt.actor],
    )
    spends = {why for why, pool in pools.items() if wants_karma(act, user, pool, asked=asked.get(why, False))}
    require_karma(user, len(spends) + sum(pool.karma_spent for pool in pools.values()))
    return spends


def require_reaction(state: EncounterState, wanted: str) -> None:
    """A misspelt one would otherwise pass for the default."""
    named = (ability for actor in state.actors.values() for ability in state[actor].able.named(wanted))
    if wanted.casefold() not in ("", NO_REACTION) and not any(
        a.definition.trigger in REACTIONS for a in named
    ):
        raise Refused(_("Nobody here has a reaction called “%(name)s”.") % {"name": wanted}, "reaction")


def _refuse_another_difficulty(state: EncounterState, attempt: Attempt) -> None:
    target, definition = attempt.targets[0] if attempt.targets else None, attempt.ability.definition
    meets_a_defense = definition.against in DEFENSES and (target or definition.aim in AT_SEVERAL)
    if meets_a_defense or checks.difficulty_of(state.for_rules, attempt, target):
        words = _("%(ability)s has its own difficulty, and only the GM changes it.")
        raise Refused(words % {"ability": worded(attempt.ability.called)}, "difficulty")
