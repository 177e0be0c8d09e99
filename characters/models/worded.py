"""A column of English text, and beside it the message that it was made of, for readers of other languages."""

from typing import Any

import msgspec

from rules.messages import Message, Text


def as_stored(text: Text) -> Any:
    """None for what somebody wrote."""
    return msgspec.to_builtins(text) if isinstance(text, Message) else None


def as_text(stored: object, english: str) -> Text:
    return msgspec.convert(stored, Message) if stored else english
