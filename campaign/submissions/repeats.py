"""The same form, sent again, leads where it led the first time and does nothing.

Django masks the CSRF token anew for each page that it draws, and no form works without one. So a form's
contents already say which page they came from, and a new form has nothing to remember.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

import msgspec
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy
from django_htmx.http import HttpResponseClientRedirect
from filelock import FileLock

from campaign.models import Submission
from campaign.submissions.scripts import sent_by_script

_REMEMBERED = timedelta(days=7)
_SAVED_AFTER_ALL = gettext_lazy(
    "Your earlier try did get through, without what you have changed since. Copy that, and add it there."
)


class RepeatedFormsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_a_form(request):
            return self.get_response(request)
        page = _hashed(request.user.pk, request.get_full_path(), request.POST["csrfmiddlewaretoken"])
        fingerprint = _fingerprint(request, page)
        # A double click's second request waits for its first. A file, so that every worker sees it, and
        # a killed one lets go. The database's lock would stop every table while a picture is read.
        with FileLock(settings.DATA_DIR / "locks" / page[:2]):
            if first := Submission.objects.filter(pk=fingerprint).first():
                return _lead_to(request, first.led_to)
            if request.headers.get("Kaer-Form") == "again" and Submission.objects.filter(page=page).exists():
                return JsonResponse({"detail": _SAVED_AFTER_ALL}, status=409)
            response = self.get_response(request)
            address = response.get("Location") or response.get("HX-Redirect")
            if address and not hasattr(response, "repeatable"):
                _remember(page, fingerprint, address)
        return _lead_to(request, response["Location"]) if response.status_code == 302 else response


def _is_a_form(request: HttpRequest) -> bool:
    """Actions have ids of their own. A stranger's forms sign in, or use up a link."""
    from_a_page = request.method == "POST" and not request.path.startswith("/api/")
    return from_a_page and request.user.is_authenticated and "csrfmiddlewaretoken" in request.POST


def repeatable(response: HttpResponse) -> HttpResponse:
    """For a view that is safe to run again, and whose redirect may not hold for long."""
    vars(response)["repeatable"] = True
    return response


def _fingerprint(request: HttpRequest, page: str) -> str:
    files = [(name, file.name, _digest(file)) for name, chosen in request.FILES.lists() for file in chosen]
    return _hashed(page, list(request.POST.lists()), files)


def _hashed(*values: object) -> str:
    """Keyed, since a form can hold a password."""
    return salted_hmac("kaer.submission", msgspec.json.encode(values), algorithm="sha256").hexdigest()


def _digest(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _remember(page: str, fingerprint: str, address: str) -> None:
    # The form is saved. If the disk filled up just now, reporting a failure would only invite a repeat.
    with suppress(DatabaseError):
        Submission.objects.create(fingerprint=fingerprint, page=page, led_to=address)
        Submission.objects.filter(at__lt=timezone.now() - _REMEMBERED).delete()


def _lead_to(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if sent_by_script(request) else HttpResponseRedirect(address)
