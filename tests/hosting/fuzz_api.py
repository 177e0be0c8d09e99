"""Schemathesis on the real server. Slow, so run by name: `uv run pytest tests/hosting/fuzz_api.py`"""

import os
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest
from django.db import transaction

from campaign.log.actions import ACTIONS
from tests.campaign.test_routes import plausible
from tests.played import play

# Not those that expect all well-formed input to succeed: the rules refuse much of it.
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "ignored_auth",
    "unsupported_method",
]


def configuration(played):
    """Real ids for the addresses and bodies, since random ones would get no further than a 404."""
    answers, fight = played.facts["answers"], played.facts["encounter"]
    campaign, hero = played.facts["home"].split("/")[2], played.facts["wound"]["hero"]
    creature = answers["/api/creatures/"][0]["id"]
    bodies = {"campaign": campaign, "creature": creature, "actor": hero, "target": hero}
    bodies["entry"] = played.facts["wound"]["entry"]
    lines = [f'[dictionaries.{name}]\nvalues = ["{value}"]' for name, value in bodies.items()]
    lines += [
        "[parameters]",
        *(f'"body.{name}" = {{ dictionary = "{name}", probability = 0.9 }}' for name in bodies),
    ]
    for noun, row in {
        "campaigns": campaign,
        "characters": hero,
        "creatures": creature,
        "encounters": fight,
    }.items():
        lines.append(
            f'[[operations]]\ninclude-path-regex = "^/api/{noun}/"\nparameters = {{ "path.id" = "{row}" }}'
        )
    return "\n".join(lines)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_no_input_gets_a_500_or_a_reply_outside_the_schema(played, request, tmp_path, database):
    settings = {}
    if database == "postgresql":
        settings["KAER_DATABASE_URL"] = request.getfixturevalue("postgres_url")
        played.succeeds("backup", tmp_path / "played.zip")
        played.succeeds("restore", tmp_path / "played.zip", **settings)
    (tmp_path / "schemathesis.toml").write_text(configuration(played))
    with played.server(**settings) as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/schema/"]
        command += ["--header", f"Authorization: Token {played.facts['token']}", "--checks", ",".join(CHECKS)]
        command += ["--max-examples", os.environ.get("KAER_FUZZ_EXAMPLES", "25"), "--seed", "8", "--no-color"]
        command += [
            "--phases",
            "examples,fuzzing",
            "--suppress-health-check",
            "all",
            "--request-timeout",
            "60",
        ]
        # Deleting comes last, or little would be left to try the rest on.
        for which in ("--exclude-method", "--include-method"):
            run = subprocess.run([*command, which, "DELETE"], cwd=tmp_path, timeout=900)
            assert run.returncode == 0, server.output.read_text()
    assert "Traceback" not in server.output.read_text()


ODD = [None, "", "−1", -1, 0, 100, 2**63, "9" * 5000, [], [None], {"x": 1}, [[1]]]


def test_no_odd_value_in_any_action_gets_a_500(db, client):
    """Schemathesis shares its examples among all the actions, so each field of each is also tried here."""
    game, crashes = play(), []
    client.force_login(game.gm.user)
    client.raise_request_exception = False
    hero, foe = game["Targ"].id, game["Ghoul 3"].id
    for kind, action in ACTIONS.items():
        usual = plausible(action, hero) | {
            "type": kind,
            "action_id": uuid4(),
            "target": foe,
            "entry": game.wound.pk,
        }
        fields = set(action.input().fields) - {"type", "action_id"}
        for odd in [{}, *({field: value} for field in sorted(fields) for value in ODD)]:
            with transaction.atomic():
                reply = client.post(f"/api/encounters/{game.at}/actions/", usual | odd, "application/json")
                transaction.set_rollback(True)
            if reply.status_code >= 500:
                crashes.append((kind, str(odd)[:50], repr(reply.exc_info[1])[:100]))
    assert not crashes
