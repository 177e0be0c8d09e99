"""Noticing things: the usual difficulties, what changes the step, and how much a result reveals."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from rules.dice.modifiers import Modifier
from rules.dice.success import SUCCESSES, Reading
from rules.editions import tables
from rules.errors import RuleError
from rules.messages import Message, msg, word


@dataclass(frozen=True)
class Situation:
    name: str
    usually: str
    difficulty: int | None = None  # None depends on what is there.


SITUATIONS = {
    "hiding": Situation(word("Someone hiding"), word("their Dexterity step")),
    "trap": Situation(word("A trap"), word("detection difficulty")),
    "door": Situation(word("A secret door"), word("8 or more"), 8),
    "clue": Situation(word("A clue"), word("5 or more"), 5),
    "odd": Situation(word("Something odd"), word("usually 6"), 6),
}

REVEALS = dict(
    zip(
        SUCCESSES,
        (
            word("that something is there"),
            word("roughly what it is"),
            word("its kind, and probably its nature"),
            word("exactly what it is"),
        ),
        strict=True,
    )
)
_LEARNS = dict(
    zip(
        SUCCESSES,
        (
            word("learns that something is there"),
            word("learns roughly what it is"),
            word("learns its kind, and probably its nature"),
            word("learns exactly what it is"),
        ),
        strict=True,
    )
)


@dataclass(frozen=True)
class Condition:
    sense: str
    name: str
    steps: int
    one_of: str  # Conditions that share this exclude each other.


@cache
def senses() -> dict[str, list[Condition]]:
    found: dict[str, list[Condition]] = {}
    for row in tables.rows("ed1-perception-modifiers"):
        condition = Condition(row["sense"], row["condition"], int(row["steps"]), row["one_of"])
        found.setdefault(condition.sense, []).append(condition)
    return found


def step_modifiers(names: Iterable[str]) -> tuple[Modifier, ...]:
    known = {condition.name.casefold(): condition for sense in senses().values() for condition in sense}
    ticked: dict[str, Condition] = {}
    for name in names:
        if not (condition := known.get(name.casefold())):
            raise RuleError(msg("“{name}” is not in the Perception table.", name=name))
        rival = ticked.setdefault(condition.one_of or condition.name, condition)
        if rival is not condition:
            raise RuleError(
                msg(
                    "“{one}” and “{other}” exclude each other.",
                    one=Message(rival.name),
                    other=Message(condition.name),
                )
            )
    return tuple(Modifier(condition.name, condition.steps, passing=True) for condition in ticked.values())


def revealed(reading: Reading) -> str:
    if not reading.succeeded:
        return word("notices nothing")
    # Where successes are counted, each one stands for a level (a ruling).
    level = reading.level or SUCCESSES[: reading.successes][-1]
    return _LEARNS[level]
