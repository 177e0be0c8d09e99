"""What race, disciplines and attributes give a hero to resist with, carry and spend."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.abilities.build import Armor, Learned, Weapon
from rules.abilities.keys import key_of
from rules.abilities.terms import Stat, Wielding
from rules.actors.attributes import Attribute
from rules.dice.modifiers import Figure, Modifier
from rules.editions import tables
from rules.editions.options import Durability, KarmaPool
from rules.editions.rulesets import Ruleset
from rules.messages import Message, msg, word

KARMA_STEP = "karma_step"  # Each makes the karma die one size larger.
_DIE_SIZES = (4, 6, 8, 10, 12, 20)


class Trait(StrEnum):
    """Numbers besides the Stats and the steps that a standing modifier can change."""

    KARMA = "karma"
    RECOVERY_TESTS = "recovery_tests"
    MOVEMENT = "movement"


@dataclass(frozen=True)
class Lineage:
    name: str = word("No race")
    movement: int | None = None
    fly: int | None = None
    karma_die: int | None = None
    karma_max: int | None = None
    karma_modifier: int | None = None
    carry_strength_bonus: int = 0
    traits: str = ""


@dataclass(frozen=True)
class Path:
    """A discipline, as far as the hero has followed it."""

    name: str
    circle: int
    durability_death: int = 0
    durability_unconscious: int = 0
    bonuses: Mapping[str, int] = field(default_factory=dict)  # Summed up to that circle.


@dataclass(frozen=True)
class Sheet:
    attributes: Mapping[Attribute, int]
    ranks: tuple[Learned, ...] = ()
    spells: tuple[Learned, ...] = ()
    knacks: tuple[Learned, ...] = ()
    charms: tuple[Learned, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: tuple[Armor, ...] = ()
    traits: tuple[Learned, ...] = ()
    has_shield: bool = False
    shatter_threshold: int | None = None  # The shield's.
    shield_name: str = ""
    # From race, gear and the GM. A key is a Stat, a Trait, a Scope, "<scope>:<weapon id>", or a talent's
    # name in lower case.
    modifiers: Mapping[str, tuple[Modifier, ...]] = field(default_factory=dict)
    lineage: Lineage = Lineage()
    paths: tuple[Path, ...] = ()
    spare_points: int = 0

    def rank_in(self, what: str) -> int:
        return max((learned.rank for learned in self.ranks if learned.definition.provides(what)), default=0)

    @property
    def circle(self) -> int:
        return max((path.circle for path in self.paths), default=1)

    def standing(self, what: str) -> tuple[Modifier, ...]:
        """Of several disciplines' circle bonuses, the best counts."""
        earned = [Modifier(f"{p.name}, circle {p.circle}", p.bonuses.get(what, 0)) for p in self.paths]
        best = sorted(earned, key=lambda bonus: -bonus.amount)[:1]
        return (*best, *self.modifiers.get(what.casefold(), ()))


_FROM = {
    Attribute.DEXTERITY: word("From Dexterity"),
    Attribute.TOUGHNESS: word("From Toughness"),
    Attribute.PERCEPTION: word("From Perception"),
    Attribute.WILLPOWER: word("From Willpower"),
    Attribute.CHARISMA: word("From Charisma"),
}
_FROM_ATTRIBUTES = {
    Stat.PHYSICAL_DEFENSE: (Attribute.DEXTERITY, "defense"),
    Stat.SPELL_DEFENSE: (Attribute.PERCEPTION, "defense"),
    Stat.SOCIAL_DEFENSE: (Attribute.CHARISMA, "defense"),
    Stat.MYSTIC_ARMOR: (Attribute.WILLPOWER, "mystic_armor"),
    Stat.WOUND_THRESHOLD: (Attribute.TOUGHNESS, "wound_threshold"),
    Stat.UNCONSCIOUSNESS: (Attribute.TOUGHNESS, "unconsciousness"),
    Stat.DEATH: (Attribute.TOUGHNESS, "death"),
}


def guard(sheet: Sheet) -> Modifier:
    """What a hero parries with."""
    held = (weapon for weapon in sheet.weapons if weapon.in_hand and weapon.wielded is Wielding.MELEE)
    shields = (
        row for row in tables.rows("shield-deflection") if key_of(row["shield"]) == key_of(sheet.shield_name)
    )
    guards = (
        *(Modifier(w.name, w.size) for w in held),
        *(Modifier(r["shield"], int(r["physical"])) for r in shields),
    )
    return max(guards, key=lambda one: one.amount, default=Modifier("", 0))


