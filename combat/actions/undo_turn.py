"""Undoing a whole turn or round."""

from collections.abc import Iterable
from itertools import takewhile
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.actions.undo import EntryInput, finish_correction, place_beside
from campaign.errors import Conflict, Refused
from campaign.log.reversals import root_of, standing, withdraw
from campaign.models import Entry
from rules.messages import Message, msg

_BREAKS = ("start", "pause", "end_fight")
_PART_OF_NO_TURN = (*_BREAKS, "next_round")
# The GM does these beside the play. Fog that went with a turn would show what is under it.
_ASIDE = ("roll_dice", "draw", "set_map", "fit_map", "remove_map")


@action("undo_turn", EntryInput)
def undo_turn(act: Act, entry: UUID) -> None:
    """What was done in one go with the entry: a turn is over when another's begins, or the fight stops."""
    anchor, entries = _round_of(act, entry)

    def is_alongside(other: Entry) -> bool:
        return other.turn == anchor.turn and not {anchor.type, other.type} & set(_PART_OF_NO_TURN)

    before = takewhile(is_alongside, (other for other in reversed(entries) if _place(other) < _place(anchor)))
    after = takewhile(is_alongside, (other for other in entries if _place(other) > _place(anchor)))
    _withdraw_all(act, {*before, *after, anchor} & set(entries), msg("A turn is undone"))


@action("undo_round", EntryInput)
def undo_round(act: Act, entry: UUID) -> None:
    """Back to the end of the round before. A pause in it stays over, unless the start goes too."""
    anchor, entries = _round_of(act, entry)
    played = (
        other for at, other in enumerate(entries) if other.type not in _BREAKS or not at or anchor.round == 1
    )
    _withdraw_all(act, played, msg("Round {round} is undone", round=anchor.round))


def _round_of(act: Act, entry: UUID) -> tuple[Entry, list[Entry]]:
    anchor = root_of(act.campaign, entry)
    if not anchor.round:
        raise Refused(_("That entry belongs to no round."), "entry")
    place_beside(act, anchor)
    entries = standing(act.campaign).filter(encounter=anchor.encounter, round=anchor.round)
    played = sorted(entries.exclude(type__in=_ASIDE).select_related("amends"), key=_place)
    if anchor.type in _ASIDE:
        anchor = next((other for other in reversed(played) if _place(other) < _place(anchor)), anchor)
    return anchor, played


def _withdraw_all(act: Act, entries: Iterable[Entry], title: Message) -> None:
    for entry in sorted(entries, key=_place, reverse=True):
        withdraw(act, entry)
    if not act.reversals:
        raise Conflict(_("That is already undone."), "entry")
    finish_correction(act, title)


def _place(entry: Entry) -> int:
    return (entry.amends or entry).number
