"""Numbers that carry their reasons."""

import re

from msgspec import Struct

from rules.messages import Message, msg, name_of

# Rolls are stored with their sources as plain text, so those that are put together are read apart again.
_PUT_TOGETHER = {
    re.compile(r"(?P<name>.+), circle (?P<number>\d+)"): msg("{name}, circle {number}"),
    re.compile(r"(?P<name>.+), rank (?P<number>\d+)"): msg("{name}, rank {number}"),
    re.compile(r"(?P<name>.+) (?P<each>\d+) × circle (?P<number>\d+) ="): msg(
        "{name} {each} × circle {number} ="
    ),
    re.compile(r"(?P<name>.+) (?P<each>\d+) × Karma Ritual (?P<number>\d+) ="): msg(
        "{name} {each} × Karma Ritual {number} ="
    ),
}


def source_in_words(source: str) -> Message:
    for pattern, words in _PUT_TOGETHER.items():
        if found := pattern.fullmatch(source):
            return Message(words.key, {**found.groupdict(), "name": name_of(found["name"])})
    return Message(source)


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


class Modifier(Struct, frozen=True):
    source: str
    amount: int
    passing: bool = False  # From an effect or the situation, and not from the sheet.

    @property
    def called(self) -> Message:
        if self.source.replace("-", "−").endswith(signed(self.amount)):  # A condition named by its change.
            return Message(self.source)
        return msg("{source} {amount}", source=source_in_words(self.source), amount=signed(self.amount))

    @property
    def size(self) -> int:
        return abs(self.amount)

    def __str__(self) -> str:
        return f"{self.source} {signed(self.amount)}"


class Figure(Struct, frozen=True):
    """A step, defense or rating: a named base plus named modifiers."""

    source: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    floor: int = 1

    @property
    def value(self) -> int:
        return max(self.floor, self._unbounded)

    @property
    def _unbounded(self) -> int:
        total = self.base
        for modifier in self.modifiers:  # Several times quicker than `sum`, and every roll asks.
            total += modifier.amount
        return total

    @property
    def reasons(self) -> str:
        return ", ".join([f"{self.source} {self.base}", *map(str, self.modifiers)])

    @property
    def explained(self) -> tuple[Message, ...]:
        """The reasons, for a reader of any language."""
        base = msg("{source} {amount}", source=source_in_words(self.source), amount=self.base)
        return base, *(modifier.called for modifier in self.modifiers)

    def plus(self, *modifiers: Modifier) -> "Figure":
        added = modifiers and tuple(modifier for modifier in modifiers if modifier.amount)
        return Figure(self.source, self.base, self.modifiers + added, self.floor) if added else self

    def set_to(self, value: int, source: str, *, passing: bool = False) -> "Figure":
        """Replace the value while keeping what it would have been."""
        return self.plus(Modifier(source, value - self._unbounded, passing))
