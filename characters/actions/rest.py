"""Rest, a new day and travel: time passes, and the whole party recovers in one entry."""

from itertools import count
from math import ceil
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.clock import MAX_DAYS, let_time_pass, now, warn_in_a_fight
from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.adventures.random_tables import Roller
from campaign.api.fields import Id, TypedRoll, WholeNumber
from campaign.errors import Refused
from campaign.log.lines import Line, Open, Tone
from characters.actors.actor import Actor
from characters.actors.followers import party_followers
from characters.actors.party import in_play, load_party
from characters.actors.store import Store
from rules.actors.state import Status
from rules.dice.rolls import Pool, Roll, Typed
from rules.downtime.time import DAY, HOUR, SLEEP, next_dawn, span
from rules.messages import Message, msg, plural
from rules.resolution import events
from rules.resolution.rest import Rest, rested

Rolls = dict[str, Typed | None]


class RestInput(Input):
    tests = serializers.BooleanField(required=False, help_text="The hurt make today's recovery tests.")
    rolls = serializers.DictField(
        child=TypedRoll(), required=False, help_text="Real dice, under a hero's id and `-1`, `-2` and so on."
    )


class TravelInput(Input):
    days = WholeNumber(0, MAX_DAYS)
    hours = WholeNumber(0, 100)
    to = serializers.CharField(required=False, allow_blank=True, max_length=100)
    camp = serializers.BooleanField(required=False, help_text="Each whole day has its tests and its sleep.")
    table = Id(required=False, allow_null=True, help_text="A random table, to roll on for each day begun.")


@action("rest", RestInput)
def rest(act: Act, tests: bool = False, rolls: Rolls | None = None) -> None:
    _pause(act, SLEEP, tests, rolls or {})
    act.announce(msg("The party rests for eight hours, until {time}", time=now(act)))


@action("new_day", RestInput)
def new_day(act: Act, tests: bool = False, rolls: Rolls | None = None) -> None:
    _pause(act, next_dawn(act.campaign.clock) - act.campaign.clock, tests, rolls or {})
    act.announce(msg("A new day: {time}", time=now(act)))


@action("travel", TravelInput)
def travel(
    act: Act,
    days: int | None = None,
    hours: int | None = None,
    to: str = "",
    camp: bool = False,
    table: UUID | None = None,
) -> None:
    seconds = (days or 0) * DAY + (hours or 0) * HOUR
    if not seconds:
        raise Refused(_("Say how many days or hours the journey takes."), "days")
    if table:
        roller = Roller(act, table)
        for day in range(ceil(seconds / DAY)):
            roller.roll(day + 1)
    spend_days(act, seconds, resting=camp)
    if to:
        act.announce(msg("The party travels to {place} for {span}", place=to, span=span(seconds)))
    else:
        act.announce(msg("The party travels for {span}", span=span(seconds)))


def spend_days(act: Act, seconds: int, *, resting: bool) -> None:
    """With `resting`, each whole day has its recovery tests and its sleep."""
    warn_in_a_fight(act)
    party, start = _resting(act), act.campaign.clock
    for day in range(seconds // DAY * resting):
        for hero in party:
            rest_a_day(act, hero, start + day * DAY)
    _pass(act, party, seconds)


def rest_a_day(act: Act, hero: Actor, start: int) -> None:
    _recover(act, hero, rest_of(hero, start, DAY), tests=True, rolls={})


def rest_of(hero: Actor, start: int, seconds: int) -> Rest:
    """A spirit's ends when its time is up."""
    leaves_at = hero.body.leaves_at
    return Rest(hero.state, start, seconds if leaves_at is None else max(0, min(seconds, leaves_at - start)))


def _resting(act: Act) -> list[Actor]:
    return [*in_play(load_party(act.campaign)), *party_followers(act.campaign)]


def _pause(act: Act, seconds: int, tests: bool, rolls: Rolls) -> None:
    warn_in_a_fight(act)
    party = _resting(act)
    for hero in party:
        _recover(act, hero, rest_of(hero, act.campaign.clock, seconds), tests, rolls)
    _pass(act, party, seconds)


def _pass(act: Act, party: list[Actor], seconds: int) -> None:
    for hero in party:
        for name in Rest(hero.state, act.campaign.clock, seconds).expiring:
            act.tell(msg("{name}: {effect} ends", name=hero.name, effect=Message(name)))
    let_time_pass(act, seconds)


def _recover(act: Act, hero: Actor, plan: Rest, tests: bool, rolls: Rolls) -> None:
    keys, store = (f"{hero.id}-{number}" for number in count(1)), Store(act, {hero.id: hero})

    def throw(pool: Pool) -> Roll:
        key = next(keys)
        return act.roll(pool, rolls.get(key), f"rolls.{key}")

    for event in rested(plan, hero.id, throw if tests else None):
        store.keep(event)
        _tell(act, hero.name, event)


def _tell(act: Act, name: str, event: events.Event) -> None:
    match event:
        case events.Rolled():
            label = msg("{name}: {roll}", name=name, roll=event.name)
            act.lines.append(Line(label, label, roll=event.roll, open=Open.DICE))
        case events.Healed(healed=healed):
            act.tell(msg("{name} heals {amount}", name=name, amount=healed), Tone.SUCCESS)
        case events.StatusChanged(status=Status.ACTIVE):
            act.tell(msg("{name} is awake", name=name), Tone.SUCCESS)
        case events.WoundsHealed():
            act.tell(
                plural("{name} heals a wound", "{name} heals {count} wounds", 1, name=name), Tone.SUCCESS
            )
        case events.Ended(effect=effect, quietly=False) if not effect.secret:
            act.tell(msg("{name}: {effect} ends", name=name, effect=Message(effect.name)))
        case events.Noted(text=text):
            act.tell(text)
