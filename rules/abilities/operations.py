"""What an ability can do. An amount or a duration that an operation leaves out is the ability's own."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.abilities import conditions
from rules.abilities.amounts import Amount, Count, Data, Duration, Number, Rate
from rules.abilities.terms import FIGURES, MOVEMENT, Resisted, Tally
from rules.actors.attributes import Attribute
from rules.messages import word

Name = Annotated[str, Meta(max_length=200)]
Tags = Annotated[tuple[Name, ...], Meta(max_length=10)]
Defense = Literal["physical_defense", "spell_defense", "social_defense"]
HandlerName = Literal[
    "weave",
    "attune",
    "forge",
    "forge_physical",
    "forge_mystic",
    "learn_spell",
    "learn_script",
    "warp",
    "tighten",
    "small_favor",
    "large_favor",
]
Whom = Literal["target", "user"]


class How(StrEnum):
    ADD = "add"  # To a step or a figure.
    RESULT = "result"
    REPLACE = "replace"
    HALVE = "halve"
    SUCCESSES = "successes"  # Of a test that succeeds.


class Op(Data, frozen=True, tag_field="op"):
    pass


class Lasting(Op, frozen=True, kw_only=True):
    """It leaves an effect."""

    # The mount and the animals are the user's. The rider is the target's.
    on: Literal["target", "user", "allies", "mount", "animals", "rider"] = "target"
    lasts: Duration | None = None
    once: bool = False  # The first roll that it changes uses it up.
    kept: bool = False  # It alone needs its user's concentration.
    until: Literal["", "hurt", "wounded", "attacked", "attacks"] = ""  # Its bearer is, or does.
    secret: bool = False  # Only the GM knows of it. It names its user, and serves any later copy of that.


class Change(Lasting, frozen=True, kw_only=True):
    """Its effect changes a figure or a roll."""

    what: Name  # A figure, a kind of roll, or one test by name.
    when: Tags = ()

    def __post_init__(self) -> None:
        conditions.check(self.when)


class Modify(Change, frozen=True, tag="modify"):
    amount: Number | Amount | None = None
    how: How = How.ADD
    # It counts only against this ability's target, only against its user, or against all but its user.
    versus: bool | Literal["user", "others"] = False
    strain: Rate = 0  # For each roll that it changes.
    stacks: bool = False  # The same again adds to it.
    per_lead: bool = False  # Once for each success of the bearer's initiative over the foe's.
    on_top_of: Attribute | None = None  # The bearer's step in this adds to the amount.

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.how in (How.RESULT, How.SUCCESSES) and self.what in FIGURES:
            raise ValueError(f"“{self.what}” is not rolled, so it has no {self.how}")
        if self.how is How.HALVE and self.what != MOVEMENT:
            raise ValueError(word("only movement is halved"))
        if self.what in set(Tally) and self.how is not How.ADD:
            raise ValueError(f"{self.what.replace('_', ' ')} are only added to")


class AddDie(Change, frozen=True, tag="die"):
    step: Count | Amount = 0
    karma: Amount | None = None  # Karma dice in its place: one at once, and up to so many until it succeeds.

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.step) == bool(self.karma):
            raise ValueError(word("give the die either a step or karma"))


class AllowKarma(Change, frozen=True, tag="karma"):
    """A point of karma may go into those rolls."""


class Condition(Lasting, frozen=True, tag="condition"):
    state: Name = ""  # Without one, it only marks.
    for_the_user: bool = False  # Only the user's abilities find it so, and it brings no penalty.

    def __post_init__(self) -> None:
        if self.state and self.state not in conditions.STATES:
            raise ValueError(f"a state is one of: {', '.join(conditions.STATES)}")


class SetDifficulty(Lasting, frozen=True, tag="difficulty"):
    """Others test against it, as against a sneaking hero's result."""

    amount: Number | Amount = Amount(result=True)


