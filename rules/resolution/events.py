"""What happens. `apply` says what each does to the state; the apps store it and put it into words."""

from dataclasses import dataclass

from rules.abilities.effects import Effect
from rules.actors.state import Deed, RecoveryTest, Status
from rules.dice.modifiers import Figure
from rules.dice.rolls import Roll
from rules.dice.success import Reading
from rules.messages import Text
from rules.resolution.attempts import Attempt, Target
from rules.resolution.damage import Hit
from rules.resolution.questions import Purpose, Question


@dataclass(frozen=True)
class Began:
    attempt: Attempt


@dataclass(frozen=True)
class Rolled:
    attempt: Attempt
    purpose: Purpose
    who: str | None
    name: Text
    roll: Roll


@dataclass(frozen=True)
class Declined:
    question: Question


@dataclass(frozen=True)
class Chose:
    who: str
    what: Text
    hit: tuple[Target, ...] = ()  # Where it follows from hitting them.


@dataclass(frozen=True)
class Spoilt:
    """Some of a roll's dice have been turned to 1."""

    attempt: Attempt
    who: str
    roll: Roll


@dataclass(frozen=True)
class Judged:
    """The roll just made, read against one difficulty."""

    attempt: Attempt
    purpose: Purpose
    who: str
    target: str | None
    difficulty: Figure
    reading: Reading
    defeats_armor: bool = False
    falls_short: bool = False  # A success, but not as good as the ability needs.
    more: int = 0  # Successes that it gains or loses besides.

    @property
    def successes(self) -> int:
        return self.reading.count + self.more if self.reading.succeeded and not self.falls_short else 0


@dataclass(frozen=True)
class Averted:
    """A reaction has made a hit no hit."""

    attempt: Attempt  # The one that had hit.


@dataclass(frozen=True)
class Answered:
    """A requested test has its outcome."""

    attempt: Attempt
    reading: Reading | None


@dataclass(frozen=True)
class Immune:
    """It has no such defense or step, so no roll could have affected it."""

    who: str
    lacks: Text


@dataclass(frozen=True)
class Noted:
    who: str | None
    text: Text


@dataclass(frozen=True)
class Overruled:
    """The GM has allowed what the rules would not."""

    objection: Text


@dataclass(frozen=True)
class StatusChanged:
    who: str
    status: Status


@dataclass(frozen=True)
class Did:
    who: str
    deed: Deed


@dataclass(frozen=True)
class Strained:
    who: str
    points: int


@dataclass(frozen=True)
class KarmaSpent:
    who: str
    points: int


@dataclass(frozen=True)
class KarmaChanged:
    """Fed on, or drained away."""

    who: str
    points: int


@dataclass(frozen=True)
class RecoverySpent:
    who: str
    test: RecoveryTest


@dataclass(frozen=True)
class AmmunitionSpent:
    who: str
    weapon: str


@dataclass(frozen=True)
class Unseated:
    who: str


@dataclass(frozen=True)
class ShieldShattered:
    who: str


@dataclass(frozen=True)
class Hurt:
    who: str
    hit: Hit


@dataclass(frozen=True)
class Healed:
    """Stun goes first, and damage takes what is left."""

    who: str
    amount: int
    healed: int  # How much there was to heal.
    spares_stun: bool = False  # For the dead, whom only less damage brings back.


@dataclass(frozen=True)
class WoundsHealed:
    who: str
    count: int
    healed: int


@dataclass(frozen=True)
class Fell:
    who: str
    by_test: bool = True


@dataclass(frozen=True)
class Stood:
    who: str


@dataclass(frozen=True)
class Affected:
    """An effect with an id that its bearer has already takes that one's place."""

    who: str
    effect: Effect
    by: str | None = None
    ruled: bool = False  # By the GM.
    quietly: bool = False


@dataclass(frozen=True)
class Ended:
    who: str
    effect: Effect
    quietly: bool = False


@dataclass(frozen=True)
class Repeated:
    """An effect that repeats by the clock has one more time behind it."""

    who: str
    effect: Effect


@dataclass(frozen=True)
class Woven:
    who: str
    spell: str
    count: int
    threads: int  # How many it has now,
    needed: int  # and takes.


@dataclass(frozen=True)
class ThreadsLost:
    who: str
    spell: str
    lapsed: bool = False  # They were neither added to nor used.


@dataclass(frozen=True)
class Attuned:
    who: str
    spells: tuple[tuple[str, str], ...]  # By matrix.


@dataclass(frozen=True)
class Gained:
    """The sheet itself changes: gear is forged, or a spell or a script is learned."""

    how: str
    target: Target
    amount: int = 0
    ends_at: int | None = None


@dataclass(frozen=True)
class Summoned:
    who: str
    spirit: Target
    id: str  # The same again for an amendment that calls the same spirit.
    leaves_at: int | None
    services: int | None


@dataclass(frozen=True)
class Bargained:
    who: str
    spirit: str
    services: int


@dataclass(frozen=True)
class Banished:
    who: str


@dataclass(frozen=True)
class TookPlace:
    """In this round's order."""

    who: str
    initiative: int


@dataclass(frozen=True)
class TimePassed:
    seconds: int
    rounds: int = 0


Told = (
    Began
    | Rolled
    | Declined
    | Chose
    | Spoilt
    | Judged
    | Averted
    | Answered
    | Immune
    | Noted
    | Overruled
    | StatusChanged
)
OnHealth = Strained | Hurt | Healed | Affected | Ended
OnActor = (
    OnHealth
    | Did
    | KarmaSpent
    | KarmaChanged
    | RecoverySpent
    | AmmunitionSpent
    | WoundsHealed
    | Fell
    | Stood
    | Repeated
    | Woven
    | ThreadsLost
    | Attuned
    | TookPlace
)
OfSpirits = Summoned | Bargained | Banished
Event = Told | OnActor | OfSpirits | Gained | ShieldShattered | Unseated | TimePassed
