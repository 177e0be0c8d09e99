"""How one of the GM's characters feels about the party, and what it will do for them."""

from enum import IntEnum

from rules.messages import Message, word


class Attitude(IntEnum):
    ENEMY = -3
    HOSTILE = -2
    UNFRIENDLY = -1
    NEUTRAL = 0
    FRIENDLY = 1
    LOYAL = 2
    AWESTRUCK = 3

    @property
    def called(self) -> Message:
        return Message(NAMES[self])


NAMES = {
    Attitude.AWESTRUCK: word("Awestruck"),
    Attitude.LOYAL: word("Loyal"),
    Attitude.FRIENDLY: word("Friendly"),
    Attitude.NEUTRAL: word("Neutral"),
    Attitude.UNFRIENDLY: word("Unfriendly"),
    Attitude.HOSTILE: word("Hostile"),
    Attitude.ENEMY: word("Enemy"),
}
# The successes that a small and a large favor need. None is never.
_FAVORS: dict[Attitude, tuple[int | None, int | None]] = {
    Attitude.AWESTRUCK: (0, 1),
    Attitude.LOYAL: (0, 1),
    Attitude.FRIENDLY: (1, 2),
    Attitude.NEUTRAL: (1, 3),
    Attitude.UNFRIENDLY: (2, None),
    Attitude.HOSTILE: (3, None),
    Attitude.ENEMY: (None, None),
}


def moved(usual: int, degrees: int, goodwill: int) -> Attitude:
    """Goodwill takes nobody past Friendly."""
    shifted = usual + degrees
    shifted = max(shifted, min(Attitude.FRIENDLY, shifted + goodwill))
    return Attitude(min(Attitude.AWESTRUCK, max(Attitude.ENEMY, shifted)))


def grants_a_favor(attitude: Attitude, successes: int, *, large: bool) -> bool:
    needed = _FAVORS[attitude][large]
    return needed is not None and successes >= needed
