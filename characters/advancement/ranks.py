"""What a hero has learnt, as purchases change it: on the sheet, or only on trial for a plan."""

from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar
from uuid import uuid5

from campaign.actions.context import Act
from characters.models import Character, Knack, Raise, Skill, Spell, Talent, ThreadItem, Training
from characters.models.sheets import OnSheet
from rules.limits import MAX_RANK
from rules.messages import Message

Row = TypeVar("Row", bound=OnSheet)


def _copies(rows: Iterable[Row]) -> list[Row]:
    return list(map(copy, rows))


class Ranks:
    def __init__(self, character: Character, act: Act | None = None) -> None:
        """`character` is a hero's `written`. Without an `act`, nothing is stored."""
        self.character, self._act = character, act
        self.trainings = _copies(character.training_set.all())
        self.talents = _copies(character.talent_set.all())
        self.skills = _copies(character.skill_set.all())
        self.knacks = _copies(character.knack_set.all())
        self.spells = _copies(character.spell_set.all())
        self.raises = _copies(character.raise_set.all())

    def _list_of(self, row: OnSheet) -> list[Any]:
        lists: dict[type[OnSheet], list[Any]] = {
            Training: self.trainings,
            Talent: self.talents,
            Skill: self.skills,
            Knack: self.knacks,
            Spell: self.spells,
            Raise: self.raises,
        }
        return lists[type(row)]

    def add(self, row: OnSheet) -> None:
        self._list_of(row).append(row)
        if self._act:
            self._act.ledger.create(row)
        else:  # A page's buttons name the row, so it must be the same at the next request.
            about = [
                getattr(row, name, "") for name in ("ability_id", "speciality", "discipline_id", "attribute")
            ]
            row.pk = uuid5(self.character.pk, f"{row._meta.label} {about}")

    def strike_out(self, row: OnSheet) -> None:
        self._list_of(row).remove(row)
        if self._act:
            self._act.ledger.archive(row)

    def raise_by(
        self, amount: int, row: Training | Talent | Skill | ThreadItem, field: str, name: str
    ) -> None:
        if self._act:
            self._act.ledger.add(row, field, amount, name, MAX_RANK, floor=int(field != "woven"))
        else:
            setattr(row, field, getattr(row, field) + amount)

    def tell(self, words: Message) -> None:
        if self._act:
            self._act.tell(words)
