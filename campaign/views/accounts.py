from uuid import UUID

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import seating
from campaign.forms import OwnerForm, posted


class SignIn(LoginView):
    template_name = "campaign/sign_in.html"
    extra_context = {"has_owner": seating.has_owner}


@login_not_required
def claim(request: HttpRequest, signature: str) -> HttpResponse:
    if not seating.may_claim(signature):
        return redirect("home")
    form = OwnerForm(posted(request))
    if form.is_valid():
        login(request, form.save())
        return redirect("home")
    return render(request, "campaign/claim.html", {"form": form})


@login_not_required
def join(request: HttpRequest, invitation_id: UUID, signature: str) -> HttpResponse:
    """Only the button uses the link up, since chat programs fetch links to preview them."""
    invitation = seating.open_invitation(invitation_id, signature)
    if invitation and request.method != "POST":
        return render(request, "campaign/join.html", {"invited": invitation.seat})
    if invitation and (user := seating.accept(invitation)):
        login(request, user)
        return redirect(invitation.seat.campaign)
    return render(request, "campaign/join.html", status=410)


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", content_type="text/plain")
