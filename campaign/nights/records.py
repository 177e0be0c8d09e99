"""How things stood when a night ended, kept so that later play doesn't change its page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import UUID

import msgspec
from django.conf import settings
from django.utils.translation import get_language

from campaign.calendars import game_time, moment_in
from campaign.log.ledger import Ledger
from campaign.log.messages import worded
from campaign.log.reversals import BOUNDS, CORRECTIONS
from campaign.models import Campaign, Night, Seat
from rules.messages import Text


@dataclass(frozen=True)
class FightReport:
    name: str
    outcome: Text
    public_outcome: Text


@dataclass(frozen=True)
class Record:
    began: Text  # In the calendar of the time.
    players: dict[str, str]  # A seat's id → its name.
    fights: dict[UUID, FightReport]
    language: str = settings.LANGUAGE_CODE  # Of its recap.


Reporter = Callable[[Campaign, UUID], FightReport]
_REPORTERS: list[Reporter] = []


def reports_fights(reporter: Reporter) -> Reporter:
    """Register the upper app's function that says how an encounter stands now."""
    _REPORTERS.append(reporter)
    return reporter


def record_of(campaign: Campaign, night: Night) -> Record:
    return msgspec.convert(night.record, Record) if _has_record(night) else _as_it_stands(campaign, night)


def began(campaign: Campaign, night: Night) -> str:
    """As `record_of` has it, without reading any fight."""
    if _has_record(night):
        return worded(msgspec.convert(night.record["began"], Text))
    return game_time(night.clock, campaign)


def language_of(night: Night) -> str:
    kept = (night.record or {}).get("language")
    return next((code for code, _name in settings.LANGUAGES if code == kept), settings.LANGUAGE_CODE)


def keep_language(campaign: Campaign, night: Night) -> None:
    """That of whoever is starting its recap."""
    if (language := get_language()) != language_of(night):
        _store(night, replace(record_of(campaign, night), language=language))


def keep_record(campaign: Campaign, night: Night) -> None:
    _store(night, _as_it_stands(campaign, night))


def _has_record(night: Night) -> bool:
    return bool(night.record) and not night.is_open


def _store(night: Night, record: Record) -> None:
    night.record = msgspec.to_builtins(record)
    night.save(update_fields=["record"])


def _as_it_stands(campaign: Campaign, night: Night) -> Record:
    players = {str(seat.pk): seat.name for seat in campaign.seats.filter(role=Seat.Role.PLAYER)}
    return Record(moment_in(campaign, night.clock), players, _fights(campaign, night), language_of(night))


def _fights(campaign: Campaign, night: Night) -> dict[UUID, FightReport]:
    entries = campaign.entries.filter(number__gte=night.first_entry, round__gt=0)
    if not night.is_open:
        entries = entries.filter(number__lte=night.last_entry)
    encounters = entries.order_by().values_list("encounter", flat=True).distinct()
    return {pk: report(campaign, pk) for pk in encounters if pk for report in _REPORTERS}


@contextmanager
def _following_corrections(campaign: Campaign, ledger: Ledger) -> Iterator[None]:
    """Until a fight goes on, an undo can only correct the last night's, so its record follows."""
    yield
    night = campaign.nights.unarchived().last()
    if night and _has_record(night):
        since = campaign.entries.filter(number__gt=night.last_entry).exclude(encounter=None)
        if not since.exclude(type__in=CORRECTIONS).exists():
            _store(night, replace(record_of(campaign, night), fights=_fights(campaign, night)))


BOUNDS.append(_following_corrections)
