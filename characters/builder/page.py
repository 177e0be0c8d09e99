"""A draft, laid out for the builder's pages."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext, gettext_lazy

from campaign.language.names import named
from campaign.log.messages import term, worded
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.builder.build import Build, Fault, Stage
from characters.builder.drafts import preview
from characters.builder.suggestions import SUGGESTED
from characters.catalogue.names import name_key
from characters.catalogue.translations import in_edition, shown_range
from characters.models import Ability, ArmorType, Race, WeaponType
from characters.sheets.services import may_write_figures
from rules.abilities.terms import Kind, Stat
from rules.actors.attributes import Attribute
from rules.actors.from_sheet import is_rank
from rules.dice.modifiers import Figure, signed
from rules.limits import MAX_RANK
from rules.progression import advancement, creation
from rules.progression.creation import Budget

_GEAR_GROUPS = {
    "melee": gettext_lazy("Melee weapons"),
    "missile": gettext_lazy("Missile weapons"),
    "thrown": gettext_lazy("Thrown weapons"),
    "armor": gettext_lazy("Armor"),
    "shield": gettext_lazy("Shields"),
}
_GIVES = {
    Attribute.DEXTERITY: Stat.PHYSICAL_DEFENSE,
    Attribute.TOUGHNESS: Stat.UNCONSCIOUSNESS,
    Attribute.PERCEPTION: Stat.SPELL_DEFENSE,
    Attribute.WILLPOWER: Stat.MYSTIC_ARMOR,
    Attribute.CHARISMA: Stat.SOCIAL_DEFENSE,
}
_SHORT = {
    Attribute.DEXTERITY: gettext_lazy("Dex"),
    Attribute.STRENGTH: gettext_lazy("Str"),
    Attribute.TOUGHNESS: gettext_lazy("Tou"),
    Attribute.PERCEPTION: gettext_lazy("Per"),
    Attribute.WILLPOWER: gettext_lazy("Wil"),
    Attribute.CHARISMA: gettext_lazy("Cha"),
}
_TAUGHT_AS = {
    "discipline": gettext_lazy("Discipline talents"),
    "free": gettext_lazy("Free talents"),
    "option": gettext_lazy("Other talents"),
}


@dataclass(frozen=True)
class Stepper:
    change: str
    key: str
    name: str
    number: int
    step: str
    can_lower: bool
    can_raise: bool
    remark: str = ""
    group: str = ""
    gives: str = ""
    speciality: str | None = None  # None has no field for one.


class BuilderPage:
    highest_circle = MAX_RANK

    def __init__(self, seat: Seat, build: Build, stage: Stage) -> None:
        self.seat, self.build, self.stage = seat, build, stage
        self.rules = seat.campaign.rules

    @cached_property
    def hero(self) -> Actor:
        return preview(self.seat, self.build)

    @cached_property
    def faults(self) -> list[Fault]:
        return self.build.faults

    @property
    def trail(self) -> list[tuple[Stage, bool, bool]]:
        """Each stage, whether it is open yet, and whether it breaks a limit."""
        open_stages, faulty = self.build.stages, {fault.stage for fault in self.faults}
        shown = open_stages if Stage.FINISH in open_stages else list(Stage)
        return [(stage, stage in open_stages, stage in faulty) for stage in shown]

    @property
    def can_revert(self) -> bool:
        return self.stage in SUGGESTED and self.stage in self.build.choices.touched

    @property
    def neighbors(self) -> dict[str, Stage | None]:
        stages: list[Stage | None] = [None, *self.build.stages, None]
        here = stages.index(self.stage)
        return {"back": stages[here - 1], "next": stages[here + 1]}

    @property
    def budgets(self) -> list[Budget]:
        """A budget with nothing in it needs no mention until it is overspent."""
        return [b for b in self.build.budgets.get(self.stage, []) if b.total or b.spent]

    @property
    def unspent(self) -> list[tuple[Stage, Budget]]:
        return [(stage, budget) for budget, stage in self.build.each_budget.items() if budget.left > 0]

    @property
    def may_choose_circle(self) -> bool:
        return may_write_figures(self.seat)

    @property
    def options(self) -> list[tuple[Ability, int, bool]]:
        """Each, the circle that first offers it, and whether it is picked. The first circle has steppers."""
        curriculum, held = self.build.curriculum, self.build.choices.talents
        if self.build.circle == 1 or not curriculum:
            return []
        return [
            (talent, curriculum.offers[talent].circle, talent.key in held) for talent in curriculum.options
        ]

    @property
    def has_picks_left(self) -> bool:
        return bool(self.build.curriculum and self.build.curriculum.picks_left(dict(self.build.talents)))

    def _spell_price(self, circle: int) -> int:
        return circle if self.build.circle == 1 else advancement.spell_price(self.build.advancement, circle)

    def _dice(self, step: Figure | None) -> str:
        return f"{step.value} / {worded(self.rules.dice(step.value))}" if step else ""

    def _step_of(self, kind: Kind, name: str) -> str:
        steps = (a.step for a in self.hero.profile.abilities if (a.kind, a.name) == (kind, name))
        return self._dice(next(steps, None))

    @property
    def races(self) -> list[tuple[Race, str]]:
        def figures(race: Race) -> str:
            own = {str(_SHORT[attribute]): getattr(race, attribute) for attribute in Attribute}
            if self.build.creation.from_race_values:
                return ", ".join(f"{name}\xa0{value}" for name, value in own.items())
            return ", ".join(f"{name}\xa0{signed(n)}" for name, n in own.items() if n) or gettext(
                "No modifiers"
            )

        return [(race, figures(race)) for race in self.build.races.values()]

    def _given_by(self, attribute: Attribute) -> str:
        """Beside the stepper, since on a phone the whole preview is below the fold."""
        profile = self.hero.profile
        if attribute is Attribute.STRENGTH:
            return gettext("Carries %(weight)s lb") % {"weight": profile.carrying}
        stat = _GIVES[attribute]
        return f"{term(self.rules.word(stat.label))} {profile.stats[stat].value}"

    @property
    def attributes(self) -> list[Stepper]:
        build, rows = self.build, []
        for attribute, bought in build.bought.items():
            stuck, more = not build.can_buy(attribute, bought), build.can_buy(attribute, bought + 1)
            extra = creation.cost(build.creation, bought + 1) - creation.cost(build.creation, bought)
            rows.append(
                Stepper(
                    "attribute",
                    attribute,
                    term(attribute.title()),
                    build.values[attribute],
                    self._step_of(Kind.BASIC, attribute.title()),
                    can_lower=stuck or build.can_buy(attribute, bought - 1),
                    can_raise=stuck or more,
                    remark=gettext("next costs %(price)s") % {"price": extra} if more else "",
                    gives=self._given_by(attribute),
                )
            )
        return rows

    def _about(self, talent: Ability, rank: int) -> str:
        if self.build.circle == 1 or rank >= MAX_RANK:
            return term(talent.attribute.title())
        offer = dict(self.build.taught).get(talent)
        curriculum = self.build.curriculum
        taken_at = curriculum.taken_at(dict(self.build.talents)).get(talent) if curriculum else None
        price = advancement.talent_price(rank + 1, taken_at or (offer.circle if offer else 1))
        return gettext("next costs %(price)s") % {"price": worded(f"{price:,}")}

    @property
    def talents(self) -> list[Stepper]:
        build = self.build
        ranks = dict(build.talents)
        unpicked = [talent for talent, _, picked in self.options if not picked]
        kinds = {
            talent: offer.kind
            for talent, offer in build.taught
            if (talent in build.free_talents if offer.kind == "free" else talent not in unpicked)
        }
        kinds |= {talent: "option" for talent in ranks if talent not in kinds}
        return [
            Stepper(
                "talent",
                talent.key,
                talent.label,
                build.circle if kind == "free" else ranks.get(talent, 0),
                self._step_of(Kind.TALENT, talent.name),
                can_lower=talent in ranks,
                can_raise=kind != "free" and ranks.get(talent, 0) < build.highest_talent_rank,
                remark=term(talent.attribute.title())
                if kind == "free"
                else self._about(talent, ranks.get(talent, 0)),
                group=str(_TAUGHT_AS[kind]),
            )
            for talent, kind in sorted(kinds.items(), key=lambda pair: list(_TAUGHT_AS).index(pair[1]))
        ]

    @property
    def skills(self) -> list[Stepper]:
        broad = {name_key(name, Kind.SKILL) for name, _ in self.build.creation.skills}
        return [
            Stepper(
                "skill",
                choice.id,
                skill.label,
                choice.rank,
                self._step_of(Kind.SKILL, skill.learned(speciality=choice.speciality).name),
                can_lower=True,
                can_raise=choice.rank < self.build.highest_rank,
                remark=term(skill.attribute.title()),
                speciality=choice.speciality if skill.key in broad else None,
            )
            for skill, choice in self.build.skills
        ]

    @property
    def spells(self) -> list[tuple[Ability, bool, str, int, str]]:
        return [
            (
                spell,
                spell.key in self.build.choices.spells,
                in_edition(spell.summary, self.rules),
                self._spell_price(spell.circle),
                shown_range(spell.range),
            )
            for spell in self.build.spells_on_offer.values()
        ]

    @property
    def gear(self) -> list[tuple[WeaponType | ArmorType, bool]]:
        """Each thing, and whether the hero is too weak for it."""
        strength = self.build.values[Attribute.STRENGTH]
        return [(row, isinstance(row, WeaponType) and row.min_strength > strength) for row in self.build.gear]

    @property
    def gear_by_kind(self) -> dict[str, list[WeaponType | ArmorType]]:
        rows = self.build.all_gear.values()
        return {str(title): [row for row in rows if row.kind == kind] for kind, title in _GEAR_GROUPS.items()}

    @property
    def load(self) -> dict[str, object]:
        gear = self.build.gear
        return {"silver": sum(row.price_silver for row in gear), "pounds": sum(row.weight for row in gear)}

    @property
    def values(self) -> dict[str, int]:
        return {str(_SHORT[attribute]): value for attribute, value in self.build.values.items()}

    @property
    def characteristics(self) -> dict[str, object]:
        profile = self.hero.profile
        figures: dict[str, object] = {term(self.rules.word(s.label)): profile.stats[s].value for s in Stat}
        return figures | {
            gettext("Initiative step"): profile.initiative.value,
            gettext("Karma, %(die)s") % {"die": worded(f"D{profile.karma_die}")}: profile.karma,
            gettext("Recovery tests"): worded(f"{profile.recovery_tests:g}"),
            gettext("Yards a round"): profile.flight or profile.movement,
        }

    @property
    def steps(self) -> list[tuple[str, str]]:
        profile = self.hero.profile
        weapons = {weapon.id for weapon in profile.weapons}
        talents = [a for a in profile.abilities if a.kind is Kind.TALENT and is_rank(a) and a.step]
        harmful = [
            a for a in profile.abilities if a.key in weapons or (a.kind is Kind.SPELL and a.rolls_effect)
        ]
        ranked, damage = gettext("%(talent)s, rank %(rank)s"), gettext("%(attack)s damage")
        return [
            *(
                (ranked % {"talent": named(talent.name), "rank": talent.rank}, self._dice(talent.step))
                for talent in talents
            ),
            *(
                (damage % {"attack": named(ability.name)}, self._dice(ability.effect_step))
                for ability in harmful
            ),
        ]
