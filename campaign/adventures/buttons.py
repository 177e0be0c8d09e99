"""`[[test: Perception against 9]]` in an entry is a button for the GM. The upper apps say what each does."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from campaign.actions.registry import ACTIONS
from campaign.errors import Refused
from campaign.journal import markup
from campaign.journal.markup import Button
from campaign.journal.merge import places_kept
from campaign.models import Article, Campaign, Press
from campaign.search.words import fold
from rules.web.queries import in_words

BUTTONS = ("test", "roll", "find", "award")


@dataclass(frozen=True)
class Order:
    label: str
    action: dict[str, object]
    is_once_only: bool = False
    check: Callable[[Campaign], object] = bool  # Raises Refused for a name that the campaign doesn't know.

    def values(self) -> dict[str, Any]:
        """For the action's service."""
        values = ACTIONS[str(self.action["type"])].validated({**self.action, "action_id": uuid4()})
        del values["action_id"], values["type"]
        return values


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
    was, now = dict(_keys_in(stored)), dict(_keys_in(edited))
    moved = places_kept(*(f"{one.text}\n{one.gm_text}" for one in (stored, edited)))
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


class _Places:
    """Numbers the buttons that read alike, in the order of the text."""

    def __init__(self) -> None:
        self._met = Counter[tuple[str, str]]()

    def next(self, title: str, words: str) -> str:
        self._met[alike := (fold(title), fold(words))] += 1
        return str(self._met[alike])


def _keys_in(article: Article) -> Iterator[tuple[str, range]]:
    """Each with its span in the two texts, joined by a line end."""
    places, text = _Places(), "" if article.kind == Article.Kind.TABLE else article.text
    for part, start in ((text, 0), (article.gm_text, len(article.text) + 1)):
        for title, words, span in markup.spans_of_links(part):
            key = press_key(title, words, places.next(title, words))
            yield key, range(start + span.start, start + span.stop)


def label_only(campaign: Campaign, title: str, words: str) -> Button | None:
    """For a table's own page: a result's button is pressed once it has been rolled."""
    try:
        if not campaign.rules.uses_steps or not (order := order_in(title, words)):
            return None
        order.values()
        order.check(campaign)
    except (Refused, ValidationError) as fault:
        reason = " ".join(in_words(fault)) if isinstance(fault, ValidationError) else fault
        return Button(f"[[{title}]]: {reason}", is_faulty=True)
    return Button(order.label)


class Buttons:
    """Of one article in its order, or of one result. Two that read alike are each pressed once."""

    def __init__(self, campaign: Campaign, article: Article, result: str = "") -> None:
        self.campaign, self.article, self._result, self._places = campaign, article, result, _Places()

    @cached_property
    def _pressed(self) -> set[str]:
        return set(self.article.presses.unarchived().values_list("button", flat=True))

    def next(self, title: str, words: str) -> Button | None:
        if not (button := label_only(self.campaign, title, words)) or button.is_faulty:
            return button
        place = f"{self._places.next(title, words)} {self._result}".strip()
        if press_key(title, words, place) in self._pressed:
            return Button(_("%(what)s (done)") % {"what": button.label})
        values = {"article": self.article.pk, "button": title, "words": words, "place": place}
        return Button(button.label, {"type": "press", **values})

    def for_passage(self, passage: str) -> Button:
        action = {"type": "show_passage", "article": self.article.pk, "passage": passage}
        return Button(_("Send to the display"), action)
