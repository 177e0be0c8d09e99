"""How people get in: the owner's one-time link, and each seat's join link."""

from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign import live
from campaign.campaigns import editing
from campaign.models import Invitation, Seat, User

INVITATION_LIFE = timedelta(hours=24)


def _signature(purpose: str, value: object = "") -> str:
    return salted_hmac(f"kaer.{purpose}", str(value), algorithm="sha256").hexdigest()[:32]


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def claim_path() -> str:
    return reverse("claim", args=[_signature("claim")])


def may_claim(signature: str) -> bool:
    return constant_time_compare(signature, _signature("claim")) and not has_owner()


@transaction.atomic
def invite(seat: Seat) -> Invitation:
    """A new link ends the one before."""
    Invitation.objects.filter(seat=seat).delete()
    return Invitation.objects.create(seat=seat, expires=timezone.now() + INVITATION_LIFE)


def join_path(invitation: Invitation) -> str:
    return reverse("join", args=[invitation.pk, _signature("join", invitation.pk)])


def open_invitation(invitation_id: UUID, signature: str) -> Invitation | None:
    if not constant_time_compare(signature, _signature("join", invitation_id)):
        return None
    invitation = Invitation.objects.select_related("seat__campaign").filter(pk=invitation_id).first()
    return invitation if invitation and invitation.is_open else None


def accept(invitation: Invitation) -> User | None:
    """Use the link up. None if somebody else just did."""
    with editing(invitation.seat.campaign_id):
        used, _ = Invitation.objects.filter(pk=invitation.pk).delete()
        if not used:
            return None
        seat = Seat.objects.get(pk=invitation.seat_id)
        if not seat.user:
            seat.user = User.objects.create_user(f"seat-{uuid4().hex}", is_guest=True)
            seat.save(update_fields=["user"])
        return seat.user


def revoke(seat: Seat) -> None:
    """End the seat's link, and sign out every device that has used one."""
    with editing(seat.campaign_id):
        Invitation.objects.filter(seat=seat).delete()
        User.objects.filter(seats=seat, is_guest=True).update(is_active=False)
        Seat.objects.filter(pk=seat.pk).update(user=None)
        live.unseat(seat)
