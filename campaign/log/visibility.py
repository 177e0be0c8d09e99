"""The log as one viewer may read it. Pages and the API get it from here alone, with the secrets removed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import (
    BooleanField,
    Case,
    ExpressionWrapper,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextField,
    When,
)
from django.db.models.functions import Cast

from campaign.access import onlooker
from campaign.cache.values import cached, cached_value
from campaign.log.lines import EVERYONE, Fate, Line, Open, Tone
from campaign.log.messages import Titles, worded
from campaign.log.reversals import CORRECTIONS, ROOTS, STANDING
from campaign.log.sums import summed_up
from campaign.models import Campaign, Entry, Reversal, Seat
from rules.dice.modifiers import Figure
from rules.dice.rolls import Roll
from rules.dice.yes_or_no import Throw
from rules.messages import word

_Round = tuple[UUID, int]  # A fight, and the number of one of its rounds.

_COLUMNS = ("id", "number", "actor", "seat", "type", "titles", "round", "clock", "public", "undone")
_LINES = Cast("lines", TextField())  # As text, which msgspec reads in one pass.
_MORE = {
    "amendable": ExpressionWrapper(Q(replay__isnull=False), BooleanField()),
    # Not `Exists`, which PostgreSQL may answer by hashing the whole log.
    "answered": Subquery(Entry.objects.filter(parent=OuterRef("pk")).order_by().values("number")[:1]),
    "said": _LINES,
}


@dataclass(frozen=True)
class ShownLine:
    text: str
    tone: Tone
    total: int | None = None
    roll: Roll | None = None
    difficulty: Figure | None = None
    yes_or_no: Throw | None = None
    fate: Fate | None = None
    is_a_heros: bool = False  # A roll of the players' side.


@dataclass(frozen=True)
class Card:
    """An action with its answers."""

    id: UUID
    title: str
    lines: tuple[ShownLine, ...]
    round: int
    clock: int
    undone: bool
    is_correction: bool
    secret: bool
    amendable: bool
    summary: str = ""  # Of a group's attacks. Its lines are then one tap away.
    gm: str = ""  # Which of several did it.

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def is_minor(self) -> bool:
        return not self.lines

    @property
    def highlights(self) -> list[ShownLine]:
        """What a summary must not fold away. The line after a roll is its outcome."""
        return [
            line
            for before, line in pairwise((None, *self.lines))
            if line
            and (
                line.fate
                or line.tone in (Tone.GRAVE, Tone.WARNING)
                or line.is_a_heros
                or (before and before.is_a_heros)
            )
        ]


@dataclass(frozen=True)
class _Stored:
    entry: Any
    said: list[str]  # Its lines and its answers', as JSON.
    numbers: dict[UUID | None, int]  # Of each actor's last entry.

    @property
    def lines(self) -> list[Line]:
        return [line for said in self.said for line in msgspec.json.decode(said, type=list[Line])]


def cards(viewer: Seat, limit: int, *, before: UUID | None = None, where: Q | None = None) -> list[Card]:
    """The newest first."""
    entries = _readable(viewer.campaign_id, viewer.is_gm).filter(where or Q())
    if before:
        entries = entries.filter(number__lt=entries.filter(pk=before).values("number")[:1])
    gms = _several_gms(viewer.campaign)
    return [_card(one, viewer, gms) for one in _with_answers(_newest(entries, limit))]


def titles(viewer: Seat, limit: int, where: Q) -> list[tuple[UUID, str, int]]:
    """Each card's id, title and game time, the newest first."""
    entries = _readable(viewer.campaign_id, viewer.is_gm).filter(where).reverse()
    rows = entries.values_list("id", "titles", "clock")[:limit]
    return [(pk, title_for(viewer, stored), clock) for pk, stored, clock in rows]


def title_for(viewer: Seat, stored: object) -> str:
    called = msgspec.convert(stored, Titles)
    return worded(called.gm if viewer.is_gm else called.public)


