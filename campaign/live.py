"""The socket says only "changed". Pages then fetch what their viewer may see."""

import asyncio
from contextvars import Context
from functools import cache
from importlib import import_module
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth import get_user, user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from campaign.access import seats_of
from campaign.models import Seat, User

_EVERYONE = "everyone"


def _group(campaign_id: UUID, *, gm: bool) -> str:
    return f"{'gm' if gm else 'table'}.{campaign_id}"


def _door(campaign_id: UUID) -> str:
    return f"door.{campaign_id}"


async def _deliver(group: str, message: dict[str, str]) -> None:
    """To this worker's own sockets."""
    layer = get_channel_layer()
    assert layer
    await layer.group_send(group, message)


def _send(group: str, **message: str) -> None:
    def send() -> None:
        async_to_sync(_deliver)(group, message)
        if settings.KAER_REDIS_URL:
            from campaign import relay  # Redis is an optional extra.

            relay.publish(group, message)

    # Robust, so that a failed notice can't turn a saved action into an error.
    transaction.on_commit(send, robust=True)


@cache
def _follow_other_workers() -> "asyncio.Task[None]":
    from campaign import relay

    following = relay.follow(_deliver, lambda: _deliver(_EVERYONE, {"type": "resumed"}))
    return asyncio.create_task(following, context=Context())


def announce(campaign_id: UUID, *, public: bool) -> None:
    """Phones hear nothing of a secret change: even its timing would tell."""
    _send(_group(campaign_id, gm=True), type="changed")
    if public:
        _send(_group(campaign_id, gm=False), type="changed")


def nudge(seat: Seat) -> None:
    """A change that only one seat may know of."""
    _send(_group(seat.campaign_id, gm=False), type="nudged", seat=str(seat.pk))


def recheck(campaign_id: UUID) -> None:
    """Somebody's access has ended. Each socket looks up its own, and closes if it is gone."""
    _send(_door(campaign_id), type="rechecked")


def start_over() -> None:
    """Anything may have changed, anywhere."""
    _send(_EVERYONE, type="resumed")


def _recheck_tables_of(user: User) -> None:
    for campaign_id in user.seats.values_list("campaign", flat=True):
        recheck(campaign_id)


@receiver(post_save, sender=User)
def _account_changed(instance: User, created: bool, update_fields: Any, **signal: Any) -> None:
    if not created and update_fields != {"last_login"}:
        _recheck_tables_of(instance)


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user:
        request.session.flush()  # Django does it next, too late for the sockets to see.
        _recheck_tables_of(user)


class TableSocket(AsyncWebsocketConsumer):
    seat: Seat | None = None

    async def connect(self) -> None:
        if self._from_own_page():
            # Before the look-up, so that a seat revoked in between is not missed.
            await self._join(_door(self._campaign_id))
            self.seat = await self._find_seat()
        if not self.seat:
            await self.close()
            return
        await self._join(_group(self.seat.campaign_id, gm=self.seat.is_gm))
        await self._join(_EVERYONE)
        if settings.KAER_REDIS_URL:
            _follow_other_workers()
        await self.accept()
        await self.send("changed")  # Covers whatever happened while the page was away.

    async def changed(self, event: dict[str, Any]) -> None:
        if self.seat:
            await self.send("changed")

    async def nudged(self, event: dict[str, Any]) -> None:
        if self.seat and event["seat"] == str(self.seat.pk):
            await self.send("changed")

    async def rechecked(self, event: dict[str, Any]) -> None:
        if self.seat and self.seat != await self._find_seat():
            self.seat = None
            await self.send("changed")  # The page then finds that it is shut out.
            await self.close()

    async def resumed(self, event: dict[str, Any]) -> None:
        await self.rechecked(event)
        await self.changed(event)

    async def _join(self, group: str) -> None:
        self.groups = [*(self.groups or []), group]  # Channels leaves these on disconnect.
        await self.channel_layer.group_add(group, self.channel_name)

    @property
    def _campaign_id(self) -> UUID:
        campaign_id: UUID = self.scope["url_route"]["kwargs"]["campaign_id"]
        return campaign_id

    @database_sync_to_async
    def _find_seat(self) -> Seat | None:
        """From the session as it is stored now, not as it was when the socket opened."""
        request, key = HttpRequest(), self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key if key.isalnum() else None)
        return seats_of(get_user(request)).filter(campaign_id=self._campaign_id).first()

    def _from_own_page(self) -> bool:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin, host = headers.get(b"origin"), headers.get(b"host", "")
        if settings.KAER_PUBLIC_URL:
            return bool(origin == settings.KAER_PUBLIC_URL)
        # Channels' validator reads the allowed hosts once, but a laptop's address changes as it runs.
        return origin == f"http://{host}" and validate_host(
            split_domain_port(host)[0], settings.ALLOWED_HOSTS
        )


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
