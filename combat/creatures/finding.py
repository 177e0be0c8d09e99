"""One search for every list and picker of creatures."""

import re
from functools import cache

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import override

from campaign.language.names import every_name
from campaign.search.query import MAX_QUERY
from campaign.search.words import fold
from combat.creatures.challenges import TIER_CHOICES, TIERS, circles_of
from combat.models import Creature, Power

_WORD = re.compile(r"(?:circle|challenge|kreis|herausforderungsgrad) ([0-9]{1,2})\b|[^\s,]+")
_SHORTEST_KIND, _SHORTEST_TIER = 4, 5  # Letters. Or "ward" and "con" would find far too much.


def find_creatures(
    creatures: QuerySet[Creature], search: str = "", challenge: str = "", category: str = ""
) -> QuerySet[Creature]:
    """Each word must be in a creature's names, notes or powers, or be its kind or its tier."""
    if challenge:
        creatures = creatures.filter(challenge__in=circles_of(challenge))
    if category:
        creatures = creatures.filter(category=category)
    words = dict.fromkeys((m[0], m[1]) for m in _WORD.finditer(fold(search.replace("\0", ""))[:MAX_QUERY]))
    if not words:
        return creatures
    # Compared here, since neither database ignores accents.
    held = Power.objects.filter(creature__in=creatures.values("pk")).order_by()
    powers = {
        pk: fold(every_name(name)) for pk, name in held.values_list("ability", "ability__name").distinct()
    }
    for word, circle in words:
        found = Q(challenge=int(circle)) if circle else _described_by(word)
        if abilities := [pk for pk, name in powers.items() if word in name]:
            found |= Q(pk__in=Power.objects.filter(ability__in=abilities).values("creature"))
        creatures = creatures.filter(found)
    return creatures


def _described_by(word: str) -> Q:
    found, stem = Q(words__contains=word), word.replace("-", "").removesuffix("s")
    for kind in Creature.Category.values:
        if len(stem) >= _SHORTEST_KIND and _begins_a_name(stem, kind):
            found |= Q(category=kind)
    for tier, circles in TIERS.items():
        if len(stem) >= _SHORTEST_TIER and _begins_a_name(stem, tier):
            found |= Q(challenge__in=circles)
    return found


def _begins_a_name(stem: str, key: str) -> bool:
    return any(name.startswith(stem) for name in _names()[key])


@cache
def _names() -> dict[str, list[str]]:
    """Each kind's and tier's, in every language."""
    names: dict[str, list[str]] = {}
    for code, _name in settings.LANGUAGES:
        with override(code):
            for key, label in (*Creature.Category.choices, *TIER_CHOICES):
                names.setdefault(key, [key]).append(fold(str(label)))
    return names


def best_matches(found: QuerySet[Creature], search: str, limit: int) -> list[Creature]:
    """Those with the words in their names come first, so that a common word doesn't bury its namesake."""
    words = fold(search).split()
    if not words:
        return list(found[:limit])

    def words_missing(row: tuple[object, str, str]) -> int:
        names = fold(f"{row[1]} {row[2]}")
        return sum(word not in names for word in words)

    best = sorted(found.values_list("pk", "name", "public_name"), key=words_missing)[:limit]
    rows = Creature.objects.in_bulk([pk for pk, *_ in best])
    return [rows[pk] for pk, *_ in best if pk in rows]
