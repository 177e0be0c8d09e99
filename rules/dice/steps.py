"""Steps, and the dice that each edition rolls for them."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from rules.errors import RuleError
from rules.limits import MAX_STEP
from rules.messages import msg

SIDES = (4, 6, 8, 10, 12, 20)
MAX_DICE = 20


@dataclass(frozen=True)
class Dice:
    sides: tuple[int, ...]  # Largest first.
    flat: int = 0

    def __str__(self) -> str:
        names = [f"{count if count > 1 else ''}D{sides}" for sides, count in Counter(self.sides).items()]
        return "+".join(names) + (f"{self.flat:+d}" if self.flat else "")


DiceTable = Callable[[int], Dice]

_SINGLE_DIE = {3: (4,), 4: (6,), 5: (8,), 6: (10,), 7: (12,)}
_SHARED = _SINGLE_DIE | {8: (6, 6), 9: (8, 6), 11: (10, 8), 12: (10, 10), 13: (12, 10)}
_ED1 = _SHARED | {10: (10, 6)}
_ED3 = _SHARED | {10: (8, 8)}
_ED4 = _ED3 | {14: (12, 12), 15: (12, 6, 6), 16: (12, 8, 6), 17: (12, 8, 8), 18: (12, 10, 8)}


def _dice(*sides: int) -> Dice:
    return Dice(tuple(sorted(sides, reverse=True)))


@cache
def ed1_dice(step: int) -> Dice:
    if step < 3:
        return Dice((4,), step - 3)
    cycles, offset = divmod(step - 3, 11)
    return _dice(*_ED1[3 + offset], *(20,) * ((cycles + 1) // 2), *(10, 8) * (cycles // 2))


def classic_dice(step: int) -> Dice:
    return Dice((12, 12)) if step == 14 else ed1_dice(step)


@cache
def ed3_dice(step: int) -> Dice:
    if step < 4:
        return Dice((6,), step - 4)
    if step < 6:
        return Dice(_ED3[step])
    cycles, offset = divmod(step - 6, 7)
    return _dice(*_ED3[6 + offset], *(12,) * cycles)


@cache
def ed4_dice(step: int) -> Dice:
    if step < 8:
        return ed1_dice(step)
    cycles, offset = divmod(step - 8, 11)
    return _dice(*_ED4[8 + offset], *(20,) * cycles)


_TERM = re.compile(r"([+-])(?:([0-9]{0,4})D([0-9]{1,4})|([0-9]{1,4}))")


def parse_dice(text: str) -> Dice:
    """Free dice, as people write them: 2D6, d20 + d8 - 1, or the German 2W6."""
    plain = "+" + re.sub(r"\s*([+-])\s*", r"\1", text.strip().upper().replace("−", "-").replace("W", "D"))
    if _TERM.sub("", plain):
        raise RuleError(msg("“{text}” names no dice. Write them like 2D6 or D20+D8-1.", text=text.strip()))
    sides: list[int] = []
    flat = 0
    for sign, count, top, number in _TERM.findall(plain):
        if number:
            flat += int(sign + number)
        elif sign == "-":
            raise RuleError(msg("Dice can only be added, not taken away."))
        elif int(top) not in SIDES:
            dice = tuple(f"D{size}" for size in SIDES)
            raise RuleError(msg("There is no D{sides}. Choose from {dice}.", sides=top, dice=dice))
        else:
            sides += [int(top)] * int(count or 1)
    if not 1 <= len(sides) <= MAX_DICE:
        raise RuleError(msg("Roll between 1 and {most} dice, not {count}.", most=MAX_DICE, count=len(sides)))
    if abs(flat) > MAX_STEP:
        raise RuleError(
            msg("Add or take away at most {most}, not {amount}.", most=MAX_STEP, amount=abs(flat))
        )
    return Dice(_dice(*sides).sides, flat)
