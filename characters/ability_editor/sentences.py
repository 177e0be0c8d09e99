"""The controls that hold others: a struct as a sentence, a list, and the choice of an effect."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from msgspec import NODEFAULT

from characters.ability_editor.complaints import translated
from characters.ability_editor.controls import UNREADABLE, Bound, Control, refused
from characters.ability_editor.drafts import ADDED, Draft, listing
from characters.ability_editor.phrases import Noun, Phrase
from characters.ability_editor.pieces import Button, Group, Hidden, Menu, Options, Piece, Words

_QUOTED_KEY = re.compile(r"(?<=[“„])\w+(?=[”“])")
_WAS = "~was"  # The effect that a sentence was drawn for.
_UNASKED = "~unasked"  # The clauses that only another's value brought into view.


@dataclass(frozen=True)
class Clause:
    """One field of a struct. Without a control, being there turns its default around."""

    key: str
    phrase: Phrase
    control: Control | None
    default: Any

    @property
    def is_block(self) -> bool:
        return isinstance(self.control, Several) and self.control.is_block

    def draft(self, value: Any) -> Draft:
        return self.control.draft(value) if self.control and value is not NODEFAULT else Draft()

    @property
    def start(self) -> Any:
        return self.default if self.phrase.start is NODEFAULT else self.phrase.start

    def fresh(self) -> Draft:
        return self.control.fresh() if isinstance(self.control, Several) else self.draft(self.start)

    def bind(self, draft: Draft, name: str, *, removable: bool) -> Bound:
        phrase = self.phrase
        bound = self.control.bind(draft, name, phrase.label) if self.control else Bound(not self.default, [])
        before, after = phrase.around
        remove = (
            [Button(f"remove {name}", _("Remove “%(phrase)s”") % {"phrase": phrase.label}, "x")]
            if removable
            else []
        )
        pieces: list[Piece] = [] if self.control else [Hidden(name)]
        if self.is_block:
            pieces += [Words(before), *remove, *bound.pieces, *[Words(after)] * bool(after)]
        else:
            pieces += [Words(before), *bound.pieces, Words(after), *remove]
        style = "block" if self.is_block else "clause added" if removable else "clause"
        return Bound(bound.value, [Group(style, pieces, name, bound.fault, phrase.hint)])


@dataclass(frozen=True)
class Sentence:
    """Clauses that say nothing but their default are folded into a menu."""

    struct: type
    lines: tuple[tuple[Clause, ...], ...]

    @property
    def clauses(self) -> dict[str, Clause]:
        return {clause.key: clause for line in self.lines for clause in line}

    def draft(self, value: Any) -> Draft:
        said = (clause for key, clause in self.clauses.items() if getattr(value, key) != clause.default)
        return Draft(parts={clause.key: clause.draft(getattr(value, clause.key)) for clause in said})

    def fresh(self) -> Draft:
        known = {key: clause.start for key, clause in self.clauses.items()} | {"kind": ""}
        return Draft(parts={key: c.fresh() for key, c in self.clauses.items() if c.phrase.is_shown(known)})

    def bind(self, draft: Draft, name: str, label: str = "", kind: str = "") -> Bound:
        bound, unasked = self._bind_clauses(draft, name, kind)
        pieces = self._lines(bound, name)
        pieces += [Hidden(f"{name}.{_UNASKED}", " ".join(unasked))] if unasked else []
        if any(one.value is UNREADABLE for one in bound.values()):
            return Bound(UNREADABLE, pieces)
        try:
            return Bound(self.struct(**{key: one.value for key, one in bound.items()}), pieces)
        except ValueError as error:
            return refused(pieces, self._in_words(str(error)))

    def _bind_clauses(self, draft: Draft, name: str, kind: str) -> tuple[dict[str, Bound], list[str]]:
        added = {menu.text for menu in draft[ADDED].items}
        known = {key: clause.default for key, clause in self.clauses.items()} | {"kind": kind}
        bound, unasked = {}, []
        for key, clause in self.clauses.items():
            is_needed = clause.phrase.is_shown(known)
            part = clause.fresh() if key in added else draft.parts.get(key)
            if not (part or is_needed):
                continue
            one = clause.bind(part or clause.draft(clause.default), f"{name}.{key}", removable=not is_needed)
            if is_needed or one.value != clause.default or key not in draft[_UNASKED].text.split():
                bound[key], known[key] = one, one.value
            if is_needed and callable(clause.phrase.shown):
                unasked.append(key)
        return bound, unasked

    def _lines(self, bound: Mapping[str, Bound], name: str) -> list[Piece]:
        """A line that has nothing to say leaves its clauses in the menu of the line before it."""
        lines: list[Piece] = []
        menus: list[tuple[Group, dict[str, str]]] = []
        folded: dict[str, str] = {}
        for line in self.lines:
            if pieces := [piece for c in line if c.key in bound for piece in bound[c.key].pieces]:
                lines.append(group := Group("line", pieces))
                if not line[0].is_block:
                    folded = {} if menus else folded
                    menus.append((group, folded))
            folded.update({clause.key: clause.phrase.label for clause in line if clause.key not in bound})
        if folded and not menus:
            lines.insert(0, group := Group("line", []))
            menus.append((group, folded))
        for index, (group, clauses) in enumerate(menus):
            options: Options = {"": {"": _("more…"), **clauses}}
            if clauses:
                group.pieces.append(Menu(f"{name}.{ADDED}.{index}", "", _("Say more"), options, "adds"))
        return lines

    def _in_words(self, complaint: str) -> str:
        """The rules name a word by its key."""
        labels = {key: text for c in self.clauses.values() for key, text in c.phrase.labels.items()}
        worded = _QUOTED_KEY.sub(lambda key: str(labels.get(key[0], key[0])), translated(complaint))
        return f"{worded[:1].upper()}{worded[1:]}."


@dataclass(eq=False)
class Effect:
    """Any operation. `sentences` is filled in afterwards, since operations hold operations."""

    verbs: Options
    sentences: dict[str, Sentence] = field(default_factory=dict)

    def draft(self, value: Any) -> Draft:
        verb = value.__struct_config__.tag
        return Draft(verb, self.sentences[verb].draft(value).parts | {_WAS: Draft(verb)})

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        verb = draft.text if draft.text in self.sentences else next(iter(self.sentences))
        sentence = self.sentences[verb]
        bound = sentence.bind(draft if draft[_WAS].text == verb else self._turned_into(sentence, draft), name)
        first = bound.pieces[0] if bound.pieces else None
        if not isinstance(first, Group):
            bound.pieces.insert(0, first := Group("line", []))
        first.pieces[:0] = [Menu(name, verb, _("Effect"), self.verbs, "verb"), Hidden(f"{name}.{_WAS}", verb)]
        return bound

    def _turned_into(self, sentence: Sentence, draft: Draft) -> Draft:
        """Under a new verb, it keeps the clauses that mean the same."""
        was = self.sentences.get(draft[_WAS].text)
        old, fresh = was.clauses if was else {}, sentence.fresh()
        for key, clause in sentence.clauses.items():
            if key in draft.parts and key in old and old[key].control == clause.control:
                fresh.parts[key] = draft[key]
        return fresh


@dataclass(frozen=True)
class Several:
    item: Control
    least: int
    most: int
    noun: Noun = field(compare=False)

    @property
    def is_block(self) -> bool:
        return isinstance(self.item, Effect | Sentence)

    def draft(self, value: tuple[Any, ...]) -> Draft:
        return listing([self.item.draft(one) for one in value])

    def fresh(self) -> Draft:
        count = 0 if isinstance(self.item, Effect) else max(1, self.least)
        return listing([self._fresh_item() for _index in range(count)])

    def _fresh_item(self, verb: str = "") -> Draft:
        return self.item.fresh() if isinstance(self.item, Sentence) else Draft(verb)

    def bind(self, draft: Draft, name: str, label: str) -> Bound:
        rows = draft.items
        if added := draft[ADDED].text:
            rows.append(self._fresh_item("" if added == ADDED else added))
        items = [self.item.bind(row, f"{name}.{index}", label) for index, row in enumerate(rows)]
        pieces: list[Piece] = [Hidden(name)]  # Or an empty list would fold away.
        pieces += [self._item(item, f"{name}.{index}", index, len(items)) for index, item in enumerate(items)]
        pieces += [self._adder(name)] if len(items) < self.most else []
        if not self.least <= len(items) <= self.most:
            return refused(
                pieces,
                _("Give from %(least)s to %(most)s of these.") % {"least": self.least, "most": self.most},
            )
        values = tuple(item.value for item in items)
        return Bound(UNREADABLE if UNREADABLE in values else values, pieces)

    def _item(self, item: Bound, name: str, index: int, count: int) -> Group:
        remove = Button(f"remove {name}", self.noun.remove, "x")
        if not self.is_block:
            pieces = [Words(_("and") * bool(index)), *item.pieces, *[remove] * (count > 1)]
            return Group("clause", pieces, name, item.fault)
        tools: list[Piece] = [Button(f"raise {name}", self.noun.move_up, "chevron-up"), remove]
        return Group("item", [Group("tools", tools[not index :]), *item.pieces], name, item.fault)

    def _adder(self, name: str) -> Piece:
        if isinstance(self.item, Effect):
            options: Options = {"": {"": _("add an effect…")}, **self.item.verbs}
            return Menu(f"{name}.{ADDED}", "", _("Add an effect"), options, "adds")
        return Button(f"add {name}", self.noun.add, "plus", self.noun.name if self.is_block else _("and"))
