"""A hero or creature as the rules see it: fixed numbers, and the state that it is in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.abilities import Ability, Does, Scope, Stat
from rules.effects import Effect, roll_modifiers, under_effects
from rules.figures import Figure, Modifier
from rules.rolls import Pool
from rules.rulesets import Ruleset

_SPARED_WHEN_DOWN = frozenset({Scope.INITIATIVE, Scope.RECOVERY, Scope.KNOCKDOWN})
_LOWERED_WHEN_DOWN = frozenset({Stat.PHYSICAL_DEFENSE, Stat.SPELL_DEFENSE})
_HEALTH_WORDS = ("scratched", "hurt", "badly hurt", "near collapse")


class Status(StrEnum):
    ACTIVE = "active"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


@dataclass(frozen=True)
class Weapon:
    id: str
    name: str
    damage_step: int
    wielded_with: Does = Does.MELEE
    forged: int = 0
    spell_defense: int = 2


@dataclass(frozen=True)
class Profile:
    stats: Mapping[Stat, Figure]  # Without an unconsciousness rating, one fights until dead.
    initiative: Figure
    knockdown: Figure
    dexterity: int  # Breaks ties: a hero's value, a creature's step.
    abilities: tuple[Ability, ...]
    weapons: tuple[Weapon, ...] = ()
    actions: int = 1
    karma: int = 0
    recovery_tests: float = 0
    movement: int | None = None
    carrying: int | None = None
    notes: str = ""

    def ability(self, key: str) -> Ability | None:
        return next((ability for ability in self.abilities if ability.key == key), None)

    @property
    def dodge(self) -> Ability | None:
        return best(self.abilities, Does.DODGE)


def best(abilities: Iterable[Ability], does: Does) -> Ability | None:
    able = [ability for ability in abilities if ability.mechanics.does is does]
    return max(able, key=lambda ability: ability.step.value if ability.step else 0, default=None)


@dataclass(frozen=True)
class Fighter:
    ruleset: Ruleset
    profile: Profile
    damage: int = 0
    knocked_down: bool = False
    effects: tuple[Effect, ...] = ()
    has_dodged: bool = False

    @property
    def _down(self) -> Modifier:
        return Modifier("Knocked down", self.ruleset.knocked_down_penalty, passing=True)

    def stat(self, stat: Stat) -> Figure:
        figure = under_effects(self.profile.stats[stat], stat, self.effects)
        if self.knocked_down and stat in _LOWERED_WHEN_DOWN:
            return figure.plus(self._down)
        return figure

    def pool(self, step: Figure, scope: Scope | None, tags: Iterable[str] = ()) -> Pool:
        known_as = {Scope.ALL, scope or Scope.ALL, *(tag.casefold() for tag in tags)}
        step = step.plus(*roll_modifiers(self.effects, Does.STEPS, known_as))
        if self.knocked_down and scope not in _SPARED_WHEN_DOWN:
            step = step.plus(self._down)
        return self.ruleset.pool(step, roll_modifiers(self.effects, Does.RESULTS, known_as))

    def test_pool(self, ability: Ability, *tags: str) -> Pool | None:
        known_as = (ability.name, *ability.tags, *tags)
        return self.pool(ability.step, ability.scope, known_as) if ability.step else None

    def effect_pool(self, ability: Ability) -> Pool | None:
        scope = Scope.DAMAGE if ability.mechanics.does is Does.DAMAGE else None
        weapon = [weapon.id for weapon in self.profile.weapons if weapon.id == ability.key]
        return self.pool(ability.effect_step, scope, weapon) if ability.effect_step else None

    @property
    def initiative_pool(self) -> Pool:
        return self.pool(self.profile.initiative, Scope.INITIATIVE)

    @property
    def knockdown_pool(self) -> Pool:
        return self.pool(self.profile.knockdown, Scope.KNOCKDOWN)

    @property
    def falls_at(self) -> int:
        ratings = [stat for stat in (Stat.UNCONSCIOUSNESS, Stat.DEATH) if stat in self.profile.stats]
        return min(self.stat(stat).value for stat in ratings)

    def status_at(self, damage: int) -> Status:
        if damage >= self.stat(Stat.DEATH).value:
            return Status.DEAD
        return Status.UNCONSCIOUS if damage >= self.falls_at else Status.ACTIVE

    @property
    def status(self) -> Status:
        return self.status_at(self.damage)

    @property
    def health_in_words(self) -> str:
        if self.status is not Status.ACTIVE:
            return self.status.value
        return _HEALTH_WORDS[self.damage * len(_HEALTH_WORDS) // self.falls_at] if self.damage else "unhurt"
