"""The form's controls, made from the vocabulary's types and their words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise
from msgspec import NODEFAULT, inspect

from characters.ability_editor import words
from characters.ability_editor.controls import (
    Choice,
    Control,
    Number,
    OpenChoice,
    Requirement,
    Sum,
    Term,
    Text,
)
from characters.ability_editor.lines import SENTENCES
from characters.ability_editor.phrases import Phrase
from characters.ability_editor.sentences import Clause, Effect, Sentence, Several
from rules.abilities.schema import Definition
from rules.limits import MAX_TOTAL
from rules.messages import word

_MAX_TEXT = 200
_MAX_ITEMS = 20


class Grammar:
    """A word without a label goes by its key, and is listed in `unlabelled` for a test to find."""

    def __init__(self, struct: type = Definition) -> None:
        self.unlabelled: list[str] = []
        self._effect: Effect | None = None
        root = inspect.type_info(struct)
        assert isinstance(root, inspect.StructType)
        self.sentence = self._sentence(root)

    def _labelled(
        self, values: Iterable[Any], labels: Mapping[Any, StrOrPromise], place: str
    ) -> dict[Any, StrOrPromise]:
        """In the labels' order."""
        own = {value: value for value in values}
        missing = [value for value in own if value not in labels]
        self.unlabelled += [f"{place}: {value}" for value in missing]
        known = {own[value]: label for value, label in labels.items() if value in own}
        return known | {value: str(value).replace("_", " ") for value in missing}

    def _sentence(self, struct: inspect.StructType) -> Sentence:
        fields = {field.name: field for field in struct.fields}
        lines = list(SENTENCES.get(struct.cls, ()))
        if missing := [name for name in fields if not any(name in line for line in lines)]:
            self.unlabelled += [f"{struct.cls.__name__}.{name}" for name in missing]
            lines.append({name: f"{name.replace('_', ' ')} {{value}}" for name in missing})
        clauses = (
            tuple(self._clause(struct.cls, fields[name], line[name]) for name in line if name in fields)
            for line in lines
        )
        return Sentence(struct.cls, tuple(filter(None, clauses)))

    def _clause(self, struct: type, field: inspect.Field, said: Phrase | StrOrPromise) -> Clause:
        phrase = said if isinstance(said, Phrase) else Phrase(said)
        phrase = replace(phrase, shown=True) if field.required else phrase
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if isinstance(field.type, inspect.BoolType) and not phrase.has_a_place:
            return Clause(field.name, phrase, None, default)
        place = f"{struct.__name__}.{field.name}"
        return Clause(field.name, phrase, self._control(field.type, phrase, place, field.required), default)

    def _control(self, kind: inspect.Type, phrase: Phrase, place: str, required: bool) -> Control:
        match kind:
            case inspect.VarTupleType():
                item = self._item(kind.item_type, phrase, place)
                noun = "effect" if isinstance(item, Effect) else phrase.noun or "condition"
                return Several(item, kind.min_length or 0, kind.max_length or _MAX_ITEMS, words.NOUNS[noun])
            case inspect.StrType():
                return _name(kind, phrase, required)
        members = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
        values = [value for member in members for value in _values(member)]
        number = next((_number(one, phrase) for one in members if isinstance(one, inspect.IntType)), None)
        struct = next((one for one in members if isinstance(one, inspect.StructType)), None)
        if number and not struct and values in ([], [None]):
            return replace(number, optional=bool(values))
        labels = self._labelled(values, phrase.labels, place)
        if struct:
            return self._sum(struct, number, labels)
        return (
            Sum(None, {"base": Term(pgettext_lazy("editor", "points"), number)}, {}, number, labels)
            if number
            else Choice(labels)
        )

    def _item(self, kind: inspect.Type, phrase: Phrase, place: str) -> Control:
        match kind:
            case inspect.StructType():
                return self._sentence(kind)
            case inspect.UnionType(types=[inspect.StructType(), *_]):
                return self._effect or self._effects(kind)
            case inspect.StrType() if not phrase.noun:
                return Requirement(words.TAGS)
        return self._control(kind, phrase, place, required=True)

    def _effects(self, union: inspect.UnionType) -> Effect:
        structs = {str(one.tag): one for one in union.types if isinstance(one, inspect.StructType)}
        listed = {verb: label for group in words.VERBS.values() for verb, label in group.items()}
        others = {k: v for k, v in self._labelled(structs, listed, "VERBS").items() if k not in listed}
        self._effect = effect = Effect({**words.VERBS, **({word("Others"): others} if others else {})})
        effect.sentences |= {verb: self._sentence(struct) for verb, struct in structs.items()}
        return effect

    def _sum(
        self, struct: inspect.StructType, plain: Number | None, instead: Mapping[Any, StrOrPromise]
    ) -> Sum:
        place, types = struct.cls.__name__, {field.name: field.type for field in struct.fields}
        units = {
            name: Choice(self._labelled(kind.values, words.UNITS, f"{place}.{name}"))
            for name, kind in types.items()
            if isinstance(kind, inspect.LiteralType)
        }
        terms = {}
        shares = (name for name in types if name not in units)
        for name, label in self._labelled(shares, words.TERMS.get(struct.cls, {}), place).items():
            kind = types[name]
            terms[name] = Term(label, _number(kind) if isinstance(kind, inspect.IntType) else None)
        return Sum(struct.cls, terms, units, plain, instead)


def _values(kind: inspect.Type) -> Iterable[Any]:
    match kind:
        case inspect.LiteralType():
            return kind.values
        case inspect.EnumType():
            return kind.cls
        case inspect.BoolType():
            return True, False
        case inspect.NoneType():
            return (None,)
    return ()


def _number(kind: inspect.IntType, phrase: Phrase | None = None) -> Number:
    least, most = (phrase and phrase.limits) or (-MAX_TOTAL, MAX_TOTAL)
    return Number(least if kind.ge is None else kind.ge, most if kind.le is None else kind.le)


def _name(kind: inspect.StrType, phrase: Phrase, required: bool) -> Control:
    most = kind.max_length or _MAX_TEXT
    if not phrase.usual:
        return Text(most, required)
    if not phrase.other:
        return Choice({key: label for group in phrase.usual.values() for key, label in group.items()})
    return OpenChoice(phrase.usual, phrase.other, Text(most, required=True), phrase.other is words.A_TEST)


@cache
def grammar() -> Grammar:
    return Grammar()
