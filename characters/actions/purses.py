"""Who holds what: each hero's purse, and the party's stash."""

from dataclasses import asdict, dataclass

from django.db.models import Sum

from campaign.actions.context import Act
from campaign.log.messages import worded
from campaign.models import Campaign, Seat
from characters.models import Character, CoinLine, Gear, Loot
from characters.models.sheets import HEROES
from characters.models.worded import as_stored
from rules.downtime.coins import METALS, Coins, money, pay, with_change
from rules.messages import Message, Text, msg

STASH = "stash"


@dataclass(frozen=True)
class Holder:
    hero: Character | None  # None is the stash.
    coins: Coins

    @property
    def key(self) -> str:
        return str(self.hero.pk) if self.hero else STASH

    @property
    def called(self) -> Text:
        return self.hero.name if self.hero else msg("the party stash")

    @property
    def name(self) -> str:
        return self.hero.name if self.hero else worded(self.called)

    def is_open_to(self, seat: Seat) -> bool:
        return seat.is_gm or not self.hero or self.hero.seat_id == seat.pk

    def items(self, campaign: Campaign) -> list[Gear | Loot]:
        rows = self.hero.gear_set if self.hero else campaign.loot
        return list(rows.unarchived().filter(quantity__gt=0))


def holders(campaign: Campaign) -> list[Holder]:
    """The stash first. A retired hero stays listed while there is something in their purse."""
    sums = campaign.coin_lines.unarchived().values_list("character").annotate(*map(Sum, METALS))
    purses = {owner: with_change(Coins(*counts)) for owner, *counts in sums.order_by()}
    heroes = Character.objects.filter(HEROES, body__campaign=campaign).select_related("body")
    return [
        Holder(None, purses.get(None, Coins())),
        *(Holder(h, purses.get(h.pk, Coins())) for h in heroes if not h.body.archived or purses.get(h.pk)),
    ]


def purse_of(character: Character) -> Coins:
    sums = {metal: Sum(metal, default=0) for metal in METALS}
    return with_change(Coins(**character.coin_lines.unarchived().aggregate(**sums)))


def shortfall(purse: Coins, price: Coins) -> Message | None:
    words = msg("That takes {price}, and the purse holds {purse}.", price=money(price), purse=money(purse))
    return words if price and price.worth > purse.worth else None


def charge(act: Act, hero: Character, price: Coins, reason: Text) -> None:
    """The GM can run it into debt."""
    purse = purse_of(hero)
    act.against_the_rules(lacking := shortfall(purse, price))
    if price:
        book(act, Holder(hero, purse), -(price if lacking else pay(purse, price)), reason)


def book(act: Act, holder: Holder, coins: Coins, reason: Text) -> None:
    if coins:
        line = CoinLine(
            campaign=act.campaign,
            character=holder.hero,
            entry=act.entry.pk,
            reason=str(reason),
            worded_reason=as_stored(reason),
            **asdict(coins),
        )
        act.ledger.create(line)
