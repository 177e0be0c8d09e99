"""An ability in use, and the stack of what is left to do. Both can be stored while a question waits."""

from enum import StrEnum

from msgspec import Struct

from rules.abilities.ability import Ability
from rules.abilities.operations import Operation
from rules.abilities.schema import Trigger
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import Roll
from rules.map.areas import Area


class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Target(Value, frozen=True):
    who: str
    thing: str = ""  # The weapon, effect, matrix, spell or script, where it is aimed at one.
    name: str = ""  # That thing's.
    successes: int = 1
    margin: int = 0  # By how much the test beat its difficulty.
    resisted: int = 0  # Their successes, in a test against it that they passed.
    softened: int = 0  # Damage that something other than armor takes off.
    taken: int = 0
    wound: int = 0  # How many wounds they have, if this gave them one.
    rating: int = 0  # Of a spirit to summon,
    defense: int = 0  # and its Spell Defense.


class Rulings(Value, frozen=True):
    difficulty: int | None = None
    openly: bool = False  # The player typed the difficulty, so it is no secret.
    step_modifier: int = 0
    result_modifier: int = 0
    taken: int | None = None  # Damage after armor.
    second_dodge: bool = False
    reaction: str = ""  # The GM allows this one, whatever stands against it.


class Request(Value, frozen=True):
    """The GM has asked for this test."""

    id: str
    test: str
    secret: bool = False


class Bought(Value, frozen=True):
    buys: str
    by: int
    source: str


class Casting(StrEnum):
    """What a spell is cast from."""

    MATRIX = "matrix"
    RAW = "raw"
    GRIMOIRE = "grimoire"
    FOREIGN_GRIMOIRE = "foreign_grimoire"


class Attempt(Value, frozen=True):
    ability: Ability
    actor: str | None  # None is the world: a falling beam, a ruling, a fire that burns on.
    targets: tuple[Target, ...] = ()
    id: str = ""  # Its effects' ids follow from this.
    at: int = 0
    rulings: Rulings = Rulings()
    circumstances: tuple[str, ...] = ()  # What the roll is for, where an effect cares: "Climbing".
    boosts: tuple[Ability, ...] = ()  # Its range, a talent put into the damage.
    further: tuple[str, ...] = ()  # Targets named ahead, for extra successes to reach.
    area: Area | None = None  # Where it was placed on a map. Its targets are then all who are inside.
    request: Request | None = None
    casting: Casting = Casting.MATRIX

    is_nested: bool = False  # It began within another.
    answers: int | None = None  # A reaction's place in the stack: that of the task that it can change.
    protects: str = ""  # The mount, where its rider reacts for it.
    against: Figure | None = None  # The total that it answers.
    cause: tuple[str, ...] = ()  # The tags of what it answers,
    modifiers: tuple[Modifier, ...] = ()  # and what that does to its step.
    toppling: tuple[Modifier, ...] = ()  # On the knockdown test that a boost calls for, from its blow.
    effect: str = ""  # The id of the effect that repeats it.

    counts_from: int = 0  # Durations do, so that what a poison piles up ends together.
    total: int = 0
    fumbled: bool = False
    pathetic: bool = False
    bonus: int = 0  # Successes, if it has any.
    exploded: bool = False  # A die of its damage did.
    hit: tuple[Target, ...] = ()
    successes: int = 1  # The fewest that it has against anyone hit.
    spent: int = 0  # Extra successes that went to something other than damage.
    bought: tuple[Bought, ...] = ()
    riders: tuple[Ability, ...] = ()  # What follows its own effects.

    @property
    def whom(self) -> tuple[str, ...]:
        return tuple(target.who for target in self.targets)

    @property
    def extra_successes(self) -> int:
        return max(0, self.successes - 1 - self.spent)

    def extra(self, buys: str) -> int:
        earlier = sum(by for key, by in self.ability.bought if key == buys)
        return earlier + sum(one.by for one in self.bought if one.buys == buys)


class Stage(StrEnum):
    BEGIN = "begin"
    REQUEST = "request"
    REPEAT = "repeat"
    THREAD = "thread"  # What an extra one buys.
    AREA = "area"
    CHARGE = "charge"  # It goes on, unless a set weapon has stopped it.
    TEST = "test"
    KARMA_DIE = "karma_die"
    EXTRA_SUCCESS = "extra_success"
    FURTHER = "further"  # Another target.
    REACTION = "reaction"
    FACES = "faces"
    MANEUVER = "maneuver"
    EFFECTS = "effects"
    EFFECT_ROLL = "effect_roll"
    LANDING = "landing"  # Of damage.
    ALTERNATIVE = "alternative"
    ENDINGS = "endings"
    WARPING = "warping"
    HORROR_MARK = "horror_mark"
    RESIST = "resist"
    KNOCKDOWN = "knockdown"


class Task(Value, frozen=True):
    stage: Stage
    attempt: Attempt
    who: str = ""  # Where it is not the attempt's actor who is asked.
    operations: tuple[Operation, ...] = ()
    is_main: bool = False  # These are the ability's own effects, which its riders follow.
    ending: tuple[str, ...] = ()  # Effects, by id.
    count: int = 0
    difficulty: Figure | None = None
    trigger: Trigger | None = None
    protects: str = ""  # The mount, where its rider is offered a reaction for it.
    parent: int | None = None  # The place in the stack of the task that it can change.
    earlier: Roll | None = None  # The one that a further die adds to.
    # Once answered. A roll stays here while others may still change it.
    chosen: tuple[str, ...] | None = None
    roll: Roll | None = None


Stack = tuple[Task, ...]  # The last is the next.
