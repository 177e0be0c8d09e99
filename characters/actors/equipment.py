"""A sheet's weapons and armor as they count just now: in hand, worn, whole and loaded."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from uuid import UUID

from characters import models
from characters.catalogue.lookup import Catalogue
from rules.abilities.build import Armor, Weapon
from rules.abilities.terms import Stat, Wielding
from rules.actors.ammunition import shoots
from rules.actors.hands import ONE_HANDED_SIZE, Hands, hands_for
from rules.editions.rulesets import Ruleset

_WITH_ARMOR = re.compile(r"\b(and|with|und|mit)\b|[&+]")
_SHIELD = re.compile(r"shield|schild\b")


@dataclass(frozen=True)
class Piece:
    """Armor or a shield."""

    row: models.Armor
    is_shield: bool
    includes_shield: bool  # Also “Leather and shield”, which can't be slung or shattered without the leather.
    shatter_threshold: int | None
    forged: Mapping[str, int]  # By rating.

    @property
    def to_forge(self) -> Armor:
        ratings = {stat.value: getattr(self.row, stat) for stat in (Stat.PHYSICAL_ARMOR, Stat.MYSTIC_ARMOR)}
        return Armor(str(self.row.pk), self.row.name, ratings, self.forged, self.is_shield)

    @property
    def is_ready(self) -> bool:
        return self.row.worn and not self.row.shattered


@dataclass(frozen=True)
class Quiver:
    """What a weapon can shoot: its own count, and the arrows or bolts among the gear."""

    weapon: models.Weapon
    piles: tuple[models.Gear, ...]

    @property
    def left(self) -> int | None:
        """None while nobody counts. One row of “Arrows” with no quantity typed is not a last arrow."""
        in_gear = sum(pile.quantity for pile in self.piles)
        return self.weapon.ammunition + in_gear if self.weapon.is_counted or in_gear > 1 else None


@dataclass(frozen=True)
class Equipment:
    rules: Ruleset
    hands: Hands
    pieces: tuple[Piece, ...]
    quivers: dict[str, Quiver]  # By weapon.

    def counts(self, piece: Piece) -> bool:
        if not self.rules.counts_hands:
            return piece.row.worn
        return piece.is_ready and (self.hands.has_one_free or not piece.is_shield)

    @property
    def armor(self) -> list[models.Armor]:
        return [piece.row for piece in self.pieces if self.counts(piece)]

    @property
    def has_shield(self) -> bool:
        has_a_hand = self.hands.has_one_free or not self.rules.counts_hands
        return has_a_hand and any(piece.includes_shield and self.counts(piece) for piece in self.pieces)

    @property
    def shield(self) -> Piece | None:
        return next((piece for piece in self.pieces if piece.is_shield and self.counts(piece)), None)

    @property
    def ammunition(self) -> dict[str, int]:
        return {key: left for key, quiver in self.quivers.items() if (left := quiver.left) is not None}

    def is_stowed(self, weapon_id: str) -> bool:
        return any(weapon.id == weapon_id and not weapon.in_hand for weapon in self.hands.weapons)

    def drawing(self, weapon_id: str) -> "Equipment":
        return replace(self, hands=self.hands.drawing(weapon_id))


def equipment_of(catalogue: Catalogue, character: models.Character) -> Equipment:
    rules, rows = catalogue.campaign.rules, character.weapon_set.all()
    limit = _one_handed_size(catalogue, character.race)
    forged: dict[UUID, Counter[str]] = defaultdict(Counter)
    for forging in character.forging_set.all():
        forged[forging.piece][forging.figure] += forging.amount
    pieces = tuple(_piece(catalogue, row, forged[row.pk]) for row in character.armor_set.all())
    hands = Hands(
        tuple(_weapon(catalogue, row, limit, forged[row.pk].total()) for row in rows),
        wears_shield=any(piece.is_shield and piece.is_ready for piece in pieces),
    )
    if rules.counts_hands:
        hands = hands.as_chosen({str(row.pk): row.in_hand for row in rows})
    ranged = (row for row in rows if row.kind in (Wielding.MISSILE, Wielding.THROWN))
    quivers = {str(row.pk): _quiver(character, row) for row in ranged if rules.counts_ammunition}
    return Equipment(rules, hands, pieces, quivers)


def _one_handed_size(catalogue: Catalogue, race: models.Race | None) -> int:
    """A GM's correction of a troll can be silent on it."""
    rows = (catalogue.current(race), catalogue.shipped(race)) if race else ()
    return next((row.one_handed_size for row in rows if row and row.one_handed_size), ONE_HANDED_SIZE)


def _weapon(catalogue: Catalogue, row: models.Weapon, one_handed_size: int, forged: int) -> Weapon:
    listed = None if row.size else catalogue.named(models.WeaponType, row.name, row.kind)
    size = listed.size if listed else row.size
    return Weapon(
        str(row.pk),
        row.name,
        row.damage_step,
        Wielding(row.kind),
        row.forged + forged,
        row.spell_defense,
        row.short_range,
        row.long_range,
        hands=hands_for(Wielding(row.kind), size, one_handed_size),
        size=size or 0,
    )


def _piece(catalogue: Catalogue, row: models.Armor, forged: Mapping[str, int]) -> Piece:
    """Only shields add to a defense, so a row that gives armor as well stands for both."""
    name, listed = row.name.casefold(), catalogue.named(models.ArmorType, row.name, "shield")
    threshold = row.shatter_threshold or (listed.shatter_threshold if listed else None)
    includes = bool(listed or threshold or row.physical_defense or _SHIELD.search(name))
    with_armor = row.physical_armor and (not _SHIELD.search(name) or _WITH_ARMOR.search(name))
    return Piece(row, bool(listed or threshold or (includes and not with_armor)), includes, threshold, forged)


def _quiver(character: models.Character, weapon: models.Weapon) -> Quiver:
    gear = character.gear_set.all() if weapon.kind == Wielding.MISSILE else ()
    return Quiver(weapon, tuple(pile for pile in gear if shoots(weapon.name, pile.name)))


def load_of(character: models.Character) -> Decimal:
    """In pounds."""
    worn = (row.weight for rows in (character.weapon_set, character.armor_set) for row in rows.all())
    return sum((gear.weight * gear.quantity for gear in character.gear_set.all()), sum(worn, Decimal(0)))
