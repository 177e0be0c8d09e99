"""The campaign's rules, and its catalogue."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import seat_in
from campaign.language.names import every_name, spellings_of
from campaign.search.words import fold, has_words
from campaign.views.live_page import frame, live_page
from characters.actions.editions import EDITIONS, consequences
from characters.catalogue.lookup import in_reading_order
from characters.catalogue.secrecy import secret_abilities
from characters.catalogue.tabs import TABS
from rules.editions.house_rules import SWITCHES
from rules.editions.rulesets import RULESETS

CATALOGUE_PAGE = 60


def rules_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)

    def context() -> dict[str, Any]:
        campaign, wanted = seat.campaign, request.GET.get("edition", "")
        by_the_book = RULESETS[campaign.ruleset]
        switches = [
            (key, switch, switch.setting_of(campaign.rules), switch.setting_of(by_the_book))
            for key, switch in SWITCHES.items()
        ]
        others = {key: edition for key, edition in EDITIONS.items() if key != campaign.ruleset}
        moving = others.get(wanted) if seat.is_gm else None
        changes = consequences(campaign, wanted) if moving else []
        return {"switches": switches, "editions": others.values(), "moving": moving, "consequences": changes}

    return live_page(request, seat, "characters/rules.html", context)


@require_safe
def catalogue_page(request: HttpRequest, campaign_id: UUID, tab: str = "talents") -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    tabs = {key: one for key, one in TABS.items() if seat.is_gm or not one.gm_only}
    if tab not in tabs:
        raise Http404
    words = request.GET.get("search", "").replace("\0", "").strip()
    hidden = () if seat.is_gm else secret_abilities(seat.campaign)
    listed = in_reading_order(tabs[tab].rows(seat.campaign).exclude(pk__in=hidden))
    if words:
        listed = [
            row
            for row in listed
            if has_words(every_name(row.name), words)
            or (tab == "spells" and fold(words) in map(fold, spellings_of(row.discipline)))
        ]
    rows = Paginator(listed, CATALOGUE_PAGE)
    context = {"tabs": tabs, "tab": tabs[tab], "search": words}
    context |= {"rows": rows.get_page(request.GET.get("page"))}
    return render(request, "characters/catalogue.html", frame(seat) | context)
