"""The floor: a bare signed-in view that writes one row, with Django's stock middleware and handler."""

import argparse
from uuid import uuid4

import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

from campaign.project import settings as kaers

STOCK_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


def write_one_row(request):
    from django.contrib.auth.models import Group

    if not request.user.is_authenticated:
        return HttpResponse(status=403)
    Group.objects.create(name=uuid4().hex)
    return HttpResponse("ok")


urlpatterns = [path("floor/", write_one_row), path("healthz", lambda request: HttpResponse("ok"))]

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    options, _ = parser.parse_known_args()
    own = {
        "MIDDLEWARE": STOCK_MIDDLEWARE,
        "ROOT_URLCONF": __name__,
        # The same database, as durable. Django's own handler can't keep connections between requests.
        "DATABASES": {"default": kaers.DATABASES["default"] | {"CONN_MAX_AGE": 0}},
    }
    settings.configure(**{name: value for name, value in vars(kaers).items() if name.isupper()} | own)
    uvicorn.run(get_asgi_application(), port=options.port, lifespan="off", log_level="warning")
