"""A hero's sheet, laid out for the page."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from campaign.log.messages import term, worded
from characters.actors.actor import Actor
from characters.actors.equipment import load_of
from characters.models import Potion
from characters.sheets.gear import GearView, weapon_note
from characters.sheets.spells import Threads, step_name, threads_of
from rules.abilities.ability import Ability
from rules.abilities.basic import HALF_MAGIC, RECOVERY_KEY
from rules.abilities.schema import Against, Aim
from rules.abilities.summary import summary_of
from rules.abilities.terms import Kind, Scope, Stat
from rules.actors.from_sheet import is_rank
from rules.actors.spell_steps import next_step
from rules.actors.state import ActorState, Matrix
from rules.dice.rolls import Pool
from rules.editions.rulesets import Ruleset
from rules.resolution.legality import why_not_hold, why_not_recover


@dataclass(frozen=True)
class Rollable:
    ability: Ability
    pool: Pool | None
    effect_pool: Pool | None
    ruleset: Ruleset
    number: int | None = None  # The attribute's value, or the rank.
    note: str = ""
    part: str = ""  # Of the sheet, where its rank is written.

    @property
    def action(self) -> str:
        """What needs no target takes effect from the sheet. The rest is only rolled there."""
        ability = self.ability
        needs_a_difficulty = ability.definition.against is Against.GM and not ability.only_tells
        takes_effect = ability.is_used_on_a_turn and not (ability.only_rolls or needs_a_difficulty)
        return "use" if ability.definition.aim is Aim.SELF and takes_effect else "roll"

    @property
    def summary(self) -> str:
        return worded(summary_of(self.ability, self.ruleset))


@dataclass(frozen=True)
class Number:
    key: str
    label: str
    value: str
    reasons: str


@dataclass(frozen=True)
class SpellPage:
    rollable: Rollable
    in_matrix: bool
    threads: Threads
    next: Ability

    @property
    def next_name(self) -> str:
        return step_name(self.next)


class SheetView:
    def __init__(self, hero: Actor, state: ActorState | None = None) -> None:
        assert hero.written
        self.hero = hero
        self.character = hero.written
        self.state = state or hero.state

    @property
    def revision(self) -> object:
        """Changes with what is written on the sheet, and with the rules that it is read by."""
        return self.hero.derivation

    @property
    def steps_depend_on(self) -> tuple[object, ...]:
        """All that the sheet's steps and numbers show."""
        hero, now = self.hero, self.state
        threads = tuple(now.threads_in(spell.key) for spell in hero.spells)
        return (
            self.revision,
            now.parts,
            tuple(now.habits.items()),
            now.knocked_down,
            now.wounds,
            threads,
            hero.recovery_tests_left,
            self.why_not_recover,
        )

    def _rollable(self, ability: Ability, number: int | None = None) -> Rollable:
        return Rollable(
            ability,
            self.state.test_pool(ability),
            self.state.effect_pool(ability),
            self.state.ruleset,
            number,
            weapon_note(self.hero, ability),
            self._rank_rows.get(ability.key, ""),
        )

    def _by_key(self, key: str, number: int | None = None) -> Rollable:
        ability = self.hero.profile.ability(key)
        assert ability
        return self._rollable(ability, number)

    def _ranks(self, kind: Kind) -> list[Rollable]:
        abilities = self.hero.profile.abilities
        return [self._rollable(a, a.rank) for a in abilities if a.kind is kind and is_rank(a) and a.step]

    @property
    def attributes(self) -> list[Rollable]:
        assert self.hero.sheet
        return [self._by_key(attribute, value) for attribute, value in self.hero.sheet.attributes.items()]

    @property
    def half_magic(self) -> list[Rollable]:
        return [self._rollable(a) for a in self.hero.profile.abilities if a.key.startswith(HALF_MAGIC)]

    @property
    def reflexes(self) -> list[Rollable]:
        return [self._by_key(Scope.INITIATIVE), self._by_key(Scope.KNOCKDOWN)]

    @property
    def recovery(self) -> Rollable:
        return self._by_key(RECOVERY_KEY)

    @property
    def why_not_recover(self) -> str:
        return worded(why_not_recover(self.hero.alone, self.hero.id, by_resting=True))

    @cached_property
    def talents(self) -> list[Rollable]:
        return self._ranks(Kind.TALENT)

    @cached_property
    def skills(self) -> list[Rollable]:
        return self._ranks(Kind.SKILL)

    @cached_property
    def knacks_and_charms(self) -> list[Rollable]:
        kinds = (Kind.KNACK, Kind.CHARM, Kind.TRAIT)
        own = (a for a in self.hero.profile.abilities if a.kind in kinds and not a.is_interaction_test)
        return [
            self._rollable(ability) for ability in {ability.deed_key: ability for ability in own}.values()
        ]

    @cached_property
    def gear(self) -> GearView:
        return GearView(self.hero)

    @property
    def summarized(self) -> list[Rollable]:
        """Each once, and none that only rolls."""
        every = (*self.talents, *self.unrolled, *self.skills, *self.knacks_and_charms)
        return list({one.ability.plain_name: one for one in every if one.ability.definition.effects}.values())

    @property
    def unrolled(self) -> list[Rollable]:
        """Talents with a rank and no step: matrices, Durability, the karma ritual."""
        return [self._rollable(a, a.rank) for a in self.hero.profile.abilities if is_rank(a) and not a.step]

    @cached_property
    def weapons(self) -> list[Rollable]:
        return [self._by_key(weapon.id) for weapon in self.hero.profile.weapons]

    @cached_property
    def grimoire(self) -> list[SpellPage]:
        now = self.state
        return [
            SpellPage(
                self._rollable(spell), now.holds(spell.key), threads_of(now, spell), next_step(now, spell)
            )
            for spell in self.hero.spells
        ]

    @cached_property
    def _rank_rows(self) -> dict[str, str]:
        """The list that each talent or skill is written in. One that an item grants is in none."""
        lists = {"talent": self.character.talent_set, "skill": self.character.skill_set}
        return {str(row.pk): name for name, rows in lists.items() for row in rows.all()}

    @property
    def matrices(self) -> list[tuple[Matrix, set[str]]]:
        """Each with the keys of the spells that it could hold, if it held no other."""
        alone = replace(self.state, matrices=())
        return [
            (matrix, {spell.key for spell in self.hero.spells if not why_not_hold(alone, matrix, spell.key)})
            for matrix in self.hero.matrices
        ]

    @cached_property
    def numbers(self) -> list[Number]:
        """Everything on the sheet that is not rolled."""
        profile, word = self.hero.profile, self.hero.campaign.rules.word
        figures = {stat: self.state.stat(stat) for stat in Stat}
        numbers = [
            Number(stat, term(word(stat.label)), str(f.value), worded(f.explained))
            for stat, f in figures.items()
        ]
        moved, reasons = self.state.movement, dict(profile.explained)
        if moved and moved.modifiers:
            reasons["movement"] += tuple(modifier.called for modifier in moved.modifiers)
        plain = {
            "movement": (_("Yards a round"), moved and moved.value),
            "flight": (_("Yards flying"), profile.flight),
            "karma": (_("Karma pool, D%(sides)s") % {"sides": profile.karma_die}, profile.karma),
            "recovery_tests": (_("Recovery tests"), profile.recovery_tests),
            "carrying": (_("Pounds to carry"), profile.carrying),
        }
        return numbers + [
            Number(key, label, worded(f"{value:g}"), worded(reasons[key]))
            for key, (label, value) in plain.items()
            if value is not None
        ]

    @cached_property
    def potions(self) -> list[Potion]:
        return [potion for potion in self.character.potion_set.all() if potion.quantity]

    @cached_property
    def load(self) -> Decimal:
        return load_of(self.character)

    @property
    def health_left(self) -> int | None:
        return self.state.health_left

    @property
    def unconsciousness(self) -> int:
        return self.state.stat(Stat.UNCONSCIOUSNESS).value

    @property
    def death(self) -> int:
        return self.state.stat(Stat.DEATH).value
