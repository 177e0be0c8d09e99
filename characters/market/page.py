"""The market, laid out for one viewer and one of their heroes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from campaign.access import seat_in
from campaign.language.names import every_name
from campaign.log.visibility import Card, cards
from campaign.models import Seat
from campaign.search.query import MAX_QUERY
from campaign.search.words import fold, has_words
from campaign.views.live_page import live_page
from characters.access import require_player
from characters.actions.purses import purse_of
from characters.actors.equipment import load_of
from characters.actors.party import in_play, party_on_show
from characters.catalogue.lookup import Catalogue
from characters.market.actions import LOGGED_HERE
from characters.market.customer import Customer
from characters.market.possessions import Possession, comes_in_piles, possessions
from characters.market.stock import STALLS, Ware, deals_in, in_copper, open_market_of, stall_of, wares_in
from characters.models import Ability, GearType, Market, Wish
from rules.abilities.terms import Kind
from rules.downtime import prices
from rules.downtime.coins import Coins
from rules.messages import Message

SELLING = "sell"
_SHOWN = 100
_DOES_AS = {GearType.Kind.CHARM.value: Kind.CHARM, GearType.Kind.POTION.value: Kind.CONDITION}


@dataclass(frozen=True)
class Offer:
    ware: Ware
    price: Coins
    obstacle: Message | None
    does: Ability | None = None
    is_sold_out: bool = False
    possession: Possession | None = None

    @property
    def is_up_to_the_gm(self) -> bool:
        ware = self.ware
        has_figures = isinstance(ware, GearType) and (ware.recovery_steps or ware.heals_wounds)
        return stall_of(ware) in (*_DOES_AS, GearType.Kind.MAGIC) and not (has_figures or self.possession)

    @property
    def in_piles(self) -> bool:
        return self.possession.quantity > 1 if self.possession else comes_in_piles(self.ware)


def _stalls_of(wares: Iterable[Ware]) -> dict[str, object]:
    stocked = set(map(stall_of, wares))
    return {key: name for key, name in STALLS.items() if key in stocked}


class MarketPage:
    def __init__(self, viewer: Seat, chosen: Mapping[str, Any]) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign
        self.market = open_market_of(self.campaign)
        self.heroes = [one for one in in_play(party_on_show(self.campaign)) if one.is_played_by(viewer)]
        wanted = (one for one in self.heroes if one.id == chosen.get("hero"))
        self.hero = next(wanted, None) or next(iter(self.heroes), None)
        self.customer = Customer(self.campaign, self.market, self.hero) if self.market and self.hero else None
        self.search = str(chosen.get("search", "")).strip()[:MAX_QUERY]
        stall = chosen.get("stall")
        is_known = stall in self.stalls or (stall == SELLING and self.customer)
        self.stall = "" if self.search else stall if is_known else next(iter(self.stalls), "")

    @cached_property
    def terms(self) -> Market:
        """For the GM's form. A new market starts from the last one's."""
        return self.market or self.campaign.markets.unarchived().last() or Market(stalls=list(STALLS))

    @cached_property
    def _wares(self) -> list[Ware]:
        """With the market closed, the GM has the whole catalogue to give from."""
        wares, market = wares_in(self.campaign).values(), self.market
        if not market:
            return list(wares) if self.viewer.is_gm else []
        return [
            w for w in wares if deals_in(market, w) and (self.viewer.is_gm or w.key not in market.sold_out)
        ]

    @cached_property
    def stalls(self) -> dict[str, object]:
        return _stalls_of(self._wares)

    @property
    def all_stalls(self) -> dict[str, object]:
        return _stalls_of(wares_in(self.campaign).values())

    @cached_property
    def _found(self) -> list[Ware]:
        if fold(self.search):
            return [ware for ware in self._wares if has_words(every_name(ware.name), self.search)]
        return [ware for ware in self._wares if stall_of(ware) == self.stall]

    @property
    def unlisted(self) -> int:
        return max(0, len(self._found) - _SHOWN)

    @property
    def offers(self) -> list[Offer]:
        customer, catalogue = self.customer, Catalogue(self.campaign)
        if customer and self.stall == SELLING:
            return [
                Offer(one.ware, customer.proceeds(one.ware), customer.why_not_sell(one), possession=one)
                for one in possessions(customer.hero)
            ]
        level = self.market.level if self.market else 100
        return [
            Offer(
                ware,
                customer.price(ware) if customer else prices.in_silver(prices.asked(in_copper(ware), level)),
                customer.why_not_buy(ware) if customer else None,
                catalogue.named(Ability, ware.name, kind) if (kind := _DOES_AS.get(stall_of(ware))) else None,
                is_sold_out=bool(self.market and ware.key in self.market.sold_out),
            )
            for ware in self._found[:_SHOWN]
        ]

    @property
    def purse(self) -> Coins | None:
        return purse_of(self.hero.character) if self.hero and self.hero.character else None

    @property
    def load(self) -> object:
        return load_of(self.hero.written) if self.hero and self.hero.written else None

    @property
    def wishes(self) -> list[Wish]:
        own = Wish.objects.unarchived().filter(character__in=[hero.body.pk for hero in self.heroes])
        return list(own.filter(deal__isnull=False).select_related("character"))

    @cached_property
    def last_deal(self) -> Card | None:
        """For the top of a phone, where the log is out of sight."""
        own = (
            cards(self.viewer, 1, where=Q(type__in=LOGGED_HERE, actor=self.hero.id))
            if self.customer and self.hero
            else []
        )
        return next((card for card in own if card.is_minor and not card.undone), None)

    @property
    def latest(self) -> list[Card]:
        return cards(self.viewer, 5, where=Q(type__in=LOGGED_HERE))


def market(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = require_player(seat_in(request.user, campaign_id))
    return live_page(
        request, seat, "characters/market/page.html", lambda: {"page": MarketPage(seat, request.GET)}
    )
