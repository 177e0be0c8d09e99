"""A ware comes onto a sheet ready to use, and leaves it again."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from django.db.models import Q
from django.dispatch import Signal
from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.language.names import spellings_of
from characters.actions.piles import change_quantity, pile_with_room
from characters.actions.purses import Holder
from characters.actors.actor import Actor
from characters.actors.equipment import load_of
from characters.actors.followers import party_followers
from characters.catalogue.names import name_key
from characters.market.stock import Ware, stall_of, wares_in
from characters.models import (
    Armor,
    ArmorType,
    Body,
    Character,
    Charm,
    Gear,
    GearType,
    Potion,
    Weapon,
    WeaponType,
)
from characters.sheets.services import MAX_ROWS
from rules.abilities.terms import Stat
from rules.actors.attributes import Attribute
from rules.downtime.coins import Coins
from rules.messages import Message, Text, msg, name_of

# A mount is a creature, so the combat app sees to these.
mount_bought, mount_sold = Signal(), Signal()
MAX_POTIONS = 1000
_Kind = GearType.Kind
_IN_PILES = (_Kind.POTION, _Kind.GEAR, _Kind.CLOTHING, _Kind.MAGIC, _Kind.TRANSPORT)


@dataclass(frozen=True)
class Possession:
    row: Weapon | Armor | Gear | Potion | Charm | Body
    name: str
    ware: Ware
    obstacle: Message | None = None  # To selling it.

    @property
    def called(self) -> Text:
        return self.name if isinstance(self.row, Body) else name_of(self.name)

    @property
    def quantity(self) -> int:
        return self.row.quantity if isinstance(self.row, Gear | Potion) else 1


def comes_in_piles(ware: Ware) -> bool:
    return stall_of(ware) in _IN_PILES


def why_unfit(hero: Actor, ware: Ware, quantity: int = 1) -> Message | None:
    """Why the hero couldn't lift or wear it."""
    assert hero.written
    assert hero.sheet
    strength = hero.sheet.attributes[Attribute.STRENGTH]
    if isinstance(ware, WeaponType) and ware.min_strength > strength:
        return msg(
            "It needs Strength {needed}, and {hero} has {strength}.",
            needed=ware.min_strength,
            hero=hero.name,
            strength=strength,
        )
    only_living = "living armor only" in hero.sheet.lineage.traits.casefold()
    if isinstance(ware, ArmorType) and ware.kind == "armor" and only_living and not ware.living:
        return msg("{hero} can wear only living armor.", hero=hero.name)
    if isinstance(ware, GearType) and ware.kind == _Kind.CHARM:
        return why_no_blood(hero, ware.blood_damage)
    load, most = load_of(hero.written) + ware.weight * quantity, hero.profile.carrying or 0
    if ware.weight and stall_of(ware) != _Kind.POTION and load > most:
        return msg(
            "{hero} would carry {load} lb, and can carry {most}.",
            hero=hero.name,
            load=f"{load.normalize():,f}",
            most=f"{most:,}",
        )
    return None


def why_no_blood(hero: Actor, blood: int) -> Message | None:
    now = hero.state
    if blood and now.reaches(Stat.UNCONSCIOUSNESS, now.damage + now.stun + blood):
        return msg("Its {blood} blood damage would leave {hero} unconscious.", blood=blood, hero=hero.name)
    return None


def deliver(act: Act, hero: Actor, ware: Ware, quantity: int) -> None:
    character = hero.character
    assert character
    if quantity > 1 and not comes_in_piles(ware):
        raise Refused(_("These come one at a time."), "quantity")
    if isinstance(ware, WeaponType):
        _add(act, Weapon(character=character, **ware.figures()))
    elif isinstance(ware, ArmorType):
        _take_off(act, hero, ware)
        _add(act, Armor(character=character, **ware.figures()))
    elif ware.kind == _Kind.CHARM:
        _add(act, Charm(character=character, name=ware.name, blood_damage=ware.blood_damage))
    elif ware.kind == _Kind.MOUNT:
        mount_bought.send(GearType, act=act, master=hero, ware=ware)
    elif ware.kind == _Kind.POTION:
        change_quantity(act, flasks_with_room(character, ware, quantity), quantity)
    else:
        like = Gear(name=ware.name, weight=ware.weight)
        change_quantity(act, pile_with_room(act, Holder(character, Coins()), like, quantity), quantity)


