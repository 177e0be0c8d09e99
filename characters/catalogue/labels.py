"""The rules' vocabulary in the words that forms show."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.catalogue.columns import Does
from rules.abilities.schema import Against, Aim
from rules.abilities.terms import Kind, Resisted, Scope, Stat, Wielding
from rules.actors.attributes import Attribute
from rules.actors.characteristics import KARMA_STEP, Trait


def choices(labels: Mapping[Any, StrOrPromise]) -> dict[str, StrOrPromise]:
    return {str(key): label for key, label in labels.items()}


KINDS = choices(
    {
        Kind.TALENT: _("Talent"),
        Kind.SKILL: _("Skill"),
        Kind.KNACK: _("Knack"),
        Kind.SPELL: _("Spell"),
        Kind.POWER: _("Power"),
        Kind.CHARM: _("Charm"),
        Kind.TRAIT: _("Trait"),
        Kind.CONDITION: _("Condition"),
    }
)
ATTRIBUTES = choices(
    {
        Attribute.DEXTERITY: _("Dexterity"),
        Attribute.STRENGTH: _("Strength"),
        Attribute.TOUGHNESS: _("Toughness"),
        Attribute.PERCEPTION: _("Perception"),
        Attribute.WILLPOWER: _("Willpower"),
        Attribute.CHARISMA: _("Charisma"),
    }
)
STATS = choices(
    {
        Stat.PHYSICAL_DEFENSE: _("Physical Defense"),
        Stat.SPELL_DEFENSE: _("Spell Defense"),
        Stat.SOCIAL_DEFENSE: _("Social Defense"),
        Stat.PHYSICAL_ARMOR: _("Physical Armor"),
        Stat.MYSTIC_ARMOR: _("Mystic Armor"),
        Stat.WOUND_THRESHOLD: _("Wound Threshold"),
        Stat.UNCONSCIOUSNESS: _("Unconsciousness"),
        Stat.DEATH: _("Death"),
    }
)
SCOPES = choices(
    {
        Scope.ALL: _("All rolls"),
        Scope.TESTS: _("Tests: all but initiative and recovery"),
        Scope.ATTACK: _("Attack rolls"),
        Scope.ATTACKERS: _("Attacks on the target"),
        Scope.CASTING: _("Casting rolls"),
        Scope.DAMAGE: _("Damage rolls"),
        Scope.INITIATIVE: _("Initiative rolls"),
        Scope.KNOCKDOWN: _("Knockdown rolls"),
        Scope.RECOVERY: _("Recovery rolls"),
    }
)
# What a standing bonus from a circle, an item or the GM can change.
CHARACTERISTICS = STATS | choices(
    {
        Scope.INITIATIVE: _("Initiative"),
        Scope.KNOCKDOWN: _("Knockdown"),
        Scope.RECOVERY: _("Recovery"),
        Scope.ATTACK: _("Attack"),
        Scope.DAMAGE: _("Damage"),
        Scope.CASTING: _("Casting"),
        Trait.KARMA: _("Karma"),
        Trait.RECOVERY_TESTS: _("Recovery tests"),
        Trait.MOVEMENT: _("Movement"),
    }
)
# In English, as a discipline's bonuses are stored.
CIRCLE_BONUSES = (
    {what: what.replace("_", " ").capitalize() for what in CHARACTERISTICS}
    | {stat.value: stat.label for stat in Stat}
    | {KARMA_STEP: "Karma step"}
)
AIMS = choices(
    {
        Aim.SELF: _("The user"),
        Aim.FOE: _("A foe"),
        Aim.ALLY: _("An ally"),
        Aim.ANYONE: _("Anyone"),
        Aim.AREA: _("Whoever is in an area"),
        Aim.ADJACENT: _("Whoever is adjacent"),
        Aim.FOES: _("All foes in sight"),
        Aim.WEAPON: _("A weapon"),
        Aim.MELEE_WEAPON: _("A melee weapon"),
        Aim.ARMOR: _("A piece of armor"),
        Aim.EFFECT: _("A running effect"),
        Aim.SPELL: _("A spell to learn"),
        Aim.SCRIPT: _("A script to learn"),
        Aim.SPIRIT: _("A spirit to summon"),
    }
)
DIFFICULTIES = choices(
    {
        Against.NOTHING: _("Nothing: it always works"),
        Against.PHYSICAL_DEFENSE: _("Physical Defense (can be dodged)"),
        Against.SPELL_DEFENSE: _("Spell Defense"),
        Against.SOCIAL_DEFENSE: _("Social Defense"),
        Against.NUMBER: _("A fixed difficulty"),
        Against.GM: _("A difficulty that the GM sets"),
        Against.SUMMONED: _("The Spell Defense of the spirit to summon"),
        Against.TRIGGER: _("The result that it reacts to"),
        Against.WEAPON_DAMAGE: _("The weapon's damage step"),
        Against.WEAPON_SPELL_DEFENSE: _("The weapon's Spell Defense"),
        Against.EFFECT_RANK: _("The rank of the effect's magic"),
        Against.FORGED: _("What has been forged into it"),
        Against.ARMOR_RATINGS: _("The armor's two ratings together"),
        Against.WEAVING: _("The target's thread weaving step"),
        Against.DEXTERITY: _("The target's Dexterity step"),
        Against.STRENGTH: _("The target's Strength step"),
        Against.TOUGHNESS: _("The target's Toughness step"),
        Against.PERCEPTION: _("The target's Perception step"),
        Against.WILLPOWER: _("The target's Willpower step"),
    }
)
EFFECTS = choices(
    {
        Does.STEPS: _("Changes steps"),
        Does.RESULTS: _("Changes results"),
        Does.ADJUST: _("Changes a defense, armor or rating"),
        Does.REPLACE: _("Replaces a defense, armor or rating"),
        Does.MARK: _("Only marks the target"),
    }
)
OUTCOMES = (
    choices({Does.NOTHING: _("Only rolls"), Does.DAMAGE: _("Deals damage"), Does.HEAL: _("Heals")})
    | EFFECTS
    | choices(
        {
            Does.RECOVER: _("Spends a recovery test, and heals the result"),
            Does.FORGE: _("Improves a weapon's damage for good"),
            Does.DISPEL: _("Ends an effect"),
            Does.LEARN_SPELL: _("Adds a spell to the grimoire"),
            Does.LEARN_SCRIPT: _("Learns a script"),
            Does.DODGE: _("Reacts: dodges an attack"),
            Does.BALANCE: _("Replaces Strength in knockdown tests"),
            Does.MELEE: _("Attacks with melee weapons"),
            Does.MISSILE: _("Attacks with missile weapons"),
            Does.THROWN: _("Attacks with thrown weapons"),
            Does.UNARMED: _("Attacks unarmed"),
            Does.EXTRA_ATTACK: _("Gives another attack"),
            Does.INITIATIVE: _("Can replace Dexterity in initiative"),
            Does.SPRING: _("Can add its rank to initiative"),
            Does.MIGHT: _("Can replace Strength in damage"),
            Does.DURABILITY: _("Raises the health ratings"),
            Does.RITUAL: _("Is the karma ritual"),
            Does.WILLFORCE: _("Replaces Willpower in spells' effects"),
            Does.CAST: _("Casts spells"),
            Does.WEAVE: _("Weaves threads"),
            Does.MATRIX: _("Holds a spell"),
        }
    )
)
ARMORS = choices(
    {
        Resisted.PHYSICAL: _("Physical armor"),
        Resisted.MYSTIC: _("Mystic armor"),
        Resisted.NONE: _("No armor"),
        Resisted.STRAIN: _("No armor, never wounds"),
    }
)
# Suggested for a condition that is made up on the spot. `typed_conditions` must read each translation.
USUAL_CHANGES = (
    pgettext_lazy("typed condition", "All rolls"),
    pgettext_lazy("typed condition", "Tests"),
    pgettext_lazy("typed condition", "Test results"),
    pgettext_lazy("typed condition", "Attack"),
    pgettext_lazy("typed condition", "Attackers"),
    pgettext_lazy("typed condition", "Damage"),
    pgettext_lazy("typed condition", "Casting"),
    pgettext_lazy("typed condition", "Initiative"),
    *(STATS[stat] for stat in list(Stat)[:5]),
    pgettext_lazy("typed condition", "Movement"),
)
USUAL_SPANS = (
    pgettext_lazy("typed condition", "this round"),
    pgettext_lazy("typed condition", "1 round"),
    pgettext_lazy("typed condition", "3 rounds"),
    pgettext_lazy("typed condition", "one roll"),
    pgettext_lazy("typed condition", "10 minutes"),
    pgettext_lazy("typed condition", "1 hour"),
    pgettext_lazy("typed condition", "until ended"),
)
WEAPON_KINDS = choices(
    {
        Wielding.MELEE: _("Melee"),
        Wielding.MISSILE: _("Missile"),
        Wielding.THROWN: _("Thrown"),
        Wielding.UNARMED: _("Unarmed"),
    }
)
WIELDED = choices(
    {
        Wielding.MELEE: _("Another melee attack"),
        Wielding.MISSILE: _("Another missile attack"),
        Wielding.THROWN: _("Another thrown attack"),
        Wielding.UNARMED: _("Another unarmed attack"),
    }
)
UNITS = {
    "rounds": pgettext_lazy("unit", "rounds"),
    "minutes": pgettext_lazy("unit", "minutes"),
    "hours": pgettext_lazy("unit", "hours"),
    "days": pgettext_lazy("unit", "days"),
    "weeks": pgettext_lazy("unit", "weeks"),
    "months": pgettext_lazy("unit", "months"),
}
