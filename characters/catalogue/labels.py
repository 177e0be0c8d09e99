"""The rules' vocabulary in the words that forms show."""

from collections.abc import Mapping
from typing import Any

from characters.catalogue.columns import Does
from rules.abilities.schema import Against, Aim
from rules.abilities.terms import Kind, Resisted, Scope, Stat, Wielding
from rules.actors.attributes import Attribute
from rules.actors.characteristics import KARMA_STEP, Trait


def choices(labels: Mapping[Any, str]) -> dict[str, str]:
    return {str(key): label for key, label in labels.items()}


KINDS = choices({kind: kind.title() for kind in Kind if kind not in (Kind.ATTACK, Kind.OPTION, Kind.BASIC)})
ATTRIBUTES = choices({attribute: attribute.title() for attribute in Attribute})
STATS = choices({stat: stat.label for stat in Stat})
SCOPES = choices(
    {scope: f"{scope.title()} rolls" for scope in Scope}
    | {Scope.TESTS: "Tests: all but initiative and recovery", Scope.ATTACKERS: "Attacks on the target"}
)
# What a standing bonus from a circle, an item or the GM can change.
_STEPS = (Scope.INITIATIVE, Scope.KNOCKDOWN, Scope.RECOVERY, Scope.ATTACK, Scope.DAMAGE, Scope.CASTING)
CHARACTERISTICS = STATS | choices({what: what.replace("_", " ").capitalize() for what in (*_STEPS, *Trait)})
CIRCLE_BONUSES = CHARACTERISTICS | {KARMA_STEP: "Karma step"}
AIMS = choices(
    {
        Aim.SELF: "The user",
        Aim.FOE: "A foe",
        Aim.ALLY: "An ally",
        Aim.ANYONE: "Anyone",
        Aim.AREA: "Whoever is in an area",
        Aim.ADJACENT: "Whoever is adjacent",
        Aim.FOES: "All foes in sight",
        Aim.WEAPON: "A weapon",
        Aim.MELEE_WEAPON: "A melee weapon",
        Aim.ARMOR: "A piece of armor",
        Aim.EFFECT: "A running effect",
        Aim.SPELL: "A spell to learn",
        Aim.SCRIPT: "A script to learn",
        Aim.SPIRIT: "A spirit to summon",
    }
)
DIFFICULTIES = choices(
    {
        Against.NOTHING: "Nothing: it always works",
        Against.PHYSICAL_DEFENSE: "Physical Defense (can be dodged)",
        Against.SPELL_DEFENSE: "Spell Defense",
        Against.SOCIAL_DEFENSE: "Social Defense",
        Against.NUMBER: "A fixed difficulty",
        Against.GM: "A difficulty that the GM sets",
        Against.SUMMONED: "The Spell Defense of the spirit to summon",
        Against.TRIGGER: "The result that it reacts to",
        Against.WEAPON_DAMAGE: "The weapon's damage step",
        Against.WEAPON_SPELL_DEFENSE: "The weapon's Spell Defense",
        Against.EFFECT_RANK: "The rank of the effect's magic",
        Against.FORGED: "What has been forged into it",
        Against.ARMOR_RATINGS: "The armor's two ratings together",
        Against.WEAVING: "The target's thread weaving step",
        Against.DEXTERITY: "The target's Dexterity step",
        Against.STRENGTH: "The target's Strength step",
        Against.TOUGHNESS: "The target's Toughness step",
        Against.PERCEPTION: "The target's Perception step",
        Against.WILLPOWER: "The target's Willpower step",
    }
)
EFFECTS = choices(
    {
        Does.STEPS: "Changes steps",
        Does.RESULTS: "Changes results",
        Does.ADJUST: "Changes a defense, armor or rating",
        Does.REPLACE: "Replaces a defense, armor or rating",
        Does.MARK: "Only marks the target",
    }
)
OUTCOMES = (
    choices({Does.NOTHING: "Only rolls", Does.DAMAGE: "Deals damage", Does.HEAL: "Heals"})
    | EFFECTS
    | choices(
        {
            Does.RECOVER: "Spends a recovery test, and heals the result",
            Does.FORGE: "Improves a weapon's damage for good",
            Does.DISPEL: "Ends an effect",
            Does.LEARN_SPELL: "Adds a spell to the grimoire",
            Does.LEARN_SCRIPT: "Learns a script",
            Does.DODGE: "Reacts: dodges an attack",
            Does.BALANCE: "Replaces Strength in knockdown tests",
            Does.MELEE: "Attacks with melee weapons",
            Does.MISSILE: "Attacks with missile weapons",
            Does.THROWN: "Attacks with thrown weapons",
            Does.UNARMED: "Attacks unarmed",
            Does.EXTRA_ATTACK: "Gives another attack",
            Does.INITIATIVE: "Can replace Dexterity in initiative",
            Does.SPRING: "Can add its rank to initiative",
            Does.MIGHT: "Can replace Strength in damage",
            Does.DURABILITY: "Raises the health ratings",
            Does.RITUAL: "Is the karma ritual",
            Does.WILLFORCE: "Replaces Willpower in spells' effects",
            Does.CAST: "Casts spells",
            Does.WEAVE: "Weaves threads",
            Does.MATRIX: "Holds a spell",
        }
    )
)
ARMORS = choices(
    {
        Resisted.PHYSICAL: "Physical armor",
        Resisted.MYSTIC: "Mystic armor",
        Resisted.NONE: "No armor",
        Resisted.STRAIN: "No armor, never wounds",
    }
)
# What is suggested for a condition that is made up on the spot.
USUAL_CHANGES = (
    *("All rolls", "Tests", "Test results", "Attack", "Attackers", "Damage", "Casting", "Initiative"),
    *(STATS[stat] for stat in list(Stat)[:5]),
    "Movement",
)
USUAL_SPANS = ("this round", "1 round", "3 rounds", "one roll", "10 minutes", "1 hour", "until ended")
WEAPON_KINDS = choices({kind: kind.title() for kind in Wielding})
WIELDED = choices({kind: f"Another {kind} attack" for kind in Wielding})
