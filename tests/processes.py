"""Running Kaer as its users do: in a process of its own, on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).parent.parent
KAER = [sys.executable, "-c", "from campaign.project.cli import main; main()"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(**settings):
    # Without its bytecode cache, every start would compile the source again, as no user's does.
    dropped = ("KAER_", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
    return inherited | {name: str(value) for name, value in settings.items()}


def kaer(*arguments, typed="", **settings):
    command, options = [*KAER, *map(str, arguments)], {"capture_output": True, "text": True, "timeout": 120}
    return subprocess.run(command, input=typed, cwd=ROOT, env=environment(**settings), **options)


class Server:
    def __init__(self, command, output, *, cwd=ROOT, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*map(str, command), "--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.output, self.cwd, self.environment = output, cwd, environment(**settings)

    def start(self):
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.environment, stdout=output, stderr=output
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.output.read_text()
            try:
                return urlopen(f"{self.url}/healthz", timeout=60).close()
            except OSError:
                time.sleep(0.05)
        raise AssertionError("the server never answered")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.process.terminate()  # Unlike a kill, this also ends its workers.
        try:
            self.process.wait(timeout=30)
        finally:
            self.kill()
