"""Every form on every page is safe to send twice, and from a page that has fallen behind."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from campaign.models import ArticleVersion
from campaign.project.archive.pack import pack
from tests.campaign.walking import PAGES, WRITES, entry_for, ids_in, secret_game, taken_back
from tests.forms import forms_in
from tests.journal import picture_file

# These make something new, sign in, or choose an operation, so they show nothing that could have gone stale.
SHOW_NOTHING_STORED = {
    *("home", "gms", "new_article", "new_character", "new_thread_item", "new_encounter", "add_seat"),
    *("add_note", "finish_hero", "take_ready_made", "transfer", "import_archive", "portraits"),
    *("sign_in", "sign_up", "password_change", "new_ability", "share_abilities", "make_adept", "new_gear"),
}
# Each sends only the one choice that was just tapped.
SEND_ONE_CHOICE = {"choose_address", "choose_language", "set_habits", "waive_limits"}
PASSWORD = "a long walk to Throal"


@pytest.fixture
def game(db):
    game = secret_game()
    game.gm.user.set_password(PASSWORD)
    game.gm.user.save(update_fields=["password"])
    ArticleVersion.objects.create(article=game.article, number=0, title="Before")
    return game


def filled_in(data, game, route):
    """What a person would add."""
    typed = {
        name: "Typed" for name in ("name", "title", "text", "username") if name in data and not data[name]
    }
    passwords = {name: PASSWORD for name in data if "password" in name}
    numbers = {name: 5 for name, value in data.items() if route.endswith("_add") and not value}
    figures = {
        name: 5
        for name in numbers
        if re.search("step$|defense$|threshold|death|^(dex|str|tou|per|wil|cha)", name)
    }
    return data | typed | passwords | figures | _ALSO.get(route, lambda game: {})(game)


def _archive(game):
    file = BytesIO()
    pack(game.campaign.pk, file)
    return {"archive": SimpleUploadedFile("a.zip", file.getvalue())}


_ALSO = {
    "import_archive": _archive,
    "portraits": lambda game: {"picture": picture_file()},
    "combat_creature_add": lambda game: {"attacks-0-name": "Bite"},
    "new_thread_item": lambda game: {"rank-0-price": 100},
    "edit_character": lambda game: {"note-TOTAL_FORMS": 9, "note-8-text": "A new row"},
    "edit_article": lambda game: {"pictures": picture_file()},
    "sign_in": lambda game: {"username": game.gm.user.username},
}


def every_form(client, ids):
    seen = set()
    for key, pattern in PAGES:
        page = entry_for(key, pattern, ids)[1]
        reply = client.get(page)
        if reply.status_code != 200 or "text/html" not in reply["Content-Type"]:
            continue
        for attributes, data, buttons in forms_in(reply):
            address = urljoin(page, attributes.get("hx-post") or attributes.get("action", ""))
            route = resolve(urlsplit(address).path).url_name
            for button in buttons:
                if (route, *button.items()) not in seen:
                    seen.add((route, *button.items()))
                    yield route, address, data | button


def send(client, address, data):
    for value in data.values():
        if hasattr(value, "seek"):
            value.seek(0)
    with CaptureQueriesContext(connection) as queries:
        reply = client.post(address, data)
    statements = (query["sql"] for query in queries)
    return reply, [
        sql for sql in statements if WRITES.match(sql) and not re.search("session|failure", sql[:60])
    ]


def test_a_form_sent_twice_counts_once(game, client_as):
    client, ids, faults, saved = client_as("gm"), ids_in(game), [], set()
    for route, address, data in every_form(client, ids):
        with taken_back(client):
            sent = filled_in(data, game, route)
            first, writes = send(client, address, sent)
            second, again = send(client, address, sent)
        if "csrfmiddlewaretoken" not in data or route == "transfer":  # A preview stores only the file.
            again = [sql for sql in again if sql.startswith("INSERT") and "pendingimport" not in sql]
        if writes:
            saved.add(route)
        if again or second.status_code >= 500:
            faults.append((route, first.status_code, second.status_code, again[:1]))
    assert not faults
    # Or the walk would pass by failing to fill the forms in.
    assert saved >= {
        *("home", "load_demo", "account", "gms", "add_seat", "change_seat", "calendar", "new_encounter"),
        *("new_article", "edit_article", "restore_article", "portraits", "import_archive", "add_note"),
        *("new_character", "edit_character", "new_thread_item", "thread_item", "free_sheet"),
        *(
            "combat_creature_add",
            "combat_creature_change",
            "new_ability",
            "edit_ability",
            "characters_race_change",
        ),
    }


def test_a_form_that_shows_stored_values_sends_them_back_as_they_were(game, client_as):
    """So that it can be merged. A new form needs `MergingForm`, or a place in one of the lists above."""
    unmerged, merged = {}, set()
    for route, _, data in every_form(client_as("gm"), ids_in(game)):
        if route in SHOW_NOTHING_STORED | SEND_ONE_CHOICE or route.endswith(("_add", "_changelist")):
            continue
        plumbing = r"csrfmiddlewaretoken|initial-.*|.*_FORMS|.*-(id|creature)|_\w+|do|post"
        # An ability's sentences are merged as the one definition that they spell.
        fields = [name.partition(".")[0] for name in data if not re.fullmatch(plumbing, name)]
        if missing := [name for name in fields if f"initial-{name}" not in data]:
            unmerged[route] = missing
        elif fields:
            merged.add(route)
    assert not unmerged
    assert merged >= {"calendar", "edit_article", "edit_character", "thread_item", "combat_creature_change"}


def test_no_form_can_do_without_the_token_that_marks_its_page():
    for template in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.DOTALL):
            assert "{% csrf_token %}" in form, template
