"""The article editor. A writer's form has only the fields that they may see and set."""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.adventures.chapters import inside, last_place_in
from campaign.journal.pictures import PicturesField
from campaign.journal.services import PictureChanges, write
from campaign.journal.subjects import ENTRY
from campaign.journal.visibility import Reader
from campaign.log.messages import worded
from campaign.models import Article, Picture, Seat
from campaign.models.journal import MAX_TAGS, MAX_TITLE
from campaign.submissions.stale import MergingForm
from rules.dice.random_tables import read_table
from rules.errors import RuleError
from rules.limits import MAX_NOTE

_FOR_THE_GM = ("gm_text", "readers_edit", "tags", "parent", "figures")
_FOR_ITS_MANAGERS = ("kind", "audience", "readers")
_PLAIN = ("title", "gm_text", "kind", "audience", "readers_edit", "tags")
_THE_GMS_KINDS = (Article.Kind.RECAP, Article.Kind.ADVENTURE, Article.Kind.CHAPTER, Article.Kind.TABLE)
_NAMED = {"parent": (ENTRY,), "figures": ("character", "creature", "hero")}  # The kinds that each can name.


class Prose(forms.CharField):
    def __init__(self, label: StrOrPromise, rows: int) -> None:
        too_long = format_lazy(
            _("This has %(show_value)d characters, and the limit is {most}."),
            most=lazy(worded, str)(f"{MAX_NOTE:,}"),
        )
        super().__init__(
            label=label,
            required=False,
            max_length=MAX_NOTE,
            widget=forms.Textarea({"rows": rows}),
            error_messages={"max_length": too_long},
        )
        del self.widget.attrs["maxlength"]  # A browser would cut a long paste short without a word.

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\r", "\n")


def _name_field(name: str, label: StrOrPromise, help_text: StrOrPromise) -> forms.CharField:
    suggests = {"data-suggests": " ".join(_NAMED[name]), "autocomplete": "off"}
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=200, widget=forms.TextInput(suggests)
    )


class UploadsForm(forms.Form):
    """Apart from the rest, since a picture takes too long to read with the campaign locked."""

    pictures = PicturesField(label=_("Add pictures"), required=False)
    gm_pictures = PicturesField(label=_("Add pictures for the GM only"), required=False)

    def __init__(self, data: Any, files: Any, writer: Seat) -> None:
        super().__init__(data, files)
        if not writer.is_gm:
            del self.fields["gm_pictures"]


