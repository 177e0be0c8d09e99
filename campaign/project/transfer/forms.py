from collections.abc import Sequence
from typing import IO, Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.files.duplicates import Duplicates
from campaign.files.sources import PASTED, Source, Unreadable, check_size
from campaign.files.text import tidy, visible
from campaign.models import Seat
from campaign.project.archive.members import is_archive
from characters.sheets.services import seat_label, seats_for_new
from combat.importing.creatures import ImportedCreature

MAX_PASTE = 500_000  # Characters. More would pass Django's limit for a form, so it goes in a file.
_ONE_AT_A_TIME = gettext_lazy("Paste text or choose a file, one at a time.")


class SourceForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste stat blocks, or cells from a spreadsheet"),
        required=False,
        strip=False,
        max_length=MAX_PASTE,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
    )
    file = forms.FileField(label=gettext_lazy("Or choose a file"), required=False, max_length=255)

    def archive(self) -> IO[bytes] | None:
        """It may be far larger than any other file, so it is never read whole."""
        file = self.files.get("file")
        if not file or not file.file or not is_archive(file.file, file.name or ""):
            return None
        if self.data.get("text", "").strip():
            raise Unreadable(str(_ONE_AT_A_TIME))
        return file.file

    def source(self) -> Source:
        if not self.is_valid():
            raise Unreadable(*(str(fault) for faults in self.errors.values() for fault in faults))
        file: UploadedFile | None = self.cleaned_data["file"]
        text = self.cleaned_data["text"]
        if file and text.strip():
            raise Unreadable(str(_ONE_AT_A_TIME))
        if file:
            check_size(file.name or "", file.size or 0)
            return Source(visible(file.name or ""), file.read())
        if not text.strip():
            raise Unreadable(_("Paste some text, or choose a file."))
        return Source(PASTED, text.encode("utf-8-sig", "replace"))


class ChoicesForm(forms.Form):
    """What the preview asks."""

    duplicates = forms.ChoiceField(
        choices=Duplicates.choices, required=False, label=gettext_lazy("Duplicates")
    )
    name = forms.CharField(max_length=100, required=False, label=gettext_lazy("Name"))
    seat = forms.ModelChoiceField(
        Seat.objects.none(),
        required=False,
        label=gettext_lazy("Played from"),
        empty_label=gettext_lazy("A new seat"),
    )

    def __init__(self, by: Seat, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seat = self.fields["seat"]
        assert isinstance(seat, forms.ModelChoiceField)
        seat.queryset = seats_for_new(by)
        seat.label_from_instance = seat_label  # type: ignore[method-assign,assignment]

    def apply_to(self, beasts: Sequence[ImportedCreature]) -> None:
        """Each creature on the page has a box for its name. One that came without a name has a tick too."""
        for index, beast in enumerate(beasts):
            beast.is_wanted = self.data.get(f"wanted-{index}") != "no"
            name = tidy(self.data.get(f"name-{index}", "")[:100])[:100]
            if name and name != beast.creature.name:
                beast.rename(name)
