"""The tokens as one viewer may see them."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from campaign.access import onlooker
from combat.display.roster import Row, public_roster
from combat.encounters.state import EncounterState
from combat.map import layout
from rules.actors.state import HEALTH_WORDS, Status
from rules.map.field import Field
from rules.map.hexes import Hex

_RADIUS = 17
_SHARING = 0.75  # Of that, for a rider and for anyone else who shares a hex.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class ShownToken(Struct, frozen=True, cache_hash=True):
    row: Row
    at: Hex
    x: float
    y: float
    scale: float
    height: int

    @property
    def initials(self) -> str:
        first, *others = self.row.name.split() or ["?"]
        last = others[-1] if others else ""
        return first[0] + (last if last.isdigit() else last[:1] or first[1:2])

    @property
    def health(self) -> int:
        """In hundredths. For a player it is no finer than the words."""
        numbers = self.row.numbers
        if numbers and numbers.falls_at:
            return round(100 * (numbers.health_left or 0) / numbers.falls_at)
        if self.row.health in HEALTH_WORDS:
            return 88 - 25 * HEALTH_WORDS.index(self.row.health)
        return 100 if self.row.status is Status.ACTIVE else 0


def shown_tokens(state: EncounterState, field: Field, rows: Iterable[Row]) -> tuple[ShownToken, ...]:
    """From the lowest to the one on top: the fallen, the large, mounts, riders."""
    actors, seen, shown = state.for_rules.actors, Counter[Hex](), []
    placed = sorted(
        (row for row in rows if row.id in field.tokens),
        key=lambda row: (
            row.status is Status.ACTIVE,
            -field.tokens[row.id].size,
            bool(actors[row.id].mount),
            row.id,
        ),
    )
    for row in placed:
        token = field.tokens[row.id]
        (x, y), scale = layout.center(token.at), 1 + (token.size - 1) * layout.WIDTH / _RADIUS * 0.9
        if beneath := seen[token.at]:
            across, down = _CORNERS[(beneath - 1) % len(_CORNERS)]
            x, y, scale = x + 12 * across, y + 12 * down, _SHARING
        seen[token.at] += row.status is Status.ACTIVE
        shown.append(ShownToken(row, token.at, x, round(y, 1), round(scale, 2), token.height))
    return tuple(shown)


def public_tokens(state: EncounterState) -> tuple[ShownToken, ...]:
    field = state.field_for(onlooker(state.campaign))
    return shown_tokens(state, field, state.once(public_roster)) if field else ()