class News:
    """The newest cards of a fight or of the campaign, which all of a table's pages ask for at once."""

    def __init__(
        self, viewer: Seat, encounter_id: UUID | None, *, round: int, passing: tuple[str, ...]
    ) -> None:
        """Entries of the types in `passing` are left out, but for the last one done in a GM's round."""
        seat = str(viewer.pk)
        self._round = (encounter_id, round) if viewer.is_gm and encounter_id else None
        self._stored, common = _worded_news(viewer.campaign, viewer.is_gm, encounter_id, passing, self._round)
        self.cards = tuple(
            _kept_card(one, viewer)[0] if seat in insiders else card
            for one, (card, insiders) in zip(self._stored, common, strict=True)
        )

    @cached_property
    def last_done(self) -> tuple[UUID | None, str]:
        """The id and type of the round's latest entry that stands, for a GM. It is nearly always news."""
        if not self._round:
            return None, ""
        for entry in (one.entry for one in self._stored):
            if entry.round == self._round[1] and not (entry.undone or entry.type in CORRECTIONS):
                return entry.id, entry.type
        return _done_in(self._round).values_list("pk", "type").first() or (None, "")

    def last_by(self, actor: UUID) -> Card | None:
        own = {one.numbers[actor]: at for at, one in enumerate(self._stored) if actor in one.numbers}
        return self.cards[own[max(own)]] if own else None


@cached
def _worded_news(
    campaign: Campaign,
    for_gm: bool,
    encounter_id: UUID | None,
    passing: tuple[str, ...],
    round: _Round | None,
) -> tuple[list[_Stored], list[tuple[Card, set[str]]]]:
    """Players read alike, but for the difficulties that are their own."""
    stored = _news(campaign, for_gm, encounter_id, passing, round)
    reader = Seat(pk=None, campaign=campaign, role=Seat.Role.GM) if for_gm else onlooker(campaign)
    return stored, [_kept_card(one, reader) for one in stored]


def _kept_card(stored: _Stored, viewer: Seat) -> tuple[Card, set[str]]:
    """With the seats that know a difficulty on it. Most of the news was there before the last action."""
    entry, gms = stored.entry, _several_gms(viewer.campaign)
    key = _kept_card, viewer.pk, viewer.is_gm, entry.id, entry.undone, gms.get(entry.seat), *stored.said
    return cached_value(
        viewer.campaign,
        key,
        lambda: (_card(stored, viewer, gms), {line.difficulty_known_to for line in stored.lines}),
    )


@cached
def _several_gms(campaign: Campaign) -> dict[UUID, str]:
    """Their names, where more than one could have done a thing."""
    gms = list(campaign.seats.filter(role=Seat.Role.GM))
    return {gm.pk: gm.name for gm in gms} if any(gm.is_second_gm for gm in gms) else {}


def _news(
    campaign: Campaign,
    for_gm: bool,
    encounter_id: UUID | None,
    passing: tuple[str, ...],
    round: _Round | None,
) -> list[_Stored]:
    entries = _newsworthy(for_gm, passing, round).filter(campaign=campaign.pk)
    entries = entries.filter(encounter=encounter_id) if encounter_id else entries
    rows = list(_newest(entries, 12 if encounter_id else 8))
    if for_gm and rows and rows[0].type in CORRECTIONS:
        # A run of undoing would push the next thing to undo off the page.
        undone = _readable(campaign.pk, for_gm).filter(Q(undone=True), reversals__by=rows[0].id)
        left = entries.filter(Q(undone=False)).exclude(type__in=CORRECTIONS)
        rows = [rows[0], *_newest(undone, 1), *_newest(left, len(rows))]
    return _with_answers(rows)


@lru_cache(maxsize=256)
def _newsworthy(for_gm: bool, passing: tuple[str, ...], round: _Round | None) -> QuerySet[Entry]:
    """Built once, since that costs as much as running it. Undoing a passing entry is passing too."""
    reversed_type = Reversal.objects.filter(by=OuterRef("pk")).order_by().values("entry__type")[:1]
    about = Case(When(type__in=("undo", "redo"), then=Subquery(reversed_type)), default="type")
    wanted = ~Q(about__in=passing) | (Q(pk=_done_in(round).values("pk")[:1]) if round else Q())
    return _in_view(for_gm).alias(about=about).filter(wanted)


def _done_in(round: _Round) -> QuerySet[Entry]:
    """The latest first."""
    return STANDING.filter(encounter=round[0], round=round[1]).reverse()


