"""What a game night holds, read from its stretch of the log."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.log.messages import worded
from campaign.log.reversals import CORRECTIONS
from campaign.log.visibility import Card, cards
from campaign.models import Campaign, Night, Seat
from campaign.nights.records import Record, record_of

MAX_CARDS = 5000
# The upper apps' actions, by name.
AWARDS = ("award_legend", "find_coins", "split_coins", "find_item")


@dataclass(frozen=True)
class Fight:
    encounter: UUID
    name: str
    outcome: str
    cards: list[Card]

    @property
    def rounds(self) -> int:
        return max(card.round for card in self.cards)


@dataclass(frozen=True)
class Attendee:
    seat: str
    name: str
    present: bool


def nights_of(campaign: Campaign) -> QuerySet[Night]:
    return campaign.nights.unarchived()


def open_night(campaign: Campaign) -> Night | None:
    latest = nights_of(campaign).last()
    return latest if latest and latest.is_open else None


class Gathered:
    """One night, as one viewer may know it. Its cards are oldest first."""

    def __init__(self, night: Night, viewer: Seat) -> None:
        self.night = night
        self.viewer = viewer
        following = nights_of(viewer.campaign).filter(first_entry__gt=night.first_entry).first()
        self._until_the_next = Q(number__gte=night.first_entry)
        if following:
            self._until_the_next &= Q(number__lt=following.first_entry)
        self.stretch = self._until_the_next & (Q() if night.is_open else Q(number__lte=night.last_entry))

    def _standing(self, where: Q) -> list[Card]:
        return cards(self.viewer, MAX_CARDS, where=where & Q(undone=False) & ~Q(type__in=CORRECTIONS))[::-1]

    @cached_property
    def _record(self) -> Record:
        return record_of(self.viewer.campaign, self.night)

    @property
    def began(self) -> str:
        return worded(self._record.began)

    @cached_property
    def cards(self) -> list[Card]:
        return self._standing(self.stretch)

    def of_type(self, *types: str) -> list[Card]:
        return self._standing(self.stretch & Q(type__in=types))

    @cached_property
    def awards(self) -> list[Card]:
        """Those handed out after the night has ended belong to it too."""
        return self._standing(self._until_the_next & Q(type__in=AWARDS))

    @cached_property
    def fights(self) -> list[Fight]:
        in_fights = self.viewer.campaign.entries.filter(self.stretch, round__gt=0).exclude(encounter=None)
        encounter_of = dict(in_fights.values_list("pk", "encounter"))
        fights: dict[UUID, list[Card]] = defaultdict(list)
        for card in self.cards:
            # A page reads without the lock, so a fight can begin between two of its queries.
            if (encounter := encounter_of.get(card.id)) and encounter in self._record.fights:
                fights[encounter].append(card)
        return [self._fight(pk, seen) for pk, seen in fights.items()]

    def _fight(self, encounter: UUID, seen: list[Card]) -> Fight:
        """The GM's name for a fight can give its surprise away."""
        report = self._record.fights[encounter]
        if self.viewer.is_gm:
            return Fight(encounter, report.name, worded(report.outcome), seen)
        return Fight(encounter, _("A fight"), worded(report.public_outcome), seen)

    @property
    def rolls(self) -> int:
        return sum(bool(line.total or line.yes_or_no) for card in self.cards for line in card.lines)

    @cached_property
    def attendees(self) -> list[Attendee]:
        """A player seated since is offered too, in case they were there before they had a seat."""
        campaign = self.viewer.campaign
        acted = set(map(str, campaign.entries.filter(self.stretch).values_list("seat", flat=True)))
        seated = {str(seat.pk): seat.name for seat in campaign.seats.filter(role=Seat.Role.PLAYER)}
        return [
            Attendee(seat, name, present)
            for seat, name in (seated | self._record.players).items()
            if (present := self.night.attendance.get(seat, seat in acted)) or seat in seated
        ]

    @property
    def present(self) -> list[str]:
        return [attendee.name for attendee in self.attendees if attendee.present]