class Repeat(Lasting, frozen=True, tag="repeat"):
    """At the start of each round. On the user, it is a zone, and acts on whoever is inside."""

    effects: "Operations"
    grows: Rate = 0  # Damage steps, each time.
    every: Duration | None = None  # By the clock instead: so many `times`, the first `after` so long.
    after: Duration | None = None
    times: Count = 1  # 0 is for as long as it lasts.

    def __post_init__(self) -> None:
        if any(isinstance(op, Repeat) for op in every(self.effects)):
            raise ValueError(word("what repeats can't repeat in its turn"))


class Grant(Lasting, frozen=True, tag="grant"):
    """Its bearer has one more ability while it lasts, with the figures that it began with."""

    effects: "Operations"
    trigger: Literal["turn", "hit", "damaged", "struck", "acts", "hits", "harms"] = "turn"
    when: Tags = ()
    step: Literal["own", "effect", "none"] | Amount = "none"
    against: Literal["nothing", "trigger"] | Defense = "nothing"
    aim: Literal["self", "foe", "ally", "area"] = "foe"
    uses: Count | Amount = 1
    strain: Count = 0
    takes_action: bool = False
    highest: bool = False
    harder: Number = 0

    def __post_init__(self) -> None:
        conditions.check(self.when)
        if any(isinstance(op, Grant) for op in every(self.effects)):
            raise ValueError(word("what is granted can't grant in its turn"))
        if self.against != "nothing" and self.step == "none":
            raise ValueError(word("what is rolled against something needs a step"))
        if self.against == "trigger" and self.trigger != "hit":
            raise ValueError(word("only a reaction to a hit has such a result"))


class Substitute(Op, frozen=True, tag="substitute"):
    """The ability's step stands in for the attribute in another roll, or in resisting something."""

    what: Literal[
        "attack",
        "damage",
        "initiative",
        "knockdown",
        "casting",
        "weaving",
        "effect",
        "dexterity",
        "strength",
        "toughness",
        "perception",
        "willpower",
    ]
    weapons: Tags = ()  # Or the tags of what is resisted.
    whole: bool = False  # For the weapon's share too.

    def __post_init__(self) -> None:
        conditions.check(self.weapons)


class Damage(Op, frozen=True, tag="damage"):
    """By the ability's effect step. Without one, its amount."""

    resisted: Resisted | None = None
    step: Count | Amount | None = None  # In place of the effect step.
    points: Count | Amount | Literal["threshold", "death", "taken"] | None = (
        None  # With no roll. The last is the blow's.
    )
    wounds: Count | Amount | None = None  # Just so many, whatever the damage.
    on: Whom = "target"

    def __post_init__(self) -> None:
        if self.step is not None and self.points is not None:
            raise ValueError(word("give the damage a step or points, not both"))


class Heal(Op, frozen=True, tag="heal"):
    # A recovery is the result, less wounds. The margin is the result, less the difficulty.
    by: Literal["effect", "result", "recovery", "margin"] | Count = "effect"
    wounds: Count = 0  # So many close, and no damage is healed.
    moves: Literal["", "to_user", "to_target"] = ""  # Who takes what the other is healed of.
    can_wound: bool = False  # What is moved can.


class Feed(Op, frozen=True, tag="feed"):
    """The user gains karma, up to their pool."""

    amount: Count | Amount = Amount(per_success=1)
    drains: bool = False  # The target loses it, and has only so much to lose.


class Ease(Op, frozen=True, tag="ease"):
    """The penalties of the effect that repeats or grants this shrink, and with the last of them it ends."""

    by: Rate = 1  # Below 0, they grow. After a test that was passed, it counts for each success.


class Recover(Op, frozen=True, tag="recover"):
    """The target makes a recovery test at once."""

    bonus: Number | Amount = 0
    costs: Literal["test", "if_any", "nothing"] = "test"  # With none left, `if_any` rolls the bonus alone.
    alone: bool = False  # The bonus is the whole step.


