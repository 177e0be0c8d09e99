"""The GM tells one player something that the others don't hear."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused
from campaign.live import notify
from campaign.log.lines import Tone
from campaign.models import Seat, Whisper
from rules.messages import msg

MAX_WHISPER = 2000


class WhisperInput(Input):
    to = Id(
        help_text="A player's seat.",
        error_messages=dict.fromkeys(("required", "invalid"), gettext_lazy("Choose a player.")),
    )
    text = serializers.CharField(
        max_length=MAX_WHISPER, error_messages={"blank": gettext_lazy("Type what to whisper.")}
    )


class ReadWhisperInput(Input):
    whisper = Id()


@action("whisper", WhisperInput)
def whisper(act: Act, to: UUID, text: str) -> None:
    seat = act.campaign.seats.filter(pk=to, role=Seat.Role.PLAYER).first()
    if not seat:
        raise Refused(_("There is no such player at this table."), "to")
    act.entry.encounter = act.entry.encounter or act.campaign.fight
    act.title(msg("Whisper to {player}", player=str(seat)))
    act.say(text)
    act.ledger.create(Whisper(seat=seat, entry_id=act.entry.pk, text=text))
    notify.nudge(seat)


@action("read_whisper", ReadWhisperInput, for_players=True)
def read_whisper(act: Act, whisper: UUID) -> None:
    row = act.seat.whispers.unarchived().filter(pk=whisper, read=False).select_related("entry").first()
    if not row:
        raise Conflict(_("That whisper is no longer waiting."), "whisper")
    act.stand_under(row.entry)
    act.title(msg("{player} reads a whisper", player=str(act.seat)))
    act.say(msg("Read"), tone=Tone.SUCCESS)
    act.ledger.set(row, "read", True, "A whisper")
    notify.nudge(act.seat)


def whispers_known_to(viewer: Seat) -> QuerySet[Whisper]:
    whispers = Whisper.objects.unarchived().filter(seat__campaign=viewer.campaign_id).select_related("seat")
    return whispers if viewer.is_gm else whispers.filter(seat=viewer.pk)
