"""What the GM does to someone directly: damage, healing, conditions, and setting a number."""

from typing import Any
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id, TypedRoll, WholeNumber, reason_field
from campaign.errors import Conflict, Refused
from characters import models
from characters.actors.effects import is_secret
from characters.catalogue import combinations, labels
from characters.catalogue.columns import Does, definition_of
from characters.catalogue.lookup import Catalogue
from characters.catalogue.typed_conditions import lasting, typed_condition
from combat.actions.inputs import Rolls, TargetsInput, state_of, typed_rolls
from combat.actions.riding import see_to_riders
from combat.encounters import groups
from combat.encounters.targets import find_all
from combat.encounters.visibility import is_in_view
from combat.resolution.dice_source import DiceSource
from combat.resolution.narrator import Narrator
from combat.resolution.run import Run
from combat.resolution.store import turn_of
from rules.abilities.ability import Ability
from rules.abilities.amounts import Amount
from rules.abilities.effects import alike
from rules.abilities.operations import Damage, Heal
from rules.abilities.schema import Aim, Definition
from rules.abilities.terms import Kind, Resisted
from rules.dice.modifiers import Figure
from rules.dice.rolls import Typed
from rules.limits import MAX_STEP, MAX_TOTAL
from rules.messages import Message, msg, word
from rules.resolution.attempts import Attempt, Target
from rules.resolution.events import Ended
from rules.resolution.questions import Purpose
from rules.resolution.state import Region
from rules.resolution.wounds import ended_with_wounds

_COUNTS = {"damage": msg("damage"), "stun": msg("stun"), "wounds": msg("wounds"), "karma": msg("karma")}


class HealInput(TargetsInput):
    amount = WholeNumber(0, MAX_TOTAL, help_text="Points, after armor.")
    step = WholeNumber(1, MAX_STEP, help_text="A step to roll once, in place of an amount.")
    roll = TypedRoll()
    reason = reason_field()


class DamageInput(HealInput):
    resisted = serializers.ChoiceField(list(labels.ARMORS), required=False)
    rolls = Rolls(required=False)


@action("damage", DamageInput)
@action("heal", HealInput)
def damage_or_heal(
    act: Act,
    targets: list[UUID],
    amount: int | None = None,
    step: int | None = None,
    roll: Typed | None = None,
    resisted: str = Resisted.PHYSICAL,
    rolls: dict[str, Typed | None] | None = None,
    reason: str = "",
) -> None:
    if (amount is None) == (step is None):
        raise Refused(
            _("Give an amount or a step to roll, not both.") if step else _("Give an amount or a step."),
            "amount",
        )
    armor = Resisted(resisted) if step or resisted == Resisted.STRAIN else Resisted.NONE
    effect, label = (Damage(armor), msg("Damage")) if act.entry.type == "damage" else (Heal(), msg("Healing"))
    definition = Definition(aim=Aim.FOE, effects=(effect,), amount=Amount(amount or 0))
    effect_step = Figure(word("Step"), step) if step else None
    ability = Ability(
        act.entry.type, str(label), Kind.BASIC, definition, effect_step=effect_step, label=label
    )
    typed = typed_rolls(rolls) | ({} if roll is None else {Purpose.EFFECT: roll})
    _impose(act, ability, targets, reason, DiceSource(typed))


class ConditionInput(TargetsInput):
    condition = Id(required=False, help_text="One from the catalogue; or describe one:")
    name = serializers.CharField(required=False, max_length=100)
    does = serializers.ChoiceField(list(labels.EFFECTS), required=False)
    applies_to = serializers.ChoiceField([*labels.SCOPES, *labels.STATS], required=False)
    amount = WholeNumber(-MAX_STEP, MAX_STEP)
    rounds = WholeNumber(0, 10_000)
    once = serializers.BooleanField(required=False)
    called = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="Or in words: a new name or a listed one."
    )
    change = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=200,
        help_text="Such as `attack -2, Physical Defense -1`.",
    )
    lasts = serializers.CharField(
        required=False, allow_blank=True, max_length=50, help_text="Such as `3`, `10 minutes` or `one roll`."
    )


@action("condition", ConditionInput)
def impose_condition(
    act: Act,
    targets: list[UUID],
    condition: UUID | None = None,
    called: str = "",
    change: str = "",
    lasts: str = "",
    **fields: Any,
) -> None:
    if (called or change or lasts) and any(value not in (None, False) for value in fields.values()):
        raise Refused(
            _("Describe it with `called`, `change` and `lasts`, or with the other fields, not both.")
        )
    if condition:
        listed = models.Ability.open_to(act.campaign).filter(kind=Kind.CONDITION, pk=condition).first()
        if not listed:
            raise Refused(_("This campaign has no such condition."), "condition")
        name, definition = listed.name, lasting(listed.definition, lasts)
    elif fields.get("name"):
        name, definition = fields["name"], _in_short_form(**fields)
    elif called or change:
        name, definition = typed_condition(Catalogue(act.campaign), called, change, lasts)
    else:
        raise Refused(_("Name the condition, or say what it changes."), "name")
    _impose(act, Ability(Kind.CONDITION, name, Kind.CONDITION, definition), targets, "", DiceSource())


