"""Making a first-circle hero: what things cost, and a sound way to spend the points."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from rules.actors.attributes import Attribute, attribute_step
from rules.editions import tables
from rules.editions.options import Creation
from rules.messages import word

Key = TypeVar("Key")

ATTRIBUTE_POINTS = word("attribute points")
TALENT_RANKS = word("talent ranks")
SKILL_RANKS = word("free skill ranks")
SPELL_CIRCLES = word("spell circles")
_ORDINARY = 10


@dataclass(frozen=True)
class Budget:
    name: str
    total: int
    spent: int

    @property
    def left(self) -> int:
        return self.total - self.spent

    @property
    def over(self) -> int:
        return max(0, -self.left)


@cache
def _costs(table: str) -> dict[int, int]:
    return {int(row.get("value") or row["change"]): int(row["cost"]) for row in tables.rows(table)}


def for_sale(creation: Creation) -> range:
    """What can be bought of one attribute. Its value is this plus the race's figure."""
    costs = _costs(creation.point_table)
    return range(min(costs), max(costs) + 1)


def ordinary(creation: Creation) -> int:
    """What is bought for an attribute that is usual for the race."""
    return 0 if creation.from_race_values else _ORDINARY


def cost(creation: Creation, bought: int) -> int:
    """Past the table's ends, where only a waiver leads, the last row stands."""
    sold = for_sale(creation)
    return _costs(creation.point_table)[min(sold[-1], max(sold[0], bought))]


def bought_for(creation: Creation, points: int) -> int | None:
    return {cost: bought for bought, cost in _costs(creation.point_table).items()}.get(points)


def attribute_budget(creation: Creation, bought: Mapping[Attribute, int]) -> Budget:
    return Budget(ATTRIBUTE_POINTS, creation.points, sum(cost(creation, n) for n in bought.values()))


def talent_budget(creation: Creation, ranks: int) -> Budget:
    return Budget(TALENT_RANKS, creation.talent_ranks, ranks)


def skill_budgets(creation: Creation, ranks: Mapping[str, int]) -> list[Budget]:
    """By the skill's name. Ranks set aside for one skill go to no other, but free ranks can add to it."""
    named = [Budget(f"{name} ranks", due, min(due, ranks.get(name, 0))) for name, due in creation.skills]
    rest = sum(ranks.values()) - sum(budget.spent for budget in named)
    return [*named, Budget(SKILL_RANKS, creation.free_skill_ranks, rest)]


def spell_budget(perception: int, circles: int) -> Budget:
    return Budget(SPELL_CIRCLES, attribute_step(perception), circles)


def suggest_attributes(
    creation: Creation, race: Mapping[Attribute, int], weights: Mapping[Attribute, int]
) -> dict[Attribute, int]:
    """Whole steps first, where they are worth most for their cost, and then single points."""
    bought = dict.fromkeys(Attribute, ordinary(creation))

    def next_step(attribute: Attribute) -> int:
        return bought[attribute] + 3 - (race[attribute] + bought[attribute] - 1) % 3

    for raised in (next_step, lambda attribute: bought[attribute] + 1):
        while worth := {
            attribute: weights[attribute] / (1 + cost(creation, raised(attribute)))
            for attribute in Attribute
            if raised(attribute) in for_sale(creation)
            and not attribute_budget(creation, bought | {attribute: raised(attribute)}).over
        }:
            best = max(worth, key=worth.__getitem__)
            bought[best] = raised(best)
    return bought


def share_ranks(ranks: int, weights: Mapping[Key, int], highest: int) -> dict[Key, int]:
    """One rank each as far as they go, and the rest in proportion to the weights."""
    shares = dict.fromkeys(sorted(weights, key=lambda key: -weights[key])[:ranks], 1)
    for _ in range(ranks - len(shares)):
        if open_keys := [key for key in shares if shares[key] < highest]:
            shares[max(open_keys, key=lambda key: weights[key] / shares[key])] += 1
    return shares
