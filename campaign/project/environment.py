"""Reading the KAER_ settings. A bad one is refused by name."""

import hashlib
import os
import re
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_SERVED_PACKAGES = ("django.contrib.admin", "django_htmx", "drf_spectacular_sidecar", "rest_framework")


def database(folder: Path, threads: int) -> dict[str, Any]:
    chosen: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "kaer.sqlite3"}
    if url := _url("KAER_DATABASE_URL", "postgres://kaer:password@localhost/kaer", "postgresql", "sqlite"):
        chosen = environ.Env.db_url_config(url)
    if "sqlite" in chosen["ENGINE"]:
        # IMMEDIATE makes writers queue for the lock; the default mode fails them when they collide.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        pragmas += "; PRAGMA fullfsync=ON"  # On macOS a plain fsync stops at the drive's cache.
        options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
        return chosen | {"OPTIONS": options, "CONN_MAX_AGE": None}
    _require("psycopg_pool", "KAER_DATABASE_URL", "postgres")
    pool = {"min_size": 2, "max_size": threads + 2}  # The sockets and a download have threads too.
    # Planning a query takes PostgreSQL longer than running it, so it keeps the plans.
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    options = prepared | chosen.get("OPTIONS", {}) | {"pool": pool}
    # The checks let Kaer ride out a restart of PostgreSQL.
    return chosen | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    if url := _url("KAER_REDIS_URL", "redis://localhost:6379/0", "rediss", "unix"):
        _require("redis", "KAER_REDIS_URL", "redis")
    return url


def public_url() -> str:
    """As a browser spells an origin."""
    url = _url("KAER_PUBLIC_URL", "https://kaer.example.org").lower().removesuffix("/").removesuffix(":443")
    if url and not re.fullmatch(r"https://[a-z0-9.-]+(:\d+)?", url):
        raise ImproperlyConfigured("KAER_PUBLIC_URL is a host with no path, like https://kaer.example.org")
    return url


def proxies() -> str:
    """uvicorn takes anything, and a proxy that it doesn't know has every page redirect for ever."""
    listed = os.environ.get("KAER_PROXY", "").strip() or "127.0.0.1,::1"
    try:
        for proxy in [] if listed == "*" else listed.split(","):
            ip_network(proxy.strip())
    except ValueError:
        raise ImproperlyConfigured("KAER_PROXY lists addresses or networks, like 127.0.0.1,::1") from None
    return listed


def count(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} is a whole number, like {default}.")
    return int(text)


def static_version(folder: Path) -> str:
    """Changes with Kaer's own static files, and whenever a package that has some is installed anew."""
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.read_bytes())
    for spec in map(find_spec, _SERVED_PACKAGES):
        assert spec and spec.origin  # noqa: PT018
        digest.update(str(Path(spec.origin).stat().st_mtime_ns).encode())
    return digest.hexdigest()[:10]


def _url(name: str, example: str, *other_schemes: str) -> str:
    url = os.environ.get(name, "").strip()
    try:
        parts, schemes = urlsplit(url), (urlsplit(example).scheme, *other_schemes)
        if not url or (parts.scheme in schemes and parts.port != 0):
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} should look like {example}")  # Never the value: it holds a password.


def _require(module: str, setting: str, extra: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(f"{setting} needs Kaer installed with its “{extra}” extra.")
