"""An actor's fixed numbers and abilities, whether a sheet or a stat block gave them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from rules.abilities.ability import Ability
from rules.abilities.build import Armor, Weapon
from rules.abilities.conditions import NOT
from rules.abilities.effects import Effect
from rules.abilities.keys import key_of
from rules.abilities.operations import Change, Condition, End, Modify, Operation, only_tells
from rules.abilities.schema import Aim, Trigger
from rules.abilities.terms import MOVEMENT, Kind, Stat
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import BonusDie, Pool
from rules.dice.steps import Dice
from rules.messages import Message, word

_NO_DICE = Dice(())


@dataclass(frozen=True)
class Profile:
    # A creature can lack a defense or a rating. What would be measured against it then has no effect.
    stats: Mapping[Stat, Figure]
    initiative: Figure
    knockdown: Figure | None  # None: nothing knocks it down.
    dexterity: int  # Breaks ties: a hero's value, a creature's step.
    abilities: tuple[Ability, ...]
    weapons: tuple[Weapon, ...] = ()
    armor: tuple[Armor, ...] = ()
    tags: tuple[str, ...] = ()
    natural: Mapping[Stat, int] = field(default_factory=dict)  # Without gear, where that differs.
    shatter_threshold: int | None = None
    actions: int = 1
    circle: int = 1
    karma: int = 0
    karma_die: int = 6
    more_karma: Dice = _NO_DICE  # What a creature's karma step has besides.
    spends_karma_freely: bool = False
    recovery_tests: float = 0
    needs_matrices: bool = False
    has_sheet: bool = False
    movement: int | None = None
    flight: int | None = None
    carrying: int | None = None
    # The reasons for the plain numbers above, by name.
    explained: Mapping[str, tuple[Message, ...]] = field(default_factory=dict)
    notes: str = ""
    strength_rating: int | None = None  # A spirit's.
    summoned_as: str = ""
    sold_as: str = ""

    @cached_property
    def _by_key(self) -> dict[str, Ability]:
        return {ability.key: ability for ability in reversed(self.abilities)}

    @cached_property
    def _by_trigger(self) -> dict[Trigger, list[Ability]]:
        return {when: [a for a in self.abilities if a.definition.trigger is when] for when in Trigger}

    def with_karma(self, pool: Pool) -> Pool:
        if pool.voids_karma:
            return pool.with_karma(self.karma_die)
        more, flat = self.more_karma.sides, Modifier(word("Karma"), self.more_karma.flat)
        return replace(
            pool.with_karma(self.karma_die),
            bonus_dice=(*pool.bonus_dice, *(BonusDie(word("Karma"), sides) for sides in more)),
            result_modifiers=(*pool.result_modifiers, *[flat] * bool(flat.amount)),
        )

    @property
    def is_animal(self) -> bool:
        """A mount or a companion of flesh and blood."""
        return ("mount" in self.tags or "companion" in self.tags) and "spirit" not in self.tags

    def ability(self, key: str) -> Ability | None:
        return self._by_key.get(key)

    def triggered_by(self, trigger: Trigger) -> list[Ability]:
        return self._by_trigger[trigger]

    @property
    def reasons(self) -> dict[str, str]:
        return {name: ", ".join(map(str, why)) for name, why in self.explained.items()}

    def named(self, wanted: str) -> list[Ability]:
        """By its key on this sheet, or by its name in any spelling, or the catalogue's key."""
        if ability := self.ability(wanted):
            return [ability]
        key = key_of(wanted)
        exact = [ability for ability in self.abilities if ability.name.casefold() == wanted.casefold()]
        own = [a for a in self.abilities if a.kind is not Kind.ATTACK and a.tags[:1] == (key,)]
        return exact or [ability for ability in self.abilities if key_of(ability.name) == key] or own

    @cached_property
    def passives(self) -> tuple[Effect, ...]:
        return tuple(Effect(a.name, a.parts) for a in self.triggered_by(Trigger.ALWAYS) if a.parts)

    @cached_property
    def on_top(self) -> list[Ability]:
        """The deeds that take no action and are worth keeping a turn open for."""
        return [
            ability
            for ability in self.abilities
            if ability.is_deed
            and not ability.definition.takes_action
            and not ability.definition.anytime
            and (ability.definition.aim is Aim.FOE or not all(map(_can_wait, ability.definition.effects)))
        ]

    @cached_property
    def follows_up_hits(self) -> bool:
        """Whether anything of theirs asks how an earlier attack went."""
        terms = (ability.granted for ability in self.abilities if ability.granted)
        asked = {tag for one in terms for tag in (*one.after, *one.when)}
        changes = (op for one in self.abilities for op in one.definition.operations if isinstance(op, Change))
        asked |= {tag for change in changes for tag in change.when}
        return any(
            tag.removeprefix(NOT) in ("hit", "extra_success", "extraordinary", "has_attacked", "has_missed")
            for tag in asked
        )

    @cached_property
    def spells(self) -> list[Ability]:
        return [ability for ability in self.abilities if ability.kind is Kind.SPELL]


def _can_wait(op: Operation) -> bool:
    return (
        only_tells(op) or isinstance(op, Condition | End) or (isinstance(op, Modify) and op.what == MOVEMENT)
    )
