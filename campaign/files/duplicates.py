"""What becomes of an imported row whose name is taken."""

from collections.abc import Callable, Collection, Iterable, Iterator
from enum import StrEnum

from django.db import models
from django.utils.translation import gettext_lazy, gettext_noop

Progress = Callable[[int], None]  # Told how many more rows are done.
BATCH = 500


class Duplicates(models.TextChoices):
    SKIP = "skip", gettext_lazy("Leave them out")
    REPLACE = "replace", gettext_lazy("Replace what is there")
    ADD = "add", gettext_lazy("Keep both")


class Clash(StrEnum):
    NONE = ""
    IN_CAMPAIGN = gettext_noop("already in the campaign")
    IN_FILE = gettext_noop("earlier in this file")


def clashes(keys: Iterable[object], taken: Collection[object]) -> Iterator[Clash]:
    seen = set()
    for key in keys:
        yield Clash.IN_FILE if key in seen else Clash.IN_CAMPAIGN if key in taken else Clash.NONE
        seen.add(key)
