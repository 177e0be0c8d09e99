"""What goes over the wire: static files, compression, and JSON that can't be stored."""

import gzip

import pytest
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from rest_framework.serializers import UUIDField, ValidationError

from campaign.actions.registry import ACTIONS
from campaign.api.fields import Id
from campaign.project.environment import static_version
from tests.processes import ROOT

GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.fixture(autouse=True)
def _static_files_as_in_production(settings):
    settings.WHITENOISE_AUTOREFRESH = False


def test_a_static_file_is_compressed_and_kept_for_good(client):
    written, address = (ROOT / "static/js/live.js").read_bytes(), static("js/live.js")
    reply = client.get(address, headers=GZIP)
    assert gzip.decompress(reply.getvalue()) == client.get(address).getvalue() == written
    assert reply["Content-Type"].startswith("text/javascript")
    assert "immutable" in reply["Cache-Control"]
    assert client.get(address.replace(settings.STATIC_VERSION, "old")).status_code == 404


def test_the_static_address_changes_with_any_file(tmp_path):
    (tmp_path / "a.css").write_text("a")
    before = static_version(tmp_path)
    (tmp_path / "a.css").write_text("b")
    assert static_version(tmp_path) != before


@pytest.mark.parametrize("name", ["../pyproject.toml", "css/../../manage.py", "/etc/hostname", "css", "%00"])
def test_only_static_files_are_served(client, name):
    assert client.get(settings.STATIC_URL + name).status_code == 404


def test_pages_are_compressed_unless_that_could_leak(game, client_as):
    def encoding(name, **headers):
        return (
            client_as("gm")
            .get(reverse(name, args=[game.campaign.pk]), headers=GZIP | headers)
            .get("Content-Encoding")
        )

    assert encoding("dashboard", sec_fetch_site="same-origin") == "gzip"
    assert encoding("dashboard", sec_fetch_site="cross-site") is None
    assert encoding("seats") is None


@pytest.mark.parametrize(
    "body",
    ['{"name": "\\ud800"}', '{"name": {"\\u0000": 1}}', "[" * 100_000, '{"name": NaN}', b'{"\xff": 1}'],
    ids=["surrogate", "null", "deep", "nan", "not utf-8"],
)
def test_json_that_cannot_be_stored_is_refused(api_as, body):
    assert api_as("gm").post("/api/campaigns/", body, content_type="application/json").status_code == 400


def test_a_reply_names_the_action_that_it_shows(game, client_as):
    gm, page, sent = client_as("gm"), game.encounter.get_absolute_url(), game.data("refill_karma")
    assert gm.post(page, sent)["Kaer-Shown"] == str(sent["action_id"])
    assert "Kaer-Shown" not in gm.get(page)


def test_the_page_between_fights_asks_again_once_its_action_has_brought_one_back(game, client_as):
    game.do("start")
    undo = game.data("undo", entry=game.do("end_fight").pk)
    reply = client_as("gm").post(reverse("party", args=[game.campaign.pk]), undo)
    assert (reply.status_code, reply.get("Kaer-Shown")) == (200, None)


def test_no_action_takes_a_number_for_an_id():
    fields = [field for action in ACTIONS.values() for field in action.input().fields.values()]
    ids = [getattr(field, "child", field) for field in fields]
    assert {type(field) for field in ids if isinstance(field, UUIDField)} == {Id}
    with pytest.raises(ValidationError):
        Id().run_validation(True)