class Test(Op, frozen=True, tag="test"):
    """The target rolls. Whoever fails a knockdown test falls."""

    roll: Attribute | None = None  # Without one, for knockdown.
    # `wound` is what the edition asks after one, and `number` is `harder` alone.
    # `value_step` reads the result as an attribute's value, and `toughness` is the target's step.
    against: Literal[
        "step",
        "effect_step",
        "result",
        "damage",
        "wound",
        "over_threshold",
        "number",
        "value_step",
        "toughness",
    ] = "step"
    on_success: "Operations" = ()
    on_failure: "Operations" = ()
    harder: Number | Amount = 0
    on: Literal["target", "user", "rider"] = "target"


class EffectTest(Op, frozen=True, tag="effect_test"):
    """The user rolls the effect step. Within it, the result and the successes are that roll's."""

    effects: "Operations"
    against: (
        Literal[
            "nothing",
            "effect_rank",
            "weaving",
            "dexterity",
            "strength",
            "toughness",
            "perception",
            "willpower",
        ]
        | Defense
    ) = "nothing"


class If(Op, frozen=True, tag="if"):
    """For each target on its own."""

    effects: "Operations" = ()
    otherwise: "Operations" = ()
    when: Tags = ()
    successes_needed: Count = 1
    penalty_reaches: Count = 0  # What this ability has piled up is so many times the Toughness step.

    def __post_init__(self) -> None:
        conditions.check(self.when)


class Alternative(Data, frozen=True):
    name: Name
    effects: "Operations"


class Choose(Op, frozen=True, tag="choose"):
    options: Annotated[tuple[Alternative, ...], Meta(min_length=2, max_length=10)]


class End(Op, frozen=True, tag="end"):
    what: Literal["subject", "itself", "knocked_down", "tagged", "concentration", "threads"] = "subject"
    tag: Name = ""  # The target's effects end that have this tag, or give this state.

    def __post_init__(self) -> None:
        if bool(self.tag) != (self.what == "tagged"):
            raise ValueError(word("a tag goes with “tagged”, and only with that"))
        conditions.check(filter(None, [self.tag]))


class Cancel(Op, frozen=True, tag="cancel"):
    """What it answers doesn't touch the user. With `dice`, so many of that roll's turn to 1 instead."""

    dice: Amount | None = None
    points: Count | Amount | None = None  # It only takes so much off the damage.


class ExtraAttack(Op, frozen=True, tag="attack"):
    """An attack with any weapon that fits. Unless its talent takes the action, it is one more a round."""

    weapons: Tags = ()
    step: Literal["own", "usual", "same_total"] = "own"  # The last is a counter, and follows at once.
    when: Tags = ()
    after: Tags = ()  # What the user must have done this round,
    same: Literal["", "weapon", "target", "other_weapon"] = ""  # and what that must have in common with this.
    out_of_turn: bool = False
    alone: bool = False  # No other talent adds an attack in its round.
    successes_needed: Count = 1
    series: Amount | None = None  # Up to so many in all.
    against: Defense = "physical_defense"
    damage: Number | Amount = 0  # Steps on top.
    harmless: bool = False
    on_use: "Operations" = ()
    effects: "Operations" = ()  # After a hit.

    def __post_init__(self) -> None:
        conditions.check((*self.weapons, *self.when, *self.after))


class Note(Op, frozen=True, tag="note"):
    text: Name  # "{result}", "{successes}", "{rank}" and "{amount}" stand for those numbers.
    amount: Number | Amount = 0


class Summon(Op, frozen=True, tag="summon"):
    """The spirit that the ability is aimed at appears, and follows the user."""

    creature: Name = ""  # The only one that it calls. Without one, any of the user's discipline.
    most: Count | Amount = Amount(per_circle=1)  # The highest Strength Rating.
    lasts: Duration | None = None
    services: Count = 0  # It leaves after so many. 0 counts none.
    ritual: bool = False  # It takes too long for a fight.


