from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.access import Visitor, require_gm
from campaign.log.messages import worded
from combat.access import own_encounter
from combat.encounters.state import EncounterState
from combat.forecast.batches import MAX_FIGHTS, USUAL_FIGHTS, Series, forecast
from combat.forecast.chart import Chart
from combat.forecast.matchup import Matchup
from combat.forecast.process import Unavailable
from combat.forecast.suggestions import TRIAL_FIGHTS, next_trial, settled_suggestions, suggestions
from rules.forecast.difficulty import Difficulty, difficulty_of
from rules.forecast.fights import MAX_ROUNDS
from rules.forecast.tally import spread_of
from rules.messages import msg

_TOO_MANY = msg("A forecast plays at most {most} fights.", most=f"{MAX_FIGHTS:,}")


def _matchup(user: Visitor, encounter_id: UUID) -> Matchup:
    seat, encounter = own_encounter(user, encounter_id)
    return Matchup(EncounterState(require_gm(seat).campaign, encounter))


@require_safe
@never_cache
def panel(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Each reply has a narrower margin than the last, and asks for the next until it is done."""
    matchup = _matchup(request.user, encounter_id)
    context: dict[str, Any] = {"matchup": matchup, "usual": USUAL_FIGHTS, "max_rounds": MAX_ROUNDS}
    if matchup.has_two_sides:
        try:
            context |= _refined(matchup)
        except Unavailable as error:
            context["trouble"] = str(error)
    return render(request, "combat/forecast_figures.html", context)


def _refined(matchup: Matchup) -> dict[str, Any]:
    """One batch more. A rough figure comes first, then the suggestions, and then a narrower margin."""
    own = Series(matchup.key, matchup.lineup)
    trial = next_trial(matchup, own.tally) if own.is_done or own.tally.fights >= TRIAL_FIGHTS else None
    if not (series := trial or own).is_done:
        series.play_on()
    suggested = suggestions(matchup, own.tally)
    return {
        "chart": Chart(matchup, own.tally, own.is_done),
        "suggestions": suggested,
        "done": own.is_done and not any(one.trial for one in suggested),
    }


class ForecastQuery(serializers.Serializer[Any]):
    fights = serializers.IntegerField(
        min_value=1,
        max_value=MAX_FIGHTS,
        default=USUAL_FIGHTS,
        error_messages={"max_value": lazy(worded, str)(_TOO_MANY)},
    )
    suggest = serializers.BooleanField(default=False, help_text="Also look for `fair_counts`.")


class ForecastReply(serializers.Serializer[Any]):
    win = serializers.FloatField(help_text="The party's chance.")
    margin = serializers.FloatField(help_text="Of `win`, 95 times in 100.")
    fights = serializers.IntegerField(help_text="Fewer than asked for if a minute ran out.")
    difficulty = serializers.ChoiceField([one.value for one in Difficulty])
    fair_counts = serializers.DictField(
        child=serializers.IntegerField(allow_null=True),
        help_text="With `suggest`: a creature's name → how many make a fair fight, or null if none does.",
    )
    hero_falls = serializers.FloatField()
    hero_dies = serializers.FloatField()
    undecided = serializers.FloatField()
    rounds = serializers.DictField(child=serializers.IntegerField())
    party_damage = serializers.DictField(child=serializers.IntegerField())
    tactics = serializers.ListField(child=serializers.CharField())
    left_out = serializers.ListField(child=serializers.CharField())


class ForecastView(APIView):
    @extend_schema(parameters=[ForecastQuery], responses=ForecastReply)
    def get(self, request: Request, id: UUID) -> Response:
        matchup, query = _matchup(request.user, id), ForecastQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        tally = forecast(matchup, query.validated_data["fights"])
        suggested = settled_suggestions(matchup, tally) if query.validated_data["suggest"] else []
        reply = {
            "difficulty": difficulty_of(tally).value,
            "fair_counts": {one.creature: one.count for one in suggested},
            "win": tally.chance(tally.won).value,
            "margin": tally.chance(tally.won).margin,
            "fights": tally.fights,
            "hero_falls": tally.chance(tally.a_hero_fell).value,
            "hero_dies": tally.chance(tally.a_hero_died).value,
            "undecided": tally.chance(tally.undecided).value,
            "rounds": asdict(spread_of(tally.rounds)),
            "party_damage": asdict(spread_of(tally.party_damage)),
            "tactics": matchup.tactics,
            "left_out": matchup.left_out,
        }
        return Response(ForecastReply(reply).data)
