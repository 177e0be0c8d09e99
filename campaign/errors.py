from collections.abc import Iterator
from contextlib import contextmanager

from campaign.log.messages import worded
from rules.errors import RuleError


class Refused(Exception):
    """An action that can't be taken. Nothing has changed, and the message says why."""

    status = 400

    def __init__(self, message: str, field: str = "non_field_errors") -> None:
        super().__init__(message)
        self.field = field


class Conflict(Refused):
    """The request was made for a state that has since passed."""

    status = 409


class Unconfirmed(Conflict):
    """The page asks, and sends the action again as `confirmed`."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "confirm")


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Pin a complaint of the rules on the field that caused it."""
    try:
        yield
    except RuleError as error:
        raise Refused(worded(error.message), field) from error
