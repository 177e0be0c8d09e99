import json
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.access import seat_in
from campaign.errors import Refused
from campaign.forms import posted
from campaign.log.messages import worded
from campaign.models import Seat
from campaign.submissions.stale import editing_if_posted
from campaign.views.live_page import frame
from characters.access import own_character, require_player
from characters.catalogue.lookup import in_reading_order
from characters.catalogue.secrecy import abilities_for
from characters.catalogue.translations import lowered, with_english
from characters.models import ArmorType, Character, GearType, WeaponType
from characters.models.equipment import ForSale
from characters.sheets.forms import Editor
from characters.sheets.secrecy import announce_sheet
from characters.sheets.services import may_write_figures, require_free_entry
from rules.abilities.terms import Kind
from rules.limits import MAX_ATTRIBUTE


def new_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _edit(request, require_free_entry(require_player(seat_in(request.user, campaign_id))), None)


def edit_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return _edit(request, *own_character(request.user, character_id))


def _choices(model: type[ForSale], seat: Seat) -> list[tuple[str, str, str]]:
    """What to type, what it is, and the figures that it fills in."""
    rows: list[Any] = in_reading_order(model.open_to(seat.campaign))
    return [
        (
            f"{row.label_to_pick}, {lowered(row.get_kind_display())}",
            row.details,
            json.dumps(row.figures(), default=float),
        )
        for row in rows
    ]


def _potions(seat: Seat) -> list[tuple[str, str, str]]:
    listed = in_reading_order(GearType.open_to(seat.campaign).filter(kind=GearType.Kind.POTION))
    return [(with_english(row.name), row.summary, json.dumps(row.figures())) for row in listed]


def _charms(seat: Seat) -> list[tuple[str, str, str]]:
    """The name is all that a charm's row needs."""
    listed = abilities_for(seat).filter(kind=Kind.CHARM)
    return [(name, "", "{}") for name in listed.values_list("name", flat=True)]


def _save(request: HttpRequest, editor: Editor) -> HttpResponse:
    is_new, character = editor.form.is_new, editor.save()
    if not is_new:
        announce_sheet(character)
    if editor.waiting:
        messages.info(request, _("What changes a figure waits for the GM's approval. The rest is saved."))
    return redirect(character)


def _edit(request: HttpRequest, seat: Seat, character: Character | None) -> HttpResponse:
    try:
        with editing_if_posted(request, seat, public=False):
            editor = Editor(seat, posted(request), character and Character.objects.get(pk=character.pk))
            if request.method == "POST" and editor.is_valid():
                return _save(request, editor)
    except Refused as refusal:
        editor.form.add_error(None, str(refusal))
    if seat.is_gm and not character and request.GET.get("for") == "gm":
        editor.form.initial["seat"] = seat.pk
    rules = seat.campaign.rules
    steps = {value: rules.attribute(value).step for value in range(1, MAX_ATTRIBUTE + 1)}
    hints = {
        value: _("step %(step)s / %(dice)s") % {"step": step, "dice": worded(rules.dice(step))}
        for value, step in steps.items()
    }
    catalogues = {
        "weapon": _choices(WeaponType, seat),
        "armor": _choices(ArmorType, seat),
        "potion": _potions(seat),
        "charm": _charms(seat),
    }
    context = {
        **frame(seat),
        "editor": editor,
        "character": character,
        "needs_approval": not may_write_figures(seat),
        "wishes": character.wish_set.unarchived() if character else (),
        "hints": hints,
        "catalogues": catalogues,
    }
    return render(request, "characters/sheets/editor.html", context)
