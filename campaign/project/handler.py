"""Answering each request in one of a few lasting threads.

Django's own ASGI handler changes thread twice for each middleware, and runs the view in a new
thread, which has to open the database afresh. Kaer's views are all synchronous, so it needs neither.
"""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import SyncToAsync
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(settings.REQUEST_THREADS, "request")
        self._in_a_thread = SyncToAsync(self._respond, thread_sensitive=False, executor=threads)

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
