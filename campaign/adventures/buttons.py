"""`[[test: Perception against 9]]` in an entry is a button for the GM. The upper apps say what each does."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from campaign.errors import Refused
from campaign.journal import markup
from campaign.journal.markup import Button
from campaign.journal.merge import places_kept
from campaign.models import Article, Press
from campaign.search.words import fold

BUTTONS = ("test", "roll", "find", "award")


@dataclass(frozen=True)
class Order:
    label: str
    action: dict[str, object]
    is_once_only: bool = False


# Each is given what follows the colon, and the words after the bar. It raises Refused for what it can't read.
ORDER_READERS: dict[str, Callable[[str, str], Order]] = {}


def order_in(title: str, words: str) -> Order | None:
    kind, colon, written = title.partition(":")
    reader = ORDER_READERS.get(fold(kind)) if colon else None
    return reader(" ".join(written.split()), words) if reader else None


def press_key(title: str, words: str, place: str) -> str:
    return f"{place} {fold(title)}|{fold(words)}"


def follow_edit(stored: Article, edited: Article) -> None:
    """A pressed button stays so when it is reworded, and when one that reads alike is removed."""
    if not (presses := list(stored.presses.all())):
        return
    old, new = (f"{one.text}\n{one.gm_text}" for one in (stored, edited))
    was, now, moved = dict(_keys_in(old)), dict(_keys_in(new)), places_kept(old, new)
    at_present = {at: key for key, span in now.items() for at in span}
    kept = {
        key: Counter(at_present[moved[at]] for at in span if moved.get(at) in at_present)
        for key, span in was.items()
    }
    successors = {key: found.most_common(1)[0][0] for key, found in kept.items() if found}
    for press in (one for one in presses if one.button in was):
        is_taken = press.button in successors.values()  # Or it was only cut and pasted.
        press.button = successors.get(press.button, "" if is_taken else press.button)
    Press.objects.bulk_update(presses, ["button"])


def _keys_in(text: str) -> Iterator[tuple[str, range]]:
    met = Counter[tuple[str, str]]()
    for title, words, span in markup.spans_of_links(text):
        if fold(title.partition(":")[0]) in BUTTONS:
            met[alike := (fold(title), fold(words))] += 1
            yield press_key(title, words, str(met[alike])), span


def label_only(title: str, words: str) -> Button | None:
    """For a table's own page: a result's button is pressed once it has been rolled."""
    try:
        return Button(order.label) if (order := order_in(title, words)) else None
    except Refused as fault:
        return Button(f"[[{title}]]: {fault}", is_faulty=True)


class Buttons:
    """Of one article in its order, or of one result. Two that read alike are each pressed once."""

    def __init__(self, article: Article, result: str = "") -> None:
        self.article, self._result, self._met = article, result, Counter[tuple[str, str]]()

    @cached_property
    def _pressed(self) -> set[str]:
        return set(self.article.presses.unarchived().values_list("button", flat=True))

    def next(self, title: str, words: str) -> Button | None:
        if not (button := label_only(title, words)) or button.is_faulty:
            return button
        self._met[alike := (fold(title), fold(words))] += 1
        place = f"{self._met[alike]} {self._result}".strip()
        if press_key(title, words, place) in self._pressed:
            return Button(_("%(what)s (done)") % {"what": button.label})
        values = {"article": self.article.pk, "button": title, "words": words, "place": place}
        return Button(button.label, {"type": "press", **values})

    def for_passage(self, passage: str) -> Button:
        action = {"type": "show_passage", "article": self.article.pk, "passage": passage}
        return Button(_("Send to the display"), action)
