"""The language follows the browser, unless an account or a seat has chosen one."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.models import User


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        # Programs read the API's values, and must get the same from any machine.
        is_for_a_program = request.path.startswith("/api/")
        chosen = settings.LANGUAGE_CODE if is_for_a_program else getattr(request.user, "language", "")
        if chosen in dict(settings.LANGUAGES):
            translation.activate(chosen)
            request.LANGUAGE_CODE = chosen


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    chosen, back = request.POST.get("language", ""), request.POST.get("next", "")
    if isinstance(request.user, User):
        User.objects.filter(pk=request.user.pk).update(
            language=chosen if chosen in dict(settings.LANGUAGES) else ""
        )
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "home")
