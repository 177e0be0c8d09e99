"""How a hero comes by a talent, which sets its price: from a discipline, as an option, or by Versatility."""

from dataclasses import dataclass
from functools import cached_property

from campaign.cache.values import cached
from campaign.models import Campaign
from characters.advancement.circles import CircleProgress
from characters.advancement.ranks import Ranks
from characters.catalogue.disciplines import VERSATILITY, is_by_versatility
from characters.catalogue.lookup import Catalogue
from characters.models import Ability, Discipline
from rules.editions.options import Advancement
from rules.messages import Message, msg, name_of
from rules.progression import advancement, higher_circles


@dataclass(frozen=True)
class Teaching:
    discipline: int  # Its place among the hero's.
    circle: int


@cached
def _first_taught(campaign: Campaign) -> dict[str, int]:
    """The lowest circle at which any discipline teaches each talent, by its key."""
    offers = (pair for discipline in Discipline.open_to(campaign) for pair in discipline.offers.items())
    return {key: offer.circle for key, offer in sorted(offers, key=lambda pair: -pair[1].circle)}


class TalentTerms:
    """Nothing of it is stored: it follows from the sheet's talents, in the order of their learning."""

    def __init__(
        self, catalogue: Catalogue, rules: Advancement, held: Ranks, standings: list[CircleProgress]
    ) -> None:
        self._catalogue, self._rules, self._standings = catalogue, rules, standings
        self._race = held.character.race
        self._ranks = {row.ability.key: row.rank for row in held.talents}
        self._options: list[list[int]] = [[] for _ in standings]  # The circles that offer those taken.
        self._taught: dict[str, Teaching] = {}
        for key in self._ranks:
            if teaching := self._teaching(key):
                self._taught[key] = teaching
                offer = standings[teaching.discipline].discipline.offers[key]
                self._options[teaching.discipline] += [offer.circle] * (offer.kind == "option")

    def _teaching(self, key: str) -> Teaching | None:
        """By the first discipline that can teach it now. One that needs no option comes before the others."""
        found = []
        for place, standing in enumerate(self._standings):
            offer, reached = standing.discipline.offers.get(key), standing.training.circle
            if not offer or offer.circle > reached:
                continue
            takes_an_option = offer.kind == "option" and higher_circles.limits_options(self._rules)
            taken = (*self._options[place], offer.circle)
            circle = higher_circles.option_circles(reached, taken)[-1] if takes_an_option else offer.circle
            found += [(takes_an_option, place, circle)] if circle else []
        return Teaching(*min(found)[1:]) if found else None

    def _offered(self, key: str) -> Teaching | None:
        """For one that is held outside the limits: by the first discipline that has offered it, or will."""
        offers = [
            (offer.circle > standing.training.circle, place, offer.circle)
            for place, standing in enumerate(self._standings)
            if (offer := standing.discipline.offers.get(key))
        ]
        return Teaching(*min(offers)[1:]) if offers else None

    def open_options(self, standing: CircleProgress) -> list[int]:
        taken = self._options[self._standings.index(standing)]
        is_limited = higher_circles.limits_options(self._rules)
        return higher_circles.open_circles(standing.training.circle, taken) if is_limited else []

    @cached_property
    def _is_versatile(self) -> bool:
        return bool(self._race and "versatility" in self._catalogue.current(self._race).traits.casefold())

    def is_foreign(self, key: str) -> bool:
        return is_by_versatility(key, self._ranks, (standing.discipline for standing in self._standings))

    def price(self, talent: Ability, rank: int) -> int:
        key = talent.key
        if self.is_foreign(key):
            circle = _first_taught(self._catalogue.campaign).get(key, 1)
            return advancement.versatility_price(self._rules, rank, circle)
        taught = self._taught.get(key) if key in self._ranks else self._teaching(key)
        taught = taught or self._offered(key) or Teaching(0, 1)
        earlier = [standing.training.circle for standing in self._standings[: taught.discipline]]
        return advancement.further_talent_price(self._rules, rank, taught.circle, earlier)

    def why_not_learn(self, talent: Ability) -> Message | None:
        key, name = talent.key, name_of(talent.name)
        if self._teaching(key) or (key == VERSATILITY and self._is_versatile):
            return None
        if self.is_foreign(key):
            return self._why_not_by_versatility(talent)
        offered = self._offered(key)
        if offered and offered.circle <= self._standings[offered.discipline].training.circle:
            return msg("Each circle has one option, and none that could be {talent} is open.", talent=name)
        return msg("No circle of this hero's teaches {talent}.", talent=name)

    def _why_not_by_versatility(self, talent: Ability) -> Message | None:
        circle = _first_taught(self._catalogue.campaign).get(talent.key)
        if not circle or circle > max((standing.training.circle for standing in self._standings), default=1):
            return msg("No discipline teaches {talent} by this hero's circle.", talent=name_of(talent.name))
        if (held := sum(map(self.is_foreign, self._ranks))) >= self._ranks[VERSATILITY]:
            return msg("One more talent from outside needs Versatility at rank {rank}.", rank=held + 1)
        return None
