"""From a sheet to everything that a hero rolls."""

from dataclasses import replace

from rules.abilities import basic
from rules.abilities.ability import Ability
from rules.abilities.build import Basis, Builder, Known, Learned, Strike, Weapon
from rules.abilities.terms import Kind, Scope, Stat, Wielding
from rules.actors import characteristics
from rules.actors.attributes import Attribute
from rules.actors.characteristics import Sheet
from rules.actors.hands import gear_tags
from rules.actors.profile import Profile
from rules.actors.spirits import summoner_tags
from rules.dice.modifiers import Figure, Modifier
from rules.editions.rulesets import Ruleset
from rules.messages import word
from rules.progression.knacks import talent_of

UNARMED = Weapon("unarmed", word("Unarmed"), 0, Wielding.UNARMED)


def is_rank(ability: Ability) -> bool:
    """A line of the sheet's talents or skills, and not something made from one."""
    return ability.kind in (Kind.TALENT, Kind.SKILL) and not ability.spell


def derive(sheet: Sheet, ruleset: Ruleset) -> Profile:
    basis = _basis(sheet, ruleset)
    builder = Builder(basis, ruleset)
    initiative = builder.reflex(Scope.INITIATIVE, word("Initiative"))
    knockdown = builder.reflex(Scope.KNOCKDOWN, word("Knockdown"))
    assert initiative
    assert initiative.step
    assert knockdown
    recovery = basis.attributes[Attribute.TOUGHNESS].plus(*sheet.standing(Scope.RECOVERY))
    tests, why_so_many = characteristics.recovery_tests(sheet, ruleset)
    figures = {
        "karma": characteristics.karma(sheet, ruleset),
        "movement": characteristics.movement(sheet, ruleset),
        "flight": characteristics.movement(sheet, ruleset, flying=True),
        "carrying": characteristics.carrying(sheet, ruleset),
    }
    values = {name: figure.value for name, figure in figures.items() if figure}
    return Profile(
        stats={stat: characteristics.stat(sheet, ruleset, stat) for stat in Stat},
        initiative=initiative.step,
        knockdown=knockdown.step,
        dexterity=sheet.attributes[Attribute.DEXTERITY],
        abilities=(
            *builder.abilities(),
            initiative,
            knockdown,
            basic.recovery_test(recovery),
            *basic.ways_up(ruleset, basis.attributes[Attribute.DEXTERITY]),
            *(basic.half_magic(basis.attributes, sheet.circle) if ruleset.half_magic and sheet.paths else ()),
        ),
        weapons=sheet.weapons,
        armor=sheet.armor,
        tags=(
            *gear_tags(sheet.weapons, has_shield=sheet.has_shield),
            *summoner_tags(path.name for path in sheet.paths),
        ),
        natural={
            stat: characteristics.stat(replace(sheet, modifiers={}), ruleset, stat).value
            for stat in (Stat.SPELL_DEFENSE, Stat.MYSTIC_ARMOR)
        },
        shatter_threshold=sheet.shatter_threshold,
        circle=sheet.circle,
        karma=values["karma"],
        karma_die=characteristics.karma_die(sheet, ruleset),
        recovery_tests=tests,
        has_sheet=True,
        needs_matrices=True,
        movement=values.get("movement"),
        flight=values.get("flight"),
        carrying=values["carrying"],
        explained={name: f.explained for name, f in figures.items() if f} | {"recovery_tests": why_so_many},
    )


def _basis(sheet: Sheet, ruleset: Ruleset) -> Basis:
    steps = {
        attribute: Figure(attribute.title(), ruleset.attribute(value).step)
        for attribute, value in sheet.attributes.items()
    }
    weapons = (*sheet.weapons, UNARMED)
    strength = steps[Attribute.STRENGTH]
    return Basis(
        attributes=steps,
        known=(
            *(_ranked(sheet, steps, learned) for learned in sheet.ranks),
            *(known for knack in sheet.knacks if (known := _knack(sheet, steps, knack))),
            *(Known(unranked, None, 1) for unranked in (*sheet.spells, *sheet.charms)),
            *(known for trait in sheet.traits if (known := _trait(sheet, steps, trait))),
        ),
        strikes=tuple(
            Strike(w, strength.plus(Modifier(w.name, w.damage_step), Modifier(word("Forged"), w.forged)))
            for w in weapons
        ),
        bonuses={**sheet.modifiers, **{scope: sheet.standing(scope) for scope in Scope}},
        circle=sheet.circle,
    )


def _ranked(sheet: Sheet, steps: dict[Attribute, Figure], learned: Learned) -> Known:
    rank = Modifier(learned.name, learned.rank)
    step = steps[learned.attribute].plus(rank) if learned.attribute else Figure(learned.name, learned.rank)
    # A bare name reaches every speciality, unless the sheet has a rank of just that name.
    others = {rank.name.casefold() for rank in sheet.ranks} - {learned.name.casefold()}
    names = (name for name in learned.bonus_names if name not in others)
    bonuses = (bonus for name in names for bonus in sheet.modifiers.get(name, ()))
    step = step.plus(Modifier(word("Bonus"), learned.definition.step_bonus), *bonuses)
    if learned.definition.guarded:
        step = step.plus(characteristics.guard(sheet))
    return Known(learned, step, learned.rank)


def _knack(sheet: Sheet, steps: dict[Attribute, Figure], knack: Learned) -> Known | None:
    """It rolls its talent's rank, and does nothing without that talent."""
    if not (talent := talent_of(knack.definition, sheet.ranks)):
        return None if knack.definition.talent_keys else Known(knack, None, 1)
    ranked = replace(knack, rank=talent.rank, of_discipline=talent.of_discipline)
    return _ranked(sheet, steps, ranked) if knack.attribute else Known(ranked, None, talent.rank)


def _trait(sheet: Sheet, steps: dict[Attribute, Figure], trait: Learned) -> Known | None:
    """Its rank is the hero's circle, which adds nothing to the attribute's step."""
    if trait.definition.talent:
        return _knack(sheet, steps, trait)
    return Known(trait, steps[trait.attribute] if trait.attribute else None, sheet.circle)
