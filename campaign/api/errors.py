"""Refusals as replies. The API and the live pages send the same shape: field → messages."""

import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaign.backups.storage import fault_behind
from campaign.errors import Refused
from campaign.log.messages import worded
from campaign.submissions.scripts import wants_json


def explain(error: Exception) -> tuple[int, Any]:
    if isinstance(error, Refused):
        body: Any = [str(error)]
        for name in reversed(error.field.split(".")):
            body = {name: body}
        return error.status, body
    if isinstance(error, ValidationError):
        return 400, error.detail
    if isinstance(error, PermissionDenied):
        return 403, {"detail": str(error)}
    return 404, {"detail": _("That isn't here.")}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        status, body = explain(error)
        return Response(body, status)
    return exception_handler(error, context)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A script gets JSON even for an address that matches no route."""
    if request.path.startswith("/api/"):
        return JsonResponse(explain(exception)[1], status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Here and not in a middleware, which would hear only of the view's errors."""
    fault = fault_behind(sys.exception())
    return fault.reply(request) if fault else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's own page doesn't say which limit a form is past, and scripts and live pages read only JSON."""
    if fault := fault_behind(exception):  # Django takes a session that can't be saved for a deleted one.
        return fault.reply(request)
    limit = _limit_passed(exception)
    if wants_json(request):
        too_much = _("A request holds at most %(limit)s. Nothing was saved.") % {"limit": limit}
        detail = too_much if limit else _("That can't be read.")
        return JsonResponse({"detail": detail}, status=400)
    if not limit:
        return defaults.bad_request(request, exception)
    message = _("A form holds at most %(limit)s. Nothing was saved: go back, and send less at a time.") % {
        "limit": limit
    }
    return HttpResponseBadRequest(message, content_type="text/plain; charset=utf-8")


def _limit_passed(exception: Exception) -> str | None:
    if isinstance(exception, RequestDataTooBig):
        return _("%(size)s MB of text") % {"size": (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) // 10**6}
    if isinstance(exception, TooManyFieldsSent):
        return _("%(number)s fields") % {"number": worded(f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,}")}
    if isinstance(exception, TooManyFilesSent):
        return _("%(number)s files") % {"number": worded(f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,}")}
    return None
