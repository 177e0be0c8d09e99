"""Who gets in after a restore. The game goes back in time, but whoever was shut out stays out.

The database that is replaced may be of another version, so only the columns named here are read from it.
It may even be the older of the two, as on a laptop whose game has been on a server since.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from knox.models import AuthToken

from campaign.accounts import services as accounts
from campaign.backups import databases
from campaign.models import GMInvitation, Invitation, Seat, User

_ACCOUNT = ("id", "username", "password", "is_active", "is_guest", "date_joined", "last_login")
_FIRST_GM = Q(role=Seat.Role.GM, is_second_gm=False)


def carry_over(backup: str, made: datetime) -> bool:
    """From the live database to the one with the alias `backup`. False if it knows nobody in there."""
    needed = {model._meta.db_table for model in (User, Seat, Session, AuthToken, Invitation, GMInvitation)}
    if not needed <= set(databases.live().introspection.table_names()):
        return False
    present = {row["id"]: User(**row) for row in User.objects.values(*_ACCOUNT)}
    if present.keys().isdisjoint(User.objects.using(backup).values_list("pk", flat=True)):
        return False
    with transaction.atomic(backup):
        _accounts(backup, present)
        known = present.keys() & User.objects.using(backup).values_list("pk", flat=True)
        _seats(backup, known)
        _sessions(backup, known, made)
        _tokens(backup, known, made)
        _links(backup)
    return True


def _accounts(backup: str, present: dict[UUID, User]) -> None:
    users = User.objects.using(backup)
    for then in users.all():
        if now := present.get(then.pk):
            used_elsewhere = then.last_login and (not now.last_login or then.last_login > now.last_login)
            later = then if used_elsewhere else now
            users.filter(pk=then.pk).update(
                is_active=then.is_active and now.is_active,
                password=later.password,
                last_login=later.last_login,
            )
    # The newer accounts too, or a second restore would not know which of them were shut out.
    users.bulk_create(present.values(), ignore_conflicts=True)


def _seats(backup: str, known: set[UUID]) -> None:
    seats = Seat.objects.using(backup).exclude(_FIRST_GM)
    holders = dict(Seat.objects.values_list("pk", "user"))
    for seat, holder in list(seats.values_list("pk", "user")):
        if seat in holders and (holder is None or holder in known):
            seats.filter(pk=seat).update(user=holders[seat])
    seats.filter(user__is_guest=True, user__is_active=False).update(user=None)


def _sessions(backup: str, known: set[UUID], made: datetime) -> None:
    sessions, present = Session.objects.using(backup), Session.objects.in_bulk()
    restored = sessions.in_bulk()
    for key, session in restored.items():
        user = SessionStore().decode(session.session_data).get(SESSION_KEY)
        if key in present or not user or UUID(user) in known:
            session.delete()
    newer = made + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    sessions.bulk_create(each for key, each in present.items() if key in restored or each.expire_date > newer)


def _tokens(backup: str, known: set[UUID], made: datetime) -> None:
    tokens, present = AuthToken.objects.using(backup), AuthToken.objects.in_bulk()
    for digest, token in tokens.in_bulk().items():
        if token.user_id in known and digest not in present:
            token.delete()
    for token in present.values():
        if token.user_id in known and (created := token.created) > made:
            tokens.bulk_create([token], ignore_conflicts=True)
            tokens.filter(pk=token.pk).update(created=created)  # Inserting stamped it anew.


def _links(backup: str) -> None:
    """A link that is gone was used or withdrawn."""
    for model in (Invitation, GMInvitation):
        still_open = list(model.objects.values_list("pk", flat=True))
        model.objects.using(backup).exclude(pk__in=still_open).delete()


@dataclass(frozen=True)
class Admitted:
    """Every way into the live installation, each as a line to print."""

    accounts: list[str]
    seats: list[str]
    links: list[str]


def admitted() -> Admitted:
    gms = User.objects.filter(is_active=True, is_guest=False).annotate(tokens=Count("auth_token_set"))
    seats = Seat.objects.exclude(_FIRST_GM).select_related("campaign").order_by("campaign", "name")
    return Admitted(
        [f"{gm} (API tokens: {gm.tokens})" for gm in gms.order_by("username")],
        [f"{seat} in {seat.campaign}" for seat in seats.filter(user__is_active=True)],
        [f"{seat} in {seat.campaign}" for seat in seats.filter(invitation__expires__gt=timezone.now())]
        + [f"{invitation}, to become a GM" for invitation in accounts.open_invitations()],
    )
