"""The English names of what German files list. Editions differ, so one name can have several."""

import csv
from collections import defaultdict
from functools import cache
from importlib.resources import files

from campaign.files.text import squash


@cache
def _table() -> dict[tuple[str, str], list[str]]:
    table = defaultdict(list)
    text = (files("characters") / "data" / "german_names.csv").read_text(encoding="utf-8")
    for row in csv.DictReader(text.splitlines()):
        table[row["kind"], squash(row["german"])].append(row["english"])
    return dict(table)


def in_english(kind: str, name: str) -> list[str]:
    """The name itself if there is no translation. A skill can borrow a talent's, and the reverse."""
    kinds = {"skill": ("skill", "talent"), "talent": ("talent", "skill")}.get(kind, (kind,))
    return next(filter(None, (_table().get((each, squash(name))) for each in kinds)), [name])
