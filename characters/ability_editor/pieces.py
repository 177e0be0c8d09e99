"""What the page draws: words, the controls between them, and the groups that hold both."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from django_stubs_ext import StrOrPromise

Options = Mapping[str, Mapping[str, StrOrPromise]]  # Value and label, under a heading or under "".


@dataclass
class Words:
    kind: ClassVar = "words"
    text: str


@dataclass
class Hidden:
    kind: ClassVar = "hidden"
    name: str
    value: str = ""


@dataclass
class Box:
    kind: ClassVar = "box"
    name: str
    value: str
    label: StrOrPromise
    style: str = "text"


@dataclass
class Menu:
    kind: ClassVar = "menu"
    name: str
    value: str
    label: StrOrPromise
    options: Options
    style: str = ""


@dataclass
class Button:
    kind: ClassVar = "button"
    do: str
    label: StrOrPromise
    icon: str
    text: StrOrPromise = ""


@dataclass
class Group:
    kind: ClassVar = "group"
    style: str
    pieces: "list[Piece]"
    name: str = ""
    fault: str = ""
    hint: StrOrPromise = ""


@dataclass
class GroupEnd:
    kind: ClassVar = "end"
    group: Group


Piece = Words | Hidden | Box | Menu | Button | Group | GroupEnd


def in_order(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Flat, so that a template needs one loop however deep the effects are."""
    for piece in pieces:
        yield piece
        if isinstance(piece, Group):
            yield from in_order(piece.pieces)
            yield GroupEnd(piece)
