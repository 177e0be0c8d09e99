"""Each tool is a live page. The side panel is the same page in a frame, so it can open over any other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django_stubs_ext import StrOrPromise

from campaign.access import require_gm, seat_in
from campaign.adventures.chapters import present_chapter
from campaign.models import Seat
from campaign.views.live_page import live_page
from characters.age_of_legend.middleware import needs_no_steps
from combat.gm_screen import tools
from combat.gm_screen.set_difficulties import set_difficulties


@dataclass(frozen=True)
class Tool:
    key: str
    name: StrOrPromise
    icon: str
    context: Callable[[Seat, QueryDict], tools.Context]
    at_first: Mapping[str, str] = field(default_factory=dict)
    for_players: bool = False
    needs_steps: bool = True

    @property
    def takes_a_difficulty(self) -> bool:
        return not self.for_players and self.needs_steps


_ASKING = {"test": "Perception", "secret": "on"}
TOOLS = (
    Tool("roll", pgettext_lazy("verb", "Roll"), "dices", tools.roller, {"step": "8"}),
    Tool(
        "difficulty",
        _("Difficulty"),
        "flag",
        tools.difficulties,
        {"test": "Dexterity", "who": "ordinary", "task": "average"},
    ),
    Tool("perception", _("Perception"), "eye", tools.noticing, _ASKING | {"sense": "sight"}),
    Tool("ask", pgettext_lazy("for a test", "Ask"), "users", tools.ask, _ASKING),
    Tool("odds", _("Odds"), "gauge", tools.odds, {"step": "8", "difficulty": "7"}, for_players=True),
    Tool("yes-or-no", _("Yes or no"), "message-circle", tools.yes_or_no, for_players=True, needs_steps=False),
    Tool("tables", _("Tables"), "book-open", tools.tables, for_players=True, needs_steps=False),
)
_CHAPTER = Tool("chapter", _("Chapter"), "scroll", tools.chapter, needs_steps=False)

# django-csp's annotations allow only views without arguments.
_frameable: Callable[[Any], Callable[..., Any]] = csp_replace({"frame-ancestors": [SELF]})


@needs_no_steps
def screen(request: HttpRequest, campaign_id: UUID, tool: str = "", *, framed: bool = False) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    usable = [each for each in TOOLS if seat.campaign.rules.uses_steps or not each.needs_steps]
    has_a_chapter = seat.is_gm and present_chapter(seat.campaign)
    offered = [each for each in usable if seat.is_gm or each.for_players]
    first = _CHAPTER if has_a_chapter and seat.campaign.fight else offered[0]
    # An open page names its tool, and so stays on it when a fight begins or ends.
    key = tool or _sent_with(request).get("open_tool") or first.key
    if not (chosen := next((each for each in (_CHAPTER, *usable) if each.key == key), None)):
        raise Http404
    if not chosen.for_players:
        require_gm(seat)
    sent = _choices(request, chosen)

    def context() -> tools.Context:
        tabs = [_CHAPTER, *offered] if has_a_chapter or chosen is _CHAPTER else offered
        page = {"tool": chosen, "tools": tabs, "sent": sent, "framed": framed}
        offers = set_difficulties(seat.campaign) if chosen.takes_a_difficulty else []
        return (
            page
            | {"set_difficulties": offers, "route": "screen_panel" if framed else "screen"}
            | chosen.context(seat, sent)
        )

    return live_page(request, seat, "combat/gm_screen/page.html", context)


@needs_no_steps
@xframe_options_sameorigin
@_frameable
def panel(request: HttpRequest, campaign_id: UUID, tool: str = "") -> HttpResponse:
    return screen(request, campaign_id, tool, framed=True)


def _sent_with(request: HttpRequest) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def _choices(request: HttpRequest, tool: Tool) -> QueryDict:
    """An open page sends all of its choices along. A link to one may bring some."""
    sent = _sent_with(request).copy()
    if "action_id" not in sent:
        for name, value in tool.at_first.items():
            sent.setdefault(name, value)
    return sent
