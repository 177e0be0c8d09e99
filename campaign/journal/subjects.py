"""What a link can lead to besides an entry. The upper apps register their own kinds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from campaign.cache.values import cached_value
from campaign.models import Campaign, Seat
from campaign.search.words import fold
from rules.messages import word

ENTRY = "entry"
# Where several have one name, the earlier kind is meant. `[[creature:Name]]` says which.
KINDS = (word("hero"), word("character"), word("encounter"), word("creature"), word("item"), word("ability"))
SECRET_KINDS = ("character", "encounter", "creature")


@dataclass(frozen=True)
class Subject:
    kind: str
    id: UUID
    name: str
    address: str
    public_address: str = ""  # Without one, only the GM knows of it.


@dataclass(frozen=True)
class Kind:
    subjects: Callable[[Campaign], Iterable[Subject]]
    card: str  # A template,
    facts: Callable[[Seat, UUID], dict[str, Any]]  # and its context.


LINKABLE: dict[str, Kind] = {}


def subjects_of(campaign: Campaign, kind: str, *, for_gm: bool) -> dict[str | UUID, Subject]:
    """By folded name, and by id."""

    def read() -> dict[str | UUID, Subject]:
        known = [one for one in LINKABLE[kind].subjects(campaign) if for_gm or one.public_address]
        return indexed(known)

    return cached_value(campaign, (subjects_of, kind, for_gm), read) if campaign.rules.uses_steps else {}


def indexed(subjects: list[Subject]) -> dict[str | UUID, Subject]:
    return {key: one for one in reversed(subjects) for key in (fold(one.name), one.id)}
