"""A zip of notes, on its way to the preview."""

import re
from io import BytesIO
from zipfile import ZipFile, ZipInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.project.adventures.note_text import read_note
from campaign.project.adventures.notes import path_of
from tests.journal import page_of


@pytest.mark.parametrize(
    ("as_zipfile_has_it", "name"),
    [("Bärbel’s.md".encode().decode("cp437"), "Bärbel’s.md"), ("Bärbel.md",) * 2, ("Bärbel’s.md",) * 2],
)
def test_a_name_that_is_not_marked_as_utf8(as_zipfile_has_it, name):
    assert path_of(as_zipfile_has_it, ZipInfo()) == name


def test_a_previews_file_goes_with_its_preview(game, client_as, settings, tmp_path):
    settings.DATA_DIR, gm = tmp_path, client_as("gm")
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("Inn.md", "Text")
    for _ in range(5):
        gm.post(page_of(game, "transfer"), {"file": SimpleUploadedFile("a.zip", file.getvalue())})
    kept = {path.name for path in (tmp_path / "imports").iterdir()}
    assert kept == {str(row.pk) for row in game.gm.pending_imports.all()}


@pytest.mark.parametrize(
    "written",
    [
        "Open\n\n> [!secret] He lies\n> and steals\n\nAlso open",
        "Open\n\n> [!secret] He lies\nand steals\n\nAlso open",
        "> [!note] Open\n> [!secret] He lies\n> and steals\n\nAlso open",
        "> Open\n>\n> [!secret] He lies\n> and steals\n\nAlso open",
        "```\nOpen\n> [!secret] He lies\n> and steals\nAlso open",
        "- Open\n    > [!secret] He lies\n    > and steals\n- Also open",
        "Open\n\n\t> [!GM] He lies\n\t> and steals\n\nAlso open",
        "> [!note] Open\n> > [!gm]\n> > He lies\n> > and steals\n>\n> Also open",
    ],
)
def test_a_secret_callout_is_the_gms_wherever_it_stands(written):
    note = read_note(written)
    assert note.hidden == "He lies\nand steals"
    assert re.findall("Open|Also open|lies|steals", note.text) == ["Open", "Also open"]
