from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse

from campaign.access import seat_in
from campaign.log.visibility import cards
from campaign.views.live_page import live_page
from characters.access import require_player
from characters.actions.purses import holders
from characters.actions.treasure import ACTIONS
from characters.actors.party import living, party_on_show

LEDGER_PAGE = 20


def treasure(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = require_player(seat_in(request.user, campaign_id))

    def context() -> dict[str, Any]:
        everyone = holders(seat.campaign)
        own = [holder for holder in everyone if holder.is_open_to(seat)]
        is_logged = Exists(seat.campaign.entries.filter(pk=OuterRef("entry")))  # Starting money is not.
        lines = (
            seat.campaign.coin_lines.unarchived()
            .select_related("character")
            .annotate(is_logged=is_logged)
            .reverse()
        )
        if not seat.is_gm:
            lines = lines.filter(Q(character=None) | Q(character__seat=seat))
        return {
            "names": {holder.key: holder.name for holder in everyone},
            "living": {hero.id for hero in living(party_on_show(seat.campaign))},
            "own": [(holder, holder.items(seat.campaign)) for holder in own],
            "givers": own if seat.is_gm else own[::-1],
            "page": Paginator(lines, LEDGER_PAGE).get_page(request.GET.get("page")),
            "cards": cards(seat, 4, where=Q(type__in=ACTIONS)),
        }

    return live_page(request, seat, "characters/actions/treasure.html", context)
