"""Armor, the wound threshold, and what calls for a knockdown test."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.abilities.terms import Resisted, Stat
from rules.actors.state import ActorState, Status
from rules.dice.modifiers import Figure
from rules.editions.options import Knockdown
from rules.messages import word


@dataclass(frozen=True)
class Hit:
    damage: int
    armor: int
    taken: int
    wounded: int  # How many wounds.
    status: Status
    stuns: bool = False
    softened: int = 0  # Of `armor`, what a charm or a spell took off.

    @property
    def after_armor(self) -> int:
        """What the dice alone would have dealt. It differs from `taken` under a ruling."""
        return max(0, self.damage - self.armor)


def resolve_hit(
    target: ActorState,
    damage: int,
    resisted: Resisted,
    ruled: int | None = None,
    *,
    stuns: bool = False,
    against: Iterable[str] = (),
    softened: int = 0,
) -> Hit:
    armored = resisted in (Resisted.PHYSICAL, Resisted.MYSTIC)
    armor = softened + (target.stat(Stat(resisted), against).value if armored else 0)
    taken = max(0, damage - armor) if ruled is None else ruled  # Armor can cancel a blow but never heal.
    if stuns:
        return Hit(
            damage, armor, taken, False, target.status_at(target.damage, target.stun + taken), stuns, softened
        )
    wounded = resisted is not Resisted.STRAIN and target.reaches(Stat.WOUND_THRESHOLD, taken)
    return Hit(
        damage, armor, taken, wounded, target.status_at(target.damage + taken, target.stun), softened=softened
    )


def knockdown_difficulty(target: ActorState, hit: Hit, damage_step: int | None) -> Figure | None:
    """None where there is no test."""
    if not hit.wounded or hit.status is not Status.ACTIVE or not target.can_fall:
        return None
    return knockdown_after(target, hit.taken, damage_step)


def knockdown_after(target: ActorState, taken: int, damage_step: int | None) -> Figure | None:
    if not target.has(Stat.WOUND_THRESHOLD):
        return None
    over = taken - target.stat(Stat.WOUND_THRESHOLD).value
    match target.ruleset.knockdown:
        case Knockdown.DAMAGE_STEP:
            return Figure(word("Damage step"), damage_step) if damage_step else None
        case Knockdown.ON_A_WOUND:
            return Figure(word("Damage over the threshold + 3:"), over + 3)
        case Knockdown.FIVE_OVER:
            return Figure(word("Damage over the threshold"), over) if over >= 5 else None