def _readable(campaign_id: UUID, for_gm: bool) -> QuerySet[Entry]:
    return _in_view(for_gm).filter(campaign=campaign_id)


@cache
def _in_view(for_gm: bool) -> QuerySet[Entry]:
    entries = ROOTS.annotate(**_MORE)
    return entries if for_gm else entries.filter(public=True).exclude(Q(reveals=True, undone=True))


def _newest(entries: QuerySet[Entry], limit: int) -> QuerySet[Entry, Any]:
    return entries.reverse().values_list(*_COLUMNS, *_MORE, named=True)[:limit]


def _with_answers(page: Iterable[Any]) -> list[_Stored]:
    stored = {entry.id: _Stored(entry, [entry.said], {entry.actor: entry.number}) for entry in page}
    if answered := [pk for pk, one in stored.items() if one.entry.answered]:
        answers = Entry.objects.filter(parent__in=answered).values_list("parent", _LINES, "actor", "number")
        for parent, said, actor, number in answers:
            stored[parent].said.append(said)
            stored[parent].numbers[actor] = number
    return list(stored.values())


def card_of(viewer: Seat, entry: Entry) -> Card | None:
    return next(iter(cards(viewer, 1, where=Q(pk=entry.parent_id or entry.pk))), None)


def card_of_result(viewer: Seat, entry: Entry) -> Card | None:
    """For what `perform` has just returned. Nothing has yet answered or undone a new first entry."""
    if entry.is_repeat or entry.parent_id:
        return card_of(viewer, entry)
    if not (viewer.is_gm or entry.public):
        return None
    lines = msgspec.convert(entry.lines, list[Line])
    return _shown_card(entry, lines, viewer, undone=False, amendable=entry.replay is not None)


def warnings_of(viewer: Seat, entry: Entry) -> list[str]:
    return [
        line.text
        for line in _shown(msgspec.convert(entry.lines, list[Line]), viewer)
        if line.tone is Tone.WARNING
    ]


def _card(stored: _Stored, viewer: Seat, gms: dict[UUID, str]) -> Card:
    entry = stored.entry
    return _shown_card(
        entry,
        stored.lines,
        viewer,
        undone=entry.undone,
        amendable=entry.amendable,
        gm=gms.get(entry.seat, ""),
    )


def _shown_card(
    entry: Entry, lines: list[Line], viewer: Seat, *, undone: bool, amendable: bool, gm: str = ""
) -> Card:
    return Card(
        id=entry.id,
        title=title_for(viewer, entry.titles),
        lines=_shown(lines, viewer),
        round=entry.round,
        clock=entry.clock,
        undone=undone,
        is_correction=entry.type in CORRECTIONS,
        secret=not entry.public,
        amendable=viewer.is_gm and amendable,
        summary=_summary(lines, viewer),
        gm=gm,
    )


def _summary(lines: list[Line], viewer: Seat) -> str:
    sums = [line.share.gm if viewer.is_gm else line.share.public for line in lines if line.share]
    return worded(summed_up(sums)) if sums else ""


def _shown(lines: list[Line], viewer: Seat) -> tuple[ShownLine, ...]:
    if viewer.is_gm:
        return tuple(_for_gm(line) for line in lines if not line.share)
    return tuple(_for_player(line, worded(line.public), viewer) for line in lines if line.public is not None)


def _for_gm(line: Line) -> ShownLine:
    total = line.roll.total if line.roll else None
    return ShownLine(
        worded(line.text),
        line.tone,
        total,
        line.roll,
        line.difficulty,
        line.yes_or_no,
        line.fate,
        line.open is Open.DICE,
    )


def _for_player(line: Line, text: str, viewer: Seat) -> ShownLine:
    knows_difficulty = line.difficulty and line.difficulty_known_to in (EVERYONE, str(viewer.pk))
    return ShownLine(
        text=text,
        tone=line.tone,
        total=line.roll.total if line.roll and line.open is not Open.NOTHING else None,
        roll=line.roll if line.open is Open.DICE else None,
        difficulty=Figure(word("Difficulty"), line.difficulty.value)
        if line.difficulty and knows_difficulty
        else None,
        yes_or_no=line.yes_or_no,
        fate=line.fate,
        is_a_heros=line.open is Open.DICE,
    )
