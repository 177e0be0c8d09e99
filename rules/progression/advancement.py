"""What legend points buy, and what the next circle asks. Prices go by ranks, so no bonus changes them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.editions.options import Advancement, NextCircle
from rules.messages import Message, msg, name_of, plural

MOST_DISCIPLINES = 3
USUAL_KARMA_PRICE = 10
_TALENTS_OVER_CIRCLE = 3
_MASTER = 3  # The last tier.
_NEW_DISCIPLINE = 6  # The rung of a second discipline's first ranks, for a hero of circle 1.


def _ladder(rung: int) -> int:
    """100, 200, 300, 500, 800...: each the sum of the two before."""
    price, following = 100, 200
    for _ in range(rung - 1):
        price, following = following, price + following
    return price


def talent_price(rank: int, circle: int = 1) -> int:
    """In a first discipline. `circle` is the one at which it was learnt."""
    return _ladder(rank + _tier(circle))


def _tier(circle: int) -> int:
    return (circle - 1) // 4


def further_talent_price(advancement: Advancement, rank: int, circle: int, earlier: Sequence[int]) -> int:
    """`earlier` has the circles of the disciplines that were taken up before this talent's."""
    if not advancement.by_tiers:
        return _ladder(rank + _tier(circle) + min(len(earlier), MOST_DISCIPLINES - 1))
    if earlier and rank == circle == 1:
        return _ladder(_NEW_DISCIPLINE + min(len(earlier), 3) - min(*earlier, 5))
    return _ladder(rank + min(_MASTER, _tier(circle) + len(earlier)))


def versatility_price(advancement: Advancement, rank: int, circle: int) -> int:
    """`circle` is the first at which any discipline teaches the talent."""
    return _ladder(rank + min(_MASTER, _tier(circle) + advancement.by_tiers))


def skill_price(advancement: Advancement, rank: int, circle: int = 1) -> int:
    return _ladder(rank + 1 + (advancement.by_tiers and _tier(circle) > 0))


def knack_rank(advancement: Advancement, listed: int, *, of_discipline: bool) -> int:
    """The rank that its talent must have."""
    return max(1, listed - advancement.knack_ease * of_discipline)


def knack_price(advancement: Advancement, needed_rank: int, first_rank_price: int) -> int:
    return first_rank_price if advancement.knacks_cost_a_first_rank else _ladder(needed_rank)


def why_not_weave(advancement: Advancement, weaving: int, threads: int, rank: int) -> Message | None:
    """`threads` is how many the hero has, and `rank` the one to be woven."""
    if rank == 1 and threads >= weaving:
        return msg("One more thread needs Thread Weaving at rank {rank}.", rank=threads + 1)
    if advancement.limits_thread_ranks and rank > weaving:
        return msg("This thread needs Thread Weaving at rank {rank}.", rank=rank)
    return None


def attribute_price(advancement: Advancement, earlier_raises: int) -> int:
    """Past the last raise, which only the GM can allow, the last price stands."""
    return advancement.attribute_prices[min(earlier_raises, len(advancement.attribute_prices) - 1)]


def spell_price(advancement: Advancement, circle: int) -> int:
    return _ladder(circle) if advancement.spells_cost_legend else 0


def highest_spell_circle(circle: int) -> int:
    return circle + 1  # A ruling: a caster can study one circle ahead.


@dataclass(frozen=True)
class Taught:
    """A talent that a discipline teaches, and the hero's rank in it."""

    name: str
    circle: int
    of_discipline: bool
    rank: int = 0


@dataclass(frozen=True)
class Need:
    called: Message
    has: int
    needs: int

    @property
    def met(self) -> bool:
        return self.has >= self.needs


def needs_for_circle(advancement: Advancement, circle: int, talents: Sequence[Taught]) -> list[Need]:
    earlier = [talent for talent in talents if talent.circle < circle]
    if advancement.next_circle is NextCircle.DISCIPLINE_TALENTS:
        return [
            Need(msg("{talent} at rank {rank}", talent=name_of(t.name), rank=circle), t.rank, circle)
            for t in earlier
            if t.of_discipline
        ]
    ready = [talent for talent in earlier if talent.rank >= circle]
    count = circle + _TALENTS_OVER_CIRCLE
    enough = plural("{count} talent at rank {rank}", "{count} talents at rank {rank}", count, rank=circle)
    needs = [Need(enough, len(ready), count)]
    # The catalogue can end before the hero does.
    if any(talent.circle == circle - 1 for talent in earlier):
        newest = sum(talent.circle == circle - 1 for talent in ready)
        needs.append(Need(msg("one of them from circle {circle}", circle=circle - 1), newest, 1))
    return needs


def ritual_points(advancement: Advancement, rank: int, room_in_pool: int) -> int:
    """The most karma that one ritual gives."""
    return max(0, room_in_pool if advancement.ritual_refills else min(rank, room_in_pool))


def karma_price(advancement: Advancement, race_price: int | None) -> int:
    if advancement.ritual_refills:
        return 0
    return USUAL_KARMA_PRICE if race_price is None else race_price
