"""The ways in. All of these are open to strangers."""

from typing import Any
from uuid import UUID

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from campaign.accounts import seats, throttle
from campaign.accounts import services as accounts
from campaign.forms import AccountForm, OwnerForm, posted
from campaign.views.seats import SeatCard, shows_credentials


class SignIn(LoginView):
    template_name = "campaign/accounts/sign_in.html"
    extra_context = {"has_owner": seats.has_owner}
    http_method_names = ["get", "head", "post"]

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        failure = throttle.knock(request, throttle.account(request.POST.get("username", "")))
        if not failure:
            return _too_many(request)
        form = self.get_form()
        if not form.is_valid():
            return self.form_invalid(form)
        failure.delete()
        return self.form_valid(form)


def _too_many(request: HttpRequest) -> HttpResponse:
    wait = int(throttle.WINDOW.total_seconds())
    response = render(request, "campaign/accounts/too_many.html", {"minutes": wait // 60}, status=429)
    response["Retry-After"] = wait
    return response


def _spent(request: HttpRequest, giver: str) -> HttpResponse:
    return render(request, "campaign/accounts/join.html", {"giver": giver}, status=410)


def _refusal(request: HttpRequest, signature: str, genuine: str, giver: str) -> HttpResponse | None:
    """A genuine link never counts as a guess, even when it is spent."""
    failure = throttle.knock(request, throttle.LINKS)
    if not failure:
        return _too_many(request)
    if not constant_time_compare(signature, genuine):
        return _spent(request, giver)
    failure.delete()
    return None


@login_not_required
def claim(request: HttpRequest, signature: str) -> HttpResponse:
    if seats.has_owner():
        return redirect("home")
    if refusal := _refusal(request, signature, seats.signature_of("claim"), "host"):
        return refusal
    form = OwnerForm(posted(request))
    if form.is_valid():
        login(request, form.save())
        return redirect("home")
    return render(request, "campaign/accounts/claim.html", {"form": form, "owner": True})


@login_not_required
def sign_up(request: HttpRequest, invitation_id: UUID, signature: str) -> HttpResponse:
    if refusal := _refusal(request, signature, seats.signature_of("sign_up", invitation_id), "owner"):
        return refusal
    invitation, form = (
        accounts.open_invitations().filter(pk=invitation_id).first(),
        AccountForm(posted(request)),
    )
    if invitation and not form.is_valid():
        return render(request, "campaign/accounts/claim.html", {"form": form})
    if invitation and (user := accounts.enrol(invitation, form)):
        login(request, user)
        return redirect("home")
    return _spent(request, "owner")


@login_not_required
@shows_credentials
def join(request: HttpRequest, invitation_id: UUID, signature: str) -> HttpResponse:
    """Only the button uses the link up, since chat programs fetch links to preview them."""
    if refusal := _refusal(request, signature, seats.signature_of("join", invitation_id), "gm"):
        return refusal
    invitation = seats.open_invitation(invitation_id)
    if invitation and request.method != "POST":
        chair = SeatCard(invitation.seat, invitation, request.build_absolute_uri(request.path))
        return render(request, "campaign/accounts/join.html", {"invited": invitation.seat, "chair": chair})
    if invitation and (user := seats.accept(invitation)):
        login(request, user)
        return redirect(invitation.seat.campaign)
    return _spent(request, "gm")


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        connection.ensure_connection()
    except DatabaseError:
        return HttpResponse("no database", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")
