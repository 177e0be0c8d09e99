"""The GM's page that makes an adept."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from campaign.access import gm_seat_in
from campaign.errors import Refused
from campaign.forms import posted
from campaign.models import Seat
from campaign.views.live_page import frame
from characters.builder import adepts
from characters.catalogue.lookup import in_reading_order
from characters.models import Discipline, Race
from characters.sheets.services import player_seats
from rules.limits import MAX_RANK


class AdeptForm(forms.Form):
    race = forms.ChoiceField(label=_("Race"))
    discipline = forms.ChoiceField(label=_("Discipline"))
    circle = forms.IntegerField(label=_("Circle"), min_value=1, max_value=MAX_RANK, initial=1)
    name = forms.CharField(
        label=_("Name"),
        max_length=adepts.MAX_NAME,
        required=False,
        widget=forms.TextInput({"placeholder": _("Kaer invents one"), "autocomplete": "off"}),
    )

    def __init__(self, gm: Seat, data: Any) -> None:
        super().__init__(data)
        for name, model in (("race", Race), ("discipline", Discipline)):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(row.name, row.label) for row in in_reading_order(model.open_to(gm.campaign))]
        self.fields["seat"] = forms.ModelChoiceField(
            player_seats(gm), label=_("Played by"), required=False, empty_label=_("The GM")
        )


def make_adept(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    if not gm.campaign.rules.creation:
        return redirect("new_character", campaign_id)
    form = AdeptForm(gm, posted(request))
    if form.is_valid():
        try:
            return redirect(adepts.make_adept(gm, **form.cleaned_data))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "characters/builder/make_adept.html", {**frame(gm), "form": form})
