"""The `kaer` command, from a checkout, a wheel and a git URL."""

import asyncio
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from unittest.mock import Mock
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.processes import KAER, ROOT, Server, environment, kaer


def claim_and_load_the_demo(server):
    """Returns the combat page, and the owner's cookies."""
    cookies = HTTPCookieProcessor()
    browser = build_opener(cookies)

    def submit(page, action, fields=""):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.open(page).read().decode())[1]
        return browser.open(action, f"csrfmiddlewaretoken={token}&{fields}".encode()).read().decode()

    claim = re.search(r"http\S+/claim/\S+", server.output.read_text())[0]
    submit(claim, claim, "username=ines&password1=drowned-lantern&password2=drowned-lantern")
    page = submit(server.url, f"{server.url}/demo/")
    return page, "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies.cookiejar)


def test_a_first_run(tmp_path):
    data = tmp_path / "new" / "folder"
    with Server(KAER, tmp_path / "output", KAER_DATA_DIR=data) as server:
        page, cookies = claim_and_load_the_demo(server)
        assert "Start the fight" in page

        token = kaer("token", "ines", KAER_DATA_DIR=data).stdout
        assert re.fullmatch(r"\w{64}\n", token)
        listed = urlopen(
            Request(f"{server.url}/api/campaigns/", headers={"Authorization": f"Token {token.strip()}"})
        )
        address = f"ws://127.0.0.1:{server.port}/campaigns/{json.load(listed)[0]['id']}/socket/"
        for origin, cookie in (("http://elsewhere.example", cookies), (server.url, "")):
            with pytest.raises(InvalidStatus, match="403"):
                connect(address, origin=origin, additional_headers={"Cookie": cookie}, proxy=None)

        with connect(
            address, origin=server.url, additional_headers={"Cookie": cookies}, proxy=None
        ) as open_page:
            assert open_page.recv(timeout=30) == "changed"
            if os.name == "posix":
                assert data.stat().st_mode & 0o077 == 0
                server.process.send_signal(signal.SIGINT)
                assert server.process.wait(timeout=30) == 0
    assert "Traceback" not in server.output.read_text()


def test_the_welcome_shows_the_wifi_address_as_a_qr_code(capsys):
    from campaign.project.server import _welcome

    _welcome("http://localhost:8000", ["http://192.168.1.7:8000/"], "")
    printed = capsys.readouterr().out
    assert "On the Wi-Fi:    http://192.168.1.7:8000/" in printed
    assert printed.count("█") > 100
    assert "one-time" not in printed


@pytest.mark.operation
def test_failures_are_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "kaer.sqlite3").write_text("not a database " * 100)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        failures = {
            f"port {port} is in use": kaer(
                "--host", "127.0.0.1", "--port", port, KAER_DATA_DIR=tmp_path / "a"
            ),
            "no user named “nobody”": kaer("token", "nobody", KAER_DATA_DIR=tmp_path / "a"),
            "needs KAER_REDIS_URL": kaer("serve", "--workers", "3", KAER_DATA_DIR=tmp_path / "a"),
            "not a database": kaer("token", "ines", KAER_DATA_DIR=tmp_path),
            "file": kaer("token", "ines", KAER_DATA_DIR=tmp_path / "file"),
        }
    for words, failed in failures.items():
        assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1), failed.stderr
        assert words in failed.stderr


def run(*command, cwd):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True, env=environment())


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.operation
def test_an_installed_kaer_serves_outside_the_checkout(tmp_path, source):
    uv = os.environ.get("UV") or shutil.which("uv")
    if not (uv and shutil.which("git")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("installing needs uv and git")
    copy, venv = tmp_path / "copy", tmp_path / "venv"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "uv.lock"))
    if source == "wheel":
        run(uv, "build", "--wheel", cwd=copy)
        (package,) = (copy / "dist").glob("*.whl")
    else:
        run("git", "init", cwd=copy)
        run("git", "add", ".", cwd=copy)
        run(
            "git",
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "commit",
            "-m",
            "All",
            cwd=copy,
        )
        package = f"git+{copy.as_uri()}"
    run(uv, "venv", "--python", sys.executable, venv, cwd=tmp_path)
    run(uv, "pip", "install", "--python", venv, package, cwd=tmp_path)
    command = shutil.which("kaer", path=venv / ("Scripts" if os.name == "nt" else "bin"))
    with Server([command], tmp_path / "output", cwd=tmp_path, KAER_DATA_DIR=tmp_path / "data") as server:
        page, _ = claim_and_load_the_demo(server)
        assets = set(re.findall(r'"(/static/[^"#]+)', page))
        assert any(asset.endswith("/css/combat.css") for asset in assets)
        assert all(urlopen(server.url + asset).read() for asset in assets)


def test_windows_gets_the_selector_loop_too(db, monkeypatch, settings):
    from campaign.project import server

    configs, settings.KAER_PUBLIC_URL = [], "https://kaer.example.org"
    monkeypatch.setattr(server._Server, "run", lambda self, sockets: configs.append(self.config))
    monkeypatch.setattr("campaign.backups.automatic.every_day", lambda: None)
    monkeypatch.setattr("campaign.project.archive.cleanup.keep_sweeping", lambda: None)
    monkeypatch.setattr(server, "connection", Mock())
    monkeypatch.setattr(sys, "platform", "win32")
    with server.listen("127.0.0.1", 0) as listener:
        server.serve(listener, "127.0.0.1", workers=1, open_browser=False)
    assert configs[0].get_loop_factory() is asyncio.SelectorEventLoop
