"""Changing one row where it stands on the sheet: a rank, a quantity, a note."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaign.errors import Refused
from campaign.forms import posted
from campaign.models import Seat
from campaign.submissions.stale import editing_if_posted
from campaign.views.live_page import refusals_as_json
from characters.access import own_character
from characters.actions.piles import is_namesake
from characters.models import Character
from characters.sheets.forms import RowForm, save_row
from characters.sheets.parts import PARTS, Part
from characters.sheets.secrecy import announce_sheet
from characters.sheets.services import MAX_ROWS, require_free_entry

_PARTS = {part.name: part for part in PARTS if part.in_place}


def new_gear(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return edit_row(request, character_id, "gear")


@refusals_as_json
def edit_row(request: HttpRequest, character_id: UUID, part: str, row_id: UUID | None = None) -> HttpResponse:
    """The reply takes the form's place: the form with its errors, a word on what happened, or nothing."""
    seat, character = own_character(request.user, character_id)
    if not (chosen := _PARTS.get(part)):
        raise Http404
    if chosen.bought:
        require_free_entry(seat)
    with editing_if_posted(request, seat, public=False):
        form = _form(request, seat, character, chosen, row_id)
        if not form.is_valid():
            return render(request, "characters/sheets/row_form.html", {"form": form})
        waits = form.has_changed() and save_row(seat, chosen, form, character.wish_set.unarchived())
        announce_sheet(character)
    return render(request, "characters/sheets/row_form.html", {"waits": waits})


def _form(request: HttpRequest, seat: Seat, character: Character, part: Part, row_id: UUID | None) -> RowForm:
    rows = part.model._default_manager.unarchived().filter(character=character)
    row = rows.filter(pk=row_id).first() if row_id else part.model(character=character)
    if not row:
        raise Refused(_("That is no longer on the sheet."))
    kind: Any = forms.modelform_factory(part.model, RowForm, fields=part.in_place)
    form: RowForm = kind(
        posted(request),
        instance=row,
        auto_id=f"row-{row_id or 'new'}-%s",
        by=seat,
        character=character,
    )
    if row_id and not part.bought:
        form.fields["DELETE"] = forms.BooleanField(label=_("Remove"), required=False)
    if not row_id and form.is_valid():
        if any(is_namesake(other, form.cleaned_data["name"]) for other in rows):
            form.add_error("name", _("That is on the sheet already. Change its quantity there."))
        elif rows.count() >= MAX_ROWS:
            form.add_error(None, _("A sheet holds %(most)d of these.") % {"most": MAX_ROWS})
    return form
