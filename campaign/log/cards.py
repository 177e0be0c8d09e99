"""The log as one viewer may read it. Pages and the API get it from here alone, with the secrets removed."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from campaign.log.lines import EVERYONE, Line, Open, Tone
from campaign.log.undo import CORRECTIONS, roots
from campaign.models import Campaign, Entry, Seat
from campaign.shelf import until_its_rows_change
from rules.figures import Figure
from rules.rolls import Roll
from rules.yes_or_no import Throw

_COLUMNS = (
    *("id", "number", "actor", "type", "title", "public_title", "lines", "round", "clock"),
    *("public", "undone", "amendable"),
)


@dataclass(frozen=True)
class ShownLine:
    text: str
    tone: Tone
    total: int | None = None
    roll: Roll | None = None
    difficulty: Figure | None = None
    yes_or_no: Throw | None = None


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

    @property
    def is_minor(self) -> bool:
        return not self.lines


@dataclass(frozen=True)
class _Stored:
    entry: Any
    lines: list[Line]
    numbers: dict[UUID | None, int]  # Of each actor's last entry.


def cards(viewer: Seat, limit: int, *, before: UUID | None = None, where: Q | None = None) -> list[Card]:
    """The newest first."""
    return [_card(one, viewer) for one in _read(viewer.campaign, viewer.is_gm, limit, where, before)]


class News:
    """The newest cards, which all of a table's phones ask for at the same moment."""

    def __init__(self, viewer: Seat, limit: int, where: Q) -> None:
        self._stored = _read_once(viewer.campaign, viewer.is_gm, limit, where, None)
        self.cards = [_card(one, viewer) for one in self._stored]

    def last_by(self, actor: UUID) -> Card | None:
        own = {one.numbers[actor]: at for at, one in enumerate(self._stored) if actor in one.numbers}
        return self.cards[own[max(own)]] if own else None


def titles(viewer: Seat, limit: int, where: Q) -> list[tuple[UUID, str, int]]:
    """Each card's id, title and game time, the newest first."""
    entries = _readable(viewer.campaign, viewer.is_gm).filter(where).reverse()
    return list(entries.values_list("id", "title" if viewer.is_gm else "public_title", "clock")[:limit])


def _readable(campaign: Campaign, for_gm: bool) -> QuerySet[Entry]:
    entries = roots(campaign)
    return entries if for_gm else entries.filter(public=True).exclude(Q(reveals=True, undone=True))


def _read(
    campaign: Campaign, for_gm: bool, limit: int, where: Q | None, before: UUID | None
) -> list[_Stored]:
    entries = _readable(campaign, for_gm).filter(where or Q())
    if before:
        entries = entries.filter(number__lt=entries.filter(pk=before).values("number")[:1])
    amendable = ExpressionWrapper(Q(replay__isnull=False), BooleanField())
    page = entries.annotate(amendable=amendable).reverse().values_list(*_COLUMNS, named=True)[:limit]
    stored: dict[UUID | None, _Stored] = {
        entry.id: _Stored(entry, _lines(entry.lines), {entry.actor: entry.number}) for entry in page
    }
    answers = Entry.objects.filter(parent__in=list(stored)).values_list("parent", "lines", "actor", "number")
    for parent, lines, actor, number in answers:
        stored[parent].lines.extend(_lines(lines))
        stored[parent].numbers[actor] = number
    return list(stored.values())


_read_once = until_its_rows_change(_read)


def card_of(viewer: Seat, entry: Entry) -> Card | None:
    return next(iter(cards(viewer, 1, where=Q(pk=entry.parent_id or entry.pk))), None)


def warnings_of(viewer: Seat, entry: Entry) -> list[str]:
    return [line.text for line in _shown(_lines(entry.lines), viewer) if line.tone is Tone.WARNING]


def _card(stored: _Stored, viewer: Seat) -> Card:
    entry = stored.entry
    return Card(
        id=entry.id,
        title=entry.title if viewer.is_gm else entry.public_title,
        lines=_shown(stored.lines, viewer),
        round=entry.round,
        clock=entry.clock,
        undone=entry.undone,
        is_correction=entry.type in CORRECTIONS,
        secret=not entry.public,
        amendable=viewer.is_gm and entry.amendable,
    )


def _lines(stored: object) -> list[Line]:
    return msgspec.convert(stored, list[Line])


def _shown(lines: list[Line], viewer: Seat) -> tuple[ShownLine, ...]:
    if viewer.is_gm:
        return tuple(map(_for_gm, lines))
    return tuple(_for_player(line, line.public, viewer) for line in lines if line.public is not None)


def _for_gm(line: Line) -> ShownLine:
    total = line.roll.total if line.roll else None
    return ShownLine(line.text, line.tone, total, line.roll, line.difficulty, line.yes_or_no)


def _for_player(line: Line, text: str, viewer: Seat) -> ShownLine:
    knows_difficulty = line.difficulty and line.difficulty_known_to in (EVERYONE, str(viewer.pk))
    return ShownLine(
        text=text,
        tone=line.tone,
        total=line.roll.total if line.roll and line.open is not Open.NOTHING else None,
        roll=line.roll if line.open is Open.DICE else None,
        difficulty=Figure("Difficulty", line.difficulty.value)
        if line.difficulty and knows_difficulty
        else None,
        yes_or_no=line.yes_or_no,
    )
