"""What a hero rolls for a requested test, and the requests as one viewer may see them."""

from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import override

from campaign.access import require_gm
from campaign.cache.values import cached
from campaign.errors import Refused
from campaign.log.messages import term
from campaign.models import Campaign, Seat
from campaign.models.base import RowQuerySet
from characters import models
from characters.actors.actor import Actor
from characters.actors.party import in_play, party_on_show
from characters.catalogue.lookup import by_any_name
from characters.models import RequestedRoll, RequestedTest
from rules.abilities.ability import Ability
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.actors.from_sheet import is_rank
from rules.dice.rolls import Pool
from rules.messages import Text
from rules.resolution import procedure
from rules.resolution.attempts import Attempt, Request, Rulings, Stack
from rules.resolution.questions import Option, Question
from rules.resolution.state import State

ATTRIBUTES = [attribute.title() for attribute in Attribute]


def ranks_of(hero: Actor) -> list[Ability]:
    """The talents and skills that rest on an attribute."""
    return [a for a in hero.profile.abilities if is_rank(a) and a.step and a.step.source in ATTRIBUTES]


def named_test(campaign: Campaign, party: list[Actor], name: str) -> RequestedTest:
    """An attribute, or any talent or skill, whether or not a hero has it."""
    known = {attribute.casefold(): (attribute, attribute) for attribute in ATTRIBUTES}
    known |= {a.name.casefold(): (a.name, a.step.source) for hero in party for a in ranks_of(hero) if a.step}
    for code, _name in settings.LANGUAGES:
        with override(code):
            known = {term(test[0]).casefold(): test for test in known.values()} | known
    if found := known.get(name.casefold()):
        return RequestedTest(campaign=campaign, test=found[0], attribute=found[1].lower())
    tests = catalogue_tests(campaign)
    listed = tests.filter(name__iexact=name).first() or by_any_name(tests, name)
    if not listed:
        raise Refused(_("“%(name)s” is no attribute, talent or skill with a step.") % {"name": name}, "test")
    return RequestedTest(campaign=campaign, test=listed.name, attribute=listed.attribute)


def catalogue_tests(campaign: Campaign) -> QuerySet[models.Ability]:
    return models.Ability.open_to(campaign).filter(
        kind__in=(Kind.TALENT, Kind.SKILL), attribute__in=list(Attribute)
    )


def stack_for(hero: Actor, roll: RequestedRoll) -> Stack:
    """Until it is first answered, the row stands for the stack."""
    request, attribute = roll.request, hero.profile.ability(roll.request.attribute)
    assert attribute
    attempt = Attempt(
        attribute,
        hero.id,
        id=str(roll.pk),
        at=hero.campaign.clock,
        rulings=Rulings(
            request.difficulty, step_modifier=request.step_modifier, result_modifier=request.result_modifier
        ),
        circumstances=(request.test, request.about),
        request=Request(str(roll.pk), request.test, request.secret),
    )
    return procedure.begin(attempt)


def question_for(state: State, stack: Stack) -> Question:
    question = procedure.question_of(state, stack)
    assert question
    return question


def usual_roll(hero: Actor, request: RequestedTest) -> tuple[Text, Pool]:
    option = question_for(hero.alone, stack_for(hero, RequestedRoll(request=request))).options[0]
    assert option.pool
    return option.name, option.pool


def _open_rolls(campaign: Campaign) -> RowQuerySet[RequestedRoll]:
    return RequestedRoll.objects.unarchived("", "request").filter(request__campaign=campaign, rolled="")


def awaited_rolls(campaign: Campaign) -> QuerySet[RequestedRoll]:
    return _open_rolls(campaign).unarchived("body")


@cached
def _unrolled(campaign: Campaign) -> list[RequestedRoll]:
    """Retired heroes' too: asking about bodies would tie this to every hit."""
    return list(_open_rolls(campaign).select_related("request").order_by("request__created", "created"))


@dataclass(frozen=True)
class Call:
    """A roll that one hero owes. A secret difficulty is not in it."""

    id: UUID
    title: str
    hero: str
    difficulty: int | None
    options: tuple[Option, ...]
    has_karma: bool
    real_dice: bool


def _call(viewer: Seat, hero: Actor, roll: RequestedRoll) -> Call:
    request = roll.request
    options = question_for(hero.alone, stack_for(hero, roll)).options
    return Call(
        id=roll.pk,
        title=request.title,
        hero=hero.name,
        difficulty=None if request.secret else request.difficulty,
        options=options,
        has_karma=hero.body.karma > 0 and any(option.pool and option.pool.karma for option in options),
        real_dice=viewer.real_dice,
    )


def calls_on(viewer: Seat, party: list[Actor], sheet_of: Actor | None = None) -> list[Call]:
    """Those on all of the viewer's heroes. The GM, who plays them all, gets one sheet's at a time."""
    shown = [sheet_of] if sheet_of and viewer.is_gm else party
    own = {hero.body.pk: hero for hero in in_play(shown) if hero.is_played_by(viewer)}
    rolls = (roll for roll in _unrolled(viewer.campaign) if roll.body_id in own)
    return [_call(viewer, own[roll.body_id], roll) for roll in rolls]


@dataclass(frozen=True)
class Result:
    hero: str
    roll: RequestedRoll
    call: Call | None  # Until it is rolled.


@dataclass(frozen=True)
class Tally:
    request: RequestedTest
    results: list[Result]

    @property
    def is_open(self) -> bool:
        return any(result.call for result in self.results)


def tallies(gm: Seat, *, with_latest: bool) -> list[Tally]:
    """The requests that still wait for someone, newest first."""
    campaign = require_gm(gm).campaign
    if not (with_latest or _unrolled(campaign)):
        return []
    standing = campaign.requested_tests.unarchived().reverse()
    wanted = Q(pk__in=awaited_rolls(campaign).values("request"))
    if with_latest:
        wanted |= Q(pk=standing.values("pk")[:1])
    rolls = Prefetch("rolls", RequestedRoll.objects.unarchived())
    requests = list(standing.filter(wanted).prefetch_related(rolls))
    party = party_on_show(campaign) if requests else []
    return [Tally(request, _results(gm, party, request)) for request in requests]


def _results(gm: Seat, party: list[Actor], request: RequestedTest) -> list[Result]:
    rolls = {roll.body_id: roll for roll in request.rolls.all()}
    return [
        Result(hero.name, roll, _call(gm, hero, roll) if not roll.rolled else None)
        for hero in party
        if (roll := rolls.get(hero.body.pk)) and not hero.body.archived
    ]
