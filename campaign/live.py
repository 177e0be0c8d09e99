"""The socket says only "changed". Pages then fetch what their viewer may see."""

from functools import partial
from typing import Any, cast
from urllib.parse import urlsplit
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.http.request import split_domain_port, validate_host

from campaign.access import Visitor, seats_of
from campaign.models import Seat


def _group(campaign_id: UUID, *, gm: bool) -> str:
    return f"{'gm' if gm else 'table'}.{campaign_id}"


def _send(group: str, **message: str) -> None:
    layer = get_channel_layer()
    assert layer
    # Robust, so that a failed notice can't turn a saved action into an error.
    send = partial(async_to_sync(layer.group_send), group, message)
    transaction.on_commit(lambda: send(), robust=True)


def announce(campaign_id: UUID, *, public: bool) -> None:
    """Phones hear nothing of a secret change: even its timing would tell."""
    _send(_group(campaign_id, gm=True), type="changed")
    if public:
        _send(_group(campaign_id, gm=False), type="changed")


def nudge(seat: Seat) -> None:
    """A change that only one seat may know of."""
    _send(_group(seat.campaign_id, gm=False), type="nudged", seat=str(seat.pk))


def unseat(seat: Seat) -> None:
    _send(_group(seat.campaign_id, gm=False), type="unseated", seat=str(seat.pk))


class TableSocket(AsyncWebsocketConsumer):
    seat: Seat | None = None

    async def connect(self) -> None:
        if self._from_own_page():
            self.seat = await database_sync_to_async(self._find_seat)()
        if not self.seat:
            await self.close()
            return
        group = _group(self.seat.campaign_id, gm=self.seat.is_gm)
        self.groups = [group]  # Channels leaves these on disconnect.
        await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self.send("changed")  # Covers whatever happened while the page was away.

    async def changed(self, event: dict[str, Any]) -> None:
        await self.send("changed")

    async def nudged(self, event: dict[str, Any]) -> None:
        if self.seat and event["seat"] == str(self.seat.pk):
            await self.send("changed")

    async def unseated(self, event: dict[str, Any]) -> None:
        if self.seat and event["seat"] == str(self.seat.pk):
            await self.send("changed")
            await self.close()

    def _find_seat(self) -> Seat | None:
        campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
        return seats_of(cast(Visitor, self.scope["user"])).filter(campaign_id=campaign_id).first()

    def _from_own_page(self) -> bool:
        # Channels' validator reads the allowed hosts once, but a laptop's address changes as it runs.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        same_origin = urlsplit(headers.get(b"origin", "")).netloc == host
        return same_origin and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
