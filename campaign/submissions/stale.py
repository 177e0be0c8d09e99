"""Saving a form on top of whatever others saved while its page was open.

Each field carries the value that the page first showed. Before the form is validated, its data is brought up
to date: what this person left alone takes the stored value, and texts and ticks are merged. Where both
changed the same thing, the form comes back with a question.
"""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from typing import Any, cast

from django import forms
from django.forms.formsets import DELETION_FIELD_NAME
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaign.campaigns import editing
from campaign.journal.merge import merge
from campaign.models import Campaign, Seat


def editing_if_posted(
    request: HttpRequest, seat: Seat, *, public: bool = True
) -> AbstractContextManager[Campaign]:
    """Load the form's rows inside this, so that nobody else saves between the merge and the write."""
    return (
        editing(seat.campaign_id, public=public) if request.method == "POST" else nullcontext(seat.campaign)
    )


class MergingForm(forms.BaseForm):
    is_new = False
    counts: Collection[str] = ()  # Two people who each take one away mean two, though they type the same.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(self, forms.BaseModelForm):
            self.is_new = self.instance._state.adding
        for field in self.fields.values():
            field.show_hidden_initial = not self.is_new
        self.merged_a_text = False
        self._questions: dict[str | None, str] | None = None

    def full_clean(self) -> None:
        questions = self.catch_up()
        super().full_clean()
        for name, question in questions.items():
            self.add_error(name, question)

    def catch_up(self) -> dict[str | None, str]:
        if self.is_bound and self._questions is None:
            # Its own part only, since a formset's rows share one.
            keys = (key for field in self for key in (field.html_name, field.html_initial_name))
            sent = cast(QueryDict, self.data)
            self.data = self._sent = MultiValueDict({key: sent.getlist(key) for key in keys if key in sent})
            self._questions = self._find_its_row() if self.is_new else self._merge_fields()
        return self._questions or {}

    def _merge_fields(self) -> dict[str | None, str]:
        fields = [field for field in self if field.field.show_hidden_initial and not field.field.disabled]
        overtaken = any(
            _value(field, self._shown(field)) != _value(field, _stored(field)) for field in fields
        )
        questions: dict[str | None, str] = {f.name: asked for f in fields if (asked := self._merge(f))}
        if overtaken and self.add_prefix(DELETION_FIELD_NAME) in self._sent:
            del self._sent[self.add_prefix(DELETION_FIELD_NAME)]
            questions[None] = _(
                "Someone changed this while the page was open, so it was not deleted. "
                "Check it, then save again."
            )
        return questions

    def _shown(self, field: forms.BoundField) -> Any:
        if isinstance(field.field, forms.MultipleChoiceField):
            return self._sent.getlist(field.html_initial_name)
        return self._sent.get(field.html_initial_name, _stored(field))

    def _merge(self, field: forms.BoundField) -> str | None:
        stored = _stored(field)
        was, theirs, mine = (_value(field, raw) for raw in (self._shown(field), stored, field.data))
        self._put(field.html_initial_name, stored)
        if mine == was:
            self._put(field.html_name, stored)
        elif theirs == was or (theirs == mine and field.name not in self.counts):
            pass
        elif isinstance(mine, set):
            self._put(field.html_name, sorted((theirs - was) | (mine - was) | (theirs & mine)))
        elif isinstance(field.field.widget, forms.Textarea):
            merged = merge(was, theirs, mine)
            self._put(field.html_name, merged.text)
            self.merged_a_text = True
            if merged.clashed:
                return _(
                    "Someone changed the same passage. Both versions are here, theirs first. "
                    "Check it, then save again."
                )
        else:
            return _(
                "Someone changed this from %(was)s to %(now)s while the page was open. "
                "Check it, then save again."
            ) % {"was": _in_words(field, was), "now": _in_words(field, theirs)}
        return None

    def _find_its_row(self) -> dict[str | None, str]:
        """A row that has an id, and yet is new, was removed while the page was open."""
        if "id" not in self.fields:
            return {}
        self.fields["id"].required = False
        if not any(self._sent.pop(self.add_prefix("id"), ())) or self[DELETION_FIELD_NAME].data:
            return {}
        shown = (field for field in self if field.html_initial_name in self._sent)
        if any(_value(field, self._shown(field)) != _value(field, field.data) for field in shown):
            return {None: _("Someone removed this while the page was open. Save again to put it back.")}
        self._put(self.add_prefix(DELETION_FIELD_NAME), "on")
        return {}

    def _put(self, key: str, raw: str | list[str]) -> None:
        self._sent.setlist(key, raw if isinstance(raw, list) else [raw])


class MergingFormSet(forms.BaseModelFormSet[Any, Any]):
    def full_clean(self) -> None:
        for form in self.forms:
            form.catch_up()  # Django asks each row whether it has changed before it cleans it.
        super().full_clean()


def _stored(field: forms.BoundField) -> str | list[str]:
    """As a browser would send it."""
    value = field.field.prepare_value(field.initial)
    if isinstance(field.field, forms.MultipleChoiceField):
        return list(map(str, value or ()))
    return "" if value is None else str(value)


def _value(field: forms.BoundField, raw: Any) -> Any:
    """Such that two spellings of one value are equal."""
    if isinstance(field.field, forms.MultipleChoiceField):
        return set(raw)
    if isinstance(field.field, forms.ModelChoiceField):
        return raw or ""
    try:
        value = field.field.to_python(raw)
    except forms.ValidationError:
        return raw
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


def _in_words(field: forms.BoundField, value: Any) -> str:
    labels = {str(key): label for key, label in getattr(field.field, "choices", ())}
    return (
        _("nothing") if value in ("", None) else _("“%(value)s”") % {"value": labels.get(str(value), value)}
    )
