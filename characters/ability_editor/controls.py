"""The controls that stand in a sentence's gaps. Each turns a value into a draft, and a draft back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.files.text import quoted, visible
from campaign.log.messages import worded
from characters.ability_editor.drafts import ADDED, Draft, listing
from characters.ability_editor.pieces import Box, Button, Group, Menu, Options, Piece, Words
from rules.abilities.conditions import IS, NOT, OTHER, WEAPON
from rules.abilities.keys import key_of
from rules.abilities.terms import FIGURES
from rules.messages import word

UNREADABLE = object()  # In place of a value, where something within has a fault.
_NAMED = "…"
_BASE = "base"
_MAX_TERMS = 10


@dataclass
class Bound:
    value: Any
    pieces: list[Piece]
    fault: str = ""


class Control(Protocol):
    def draft(self, value: Any) -> Draft: ...

    def bind(self, draft: Draft, name: str, label: str) -> Bound: ...


def refused(pieces: list[Piece], fault: str) -> Bound:
    return Bound(UNREADABLE, pieces, fault)


def key_for(value: object) -> str:
    return "" if value is None else str(value)


@dataclass(frozen=True)
class Choice:
    labels: Mapping[Any, StrOrPromise]

    def draft(self, value: Any) -> Draft:
        return Draft(key_for(value))

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        values = {key_for(value): value for value in self.labels}
        options = {"": {key_for(value): text for value, text in self.labels.items()}}
        if draft.text not in values:
            return refused([Menu(name, "", label, {"": {"?": _NAMED, **options[""]}})], _("Choose one."))
        return Bound(values[draft.text], [Menu(name, draft.text, label, options)])


@dataclass(frozen=True)
class Number:
    least: int
    most: int
    optional: bool = False

    def draft(self, value: int | None) -> Draft:
        return Draft(key_for(value))

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        # A phone's number pad has no minus.
        pieces: list[Piece] = [Box(name, draft.text, label, "signed" if self.least < 0 else "unsigned")]
        typed = re.sub("[−–]", "-", draft.text.strip())
        if self.optional and not typed:
            return Bound(None, pieces)
        if re.fullmatch(r"[+-]?[0-9]{1,9}", typed) and self.least <= int(typed) <= self.most:
            return Bound(int(typed), pieces)
        limits = {"least": worded(f"{self.least:,}"), "most": worded(f"{self.most:,}")}
        return refused(pieces, _("Give a whole number from %(least)s to %(most)s.") % limits)


@dataclass(frozen=True)
class Text:
    most: int
    required: bool = False

    def draft(self, value: str) -> Draft:
        return Draft(value)

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        pieces: list[Piece] = [Box(name, draft.text, label)]
        text = visible(draft.text)
        if len(text) > self.most:
            return refused(pieces, _("Keep this to %(most)s characters.") % {"most": self.most})
        return Bound(text, pieces) if text or not self.required else refused(pieces, _("Fill this in."))


@dataclass(frozen=True)
class OpenChoice:
    """One of the usual words, or one that is typed."""

    options: Options
    other: StrOrPromise
    typed: Text
    names_a_test: bool = False

    def _is_usual(self, value: str) -> bool:
        return any(value in group for group in self.options.values())

    def draft(self, value: str) -> Draft:
        return Draft(value) if self._is_usual(value) else Draft(_NAMED, {"named": Draft(value)})

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        options = {**self.options, word("Or"): {_NAMED: self.other}}
        if draft.text != _NAMED:
            usual = draft.text if self._is_usual(draft.text) else next(iter(next(iter(options.values()))))
            return Bound(usual, [Menu(name, usual, label, options)])
        bound = self.typed.bind(draft["named"], f"{name}.named", str(self.other))
        bound.pieces.insert(0, Menu(name, _NAMED, label, options))
        if self.names_a_test and not bound.fault and bound.value not in FIGURES:
            # The capital is what tells a test's name from one of the usual words.
            bound.value = bound.value[0].upper() + bound.value[1:]
            if not bound.value[0].isupper():
                return refused(
                    bound.pieces,
                    _("%(name)s must begin with a capital letter.") % {"name": quoted(bound.value)},
                )
        return bound


@dataclass(frozen=True)
class Term:
    label: StrOrPromise
    number: Number | None  # Without one, it is there or it isn't.


@dataclass(frozen=True)
class Sum:
    """An amount or a duration, as one term or several: “3 flat, and 1 for each rank”."""

    struct: type | None
    terms: Mapping[str, Term]
    units: Mapping[str, Choice]
    plain: Number | None  # Where a bare number will do.
    instead: Mapping[Any, StrOrPromise]  # What can stand in place of any sum.

    def draft(self, value: Any) -> Draft:
        if isinstance(value, int):
            return listing([_term(_BASE, value)])
        if not (self.struct and isinstance(value, self.struct)):
            return listing([Draft(f"={key_for(value)}")])
        keys = [key for key in self.terms if getattr(value, key)] or [_BASE]
        if self.plain and keys == [_BASE]:
            keys = list(self.terms)[:2]  # Alone, it would come back as a bare number.
        draft = listing([_term(key, getattr(value, key)) for key in keys])
        draft.parts |= {key: unit.draft(getattr(value, key)) for key, unit in self.units.items()}
        return draft

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        rows = [row for row in draft.items[:_MAX_TERMS] if row.text] or [_term(_BASE, 1)]
        instead = {f"={key_for(value)}": value for value in self.instead}
        if rows[0].text in instead:
            menu = Menu(f"{name}.0", rows[0].text, label, self._options(first=True))
            return Bound(instead[rows[0].text], [menu])
        rows = [row for row in rows if row.text in self.terms] or [_term(_BASE, 1)]
        unused = [key for key in self.terms if key not in {row.text for row in rows}]
        if draft[ADDED].text and unused:
            rows.append(Draft(unused.pop(0)))
        units = {
            key: unit.bind(
                draft.parts.get(key) or unit.draft(next(iter(unit.labels))),
                f"{name}.{key}",
                pgettext("editor", "unit"),
            )
            for key, unit in self.units.items()
        }
        terms = [self._bind_term(rows, index, name, label, units) for index in range(len(rows))]
        pieces = [piece for term in terms for piece in term.pieces]
        pieces += (
            [Button(f"add {name}", _("Add to “%(phrase)s”") % {"phrase": label}, "plus")] if unused else []
        )
        if fault := next((one.fault for one in (*terms, *units.values()) if one.fault), ""):
            return refused(pieces, fault)
        values = {row.text: term.value for row, term in zip(rows, terms, strict=True)}
        if len(values) < len(rows):
            return refused(pieces, _("One share is there twice. Remove one of them."))
        if not self.struct or (self.plain and list(values) == [_BASE]):
            return Bound(values[_BASE], pieces)
        return Bound(self.struct(**values, **{key: unit.value for key, unit in units.items()}), pieces)

    def _options(self, *, first: bool) -> Options:
        instead = {f"={key_for(value)}": text for value, text in self.instead.items() if first}
        return {"": instead | {key: term.label for key, term in self.terms.items()}}

    def _bind_term(
        self, rows: list[Draft], index: int, name: str, label: str, units: Mapping[str, Bound]
    ) -> Bound:
        row, name = rows[index], f"{name}.{index}"
        number = self.terms[row.text].number
        if len(rows) == 1 and row.text == _BASE:
            number = self.plain or number
        bound = Bound(True, [])
        if number:
            bound = number.bind(row.parts.get("n") or Draft("1"), f"{name}.n", label)
        if index:
            bound.pieces.insert(0, Words(_("and")))
        else:
            bound.pieces += [piece for unit in units.values() for piece in unit.pieces]
        style = "faint" if row.text == _BASE else ""
        bound.pieces.append(
            Menu(
                name,
                row.text,
                _("%(phrase)s counted") % {"phrase": label},
                self._options(first=not index),
                style,
            )
        )
        bound.pieces += [Button(f"remove {name}", _("Remove this share"), "x")] if index else []
        bound.pieces = [Group("term", bound.pieces)]
        return bound


def _term(key: str, number: int) -> Draft:
    return Draft(key, {"n": Draft(str(int(number)))})


_FIRST = {
    "": pgettext_lazy("editor", "it is"),
    NOT: pgettext_lazy("editor", "it is not"),
    OTHER: pgettext_lazy("editor", "the foe is"),
    NOT + OTHER: pgettext_lazy("editor", "the foe is not"),
}
_FURTHER = {"": pgettext_lazy("editor", "or it is"), OTHER: pgettext_lazy("editor", "or the foe is")}
_BY_NAME = {
    IS: pgettext_lazy("editor", "under the effect named"),
    WEAPON: pgettext_lazy("editor", "with the weapon"),
}


@dataclass(frozen=True)
class Requirement:
    """One of the conditions in `when`: a tag, or any of several."""

    tags: Options

    def draft(self, value: str) -> Draft:
        rows: list[Draft] = []
        for tag in value.removeprefix(NOT).split("|"):
            whose = NOT * (not rows and value.startswith(NOT)) + OTHER * tag.startswith(OTHER)
            tag = tag.removeprefix(OTHER)
            listed = next((prefix for prefix in _BY_NAME if tag.startswith(prefix)), tag)
            rows.append(Draft(listed, {"whose": Draft(whose), "named": Draft(tag.removeprefix(listed))}))
        return listing(rows)

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        rows = (draft.items + [Draft()] * bool(draft[ADDED].text))[: 2 * _MAX_TERMS] or [Draft()]
        tags = [self._bind_tag(row, f"{name}.{index}", label, index) for index, row in enumerate(rows)]
        pieces = [piece for tag in tags for piece in tag.pieces]
        if NOT not in rows[0]["whose"].text:
            pieces.append(Button(f"add {name}", _("Add an alternative"), "plus", _("or")))
        if fault := next((tag.fault for tag in tags if tag.fault), ""):
            return refused(pieces, fault)
        return Bound("|".join(tag.value for tag in tags), pieces)

    def _bind_tag(self, row: Draft, name: str, label: str, index: int) -> Bound:
        subjects = _FURTHER if index else _FIRST
        options = {**self.tags, word("By name"): _BY_NAME}
        known = [tag for group in options.values() for tag in group]
        whose = row["whose"].text if row["whose"].text in subjects else ""
        tag = row.text if row.text in known else known[0]
        named = Bound("", [])
        if tag in _BY_NAME:
            named = Text(100, required=True).bind(row["named"], f"{name}.named", str(_BY_NAME[tag]))
        pieces: list[Piece] = [
            Menu(f"{name}.whose", whose, _("%(phrase)s who") % {"phrase": label}, {"": subjects}, "faint"),
            Menu(name, tag, label, options),
            *named.pieces,
            *([Button(f"remove {name}", _("Remove this alternative"), "x")] if index else []),
        ]
        if named.fault:
            return refused([Group("term", pieces)], named.fault)
        # The rules know an effect by its exact name or by its key, and "air dance" is neither.
        key = key_of(named.value) if tag == IS and named.value.islower() else named.value.replace("|", "")
        return Bound(whose + tag + key, [Group("term", pieces)])
