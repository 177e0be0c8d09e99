"""A draft's choices, read against the campaign's catalogue and its rules of creation."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from campaign.language.names import named
from campaign.log.messages import term, worded
from campaign.models import Campaign
from characters.catalogue import disciplines as taught_by
from characters.catalogue.curriculum import Curriculum
from characters.catalogue.lookup import Catalogue
from characters.catalogue.names import name_key
from characters.catalogue.secrecy import secret_abilities
from characters.models import Ability, ArmorType, Discipline, Race, WeaponType
from characters.models.listed import Listed
from characters.models.origins import Offer
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.limits import MAX_ATTRIBUTE, MAX_RANK
from rules.messages import msg, word
from rules.progression import creation, higher_circles
from rules.progression.creation import Budget

Row = TypeVar("Row", bound=Listed)


class Stage(StrEnum):
    RACE = "race"
    DISCIPLINE = "discipline"
    ATTRIBUTES = "attributes"
    TALENTS = "talents"
    SKILLS = "skills"
    SPELLS = "spells"
    GEAR = "gear"
    FINISH = "finish"

    @property
    def label(self) -> str:
        return str(_STAGE_NAMES[self][0])

    @property
    def in_a_sentence(self) -> str:
        return str(_STAGE_NAMES[self][1])


_STAGE_NAMES = {
    Stage.RACE: (gettext_lazy("Race"), pgettext_lazy("builder stage", "race")),
    Stage.DISCIPLINE: (gettext_lazy("Discipline"), pgettext_lazy("builder stage", "discipline")),
    Stage.ATTRIBUTES: (gettext_lazy("Attributes"), pgettext_lazy("builder stage", "attributes")),
    Stage.TALENTS: (gettext_lazy("Talents"), pgettext_lazy("builder stage", "talents")),
    Stage.SKILLS: (gettext_lazy("Skills"), pgettext_lazy("builder stage", "skills")),
    Stage.SPELLS: (gettext_lazy("Spells"), pgettext_lazy("builder stage", "spells")),
    Stage.GEAR: (gettext_lazy("Gear"), pgettext_lazy("builder stage", "gear")),
    Stage.FINISH: (pgettext_lazy("builder stage", "Finish"), pgettext_lazy("builder stage", "finish")),
}


@dataclass
class SkillChoice:
    id: str  # Knowledge can be taken twice.
    key: str
    rank: int = 1
    speciality: str = ""


@dataclass
class Choices:
    """Rows are named by their keys, which outlast the GM's corrections."""

    ruleset: str = ""
    name: str = ""
    race: str = ""
    discipline: str = ""
    attributes: dict[Attribute, int] = field(default_factory=dict)  # As bought, without the race's figure.
    talents: dict[str, int] = field(default_factory=dict)
    skills: list[SkillChoice] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    touched: set[Stage] = field(default_factory=set)  # The other stages follow the suggestions.
    circle: int = 1
    legend: int | None = None  # To spend, in place of the circle's usual budget.


@dataclass(frozen=True)
class Fault:
    stage: Stage
    text: str


def above_the_highest(ability: Ability, rank: int) -> str:
    return gettext("%(ability)s starts at rank %(rank)s at most.") % {"ability": named(ability), "rank": rank}


def _overspent(budget: Budget) -> str:
    return gettext("%(spent)s %(what)s are spent, and there are %(total)s.") % {
        "spent": worded(f"{budget.spent:,}"),
        "what": term(budget.name),
        "total": worded(f"{budget.total:,}"),
    }


