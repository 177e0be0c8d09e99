from typing import Any
from uuid import UUID

from django.db.models import Q, Sum
from django.http import HttpRequest, HttpResponse

from campaign.access import gm_seat_in
from campaign.log.visibility import cards
from campaign.views.live_page import live_page
from characters.actions.purses import holders
from characters.actors.party import in_play, living, load_party
from characters.models import Legend
from combat.awards.suggestion import party_circle, share_of, suggest
from rules.progression.awards import usual_award, worth_of_foe


def awards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)

    def context() -> dict[str, Any]:
        party = load_party(gm.campaign)
        heroes, spoils, circle = in_play(party), suggest(gm.campaign, party), party_circle(party)
        lines = Legend.objects.unarchived().filter(character__body__campaign=gm.campaign)
        points = dict(lines.values_list("character").annotate(Sum("amount")).order_by())
        total, alive = sum(fight.total for fight in spoils), {hero.id for hero in living(party)}
        return {
            "heroes": [(hero, points.get(hero.body.pk, 0)) for hero in heroes],
            "spoils": spoils,
            "total": total,
            "each": share_of(spoils, party),
            "living": alive,
            "circle": circle,
            "usual": usual_award(circle),
            "fallback": worth_of_foe(None, circle, fled=False),
            "names": {holder.key: holder.name for holder in holders(gm.campaign)},
            "cards": cards(gm, 6, where=Q(type__in=["award_legend", "forgo_award", "split_coins"])),
        }

    return live_page(request, gm, "combat/awards.html", context)
