"""A tally, laid out for the page's chart. Lengths are percentages."""

from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext as _

from combat.forecast.matchup import Matchup
from rules.forecast.difficulty import Difficulty, difficulty_of
from rules.forecast.tally import Chance, Spread, Tally, spread_of

_COLUMNS = 16
_ENOUGH_TO_JUDGE = 20  # Fights.


@dataclass(frozen=True)
class Bar:
    label: str
    tone: str
    chance: Chance

    @property
    def words(self) -> str:
        return in_percent(self.chance)

    @property
    def length(self) -> float:
        return round(100 * self.chance.value, 1)

    @property
    def whisker(self) -> list[float]:
        return [round(100 * end, 1) for end in self.chance.interval]

    @property
    def margin(self) -> int:
        return ceil(100 * self.chance.margin)


@dataclass(frozen=True)
class Column:
    label: str
    x: float
    y: float
    width: float
    height: float
    is_likely: bool

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


@dataclass(frozen=True)
class Prospect:
    name: str
    falls: str
    damage: int


def in_percent(chance: Chance) -> str:
    """No number of fights proves a certainty."""
    percent = round(100 * chance.value)
    if chance.out_of < 100:  # Too few to tell one in a hundred; the margin says so.
        return f"{percent}%"
    return ">99%" if percent > 99 else "<1%" if percent < 1 else f"{percent}%"


@dataclass(frozen=True)
class Chart:
    matchup: Matchup
    tally: Tally
    done: bool

    @property
    def difficulty(self) -> Difficulty | None:
        return difficulty_of(self.tally) if self.done or self.tally.fights >= _ENOUGH_TO_JUDGE else None

    @property
    def bars(self) -> list[Bar]:
        tally = self.tally
        return [
            Bar(_("The party wins"), "wins", tally.chance(tally.won)),
            Bar(_("A hero falls"), "falls", tally.chance(tally.a_hero_fell)),
            Bar(_("A hero dies"), "dies", tally.chance(tally.a_hero_died)),
        ]

    @property
    def rounds(self) -> Spread:
        return spread_of(self.tally.rounds)

    @property
    def damage(self) -> Spread:
        return spread_of(self.tally.party_damage)

    @property
    def columns(self) -> list[Column]:
        """How many fights took each number of rounds. The last column takes the long tail."""
        likely = self.rounds
        size = ceil(likely.high / (_COLUMNS - 3))
        counts = [0] * _COLUMNS
        for rounds, fights in self.tally.rounds.items():
            counts[min(_COLUMNS - 1, (rounds - 1) // size)] += fights
        columns, width = [], 100 / _COLUMNS
        for place, count in enumerate(counts):
            first, height = place * size + 1, round(100 * count / max(counts), 1)
            label = f"{first}+" if place == _COLUMNS - 1 else str(first) if place % 3 == 0 else ""
            is_likely = likely.low < first + size and first <= likely.high
            columns.append(Column(label, place * width, round(100 - height, 1), width - 1, height, is_likely))
        return columns

    @property
    def heroes(self) -> list[Prospect]:
        tally = self.tally
        return [
            Prospect(
                one.name,
                in_percent(tally.chance(tally.falls[one.id])),
                round(tally.damage[one.id] / tally.fights),
            )
            for one in self.matchup.actors
            if one.is_hero
        ]
