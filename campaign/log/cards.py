"""The log as one viewer may read it. Pages and the API get it from here alone, with the secrets removed."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import BooleanField, ExpressionWrapper, Q

from campaign.log.lines import EVERYONE, Line, Open, Tone
from campaign.log.undo import CORRECTIONS, roots
from campaign.models import Entry, Seat
from rules.figures import Figure
from rules.rolls import Roll
from rules.yes_or_no import Throw

_COLUMNS = ("id", "type", "title", "public_title", "lines", "round", "clock", "public", "undone", "amendable")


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


def cards(viewer: Seat, limit: int, *, before: UUID | None = None, where: Q | None = None) -> list[Card]:
    """The newest first."""
    entries = roots(viewer.campaign).filter(where or Q())
    if not viewer.is_gm:
        entries = entries.filter(public=True).exclude(Q(reveals=True, undone=True))
    if before:
        entries = entries.filter(number__lt=entries.filter(pk=before).values("number")[:1])
    amendable = ExpressionWrapper(Q(replay__isnull=False), BooleanField())
    page = list(entries.annotate(amendable=amendable).reverse().values_list(*_COLUMNS, named=True)[:limit])
    answers: dict[UUID | None, list[object]] = defaultdict(list)
    for parent, lines in Entry.objects.filter(parent__in=[entry.id for entry in page]).values_list(
        "parent", "lines"
    ):
        answers[parent] += lines
    return [_card(entry, [*entry.lines, *answers[entry.id]], viewer) for entry in page]


def card_of(viewer: Seat, entry: Entry) -> Card | None:
    return next(iter(cards(viewer, 1, where=Q(pk=entry.parent_id or entry.pk))), None)


def warnings_of(viewer: Seat, entry: Entry) -> list[str]:
    return [line.text for line in _shown(entry.lines, viewer) if line.tone is Tone.WARNING]


def _card(entry: Any, stored_lines: list[object], viewer: Seat) -> Card:
    return Card(
        id=entry.id,
        title=entry.title if viewer.is_gm else entry.public_title,
        lines=_shown(stored_lines, viewer),
        round=entry.round,
        clock=entry.clock,
        undone=entry.undone,
        is_correction=entry.type in CORRECTIONS,
        secret=not entry.public,
        amendable=viewer.is_gm and entry.amendable,
    )


def _shown(stored: list[object], viewer: Seat) -> tuple[ShownLine, ...]:
    lines = msgspec.convert(stored, list[Line])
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
