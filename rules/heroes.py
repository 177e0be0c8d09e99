"""From six attributes, ranks and gear to everything that a hero rolls and resists with."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules import repertoire
from rules.abilities import Ability, Does, Kind, Scope, Stat
from rules.attributes import Attribute, AttributeRow
from rules.fighters import Profile, Weapon, best
from rules.figures import Figure, Modifier
from rules.repertoire import Learned
from rules.rulesets import Ruleset

_FROM_ATTRIBUTES = {
    Stat.PHYSICAL_DEFENSE: (Attribute.DEXTERITY, "defense"),
    Stat.SPELL_DEFENSE: (Attribute.PERCEPTION, "defense"),
    Stat.SOCIAL_DEFENSE: (Attribute.CHARISMA, "defense"),
    Stat.MYSTIC_ARMOR: (Attribute.WILLPOWER, "mystic_armor"),
    Stat.WOUND_THRESHOLD: (Attribute.TOUGHNESS, "wound_threshold"),
    Stat.UNCONSCIOUSNESS: (Attribute.TOUGHNESS, "unconsciousness"),
    Stat.DEATH: (Attribute.TOUGHNESS, "death"),
}


@dataclass(frozen=True)
class Sheet:
    attributes: Mapping[Attribute, int]
    ranks: tuple[Learned, ...] = ()
    spells: tuple[Learned, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    # From race, armor and the GM, by the Stat that they change, or by Scope for initiative and knockdown.
    modifiers: Mapping[str, tuple[Modifier, ...]] = field(default_factory=dict)
    movement_modifier: int = 0


def derive(sheet: Sheet, ruleset: Ruleset) -> Profile:
    rows = {attribute: ruleset.attribute(value) for attribute, value in sheet.attributes.items()}
    steps = {attribute: Figure(attribute.title(), row.step) for attribute, row in rows.items()}
    ranks = [_ranked(learned, steps) for learned in sheet.ranks]
    initiative = steps[Attribute.DEXTERITY].plus(*sheet.modifiers.get(Scope.INITIATIVE, ()))
    knockdown, _ = _lent(ranks, Does.BALANCE, steps[Attribute.STRENGTH])
    knockdown = knockdown.plus(*sheet.modifiers.get(Scope.KNOCKDOWN, ()))
    dexterity = sheet.attributes[Attribute.DEXTERITY]
    return Profile(
        stats={stat: _base(stat, rows).plus(*sheet.modifiers.get(stat, ())) for stat in Stat},
        initiative=initiative,
        knockdown=knockdown,
        dexterity=dexterity,
        abilities=(
            *(_weapon_attack(weapon, ranks, steps) for weapon in sheet.weapons),
            *_magic(sheet.spells, ranks, steps),
            *ranks,
            *(repertoire.plain_roll(attribute, step.source, step) for attribute, step in steps.items()),
            repertoire.plain_roll(Scope.INITIATIVE, "Initiative", initiative, Scope.INITIATIVE),
            repertoire.plain_roll(Scope.KNOCKDOWN, "Knockdown", knockdown, Scope.KNOCKDOWN),
            repertoire.recovery_test(steps[Attribute.TOUGHNESS]),
            repertoire.STAND_UP,
        ),
        weapons=sheet.weapons,
        karma=ruleset.karma_pool,
        recovery_tests=rows[Attribute.TOUGHNESS].recovery_tests,
        movement=ruleset.attribute(dexterity + sheet.movement_modifier).combat_movement,
        carrying=rows[Attribute.STRENGTH].carry_lb,
    )


def _base(stat: Stat, rows: Mapping[Attribute, AttributeRow]) -> Figure:
    if stat is Stat.PHYSICAL_ARMOR:
        return Figure("Unarmored", 0, floor=0)
    attribute, column = _FROM_ATTRIBUTES[stat]
    floor = 0 if stat is Stat.MYSTIC_ARMOR else 1
    return Figure(f"From {attribute.title()}", getattr(rows[attribute], column), floor=floor)


def _ranked(learned: Learned, steps: Mapping[Attribute, Figure]) -> Ability:
    step = steps[learned.attribute].plus(Modifier(learned.name, learned.rank)) if learned.attribute else None
    own_step = step or Figure(learned.name, learned.rank)
    return repertoire.trained(learned, step, own_step.plus(Modifier("Effect", learned.mechanics.amount)))


def _lent(ranks: list[Ability], does: Does, untrained: Figure) -> tuple[Figure, str]:
    """The step and name of the best talent for a job, or else the bare attribute."""
    talent = best(ranks, does)
    return (talent.step, talent.name) if talent and talent.step else (untrained, "")


def _weapon_attack(weapon: Weapon, ranks: list[Ability], steps: Mapping[Attribute, Figure]) -> Ability:
    step, talent = _lent(ranks, weapon.wielded_with, steps[Attribute.DEXTERITY])
    damage = steps[Attribute.STRENGTH].plus(
        Modifier(weapon.name, weapon.damage_step), Modifier("Forged", weapon.forged)
    )
    return repertoire.attack(weapon.id, weapon.name, step, damage, talent=talent)


def _magic(
    spells: tuple[Learned, ...], ranks: list[Ability], steps: Mapping[Attribute, Figure]
) -> Iterator[Ability]:
    casting, _ = _lent(ranks, Does.CAST, steps[Attribute.PERCEPTION])
    weaving, talent = _lent(ranks, Does.WEAVE, steps[Attribute.PERCEPTION])
    for spell in spells:
        effect = steps[Attribute.WILLPOWER].plus(Modifier(spell.name, spell.mechanics.amount))
        yield repertoire.trained(spell, casting, effect)
        yield from repertoire.weavings(spell, weaving, talent)


def is_rank(ability: Ability) -> bool:
    return ability.kind in (Kind.TALENT, Kind.SKILL) and not ability.spell
