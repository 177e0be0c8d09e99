"""One hero in the open market: the prices that they get, and what stands in a deal's way."""

from functools import cached_property

from campaign.models import Campaign
from characters.actions.purses import purse_of, shortfall
from characters.actors.actor import Actor
from characters.market.possessions import Possession, why_unfit
from characters.market.stock import Ware, deals_in, in_copper
from characters.models import Haggle, Market
from rules.abilities.ability import Ability
from rules.dice.rolls import Pool
from rules.downtime import prices
from rules.downtime.coins import Coins
from rules.downtime.time import day_of
from rules.messages import Message, msg
from rules.resolution.legality import why_not_awake


class Customer:
    def __init__(self, campaign: Campaign, market: Market, hero: Actor) -> None:
        assert hero.character
        self.campaign, self.market, self.hero, self.character = campaign, market, hero, hero.character

    @cached_property
    def purse(self) -> Coins:
        return purse_of(self.character)

    @cached_property
    def haggles(self) -> list[Haggle]:
        """Today's, in this market."""
        today = {"market": self.market, "day": day_of(self.campaign.clock)}
        return list(Haggle.objects.unarchived().filter(character=self.character, **today))

    @property
    def haggled(self) -> int:
        return sum(test.won and not test.is_used for test in self.haggles)

    @property
    def percent(self) -> int:
        return self.haggled * prices.PERCENT_A_HAGGLE

    @cached_property
    def haggling(self) -> Ability | None:
        """The talent or the skill, where the GM lets it move a price."""
        known = self.hero.profile.named("Haggle") if self.market.social_defense else []
        return max(known, key=lambda one: one.step.value if one.step else 0, default=None)

    @property
    def haggling_pool(self) -> Pool | None:
        return self.hero.state.test_pool(self.haggling) if self.haggling else None

    @property
    def why_not_now(self) -> Message | None:
        in_a_fight = msg("There is no time to trade in a fight.") if self.campaign.fight else None
        return in_a_fight or why_not_awake(self.hero.state)

    @property
    def why_not_haggle(self) -> Message | None:
        assert self.haggling
        is_over = any(test.is_used or not test.won for test in self.haggles)
        if is_over or len(self.haggles) >= self.haggling.user_rank:
            return msg("The merchant will haggle no more today.")
        return self.why_not_now

    def price(self, ware: Ware, quantity: int = 1) -> Coins:
        return prices.in_silver(prices.asked(in_copper(ware) * quantity, self.market.level, self.haggled))

    def proceeds(self, ware: Ware, quantity: int = 1) -> Coins:
        listed, market = in_copper(ware) * quantity, self.market
        return prices.in_silver(prices.offered(listed, market.level, market.share, self.haggled))

    def why_not_have(self, ware: Ware, quantity: int = 1) -> Message | None:
        if not deals_in(self.market, ware) or ware.key in self.market.sold_out:
            return msg("The market has none.")
        return self.why_not_now or why_unfit(self.hero, ware, quantity)

    def why_not_buy(self, ware: Ware, quantity: int = 1) -> Message | None:
        return self.why_not_have(ware, quantity) or shortfall(self.purse, self.price(ware, quantity))

    def why_not_sell(self, possession: Possession) -> Message | None:
        if not (deals_in(self.market, possession.ware) and self.market.share):
            return msg("Nobody here buys that.")
        return self.why_not_now or possession.obstacle