class Build:
    def __init__(self, campaign: Campaign, choices: Choices, *, waived: bool = False) -> None:
        assert campaign.rules.creation
        assert campaign.rules.advancement
        self.campaign, self.choices, self.waived = campaign, choices, waived
        self.creation, self.advancement = campaign.rules.creation, campaign.rules.advancement
        self.catalogue = Catalogue(campaign)
        # By discipline and circle, since a tap can change either.
        self._curricula: dict[tuple[str, int], Curriculum] = {}
        self._spells: dict[tuple[str, int], dict[str, Ability]] = {}

    def _listed(self, model: type[Row], **where: str) -> dict[str, Row]:
        rows = model.open_to(self.campaign).exclude(pk__in=secret_abilities(self.campaign))
        return {row.key: row for row in rows.filter(**where)}

    @cached_property
    def races(self) -> dict[str, Race]:
        return self._listed(Race)

    @cached_property
    def disciplines(self) -> dict[str, Discipline]:
        return self._listed(Discipline)

    @cached_property
    def all_talents(self) -> dict[str, Ability]:
        return self._listed(Ability, kind=Kind.TALENT)

    @cached_property
    def all_skills(self) -> dict[str, Ability]:
        return self._listed(Ability, kind=Kind.SKILL)

    @cached_property
    def all_gear(self) -> dict[str, WeaponType | ArmorType]:
        return {**self._listed(WeaponType), **self._listed(ArmorType)}

    @property
    def race(self) -> Race | None:
        return self.races.get(self.choices.race)

    @property
    def discipline(self) -> Discipline | None:
        return self.disciplines.get(self.choices.discipline)

    @property
    def stages(self) -> list[Stage]:
        """Those that can be opened so far."""
        if not (self.race and self.discipline):
            return [Stage.RACE, Stage.DISCIPLINE] if self.race else [Stage.RACE]
        return [stage for stage in Stage if stage is not Stage.SPELLS or self.discipline.casts_spells]

    @property
    def race_figures(self) -> dict[Attribute, int]:
        return {attribute: getattr(self.race, attribute, 0) for attribute in Attribute}

    @property
    def bought(self) -> dict[Attribute, int]:
        return dict.fromkeys(Attribute, creation.ordinary(self.creation)) | self.choices.attributes

    @property
    def values(self) -> dict[Attribute, int]:
        race = self.race_figures
        return {a: min(MAX_ATTRIBUTE, max(1, race[a] + bought)) for a, bought in self.bought.items()}

    def can_buy(self, attribute: Attribute, bought: int) -> bool:
        possible = 1 <= self.race_figures[attribute] + bought <= MAX_ATTRIBUTE
        return possible and (self.waived or bought in creation.for_sale(self.creation))

    @property
    def highest_rank(self) -> int:
        return MAX_RANK if self.waived else self.creation.highest_rank

    @property
    def highest_talent_rank(self) -> int:
        return MAX_RANK if self.circle > 1 else self.highest_rank

    @property
    def circle(self) -> int:
        return self.choices.circle

    @property
    def curriculum(self) -> Curriculum | None:
        key = self.choices.discipline, self.circle
        if self.discipline and key not in self._curricula:
            self._curricula[key] = Curriculum(self.catalogue, self.discipline, self.circle)
        return self._curricula.get(key)

    @property
    def taught(self) -> list[tuple[Ability, Offer]]:
        return list(self.curriculum.offers.items()) if self.curriculum else []

    @property
    def free_talents(self) -> list[Ability]:
        return self.curriculum.free if self.curriculum else []

    @property
    def talents(self) -> list[tuple[Ability, int]]:
        """Those that cost ranks."""
        known, free = self.all_talents, [talent.key for talent, offer in self.taught if offer.kind == "free"]
        return [(known[k], n) for k, n in self.choices.talents.items() if k in known and k not in free]

    @property
    def skills(self) -> list[tuple[Ability, SkillChoice]]:
        return [(self.all_skills[s.key], s) for s in self.choices.skills if s.key in self.all_skills]

    @property
    def spells_on_offer(self) -> dict[str, Ability]:
        key = self.choices.discipline, self.circle
        if self.discipline and key not in self._spells:
            spells = taught_by.spells_of(self.campaign, self.discipline, self.circle)
            self._spells[key] = {spell.key: spell for spell in spells}
        return self._spells.get(key, {})

    @property
    def spells(self) -> list[Ability]:
        offered = self.spells_on_offer
        return [offered[key] for key in self.choices.spells if key in offered]

    @property
    def gear(self) -> list[WeaponType | ArmorType]:
        return [self.all_gear[key] for key in self.choices.gear if key in self.all_gear]

    @property
    def silver_left(self) -> Decimal:
        """No table says what a hero of a higher circle owns, so their gear is free."""
        spent = sum((row.price_silver for row in self.gear if self.circle == 1), Decimal())
        return self.creation.silver - spent

    @property
    def talents_cost(self) -> int:
        taught = self.curriculum.taught(dict(self.talents)) if self.curriculum else []
        return higher_circles.talents_cost(self.creation, taught)

    @property
    def spells_cost(self) -> int:
        free = creation.spell_budget(self.values[Attribute.PERCEPTION], 0).total
        return higher_circles.spells_cost(self.advancement, (spell.circle for spell in self.spells), free)

    @property
    def legend(self) -> Budget:
        """Above the first circle, it stands in for the budgets of talent ranks and spell circles."""
        typed = self.choices.legend
        total = higher_circles.legend_budget(self.circle) if typed is None else typed
        return Budget(word("legend points"), total, self.talents_cost + self.spells_cost)

    @property
    def options(self) -> Budget:
        held, curriculum = dict(self.talents), self.curriculum
        assert curriculum
        taken = sum(talent in held for talent in curriculum.options)
        limited = higher_circles.limits_options(self.advancement)
        total = self.circle if limited else taken + len(curriculum.picks_left(held))
        return Budget(word("talent options"), total, taken)

    @property
    def budgets(self) -> dict[Stage, list[Budget]]:
        names = {name_key(name, Kind.SKILL): name for name, _ in self.creation.skills}
        skill_ranks = Counter[str]()
        for skill, choice in self.skills:
            skill_ranks[names.get(skill.key, skill.name)] += choice.rank
        circles = sum(spell.circle for spell in self.spells)
        budgets = {
            Stage.ATTRIBUTES: [creation.attribute_budget(self.creation, self.bought)],
            Stage.TALENTS: [creation.talent_budget(self.creation, sum(rank for _, rank in self.talents))],
            Stage.SKILLS: creation.skill_budgets(self.creation, skill_ranks),
            Stage.SPELLS: [creation.spell_budget(self.values[Attribute.PERCEPTION], circles)],
        }
        if self.circle > 1 and self.curriculum:
            legend = self.legend
            budgets |= {Stage.TALENTS: [self.options, legend], Stage.SPELLS: [legend]}
        return {stage: budgets[stage] for stage in self.stages if stage in budgets}

    @property
    def each_budget(self) -> dict[Budget, Stage]:
        """Once each, with the first stage that spends it."""
        first: dict[Budget, Stage] = {}
        for stage, budgets in self.budgets.items():
            first |= {budget: stage for budget in budgets if budget not in first}
        return first

    @property
    def faults(self) -> list[Fault]:
        """The limits that the draft breaks. Points may be left unspent."""
        found = [
            Fault(stage, _overspent(budget)) for budget, stage in self.each_budget.items() if budget.over
        ]
        not_for_sale = gettext("Points can't buy %(attribute)s %(value)s.")
        found += [
            Fault(
                Stage.ATTRIBUTES,
                not_for_sale % {"attribute": term(attribute.title()), "value": self.values[attribute]},
            )
            for attribute, bought in self.bought.items()
            if bought not in creation.for_sale(self.creation)
        ]
        ranks = {Stage.TALENTS: self.talents, Stage.SKILLS: [(s, choice.rank) for s, choice in self.skills]}
        found += [
            Fault(stage, above_the_highest(ability, self.creation.highest_rank))
            for stage, chosen in ranks.items()
            for ability, rank in chosen
            if rank > self.creation.highest_rank and (stage is Stage.SKILLS or self.circle == 1)
        ]
        found += [Fault(Stage.TALENTS, text) for text in self._circle_faults()]
        if self.silver_left < 0:
            words = gettext(
                "The gear costs %(over)s silver more than the %(silver)s that a hero starts with."
            )
            found.append(
                Fault(
                    Stage.GEAR,
                    words % {"over": worded(f"{-float(self.silver_left):g}"), "silver": self.creation.silver},
                )
            )
        untaught = (
            gettext("A first-circle %(discipline)s doesn't learn %(talent)s.")
            if self.circle == 1
            else gettext("A circle-%(circle)s %(discipline)s doesn't learn %(talent)s.")
        )
        adept = {"circle": self.circle, "discipline": named(self.discipline)}
        taught = [talent for talent, _ in self.taught]
        return found + [
            Fault(Stage.TALENTS, untaught % {**adept, "talent": named(talent)})
            for talent, _ in self.talents
            if talent not in taught
        ]

    def _circle_faults(self) -> list[str]:
        held, curriculum, found = dict(self.talents), self.curriculum, []
        if self.circle == 1 or not curriculum:
            return []
        if unmet := higher_circles.unmet_needs(self.advancement, self.circle, curriculum.taught(held)):
            missing = tuple(need.called for need in unmet)
            found.append(
                worded(msg("Circle {circle} still needs {missing}.", circle=self.circle, missing=missing))
            )
        taken = [curriculum.offers[talent].circle for talent in curriculum.options if talent in held]
        placed = self.circle - len(higher_circles.open_circles(self.circle, taken))
        if higher_circles.limits_options(self.advancement) and placed < len(taken) <= self.circle:
            found.append(
                gettext("Too many options come from the later circles. Swap one for an earlier one.")
            )
        return found
