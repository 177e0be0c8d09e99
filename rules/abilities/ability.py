"""A definition in someone's hands, with the steps that they roll."""

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.amounts import Amount, amount_of
from rules.abilities.conditions import IN_THE_SADDLE, WEAPON
from rules.abilities.operations import ExtraAttack, Note, first_damage, only_tells, rolls_at_once
from rules.abilities.parts import Part
from rules.abilities.schema import FREE_ROLL, Against, Aim, Definition, Trigger
from rules.abilities.terms import Kind, Resisted, Scope
from rules.dice.modifiers import Figure
from rules.dice.rolls import Karma
from rules.messages import Message, Text, name_of, word

INTERACTION = word("Interaction")
PRINTED_ATTACK = "attack:"  # Before its number, in the id of a stat block's weapon.


class Ability(Struct, frozen=True, omit_defaults=True):
    key: str  # Among its owner's.
    name: str
    kind: Kind
    definition: Definition = FREE_ROLL
    step: Figure | None = None  # None needs no test.
    effect_step: Figure | None = None
    rank: int = 0  # A talent's rank or a spell's circle.
    user_rank: int = 0  # What “for each rank” counts: the talent's, or for a spell, the casting's.
    scope: Scope | None = None
    tags: tuple[str, ...] = ()  # The keys that its test goes by: its own first, then a lending talent's.
    gear: tuple[str, ...] = ()  # Both its rolls also go by the weapon.
    karma: Karma = Karma.FORBIDDEN  # Where the ruleset doesn't allow it on every roll.
    strain: int = 0
    effect_karma: Karma = Karma.FORBIDDEN
    effect_strain: int = 0
    parts: tuple[Part, ...] = ()  # What it does while it is on, or to the roll that it is put into.
    granted: ExtraAttack | None = None  # An extra attack's terms.
    spell: str = ""  # The spell that it casts, weaves or attunes.
    label: Message | None = None  # Where Kaer made the name up.
    note: str = ""
    unconfirmed: bool = False
    user_circle: int = 0
    range: int | None = None  # Yards. 0 is its user's own place.
    bought: tuple[tuple[str, int], ...] = ()  # With the casting that left it, by an extra's key.

    def measure(self, amount: int | Amount, successes: int = 1, total: int = 0, margin: int = 0) -> int:
        step = self.effect_step.value if self.effect_step else 0
        return amount_of(amount).of(self.user_rank, successes, total, self.user_circle, step, margin)

    @property
    def called(self) -> Text:
        return self.label or (self.name if self.is_natural_attack else name_of(self.name))

    @property
    def is_natural_attack(self) -> bool:
        """A stat block's, whose name is whatever its author wrote."""
        return self.weapon.startswith(PRINTED_ATTACK)

    @property
    def plain_name(self) -> str:
        """Without its speciality, or the roll that it is for."""
        return self.name.partition(" (")[0]

    @property
    def deed_key(self) -> str:
        """A talent that gives another attack does so once, whichever weapon is used."""
        return self.key.partition("+")[0]

    @property
    def rival_key(self) -> str:
        """Of boosts that share it, one goes into an attempt."""
        return self.definition.group or self.deed_key

    @property
    def weapon(self) -> str:
        return self.gear[0].removeprefix(WEAPON) if self.gear else ""

    @property
    def needs_second_weapon(self) -> bool:
        return self.granted is not None and "second_weapon" in self.granted.when

    @property
    def needs_mount(self) -> bool:
        return not IN_THE_SADDLE.isdisjoint(self.granted.when if self.granted else self.definition.when)

    @property
    def is_extra_attack(self) -> bool:
        """One that needs a charge is part of that charge."""
        terms = self.granted
        return bool(terms and not self.definition.takes_action and "charging" not in terms.when)

    @property
    def uses(self) -> int:
        return self.measure(self.definition.uses)

    @property
    def most_targets(self) -> int:
        return self.measure(self.definition.targets)

    @property
    def resisted(self) -> Resisted | None:
        """None for one that deals no damage."""
        damage = first_damage(self.definition.effects)
        return (damage.resisted or self.definition.resisted) if damage else None

    @property
    def rolls_effect(self) -> bool:
        return self.effect_step is not None and rolls_at_once(self.definition.effects)

    @property
    def is_blow(self) -> bool:
        return self.definition.against is Against.PHYSICAL_DEFENSE and self.resisted is not None

    @property
    def is_social(self) -> bool:
        return self.definition.against is Against.SOCIAL_DEFENSE or INTERACTION in self.definition.counts_as

    @property
    def is_interaction_test(self) -> bool:
        """One that takes no talent."""
        return self.kind is Kind.TRAIT and INTERACTION in self.definition.counts_as

    @property
    def only_rolls(self) -> bool:
        return all(isinstance(operation, Note) for operation in self.definition.effects)

    @property
    def only_tells(self) -> bool:
        """It changes no figure, though it may leave a marker."""
        return all(map(only_tells, self.definition.effects))

    @property
    def is_used_on_a_turn(self) -> bool:
        return self.definition.trigger is Trigger.TURN

    @property
    def is_deed(self) -> bool:
        """Whether a fight counts it against the turn, be it the action or something on top."""
        return self.is_used_on_a_turn and (self.definition.takes_action or self.kind is not Kind.BASIC)

    def bare(self) -> "Ability":
        """The test alone: it takes no action, and nothing follows from it."""
        stays = self.only_rolls and self.is_used_on_a_turn and self.definition.aim is Aim.SELF
        definition = replace(self.definition, takes_action=False) if stays else FREE_ROLL
        return replace(self, kind=Kind.BASIC, definition=definition, effect_step=None, spell="", granted=None)
