"""How `lines.py` describes one field of the vocabulary."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django_stubs_ext import StrOrPromise
from msgspec import NODEFAULT

from characters.ability_editor.pieces import Options

_PLACE = re.compile(r"\{\w+\}")


@dataclass(frozen=True)
class Noun:
    """The buttons of a list. Only a block can be moved, and is named on the button that adds one."""

    add: StrOrPromise
    remove: StrOrPromise
    move_up: StrOrPromise = ""
    name: StrOrPromise = ""


@dataclass(frozen=True)
class Phrase:
    text: StrOrPromise  # With a {place} where its control goes. A flag needs none.
    labels: Mapping[Any, StrOrPromise] = field(default_factory=dict)  # For each value that can be chosen.
    # Also while it has its default. A function is given the clauses before it, and the entry's kind.
    shown: bool | Callable[[Mapping[str, Any]], bool] = False
    start: Any = NODEFAULT  # Its value when it is added, if not the default.
    hint: StrOrPromise = ""
    limits: tuple[int, int] | None = None  # For a number whose type has none.
    # For a name: the usual ones, and the words for typing another. Without those, none can be typed.
    usual: Options | None = None
    other: StrOrPromise = ""
    noun: str = ""  # For a list: one of its items, as a key of NOUNS.

    def is_shown(self, known: Mapping[str, Any]) -> bool:
        return self.shown(known) if callable(self.shown) else self.shown

    @property
    def has_a_place(self) -> bool:
        return bool(_PLACE.search(str(self.text)))

    @property
    def around(self) -> tuple[str, str]:
        """The words before and after its control, which a translation is free to move."""
        before, *after = _PLACE.split(str(self.text))
        return before.strip(), "".join(after).strip()

    @property
    def label(self) -> str:
        return _PLACE.sub("…", str(self.text)).replace(": …", "…").strip(" ,")
