"""What each tool of the screen shows, for the choices that are made on its page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import msgspec
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.yes_or_no import prospect
from campaign.adventures.chapters import present_chapter
from campaign.errors import Refused
from campaign.journal.visibility import Reader
from campaign.log.messages import worded
from campaign.log.visibility import cards
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.requested_tests import ATTRIBUTES, catalogue_tests, ranks_of, usual_roll
from combat.encounters.state import EncounterState
from combat.gm_screen.free_roll import EditionQuery
from combat.gm_screen.requested_tests import RequestQuery, draft, heroes_in, name_of_test
from combat.models import Combatant
from rules.actors.attributes import Attribute
from rules.actors.from_stat_block import StatBlock
from rules.dice import difficulty, perception
from rules.dice.odds import chance_of_success
from rules.dice.rolls import Pool
from rules.dice.steps import SIDES
from rules.editions.step_dice import EDITIONS
from rules.messages import Text
from rules.web.odds_page import compared, odds_of
from rules.web.queries import checked, difficulty_field, in_words, pool_of
from rules.web.reference import sections

Context = dict[str, Any]
_DICE_CHOICES = {"editions": EDITIONS.values(), "karma_dice": SIDES[:-1]}
_CARDS = 4


def _or_faults(reckon: Callable[[], Context]) -> Context:
    """Half-typed input is normal here, so the page says what is wrong in place of the odds."""
    try:
        return reckon()
    except serializers.ValidationError as error:
        return {"faults": in_words(error)}
    except Refused as error:
        return {"faults": [str(error)]}


def _latest(seat: Seat, type: str) -> Context:
    return {"cards": cards(seat, _CARDS, where=Q(type=type))}


def roller(seat: Seat, sent: QueryDict) -> Context:
    def reckon() -> Context:
        asked = checked(EditionQuery, sent)
        rules = EDITIONS.get(asked.get("edition", ""), seat.campaign.rules)
        return {"roll_odds": odds_of(rules, pool_of(rules, **asked), asked.get("difficulty"))}

    return _DICE_CHOICES | _latest(seat, "roll_dice") | _or_faults(reckon)


def odds(seat: Seat, sent: QueryDict) -> Context:
    def reckon() -> Context:
        asked = checked(EditionQuery, sent)
        rules = EDITIONS.get(asked.get("edition", ""), seat.campaign.rules)
        compared_odds, chart = compared(rules, asked, others=bool(sent.get("compare")))
        return {"compared_odds": compared_odds, "chart": chart}

    return _DICE_CHOICES | _or_faults(reckon)


@dataclass(frozen=True)
class Candidate:
    """A hero who could be asked, with what they would roll."""

    hero: Actor
    ticked: bool
    rolls: Text = ""
    pool: Pool | None = None
    chance: float | None = None


def _tests(state: EncounterState) -> Context:
    own = {ability.name for hero in heroes_in(state) for ability in ranks_of(hero)}
    others = set(catalogue_tests(state.campaign).values_list("name", flat=True)) - own
    tests = {
        _("Attributes"): _shown(ATTRIBUTES),
        _("The party's talents and skills"): sorted(_shown(own), key=itemgetter(1)),
        _("Others"): sorted(_shown(others), key=itemgetter(1)),
    }
    return {"tests": tests}


def _shown(tests: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, worded(name_of_test(name))) for name in tests]


def ask(seat: Seat, sent: QueryDict) -> Context:
    state = EncounterState(seat.campaign, None)
    ticked = {
        hero: hero.id in sent.getlist("heroes") if "heroes" in sent else hero.can_act
        for hero in heroes_in(state)
    }

    def reckon() -> Context:
        request, _reasons = draft(state, checked(RequestQuery, sent))
        candidates = []
        for hero in ticked:
            (name, pool), against = usual_roll(hero, request), request.difficulty
            chance = chance_of_success(seat.campaign.rules, pool, against) if against else None
            candidates.append(Candidate(hero, ticked[hero], name, pool, chance))
        return {"candidates": candidates, "draft": request}

    unreckoned = {"candidates": [Candidate(*pair) for pair in ticked.items()]}
    return _tests(state) | _latest(seat, "whisper") | unreckoned | _or_faults(reckon)


@dataclass(frozen=True)
class HiddenCreature:
    name: str
    encounter: str
    dexterity_step: int


def _hidden_creatures(gm: Seat) -> list[HiddenCreature]:
    """In prepared fights too: the party usually looks around before one starts."""
    hidden = (
        Combatant.objects.unarchived("", "body", "encounter")
        .filter(encounter__campaign=gm.campaign, encounter__ended=False, hidden=True)
        .exclude(Q(body__copy=None) | Q(presence=Combatant.Presence.REMOVED))
    )
    found = []
    for row in hidden.select_related("encounter", "body__copy"):
        steps = msgspec.convert(row.body.copy.stat_block, StatBlock).attribute_steps
        if steps.get(Attribute.DEXTERITY):
            found.append(HiddenCreature(row.body.copy.name, row.encounter.name, steps[Attribute.DEXTERITY]))
    return list(dict.fromkeys(found))


def noticing(seat: Seat, sent: QueryDict) -> Context:
    senses = perception.senses()
    conditions = senses.get(sent.get("sense", ""), [])
    # A change of sense still brings the last one's ticks.
    ticked = [each.name for each in conditions if each.name in sent.getlist("conditions")]
    sent.setlist("conditions", ticked)
    return ask(seat, sent) | {
        "situations": perception.SITUATIONS,
        "lurking": _hidden_creatures(seat),
        "senses": senses,
        "conditions": conditions,
        "ticked": ticked,
    }


class DifficultyQuery(RequestQuery):
    who = serializers.ChoiceField(list(difficulty.ACTORS), default="ordinary")
    task = serializers.ChoiceField(difficulty.TASKS, default="average")
    usual = difficulty_field()


@dataclass(frozen=True)
class Number:
    """A difficulty on offer, with each hero's chance against it."""

    label: str
    difficulty: int
    chances: list[float]


def difficulties(seat: Seat, sent: QueryDict) -> Context:
    state = EncounterState(seat.campaign, None)

    def reckon() -> Context:
        asked = checked(DifficultyQuery, sent)
        request, _reasons = draft(state, asked)
        pools = {hero: usual_roll(hero, request)[1] for hero in heroes_in(state)}

        def number(label: str, against: int) -> Number:
            chances = [chance_of_success(seat.campaign.rules, pool, against) for pool in pools.values()]
            return Number(label, against, chances)

        rerated = difficulty.rerated(asked["usual"]) if asked.get("usual") else {}
        return {
            "pools": pools,
            "in_range": [number("", n) for n in difficulty.difficulty_range(asked["who"], asked["task"])],
            "rerated": [number(*pair) for pair in rerated.items()],
        }

    grid = [
        (actor, name, {task: difficulty.difficulty_range(actor, task) for task in difficulty.TASKS})
        for actor, name in difficulty.ACTORS.items()
    ]
    return _tests(state) | {"tasks": difficulty.TASKS, "grid": grid} | _or_faults(reckon)


def yes_or_no(seat: Seat, sent: QueryDict) -> Context:
    return _latest(seat, "yes_or_no") | {"prospect": prospect(sent)}


def tables(seat: Seat, sent: QueryDict) -> Context:
    return {"sections": sections(seat.campaign.rules)}


def chapter(seat: Seat, sent: QueryDict) -> Context:
    progress, reader = present_chapter(seat.campaign), Reader(seat)
    return {
        "article": progress and reader.read(reader.find(progress.chapter.pk)),
        "cards": cards(seat, _CARDS),
    }
