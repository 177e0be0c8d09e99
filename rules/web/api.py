"""The rules as a service: dice, tables, odds and tests, with nothing stored."""

from dataclasses import asdict
from functools import partial
from random import SystemRandom
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from rules.dice import odds, yes_or_no
from rules.dice.rolls import Pool, Roll, take, throw
from rules.editions.rulesets import RULESETS, Ruleset
from rules.errors import RuleError
from rules.limits import MAX_ATTRIBUTE, MAX_STEP, MAX_TOTAL
from rules.web.labels import translated
from rules.web.queries import (
    Bounded,
    PoolQuery,
    YesOrNoQuery,
    checked,
    difficulty_field,
    pool_of,
    ruleset_named,
)

_thrower = partial(SystemRandom().randint, 1)
_WITH_EVERY_LEVEL = 20  # The lowest difficulties leave no room for some.
_RULESET = OpenApiParameter("ruleset", str, "path", enum=list(RULESETS))


def _number(name: str, most: int) -> OpenApiParameter:
    return OpenApiParameter(name, {"type": "integer", "minimum": 1, "maximum": most}, "path")


class StepQuery(serializers.Serializer[Any]):
    step = Bounded(gettext_lazy("A step"), 1, MAX_STEP, required=True)


class AttributeQuery(serializers.Serializer[Any]):
    value = Bounded(gettext_lazy("An attribute"), 1, MAX_ATTRIBUTE, required=True)


class OddsQuery(PoolQuery):
    difficulty = difficulty_field(required=True)


class RulesTest(OddsQuery):
    total = Bounded(gettext_lazy("A total"), 1, MAX_TOTAL)
    faces = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField(), max_length=200),
        max_length=200,
        required=False,
        allow_null=True,
        help_text="A list for each die, largest first and karma last. Without these or a total, Kaer rolls.",
    )


def _with_steps(key: str) -> Ruleset:
    ruleset = ruleset_named(key)
    if not ruleset.uses_steps:
        message = _("%(ruleset)s uses no steps.") % {"ruleset": _(ruleset.name)}
        raise serializers.ValidationError({"ruleset": [message]})
    return ruleset


@extend_schema(parameters=[_RULESET, _number("step", MAX_STEP)], responses=OpenApiTypes.OBJECT)
@api_view()
def step_dice(request: Request, ruleset: str, step: str) -> Response:
    """The dice that a step rolls."""
    rules, number = _with_steps(ruleset), checked(StepQuery, {"step": step})["step"]
    return Response({"step": number, "dice": str(rules.dice(number))})


@extend_schema(parameters=[_RULESET, _number("value", MAX_ATTRIBUTE)], responses=OpenApiTypes.OBJECT)
@api_view()
def attribute(request: Request, ruleset: str, value: str) -> Response:
    """One row of the attribute table."""
    row = _with_steps(ruleset).attribute(checked(AttributeQuery, {"value": value})["value"])
    return Response({column: cell for column, cell in asdict(row).items() if cell is not None})


@extend_schema(parameters=[_RULESET, OddsQuery], responses=OpenApiTypes.OBJECT)
@api_view()
def exact_odds(request: Request, ruleset: str) -> Response:
    """The chance of success and of each level. Fourth Edition's levels are counts of successes."""
    rules, asked = _with_steps(ruleset), checked(OddsQuery, request.query_params)
    pool, difficulty = pool_of(rules, **asked), asked["difficulty"]
    levels = {
        reading: 0.0 for reading in odds.reading_chances(rules, pool, _WITH_EVERY_LEVEL) if reading.level
    }
    levels |= odds.reading_chances(rules, pool, difficulty)
    return Response(
        {
            "dice": str(pool.dice),
            "success": odds.chance_of_success(rules, pool, difficulty),
            "mean": odds.mean(pool),
            "levels": {str(r.level or r.successes or "failure"): chance for r, chance in levels.items()},
        }
    )


@extend_schema(parameters=[_RULESET], request=RulesTest, responses=OpenApiTypes.OBJECT)
@api_view(["POST"])
def make_test(request: Request, ruleset: str) -> Response:
    """Read a total or faces against a difficulty, or roll and read."""
    rules, asked = _with_steps(ruleset), checked(RulesTest, request.data)
    roll = _roll(pool_of(rules, **asked), asked.get("total"), asked.get("faces"))
    reading = rules.read(roll, asked["difficulty"])
    return Response(
        {
            "dice": str(roll.pool.dice),
            "faces": [die.faces for die in roll.dice],
            "total": roll.total,
            "success": reading.succeeded,
            **({"level": reading.level} if reading.level else {"successes": reading.successes}),
        }
    )


def _roll(pool: Pool, total: int | None, faces: list[list[int]] | None) -> Roll:
    if faces is None:
        return take(pool, total) if total else throw(pool, _thrower)
    if total:
        raise serializers.ValidationError({"total": [_("Give a total or faces, not both.")]})
    try:
        return take(pool, tuple(map(tuple, faces)))
    except RuleError as error:
        raise serializers.ValidationError({"faces": [translated(error.message)]}) from error


@extend_schema(parameters=[_RULESET, YesOrNoQuery], responses=OpenApiTypes.OBJECT)
@api_view()
def yes_or_no_odds(request: Request, ruleset: str) -> Response:
    """The odds of Age of Legend's roll, which every ruleset has."""
    ruleset_named(ruleset)
    dice = checked(YesOrNoQuery, request.query_params)
    answers = {words: float(chance) for words, chance in yes_or_no.chances(**dice).items()}
    return Response({"yes": float(yes_or_no.chance_of_yes(**dice)), "answers": answers})
