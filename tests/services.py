"""Throwaway Redis, PostgreSQL and nginx servers on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.processes import free_port


class Missing(Exception):
    """The program is not installed."""


def program(name):
    # Debian keeps servers off an ordinary PATH.
    folders = [os.environ["PATH"], "/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]]
    if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
        return found
    raise Missing(f"{name} is not installed")


class Service:
    def __init__(self, port, *command, **options):
        self.port, self.command, self.options = port, list(map(str, command)), options

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, **self.options)
        for _ in range(600):
            assert self.process.poll() is None, f"{self.command[0]} ended at once"
            try:
                return socket.create_connection(("127.0.0.1", self.port), timeout=5).close()
            except OSError:
                time.sleep(0.05)
        raise AssertionError(f"{self.command[0]} never answered")

    def stop(self):
        self.process.terminate()
        self.process.wait(timeout=30)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()


class Redis(Service):
    def __init__(self):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__(port, program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", "")


@contextmanager
def postgres():
    """A new cluster with the stock settings. Yields the URL of an empty database."""
    initdb, pg_ctl, port = program("initdb"), program("pg_ctl"), free_port()
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # PostgreSQL refuses to run as root.
    user = "postgres" if as_root else None
    with tempfile.TemporaryDirectory(prefix="kaer-postgres-") as cluster:

        def run(*command):
            subprocess.run([*command, "-D", cluster], user=user, cwd=cluster, check=True, capture_output=True)

        shutil.chown(cluster, user or getpass.getuser())
        run(initdb, "-U", "kaer", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        listening = f"-p {port} -c listen_addresses=127.0.0.1 -k {cluster}"
        run(pg_ctl, "start", "-w", "-l", f"{cluster}/log", "-o", listening)
        try:
            yield f"postgres://kaer@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "-m", "immediate")
