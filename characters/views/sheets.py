from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from rest_framework import serializers

from campaign.access import seat_in
from campaign.cache.values import cached
from campaign.campaigns import editing
from campaign.models import Campaign, Seat
from campaign.views.live_page import go_to, live_page, refusals_as_json
from characters.access import characters_of, own_character, seat_for_sheet
from characters.actors.party import characters_on_show, party_on_show
from characters.models import Note
from characters.sheets.services import MAX_ROWS, may_write_figures
from rules.limits import MAX_NOTE


def my_sheet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    if not seat.is_gm and (character := characters_of(request.user).filter(seat=seat).first()):
        return go_to(request, character.get_absolute_url())
    return live_page(request, seat, "characters/sheets/no_sheet.html")


def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = seat_for_sheet(request.user, character_id)

    def context() -> dict[str, Any]:
        party = party_on_show(seat.campaign)
        hero = next(hero for hero in characters_on_show(seat.campaign) if hero.body.pk == character_id)
        return {
            "party": party,
            "hero": hero,
            "notes": _notes(seat.campaign, character_id),
            "may_write_ranks": may_write_figures(seat),
        }

    response = live_page(request, seat, "characters/sheets/sheet.html", context)
    is_gone = request.POST.get("type") == "retire" and response.status_code == 200
    return go_to(request, seat.campaign.get_absolute_url()) if is_gone else response


@cached
def _notes(campaign: Campaign, character_id: UUID) -> list[Note]:
    return list(Note.objects.unarchived().filter(character=character_id))


class NoteInput(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_NOTE)


@require_POST
@refusals_as_json
def add_note(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = own_character(request.user, character_id)
    note = NoteInput(data=request.POST)
    note.is_valid(raise_exception=True)
    with editing(seat.campaign_id, public=not character.seat.is_gm):
        notes = character.note_set.unarchived()
        if notes.filter(**note.validated_data).exists():
            return HttpResponse(status=204)  # Sent twice.
        if notes.count() >= MAX_ROWS:
            raise serializers.ValidationError(
                {"text": _("A sheet holds %(most)d notes. Edit or remove some.") % {"most": MAX_ROWS}}
            )
        Note.objects.create(character=character, **note.validated_data)
    return HttpResponse(status=204)


class HabitsInput(serializers.Serializer[Any]):
    dice = serializers.ChoiceField(["real", "server"], required=False)


@require_POST
@refusals_as_json
def set_habits(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = own_character(request.user, character_id)
    habits = HabitsInput(data=request.POST)
    habits.is_valid(raise_exception=True)
    with editing(seat.campaign_id, public=not character.seat.is_gm):
        if dice := habits.validated_data.get("dice"):
            Seat.objects.filter(pk=character.seat_id).update(real_dice=dice == "real")
    return HttpResponse(status=204)
