"""Armor, and the wound threshold."""

from dataclasses import dataclass

from rules.abilities import Resisted, Stat
from rules.fighters import Fighter, Status


@dataclass(frozen=True)
class Hit:
    damage: int
    armor: int
    taken: int
    wounded: bool
    status: Status

    @property
    def after_armor(self) -> int:
        """What the dice alone would have dealt. It differs from `taken` under a ruling."""
        return max(0, self.damage - self.armor)


def resolve_hit(target: Fighter, damage: int, resisted: Resisted, ruled: int | None = None) -> Hit:
    armored = resisted in (Resisted.PHYSICAL, Resisted.MYSTIC)
    armor = target.stat(Stat(resisted)).value if armored else 0
    taken = max(0, damage - armor) if ruled is None else ruled  # Armor can cancel a blow but never heal.
    wounded = resisted is not Resisted.STRAIN and taken >= target.stat(Stat.WOUND_THRESHOLD).value
    return Hit(damage, armor, taken, wounded, target.status_at(target.damage + taken))


def must_test_knockdown(target: Fighter, hit: Hit) -> bool:
    return hit.wounded and hit.status is Status.ACTIVE and not target.knocked_down
