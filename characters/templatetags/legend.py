from django import template

from campaign.log.messages import worded
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.actors.party import bonus_names
from characters.advancement.page import LegendPage
from characters.advancement.purchases import Purchase
from characters.catalogue.names import name_key
from characters.downtime.page import planned
from characters.downtime.schedule import Cost
from characters.models import Wish
from characters.models.sheets import Bonus
from rules.downtime.coins import Coins, money

register = template.Library()


@register.simple_tag
def legend_of(viewer: Seat, hero: Actor) -> LegendPage:
    return LegendPage(viewer, hero)


@register.simple_tag
def waiting_purchases(seat: Seat) -> list[Wish]:
    if not seat.is_gm:
        return []
    wishes = Wish.objects.unarchived("", "character__body").filter(character__body__campaign=seat.campaign_id)
    return list(wishes.select_related("character"))


@register.filter
def points(amount: int) -> str:
    return worded(f"{amount:,}").replace("-", "−")


@register.filter
def misses(bonus: Bonus, hero: Actor) -> bool:
    """It names a talent that the hero doesn't have."""
    assert hero.sheet
    is_reached = name_key(bonus.test_name) in bonus_names(hero.sheet.ranks)
    return bool(bonus.amount and not bonus.applies_to and not is_reached)


@register.filter
def effort(purchase: Purchase) -> str:
    return worded(Cost(purchase.effort.days, purchase.effort.silver).called) if purchase.effort else ""


@register.filter
def coins(amount: Coins) -> str:
    return worded(money(amount))


@register.simple_tag
def planned_steps(seat: Seat) -> int:
    return planned(seat.campaign).count() if seat.is_gm and seat.campaign.rules.uses_steps else 0
