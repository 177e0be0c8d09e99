"""A hero's sheet, laid out for the page."""

from dataclasses import dataclass
from functools import cached_property

from characters.beings import Being, Matrix
from characters.vocabulary import describe
from rules.abilities import SUPPORTING, Ability, Aim, Does, Kind, Scope, Stat
from rules.attributes import Attribute
from rules.figures import Figure
from rules.heroes import is_rank
from rules.repertoire import RECOVERY_KEY
from rules.rolls import Pool


@dataclass(frozen=True)
class Rollable:
    ability: Ability
    pool: Pool | None
    effect_pool: Pool | None
    number: int | None = None  # The attribute's value, or the rank.

    @property
    def action(self) -> str:
        """What needs no target takes effect from the sheet. The rest is only rolled there."""
        mechanics = self.ability.mechanics
        only_rolls = mechanics.does is Does.NOTHING or mechanics.does in SUPPORTING
        return "use" if mechanics.aim is Aim.SELF and not only_rolls else "roll"

    @property
    def summary(self) -> str:
        return describe(self.ability.mechanics)


@dataclass(frozen=True)
class SpellPage:
    rollable: Rollable
    in_matrix: bool
    woven: int


class SheetView:
    def __init__(self, hero: Being) -> None:
        assert hero.character
        self.hero = hero
        self.character = hero.character
        self.fighter = hero.fighter

    def _rollable(self, ability: Ability, number: int | None = None) -> Rollable:
        return Rollable(ability, self.fighter.test_pool(ability), self.fighter.effect_pool(ability), number)

    def _by_key(self, key: str, number: int | None = None) -> Rollable:
        ability = self.hero.profile.ability(key)
        assert ability
        return self._rollable(ability, number)

    def _ranks(self, kind: Kind) -> list[Rollable]:
        abilities = self.hero.profile.abilities
        return [self._rollable(a, a.rank) for a in abilities if a.kind is kind and is_rank(a) and a.step]

    @property
    def attributes(self) -> list[Rollable]:
        return [self._by_key(attribute, getattr(self.character, attribute)) for attribute in Attribute]

    @property
    def reflexes(self) -> list[Rollable]:
        return [self._by_key(Scope.INITIATIVE), self._by_key(Scope.KNOCKDOWN)]

    @property
    def recovery(self) -> Rollable:
        return self._by_key(RECOVERY_KEY)

    @property
    def why_not_recover(self) -> str | None:
        return self.hero.why_not_recover(by_resting=True)

    @cached_property
    def talents(self) -> list[Rollable]:
        return self._ranks(Kind.TALENT)

    @cached_property
    def skills(self) -> list[Rollable]:
        return self._ranks(Kind.SKILL)

    @cached_property
    def weapons(self) -> list[Rollable]:
        return [self._by_key(weapon.id) for weapon in self.hero.profile.weapons]

    @cached_property
    def grimoire(self) -> list[SpellPage]:
        return [
            SpellPage(self._rollable(spell), self.hero.holds(spell.key), len(self.hero.woven(spell.key)))
            for spell in self.hero.spells
        ]

    @property
    def matrices(self) -> list[tuple[Matrix, str]]:
        return [(matrix, str(matrix.holds)) for matrix in self.hero.matrices]

    @cached_property
    def stats(self) -> dict[str, Figure]:
        return {stat.label: self.fighter.stat(stat) for stat in Stat}

    @property
    def health_left(self) -> int:
        return max(0, self.fighter.falls_at - self.hero.body.damage)

    @property
    def unconsciousness(self) -> int:
        return self.fighter.stat(Stat.UNCONSCIOUSNESS).value

    @property
    def death(self) -> int:
        return self.fighter.stat(Stat.DEATH).value
