"""Throwing exploding dice, or taking what real dice showed."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.modifiers import Figure, Modifier
from rules.dice.steps import Dice
from rules.errors import RuleError
from rules.limits import MAX_TOTAL
from rules.messages import Text, msg

Thrower = Callable[[int], int]  # Sides in, face out.
Faces = tuple[tuple[int, ...], ...]  # For each die, its face and then its bonus dice.
Typed = int | Faces


class Karma(IntEnum):
    FORBIDDEN = 0
    ALLOWED = 1
    REQUIRED = 2


class BonusDie(Struct, frozen=True):
    source: str
    sides: int
    karma: bool = False  # It costs a point.


class Pool(Struct, frozen=True):
    """What is about to be rolled."""

    dice: Dice
    step: Figure | None = None
    result_modifiers: tuple[Modifier, ...] = ()
    karma_die: int | None = None  # Once a point is spent on it.
    karma: Karma = Karma.FORBIDDEN
    strain: int = 0
    bonus_dice: tuple[BonusDie, ...] = ()
    voids_karma: bool = False  # A point that is spent on it gives no die.

    def with_karma(self, sides: int) -> "Pool":
        return replace(self, karma_die=sides)

    @property
    def added(self) -> tuple[BonusDie, ...]:
        """The bonus dice that are really thrown."""
        return tuple(d for d in self.bonus_dice if not d.karma) if self.voids_karma else self.bonus_dice

    @property
    def sides(self) -> tuple[int, ...]:
        sides = (*self.dice.sides, *(d.sides for d in self.added)) if self.bonus_dice else self.dice.sides
        return (*sides, self.karma_die) if self.karma_die and not self.voids_karma else sides

    @property
    def karma_spent(self) -> int:
        return bool(self.karma_die) + sum(die.karma for die in self.bonus_dice)

    @property
    def written(self) -> str:
        """The dice to pick up, before any karma die."""
        return " + ".join([str(self.dice), *(f"D{die.sides}" for die in self.added)])

    @property
    def result_modifier(self) -> int:
        return sum(modifier.amount for modifier in self.result_modifiers)

    @property
    def circumstances(self) -> list[Modifier]:
        """Why the step is not the one on the sheet."""
        return [modifier for modifier in self.step.modifiers if modifier.passing] if self.step else []

    def __str__(self) -> str:
        return f"{self.step.value} / {self.written}" if self.step else self.written


class Die(Struct, frozen=True):
    sides: int
    faces: tuple[int, ...]
    karma: bool = False


class Roll(Struct, frozen=True):
    pool: Pool
    shown: int  # The dice with their flat modifier, before result modifiers.
    dice: tuple[Die, ...] = ()  # Empty when only a total was typed.
    typed: bool = False
    spoilt: bool = False  # It fails whatever it shows.

    @property
    def total(self) -> int:
        return max(1, self.shown + self.pool.result_modifier)

    @property
    def exploded(self) -> bool:
        """A bare total shows it only by being more than the dice could make otherwise."""
        if self.dice:
            return any(len(die.faces) > 1 for die in self.dice)
        return self.shown > sum(sides - 1 for sides in self.pool.sides) + self.pool.dice.flat

    @property
    def all_ones(self) -> bool:
        """Nothing else gives the lowest total, so this needs no faces."""
        return self.shown <= len(self.pool.sides) + self.pool.dice.flat


def throw(pool: Pool, thrower: Thrower) -> Roll:
    return _from_faces(pool, [_explode(sides, thrower) for sides in pool.sides], typed=False)


def take(pool: Pool, typed: Typed) -> Roll:
    """Accept real dice. A total is taken as it stands; faces must be ones that these dice can show."""
    if isinstance(typed, int):
        if not 1 <= typed <= MAX_TOTAL:
            raise RuleError(
                msg("A total is between 1 and {most}, not {typed}.", most=f"{MAX_TOTAL:,}", typed=typed)
            )
        return Roll(pool, typed, typed=True)
    faces = _grouped(pool, typed)
    if len(faces) != len(pool.sides):
        has_karma = pool.karma_die and not pool.voids_karma
        dice: Text = (
            msg("{dice} and the karma D{sides}", dice=pool.written, sides=pool.karma_die or 0)
            if has_karma
            else pool.written
        )
        raise RuleError(
            msg(
                "This roll is {dice}: give a face for each of {wanted}, not {given}.",
                dice=dice,
                wanted=len(pool.sides),
                given=len(faces),
            )
        )
    for sides, chain in zip(pool.sides, faces, strict=True):
        _check_chain(sides, chain)
    roll = _from_faces(pool, faces, typed=True)
    if roll.shown > MAX_TOTAL:
        raise RuleError(msg("These faces add up to more than the limit of {most}.", most=f"{MAX_TOTAL:,}"))
    return roll


def with_die(roll: Roll, die: BonusDie, added: Roll) -> Roll:
    pool = replace(roll.pool, bonus_dice=(*roll.pool.bonus_dice, die))
    faces = tuple(replace(one, karma=die.karma) for one in added.dice)
    dice = (*roll.dice, *faces) if roll.dice and faces else ()
    return replace(roll, pool=pool, shown=roll.shown + added.shown, dice=dice)


def needs_faces(roll: Roll, ones: int) -> bool:
    return not roll.dice and ones < len(roll.pool.sides)


def with_ones(roll: Roll, ones: int) -> Roll:
    """So many dice turn to 1, the highest first, and lose their bonus dice. More than there are spoil it."""
    dice = roll.dice or _from_faces(roll.pool, [(1,)] * len(roll.pool.sides), typed=True).dice
    highest = sorted(range(len(dice)), key=lambda at: (-dice[at].faces[0], -sum(dice[at].faces)))[:ones]
    dice = tuple(replace(die, faces=(1,)) if at in highest else die for at, die in enumerate(dice))
    shown = sum(sum(die.faces) for die in dice) + roll.pool.dice.flat
    return replace(roll, shown=shown, dice=dice, spoilt=roll.spoilt or ones > len(dice))


def _explode(sides: int, thrower: Thrower) -> tuple[int, ...]:
    faces = [thrower(sides)]
    while faces[-1] == sides:
        faces.append(thrower(sides))
    return tuple(faces)


def _from_faces(pool: Pool, faces: Sequence[tuple[int, ...]], *, typed: bool) -> Roll:
    of_karma = (*(False for _ in pool.dice.sides), *(die.karma for die in pool.added), True)
    dice = tuple(map(Die, pool.sides, faces, of_karma))
    return Roll(pool, sum(map(sum, faces)) + pool.dice.flat, dice, typed)


def _grouped(pool: Pool, faces: Faces) -> Faces:
    """A phone's keypad has no '>', so in a longer plain list a top face is followed by its bonus die."""
    if len(faces) <= len(pool.sides) or any(len(chain) != 1 for chain in faces):
        return faces
    chains: list[tuple[int, ...]] = []
    for (face,) in faces:
        if 0 < len(chains) <= len(pool.sides) and chains[-1][-1] == pool.sides[len(chains) - 1]:
            chains[-1] += (face,)
        else:
            chains.append((face,))
    return tuple(chains)


def _check_chain(sides: int, chain: tuple[int, ...]) -> None:
    if not chain:
        raise RuleError(msg("The D{sides} has no face.", sides=sides))
    for face in chain:
        if not 1 <= face <= sides:
            raise RuleError(
                msg(
                    "A D{sides} can't show {face}. Give the largest die first, and karma last.",
                    sides=sides,
                    face=face,
                )
            )
    for face in chain[:-1]:
        if face != sides:
            raise RuleError(msg("A {face} on a D{sides} earns no bonus die.", face=face, sides=sides))
    if chain[-1] == sides:
        example = ">".join(map(str, (*chain, 2)))
        raise RuleError(
            msg(
                "The D{sides} showed {sides}: roll its bonus die and add it, like {example}.",
                sides=sides,
                example=example,
            )
        )
