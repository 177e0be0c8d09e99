"""A played installation, unpacked from a saved file and used through the real command."""

import json
import sqlite3
import tarfile
from contextlib import closing, suppress
from urllib.request import Request, urlopen
from uuid import uuid4

from websockets.sync.client import connect

from tests.processes import KAER, Server, kaer


class Installation:
    def __init__(self, saved, folder):
        with tarfile.open(saved) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has none.
            archive.extractall(folder)
        self.folder, self.data = folder, folder / "data"
        self.facts = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
        self.fight = f"/api/encounters/{self.facts['encounter']}/"
        self.gm_cookie, self.phone_cookie = (f"kaer_session={key}" for key in self.facts["sessions"])
        self.sql(
            "UPDATE django_session SET expire_date = '9000-01-01 00:00:00'"
        )  # A saved file outlives its sign-ins.

    def kaer(self, *arguments, **settings):
        return kaer(*arguments, **{"KAER_DATA_DIR": self.data} | settings)

    def succeeds(self, *arguments, **settings):
        run = self.kaer(*arguments, **settings)
        assert run.returncode == 0, run.stderr
        return run.stdout

    def server(self, *arguments, **settings):
        settings = {"KAER_DATA_DIR": self.data, "KAER_KEEP_BACKUPS": 0} | settings
        return Server([*KAER, *arguments], self.folder / f"output-{uuid4()}", **settings)

    def api(self, server, address, body=None, method=None):
        headers = {"Authorization": f"Token {self.facts['token']}", "Content-Type": "application/json"}
        request = Request(server.url + address, body and json.dumps(body).encode(), headers, method=method)
        with urlopen(request, timeout=60) as reply:
            return json.loads(reply.read() or "null")

    def page(self, server, address, cookie=None):
        with urlopen(Request(server.url + address, headers={"Cookie": cookie or self.gm_cookie})) as reply:
            assert "/sign-in/" not in reply.url
            return reply.read().decode(errors="replace")

    def act(self, server, type, **values):
        return self.api(server, f"{self.fight}actions/", {"action_id": str(uuid4()), "type": type, **values})

    def hurt(self, server):
        return self.act(server, "damage", target=self.facts["wound"]["hero"], amount=1)

    def answers(self, server):
        return {address: self.api(server, address) for address in self.facts["answers"]}

    def phone_socket(self, server):
        address = f"ws://127.0.0.1:{server.port}{self.facts['home']}socket/"
        return connect(
            address, origin=server.url, additional_headers={"Cookie": self.phone_cookie}, proxy=None
        )

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data / "kaer.sqlite3")) as database, database:
            return database.execute(statement, values).fetchall()


def contents(data):
    """Every row of every table, and every upload."""
    with closing(sqlite3.connect(data / "kaer.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = {
            table: sorted(map(_plain, database.execute(f"SELECT * FROM {table}")))
            for (table,) in tables
            if table not in ("sqlite_sequence", "django_migrations")
        }
    uploads = (path for path in (data / "uploads").rglob("*") if path.is_file())
    return rows | {path.relative_to(data).as_posix(): path.read_bytes() for path in uploads}


def _plain(row):
    """PostgreSQL puts JSON's keys in an order of its own."""
    values = dict(row) | {"revisions": None}  # A restore renews a campaign's stamps.
    for name, value in values.items():
        with suppress(TypeError, ValueError):
            values[name] = json.loads(value) if value[:1] in ("{", "[") else value
    return json.dumps(values, sort_keys=True)
