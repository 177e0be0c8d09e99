from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from campaign.models.base import Row


class GMInvitation(Row):
    """The owner's link for one new account. Like a seat's, it is signed and so not stored."""

    name = models.CharField(gettext_lazy("who it is for"), max_length=100)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["expires"]

    def __str__(self) -> str:
        return self.name


class Failure(Row):
    """A wrong password or a forged link. It is in the database so that every worker counts it."""

    subject = models.CharField(max_length=64)  # Hashed, since people type passwords into the name field.
    address = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Failure from {self.address}"
