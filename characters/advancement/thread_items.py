"""Thread items as one viewer may know them. Pages and purchases get their ranks from here alone."""

from dataclasses import dataclass
from uuid import UUID

from campaign.models import Seat
from characters.models import Character, ThreadRank


@dataclass(frozen=True)
class KnownRank:
    row: ThreadRank
    woven: bool

    @property
    def secret(self) -> bool:
        return not (self.row.revealed or self.woven)


@dataclass(frozen=True)
class KnownItem:
    id: UUID
    name: str
    woven: int
    ranks: tuple[KnownRank, ...]

    @property
    def next_rank(self) -> ThreadRank | None:
        return next((rank.row for rank in self.ranks if rank.row.rank == self.woven + 1), None)


def known_items(viewer: Seat, character: Character) -> list[KnownItem]:
    """`character` is a hero's `written`, which holds only the rows that stand."""
    items = []
    for item in character.threaditem_set.all():
        ranks = (KnownRank(rank, rank.rank <= item.woven) for rank in item.ranks.all())
        shown = tuple(rank for rank in ranks if viewer.is_gm or not rank.secret)
        items.append(KnownItem(item.pk, item.name, item.woven, shown))
    return items
