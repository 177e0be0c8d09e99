from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaign.access import gm_seat_in
from campaign.views.live_page import go_to, live_page
from characters.actions.rest import rest_of
from characters.actors.followers import party_followers
from characters.actors.party import in_play, load_party
from characters.sheets.followers import FollowerView
from characters.sheets.page import SheetView
from rules.downtime.time import MINUTE, SLEEP, next_dawn


def preview(request: HttpRequest, campaign_id: UUID, action: str) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)

    def context() -> dict[str, Any]:
        now = gm.campaign.clock
        seconds = SLEEP if action == "rest" else next_dawn(now) - now
        sheets: list[SheetView | FollowerView] = [*map(SheetView, in_play(load_party(gm.campaign)))]
        sheets += map(FollowerView, party_followers(gm.campaign, on_show=True))
        return {
            "action": action,
            # As the two clocks show it, in whole minutes.
            "seconds": ((now + seconds) // MINUTE - now // MINUTE) * MINUTE,
            "end": now + seconds,
            "passes_dawn": now + seconds >= next_dawn(now),
            "rows": [(rest_of(sheet.hero, now, seconds), sheet) for sheet in sheets],
        }

    response = live_page(request, gm, "characters/actions/rest.html", context)
    is_done = request.method == "POST" and response.status_code == 200
    return go_to(request, gm.campaign.get_absolute_url()) if is_done else response
