"""A sound hero for any race and discipline, worked out from what the discipline's talents do."""

from collections import Counter
from collections.abc import Collection
from random import Random
from uuid import uuid4

from characters.builder.build import Build, SkillChoice, Stage
from characters.catalogue.names import name_key
from characters.catalogue.roles import FIGHTING, WEIGHTS, role_of
from characters.catalogue.shipped import has_only_figures
from characters.models import Ability, ArmorType, WeaponType
from rules.abilities.operations import Damage, ExtraAttack
from rules.abilities.terms import Kind, Wielding
from rules.actors.attributes import Attribute
from rules.actors.hands import ONE_HANDED_SIZE
from rules.progression import creation

_USEFUL_SKILLS = ("Avoid Blow", "Climbing", "Physician", "Wilderness Survival", "Swimming", "Haggle")
_MODEST_PRICE = 40  # Silver, for any one thing. It grows with the square of the circle.
_SPELLS_A_CIRCLE = 2


def suggest(build: Build, start: Stage = Stage.RACE) -> None:
    """Fill in each untouched stage from `start` on. Earlier ones have been seen, and must not shift."""
    ahead = list(Stage)[list(Stage).index(start) :]
    if build.race and build.discipline:
        for stage, fill in SUGGESTED.items():
            if stage in ahead and stage not in build.choices.touched:
                fill(build)


def pick_options(build: Build, chance: Random | None = None) -> None:
    """For each circle that has none yet. Their ranks give way to the budget."""
    if not (curriculum := build.curriculum):
        return
    held = dict(build.talents)
    picked = curriculum.pick_options(held, chance)
    if build.circle == 1:
        ranks = curriculum.ranks([talent for talent in (*held, *picked) if talent in curriculum.options])
        build.choices.talents = {talent.key: rank for talent, rank in ranks.items()}
        return
    chosen = build.choices.talents
    chosen |= {talent.key: curriculum.rank_of(talent) for talent in picked}
    _lower_to_the_budget(build, picked)


def _lower_to_the_budget(build: Build, talents: list[Ability]) -> None:
    chosen = build.choices.talents
    while build.legend.over and (high := [talent.key for talent in talents if chosen[talent.key] > 1]):
        chosen[max(high, key=chosen.__getitem__)] -= 1


def usual_ranks(build: Build, options: Collection[Ability] = ()) -> None:
    """Those of the hero's own circle were not needed to reach it, so they give way to the budget."""
    assert build.curriculum
    ranks, offers = build.curriculum.ranks(options), build.curriculum.offers
    build.choices.talents = {talent.key: rank for talent, rank in ranks.items()}
    if build.circle > 1:
        _lower_to_the_budget(build, [talent for talent in ranks if offers[talent].circle == build.circle])


def _casts(build: Build) -> bool:
    return bool(build.discipline and build.discipline.casts_spells)


def _talents(build: Build) -> None:
    if build.circle > 1 and (curriculum := build.curriculum):
        usual_ranks(build, curriculum.durability)
        return
    chosen = [talent for talent, offer in build.taught if offer.kind == "discipline"]
    fights = ("matrix",) if _casts(build) else FIGHTING
    for wanted in (fights, ("ritual",), ("dodge",)):
        if not any(role_of(talent) in wanted for talent in (*chosen, *build.free_talents)):
            chosen += [talent for talent, _ in build.taught if role_of(talent) in wanted][:1]
    weights = WEIGHTS | {"weaving": 3 if _casts(build) else 1}
    build.choices.talents = creation.share_ranks(
        build.creation.talent_ranks,
        {talent.key: weights.get(role_of(talent), 1) for talent in chosen},
        build.creation.highest_rank,
    )


def _attributes(build: Build) -> None:
    weights = Counter(dict.fromkeys(Attribute, 2))
    weights.update([Attribute.DEXTERITY, Attribute.TOUGHNESS, Attribute.TOUGHNESS])
    weights[Attribute.WILLPOWER if _casts(build) else Attribute.STRENGTH] += 3
    for talent, rank in build.talents:
        if talent.attribute:
            # Above the first circle the ranks are all alike, and say nothing of what matters.
            weight = rank if build.circle == 1 else WEIGHTS.get(role_of(talent), 1)
            weights[Attribute(talent.attribute)] += weight
    build.choices.attributes = creation.suggest_attributes(build.creation, build.race_figures, weights)


def _skills(build: Build) -> None:
    rules = build.creation
    talents = {talent.name for talent, _ in build.talents}
    useful = {name: 1 for name in _USEFUL_SKILLS if name not in talents}
    ranks = dict(rules.skills) | creation.share_ranks(rules.free_skill_ranks, useful, rules.highest_rank)
    build.choices.skills = [
        SkillChoice(uuid4().hex, name_key(name, Kind.SKILL), rank) for name, rank in ranks.items()
    ]


