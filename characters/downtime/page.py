from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.access import seat_in
from campaign.log.visibility import cards
from campaign.models import Campaign
from campaign.views.live_page import live_page
from characters.access import require_player
from characters.actors.party import living, party_on_show
from characters.downtime.actions import LOGGED_HERE
from characters.downtime.schedule import Trial
from characters.models import Plan
from characters.sheets.gear import GearView
from rules.downtime.oaths import OATHS


def planned(campaign: Campaign) -> QuerySet[Plan]:
    return Plan.objects.unarchived("", "character__body").filter(
        character__body__campaign=campaign, ready_at=None
    )


def latest_step(campaign: Campaign) -> UUID | None:
    return planned(campaign).values_list("pk", flat=True).last()


def downtime(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = require_player(seat_in(request.user, campaign_id))

    def context() -> dict[str, Any]:
        seen, party = latest_step(seat.campaign), living(party_on_show(seat.campaign))
        return {
            "seen": seen if seat.is_gm else None,
            "plans": [
                (Trial(seat, hero, party), GearView(hero)) for hero in party if hero.is_played_by(seat)
            ],
            "oaths": OATHS,
            "cards": cards(seat, 3, where=Q(type__in=LOGGED_HERE)),
        }

    return live_page(request, seat, "characters/downtime/page.html", context)
