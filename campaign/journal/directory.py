"""Everything that one viewer's links can lead to."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from campaign.adventures.buttons import BUTTONS
from campaign.journal.subjects import ENTRY, KINDS, SECRET_KINDS, Subject, indexed, subjects_of
from campaign.models import Article, Seat
from campaign.search.words import fold

EVERY_KIND = (ENTRY, *KINDS)
_SUGGESTED = 10


class Directory:
    def __init__(self, viewer: Seat, articles: QuerySet[Article]) -> None:
        self.viewer, self._articles = viewer, articles

    def find(self, title: str, kinds: Collection[str] = EVERY_KIND) -> Subject | None:
        """By name or by id. An entry can be called “Item: a key”, so the whole title is tried first."""
        with suppress(ValueError):
            pk = UUID(title)
            return next((self._of(kind)[pk] for kind in kinds if pk in self._of(kind)), None)
        key, (kind, colon, name) = fold(title), map(fold, title.partition(":"))
        meant = self._of(kind).get(name) if colon and kind in kinds else None
        for found in (self._of(one)[key] for one in kinds if key in self._of(one)):
            if not self._is_a_players(found):
                return found
            # Or a player's title could take over the GM's links and buttons.
            secrets = (self._of(one).get(key) for one in SECRET_KINDS if one in kinds)
            return None if colon and kind in BUTTONS else meant or next(filter(None, secrets), found)
        return meant

    def author_of(self, entry: Subject) -> tuple[UUID, bool]:
        """Its seat, and whether that is a GM's."""
        row = self._entries[entry.id]
        return row.author, row.author__role == Seat.Role.GM

    def _is_a_players(self, subject: Subject) -> bool:
        return self.viewer.is_gm and subject.kind == ENTRY and not self.author_of(subject)[1]

    def spelling(self, subject: Subject, kinds: Collection[str] = EVERY_KIND) -> str:
        """The shortest title that leads to it."""
        titles = (subject.name, f"{subject.kind}:{subject.name}")
        return next(
            (one for one in titles if is_linkable(one) and self.find(one, kinds) == subject), str(subject.id)
        )

    def suggest(self, typed: str, kinds: Collection[str] = EVERY_KIND) -> list[Subject]:
        """The campaign's own things come before the catalogue's, unless only those begin so."""
        wanted = fold(typed)

        def matching() -> Iterator[tuple[bool, int, str, Subject]]:
            for place, kind in enumerate(kinds):
                for name, subject in self._of(kind).items():
                    if isinstance(name, str) and all(word in name for word in wanted.split()):
                        yield f" {wanted}" not in f" {name}", place, name, subject

        return [match[-1] for match in nsmallest(_SUGGESTED, matching(), key=lambda match: match[:-1])]

    def kind_of(self, subject: Subject) -> str:
        return str(self._entries[subject.id].kind) if subject.kind == ENTRY else subject.kind

    def _of(self, kind: str) -> dict[str | UUID, Subject]:
        if kind == ENTRY:
            return self._by_title
        return subjects_of(self.viewer.campaign, kind, for_gm=self.viewer.is_gm)

    @cached_property
    def _entries(self) -> dict[UUID, Any]:
        rows = self._articles.values_list("id", "title", "kind", "author", "author__role", named=True)
        return {row.id: row for row in rows}

    @cached_property
    def _by_title(self) -> dict[str | UUID, Subject]:
        """Of namesakes, the GM means one of their own."""
        journal = reverse("journal", args=[self.viewer.campaign_id])
        rows = sorted(
            self._entries.values(), key=lambda row: self.viewer.is_gm and row.author__role != Seat.Role.GM
        )
        return indexed([Subject(ENTRY, row.id, row.title, f"{journal}{row.id}/") for row in rows])


def is_linkable(name: str) -> bool:
    return not set(name) & set("[]|")
