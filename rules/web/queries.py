"""What a caller may ask to have rolled or reckoned. The API and the GM's screen share these."""

from typing import Any

from django.http import Http404
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace
from rest_framework import serializers

from rules.dice import yes_or_no
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import Pool
from rules.dice.steps import SIDES, parse_dice
from rules.editions.rulesets import RULESETS, Ruleset
from rules.editions.step_dice import EDITIONS
from rules.errors import RuleError
from rules.limits import MAX_DIFFICULTY, MAX_STEP
from rules.messages import word
from rules.web.labels import translated


def ruleset_named(key: str) -> Ruleset:
    if found := RULESETS.get(key) or EDITIONS.get(key):
        return found
    raise Http404(
        _("There is no such ruleset. Choose from %(keys)s.") % {"keys": ", ".join(RULESETS | EDITIONS)}
    )


class Bounded(serializers.IntegerField):
    """A whole number whose refusal says what it is, and names both of its limits."""

    def __init__(self, what: StrOrPromise, least: int, most: int, *, required: bool = False) -> None:
        pattern = gettext_lazy("{what} is a whole number from {least} to {most}.")
        message = format_lazy(pattern, what=what, least=least, most=most)
        causes = ("invalid", "min_value", "max_value", "max_string_length", "required", "null")
        super().__init__(
            min_value=least,
            max_value=most,
            required=required,
            allow_null=not required,
            error_messages=dict.fromkeys(causes, message),
        )

    def to_internal_value(self, data: Any) -> int:
        return super().to_internal_value(data.replace("−", "-") if isinstance(data, str) else data)


def difficulty_field(*, required: bool = False) -> Bounded:
    return Bounded(gettext_lazy("A difficulty"), 1, MAX_DIFFICULTY, required=required)


class ModifiersQuery(serializers.Serializer[Any]):
    step_modifier = Bounded(gettext_lazy("A step modifier"), -MAX_STEP, MAX_STEP)
    result_modifier = Bounded(gettext_lazy("A result modifier"), -MAX_STEP, MAX_STEP)
    difficulty = difficulty_field()


class PoolQuery(ModifiersQuery):
    step = Bounded(gettext_lazy("A step"), 1, MAX_STEP)
    dice = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="Free dice in place of a step: 2D6+1."
    )
    karma = serializers.BooleanField(required=False, help_text="Add the ruleset's karma die.")
    karma_die = serializers.ChoiceField(
        SIDES, required=False, allow_null=True, help_text="Add a karma die with this many sides."
    )


def pool_of(
    ruleset: Ruleset,
    *,
    step: int | None = None,
    dice: str = "",
    karma: bool = False,
    karma_die: int | None = None,
    step_modifier: int | None = None,
    result_modifier: int | None = None,
    **rest: Any,
) -> Pool:
    """Takes a valid PoolQuery's values."""
    results = (Modifier(word("Situation"), result_modifier),) if result_modifier else ()
    pool = _free_dice(dice, step_modifier) if dice else ruleset.pool(_step(step, step_modifier))
    karma_die = karma_die or (ruleset.karma_die if karma else None)
    return replace(pool, result_modifiers=results, karma_die=karma_die)


def _free_dice(dice: str, step_modifier: int | None) -> Pool:
    if step_modifier:
        raise serializers.ValidationError({"step_modifier": [_("Free dice have no step to modify.")]})
    try:
        return Pool(parse_dice(dice))
    except RuleError as error:
        raise serializers.ValidationError({"dice": [translated(error.message)]}) from error


def _step(step: int | None, modifier: int | None) -> Figure:
    if not step:
        message = _("Give a step from 1 to %(most)d, or free dice.") % {"most": MAX_STEP}
        raise serializers.ValidationError({"step": [message]})
    figure = Figure(word("Step"), step).plus(Modifier(word("Situation"), modifier or 0, passing=True))
    if figure.value > MAX_STEP:
        message = _("That makes step %(step)d, and the limit is %(most)d.") % {
            "step": figure.value,
            "most": MAX_STEP,
        }
        raise serializers.ValidationError({"step_modifier": [message]})
    return figure


class YesOrNoQuery(serializers.Serializer[Any]):
    bonus = Bounded(gettext_lazy("The count of bonus dice"), 0, yes_or_no.MAX_EXTRA_DICE)
    penalty = Bounded(gettext_lazy("The count of penalty dice"), 0, yes_or_no.MAX_EXTRA_DICE)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        counts = {name: attrs.get(name) or 0 for name in ("bonus", "penalty")}
        try:
            yes_or_no.check_dice(**counts)
        except RuleError as error:
            raise serializers.ValidationError({"penalty": [translated(error.message)]}) from error
        return attrs | counts


def checked(query: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    asked = query(data=data)
    asked.is_valid(raise_exception=True)
    return dict(asked.validated_data)


def in_words(error: serializers.ValidationError) -> list[str]:
    """For a page that shows a query's faults in place of its answer."""
    assert isinstance(error.detail, dict)
    return [str(message) for messages in error.detail.values() for message in messages]
