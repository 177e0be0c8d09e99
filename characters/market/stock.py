"""The open market, and what it has on its stalls."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from campaign.cache.values import cached_value
from campaign.models import Campaign
from characters.catalogue.lookup import by_any_name
from characters.models import ArmorType, GearType, Market, WeaponType

Ware = WeaponType | ArmorType | GearType
STALLS = {
    "weapon": _("Weapons"),
    "armor": _("Armor"),
    GearType.Kind.POTION.value: _("Potions"),
    GearType.Kind.CHARM.value: _("Charms"),
    GearType.Kind.GEAR.value: _("Gear"),
    GearType.Kind.CLOTHING.value: _("Clothing"),
    GearType.Kind.MAGIC.value: _("Magic items"),
    GearType.Kind.MOUNT.value: _("Mounts"),
    GearType.Kind.TRANSPORT.value: _("Carts and boats"),
}


def stall_of(ware: Ware) -> str:
    return ware.kind if isinstance(ware, GearType) else "weapon" if isinstance(ware, WeaponType) else "armor"


def in_copper(ware: Ware) -> int:
    return round(ware.price_silver * Decimal(10))


def _listed(campaign: Campaign) -> list[Ware]:
    def read() -> Iterator[Ware]:
        for model in (WeaponType, ArmorType, GearType):
            yield from model.open_to(campaign).order_by("name", "kind")

    return cached_value(campaign, _listed, lambda: list(read()))


def wares_in(campaign: Campaign) -> dict[str, Ware]:
    """By key. What has no price is not for sale."""
    return {ware.key: ware for ware in _listed(campaign) if ware.price_silver}


def ware_called(campaign: Campaign, typed: str) -> Ware | None:
    """In any language or the plural, for sale or not. Of a dagger's two rows, it is the one for melee."""
    spellings = dict.fromkeys((typed, typed.removesuffix("s"), typed.removesuffix("es")))
    return next(filter(None, (by_any_name(_listed(campaign), one) for one in spellings)), None)


def open_market_of(campaign: Campaign) -> Market | None:
    return campaign.markets.filter(pk=campaign.market).first() if campaign.market else None


def deals_in(market: Market, ware: Ware) -> bool:
    is_too_dear = market.dearest is not None and ware.price_silver > market.dearest
    return stall_of(ware) in market.stalls and not is_too_dear
