"""Age of Legend's roll: one D6 answers a question, and bonus and penalty dice bend the answer."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb
from typing import ClassVar

from rules.dice.rolls import Thrower, Typed
from rules.errors import RuleError
from rules.messages import Message, msg

MAX_EXTRA_DICE = 6
MARKED = (5, 6)
WORDS = {  # From the best down.
    6: msg("Yes, and"),
    4: msg("Yes"),
    2: msg("Yes, but"),
    5: msg("No, but"),
    3: msg("No"),
    1: msg("No, and"),
}


@dataclass(frozen=True)
class Answer:
    pips: int
    ands: int = 0

    @property
    def is_yes(self) -> bool:
        return self.pips % 2 == 0

    @property
    def called(self) -> Message:
        if self.ands:
            return msg("{answer}, and", answer=Answer(self.pips, self.ands - 1).called)
        return WORDS[self.pips]

    def __str__(self) -> str:
        return str(self.called)


def answer_to(pips: int, net: int) -> Answer:
    """`net` is the pluses less the minuses."""
    plain = Answer(pips)
    if net > 0 and not plain.is_yes:
        return Answer(pips + 1, net - 1)
    if net < 0 and plain.is_yes:
        return Answer(pips - 1, -net - 1)
    return Answer(pips, abs(net))


@dataclass(frozen=True)
class Throw:
    pips: int
    bonus: tuple[int, ...] = ()
    penalty: tuple[int, ...] = ()
    typed: bool = False
    marked: ClassVar[tuple[int, ...]] = MARKED

    @property
    def answer(self) -> Answer:
        return answer_to(self.pips, _marks(self.bonus) - _marks(self.penalty))


def _marks(faces: Sequence[int]) -> int:
    return sum(face in MARKED for face in faces)


def check_dice(bonus: int, penalty: int) -> None:
    if bonus + penalty > MAX_EXTRA_DICE:
        raise RuleError(
            msg(
                "At most {most} bonus and penalty dice join a roll, not {count}.",
                most=MAX_EXTRA_DICE,
                count=bonus + penalty,
            )
        )


def throw(bonus: int, penalty: int, thrower: Thrower) -> Throw:
    check_dice(bonus, penalty)
    return _sorted_out([thrower(6) for _ in range(1 + bonus + penalty)], bonus, typed=False)


def take(bonus: int, penalty: int, typed: Typed) -> Throw:
    """Real dice: the D6, then the bonus dice, then the penalty dice."""
    check_dice(bonus, penalty)
    chains = ((typed,),) if isinstance(typed, int) else typed
    if any(len(chain) != 1 for chain in chains):
        raise RuleError(msg("These dice don't explode: give one face for each."))
    faces, wanted = [face for (face,) in chains], 1 + bonus + penalty
    if len(faces) != wanted:
        raise RuleError(
            msg(
                "Give a face for each of {wanted}, not {given}: the D6, then bonus dice, then penalty dice.",
                wanted=wanted,
                given=len(faces),
            )
        )
    for face in faces:
        if face not in WORDS:
            raise RuleError(msg("A D6 can't show {face}.", face=face))
    return _sorted_out(faces, bonus, typed=True)


def _sorted_out(faces: list[int], bonus: int, *, typed: bool) -> Throw:
    return Throw(faces[0], tuple(faces[1 : 1 + bonus]), tuple(faces[1 + bonus :]), typed)


def _chance_of_marks(dice: int, marks: int) -> Fraction:
    marked = Fraction(len(MARKED), 6)
    return comb(dice, marks) * marked**marks * (1 - marked) ** (dice - marks)


def chances(bonus: int, penalty: int) -> dict[str, Fraction]:
    """Each answer that can come up, in its words, from the best down."""
    check_dice(bonus, penalty)
    found: dict[Answer, Fraction] = defaultdict(Fraction)
    for pips, pluses, minuses in product(WORDS, range(bonus + 1), range(penalty + 1)):
        chance = _chance_of_marks(bonus, pluses) * _chance_of_marks(penalty, minuses) / 6
        found[answer_to(pips, pluses - minuses)] += chance
    worded: dict[str, Fraction] = defaultdict(Fraction)  # A plain yes with one "and" is a "Yes, and".
    for answer in sorted(found, key=_worth, reverse=True):
        worded[str(answer)] += found[answer]
    return dict(worded)


def _worth(answer: Answer) -> tuple[bool, int, int]:
    words, sign = str(answer), 1 if answer.is_yes else -1
    return answer.is_yes, -sign * ("but" in words), sign * words.count("and")


def chance_of_yes(bonus: int, penalty: int) -> Fraction:
    yeses = (chance for words, chance in chances(bonus, penalty).items() if words.startswith(str(WORDS[4])))
    return sum(yeses, Fraction())
