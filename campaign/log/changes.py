"""What an action asks of a stored value, and what a run of such changes comes to. Plain values only."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Any
from uuid import UUID

import msgspec

from rules.messages import Text

Key = tuple[str, str, str]  # A model's label, a row's id and a field.


class Follows(StrEnum):
    """How an amount depends on the change just before it."""

    NOTHING = ""
    TAKEN = "taken"  # It gets what that one took away: a handover.
    LEFT = "left"  # It takes what that one couldn't: healing, which goes to stun first.


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    """With an `amount` it adds to a count. Without one, it sets a value to `after`."""

    model: str
    id: str
    field: str
    about: Text = ""  # For telling the GM when an undo can't bring the old value back.
    amount: int | None = None  # What it came to, within the bounds.
    asked: int | None = None  # Where the bounds made that less.
    follows: Follows = Follows.NOTHING
    floor: int = 0
    ceiling: int | None = None
    leeway: int = 0  # How far past the ceiling a ruling had put the value.
    before: Any = None  # Kaer 0.1.0 stored neither of these for an amount.
    after: Any = None
    in_the_past: bool = False  # An amendment made it at its original's place, so no row ever showed it.
    step: UUID | None = None  # The step of a series that it is part of.

    @property
    def key(self) -> Key:
        return self.model, self.id, self.field

    @property
    def wanted(self) -> int:
        return (self.amount or 0) if self.asked is None else self.asked

    def added_to(self, count: int, amount: int) -> int:
        """A count that is already past its ceiling is left there."""
        after = max(self.floor, count + amount)
        return after if self.ceiling is None else min(after, max(count, self.ceiling + self.leeway))


@dataclass(frozen=True)
class Edit:
    """What a form did to a value between two actions. It is never undone."""

    key: Key
    before: Any
    after: Any
    floor: int | None  # None for a value that is no count.

    def applied_to(self, value: Any) -> Any:
        # By its difference, or undoing an earlier handover would lose the arrows that come back.
        return self.after if self.floor is None else max(self.floor, value + self.after - self.before)


def outcome(start: Mapping[Key, Any], steps: Iterable[Change | Edit]) -> dict[Key, Any]:
    values, wanted, made = dict(start), 0, 0
    for step in steps:
        value = values[step.key]
        if isinstance(step, Edit):
            values[step.key] = step.applied_to(value)
        elif step.amount is None:
            values[step.key] = step.after
        else:
            wanted = {Follows.TAKEN: -made, Follows.LEFT: wanted - made}.get(step.follows, step.wanted)
            values[step.key] = step.added_to(value, wanted)
            made = values[step.key] - value
    return values


def trace_back(now: Any, written: list[Change]) -> tuple[Any, dict[int, Edit]]:
    """One value as it was before all these writes to it, and each edit, by the write that came next."""
    floor = max((change.floor for change in written if change.amount is not None), default=None)
    edits = {}
    for index, change in reversed(list(enumerate(written))):
        before, after = change.before, change.after
        if change.amount is not None and after is None:
            before = max(change.floor, now - change.amount)
            after = before + change.amount
        if after != now:
            edits[index + 1] = Edit(change.key, after, now, floor)
        now = before
    return now, edits


def with_those_linked(keys: Iterable[Key], actions: Iterable[list[Change]]) -> set[Key]:
    """The values that these depend on, or that depend on these, through changes that follow others."""
    links = defaultdict(set)
    for changes in actions:
        for first, second in pairwise(changes):
            if second.follows:
                links[first.key].add(second.key)
                links[second.key].add(first.key)
    found, waiting = set[Key](), set(keys)
    while waiting:
        found |= waiting
        waiting = {other for key in waiting for other in links[key]} - found
    return found


def read_changes(stored: object) -> list[Change]:
    return msgspec.convert(stored, list[Change])
