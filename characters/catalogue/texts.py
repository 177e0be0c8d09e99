"""The shipped catalogue in other languages: its names, and its sentences for the translators."""

import csv
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.utils.translation import get_language_info

_DATA = Path(__file__).parent.parent / "data"
_SENTENCES = ("notes", "text", "left", "story")


@cache
def names_in(language: str) -> dict[str, str]:
    """From a file such as `german_names.csv`. Where editions have different names, the first counts."""
    column = get_language_info(language)["name"].lower()
    if not (path := _DATA / f"{column}_names.csv").exists():
        return {}
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    return {row["english"].lower(): row[column] for row in reversed(rows)}


def shipped_texts() -> list[str]:
    texts = set[str]()
    for path in (_DATA / "powers.toml", _DATA / "heroes.toml", *_DATA.glob("*/effects/*.toml")):
        texts.update(_texts_in(tomllib.loads(path.read_text(encoding="utf-8"))))
    for path in _DATA.glob("*/*.csv"):
        texts.update(
            row.get("notes") or "" for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines())
        )
    return sorted(texts - {""})


def _texts_in(data: object, *, in_a_list: bool = False) -> Iterator[str]:
    """A name inside a list is a choice's or an effect's. Any other is the entry's own."""
    if isinstance(data, list):
        for item in data:
            yield from _texts_in(item, in_a_list=True)
    elif isinstance(data, dict) and data.get("op") != "handler":
        for key, value in data.items():
            is_said = (
                key in _SENTENCES
                or (in_a_list and key == "name" and "story" not in data)
                or (key == "what" and data.get("buys") == "other")
            )
            yield from (
                [value] if is_said and isinstance(value, str) else _texts_in(value, in_a_list=in_a_list)
            )
