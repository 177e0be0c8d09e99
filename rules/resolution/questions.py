"""What the engine waits for: a roll or a choice, from one person."""

from enum import StrEnum

from msgspec.structs import replace

from rules.abilities.schema import Trigger
from rules.dice.modifiers import Figure
from rules.dice.rolls import Pool, Roll
from rules.messages import Text
from rules.resolution.attempts import Value


class Purpose(StrEnum):
    TEST = "test"
    REACTION = "reaction"
    EFFECT = "effect"
    KNOCKDOWN = "knockdown"
    RESIST = "resist"
    KARMA_DIE = "karma_die"
    FACES = "faces"
    CHOICE = "choice"
    AREA = "area"
    WARPING = "warping"
    HORROR_MARK = "horror_mark"


TESTS = (Purpose.TEST, Purpose.REACTION, Purpose.KNOCKDOWN, Purpose.RESIST)


class Option(Value, frozen=True):
    key: str
    name: Text
    pool: Pool | None = None
    uses_up: tuple[str, ...] = ()  # Effects by id, and boosts by key.
    does: Text = ""
    successes: int = 0  # That its roll gains, if it succeeds.

    @property
    def step(self) -> int:
        return self.pool.step.value if self.pool and self.pool.step else 0


class Question(Value, frozen=True):
    """A plain roll has one option."""

    purpose: Purpose
    who: str | None  # The actor whose controller is asked. None is the GM.
    name: Text
    options: tuple[Option, ...]
    default: tuple[str, ...] = ()  # What is chosen where nobody can be asked.
    declining: Text = ""  # What choosing nothing is called, where that is allowed.
    difficulty: Figure | None = None
    trigger: Trigger | None = None
    total: int = 0  # What the faces that are asked for add up to.
    is_own: bool = False  # A roll or choice of the action itself, and not of what it set off.
    is_secret: bool = False  # To ask or charge for it would tell a player of a hit on the unseen.

    def option(self, key: str) -> Option | None:
        return next((option for option in self.options if option.key == key), None)

    def in_secret(self) -> "Question":
        """Nothing is charged for it, so its roll must not list any strain."""
        options = (replace(one, pool=one.pool and replace(one.pool, strain=0)) for one in self.options)
        return replace(self, options=tuple(options), is_secret=True)


class Answer(Value, frozen=True):
    """Choosing nothing declines."""

    chosen: tuple[str, ...] = ()
    roll: Roll | None = None


def to_roll(
    purpose: Purpose, who: str | None, option: Option, difficulty: Figure | None = None, *, own: bool = False
) -> Question:
    return Question(purpose, who, option.name, (option,), (option.key,), difficulty=difficulty, is_own=own)
