"""The GM asks the table for a test. The answers gather under the request's log entry."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import override
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused, blaming
from campaign.log.messages import term, worded
from characters.access import require_control
from characters.actors.actor import Actor
from characters.actors.party import in_play
from characters.models import RequestedRoll, RequestedTest
from characters.requested_tests import (
    ATTRIBUTES,
    awaited_rolls,
    named_test,
    question_for,
    stack_for,
)
from combat.actions.answer import DiceInput, answer_to
from combat.actions.inputs import state_of
from combat.encounters.state import EncounterState
from combat.resolution.dice_source import option_named
from combat.resolution.run import Run
from rules.actors.attributes import Attribute
from rules.dice import perception
from rules.dice.modifiers import Modifier, signed
from rules.limits import MAX_COMBATANTS
from rules.messages import Message, Text, msg, name_of, plural
from rules.resolution import legality
from rules.resolution.checks import SITUATION
from rules.web.queries import ModifiersQuery


class Ticked(serializers.ListField):
    """A page sends a blank beside its ticks, so that "none" can be told from "not given"."""

    def get_value(self, dictionary: Any) -> Any:
        sent = super().get_value(dictionary)
        return [value for value in sent if value != ""] if isinstance(sent, list) else sent


class RequestQuery(ModifiersQuery):
    test = serializers.CharField(
        max_length=210, default=Attribute.PERCEPTION.title(), help_text="An attribute, talent or skill."
    )
    about = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="What it is for. The players see this."
    )
    heroes = Ticked(
        child=Id(),
        required=False,
        max_length=MAX_COMBATANTS,
        help_text="Without it, all who are awake.",
    )
    secret = serializers.BooleanField(required=False, help_text="Players see only the totals.")
    situation = serializers.ChoiceField(list(perception.SITUATIONS), required=False, allow_blank=True)
    conditions = serializers.ListField(
        child=serializers.CharField(max_length=100),
        required=False,
        max_length=50,
        help_text="By their names in the Perception table.",
    )


class RequestTestInput(Input, RequestQuery):
    pass


class AnswerTestInput(DiceInput):
    call = Id(help_text="The roll that is awaited from one hero.")
    ability = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=210,
        help_text="A fitting talent or skill, by key or name.",
    )


class RequestInput(Input):
    request = Id()


def draft(state: EncounterState, asked: dict[str, Any]) -> tuple[RequestedTest, tuple[Modifier, ...]]:
    """A valid RequestQuery as an unsaved request, with the reasons for its step modifier."""
    request = named_test(state.campaign, heroes_in(state), asked["test"])
    with blaming("conditions"):
        reasons = perception.step_modifiers(asked.get("conditions", ()))
    if extra := asked.get("step_modifier"):
        reasons += (Modifier(SITUATION, extra),)
    situation = perception.SITUATIONS.get(asked.get("situation", ""))
    request.about, request.secret = asked.get("about", ""), asked.get("secret", False)
    request.difficulty = asked.get("difficulty") or (situation.difficulty if situation else None)
    request.step_modifier = sum(reason.amount for reason in reasons)
    request.result_modifier = asked.get("result_modifier") or 0
    request.to_notice = bool(situation) or request.test.lower() == Attribute.PERCEPTION
    return request, reasons


def _key_in_any_language(typed: str, names: Mapping[str, Text]) -> str | None:
    for code, _language in settings.LANGUAGES:
        with override(code):
            for key, name in names.items():
                if worded(name).casefold() == typed.casefold():
                    return key
    return None


def name_of_test(name: str) -> Message:
    return Message(name) if name in ATTRIBUTES else name_of(name)


def _called(request: RequestedTest) -> Message:
    test = name_of_test(request.test)
    return msg("{test}: {about}", test=test, about=request.about) if request.about else test


def heroes_in(state: EncounterState) -> list[Actor]:
    return in_play([actor for actor in state.actors.values() if actor.is_hero])


@action("request_test", RequestTestInput)
def request_test(act: Act, heroes: list[UUID] | None = None, **asked: Any) -> None:
    state = state_of(act)
    request, reasons = draft(state, asked)
    chosen = _chosen(act, heroes_in(state), heroes)
    request.entry_id = act.entry.pk
    act.ledger.create(request)
    act.ledger.create(*(RequestedRoll(request=request, body=hero.body) for hero in chosen))
    test, difficulty = _called(request), request.difficulty
    plain = msg("The GM asks for {test}", test=test)
    if not difficulty:
        act.announce(plain)
    elif request.secret:
        act.title(
            msg("The GM asks for {test} against a secret {difficulty}", test=test, difficulty=difficulty),
            plain,
        )
    else:
        act.announce(msg("The GM asks for {test} against {difficulty}", test=test, difficulty=difficulty))
    situation = perception.SITUATIONS.get(asked.get("situation", ""))
    notes: list[Text] = [Message(situation.name)] if situation else []
    notes += (
        plural(
            "{source} {amount} step",
            "{source} {amount} steps",
            r.size,
            source=Message(r.source),
            amount=signed(r.amount),
        )
        for r in reasons
    )
    if request.result_modifier:
        notes.append(msg("result {amount}", amount=signed(request.result_modifier)))
    if notes:
        act.say(msg("{notes}", notes=tuple(notes)))


def _chosen(act: Act, party: list[Actor], ids: list[UUID] | None) -> list[Actor]:
    if ids is not None and not set(ids) <= {hero.body.pk for hero in party}:
        raise Refused(_("There is no such hero in this campaign."), "heroes")
    chosen = [hero for hero in party if (hero.can_act if ids is None else hero.body.pk in ids)]
    if not chosen:
        raise Refused(_("Choose at least one hero to ask."), "heroes")
    for hero in chosen:
        act.against_the_rules(legality.why_not_awake(hero.state))
    return chosen


@action("answer_test", AnswerTestInput, for_players=True)
def answer_test(act: Act, call: UUID, ability: str = "", **dice: Any) -> None:
    row = awaited_rolls(act.campaign).filter(pk=call).select_related("request__entry").first()
    if not row:
        raise Conflict(_("Not done: that roll is no longer awaited."), "call")
    state = _join(act, row.request)
    hero = require_control(act.seat, state.actors[str(row.body_id)])
    act.entry.actor = hero.body.pk
    _roll(act, state, hero, row, ability, **dice)


@action("roll_for_the_rest", RequestInput)
def roll_for_the_rest(act: Act, request: UUID) -> None:
    rows = _still_awaited(act, request)
    state = _join(act, rows[0].request)
    by_body = {row.body_id: row for row in rows}
    for hero in heroes_in(state):
        if row := by_body.get(hero.body.pk):
            _roll(act, state, hero, row)


@action("stop_waiting", RequestInput)
def stop_waiting(act: Act, request: UUID) -> None:
    rows = _still_awaited(act, request)
    state_of(act)
    act.announce(msg("No more rolls for {test}", test=_called(rows[0].request)))
    for row in rows:
        act.ledger.archive(row)


def _still_awaited(act: Act, request: UUID) -> list[RequestedRoll]:
    rows = list(awaited_rolls(act.campaign).filter(request=request).select_related("request__entry"))
    if not rows:
        raise Conflict(_("Not done: that test waits for nobody."), "request")
    return rows


def _join(act: Act, request: RequestedTest) -> EncounterState:
    state = state_of(act)
    act.stand_under(request.entry)
    act.title(msg("A roll for “{title}”", title=request.entry.called.gm))
    return state


def _roll(
    act: Act, state: EncounterState, hero: Actor, row: RequestedRoll, wanted: str = "", **dice: Any
) -> None:
    stack = stack_for(hero, row)
    question = question_for(state.for_rules, stack)
    if wanted and not option_named(question, wanted):
        key = _key_in_any_language(wanted, {option.key: option.name for option in question.options})
        if not key:
            refusal = _("%(hero)s has no “%(ability)s” that rests on %(attribute)s.")
            names = {"hero": hero.name, "ability": wanted, "attribute": term(row.request.attribute.title())}
            raise Refused(refusal % names, "ability")
        wanted = key
    Run(act, state).resume(stack, answer_to(act, state, question, wanted, **dice))
