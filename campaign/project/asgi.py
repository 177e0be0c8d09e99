import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
pages = get_asgi_application()

# These import models, so Django has to be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path  # noqa: E402

from campaign.live import TableSocket  # noqa: E402

sockets = URLRouter([path("campaigns/<uuid:campaign_id>/socket/", TableSocket.as_asgi())])  # type: ignore[list-item,arg-type]
application = ProtocolTypeRouter({"http": pages, "websocket": AuthMiddlewareStack(sockets)})
