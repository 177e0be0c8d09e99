"""The game's nouns, which the abilities' vocabulary refers to."""

from enum import StrEnum


class Stat(StrEnum):
    PHYSICAL_DEFENSE = "physical_defense"
    SPELL_DEFENSE = "spell_defense"
    SOCIAL_DEFENSE = "social_defense"
    PHYSICAL_ARMOR = "physical_armor"
    MYSTIC_ARMOR = "mystic_armor"
    WOUND_THRESHOLD = "wound_threshold"
    UNCONSCIOUSNESS = "unconsciousness"
    DEATH = "death"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


MOVEMENT = "movement"


class Tally(StrEnum):
    """Small counts, which are nothing until an effect adds to them."""

    IGNORED_WOUNDS = "ignored_wounds"
    FELT_WOUNDS = "felt_wounds"  # They cost steps as wounds do, and go with the effect.
    FURY = "fury"  # So many wounds add a step, where they would cost one.
    EXTRA_ACTIONS = "extra_actions"
    RECOVERY_TESTS = "recovery_tests"
    SUCCESSES_NEEDED = "successes_needed"  # More of them, to affect the bearer.
    SUCCESS_STEPS = "success_steps"  # What each extra success adds to damage against the bearer.
    PIERCING = "piercing"  # The bearer defeats armor with so many successes fewer.
    TOPPLING = "toppling"  # On the difficulty of the knockdown tests that the bearer causes.
    SUFFERED = "suffered"  # Steps of the damage that is rolled against the bearer alone.
    UNAVOIDABLE = "unavoidable"  # Above 0, nobody dodges the bearer.
    SHATTER_THRESHOLD = "shatter_threshold"
    POTENCY = "potency"  # Steps of the bearer's poison.
    DODGERS = "dodgers"  # Steps for those who react to the bearer's attacks.
    CASTERS = "casters"  # Steps for spells at the bearer, from those who are not under the same.
    VOIDED_KARMA = "voided_karma"  # In so many of the bearer's next rolls with karma, it gives no die.
    EXPOSED = "exposed"  # Steps for tests against the bearer, by whoever left it in secret.
    CORRUPTION = "corruption"  # It is only counted.
    ATTITUDE = "attitude"  # Degrees, toward the party.
    GOODWILL = "goodwill"  # The same, but only up to Friendly.


# What a modifier can change besides rolls.
FIGURES = frozenset({*Stat, MOVEMENT, *Tally})
ACTIONS = "actions"  # Every test but those of damage, effect, initiative and recovery.
TALENTS = "talents"  # Every test that rests on one.


class Scope(StrEnum):
    """The kinds of roll that a modifier can reach."""

    ALL = "all"
    TESTS = "tests"  # All but initiative and recovery.
    ATTACK = "attack"
    ATTACKERS = "attackers"  # Others' attacks on the bearer.
    CASTING = "casting"
    DAMAGE = "damage"
    INITIATIVE = "initiative"
    KNOCKDOWN = "knockdown"
    RECOVERY = "recovery"


class Kind(StrEnum):
    ATTACK = "attack"
    TALENT = "talent"
    SKILL = "skill"
    KNACK = "knack"
    SPELL = "spell"
    POWER = "power"
    CHARM = "charm"
    TRAIT = "trait"  # It comes with a race, with a discipline's circle, or with being a hero.
    CONDITION = "condition"
    OPTION = "option"
    BASIC = "basic"  # What anyone can do: roll an attribute, recover, stand up.


class Wielding(StrEnum):
    MELEE = "melee"
    MISSILE = "missile"
    THROWN = "thrown"
    UNARMED = "unarmed"

    @property
    def tags(self) -> tuple[str, str]:
        return self.value, "close" if self in (Wielding.MELEE, Wielding.UNARMED) else "ranged"


class Resisted(StrEnum):
    PHYSICAL = "physical_armor"
    MYSTIC = "mystic_armor"
    NONE = "none"
    STRAIN = "strain"  # No armor, and never a wound.
