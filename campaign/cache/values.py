"""Kaer's one cache, and its one rule: a value stands until a table that it read is written.

Each process has a cache for each campaign in play. What is in it is shared, so never write to it:
`copy` a row that an action may change.

A value is stored with the stamps that its reader saw before reading. A page takes no lock, so its value
can be newer than those stamps, but by then they have been replaced for good. A value whose stamps are
still on the campaign's row is therefore exact, and an action, which has locked that row, can rely on it.
"""

from collections.abc import Callable, Hashable, Mapping, Set
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from uuid import UUID
from weakref import WeakValueDictionary

import cachetools
from cachetools.keys import hashkey
from django.utils.translation import get_language

from campaign.cache import stamps
from campaign.models import Campaign

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
Reading = Callable[Concatenate[Campaign, Arguments], Value]

_CAMPAIGNS = 500
_VALUES = 1500  # For each campaign. More than all the pages of a fight of 200 have, or none would last.
_SECONDS = 30 * 60  # Frees the memory of a table that has gone home.
_NO_STAMPS: dict[str, str] = {}
_read_so_far = ContextVar[set[str] | None]("read_so_far", default=None)  # By the value being worked out.


@dataclass(frozen=True)
class _Held:
    value: Any
    stamps: dict[str, str | None]  # Of each table that it read.

    def stands(self, now: Mapping[str, str], written: Set[str]) -> bool:
        return all(now.get(table) == stamp and table not in written for table, stamp in self.stamps.items())


class CampaignCache:
    def __init__(self) -> None:
        self.held = cachetools.LRUCache[Hashable, _Held](_VALUES)
        self.lock = Lock()
        self._turns = WeakValueDictionary[Hashable, Lock]()

    def once(self, key: Hashable, work: Callable[[], _Held], stands: Callable[[_Held], bool]) -> _Held:
        """When six phones ask at the same moment, one does the work and the others wait for it."""
        with self.lock:
            if (held := self.held.get(key)) and stands(held):
                return held
            turn = self._turns.setdefault(key, Lock())
        with turn:
            with self.lock:
                if (held := self.held.get(key)) and stands(held):
                    return held
            if stands(held := work()):  # Not if it read a write that may yet be rolled back.
                with self.lock:
                    self.held[key] = held
            return held


@cachetools.cached(cachetools.TTLCache(_CAMPAIGNS, _SECONDS), lock=Lock())
def cache_of(campaign_id: UUID) -> CampaignCache:
    return CampaignCache()


def cached(read: Reading[Arguments, Value]) -> Reading[Arguments, Value]:
    """For a function that runs all its queries at once. It counts as reading the campaign's row too."""

    def work(campaign: Campaign, args: tuple[Hashable, ...]) -> Any:
        _count_as_read({Campaign._meta.db_table})
        # The value may hold on to the row, and an action goes on to change its own.
        own = copy(campaign)
        value = cast(Any, read)(own, *args)
        # It also outlasts the stamps of tables that it didn't read, so nothing may be looked up by them.
        own.revisions = _NO_STAMPS
        return value

    @wraps(read)
    def reading(campaign: Campaign, *args: Hashable) -> Any:
        return cached_value(campaign, (read, *args), lambda: work(campaign, args))

    return cast(Reading[Arguments, Value], reading)


def cached_value(campaign: Campaign, key: Hashable, work: Callable[[], Value]) -> Value:
    """For `work` that uses nothing of the campaign's row but its id and rules, so it outlasts the clock."""
    now, written = campaign.revisions, _written_since_read(campaign)
    if written is None:
        return work()
    held = cache_of(campaign.pk).once(
        hashkey(key, campaign.rules_key, get_language()),  # The cache asks for its hash four times.
        lambda: _watched(work, now),
        lambda held: held.stands(now, written),
    )
    _count_as_read(held.stamps.keys())
    return cast(Value, held.value)


def _written_since_read(campaign: Campaign) -> Set[str] | None:
    """The tables that this transaction has written since the stamps were true. None if there's no telling."""
    if campaign.revisions is _NO_STAMPS:
        return None
    if not stamps.in_transaction():
        return frozenset()
    own = stamps.writer.get()
    if own and own.is_outermost and (own.campaign_id, own.stamps) == (campaign.pk, campaign.revisions):
        return own.written
    return None


def _watched(work: Callable[[], Any], now: Mapping[str, str]) -> _Held:
    with stamps.tables(stamps.READ) as read:
        token = _read_so_far.set(read)
        try:
            value = work()
        finally:
            _read_so_far.reset(token)
    return _Held(value, {table: now.get(table) for table in (stamps.EVERYTHING, *read)})


def _count_as_read(tables: Set[str]) -> None:
    """A value that is made from another depends on that one's tables, though no query shows it."""
    if (read := _read_so_far.get()) is not None:
        read.update(tables)
