"""A page's socket. It says "changed", to a GM with the action's id, and only while its viewer has a seat."""

import asyncio
import logging
from contextvars import Context
from functools import cache
from importlib import import_module
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from campaign.access import seats_of
from campaign.backups.storage import follow_database
from campaign.live import notify
from campaign.live.groups import Inbox, deliver
from campaign.models import Seat

_TRY_AGAIN_LATER = 1013

logger = logging.getLogger(__name__)


@cache
def _follow_other_workers() -> "asyncio.Task[None]":
    from campaign.live import redis

    following = redis.follow(lambda: deliver(notify.EVERYONE, {"type": "resumed"}))
    return asyncio.create_task(following, context=Context())


class TableSocket(AsyncWebsocketConsumer):
    _following: "asyncio.Task[None] | None" = None

    async def connect(self) -> None:
        if self._from_own_page():
            self._following = asyncio.create_task(self._follow())
        else:
            await self.close()

    async def disconnect(self, code: int) -> None:
        if self._following:
            self._following.cancel()

    async def _follow(self) -> None:
        try:
            with Inbox() as inbox:
                # Before the look-up, so that a seat revoked in between is not missed.
                inbox.join(notify.door(self._campaign_id), notify.EVERYONE)
                if seat := await self._find_seat():
                    inbox.join(notify.group(seat.campaign_id, gm=seat.is_gm))
                    await self._tell(seat, inbox)
        except OSError:
            pass  # The page went first.
        except Exception:
            logger.exception("A socket failed, and its page will connect again.")
            await self.close(_TRY_AGAIN_LATER)
        else:
            await self.close()

    async def _tell(self, seat: Seat, inbox: Inbox) -> None:
        if settings.KAER_REDIS_URL:
            _follow_other_workers()
        await self.accept()
        await self.send("changed")  # Covers whatever happened while the page was away.
        while notice := await inbox.next():
            if notice["type"] in ("rechecked", "resumed") and seat != await self._find_seat():
                await self.send("changed")  # The page then finds that it is shut out.
                return
            if notice["type"] in ("changed", "resumed") or notice.get("seat") == str(seat.pk):
                await self.send(f"changed {notice.get('by', '')}".strip())

    @property
    def _campaign_id(self) -> UUID:
        campaign_id: UUID = self.scope["url_route"]["kwargs"]["campaign_id"]
        return campaign_id

    @database_sync_to_async
    def _find_seat(self) -> Seat | None:
        """From the session as it is stored now, not as it was when the socket opened."""
        follow_database()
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
