"""Building the abilities that heroes and creatures have in common."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.abilities import Ability, Against, Aim, Does, Kind, Mechanics, Resisted, Scope
from rules.attributes import Attribute
from rules.figures import Figure

STAND_UP = Ability("stand", "Stand up", Kind.BASIC, Mechanics(does=Does.STAND))
RECOVERY_KEY = "recovery"


@dataclass(frozen=True)
class Learned:
    """A talent, skill, spell or power as it stands on a sheet or in a stat block."""

    key: str
    name: str
    kind: Kind
    mechanics: Mechanics
    rank: int = 1
    attribute: Attribute | None = None


def scope_of(mechanics: Mechanics) -> Scope | None:
    if mechanics.against is Against.PHYSICAL_DEFENSE:
        return Scope.ATTACK
    return _SCOPES.get(mechanics.does)


_SCOPES = {
    Does.MELEE: Scope.ATTACK,
    Does.MISSILE: Scope.ATTACK,
    Does.THROWN: Scope.ATTACK,
    Does.CAST: Scope.CASTING,
    Does.BALANCE: Scope.KNOCKDOWN,
    Does.RECOVER: Scope.RECOVERY,
}


def plain_roll(key: str, name: str, step: Figure, scope: Scope | None = None) -> Ability:
    return Ability(key, name, Kind.BASIC, step=step, scope=scope)


def recovery_test(step: Figure) -> Ability:
    mechanics = Mechanics(does=Does.RECOVER)
    return Ability(RECOVERY_KEY, "Recovery test", Kind.BASIC, mechanics, step, scope=Scope.RECOVERY)


def attack(
    key: str,
    name: str,
    step: Figure,
    damage: Figure,
    resisted: Resisted = Resisted.PHYSICAL,
    talent: str = "",
) -> Ability:
    mechanics = Mechanics(Aim.FOE, Against.PHYSICAL_DEFENSE, does=Does.DAMAGE, resisted=resisted)
    return Ability(key, name, Kind.ATTACK, mechanics, step, damage, scope=Scope.ATTACK, tags=(key, talent))


def trained(learned: Learned, step: Figure | None, effect_step: Figure) -> Ability:
    rolls_effect = learned.mechanics.does in (Does.DAMAGE, Does.HEAL)
    is_spell = learned.kind is Kind.SPELL
    return Ability(
        key=learned.key,
        name=learned.name,
        kind=learned.kind,
        mechanics=learned.mechanics,
        step=step,
        effect_step=effect_step if rolls_effect else None,
        rank=learned.rank,
        scope=Scope.CASTING if is_spell else scope_of(learned.mechanics),
        spell=learned.key if is_spell else "",
    )


def weavings(spell: Learned, weaving: Figure, talent: str = "") -> Iterator[Ability]:
    """The thread weaving tests that a spell can call for: a thread, and reattuning a matrix to it."""
    rules = spell.mechanics
    tests = [
        ("weave", "Weave", Aim.SELF, Does.THREAD, rules.threads and rules.weaving_difficulty),
        ("attune", "Reattune to", Aim.MATRIX, Does.ATTUNE, rules.reattuning_difficulty),
    ]
    for prefix, verb, aim, does, difficulty in tests:
        if difficulty:
            mechanics = Mechanics(aim, Against.NUMBER, difficulty, does)
            key, name = f"{prefix}:{spell.key}", f"{verb} {spell.name}"
            yield Ability(key, name, Kind.TALENT, mechanics, weaving, tags=(talent,), spell=spell.key)