def _spells_of_circle(build: Build, circle: int) -> list[Ability]:
    """Those that Kaer can apply, where there are any."""
    offered = [spell for spell in build.spells_on_offer.values() if spell.circle == circle]
    return [spell for spell in offered if not has_only_figures(spell)] or offered


def _spells(build: Build) -> None:
    """A quick attack first, since the first spells go into the matrices."""
    first = sorted(_spells_of_circle(build, 1), key=lambda s: s.threads)
    attacks = [spell for spell in first if spell.definition.first(Damage)][:2]
    room = creation.spell_budget(build.values[Attribute.PERCEPTION], 0).left
    varied = {spell.name.split()[0]: spell for spell in first}.values()  # Not five kinds of Resist.
    build.choices.spells = [spell.key for spell in dict.fromkeys([*attacks, *varied, *first])][:room]
    if build.circle > 1:
        _later_spells(build)


def _later_spells(build: Build) -> None:
    """Two of each circle, as far as the points go. The matrices get attacks and other spells by turns."""
    for circle in range(2, build.circle + 1):
        offered = _spells_of_circle(build, circle)
        offered.sort(key=lambda spell: (not spell.definition.effects, spell.threads))
        attack = [spell for spell in offered if spell.definition.first(Damage)][:1]
        for spell in list(dict.fromkeys([*attack, *offered]))[:_SPELLS_A_CIRCLE]:
            build.choices.spells.append(spell.key)
            if build.spells_cost and build.legend.over:
                build.choices.spells.pop()
    newest = sorted(build.spells, key=lambda spell: -spell.circle)
    attacks = [spell for spell in newest if spell.definition.first(Damage)]
    quickest = sorted(attacks, key=lambda spell: spell.threads)[:1]
    others = [spell for spell in newest if spell not in attacks]
    by_turns = (spell for pair in zip(attacks, others, strict=False) for spell in pair)
    build.choices.spells = [spell.key for spell in dict.fromkeys([*quickest, *by_turns, *newest])]


def _gear(build: Build) -> None:
    modest = [row for row in build.all_gear.values() if row.price_silver <= _MODEST_PRICE * build.circle**2]
    weapons = [row for row in modest if isinstance(row, WeaponType) and _can_wield(build, row)]
    roles = {role_of(talent) for talent, _ in build.talents}
    arms = [
        max((row for row in weapons if row.kind == kind), key=lambda row: row.damage_step, default=None)
        for kind in Wielding
        if kind in roles
    ]
    fights_close = build.circle > 1 and Wielding.MELEE in roles and not _casts(build)
    wearable = [row for row in modest if isinstance(row, ArmorType) and _can_wear(build, row, fights_close)]
    has_hide = build.race and build.race.physical_armor_bonus
    definitions = [talent.definition for talent, _ in build.talents]
    extra_attacks = filter(None, (definition.first(ExtraAttack) for definition in definitions))
    two_weapons = any("second_weapon" in attack.when for attack in extra_attacks)
    has_shield = any("shield" in d.when for d in definitions) or (fights_close and not two_weapons)
    worn = [
        max((row for row in wearable if row.kind == kind), key=_protection, default=None)
        for kind, wanted in (("armor", not has_hide), ("shield", has_shield))
        if wanted
    ]
    keys, dagger = [row.key for row in (*arms, *worn) if row], name_key("Dagger", Wielding.MELEE)
    build.choices.gear = keys if any(arms) else [dagger, *keys]
    if two_weapons:
        build.choices.gear.append(dagger)
    while build.silver_left < 0:
        build.choices.gear.remove(max(build.gear[1:] or build.gear, key=lambda row: row.price_silver).key)


def _can_wield(build: Build, weapon: WeaponType) -> bool:
    """In one hand, but for a bow."""
    size = (build.race and build.race.one_handed_size) or ONE_HANDED_SIZE
    largest = size * 2 if weapon.kind == Wielding.MISSILE else size
    is_for_trolls = weapon.name.startswith("Troll") and size <= ONE_HANDED_SIZE
    is_strong_enough = weapon.min_strength <= build.values[Attribute.STRENGTH]
    return is_strong_enough and weapon.size <= largest and not is_for_trolls


def _can_wear(build: Build, armor: ArmorType, fights_close: bool) -> bool:
    """What weighs nothing is set into the skin, which is the player's to choose."""
    carrying = build.campaign.rules.attribute(build.values[Attribute.STRENGTH]).carry_lb
    penalty = int(fights_close and armor.kind == "armor")
    return armor.initiative_penalty <= penalty and 0 < armor.weight <= carrying * 2 / 3


def _protection(armor: ArmorType) -> int:
    return 2 * (armor.physical_armor + armor.physical_defense) + armor.mystic_armor + armor.spell_defense


# Talents come first, since they decide which attributes matter.
SUGGESTED = {
    Stage.TALENTS: _talents,
    Stage.ATTRIBUTES: _attributes,
    Stage.SKILLS: _skills,
    Stage.SPELLS: _spells,
    Stage.GEAR: _gear,
}
