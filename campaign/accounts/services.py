"""GMs' accounts. After the owner's, each one takes an invitation."""

from datetime import timedelta

from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.models import AuthToken

from campaign.accounts import throttle
from campaign.accounts.seats import signature_of
from campaign.forms import AccountForm
from campaign.models import GMInvitation, User

INVITATION_LIFE = timedelta(days=7)


def open_invitations() -> QuerySet[GMInvitation]:
    return GMInvitation.objects.filter(expires__gt=timezone.now())


def invite(name: str) -> GMInvitation:
    return GMInvitation.objects.create(name=name, expires=timezone.now() + INVITATION_LIFE)


def sign_up_path(invitation: GMInvitation) -> str:
    return reverse("sign_up", args=[invitation.pk, signature_of("sign_up", invitation.pk)])


@transaction.atomic
def enrol(invitation: GMInvitation, form: AccountForm) -> User | None:
    """Use the link up. None if somebody else just did."""
    used, _kinds = GMInvitation.objects.filter(pk=invitation.pk).delete()
    return form.save() if used else None


def let_in(gm: User, *, allowed: bool) -> None:
    """A GM who is shut out loses their browsers, tokens and sockets at once. Their campaigns stay."""
    gm.is_active = allowed
    gm.save(update_fields=["is_active"])


class TokensEndWithPassword:
    """Whoever knew the old password could have made one. Django tells its validators of every change."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def password_changed(self, password: str, user: User) -> None:
        AuthToken.objects.filter(user=user).delete()

    def get_help_text(self) -> str:
        return _("Changing your password revokes your API tokens.")


@transaction.atomic
def reset_password(user: User, password: str) -> None:
    validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    throttle.forgive(throttle.account(user.username))
