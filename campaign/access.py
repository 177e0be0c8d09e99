"""Who may reach what. Outsiders get a 404, and members without the right a 403."""

from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat, User

Visitor = AbstractBaseUser | AnonymousUser
_SEATS = Seat.objects.unarchived("campaign").select_related("campaign")


def seats_of(user: Visitor) -> QuerySet[Seat]:
    if not isinstance(user, User):
        return Seat.objects.none()
    return _SEATS.filter(user=user.pk)


def seat_in(user: Visitor, campaign_id: UUID) -> Seat:
    return get_object_or_404(seats_of(user), campaign_id=campaign_id)


def gm_seat_in(user: Visitor, campaign_id: UUID) -> Seat:
    return require_gm(seat_in(user, campaign_id))


def require_gm(seat: Seat) -> Seat:
    if not seat.is_gm:
        raise PermissionDenied(_("Only the GM can do that."))
    return seat


def require_first_gm(seat: Seat) -> Seat:
    if not require_gm(seat).is_first_gm:
        raise PermissionDenied(_("Only the campaign's first GM can do that."))
    return seat


def campaigns_of(user: Visitor) -> QuerySet[Campaign]:
    return Campaign.objects.filter(seats__in=seats_of(user))


def campaigns_run_by(user: Visitor) -> QuerySet[Campaign]:
    return Campaign.objects.filter(seats__in=seats_of(user).filter(role=Seat.Role.GM))


def may_run_campaigns(user: Visitor) -> bool:
    return isinstance(user, User) and user.is_active and not user.is_guest


def may_use_the_admin(user: Visitor) -> bool:
    """A second GM has a seat, but no account."""
    return may_run_campaigns(user) or (user.is_active and campaigns_run_by(user).exists())


def require_account(user: Visitor) -> User:
    if not (isinstance(user, User) and may_run_campaigns(user)):
        raise PermissionDenied(_("A seat can't start or import campaigns. That takes a GM's account."))
    return user


def require_owner(user: Visitor) -> User:
    if not (isinstance(user, User) and user.is_superuser):
        raise PermissionDenied(_("Only the owner of this Kaer can do that."))
    return user


def onlooker(campaign: Campaign) -> Seat:
    """A viewer who knows only what the whole table knows."""
    return Seat(pk=UUID(int=0), campaign=campaign, role=Seat.Role.DISPLAY)
