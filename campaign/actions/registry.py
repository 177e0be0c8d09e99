"""The one way through: validated input, a lock, a service, one log entry, and a word to the table."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.core.exceptions import PermissionDenied
from django.db.models import Exists
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign import dice
from campaign.access import require_gm
from campaign.actions.context import Act
from campaign.api.fields import Id
from campaign.cache.stamps import changing
from campaign.errors import Conflict, Refused
from campaign.live import notify
from campaign.models import Campaign, Entry, Seat

Service = TypeVar("Service", bound=Callable[..., None])


class Input(serializers.Serializer[Any]):
    """An action's input. It checks shapes only: ids are looked up by the service, under the lock."""

    action_id = Id(help_text="Chosen by the caller. A repeat returns the first result.")
    type = serializers.CharField()


@dataclass(frozen=True)
class Action:
    service: Callable[..., None]
    input: type[Input]
    for_players: bool

    def validated(self, data: Mapping[str, Any]) -> dict[str, Any]:
        return dict(_as_a_field(self.input, get_language()).run_validation(data))


@cache
def _as_a_field(input: type[Input], language: str) -> Input:
    """Without `data` it keeps nothing of a request, but the wording of its limits in the first language."""
    return input()


ACTIONS: dict[str, Action] = {}


def action(
    name: str, input: type[Input] = Input, *, for_players: bool = False
) -> Callable[[Service], Service]:
    """Register a service. It is called with the Act, and the input's fields as keywords."""

    def register(service: Service) -> Service:
        ACTIONS[name] = Action(service, input, for_players)
        return service

    return register


def perform(
    seat: Seat,
    data: Mapping[str, Any],
    encounter: UUID | None = None,
    *,
    from_script: bool = False,
    asks_first: bool = False,
) -> Entry:
    chosen = _permitted(seat, data)
    values = chosen.validated(data)
    action_id = values.pop("action_id")
    fingerprint = _fingerprint([seat.pk, encounter, values])
    with changing(seat.campaign_id) as campaign:
        last_number, is_repeat = _latest(campaign, action_id)
        if is_repeat:
            return _first_result(campaign, action_id, fingerprint)
        entry = Entry(
            campaign=campaign,
            number=last_number + 1,
            type=values.pop("type"),
            seat=seat,
            action_id=action_id,
            fingerprint=fingerprint,
            clock=campaign.clock,
            encounter=encounter,
        )
        act = Act(seat, campaign, entry, dice.thrower)
        act.may_wait = not (from_script and seat.is_gm)
        act.asks_first = asks_first
        chosen.service(act, **values)
        _append(act)
    return entry


def _latest(campaign: Campaign, action_id: UUID) -> tuple[int, bool]:
    """The log's last number, and whether it has this action already."""
    is_known = Exists(Entry.objects.filter(campaign=campaign, action_id=action_id))
    return Entry.objects.filter(campaign=campaign).values_list("number", is_known).last() or (0, False)


def _first_result(campaign: Campaign, action_id: UUID, fingerprint: str) -> Entry:
    first = campaign.entries.get(action_id=action_id)
    if first.fingerprint != fingerprint:
        raise Conflict(_("That tap already counted for another action. Look, then try again."), "action_id")
    first.is_repeat = True
    return first


def _fingerprint(sent: object) -> str:
    try:
        return hashlib.sha256(msgspec.json.encode(sent, order="sorted")).hexdigest()
    except UnicodeEncodeError as error:  # Fields check their values, but not a mapping's keys.
        raise Refused(_("A key holds something that is not text.")) from error


def _permitted(seat: Seat, data: object) -> Action:
    name = data.get("type") if isinstance(data, Mapping) else None
    if not isinstance(name, str) or name not in ACTIONS:
        raise Refused(_("Choose one of: %(choices)s.") % {"choices": ", ".join(sorted(ACTIONS))}, "type")
    if seat.is_display:
        raise PermissionDenied(_("The table display only watches."))
    if not ACTIONS[name].for_players:
        require_gm(seat)
    return ACTIONS[name]


def _append(act: Act) -> None:
    entry = act.entry
    if act.is_secret:
        act.title(entry.called.gm)
        act.lines = [replace(line, public=None) for line in act.lines]
    entry.lines = msgspec.to_builtins(act.lines)
    entry.changes = msgspec.to_builtins(act.ledger.changes)
    entry.public = bool(entry.public_title) or any(line.public is not None for line in act.lines)
    entry.save(force_insert=True)
    is_public = entry.public or act.stirs_table or act.stirs_table_if()
    notify.announce(entry.campaign_id, public=is_public, action_id=entry.action_id)
