"""All that a hero could buy next. The page lists these, and the action looks one up by its key."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial

from campaign.actions.context import Act
from campaign.language.names import named
from campaign.log.messages import worded
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.advancement.circles import CircleProgress, give_free_talents, standings
from characters.advancement.knacks import knacks_on_offer
from characters.advancement.ranks import Ranks
from characters.advancement.talents import TalentTerms
from characters.advancement.thread_items import known_items
from characters.catalogue import disciplines as taught_by
from characters.catalogue.lookup import Catalogue
from characters.catalogue.secrecy import public_abilities
from characters.models import Ability, Discipline, Knack, Raise, Skill, Spell, Talent, Training
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.downtime import training
from rules.downtime.training import Effort
from rules.limits import MAX_ATTRIBUTE, MAX_RANK
from rules.messages import Message, Text, msg, name_of, plural
from rules.progression import advancement


@dataclass(frozen=True)
class Purchase:
    key: str  # It names the rank too, so that a tap on a stale page can't buy the one after.
    name: str
    called: Message
    price: int
    make: Callable[[], None]
    to: int = 1  # The rank, value or circle that it gives.
    obstacle: Message | None = None  # Only the GM gets past it.
    series: str = ""  # The same for each rank, value or circle of one thing.
    by_versatility: bool = False
    about: Ability | None = None  # For the page to say what it does.
    subject: str = ""  # What a plan names: the same for each rank, whether the hero has any or not.
    effort: Effort | None = None  # None for what takes no training.
    speciality: str = ""
    name_to_pick: str = ""  # In a long list, which has the English name too.

    @property
    def title(self) -> str:
        return worded(self.called)


def _at_circle(discipline: str, circle: int) -> Message:
    return msg("{discipline}, circle {circle}", discipline=name_of(discipline), circle=circle)


def _at_rank(ability: Text, rank: int) -> Message:
    return msg("{ability}, rank {rank}", ability=ability, rank=rank)


def _with_speciality(ability: Ability, speciality: str) -> Message:
    name = name_of(ability.name)
    return msg("{ability} ({speciality})", ability=name, speciality=speciality) if speciality else name


def _subject(row: Talent | Skill, among: Sequence[Talent | Skill]) -> str:
    """The same before it is learnt and after. Only matrices can be held twice."""
    alike = [one for one in among if (one.ability.key, one.speciality) == (row.ability.key, row.speciality)]
    place = alike.index(row) if row in alike else 0
    return f"{row._meta.model_name}:{row.ability.key}:{place}:{row.speciality}"


class Offers:
    """Made of the sheet's own rows and never of its steps, so that no bonus can change a price.

    Once a purchase is made, the next needs new offers.
    """

    def __init__(self, buyer: Seat, catalogue: Catalogue, held: Ranks, speciality: str = "") -> None:
        self.buyer, self.catalogue, self.held = buyer, catalogue, held
        self.campaign, self.character = catalogue.campaign, held.character
        self.rules = self.campaign.rules.advancement
        self.speciality = speciality  # Of a new skill.

    def _of_kind(self, name: str) -> Iterator[Purchase]:
        kinds = {
            "circle": [self.circles],
            "discipline": [self.disciplines],
            "talent": [self.talents, self.new_talents],
            "skill": [self.skills, self.new_skills],
            "attribute": [self.attributes],
            "spell": [self.spells],
            "knack": [self.knacks],
            "thread": [self.threads],
        }
        for offers in kinds.get(name.partition(":")[0].removeprefix("new-"), ()):
            yield from offers()

    def find(self, key: str) -> Purchase | None:
        return next((purchase for purchase in self._of_kind(key) if purchase.key == key), None)

    def next_of(self, subject: str) -> Purchase | None:
        return next((one for one in self._of_kind(subject) if one.subject == subject), None)

    @cached_property
    def standings(self) -> list[CircleProgress]:
        return standings(self.catalogue, self.rules, self.held) if self.rules else []

    def next_circle(self, standing: CircleProgress) -> Purchase | None:
        row, name, circle = standing.training, standing.discipline.name, standing.training.circle + 1

        assert self.rules

        def make() -> None:
            self.held.raise_by(1, row, "circle", name)
            give_free_talents(self.catalogue, self.held, standing.discipline, circle)

        missing = tuple(need.called for need in standing.needs if not need.met)
        obstacle = (
            msg("Circle {circle} still needs {missing}.", circle=circle, missing=missing) if missing else None
        )
        if circle > MAX_RANK:
            return None
        return Purchase(
            f"circle:{row.pk}:{circle}",
            named(name),
            _at_circle(name, circle),
            0,
            make,
            circle,
            obstacle,
            str(row.pk),
            subject=f"circle:{standing.discipline.key}",
            effort=training.circle(self.rules, circle),
        )

    def circles(self) -> Iterator[Purchase]:
        return filter(None, map(self.next_circle, self.standings))

    def disciplines(self) -> Iterator[Purchase]:
        def make(new: Training) -> None:
            self.held.add(new)
            give_free_talents(self.catalogue, self.held, new.discipline, 1)

        if not self.rules:
            return
        followed, most = [s.discipline.key for s in self.standings], advancement.MOST_DISCIPLINES
        too_many = plural(
            "A hero follows {count} discipline at most.", "A hero follows {count} disciplines at most.", most
        )
        obstacle = too_many if len(followed) >= most else None
        for row in Discipline.open_to(self.campaign).exclude(key__in=followed):
            yield Purchase(
                f"discipline:{row.pk}",
                row.label,
                _at_circle(str(row), 1),
                0,
                partial(make, new := Training(character=self.character, discipline=row)),
                obstacle=obstacle,
                series=str(new.pk),
                subject=f"discipline:{row.key}",
                name_to_pick=row.label_to_pick,
                effort=training.discipline(
                    self.rules, sum(o.circle == 1 and o.kind == "discipline" for o in row.offers.values())
                ),
            )

    @cached_property
    def talent_terms(self) -> TalentTerms:
        assert self.rules
        return TalentTerms(self.catalogue, self.rules, self.held, self.standings)

    @cached_property
    def _free(self) -> set[str]:
        return {t.key for standing in self.standings for t, offer in standing.taught if offer.kind == "free"}

    def _next_rank(
        self, row: Talent | Skill, price: int, effort: Effort, obstacle: Message | None
    ) -> Purchase:
        ability, rank = self.catalogue.current(row.ability), row.rank + 1
        suffix = f" ({row.speciality})" if row.speciality else ""
        return Purchase(
            f"{row._meta.model_name}:{row.pk}:{rank}",
            ability.label + suffix,
            _at_rank(_with_speciality(ability, row.speciality), rank),
            price,
            partial(self.held.raise_by, 1, row, "rank", ability.name),
            rank,
            obstacle,
            str(row.pk),
            subject=_subject(row, self.held.talents if isinstance(row, Talent) else self.held.skills),
            effort=effort,
            speciality=row.speciality,
        )

    def talents(self) -> Iterator[Purchase]:
        for row in self.held.talents if self.rules else ():
            if row.rank < MAX_RANK:
                obstacle = msg("It rises with the circle.") if row.ability.key in self._free else None
                yield self._next_rank(
                    row, self.talent_terms.price(row.ability, row.rank + 1), training.TALENT, obstacle
                )

    def new_talents(self) -> Iterator[Purchase]:
        known = [row.ability.key for row in self.held.talents]
        talents = public_abilities(self.campaign).filter(kind=Kind.TALENT).exclude(key__in=known)
        for talent in talents if self.rules else ():
            is_free = msg("It rises with the circle.") if talent.key in self._free else None
            yield Purchase(
                f"new-talent:{talent.pk}",
                talent.label,
                _at_rank(name_of(talent.name), 1),
                self.talent_terms.price(talent, 1),
                partial(self.held.add, new := Talent(character=self.character, ability=talent)),
                series=str(new.pk),
                obstacle=is_free or self.talent_terms.why_not_learn(talent),
                by_versatility=self.talent_terms.is_foreign(talent.key),
                name_to_pick=talent.label_to_pick,
                subject=_subject(new, ()),
                effort=training.TALENT,
            )

    def skills(self) -> Iterator[Purchase]:
        for row in self.held.skills:
            if self.rules and row.rank < MAX_RANK:
                highest = self.rules.highest_skill_rank
                obstacle = msg("Skills stop at rank {rank}.", rank=highest) if row.rank >= highest else None
                circle = self.catalogue.current(row.ability).circle
                yield self._next_rank(
                    row,
                    advancement.skill_price(self.rules, row.rank + 1, circle),
                    training.skill(self.rules, row.rank + 1),
                    obstacle,
                )

    def new_skills(self) -> Iterator[Purchase]:
        if not self.rules:
            return
        speciality = self.speciality
        rows = self.held.skills
        known = {row.ability.key for row in rows if row.speciality.casefold() == speciality.casefold()}
        for skill in public_abilities(self.campaign).filter(kind=Kind.SKILL):
            name = _with_speciality(skill, speciality)
            again = msg("{skill} is on the sheet already. Raise it, or name another speciality.", skill=name)
            yield Purchase(
                f"new-skill:{skill.pk}",
                skill.label,
                _at_rank(name, 1),
                advancement.skill_price(self.rules, 1, skill.circle),
                partial(
                    self.held.add,
                    new := Skill(character=self.character, ability=skill, speciality=speciality),
                ),
                series=str(new.pk),
                obstacle=again if skill.key in known else None,
                name_to_pick=skill.label_to_pick,
                subject=_subject(new, ()),
                effort=training.skill(self.rules, 1),
                speciality=speciality,
            )

    def attributes(self) -> Iterator[Purchase]:
        raised = Counter(row.attribute for row in self.held.raises)
        for attribute in Attribute:
            value = getattr(self.character, attribute) + raised[attribute] + 1
            if self.rules and value <= MAX_ATTRIBUTE:
                name, most = Message(attribute.title()), len(self.rules.attribute_prices)
                too_often = plural(
                    "An attribute is raised {count} time at most.",
                    "An attribute is raised {count} times at most.",
                    most,
                )
                yield Purchase(
                    f"attribute:{attribute}:{value}",
                    worded(name),
                    msg("{attribute} {value}", attribute=name, value=value),
                    advancement.attribute_price(self.rules, raised[attribute]),
                    partial(self.held.add, Raise(character=self.character, attribute=attribute)),
                    value,
                    too_often if raised[attribute] >= most else None,
                    f"{self.character.pk} {attribute}",
                    subject=f"attribute:{attribute}",
                    effort=training.attribute(self.campaign.rules.attribute(value).step),
                )

    def spells(self) -> Iterator[Purchase]:
        known = {row.ability.key for row in self.held.spells}
        lists = (taught_by.spells_of(self.campaign, s.discipline, s.training.circle) for s in self.standings)
        for spell in dict.fromkeys(spell for spells in lists for spell in spells):
            if self.rules and spell.key not in known:
                price = advancement.spell_price(self.rules, spell.circle)
                make = partial(self.held.add, Spell(character=self.character, ability=spell))
                title = msg("{spell} (spell)", spell=name_of(spell.name))
                yield Purchase(
                    f"spell:{spell.pk}",
                    spell.label,
                    title,
                    price,
                    make,
                    spell.circle,
                    subject=f"spell:{spell.key}",
                    name_to_pick=spell.label_to_pick,
                    effort=training.spell(spell.circle),
                )

    def knacks(self) -> Iterator[Purchase]:
        if not self.rules:
            return
        circle = max((row.circle for row in self.held.trainings), default=1)
        for offer in knacks_on_offer(
            self.catalogue, self.rules, self.held, self.standings, self.talent_terms
        ):
            knack = offer.knack
            yield Purchase(
                f"knack:{knack.pk}",
                f"{named(offer.talent)} {offer.rank}: {knack.label}",
                msg("{knack} (knack)", knack=name_of(knack.name)),
                offer.price,
                partial(self.held.add, Knack(character=self.character, ability=knack)),
                obstacle=offer.obstacle,
                about=knack,
                subject=f"knack:{knack.key}",
                effort=training.knack(self.rules, offer.rank, circle),
            )

    def _why_not_weave(self, rank: int) -> Message | None:
        talents = ((self.catalogue.current(row.ability), row.rank) for row in self.held.talents)
        weaving = max(
            (own for talent, own in talents if talent.definition.stands_in_for("weaving")), default=0
        )
        threads = sum(item.woven > 0 for item in self.character.threaditem_set.all())
        return advancement.why_not_weave(self.rules, weaving, threads, rank) if self.rules else None

    def threads(self) -> Iterator[Purchase]:
        unknown = msg("Its key knowledge has not been revealed.")
        for item in known_items(self.buyer, self.character):
            if rank := item.next_rank:
                yield Purchase(
                    f"thread:{item.row.pk}:{rank.number}",
                    item.row.name,
                    msg("{item}, thread rank {rank}", item=str(item.row), rank=rank.number),
                    rank.price,
                    partial(self.held.raise_by, 1, copy(item.row), "woven", item.row.name),
                    rank.number,
                    unknown if rank.secret else self._why_not_weave(rank.number),
                    str(item.row.pk),
                )


def offers_to(buyer: Seat, hero: Actor, act: Act | None = None, speciality: str = "") -> Offers:
    assert hero.written
    return Offers(buyer, Catalogue(hero.campaign), Ranks(hero.written, act), speciality)
