"""Everything that one viewer's links can lead to."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from campaign.journal.subjects import ENTRY, KINDS, Subject, indexed, subjects_of
from campaign.models import Article, Seat
from campaign.search.words import fold

EVERY_KIND = (ENTRY, *KINDS)
_SUGGESTED = 10


class Directory:
    def __init__(self, viewer: Seat, articles: QuerySet[Article]) -> None:
        self.viewer, self._articles = viewer, articles

    def find(self, title: str, kinds: Collection[str] = EVERY_KIND) -> Subject | None:
        """By name or by id. An entry can be called “Item: a key”, so the whole title is tried first."""
        key: str | UUID = fold(title)
        with suppress(ValueError):
            key = UUID(title)
        if found := next((self._of(kind)[key] for kind in kinds if key in self._of(kind)), None):
            return found
        kind, _, name = map(fold, title.partition(":"))
        return self._of(kind).get(name) if kind in kinds else None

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
        return self._entries[subject.id][1] if subject.kind == ENTRY else subject.kind

    def _of(self, kind: str) -> dict[str | UUID, Subject]:
        if kind == ENTRY:
            return self._by_title
        return subjects_of(self.viewer.campaign, kind, for_gm=self.viewer.is_gm)

    @cached_property
    def _entries(self) -> dict[UUID, tuple[str, str]]:
        return {pk: (title, kind) for pk, title, kind in self._articles.values_list("pk", "title", "kind")}

    @cached_property
    def _by_title(self) -> dict[str | UUID, Subject]:
        journal = reverse("journal", args=[self.viewer.campaign_id])
        return indexed(
            [Subject(ENTRY, pk, title, f"{journal}{pk}/") for pk, (title, _) in self._entries.items()]
        )


def is_linkable(name: str) -> bool:
    return not set(name) & set("[]|")
