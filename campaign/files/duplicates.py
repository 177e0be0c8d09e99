"""What becomes of an imported row whose name is taken."""

from collections.abc import Callable, Collection, Iterable, Iterator
from enum import StrEnum

from django.db import models

Progress = Callable[[int], None]  # Told how many more rows are done.
BATCH = 500


class Duplicates(models.TextChoices):
    SKIP = "skip", "Leave them out"
    REPLACE = "replace", "Replace what is there"
    ADD = "add", "Keep both"


class Clash(StrEnum):
    NONE = ""
    IN_CAMPAIGN = "already in the campaign"
    IN_FILE = "earlier in this file"


def clashes(keys: Iterable[object], taken: Collection[object]) -> Iterator[Clash]:
    seen = set()
    for key in keys:
        yield Clash.IN_FILE if key in seen else Clash.IN_CAMPAIGN if key in taken else Clash.NONE
        seen.add(key)
