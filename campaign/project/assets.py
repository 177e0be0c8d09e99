"""Static files, straight from the packages. Their address changes with them, so they keep for good."""

import gzip
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.middleware import accepts_gzip

# Not `mimetypes`: on Windows it reads the registry, which often calls a script plain text.
_TEXTS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PACKED = {".woff2": "font/woff2", ".png": "image/png", ".webp": "image/webp", ".jpg": "image/jpeg"}


@login_not_required
@require_safe
def static_file(request: HttpRequest, version: str, name: str) -> HttpResponse:
    if settings.DEBUG:
        _files.cache_clear()
        _gzipped.cache_clear()
    path = _files().get(name)
    if not path:
        raise Http404
    # A page that was open during an upgrade asks under the old version, and must not keep the answer.
    lasts = version == settings.STATIC_VERSION and not settings.DEBUG
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if lasts else "no-cache"}
    if path.suffix in _PACKED:
        return HttpResponse(path.read_bytes(), _PACKED[path.suffix], headers=headers)
    headers |= {"Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if accepts_gzip(request) else {})
    content = _gzipped(path) if accepts_gzip(request) else path.read_bytes()
    return HttpResponse(content, f"{_TEXTS.get(path.suffix, 'text/plain')}; charset=utf-8", headers=headers)


@lru_cache(maxsize=1)
def _files() -> dict[str, Path]:
    """Only listed files are served, so no name can lead outside their folders. The first finder wins."""
    listed = [found for finder in finders.get_finders() for found in finder.list([])]
    return {Path(name).as_posix(): Path(storage.path(name)) for name, storage in reversed(listed)}


@lru_cache(maxsize=100)
def _gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)