class Bargain(Op, frozen=True, tag="bargain"):
    """A spirit that the user has summoned owes so many services in all, if that is more."""

    services: Count | Amount = Amount(per_success=1)


class Banish(Op, frozen=True, tag="banish"):
    """A spirit leaves. One of a kind that the user can't summon takes one more success."""


class Provide(Op, frozen=True, tag="provide"):
    """The sheet's figures rest on it."""

    what: Literal["matrix", "shared_matrix", "durability", "ritual"]


class Handler(Op, frozen=True, tag="handler"):
    """An oddity with code of its own."""

    name: HandlerName


FAVORS = ("small_favor", "large_favor")
# The figure that each improves.
FORGES = {"forge": "damage", "forge_physical": "physical_armor", "forge_mystic": "mystic_armor"}

Operation = (
    Modify
    | AddDie
    | AllowKarma
    | Condition
    | SetDifficulty
    | Repeat
    | Grant
    | Substitute
    | Damage
    | Heal
    | Feed
    | Ease
    | Recover
    | Test
    | EffectTest
    | If
    | Choose
    | End
    | Cancel
    | ExtraAttack
    | Note
    | Summon
    | Bargain
    | Banish
    | Provide
    | Handler
)
Operations = Annotated[tuple[Operation, ...], Meta(max_length=20)]
PartOp = Modify | AddDie | AllowKarma | Condition | SetDifficulty
LastingOp = PartOp | Repeat | Grant


def _inside(operation: Operation) -> tuple[Operation, ...]:
    match operation:
        case Repeat() | Grant() | EffectTest():
            return operation.effects
        case Test():
            return *operation.on_success, *operation.on_failure
        case If():
            return *operation.effects, *operation.otherwise
        case Choose():
            return tuple(op for option in operation.options for op in option.effects)
        case ExtraAttack():
            return *operation.on_use, *operation.effects
    return ()


def every(operations: Iterable[Operation]) -> Iterator[Operation]:
    """With those inside them."""
    for operation in operations:
        yield operation
        yield from every(_inside(operation))


def takes_the_effect_step(op: Operation) -> bool:
    match op:
        case Damage():
            return op.step is None and op.points is None
        case Heal():
            return op == Heal()
        case Test():
            return op.against == "effect_step"
        case Grant():
            return op.step == "effect"
        case Modify(amount=Amount() as amount) | Recover(bonus=Amount() as amount):
            return amount.effect_step
        case AddDie(step=Amount() as amount) | SetDifficulty(amount=Amount() as amount):
            return amount.effect_step
    return isinstance(op, EffectTest)


def first_damage(operations: Iterable[Operation]) -> Damage | None:
    """To the target, whichever way it branches."""
    for op in operations:
        damage = first_damage(_inside(op)) if isinstance(op, If | Choose) else op
        if isinstance(damage, Damage) and damage.on == "target":
            return damage
    return None


def rolls_at_once(operations: Iterable[Operation]) -> bool:
    """Whether the effect step is rolled as part of the attempt itself."""
    return any(
        rolls_at_once(_inside(op))
        if isinstance(op, If | Choose | Test)
        else isinstance(op, Damage | Heal | EffectTest) and takes_the_effect_step(op)
        for op in operations
    )


def only_tells(op: Operation) -> bool:
    if isinstance(op, If | Choose | EffectTest | Grant | Repeat):
        return all(map(only_tells, _inside(op)))
    if isinstance(op, Modify):
        return op.what in (Tally.ATTITUDE, Tally.GOODWILL)
    if isinstance(op, Handler):
        return op.name in FAVORS
    return isinstance(op, Note | SetDifficulty | Bargain) or (isinstance(op, Condition) and not op.state)


def knocks_down(op: Operation) -> bool:
    """It calls for the target's knockdown test: always, or after a wound."""
    tests = op.effects if isinstance(op, If) and op.when == ("wound",) else (op,)
    return any(isinstance(test, Test) and not test.roll and test.on == "target" for test in tests)
