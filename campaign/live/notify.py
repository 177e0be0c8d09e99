"""Telling open pages that something has changed. They then fetch what their viewer may see."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth import user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from campaign.live.groups import deliver
from campaign.models import Seat, User

EVERYONE = "everyone"


def group(campaign_id: UUID, *, gm: bool) -> str:
    return f"{'gm' if gm else 'table'}.{campaign_id}"


def door(campaign_id: UUID) -> str:
    return f"door.{campaign_id}"


def _send(to: str, **message: str) -> None:
    def send() -> None:
        deliver(to, message)
        if settings.KAER_REDIS_URL:
            from campaign.live import redis

            redis.publish(to, message)

    # Robust, so that a failed notice can't turn a saved action into an error.
    transaction.on_commit(send, robust=True)


def announce(campaign_id: UUID, *, public: bool, action_id: UUID | None = None) -> None:
    """Phones hear nothing of a secret change: even its timing would tell.

    The GM hears which action it was, so that the page which sent it need not ask again.
    """
    _send(group(campaign_id, gm=True), type="changed", by=str(action_id or ""))
    if public:
        _send(group(campaign_id, gm=False), type="changed")


def nudge(seat: Seat) -> None:
    """A change that only one seat may know of."""
    _send(group(seat.campaign_id, gm=False), type="nudged", seat=str(seat.pk))


def recheck(campaign_id: UUID) -> None:
    """Somebody's access has ended. Each socket looks up its own, and closes if it is gone."""
    _send(door(campaign_id), type="rechecked")


def start_over() -> None:
    """Anything may have changed, anywhere."""
    _send(EVERYONE, type="resumed")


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