class ArticleForm(MergingForm, forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    kind = forms.ChoiceField(label=_("Kind"), choices=Article.Kind.choices)
    text = Prose(_("Text"), 13)
    gm_text = Prose(_("For the GM only"), 4)
    audience = forms.ChoiceField(widget=forms.RadioSelect)
    readers = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    readers_edit = forms.BooleanField(label=_("Its readers can edit it"), required=False)
    tags = forms.CharField(
        label=_("Tags"), help_text=_("With commas between them."), required=False, max_length=MAX_TAGS
    )
    parent = _name_field("parent", _("Inside"), _("Another entry: a chapter's adventure, an inn's town."))
    figures = _name_field("figures", _("Sheet or stat block"), _("One of your characters, or a creature."))

    def __init__(self, data: Any, reader: Reader, article: Article) -> None:
        self.reader, self.article, self.is_new = reader, article, article._state.adding
        readers = [] if self.is_new else [str(seat.pk) for seat in article.readers.all()]
        initial = {name: getattr(article, name) for name in _PLAIN}
        self._named = {"parent": article.parent_id, "figures": article.figures}
        initial |= {name: self._spelling(name) for name in _NAMED}
        super().__init__(data, initial=initial | {"text": reader.text_of(article), "readers": readers})
        seat = reader.viewer
        players = seat.campaign.seats.filter(role=Seat.Role.PLAYER).exclude(pk=article.author_id)
        self._offer("readers", [(str(player.pk), player.name) for player in players])
        own = (
            gettext("The GM")
            if article.author.is_gm
            else gettext("%(name)s and the GM") % {"name": article.author}
        )
        self._offer("audience", [(Article.Audience.GM, own), *Article.Audience.choices[1:]])
        if not seat.is_gm:
            barred = set(_THE_GMS_KINDS) - (set() if self.is_new else {article.kind})
            self._offer("kind", [kind for kind in Article.Kind.choices if kind[0] not in barred])
        for name in _FOR_THE_GM * (not seat.is_gm) + _FOR_ITS_MANAGERS * (not reader.may_manage(article)):
            del self.fields[name]
        self.present = [] if self.is_new else list(reader.pictures.filter(article=article))
        for picture in self.present if reader.may_manage(article) else ():
            self._add_control(picture)

    def _spelling(self, name: str) -> str:
        directory, pk = self.reader.directory, self._named[name]
        subject = directory.find(str(pk), _NAMED[name]) if pk and self.reader.viewer.is_gm else None
        return directory.spelling(subject, _NAMED[name]) if subject else ""

    def _offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    def _add_control(self, picture: Picture) -> None:
        secret = {"gm": gettext("For the GM only")} if self.reader.viewer.is_gm else {}
        self.initial[f"picture-{picture.pk}"] = "gm" if picture.gm_only else "readers"
        self.fields[f"picture-{picture.pk}"] = forms.ChoiceField(
            choices={"readers": gettext("For its readers"), **secret, "removed": gettext("Remove it")},
            required=False,  # Someone can have added the picture since the page was drawn.
            widget=forms.Select({"aria-label": gettext("Who sees %(picture)s") % {"picture": picture}}),
            show_hidden_initial=True,
        )

    @property
    def pictures(self) -> list[tuple[Picture, forms.BoundField | None]]:
        named = ((picture, f"picture-{picture.pk}") for picture in self.present)
        return [(picture, self[name] if name in self.fields else None) for picture, name in named]

    @property
    def shown_audience(self) -> str:
        """What `{{ field }}` would carry, for the two fields that the page draws choice by choice."""
        readers = self["readers"]
        stored = readers.field.hidden_widget().render(readers.html_initial_name, readers.initial)
        return self["audience"].as_hidden(only_initial=True) + stored

    def _id_of(self, name: str, fault: str) -> UUID | None:
        """What was removed stays named, for its undo."""
        if (typed := self.cleaned_data[name]) == self.initial[name]:
            return self._named[name]
        if not (subject := self.reader.directory.find(typed.strip("[]"), _NAMED[name])) and typed:
            raise forms.ValidationError(fault % {"name": typed})
        return subject.id if subject and typed else None

    def clean_parent(self) -> UUID | None:
        parent = self._id_of("parent", gettext("No entry is called “%(name)s”."))
        if parent and parent in {self.article.pk, *inside(self.reader.viewer.campaign, self.article.pk)}:
            raise forms.ValidationError(gettext("An entry can't be inside itself, or inside one of its own."))
        return parent

    def clean_figures(self) -> UUID | None:
        return self._id_of("figures", gettext("No character or creature is called “%(name)s”."))

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("kind") == Article.Kind.TABLE and "text" in values:
            try:
                read_table(values["text"])
            except RuleError as fault:
                self.add_error("text", worded(fault.message))
        if values.get("kind") == Article.Kind.CHAPTER and "parent" in values:
            adventures = self.reader.viewer.campaign.articles.filter(kind=Article.Kind.ADVENTURE)
            if not adventures.filter(pk=values["parent"]).exists():
                self.add_error("parent", gettext("Name the adventure that this chapter belongs to."))
        if values.get("audience") == Article.Audience.CHOSEN and not values.get("readers"):
            self.add_error("readers", gettext("Tick at least one player, or choose other readers."))

    def save(self, uploads: UploadsForm) -> list[str]:
        """Returns what the writer should know."""
        article, values = self.article, self.cleaned_data
        article.text = self.reader.text_to_store(article, values["text"])
        for name in values.keys() & _PLAIN:
            setattr(article, name, values[name])
        if values.get("parent") and (self.is_new or values["parent"] != article.parent_id):
            article.position = last_place_in(values["parent"])
        article.parent_id = values.get("parent", article.parent_id)
        article.figures = values.get("figures", article.figures)
        chosen = {
            row: field.data
            for row, field in self.pictures
            if field is not None and field.name in self.changed_data
        }
        pictures = PictureChanges(
            uploads.cleaned_data["pictures"],
            uploads.cleaned_data.get("gm_pictures", []),
            removed=[picture for picture, choice in chosen.items() if choice == "removed"],
            made_gm_only={picture: choice == "gm" for picture, choice in chosen.items() if choice},
        )
        remarks = write(self.reader.viewer, article, values.get("readers"), pictures)
        merged = gettext("Someone else wrote here meanwhile. Their changes and yours are both kept.")
        return [merged] * self.merged_a_text + remarks
