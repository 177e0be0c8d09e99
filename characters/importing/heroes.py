"""A hero as a file describes one, by name and before any campaign's catalogue is asked."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from campaign.files.sources import Unreadable
from campaign.files.text import quoted, squash
from campaign.log.messages import term
from characters.catalogue.translations import lowered
from characters.models import Armor, Legend, ThreadItem, ThreadRank, Weapon
from characters.models.downtime import Timed
from characters.models.sheets import OnSheet
from characters.models.worded import as_stored
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.downtime.coins import Coins
from rules.messages import Text

UNNAMED = "Unnamed hero"
DURABILITY = "durability"
_NO_VALUE = frozenset({"", "na", "nbsp", "none", "null"})
Facts = dict[str, Any]  # A catalogue entry's fields, for a campaign that lacks the entry.


@dataclass
class Known:
    """A talent, skill or spell."""

    kind: Kind
    name: str
    rank: int = 1
    speciality: str = ""
    step: int | None = None  # As the file stores it.
    holds: str = ""
    facts: Facts = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)  # Other translations of its name.
    also_holds: list[str] = field(default_factory=list)  # A shared matrix's further places.


@dataclass
class Kit:
    """A weapon or armor. The catalogue supplies the figures that are not among those given."""

    model: type[Weapon] | type[Armor]
    name: str
    given: Facts
    guessed: Facts = field(default_factory=dict)  # Used only where the catalogue has nothing.
    forged: dict[str, int] = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)


@dataclass
class ImportedItem:
    item: ThreadItem
    ranks: list[ThreadRank] = field(default_factory=list)
    weapon: Kit | None = None


@dataclass
class ImportedTimed:
    row: Timed
    seconds_left: int | None
    piece: Kit | None = None


@dataclass
class Hero:
    program: str
    name: str
    ruleset: str
    race: str = ""
    attributes: dict[Attribute, int] = field(default_factory=dict)  # Before the raises.
    raises: dict[Attribute, int] = field(default_factory=dict)
    spare_points: int = 0
    disciplines: list[tuple[str, int]] = field(default_factory=list)
    origins: dict[str, Facts] = field(default_factory=dict)  # Of its race and disciplines, by name.
    known: list[Known] = field(default_factory=list)
    kit: list[Kit] = field(default_factory=list)
    relics: list[ImportedItem] = field(default_factory=list)
    rows: list[OnSheet] = field(default_factory=list)
    timed: list[ImportedTimed] = field(default_factory=list)
    mounts: list[str] = field(default_factory=list)
    attitude: int = 0
    coins: Coins = field(default_factory=Coins)
    damage: int = 0
    wounds: int = 0
    karma: int | None = None
    stored: dict[str, int] = field(default_factory=dict)  # The file's characteristics.
    portrait: bytes = b""  # Redrawn already, since that is too slow to do with the campaign locked.
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unused: dict[str, str] = field(default_factory=dict)  # The labels of what was set aside, by lower case.

    def note(self, label: str, text: object) -> None:
        if text:
            self.notes.append(f"{label}: {text}")

    def set_aside(self, label: str, text: object) -> None:
        """What a sheet has no place for."""
        if text:
            self.note(label, text)
            self.unused[label.lower()] = label

    @property
    def unused_in_words(self) -> list[str]:
        return [lowered(term(label)) for label in self.unused.values()]


def ledger_line(points: int, reason: Text) -> Legend:
    return Legend(amount=points, reason=str(reason), worded_reason=as_stored(reason))


def amount(value: object, what: str) -> Decimal:
    """Both programs write numbers as numbers or as text, and no number in several ways."""
    text = str(value).strip().replace(",", ".")
    if squash(text) in _NO_VALUE:
        return Decimal(0)
    if not re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]{0,20})?([eE]-[0-9]{1,2})?", text):
        raise Unreadable(
            _("%(what)s is %(value)s, which is not a number that a sheet can hold.")
            % {"what": what, "value": quoted(value)}
        )
    return round(Decimal(text), 3)


def whole(value: object, what: str) -> int:
    return int(amount(value, what))
