import gc
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
django.setup(set_prefix=False)

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import get_resolver, path, re_path  # noqa: E402

from campaign.live.consumers import NoSocket, TableSocket  # noqa: E402
from campaign.project.http import HttpApplication  # noqa: E402

socket_routes = [
    path("campaigns/<uuid:campaign_id>/socket/", TableSocket.as_asgi(), name="socket"),  # type: ignore[arg-type]
    re_path("", NoSocket.as_asgi(), name="no_socket"),  # type: ignore[arg-type]
]
sockets = CookieMiddleware(URLRouter(socket_routes))  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": HttpApplication(), "websocket": sockets})

# Load every view now, and spare the collector from walking all that code in the middle of a request.
_ = get_resolver().url_patterns
gc.freeze()
# Small collections often, since a large one pauses every page. A full one, which walks every table's heroes
# and stops a club's worker for a third of a second, comes seldom.
gc.set_threshold(2000, 10, 300)
