import json
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import seat_in
from campaign.campaigns import editing
from campaign.forms import posted
from campaign.models import Seat
from campaign.views.live_page import frame
from characters.access import own_character, require_player
from characters.forms import Editor
from characters.models import ArmorType, Character, WeaponType
from characters.models.equipment import ForSale
from rules.limits import MAX_ATTRIBUTE


def new_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _edit(request, require_player(seat_in(request.user, campaign_id)), None)


def edit_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return _edit(request, *own_character(request.user, character_id))


def _choices(model: type[ForSale], seat: Seat) -> list[tuple[str, str, str]]:
    """What to type, what it is, and the figures that it fills in."""
    return [
        (f"{row.label}, {getattr(row, 'kind', '')}", row.details, json.dumps(row.figures(), default=float))
        for row in model.open_to(seat.campaign)
    ]


def _edit(request: HttpRequest, seat: Seat, character: Character | None) -> HttpResponse:
    editor = Editor(seat, posted(request), character)
    if request.method == "POST" and editor.is_valid():
        with editing(seat.campaign_id):
            return redirect(editor.save())
    rules = seat.campaign.rules
    steps = {value: rules.attribute(value).step for value in range(1, MAX_ATTRIBUTE + 1)}
    hints = {value: f"step {step} / {rules.dice(step)}" for value, step in steps.items()}
    catalogues = {"weapon": _choices(WeaponType, seat), "armor": _choices(ArmorType, seat)}
    context = {
        **frame(seat),
        "editor": editor,
        "character": character,
        "hints": hints,
        "catalogues": catalogues,
    }
    return render(request, "characters/editor.html", context)
