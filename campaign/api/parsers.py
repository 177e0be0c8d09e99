from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser


class StrictJSONParser(JSONParser):
    """Refuses what Python's parser lets through and no database can store, in keys as well as values."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        sent = stream.read()  # Django has already held it to DATA_UPLOAD_MAX_MEMORY_SIZE.
        try:
            parsed = msgspec.json.decode(sent)
            if name := _field_with_null(parsed) if b"\\u0000" in sent else None:
                raise ParseError({name: [_("Null characters are not allowed.")]})
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise ParseError(_("That is not valid JSON: %(error)s") % {"error": error}) from error
        return parsed


def _field_with_null(parsed: Any) -> str | None:
    fields = parsed.items() if isinstance(parsed, dict) else []
    return next((name for name, value in fields if _has_null(value)), None)


def _has_null(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_null, [*value, *value.values()] if isinstance(value, dict) else value))
    return isinstance(value, str) and "\0" in value
