"""What a file may set on a row, and whether it did so well."""

from collections.abc import Collection
from functools import cache

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.files.text import quoted, thousands


@cache
def own_fields(model: type[Model]) -> tuple[str, ...]:
    """Those that a form could set: never an id, an owner or a campaign."""
    return tuple(field.name for field in model._meta.fields if field.editable and not field.is_relation)


def complaints(row: Model, but: Collection[str] = ()) -> list[str]:
    """What a form would say about an unsaved row's own values."""
    found, missing = [], []
    for own in row._meta.fields:
        value = getattr(row, own.attname)
        if own.is_relation or not own.editable or (own.blank and value in (None, "")):
            continue
        if own.name in but:
            continue
        if value in (None, ""):
            missing.append(str(own.verbose_name))
            continue
        try:
            setattr(row, own.attname, own.clean(value, row))
        except ValidationError as error:
            found.append(is_wrong(own.verbose_name, value, error.messages[0]))
        if own.max_length and own.get_internal_type() == "TextField" and len(value) > own.max_length:
            found.append(
                _("%(field)s is over the limit of %(limit)s characters.")
                % {"field": own.verbose_name, "limit": thousands(own.max_length)}
            )
    if missing:
        found.insert(0, are_missing(missing))
    return found


def are_missing(names: list[str]) -> str:
    sentence = ngettext("%(names)s is missing.", "%(names)s are missing.", len(names))
    return sentence % {"names": get_text_list(list(names), _("and"))}


def is_wrong(field: object, value: object, advice: object) -> str:
    return _("%(field)s is %(value)s. %(advice)s") % {
        "field": field,
        "value": quoted(value),
        "advice": advice,
    }


def keep_absent(new: Model, old: Model, given: Collection[str]) -> None:
    """What a file doesn't speak of stays as it was. Notes that it only adds to keep their old text."""
    for name in own_fields(type(new)):
        if name == "notes" and name not in given:
            setattr(new, name, _with_new_lines(getattr(old, name), getattr(new, name)))
        elif name not in given:
            setattr(new, name, getattr(old, name))


def _with_new_lines(old: str, new: str) -> str:
    known = set(old.splitlines())
    return "\n".join(filter(None, [old, *(line for line in new.splitlines() if line not in known)]))
