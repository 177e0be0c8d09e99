"""A picture under the grid: its upload, its fit, and its pixels under fog."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign.errors import Refused
from campaign.project.archive.unpack import unpack
from combat.map import layout
from tests.factories import UserFactory
from tests.importing.test_archive import packed

RED = (255, 0, 0)


def upload(game, client, size=(1200, 800)):
    Image.new("RGB", size, RED).save(file := BytesIO(), "PNG")
    sent = {"picture": SimpleUploadedFile("cave.png", file.getvalue())}
    return client.post(reverse("upload_map", args=[game.encounter.pk]), sent)


def is_red_at(game, client, name, hexes):
    picture = Image.open(BytesIO(client.get(reverse(name, args=[game.encounter.pk])).content)).convert("RGB")
    scale = picture.width / game.state.ground.fit.width
    return [picture.getpixel([round(value * scale) for value in layout.center(at)])[0] > 128 for at in hexes]


def test_a_picture_comes_under_fog_in_a_running_fight_and_only_revealed_pixels_are_sent(game, client_as):
    game.start()
    gm, thom, spots = client_as("gm"), client_as("Thom"), [(3, 3), (20, 10)]
    upload(game, gm)
    assert is_red_at(game, thom, "map_picture", spots) == [False, False]
    game.do("draw", tool="reveal", hexes=[[3, 3]], brush=1)
    assert is_red_at(game, thom, "map_picture", spots) == [True, False]
    assert is_red_at(game, gm, "map_picture", spots) == [True, False]  # As on the display.
    assert is_red_at(game, gm, "gm_map_picture", spots) == [True, True]
    assert thom.get(game.state.ground.row.picture.get_absolute_url()).status_code == 404
    game.do("fit_map", hexes=20)
    assert is_red_at(game, thom, "map_picture", [(3, 3)]) == [False]


def test_a_picture_keeps_4096_pixels_and_two_clicks_fit_its_grid(game, client_as):
    upload(game, client_as("gm"), (5000, 2500))
    with Image.open(game.state.ground.row.picture.file) as stored:
        assert stored.size == (4096, 2048)
    # The picture is 1,200 units wide, and its own hexes are 60.
    game.do("fit_map", hexes=5, points=[100, 200, 400, 200])
    ground = game.state.ground
    first = (ground.fit.x + 100 * 2 / 3, ground.fit.y + 200 * 2 / 3)
    assert (ground.fit.width, ground.terrain.width) == (800, 20)
    assert min(abs(x - first[0]) + abs(y - first[1]) for x, y in map(layout.center, ground.terrain)) < 0.1
    with pytest.raises(Refused, match="at most 100 × 100"):
        game.do("fit_map", hexes=50, points=[0, 0, 40, 0])


def test_a_file_that_is_no_picture_is_named_and_changes_nothing(game, client_as):
    sent, before = {"picture": SimpleUploadedFile("notes.txt", b"words")}, game.state.ground.row.pk
    reply = client_as("gm").post(reverse("upload_map", args=[game.encounter.pk]), sent, follow=True)
    assert ("“notes.txt” can&#x27;t be read" in reply.text, game.state.ground.row.pk) == (True, before)


def test_undoing_a_fit_uncovers_nothing(game, client_as):
    upload(game, client_as("gm"))
    fitted = game.do("fit_map", hexes=15)
    game.do("draw", tool="fog", hexes=[[10, 5]])
    game.do("undo", entry=fitted.pk)
    assert len(game.state.ground.terrain.fog) == 30 * 23
    game.do("redo", entry=fitted.pk)
    assert game.state.ground.terrain.fog == {(10, 5)}


def test_a_picture_too_narrow_for_a_map_is_refused_and_not_kept(game, client_as):
    gm = client_as("gm")
    assert "A map has at most 100 × 100" in gm.get(upload(game, gm, (20, 4000)).url).text
    assert not game.campaign.pictures.exists()


def test_a_fit_that_leaves_nothing_is_refused(game, client_as):
    upload(game, client_as("gm"))
    with pytest.raises(Refused, match="nothing of the picture"):
        game.do("fit_map", hexes=1, points=[0, 0, 100_000, 0])


def test_an_archive_opens_without_a_maps_lost_picture(game, client_as):
    upload(game, client_as("gm"))
    file = game.state.ground.row.picture.file
    file.storage.delete(file.name)
    copied = unpack(packed(game.campaign), UserFactory())
    assert copied.maps.filter(width=30, picture=None).exists()