def _in_short_form(amount: int | None = None, rounds: int | None = None, **fields: Any) -> Definition:
    columns = {"does": Does.MARK, **fields, "amount": amount or 0, "duration": rounds}
    for field, fault in combinations.faults(Kind.CONDITION, columns).items():
        raise Refused(fault, field)
    return msgspec.convert(definition_of(Kind.CONDITION, columns), Definition)


def _impose(act: Act, ability: Ability, targets: list[UUID], reason: str, dice: DiceSource) -> None:
    state = state_of(act)
    attempt = Attempt(ability, None, tuple(Target(target.id) for target in find_all(act, state, targets)))
    act.give_reason(reason)
    Run(act, state, dice).start(attempt)


class RegionInput(Input):
    region = serializers.ChoiceField([region.value for region in Region])


@action("astral_region", RegionInput)
def set_astral_region(act: Act, region: str) -> None:
    act.title(msg("Astral space here is {region}", region=Message(region)))
    act.ledger.set(act.campaign, "astral_region", region, word("The astral region"))


class EffectInput(Input):
    effect = Id()


@action("end_effect", EffectInput)
def end_effect(act: Act, effect: UUID) -> None:
    state = state_of(act)
    for actor in state.actors.values():
        for same in alike(state[actor].effects):  # They show as one.
            if str(effect) in (one.id for one in same):
                running = same[-1]
                narrator = Narrator(act, state, secret=is_secret(running, Narrator(act, state).known_name))
                narrator.headline(actor, msg("{name}: {effect} ends", effect=Message(running.name)))
                Run(act, state).play(first=[Ended(actor.id, one, quietly=True) for one in same])
                return
    raise Conflict(_("That effect has already ended."), "effect")


class SetInput(Input):
    target = Id()
    damage = WholeNumber(0, 10 * MAX_TOTAL)
    stun = WholeNumber(0, 10 * MAX_TOTAL)
    wounds = WholeNumber(0, MAX_TOTAL)
    karma = WholeNumber(0, MAX_TOTAL)
    initiative = WholeNumber(1, MAX_TOTAL)
    knocked_down = serializers.BooleanField(required=False, allow_null=True)
    reason = reason_field()


@action("set", SetInput)
def set_numbers(
    act: Act,
    target: UUID,
    initiative: int | None = None,
    knocked_down: bool | None = None,
    reason: str = "",
    **counts: int | None,
) -> None:
    state = state_of(act)
    actor = state.find(act.seat, target, "target")
    narrator, name, status = Narrator(act, state), state.name(actor), state[actor].status
    narrator.headline(actor, msg("{name}: a ruling"))
    for field, value in counts.items():
        before = getattr(actor.body, field)
        leeway = max(0, max(before, value or 0) - actor.profile.karma) if field == "karma" else 0
        if value not in (None, before) and act.ledger.set(actor.body, field, value, name, leeway):
            told = msg(
                "{name}: {what} {before} → {after}", what=_COUNTS[field], before=before, after=value or 0
            )
            narrator.tell(
                actor,
                told,
                public=None if actor.owner else msg("{name}: {what} changed", what=_COUNTS[field]),
            )
    if knocked_down is not None and knocked_down != actor.body.knocked_down:
        act.ledger.set(actor.body, "knocked_down", knocked_down, name)
        narrator.tell(actor, msg("{name} is knocked down") if knocked_down else msg("{name} is standing"))
    if initiative is not None:
        if not state.round or not state.is_fighting(actor):
            raise Refused(_("%(name)s is not in a round of combat.") % {"name": name}, "initiative")
        turn = turn_of(state, actor)
        narrator.tell(
            actor,
            msg(
                "{name}: initiative {before} → {after}",
                before=turn.initiative or msg("none"),
                after=initiative,
            ),
        )
        for member in groups.fighting_with(state, actor):
            act.ledger.set(turn_of(state, member), "initiative", initiative, state.name(member))
            act.ledger.set(turn_of(state, member), "place", None, state.name(member))
            act.stirs_table |= state.is_running and is_in_view(state, member)
    if not act.ledger.changes:
        raise Refused(_("Type a number to change."))
    if state[actor].status is not status:
        narrator.status(actor, state[actor].status)
    see_to_riders(act, state)
    Run(act, state).play(first=ended_with_wounds(state[actor], actor.id, actor.body.wounds))
    act.give_reason(reason)
