"""A zip of notes, on its way to the preview."""

import re
from io import BytesIO
from zipfile import ZipFile, ZipInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.project.adventures.note_text import read_note, with_titles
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
        *(
            f"Open\n\n> {mark} He lies\n> and steals\n\nAlso open"
            for mark in ("[!gm-only]", "[!secret|wide]", "[!my-note]-", "[!Geheimnis]", "[!SL]")
        ),
        "- Open\n    > [!secret] He lies\n    > and steals\n- Also open",
        "Open\n\n\t> [!GM] He lies\n\t> and steals\n\nAlso open",
        "> [!note] Open\n> > [!gm]\n> > He lies\n> > and steals\n>\n> Also open",
    ],
)
def test_a_secret_callout_is_the_gms_wherever_it_stands(written):
    note = read_note(written)
    assert note.hidden == "He lies\nand steals"
    assert re.findall("Open|Also open|lies|steals", note.text) == ["Open", "Also open"]


@pytest.mark.parametrize(
    "block",
    [
        "```ad-secret\nHe lies\n```",
        "~~~~ad-GM-only\n~~~\ncode\n~~~\nHe lies\n~~~~",
        "```ad-note\ntitle: Truth\ncollapse: closed\nHe lies\n```",
        "````ad-note\n```ad-spoiler\nHe lies\n```\n````",
        "> ```ad-secret\n> He lies\n> ```",
        "> ```ad-secret\n> He lies",
        "1. ```  ad-secret\n   He lies\n   ```\t",
        "```ad-note\n%% He lies %%\n```",
        "> [!secret]\n> ```ad-gm\n> inner\n> ```\n> He lies",
    ],
)
def test_a_secret_or_folded_admonition_is_the_gms(block):
    note = read_note(f"```ad-note\ncollapse: open\nOpen\n```\n\n{block}\n\nAlso open")
    assert "He lies" in note.hidden
    assert re.findall("Open|Also open|lies", note.text) == ["Open", "Also open"]


@pytest.mark.parametrize("written", ["```x``` starts\n\n%% He lies %%", "```x``` then %% He lies %% and `y`"])
def test_code_in_three_backticks_on_one_line_ends_there(written):
    assert read_note(written).hidden == "He lies"


def test_tags_block_ids_and_code_are_read_as_obsidian_reads_them():
    note = read_note("#1st-circle #3d #1984\n\n- a\n\n^Quote-1\n\n~~~\n%%\n~~~\n``%%`` end")
    assert (note.tags, note.hidden) == (["1st-circle", "3d"], "")
    assert "Quote" not in note.text


@pytest.mark.parametrize("link", ["[there](Kaer%20(ruin).md)", "![there](Kaer%20(ruin).md)"])
def test_a_markdown_link_to_a_note_leads_by_its_title(link):
    assert with_titles(link, {"Kaer (ruin).md": "Kaer (ruin)"}.get) == "[[Kaer (ruin)|there]]"
