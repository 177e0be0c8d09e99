"""What a file may set on a row, and whether it did so well."""

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.text import get_text_list

from campaign.files.text import quoted


def own_fields(model: type[Model]) -> list[str]:
    """Those that a form could set: never an id, an owner or a campaign."""
    return [field.name for field in model._meta.fields if field.editable and not field.is_relation]


def complaints(row: Model) -> list[str]:
    """What a form would say about an unsaved row's own values."""
    found, missing = [], []
    for own in row._meta.fields:
        value = getattr(row, own.attname)
        if own.is_relation or not own.editable or (own.blank and value in (None, "")):
            continue
        if value in (None, ""):
            missing.append(str(own.verbose_name))
            continue
        try:
            setattr(row, own.attname, own.clean(value, row))
        except ValidationError as error:
            found.append(f"{own.verbose_name} is {quoted(value)}. {error.messages[0]}")
        if own.max_length and own.get_internal_type() == "TextField" and len(value) > own.max_length:
            found.append(f"{own.verbose_name} is over the limit of {own.max_length:,} characters.")
    if missing:
        found.insert(0, f"{get_text_list(list(missing), 'and')} {'are' if missing[1:] else 'is'} missing.")
    return found
