"""A follower on its owner's phone, and the GM's page for giving one."""

from typing import Any
from uuid import UUID

from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.access import require_gm
from campaign.search.query import MAX_QUERY
from campaign.views.live_page import live_page
from characters.access import seat_for_sheet
from characters.actors.party import party_on_show
from characters.sheets.followers import FollowerView
from combat.creatures.finding import find_creatures
from combat.display.sheet_table import SheetTable
from combat.display.table import choices_in
from combat.encounters.followers import followers_of
from combat.encounters.state import state_on_show
from combat.models import Copy, Creature

OFFERED = 60
_ANIMALS = (Creature.Category.MOUNT, Creature.Category.COMPANION, Creature.Category.BEAST)


def follower_page(request: HttpRequest, follower_id: UUID) -> HttpResponse:
    """It is open to whoever may open its master's sheet."""
    master_id = get_object_or_404(Copy.objects.exclude(master=None).only("master"), pk=follower_id).master_id
    assert master_id
    seat = seat_for_sheet(request.user, master_id)

    def context() -> dict[str, Any]:
        state = state_on_show(seat.campaign, seat.campaign.fight)
        master, follower = state.actors[str(master_id)], state.actors.get(str(follower_id))
        if not follower or follower.is_gone:
            return {"master": master}
        return {
            "master": master,
            "party": party_on_show(seat.campaign),
            "hero": follower,
            "sheet": FollowerView(follower, state[follower]),
            "table": SheetTable(state, seat, choices_in(request, state), follower),
        }

    return live_page(request, seat, "combat/followers/follower.html", context)


def followers_page(request: HttpRequest, character_id: UUID) -> HttpResponse:
    gm = require_gm(seat_for_sheet(request.user, character_id))
    words = request.GET.get("search", "").replace("\0", "").strip()[:MAX_QUERY]

    def context() -> dict[str, Any]:
        state = state_on_show(gm.campaign, gm.campaign.fight)
        master = state.actors[str(character_id)]
        animals_first = Case(*(When(category=one, then=n) for n, one in enumerate(_ANIMALS)), default=9)
        found = find_creatures(gm.campaign.creatures.all(), words).order_by(animals_first, "name")
        creatures = list(found[: OFFERED + 1])
        return {
            "master": master,
            "followers": [FollowerView(one) for one in followers_of(state, master)],
            "creatures": creatures[:OFFERED],
            "more": len(creatures) > OFFERED,
            "search": words,
        }

    return live_page(request, gm, "combat/followers/give.html", context)
