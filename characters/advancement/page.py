"""A hero's advancement, laid out for its page and for the sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from campaign.cache.values import cached
from campaign.log.visibility import Card, cards
from campaign.models import Campaign, Seat
from characters.actors.actor import Actor
from characters.actors.party import living, party_on_show
from characters.advancement.actions import LOGGED_HERE
from characters.advancement.circles import CircleProgress
from characters.advancement.knacks import knacks_in_the_notes
from characters.advancement.legend import Totals, totals_of
from characters.advancement.purchases import Offers, Purchase, offers_to
from characters.advancement.ritual import RitualTerms, ritual_terms
from characters.advancement.thread_items import KnownItem, known_items
from characters.downtime.schedule import Trial
from characters.models import Ability, Character, Legend, Wish
from rules.messages import Message, name_of

_LATEST = 12


@dataclass(frozen=True)
class Tag:
    """A purchase as its button shows it."""

    purchase: Purchase
    waiting: bool
    too_dear: bool
    allowed: bool
    action: str


@cached
def _totals(campaign: Campaign, character: Character) -> Totals:
    return totals_of(character)


class LegendPage:
    def __init__(self, viewer: Seat, hero: Actor) -> None:
        self.viewer, self.hero = viewer, hero
        assert hero.written
        self.character = hero.written
        self.totals = _totals(viewer.campaign, self.character)
        self.is_planned = hero.is_hero and viewer.campaign.training_takes_time
        self.action = "plan_training" if self.is_planned else "buy"

    @cached_property
    def trial(self) -> Trial | None:
        party = living(party_on_show(self.viewer.campaign))
        return Trial(self.viewer, self.hero, party) if self.is_planned else None

    @cached_property
    def offers(self) -> Offers:
        """Where training is planned, these follow on from the plan."""
        return self.trial.schedule.offers() if self.trial else offers_to(self.viewer, self.hero)

    @cached_property
    def _to_spend(self) -> int:
        planned = self.trial.cost.points if self.trial else 0
        return max(0, self.totals.current - planned - sum(wish.price for wish in self.wishes))

    @cached_property
    def wishes(self) -> list[Wish]:
        return list(Wish.objects.unarchived().filter(character=self.character))

    def _tag(self, purchase: Purchase) -> Tag:
        waiting = any(wish.purchase == purchase.key for wish in self.wishes)
        too_dear, is_planned = purchase.price > self._to_spend, self.is_planned and purchase.effort
        allowed = self.viewer.is_gm or not (too_dear or purchase.obstacle)
        return Tag(purchase, waiting, too_dear, allowed, self.action if is_planned else "buy")

    def _tags(self, purchases: Iterable[Purchase]) -> list[Tag]:
        return [self._tag(purchase) for purchase in purchases]

    @property
    def standings(self) -> list[tuple[CircleProgress, Tag | None, list[int]]]:
        """Each with its next circle, and the circles whose option is open."""
        circles = ((standing, self.offers.next_circle(standing)) for standing in self.offers.standings)
        return [
            (standing, self._tag(circle) if circle else None, self.offers.talent_terms.open_options(standing))
            for standing, circle in circles
        ]

    @property
    def talents(self) -> list[Tag]:
        return self._tags(self.offers.talents())

    @cached_property
    def _new_talents(self) -> list[Purchase]:
        return list(self.offers.new_talents())

    @property
    def new_talents(self) -> list[Tag]:
        return self._tags(one for one in self._new_talents if not (one.obstacle or one.by_versatility))

    @property
    def foreign_talents(self) -> list[Purchase]:
        return [one for one in self._new_talents if one.by_versatility and not one.obstacle]

    @property
    def untaught_talents(self) -> list[Purchase]:
        return [purchase for purchase in self._new_talents if purchase.obstacle and self.viewer.is_gm]

    @property
    def skills(self) -> list[Tag]:
        return self._tags(self.offers.skills())

    @property
    def knacks(self) -> list[Tag]:
        """By talent, and those within reach first."""
        return self._tags(sorted(self.offers.knacks(), key=lambda one: (bool(one.obstacle), one.name)))

    @cached_property
    def noted_knacks(self) -> list[Ability]:
        return knacks_in_the_notes(self.offers.catalogue, self.character) if self.viewer.is_gm else []

    @property
    def noted_names(self) -> tuple[Message, ...]:
        return tuple(name_of(knack.name) for knack in self.noted_knacks)

    @property
    def attributes(self) -> list[Tag]:
        return self._tags(self.offers.attributes())

    @property
    def new_skills(self) -> list[Purchase]:
        return list(self.offers.new_skills())

    @property
    def spells(self) -> list[Purchase]:
        return list(self.offers.spells())

    @property
    def disciplines(self) -> list[Purchase]:
        return [p for p in self.offers.disciplines() if self.viewer.is_gm or not p.obstacle]

    @cached_property
    def items(self) -> list[tuple[KnownItem, Tag | None]]:
        items = known_items(self.viewer, self.character)
        weavings = offers_to(self.viewer, self.hero).threads() if items else iter(())
        return [(item, self._tag(next(weavings)) if item.next_rank else None) for item in items]

    @cached_property
    def ritual(self) -> RitualTerms | None:
        return ritual_terms(self.viewer.campaign, self.hero, self.totals.current)

    @property
    def lines(self) -> list[Legend]:
        return list(Legend.objects.unarchived().filter(character=self.character).reverse())

    @property
    def latest(self) -> list[Card]:
        return cards(self.viewer, _LATEST, where=Q(actor=self.character.pk, type__in=LOGGED_HERE))
