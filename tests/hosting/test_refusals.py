"""What Django and DRF refuse before a view sees it, in the shape that the caller reads."""

from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile


@pytest.fixture(params=["1 MB of text", "10 fields", "100 files"])
def too_much(request, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 10**6, 10
    return request.param, {
        "1 MB of text": {"name": "x" * 10**6},
        "10 fields": {"name": ["x"] * 20},
        "100 files": {"name": [SimpleUploadedFile("map.png", b"") for _ in range(101)]},
    }[request.param]


def test_a_script_is_told_the_limit_in_json(api_as, too_much):
    limit, fields = too_much
    reply = api_as("gm").post("/api/campaigns/", fields, "multipart")
    assert (reply.status_code, f"at most {limit}." in reply.json()["detail"]) == (400, True)


def test_json_has_the_limit_of_a_form(api_as, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10**6
    reply = api_as("gm").post("/api/campaigns/", {"name": "x" * 10**6})
    assert (reply.status_code, "at most 1 MB of text." in reply.json()["detail"]) == (400, True)


@pytest.mark.parametrize(
    ("headers", "kind"), [({}, "text/plain; charset=utf-8"), ({"HX-Request": "true"}, "application/json")]
)
def test_a_page_is_told_the_limit(game, client_as, too_much, headers, kind):
    limit, fields = too_much
    reply = client_as("gm").post(game.campaign.get_absolute_url(), fields, headers=headers)
    assert (reply.status_code, reply["Content-Type"], f"at most {limit}." in reply.text) == (400, kind, True)


@pytest.mark.parametrize("id", [True, False, 7])
@pytest.mark.parametrize("field", ["action_id", "entry"])
def test_an_id_is_text(game, api_as, field, id):
    undo = {"type": "undo", "action_id": uuid4(), "entry": uuid4(), field: id}
    reply = api_as("gm").post(f"/api/campaigns/{game.campaign.pk}/actions/", undo)
    assert (reply.status_code, reply.json()) == (400, {field: ["Must be a valid UUID."]})
