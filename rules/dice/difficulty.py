"""First Edition's two ways to a fair difficulty: from scratch, or from the usual one."""

from functools import cache

from rules.dice.success import ed1_thresholds
from rules.editions import tables
from rules.limits import MAX_DIFFICULTY
from rules.messages import word

TASKS = (word("easy"), word("average"), word("hard"), word("very hard"), word("heroic"))
ACTORS = {
    "ordinary": word("Ordinary folk"),
    "class 1": word("Circles 1–4"),
    "class 2": word("Circles 5–8"),
    "class 3": word("Circles 9–12"),
    "class 4": word("Legends"),
}


@cache
def _ranges() -> dict[tuple[str, str], range]:
    return {
        (row["actor"], row["task"]): range(int(row["low"]), int(row["high"]) + 1)
        for row in tables.rows("ed1-difficulty-ranges")
    }


def difficulty_range(actor: str, task: str) -> range:
    """`actor` is who would normally try the task, not who tries it now."""
    return _ranges()[actor, task]


def rerated(usual: int) -> dict[str, int]:
    """The same task under other conditions: the success table's row, read from Poor to Extraordinary."""
    numbers = (min(MAX_DIFFICULTY, max(1, number)) for number in ed1_thresholds(usual))
    return dict(zip(TASKS, numbers, strict=True))
