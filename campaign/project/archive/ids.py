"""New ids for everything in an archive, so that it can sit beside the campaign that it came from."""

import re
from typing import Any
from uuid import UUID, uuid4, uuid5

from campaign.project.archive.contents import Model, archived
from characters.models.listed import Listed

_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Renaming:
    """Every id is replaced, even one that names no row of the archive: it might name another campaign's.

    Only those of the shipped catalogue stay. They are the same in every installation.
    """

    def __init__(self) -> None:
        self._salt = uuid4()
        self._rows: dict[UUID, set[Model]] = {}  # By their new ids. A hero and their body share one.
        self._present: dict[UUID, UUID] = {}
        self._shipped: dict[UUID, Model] = {
            pk: model
            for model in archived()
            if issubclass(model, Listed)
            for pk in model._base_manager.filter(campaign=None).values_list("pk", flat=True)
        }

    def admit(self, model: Model, old: UUID) -> None:
        if old in self._shipped:
            raise ValueError(f"a {model._meta.verbose_name} has the id of an entry that Kaer ships")
        self._rows.setdefault(self.new(old), set()).add(model)

    def stand_in(self, model: Model, old: UUID, present: UUID) -> None:
        """An adventure joins a campaign, whose own rows take the place of some of its."""
        self._present[old] = present
        self._rows.setdefault(present, set()).add(model)

    def new(self, old: UUID) -> UUID:
        return self._present.get(old) or (old if old in self._shipped else uuid5(self._salt, str(old)))

    def owns(self, model: Model, new: UUID) -> bool:
        return model in self._rows.get(new, ())

    def reaches(self, model: Model, new: UUID) -> bool:
        return self.owns(model, new) or self._shipped.get(new) is model

    def in_text(self, text: str) -> str:
        """A link to one of the campaign's own pages follows it. Anything else is the writer's text."""

        def replace(match: re.Match[str]) -> str:
            new = self.new(UUID(match[0]))
            return str(new) if new in self._rows else match[0]

        return _ID.sub(replace, text)

    def in_json(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.in_json(key): self.in_json(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.in_json(item) for item in value]
        if not isinstance(value, str) or len(value) < 32:
            return value
        try:
            return str(self.new(UUID(value)))  # In any spelling that a query would accept.
        except ValueError:
            return _ID.sub(lambda match: str(self.new(UUID(match[0]))), value)
