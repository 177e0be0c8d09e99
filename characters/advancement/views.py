from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaign.access import require_gm
from campaign.forms import posted
from campaign.submissions.stale import editing_if_posted
from campaign.views.live_page import frame, live_page
from characters.access import own_character
from characters.actors.party import load_hero
from characters.advancement.forms import ItemEditor
from characters.advancement.page import LegendPage
from characters.models import ThreadItem


def advancement(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = own_character(request.user, character_id)

    def context() -> dict[str, Any]:
        hero = load_hero(seat.campaign, character)
        return {"hero": hero, "legend": LegendPage(seat, hero)}

    return live_page(request, seat, "characters/advancement/page.html", context)


def thread_item(request: HttpRequest, character_id: UUID, item_id: UUID | None = None) -> HttpResponse:
    seat, character = own_character(request.user, character_id)
    require_gm(seat)
    items = ThreadItem.objects.unarchived().filter(character=character)
    with editing_if_posted(request, seat, public=not character.seat.is_gm):
        item = get_object_or_404(items, pk=item_id) if item_id else ThreadItem(character=character)
        editor = ItemEditor(seat, posted(request), character, item)
        if request.method == "POST" and editor.is_valid():
            editor.save()
            return redirect(f"{reverse('advancement', args=[character_id])}#thread-items")
    context = {**frame(seat), "editor": editor, "character": character}
    return render(request, "characters/advancement/thread_item.html", context)
