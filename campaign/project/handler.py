"""Answering each request in one of a few lasting threads.

Django's own ASGI handler changes thread twice for each middleware, and runs the view in a new
thread, which has to open the database afresh. Kaer's views are all synchronous, so it needs neither.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import SyncToAsync
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

MAX_REQUEST_MB = 530  # The largest campaign archive, and its form.


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(settings.REQUEST_THREADS, "request")
        self._in_a_thread = SyncToAsync(self._respond, thread_sensitive=False, executor=threads)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """Django saves a whole request to disk before it checks any limit, and a laptop has no proxy to."""
        headers = dict(scope["headers"])
        if int(headers.get(b"content-length", 0)) > MAX_REQUEST_MB * 10**6:
            refusal = HttpResponse(f"A request holds at most {MAX_REQUEST_MB} MB.", "text/plain", status=413)
            await self.send_response(refusal, send)
            return
        received = 0

        async def counting() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return {"type": "http.disconnect"} if received > MAX_REQUEST_MB * 10**6 else message

        await super().handle(scope, counting, send)

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        return await self._in_a_thread(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            response = self.get_response(request)
        finally:
            close_old_connections()  # Django's signal for this fires in another thread.
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        return response
