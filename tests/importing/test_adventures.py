"""An adventure's file, and a zip of Markdown notes."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.campaigns import start_campaign
from campaign.files.sources import Unreadable
from campaign.journal.visibility import Reader
from campaign.project.adventures.note_text import read_note
from campaign.project.adventures.zips import read_entries
from campaign.project.archive.pack import pack
from campaign.project.archive.unpack import unpack
from campaign.project.second_demo import load_second_demo
from characters.builder.adepts import make_adept
from characters.models import Ability
from combat.encounters.services import prepare
from tests.factories import UserFactory
from tests.game import Game
from tests.journal import OpenEditor, page_of, picture_file, write

TOLL = "The toll at the salt bridge"


@pytest.fixture
def game(db):
    return Game(encounter=load_second_demo(UserFactory()))


@pytest.fixture
def gm(client_as):
    return client_as("gm")


def exported(game, gm):
    adventure = game.campaign.articles.get(kind="adventure")
    return gm.get(page_of(game, "export_adventure", adventure.pk)).getvalue()


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def bring_in(client, seat, content):
    page = reverse("transfer", args=[seat.campaign_id])
    preview = client.post(page, {"file": SimpleUploadedFile("a.zip", content)})
    assert preview.status_code == 200, preview.context["faults"]
    before = seat.campaign.articles.count()
    assert "Preview" in preview.text
    assert seat.campaign.articles.count() == before
    return client.post(
        reverse("import_entries", args=[seat.campaign_id, preview.context["pending"].pk]), follow=True
    )


def foes(game):
    state = game.state
    return {
        state.name(one): (place.hidden, place.position, bool(place.group), one.body.damage, one.body.karma)
        for one in state.listed
        if (place := state.combatants[one.id]).side == "foes"
    }


def test_a_played_adventure_arrives_as_it_was_prepared(game, gm):
    prepared, strokes = foes(game), game.state.encounter.map.strokes.count()
    first = game.campaign.articles.get(title="The last well")
    OpenEditor(gm, game, first).save(pictures=[picture_file()])
    write(gm, game, "Dorn's secret")
    game.do("finish_chapter", article=first.pk, done=True)
    game.start("Dorn")
    game.do("reveal", target="Hollow Shepherd")
    game.do("move", actor="Maskel", to=[20, 12])
    game.do("damage", target="Maskel", amount=9)
    game.do("draw", tool="wall", hexes=[[1, 1]])
    game.do("end_fight")
    content = exported(game, gm)
    with ZipFile(BytesIO(content)) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert [name for name in (b"Dorn", b"Urgha", b"Ember", b"campaign.Entry") if name in everything] == []

    other = start_campaign(game.gm.user, "Another", "ed4")
    make_adept(other, "Dwarf", "Warrior", 7, name="Brokk", seat=other.campaign.seats.create(name="P"), seed=1)
    creatures = other.campaign.creatures.count()
    other.campaign.creatures.filter(name="Kiln Dog").delete()
    page = bring_in(gm, other, content)
    assert [chapter.title for chapter in page.context["chapters"] if not chapter.done] == [
        "The last well",
        "The salt bridge",
        "The ledger",
    ]
    assert set(other.campaign.articles.values_list("audience", flat=True)) == {"gm"}
    assert (other.campaign.articles.count(), other.campaign.creatures.count()) == (9, creatures)
    assert gm.get(other.campaign.pictures.get().get_absolute_url()).status_code == 200
    arrived = Game(encounter=other.campaign.encounters.get(name=TOLL))
    assert (foes(arrived), arrived.encounter.map.strokes.count()) == (prepared, strokes)
    assert arrived["Maskel"].sheet.circle == 6
    assert arrived["Maskel"].profile.stats == game["Maskel"].profile.stats
    assert other.campaign.articles.get(title="Maskel").figures == arrived["Maskel"].body.pk
    for article in other.campaign.articles.all():
        assert "unwritten" not in gm.get(article.get_absolute_url()).text, article
    arrived.start("Brokk")
    assert arrived.active == "Brokk"


def test_namesakes_are_renamed_and_their_links_follow(game, gm):
    content = exported(game, gm)
    with pytest.raises(Unreadable, match="rename that one first"):
        read_entries(BytesIO(content), game.gm)
    OpenEditor(gm, game, game.campaign.articles.get(kind="adventure")).save(title="First run")
    bring_in(gm, game.gm, content)
    text = game.campaign.articles.get(title="The salt bridge (2)").text
    assert (f"[[{TOLL} (2)|" in text, "[[Maskel (2)|Maskel]]" in text, "[[Kiln Dog]]" in text) == (
        True,
        True,
        True,
    )


def test_an_adventure_cant_reach_into_the_campaign_that_it_joins(game, gm):
    with ZipFile(BytesIO(exported(game, gm))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    rows = [json.loads(line) for line in files["rows/combat.Combatant.jsonl"].splitlines()]
    rows[0]["body_id"] = game["Dorn"].id
    files["rows/combat.Combatant.jsonl"] = "".join(f"{json.dumps(row)}\n" for row in rows)
    with pytest.raises(Unreadable, match="not in the archive"):
        read_entries(BytesIO(zipped(files)), start_campaign(game.gm.user, "Another", "ed4"))


def test_an_archive_keeps_adventures_and_a_second_gm(game, gm):
    gm.post(page_of(game, "add_seat"), {"name": "Mira", "role": "gm"})
    pack(game.campaign.pk, file := BytesIO())
    twin = unpack(file, game.gm.user)
    assert twin.articles.get(title="The ledger").parent.campaign == twin
    assert Reader(twin.seats.get(name="GM")).directory.find(str(twin.articles.get(title="Maskel").figures))
    assert not twin.seats.get(is_second_gm=True).user


VAULT = {
    "Vault/.obsidian/app.json": "{}",
    "Vault/.trash/Old.md": "Gone",
    "__MACOSX/Vault/._Inn.md": "\0",
    "Vault/Places/Inn.md": (
        "\ufeff---\r\ntags: [town, North]\r\naliases:\r\n  - The Ox\r\ntype: location\r\n---\r\n"
        "Kept by [[People/Bärbel#Past|her]]. #cosy %%She poisons the ale.%%"
        "\r\n\r\n![[inn sign.png|200]] ![[Notes]]"
    ),
    "Vault/People/Bärbel.md": "At [[The Ox]], or [there](../Places/Inn.md). [[Notes]] [[Ghoul]]".encode(
        "cp1252"
    ),
    "Vault/People/Notes.md": "",
    "Vault/Places/Notes.md": "![[lost.png]]",
    "Vault/files/Inn Sign.png": picture_file().read(),
    "Vault/rules.pdf": "%PDF",
}


def test_a_vault_comes_in_for_the_gm_alone(game, gm):
    other = start_campaign(game.gm.user, "Another", "ed3")
    warnings = " ".join(read_entries(BytesIO(zipped(VAULT)), other).warnings)
    assert ("lost.png" in warnings, "rules.pdf" in warnings, "Old" in warnings) == (True, True, False)
    bring_in(gm, other, zipped(VAULT))
    entries = {one.title: one for one in other.campaign.articles.filter(audience="gm")}
    assert entries.keys() == {"Inn", "Bärbel", "Notes (People)", "Notes (Places)"}
    inn = entries["Inn"]
    assert inn.text == "Kept by [[Bärbel|her]]. #cosy \n\n![[inn sign.png|200]] [[Notes (Places)|Notes]]"
    assert (inn.kind, inn.tags, "poisons" in inn.gm_text) == ("place", "places, town, north, cosy", True)
    assert entries["Bärbel"].text == "At [[Inn|The Ox]], or [[Inn|there]]. [[Notes (People)|Notes]] [[Ghoul]]"
    assert (
        inn.pictures.get().get_absolute_url() in gm.get(inn.get_absolute_url()).context["article"].open.html
    )
    with pytest.raises(Unreadable, match="all of these notes already"):
        read_entries(BytesIO(zipped(VAULT)), other)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_that_the_zip_does_not_mark_keeps_its_letters(game, encoding):
    name = "Bärbel Müller.md".encode(encoding)
    content = zipped({"x" * (len(name) - 3) + ".md": "Text"}).replace(b"x" * (len(name) - 3) + b".md", name)
    assert read_entries(BytesIO(content), game.gm).listed == {"note": ["Bärbel Müller"]}


def test_notes_past_a_limit_are_refused_by_name(game, monkeypatch):
    with pytest.raises(Unreadable, match=r"Long\.md.*100,000"):
        read_entries(BytesIO(zipped({"Long.md": "a" * 100_001, "Short.md": "b"})), game.gm)
    monkeypatch.setattr("campaign.project.archive.reader.MAX_MEGABYTES", 0.001)
    with pytest.raises(Unreadable, match="once unpacked"):
        read_entries(BytesIO(zipped({"A.md": "a" * 2000})), game.gm)


def test_a_player_imports_no_notes(game, client_as):
    reply = client_as("Dorn").post(
        page_of(game, "transfer"), {"file": SimpleUploadedFile("a.zip", zipped(VAULT))}
    )
    assert reply.status_code == 400


def test_a_link_keeps_its_meaning_beside_an_entry_of_its_name(game, gm):
    other = Game(encounter=prepare(start_campaign(game.gm.user, "Another", "ed4"), "A fight"))
    write(gm, other, TOLL)
    bring_in(gm, other.gm, exported(game, gm))
    assert f"[[encounter:{TOLL}|" in other.campaign.articles.get(title="The salt bridge").text


def test_notes_that_came_in_under_a_number_are_known_again(game, gm):
    vault = zipped({"Maskel.md": '---\ntags: "a\\0b \\ud83d\\ude00"\n---\nMine', "B.md": "[[Maskel]]"})
    bring_in(gm, game.gm, vault)
    assert game.campaign.articles.get(title="Maskel (2)").tags == "ab 😀"
    with pytest.raises(Unreadable, match="all of these notes already"):
        read_entries(BytesIO(vault), game.gm)


def test_a_folded_callout_is_the_gms_and_a_template_field_hides_no_tag():
    note = read_note(
        "---\ndate: {{date}}\ntags: a, b\n---\nOpen\n\n> [!note]- Who\n> The cook\n\n> [!aloud]\n> Rain"
    )
    assert (note.tags, note.hidden.endswith("Who\nThe cook")) == (["a, b"], True)
    assert note.text.split() == ["Open", ">", "[!aloud]", ">", "Rain"]


def test_a_charm_of_the_gms_own_travels_with_the_character_who_wears_it(game, gm):
    Ability.objects.create(campaign=game.campaign, name="Marrow Eye", kind="charm", notes="It sees.")
    game["Maskel"].character.charm_set.create(name="marrow eye")
    other = start_campaign(game.gm.user, "Another", "ed4")
    bring_in(gm, other, exported(game, gm))
    assert Ability.objects.get(campaign=other.campaign, kind="charm").notes == "It sees."
