"""Which of a hero's talents a knack belongs to."""

from collections.abc import Iterable

from rules.abilities.build import Learned
from rules.abilities.keys import key_of
from rules.abilities.schema import Definition
from rules.abilities.terms import Kind


def talent_of(knack: Definition, ranks: Iterable[Learned]) -> Learned | None:
    """The highest of those that it names, with or without a speciality."""
    wanted = knack.talent_keys
    talents = (one for one in ranks if one.kind is Kind.TALENT and wanted & {*map(key_of, one.bonus_names)})
    return max(talents, key=lambda one: one.rank, default=None)
