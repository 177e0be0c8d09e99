"""The article editor. A writer's form has only the fields that they may see and set."""

from dataclasses import asdict, fields
from typing import Any, cast
from uuid import uuid4

import msgspec
from django import forms

from campaign.journal.pictures import PicturesField
from campaign.journal.reading import Reader
from campaign.journal.writing import PictureChanges, Version, version_of
from campaign.models import Article, Seat
from campaign.models.journal import MAX_TITLE
from rules.limits import MAX_NOTE

_FOR_THE_GM = ("gm_text", "gm_pictures")
_FOR_ITS_MANAGERS = ("kind", "audience", "readers", "removed")
_VERSIONED = [field.name for field in fields(Version)]


class Prose(forms.CharField):
    def __init__(self, label: str, rows: int) -> None:
        too_long = f"This has %(show_value)d characters, and the limit is {MAX_NOTE:,}."
        super().__init__(
            label=label,
            required=False,
            max_length=MAX_NOTE,
            widget=forms.Textarea({"rows": rows}),
            error_messages={"max_length": too_long},
        )
        del self.widget.attrs["maxlength"]  # A browser would cut a long paste short without a word.

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ArticleForm(forms.Form):
    draft = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)  # Saving twice makes one article.
    was = forms.CharField(widget=forms.HiddenInput, required=False)  # The base for merging.
    title = forms.CharField(max_length=MAX_TITLE)
    kind = forms.ChoiceField(choices=Article.Kind.choices, initial=Article.Kind.NOTE)
    text = Prose("Text", 13)
    gm_text = Prose("For the GM only", 4)
    audience = forms.ChoiceField(widget=forms.RadioSelect, initial=Article.Audience.GM)
    readers = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    pictures = PicturesField(label="Add pictures", required=False)
    gm_pictures = PicturesField(label="Add pictures for the GM only", required=False)
    removed = forms.MultipleChoiceField(required=False)

    def __init__(self, data: Any, files: Any, reader: Reader, article: Article, *, is_new: bool) -> None:
        super().__init__(data, files, initial={"title": article.title, "kind": article.kind})
        seat = reader.viewer
        self.present = [] if is_new else list(reader.pictures.filter(article=article))
        players = seat.campaign.seats.filter(role=Seat.Role.PLAYER).exclude(pk=article.author_id)
        self._offer("readers", [(str(player.pk), player.name) for player in players])
        self._offer("removed", [(str(picture.pk), picture.name) for picture in self.present])
        own = "The GM" if article.author.is_gm else f"{article.author} and the GM"
        self._offer("audience", [(Article.Audience.GM, own), *Article.Audience.choices[1:]])
        if not seat.is_gm:
            self._offer("kind", [kind for kind in Article.Kind.choices if kind[0] != Article.Kind.RECAP])
        for name in _FOR_THE_GM * (not seat.is_gm) + _FOR_ITS_MANAGERS * (not reader.may_manage(article)):
            del self.fields[name]
        if not is_new:
            shown = {
                name: value for name, value in asdict(version_of(article)).items() if name in self.fields
            }
            self.initial = shown | {"was": msgspec.json.encode(shown).decode()}
            self.initial["readers"] = list(shown.get("readers", ()))

    def _offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    def clean_was(self) -> Version:
        try:
            return msgspec.json.decode(self.cleaned_data["was"] or "{}", type=Version)
        except msgspec.DecodeError as error:
            raise forms.ValidationError("The form is damaged. Copy your text, and open it again.") from error

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("audience") == Article.Audience.CHOSEN and not values.get("readers"):
            self.add_error("readers", "Tick at least one player, or choose other readers.")

    @property
    def version(self) -> Version:
        values = {name: value for name, value in self.cleaned_data.items() if name in _VERSIONED}
        if "readers" in values:
            values["readers"] = frozenset(values["readers"])
        return Version(**values)

    @property
    def picture_changes(self) -> PictureChanges:
        values = self.cleaned_data
        removed = [picture for picture in self.present if str(picture.pk) in values.get("removed", ())]
        return PictureChanges(values["pictures"], values.get("gm_pictures", []), removed)
