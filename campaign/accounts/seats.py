"""How people get in: the owner's one-time link, and each seat's join link."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import ManyToOneRel
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.campaigns import editing
from campaign.live import notify
from campaign.models import Invitation, Seat, User

INVITATION_LIFE = timedelta(hours=24)


def signature_of(purpose: str, value: object = "") -> str:
    return salted_hmac(f"kaer.{purpose}", str(value), algorithm="sha256").hexdigest()[:32]


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def claim_path() -> str:
    return reverse("claim", args=[signature_of("claim")])


@transaction.atomic
def invite(seat: Seat) -> Invitation:
    """A new link ends the one before."""
    Invitation.objects.filter(seat=seat).delete()
    return Invitation.objects.create(seat=seat, expires=timezone.now() + INVITATION_LIFE)


def join_path(invitation: Invitation) -> str:
    return reverse("join", args=[invitation.pk, signature_of("join", invitation.pk)])


def open_invitation(invitation_id: UUID) -> Invitation | None:
    in_play = Invitation.objects.unarchived("seat__campaign").select_related("seat__campaign")
    invitation = in_play.filter(pk=invitation_id).first()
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


def revoke(seat: Seat) -> list[Seat]:
    """End the seat's link, and sign out every device that has used one. Returns the others signed out.

    A second GM sees every seat's link, and so may have a device in any seat that was joined in their time.
    """
    with editing(seat.campaign_id) as campaign:
        Invitation.objects.filter(seat__in=campaign.seats.all() if seat.is_gm else [seat]).delete()
        others = campaign.seats.none()
        if seat.is_gm and seat.user:
            others = campaign.seats.exclude(role=Seat.Role.GM).filter(
                user__last_login__gte=seat.user.date_joined
            )
        emptied = [seat, *others]
        User.objects.filter(seats__in=emptied, is_guest=True).update(is_active=False)
        Seat.objects.filter(pk__in=[one.pk for one in emptied]).update(user=None)
        notify.recheck(seat.campaign_id)
    return emptied[1:]


def unused(seats: Iterable[Seat]) -> set[UUID]:
    """Empty seats that no hero, log entry or other row names. Only those can go without a trace."""
    spare = {seat.pk for seat in seats if not seat.user_id and not seat.is_first_gm}
    for relation in Seat._meta.get_fields(include_hidden=True):
        if spare and isinstance(relation, ManyToOneRel) and relation.related_model is not Invitation:
            naming = relation.field.model._base_manager
            spare = {pk for pk in spare if not naming.filter(**{relation.field.name: pk}).exists()}
    return spare
