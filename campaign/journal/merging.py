"""Joining two people's edits of one text, so that neither loses a word."""

import re
from dataclasses import dataclass
from itertools import takewhile

from merge3 import Merge3

# Comparing can take cubic time on repetitive text. Past this many changed parts, both versions are kept.
_MAX_PARTS = 1500
_WORDS = re.compile(r"\S+|\s+")


@dataclass(frozen=True)
class Merged:
    text: str
    clashed: bool = False  # Some passage now stands in both versions.


def merge(base: str, theirs: str, mine: str) -> Merged:
    if theirs in (base, mine) or mine == base:
        return Merged(theirs if mine == base else mine)
    lines = [f"{text}\n".splitlines(keepends=True) for text in (base, theirs, mine)]
    parts = [part if isinstance(part, str) else _by_words(*part) for part in _compare(*lines)]
    text = "".join(part if isinstance(part, str) else part.text for part in parts)
    return Merged(text.strip("\n"), any(isinstance(part, Merged) and part.clashed for part in parts))


def _by_words(base: str, theirs: str, mine: str) -> Merged:
    """A paragraph is one line, and two people can mend different ends of it."""
    parts = _compare(*(_WORDS.findall(text) for text in (base, theirs, mine)))
    if base.strip() and all(isinstance(part, str) for part in parts):
        return Merged("".join(map(str, parts)))
    return Merged(theirs + mine, clashed=bool(base.strip()))


def _same_at_the_start(*versions: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda parts: len(set(parts)) == 1, zip(*versions, strict=False)))


def _compare(*versions: list[str]) -> list[str | tuple[str, str, str]]:
    """Agreed text, and for each clash its three versions."""
    head = _same_at_the_start(*versions)
    tail = _same_at_the_start(*(version[head:][::-1] for version in versions))
    base, theirs, mine = (version[head : len(version) - tail] for version in versions)
    middle: list[str | tuple[str, str, str]] = [("".join(base), "".join(theirs), "".join(mine))]
    if max(map(len, (base, theirs, mine))) <= _MAX_PARTS:
        middle = [
            ("".join(group[1]), "".join(group[2]), "".join(group[3]))
            if group[0] == "conflict"
            else "".join(group[1])
            for group in Merge3(base, theirs, mine).merge_groups()
        ]
    first = versions[0]
    return ["".join(first[:head]), *middle, "".join(first[len(first) - tail :])]
