import uuid
from typing import Self, TypeVar

from django.db import models

from campaign.creation_times import CreationTime

Model = TypeVar("Model", bound=models.Model)


class RowQuerySet(models.QuerySet[Model]):
    def unarchived(self, *through: str) -> Self:
        """Itself by default. Or name the logged rows that must not be archived, with "" for itself."""
        return self.filter(**{f"{path}__archived".removeprefix("__"): 0 for path in through or [""]})


class Row(models.Model):
    # Gaps in a sequence would give hidden things away.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True

    def __copy__(self) -> Self:
        """As `copy` would by way of pickling, in half the time. An action copies some hundred cached rows."""
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__())
        return twin


class Logged(Row):
    """A row that actions change. The log names it, so it is archived and never deleted."""

    # A count: an effect that was dispelled, and whose casting was also undone, needs both taken back.
    archived = models.PositiveSmallIntegerField(default=0, editable=False)
    created = CreationTime(auto_now_add=True)

    objects = RowQuerySet.as_manager()

    class Meta:
        abstract = True


class Versioned(models.Model):
    """A row with JSON in it. The code reads one version only, and a migration converts the earlier ones."""

    VERSION = 2

    version = models.PositiveSmallIntegerField(default=VERSION, choices={VERSION: "Present"}, editable=False)

    class Meta:
        abstract = True
