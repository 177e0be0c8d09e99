from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.models import Seat
from campaign.submissions.stale import MergingForm
from characters.models import FreeSheet
from characters.sheets.services import player_seats, save_changed


class FreeSheetForm(MergingForm, forms.ModelForm[FreeSheet]):
    player = forms.ModelChoiceField(
        Seat.objects.none(), required=False, label=_("Player"), empty_label=_("A new seat")
    )

    class Meta:
        model = FreeSheet
        fields = ["name", "concept", "descriptors", "gear", "conditions"]
        widgets = {name: forms.Textarea({"rows": 4}) for name in ("descriptors", "gear", "conditions")}
        help_texts = {
            "concept": _("Who they are, in a few words."),
            "descriptors": _("What helps and what hinders them, one to a line."),
            "conditions": _("How things stand with them right now."),
        }

    def __init__(self, by: Seat, data: QueryDict | None, sheet: FreeSheet | None) -> None:
        super().__init__(data, instance=sheet, initial={"player": sheet and sheet.seat_id})
        self.by = by
        if by.is_gm:
            player: Any = self.fields["player"]
            player.queryset = player_seats(by)
        else:
            del self.fields["player"]

    def write(self) -> None:
        sheet, changed = self.instance, set(self.changed_data)
        if sheet._state.adding or "player" in changed:
            sheet.seat = self._seat()
            changed.add("seat")
        save_changed(sheet, changed)

    def _seat(self) -> Seat:
        if not self.by.is_gm:
            return self.by
        chosen: Seat | None = self.cleaned_data["player"]
        return chosen or Seat.objects.create(campaign=self.by.campaign, name=self.instance.name)
