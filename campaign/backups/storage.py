"""Saying why Kaer can't save, and never saving to a database that has been moved away."""

import errno
import sqlite3
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.submissions.scripts import wants_json
from rules.messages import word


@dataclass(frozen=True)
class Fault:
    status: int
    cause: str
    remedy: str

    def reply(self, request: HttpRequest) -> HttpResponse:
        # A fault can come before the middleware that chooses the language.
        chosen = getattr(request, "LANGUAGE_CODE", None) or translation.get_language_from_request(request)
        with translation.override(chosen):
            return self._reply(request)

    def _reply(self, request: HttpRequest) -> HttpResponse:
        parts = {"cause": _(self.cause), "remedy": _(self.remedy)}
        if request.method == "GET":
            message = _("This can't be shown: %(cause)s. %(remedy)s") % parts
        else:
            message = _("Nothing was saved: %(cause)s. %(remedy)s") % parts
        if wants_json(request):
            # So that static/js/forms.js doesn't say a second time that nothing was saved.
            headers = {"Kaer-Fault": "1"}
            return JsonResponse({"non_field_errors": [message]}, status=self.status, headers=headers)
        # Without the request, whose user would be looked up in the database.
        return HttpResponse(render_to_string("cant_save.html", {"message": message}), status=self.status)


FULL = Fault(
    507, word("Kaer's disk is full"), word("Free some space on the computer that runs Kaer, then try again.")
)
READ_ONLY = Fault(
    507, word("Kaer may not write to its data"), word("Make its disk and folder writable, then try again.")
)
FAILING = Fault(
    507,
    word("Kaer can't write to its disk"),
    word("Check that the disk is connected, writable and not full."),
)
DAMAGED = Fault(503, word("Kaer's database is damaged"), word("Restore a backup with “kaer restore”."))
BUSY = Fault(503, word("Kaer's database is busy with other work"), word("Try again in a moment."))
MOVED = Fault(
    503,
    word("Kaer's database has been moved or replaced"),
    word("If a restore is under way, try again after it."),
)

_OF_FILES = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
    errno.EIO: FAILING,
}
_OF_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_CANTOPEN: FAILING,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: BUSY,
}
_OF_POSTGRES = {"53100": FULL, "25006": READ_ONLY, "58030": FAILING}

_thread = threading.local()


def fault_behind(error: BaseException | None) -> Fault | None:
    return next(filter(None, map(_fault, _chain(error))), None)


def is_unwritable(error: BaseException) -> bool:
    return fault_behind(error) in (FULL, READ_ONLY, FAILING)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Django wraps the driver's error, and a failed rollback may bury it further."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _fault(error: BaseException) -> Fault | None:
    if isinstance(error, OSError):
        return _OF_FILES.get(error.errno or 0)
    if isinstance(error, sqlite3.Error):
        return _OF_SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)  # The primary code.
    return _OF_POSTGRES.get(getattr(error, "sqlstate", ""))


def _database_file() -> int | None:
    """Which file has the SQLite database's name just now."""
    try:
        return Path(connection.settings_dict["NAME"]).stat().st_ino if connection.vendor == "sqlite" else None
    except FileNotFoundError:
        return None


def follow_database() -> int | None:
    """A restore puts a new file in a damaged one's place, but an open connection stays with the old."""
    file = _database_file()
    if getattr(_thread, "file", None) not in (None, file):
        connection.close()
    _thread.file = file
    return file


class FollowDatabaseMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response, self.has_file = get_response, _database_file() is not None

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        file = follow_database()
        if self.has_file and file is None:
            return MOVED.reply(request)  # Opening it would make an empty one.
        response = self.get_response(request)
        if request.method not in ("GET", "HEAD") and file != _database_file():
            return MOVED.reply(request)
        return response
