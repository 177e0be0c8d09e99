"""What the API's schema says of every operation."""

from typing import Any

_REFUSALS = {
    "400": "Bad input, or against the rules. Each key names a field.",
    "401": "No token, or a revoked one.",
    "403": "The caller is at this table, but may not do that.",
    "404": "It doesn't exist, or is not the caller's to know of.",
}
_OF_WRITES = {
    "409": "The request was made for a state that has since passed.",
    "415": "The body is neither JSON nor a form.",
}


def add_refusals(result: dict[str, Any], **generator: Any) -> dict[str, Any]:
    content = {"application/json": {"schema": {"type": "object"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for status, meaning in (_REFUSALS | ({} if method == "get" else _OF_WRITES)).items():
                operation["responses"].setdefault(status, {"description": meaning, "content": content})
    return result
