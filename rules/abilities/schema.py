"""An ability as data: when it can be used, its conditions, its cost, its test and its effects."""

from enum import StrEnum
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from rules.abilities import conditions
from rules.abilities.amounts import Amount, Count, Data, Duration, Number
from rules.abilities.keys import key_of
from rules.abilities.operations import (
    FORGES,
    Handler,
    Name,
    Op,
    Operation,
    Operations,
    Provide,
    Substitute,
    Tags,
    every,
)
from rules.abilities.terms import Resisted
from rules.actors.attributes import Attribute

Wanted = TypeVar("Wanted", bound=Op)


class Trigger(StrEnum):
    TURN = "turn"
    ALWAYS = "always"
    DECLARED = "declared"  # Before initiative, for the round.
    SITUATION = "situation"  # The GM switches it on and off.
    ROLL = "roll"  # Put into an attack or a spell.
    HIT = "hit"  # The user is hit.
    DAMAGED = "damaged"  # The damage is rolled, and has yet to land on the user.
    STRUCK = "struck"  # A blow has landed on the user. It acts on the attacker, unasked.
    DYING = "dying"
    FOE_TESTS = "foe_tests"
    EXTRA_SUCCESS = "extra_success"  # Bought with an attack's, in place of damage.
    OPENING = "opening"  # As that, by whoever hits the one who has it.
    ACTS = "acts"  # The user attacks or casts at a foe, hit or miss.
    HITS = "hits"  # The user's attack has hit, whatever the armor stopped.
    HARMS = "harms"  # The user's attack has dealt damage.


REACTIONS = (Trigger.HIT, Trigger.DAMAGED, Trigger.DYING, Trigger.FOE_TESTS)


class Aim(StrEnum):
    """What the user picks."""

    SELF = "self"
    FOE = "foe"
    ALLY = "ally"
    ANYONE = "anyone"
    AREA = "area"  # The map or the GM says who is inside,
    ADJACENT = "adjacent"  # or which foes are next to the user.
    FOES = "foes"  # All that the user knows of.
    WEAPON = "weapon"
    MELEE_WEAPON = "melee_weapon"
    ARMOR = "armor"
    EFFECT = "effect"
    MATRIX = "matrix"
    SPELL = "spell"
    SCRIPT = "script"
    SPIRIT = "spirit"  # A kind to summon, and its Strength Rating.


AT_ACTORS = (Aim.FOE, Aim.ALLY, Aim.ANYONE)
AT_SEVERAL = (Aim.AREA, Aim.ADJACENT)
AT_WEAPONS = (Aim.WEAPON, Aim.MELEE_WEAPON)
AT_THINGS = (*AT_WEAPONS, Aim.ARMOR, Aim.EFFECT, Aim.MATRIX, Aim.SPELL, Aim.SCRIPT, Aim.SPIRIT)


class Against(StrEnum):
    NOTHING = "nothing"
    PHYSICAL_DEFENSE = "physical_defense"
    SPELL_DEFENSE = "spell_defense"
    SOCIAL_DEFENSE = "social_defense"
    NUMBER = "number"
    GM = "gm"
    TRIGGER = "trigger"  # The total of the test that it answers.
    WEAPON_DAMAGE = "weapon_damage"
    WEAPON_SPELL_DEFENSE = "weapon_spell_defense"
    EFFECT_RANK = "effect_rank"
    FORGED = "forged"  # What the weapon or armor has gained so far.
    ARMOR_RATINGS = "armor_ratings"  # The piece's two, together.
    DEXTERITY = "dexterity"  # The target's step.
    STRENGTH = "strength"
    TOUGHNESS = "toughness"
    PERCEPTION = "perception"
    WILLPOWER = "willpower"
    WEAVING = "weaving"
    SUMMONED = "summoned"  # The Spell Defense of the spirit that is called.


DEFENSES = frozenset({Against.PHYSICAL_DEFENSE, Against.SPELL_DEFENSE, Against.SOCIAL_DEFENSE})
ATTRIBUTE_STEPS = frozenset(against for against in Against if against.value in set(Attribute))


class Extra(Data, frozen=True):
    """What one extra success or thread buys."""

    buys: Literal["duration", "effect", "amount", "targets", "range", "area", "minutes", "successes", "other"]
    by: Number | Amount = 1
    what: Name = ""  # The one figure or roll whose amount it is, or in words what else it buys.

    @property
    def key(self) -> str:
        return f"{self.buys}:{self.what}" if self.what else self.buys


Extras = Annotated[tuple[Extra, ...], Meta(max_length=10)]