def stat(sheet: Sheet, ruleset: Ruleset, which: Stat) -> Figure:
    if which is Stat.PHYSICAL_ARMOR:
        return Figure(word("Unarmored"), 0, floor=0).plus(*sheet.standing(which))
    attribute, column = _FROM_ATTRIBUTES[which]
    base = getattr(ruleset.attribute(sheet.attributes[attribute]), column)
    figure = Figure(_FROM[attribute], base, floor=0 if which is Stat.MYSTIC_ARMOR else 1)
    if which in (Stat.UNCONSCIOUSNESS, Stat.DEATH):
        figure = figure.plus(*_durability(sheet, ruleset, which))
    return figure.plus(*sheet.standing(which))


def _durability(sheet: Sheet, ruleset: Ruleset, which: Stat) -> list[Modifier]:
    if not sheet.paths or ruleset.durability is Durability.NONE:
        return []
    if ruleset.durability is Durability.TALENT:
        first = sheet.paths[0]
        each = first.durability_death if which is Stat.DEATH else first.durability_unconscious
        return [Modifier("Durability", each * sheet.rank_in("durability"))]
    # Each circle counts once, at the best rating of the disciplines that have reached it.
    gained = sum(
        max(path.durability_unconscious for path in sheet.paths if path.circle >= circle)
        for circle in range(1, sheet.circle + 1)
    )
    return [Modifier("Durability", gained), Modifier(word("Circle"), sheet.circle * (which is Stat.DEATH))]


def karma(sheet: Sheet, ruleset: Ruleset) -> Figure:
    race = sheet.lineage
    pool = Figure(
        ruleset.name if ruleset.karma_pool is KarmaPool.FIXED else word("With no race to go by,"),
        ruleset.fixed_karma,
        floor=0,
    )
    if ruleset.karma_pool is KarmaPool.BY_RACE and race.karma_max:
        pool = Figure(race.name, race.karma_max, floor=0)
    elif ruleset.karma_pool in (KarmaPool.BY_RITUAL, KarmaPool.BY_CIRCLE) and race.karma_modifier:
        by_circle = ruleset.karma_pool is KarmaPool.BY_CIRCLE
        times, what = (sheet.circle, "circle") if by_circle else (sheet.rank_in("ritual"), "Karma Ritual")
        pool = Figure(
            f"{race.name} {race.karma_modifier} × {what} {times} =", race.karma_modifier * times, floor=0
        )
        pool = pool.plus(Modifier(word("Unspent points"), sheet.spare_points))
    return pool.plus(*sheet.standing(Trait.KARMA))


def karma_die(sheet: Sheet, ruleset: Ruleset) -> int:
    sides = (sheet.lineage.karma_die if ruleset.karma_die_by_race else None) or ruleset.karma_die
    larger = [sides, *(size for size in _DIE_SIZES if size > sides)]
    return larger[min(len(larger) - 1, sum(bonus.amount for bonus in sheet.standing(KARMA_STEP)))]


def movement(sheet: Sheet, ruleset: Ruleset, *, flying: bool = False) -> Figure | None:
    """In yards a round."""
    race = sheet.lineage
    own = race.fly if flying else race.movement
    if own is None and (flying or ruleset.yards_a_move):
        return None
    if ruleset.yards_a_move:
        figure = Figure(race.name, (own or 0) * ruleset.yards_a_move)
    else:
        dexterity = sheet.attributes[Attribute.DEXTERITY]
        yards = [
            ruleset.attribute(value).combat_movement or 0 for value in (dexterity, dexterity + (own or 0))
        ]
        figure = Figure(word("From Dexterity"), yards[0]).plus(Modifier(race.name, yards[1] - yards[0]))
    return figure.plus(*sheet.standing(Trait.MOVEMENT))


def carrying(sheet: Sheet, ruleset: Ruleset) -> Figure:
    strength, race = sheet.attributes[Attribute.STRENGTH], sheet.lineage
    pounds = [ruleset.attribute(value).carry_lb for value in (strength, strength + race.carry_strength_bonus)]
    return Figure(word("From Strength"), pounds[0]).plus(Modifier(race.name, pounds[1] - pounds[0]))


def recovery_tests(sheet: Sheet, ruleset: Ruleset) -> tuple[float, tuple[Message, ...]]:
    """How many a day, and why. One every other day is 0.5."""
    base = ruleset.attribute(sheet.attributes[Attribute.TOUGHNESS]).recovery_tests
    modifiers = [modifier for modifier in sheet.standing(Trait.RECOVERY_TESTS) if modifier.amount]
    own = msg("{source} {amount}", source=msg("From Toughness"), amount=f"{base:g}")
    reasons = (own, *(modifier.called for modifier in modifiers))
    return max(0, base + sum(modifier.amount for modifier in modifiers)), reasons
