"""Refusals as replies. The API and the live pages send the same shape: field → messages."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import page_not_found
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaign.errors import Refused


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
    return 404, {"detail": "That isn't here."}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        status, body = explain(error)
        return Response(body, status)
    return exception_handler(error, context)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A script gets JSON even for an address that matches no route."""
    if request.path.startswith("/api/"):
        return JsonResponse(explain(exception)[1], status=404)
    return page_not_found(request, exception)