class Definition(Data, frozen=True, kw_only=True):
    trigger: Trigger = Trigger.TURN
    when: Tags = ()
    uses: Count | Amount = 1  # In a round. 0 is no limit.
    group: Name = ""  # Only one of a group at a time.
    tags: Tags = ()  # What it is, for conditions.
    counts_as: Tags = ()  # Other names that its test goes by, such as "Interaction".
    usually_on: bool = False  # A boost that is left on until its user says otherwise.
    concentration: bool = False
    secret: bool = False  # The players don't learn that it was used, so nobody reacts to it.
    serves: Literal["user", "mount", "both"] = "user"  # Whose hit it answers, or whose test it stands in for.
    divided: bool = False  # Its ranks are shared out among the user's animals.

    takes_action: bool = True
    anytime: bool = False  # Out of turn too, and while surprised.
    strain: int = 0
    requires_karma: bool = False
    karma: Count = 0  # Points that it costs, with no die for them.
    free_when: Tags = ()  # It then costs none of those.
    recovery_test: bool = False  # It costs one.
    price: Count = 1  # In extra successes, where those buy it. With no limit on uses, again and again.
    blood_damage: Count = 0
    charged: bool = False  # One use spends it, until the GM ends the mark that this leaves.
    threads: int = 0  # A matrix keeps this many ready.
    threads_each: bool = False  # So many for each target.
    weaving_difficulty: int | None = None
    reattuning_difficulty: int | None = None

    talent: Name = ""  # Whose rank a knack rolls. Of several, with commas, the best.
    rated: bool = False  # A creature's number for it is its rank, and its effect step.
    unrolled: bool = False  # A talent that works with no test.
    step_bonus: int = 0
    guarded: bool = False  # Its step gains the weapon's size or the shield's deflection, whichever is more.
    aim: Aim = Aim.SELF
    against: Against = Against.NOTHING
    highest: bool = False  # One difficulty serves for all targets.
    targets: Count | Amount = 1
    radius: Count = 0  # An area's, in yards. With none, its user says.
    each_further: Count = 0  # That difficulty rises by this for each target after the first.
    difficulty: int | None = None  # Also the least against an attribute's step.
    harder: Number = 0  # On top of the usual difficulty.
    by_region: bool = False  # The astral region adds to it.
    successes_needed: int = 1
    one_more_when: Tags = ()  # It then needs one more success.

    on_use: Operations = ()  # Before the test.
    effects: Operations = ()
    on_failure: Operations = ()
    amount: Amount = Amount()  # For damage and healing, its base adds to the effect step.
    lasts: Duration | None = None  # None is until it is ended.
    resisted: Resisted = Resisted.PHYSICAL
    has_effect_step: bool = False  # Besides damage and healing, which always have one.
    effect_attribute: Attribute | None = None  # A talent's effect step is this one's, and not its own.
    extra_successes: Extras = ()
    extra_threads: Extras = ()
    buys: Extras = ()  # A boost's, for the spell that it is put into.

    left: Name = ""  # What of its figures the GM must apply.
    for_followers: bool = False  # What is left concerns a mount, a companion, a spirit or a summoned thing.
    source: Literal["", "borrowed", "recalled"] = ""

    def __post_init__(self) -> None:
        conditions.check((*self.when, *self.tags, *self.one_more_when, *self.free_when))

    @property
    def operations(self) -> tuple[Operation, ...]:
        """All of them, however deep."""
        return tuple(every((*self.on_use, *self.effects, *self.on_failure)))

    @property
    def is_poison_or_disease(self) -> bool:
        return "poison" in self.tags or "disease" in self.tags

    def first(self, kind: type[Wanted]) -> Wanted | None:
        return next((operation for operation in self.effects if isinstance(operation, kind)), None)

    def provides(self, *what: str) -> bool:
        return any(isinstance(op, Provide) and op.what in what for op in self.effects)

    @property
    def talent_keys(self) -> set[str]:
        return set(filter(None, map(key_of, self.talent.split(","))))

    def handled_by(self, name: str) -> bool:
        return any(isinstance(op, Handler) and op.name == name for op in self.effects)

    @property
    def forges(self) -> bool:
        return any(isinstance(op, Handler) and op.name in FORGES for op in self.operations)

    def stands_in_for(self, what: str, weapon: tuple[str, ...] = ()) -> bool:
        """Always, and not by the user's choice."""
        return self.trigger is Trigger.ALWAYS and self.can_stand_in_for(what, weapon)

    def can_stand_in_for(self, what: str, weapon: tuple[str, ...] = ()) -> bool:
        return any(
            isinstance(op, Substitute) and op.what == what and conditions.holds(op.weapons, weapon)
            for op in self.effects
        )


FREE_ROLL = Definition(takes_action=False)
