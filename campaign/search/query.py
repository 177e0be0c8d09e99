"""One search over all that a viewer may see. The upper apps register their own sources."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import get_language, gettext_noop

from campaign.actions.whispers import whispers_known_to
from campaign.calendars import game_time
from campaign.journal import markup
from campaign.journal.visibility import Reader
from campaign.language.names import NAME_TABLES
from campaign.log.visibility import titles
from campaign.models import Seat
from campaign.search.words import fold

MAX_QUERY = 200
PER_SOURCE = 40
_AROUND = 12  # Words on either side of a match.
_NAMES_A_WORD = 20
# A page shows a finding's kind with `term`.
KINDS = (
    gettext_noop("adventure"),
    gettext_noop("chapter"),
    gettext_noop("creature"),
    gettext_noop("encounter"),
    gettext_noop("handout"),
    gettext_noop("log"),
    gettext_noop("note"),
    gettext_noop("person"),
    gettext_noop("place"),
    gettext_noop("quest"),
    gettext_noop("recap"),
    gettext_noop("table"),
    gettext_noop("whisper"),
)


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str
    address: str
    excerpt: str = ""


class Query:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.words = list(dict.fromkeys(fold(typed).split()))

    def is_in(self, *texts: str) -> bool:
        folded = fold(" ".join(texts))
        return all(word in folded for word in self.words)

    def touches(self, text: str) -> bool:
        folded = fold(text)
        return any(word in folded for word in self.words)

    def excerpt(self, text: str) -> str:
        words, folded = text.split(), fold(text)
        first = min((at for word in self.words if (at := folded.find(word)) >= 0), default=0)
        start = max(0, folded.count(" ", 0, first) - _AROUND)
        end = start + 2 * _AROUND + 1
        return f"{'… ' * (start > 0)}{' '.join(words[start:end])[:400]}{' …' * (end < len(words))}"


@dataclass(frozen=True)
class Results:
    findings: list[Finding]
    there_are_more: bool


Source = Callable[[Seat, Query], Iterable[Finding]]
_SOURCES: list[Source] = []


def searchable(source: Source) -> Source:
    """Register a source. It must yield only what the viewer may see."""
    _SOURCES.append(source)
    return source


def search(reader: Reader, query: Query) -> Results:
    if not query.words:
        return Results([], there_are_more=False)
    viewer = reader.viewer
    sources = [_journal(reader, query), *(source(viewer, query) for source in _SOURCES)]
    found = [list(islice(source, PER_SOURCE + 1)) for source in [*sources, _log(viewer, query)]]
    *things, logged = (findings[:PER_SOURCE] for findings in found)
    by_title = sorted((f for findings in things for f in findings), key=lambda f: not query.is_in(f.title))
    return Results([*by_title, *logged], any(len(findings) > PER_SOURCE for findings in found))


def _journal(reader: Reader, query: Query) -> Iterator[Finding]:
    for heading, text in reader.matching(query.words):
        lines = (line for line in text.splitlines() if query.touches(line))
        excerpt = markup.plain(query.excerpt(next(lines, ""))) or heading.excerpt
        yield Finding(heading.kind, heading.title, heading.address, excerpt)


@searchable
def _whispers(viewer: Seat, query: Query) -> Iterator[Finding]:
    for whisper in whispers_known_to(viewer):
        if query.is_in(whisper.text):
            address = reverse("whisper", args=[viewer.campaign_id, whisper.pk])
            yield Finding("whisper", str(whisper), address, query.excerpt(whisper.text))


def _in_english(query: Query, search_words: str) -> Q:
    """The log is searched in English, so a word also stands for the catalogue's names that hold it."""
    names = [(fold(said), name) for table in NAME_TABLES for name, said in table(get_language()).items()]
    names.sort(key=lambda pair: len(pair[0]))
    wanted = Q()
    for word in query.words:
        meant = [fold(name) for said, name in names if len(word) > 2 and word in said][:_NAMES_A_WORD]
        wanted &= Q(*((f"{search_words}__contains", one) for one in (word, *meant)), _connector=Q.OR)
    return wanted


def _log(viewer: Seat, query: Query) -> Iterator[Finding]:
    named = _in_english(query, "words" if viewer.is_gm else "public_words")
    # More than a page, since some of them are answers or undone.
    numbers = list(
        viewer.campaign.entries.filter(named).reverse().values_list("number", flat=True)[: 5 * PER_SOURCE]
    )
    if not numbers:
        return
    log = reverse("log", args=[viewer.campaign_id])
    for pk, title, clock in titles(viewer, PER_SOURCE + 1, Q(number__in=numbers, undone=False)):
        yield Finding("log", title, f"{log}{pk}/", game_time(clock, viewer.campaign))
