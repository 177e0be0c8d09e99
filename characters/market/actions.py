"""The GM opens the market, sets what it stocks, and closes it."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import WholeNumber
from campaign.errors import Conflict
from campaign.log.ledger import Ledger
from campaign.models import Campaign
from characters.market.deals import find_ware
from characters.market.stock import STALLS, open_market_of
from characters.models import Market, Wish
from characters.models.market import MAX_LEVEL
from rules.downtime.coins import MAX_COINS
from rules.limits import MAX_DIFFICULTY
from rules.messages import Message, msg, name_of, word

LOGGED_HERE = (
    "open_market",
    "close_market",
    "buy_ware",
    "sell_ware",
    "give_ware",
    "haggle",
    "approve_purchase",
)


class MarketInput(Input):
    name = serializers.CharField(max_length=100, allow_blank=True, default="")
    stalls = serializers.ListField(
        child=serializers.ChoiceField(list(STALLS), allow_blank=True),
        max_length=len(STALLS) + 1,
        required=False,
        help_text="By default, all.",
    )
    dearest = WholeNumber(1, MAX_COINS, help_text="The highest listed price that it deals in, in silver.")
    level = WholeNumber(1, MAX_LEVEL, help_text="Its prices, in percent of the listed ones. By default, 100.")
    share = WholeNumber(0, 100, help_text="What it pays, in percent of its prices. By default, 50.")
    social_defense = WholeNumber(1, MAX_DIFFICULTY, help_text="The merchant's. Without it, nobody haggles.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        stalls = [stall for stall in STALLS if stall in attrs.get("stalls", STALLS)]
        if not stalls:
            raise serializers.ValidationError({"stalls": _("Tick what the market deals in.")})
        usual, numbers = Market(), ("dearest", "level", "share", "social_defense")
        blank = {name: getattr(usual, name) for name in numbers if attrs.get(name) is None}
        return attrs | blank | {"stalls": stalls}


@action("open_market", MarketInput)
def open_market(act: Act, **terms: Any) -> None:
    """Or changes the terms of the one that is open."""
    if market := open_market_of(act.campaign):
        for field, value in terms.items():
            act.ledger.set(market, field, value, word("The market"))
        act.announce(msg("The market's terms change"))
        return
    act.ledger.create(market := Market(campaign=act.campaign, **terms))
    act.ledger.set(act.campaign, "market", market.pk, word("The campaign"))
    act.announce(
        msg("The market opens: {name}", name=market.name) if market.name else msg("The market opens")
    )


def _open(act: Act) -> Market:
    if market := open_market_of(act.campaign):
        return market
    raise Conflict(_("The market is closed."))


@action("close_market")
def close_market(act: Act) -> None:
    _open(act)
    act.ledger.set(act.campaign, "market", None, word("The campaign"))
    act.announce(msg("The market closes"))
    for words in decline_waiting_deals(act.campaign, act.ledger):
        act.tell(words)


def decline_waiting_deals(campaign: Campaign, ledger: Ledger) -> list[Message]:
    wishes = Wish.objects.unarchived().filter(character__body__campaign=campaign, deal__isnull=False)
    for wish in wishes:
        ledger.archive(wish)
    return [msg("Declined for {hero}: {wish}", hero=str(wish.character), wish=wish.called) for wish in wishes]


class StockInput(Input):
    ware = serializers.CharField(max_length=320, help_text="Its name, or its key in the catalogue.")
    on = serializers.BooleanField(help_text="In stock.")


@action("stock_ware", StockInput)
def stock_ware(act: Act, ware: str, on: bool) -> None:
    market, found = _open(act), find_ware(act, ware)
    others = [key for key in market.sold_out if key != found.key]
    act.ledger.set(market, "sold_out", others if on else [*others, found.key], word("The market"))
    name = name_of(found.name)
    act.title(msg("{ware} is in stock", ware=name) if on else msg("{ware} is sold out", ware=name))
    act.stirs_table = True
