"""Serving the table from a laptop."""

import errno
import io
import socket
import sys
import threading
import webbrowser
from types import FrameType

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from campaign.addresses import LOOPBACK, network_addresses


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        from combat.forecast.process import forecaster

        forecaster.stop()
        super().handle_exit(sig, frame)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"a port is between 0 and 65535, not {port}.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"port {port} is in use. If Kaer is already running, open http://localhost:{port}/; "
                f"otherwise choose another, like: kaer --port {port + 1}"
            ) from error
        raise CommandError(f"can't listen on {host}, port {port}: {error.strerror}") from error


def serve(listener: socket.socket, host: str, *, open_browser: bool) -> None:
    from campaign import seating
    from campaign.project.asgi import application

    port = listener.getsockname()[1]
    everywhere = host in ("0.0.0.0", "::")
    host = f"[{host}]" if ":" in host else host
    address = f"http://{'localhost' if everywhere else host}:{port}"
    for_phones = network_addresses() if everywhere else [] if host in LOOPBACK else [host]
    claim = "" if seating.has_owner() else seating.claim_path()
    connection.close()
    _welcome(address, [f"http://{name}:{port}/" for name in for_phones], claim)
    if open_browser:
        # A thread, because a text-mode browser holds its caller until it quits.
        threading.Thread(target=webbrowser.open, args=[address + (claim or "/")], daemon=True).start()
    config = uvicorn.Config(application, lifespan="off", log_level="warning", timeout_graceful_shutdown=1)
    _Server(config).run([listener])


def _welcome(address: str, for_phones: list[str], claim: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can draw the QR code.
    print(f"Kaer keeps its data in {settings.DATA_DIR}\n")
    if for_phones:
        segno.make(for_phones[0]).terminal(out=sys.stdout, compact=True, border=2)
        print(f"On the Wi-Fi:    {'  or  '.join(for_phones)}")
    else:
        print("Kaer is on no network, so phones can't reach it.")
    print(f"On this laptop:  {address}/")
    if claim:
        print(f"\nCreate the owner's account with this one-time link:\n  {address}{claim}")
    print("\nCtrl-C stops it.", flush=True)
