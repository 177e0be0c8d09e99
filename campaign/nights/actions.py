"""Beginning and ending a game night, and saying who was there."""

from datetime import datetime, tzinfo
from uuid import UUID

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id, WholeNumber
from campaign.backups import automatic
from campaign.errors import Conflict, Refused
from campaign.log.reversals import CORRECTIONS
from campaign.models import Campaign, Entry, Night, Seat
from campaign.nights.recap import draft
from campaign.nights.recap_updates import has_recap, start_recap, update_recap
from campaign.nights.records import keep_record
from campaign.nights.summary import AWARDS, nights_of, open_night
from rules.messages import msg


class DatedInput(Input):
    utc_offset = WholeNumber(
        -12 * 60, 14 * 60, help_text="The table's time, in minutes ahead of UTC. By default, the server's."
    )


class NightInput(Input):
    night = Id()


class AttendanceInput(NightInput):
    seat = Id()
    present = serializers.BooleanField()


@action("begin_night", DatedInput)
def begin_night(act: Act, utc_offset: int | None = None) -> None:
    if running := open_night(act.campaign):
        raise Conflict(_("%(night)s is still going on. End it first.") % {"night": running})
    night = _new_night(act, act.entry, timezone.now(), utc_offset)
    act.announce(msg("Night {number} begins", number=night.number))


@action("end_night", DatedInput)
def end_night(act: Act, utc_offset: int | None = None) -> None:
    night = open_night(act.campaign) or _night_never_begun(act, utc_offset)
    act.ledger.set(night, "last_entry", act.entry.number, night.called)
    act.announce(msg("Night {number} ends", number=night.number))
    automatic.after_night()
    keep_record(act.campaign, night)
    if has_recap(night):
        update_recap(act, night)
    else:
        start_recap(act, night, draft(act.campaign, night))


@action("redraft", NightInput)
def redraft(act: Act, night: UUID) -> None:
    chosen = _find(act, night)
    act.title(msg("The recap of Night {number} is brought up to date", number=chosen.number))
    if not has_recap(chosen):
        start_recap(act, chosen, {})
    if not update_recap(act, chosen):
        act.warn(msg("The log has nothing new for it."))


@action("attend", AttendanceInput)
def attend(act: Act, night: UUID, seat: UUID, present: bool) -> None:
    chosen = _find(act, night)
    player = act.campaign.seats.filter(pk=seat, role=Seat.Role.PLAYER).first()
    if not player:
        raise Refused(_("This campaign has no such player."), "seat")
    act.ledger.set(chosen, "attendance", chosen.attendance | {str(seat): present}, chosen.called)
    if present:
        act.title(msg("{player} was at Night {number}", player=str(player), number=chosen.number))
    else:
        act.title(msg("{player} missed Night {number}", player=str(player), number=chosen.number))


def _find(act: Act, night_id: UUID) -> Night:
    if night := nights_of(act.campaign).filter(pk=night_id).first():
        return night
    raise Refused(_("This campaign has no such game night."), "night")


def _new_night(act: Act, first: Entry, began: datetime, utc_offset: int | None) -> Night:
    zone = settings.MACHINE_TIME_ZONE if utc_offset is None else timezone.get_fixed_timezone(utc_offset)
    _complete_older_nights(act.campaign, zone)
    latest = nights_of(act.campaign).last()
    night = Night(
        campaign=act.campaign,
        number=latest.number + 1 if latest else 1,
        first_entry=first.number,
        clock=first.clock,
        date=began.astimezone(zone).date(),
    )
    act.ledger.create(night)
    return night


def _complete_older_nights(campaign: Campaign, zone: tzinfo | None) -> None:
    """Those from Kaer 0.1.0 have no date at the table, and no record."""
    for night in nights_of(campaign).filter(date=None):
        night.date = night.created.astimezone(zone).date()
        night.save(update_fields=["date"])
        if not night.record:
            keep_record(campaign, night)


def _night_never_begun(act: Act, utc_offset: int | None) -> Night:
    """A GM who forgot to begin gets all that has happened since the last night, which keeps its awards."""
    latest = nights_of(act.campaign).last()
    since = act.campaign.entries.filter(public=True).exclude(type="publish")
    if latest:
        since = since.filter(number__gt=latest.last_entry).exclude(type__in=(*AWARDS, *CORRECTIONS))
    if not (first := since.first()):
        raise Conflict(_("No night has begun, and nothing has happened at the table since the last one."))
    return _new_night(act, first, first.created, utc_offset)