def add_found(act: Act, character: Character, ware: WeaponType | ArmorType, quantity: int) -> None:
    """Armor comes stowed, since it may only be carried to the next market."""
    values = ware.figures() | {"character": character}
    for _piece in range(quantity):
        _add(act, Weapon(**values) if isinstance(ware, WeaponType) else Armor(**values, worn=False))


def _require_room(row: Weapon | Armor | Charm | Potion) -> None:
    if type(row).objects.unarchived().filter(character=row.character).count() >= MAX_ROWS:
        raise Refused(_("A sheet holds %(most)d of these.") % {"most": MAX_ROWS}, "ware")


def _add(act: Act, row: Weapon | Armor | Charm) -> None:
    _require_room(row)
    act.ledger.create(row)


def _take_off(act: Act, hero: Actor, new: ArmorType) -> None:
    """Two suits, or two shields, would add up."""
    assert hero.equipment
    for piece in hero.equipment.pieces:
        is_alike = (
            piece.is_shield if new.kind == "shield" else not piece.is_shield and piece.row.physical_armor
        )
        if is_alike and piece.row.worn:
            act.ledger.set(copy(piece.row), "worn", False, piece.row.name)
            act.tell(msg("{name} stows {stowed}", name=hero.name, stowed=name_of(piece.row.name)))


def flasks_with_room(character: Character, ware: GearType, quantity: int) -> Potion:
    figures = ware.figures()
    alike = Potion.objects.filter(Q(archived=0) | Q(quantity=0), character=character, **figures)
    pile = alike.order_by("-quantity").first() or Potion(character=character, quantity=0, **figures)
    if pile.quantity + quantity > MAX_POTIONS:
        raise Refused(_("A hero has at most %(most)d of one potion.") % {"most": MAX_POTIONS}, "quantity")
    if not pile.quantity:
        _require_room(pile)
        pile.save()
    return pile


def possessions(hero: Actor) -> Iterator[Possession]:
    """Those that have a ware's name. The catalogue has no price for any other."""
    character, wares = hero.written, wares_in(hero.campaign)
    assert character
    named = {
        (stall_of(ware), name_key(name)): ware for ware in wares.values() for name in spellings_of(ware.name)
    }
    woven = {item.weapon_id for item in character.threaditem_set.all()}
    lists = (
        (character.weapon_set, ["weapon"]),
        (character.armor_set, ["armor"]),
        (character.potion_set, [_Kind.POTION]),
        (character.charm_set, [_Kind.CHARM]),
        (character.gear_set, _IN_PILES),
    )
    for rows, stalls in lists:
        for row in rows.all():
            ware = next(filter(None, (named.get((stall, name_key(row.name))) for stall in stalls)), None)
            if isinstance(row, Weapon):  # A dagger is listed once for melee, and once to throw.
                ware = wares.get(name_key(row.name, row.kind), ware)
            obstacle = msg("A thread item has no market price.") if row.pk in woven else None
            obstacle = msg("It must be mended first.") if getattr(row, "shattered", False) else obstacle
            if ware and not (isinstance(row, Gear | Potion) and row.quantity == 0):
                yield Possession(copy(row), row.name, ware, obstacle)
    for mount in mounts_of(hero):
        if ware := named.get((_Kind.MOUNT, name_key(mount.profile.sold_as))):
            obstacle = None if mount.can_act else msg("Nobody buys a mount that can't stand.")
            yield Possession(mount.body, mount.name, ware, obstacle)


def mounts_of(hero: Actor) -> list[Actor]:
    """Those from a market."""
    followers = party_followers(hero.campaign, on_show=True)
    return [one for one in followers if one.master and one.master.id == hero.id and one.profile.sold_as]


def give_up(act: Act, possession: Possession, quantity: int) -> None:
    row = possession.row
    if isinstance(row, Gear | Potion):
        change_quantity(act, row, -quantity)
    elif isinstance(row, Body):
        mount_sold.send(GearType, act=act, mount_id=row.pk)
    else:
        act.ledger.archive(row)
