import re
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from campaign.journal import markup
from campaign.journal.merge import merge
from campaign.models import Article, Picture
from tests.journal import OpenEditor, page_of, picture_file, write


@pytest.fixture
def gm(client_as):
    return client_as("gm")


def without_tokens(reply):
    return re.sub(r'(csrfmiddlewaretoken" value|X-CSRFToken"|data-csrf)[^>]+', "", reply.text)


@pytest.mark.parametrize(
    ("audience", "readers"),
    [("gm", {"gm"}), ("chosen", {"gm", "Ardis"}), ("all", {"gm", "Ardis", "Targ", "display"})],
)
def test_an_entry_and_its_picture_reach_only_its_readers(game, gm, client_as, audience, readers):
    chosen = [game.seat("Ardis").pk]
    article = write(gm, game, "Vorka", audience=audience, readers=chosen, pictures=[picture_file()])
    for role in ("gm", "Ardis", "Targ", "display", "outsider"):
        client, status = client_as(role), 200 if role in readers else 404
        assert client.get(article.get_absolute_url()).status_code == status
        assert client.get(article.pictures.get().get_absolute_url()).status_code == status
        for listing in ("journal", "campaign_home"):
            assert ("Vorka" in client.get(page_of(game, listing)).text) == (role in readers)


def test_a_secret_person_is_the_same_as_one_who_does_not_exist(game, gm, client_as):
    player = client_as("Ardis")

    def answers(article_id):
        found = player.get(page_of(game, "search"), {"q": "Vorka"})
        opened = [player.get(page_of(game, name, article_id)) for name in ("article", "edit_article")]
        return [(reply.status_code, without_tokens(reply)) for reply in (found, *opened)]

    before = answers(uuid4())
    secret = write(gm, game, "Vorka", "The traitor", kind="person")
    assert answers(secret.pk) == before
    assert [status for status, _ in before] == [200, 404, 404]
    assert "The traitor" in gm.get(page_of(game, "search"), {"q": "Vorka"}).text


def test_the_gms_part_leaves_no_trace_for_a_player(game, gm, client_as):
    ferry = write(gm, game, "Ferry", audience="all")
    inn = write(
        gm,
        game,
        "Inn",
        "Warm beds",
        gm_text="Smugglers use the [[Ferry]] ![](tunnel)",
        audience="all",
        readers_edit="on",
        pictures=[picture_file("tunnel.png")],
        gm_pictures=[picture_file("cellar.png")],
    )
    player = client_as("Ardis")
    for address in (inn.get_absolute_url(), page_of(game, "edit_article", inn.pk), page_of(game, "journal")):
        assert not re.search("Smugglers|tunnel|cellar|pictures/", player.get(address).text)
    assert not player.get(page_of(game, "search"), {"q": "smugglers"}).context["results"].findings
    assert "Smugglers" not in player.get(page_of(game, "search"), {"q": "warm"}).text
    assert [player.get(p.get_absolute_url()).status_code for p in inn.pictures.all()] == [404, 404]
    assert player.get(ferry.get_absolute_url()).context["backlinks"] == []
    assert [link.title for link in gm.get(ferry.get_absolute_url()).context["backlinks"]] == ["Inn"]
    OpenEditor(player, game, inn).save(text="Cold beds", gm_text="", audience="gm")
    inn.refresh_from_db()
    assert (inn.text, inn.audience, inn.gm_text[:9]) == ("Cold beds", "all", "Smugglers")


def test_a_link_to_a_secret_reads_like_a_link_to_nothing(game, gm, client_as):
    ferry, secret = write(gm, game, "Fähre", audience="all"), write(gm, game, "Vorka", "See [[Fähre]]")
    note = write(gm, game, "Rumors", "[[FÄHRE|the boat]], [[Vorka]], [[Nobody]]", audience="all")
    player = client_as("Ardis")
    html = player.get(note.get_absolute_url()).context["article"].open.html
    assert ferry.get_absolute_url() in html
    assert html.strip().endswith("the boat</a>, Vorka, Nobody</p>")
    assert [link.title for link in player.get(ferry.get_absolute_url()).context["backlinks"]] == ["Rumors"]
    assert secret.get_absolute_url() in gm.get(note.get_absolute_url()).text
    assert "new/?title=Nobody" in gm.get(note.get_absolute_url()).text


def test_the_preview_is_the_players_view_and_only_the_gm_has_it(game, gm, client_as):
    secret, as_ardis = write(gm, game, "Vorka"), {"as": game.seat("Ardis").pk}
    shared = write(gm, game, "Letter", gm_text="Forged", audience="all")
    for name, *args in (["journal"], ["campaign_home"], ["article", shared.pk], ["article", secret.pk]):
        assert not re.search("Vorka|Forged", gm.get(page_of(game, name, *args), as_ardis).text)
    assert not gm.get(page_of(game, "search"), as_ardis | {"q": "Vorka"}).context["results"].findings
    assert client_as("Targ").get(page_of(game, "journal"), as_ardis).status_code == 403
    assert gm.get(page_of(game, "journal"), {"as": "nobody"}).status_code == 404


def test_search_finds_what_each_may_see(game, gm, client_as):
    game["Ardis"].character.note_set.create(text="The Lurker owes me money")

    def found(role, words):
        results = client_as(role).get(page_of(game, "search"), {"q": words}).context["results"]
        return {finding.kind for finding in results.findings}

    game.do("whisper", to=game.seat("Ardis").pk, text="A lurker is near")
    assert found("gm", "lurker") == {"creature", "note", "whisper", "log"}
    assert found("Ardis", "lurker") == {"note", "whisper"}
    assert found("Targ", "lurker") == found("Targ", "flooded") == found("Targ", "grimoire") == set()
    assert found("Targ", "ME’GANA") == {"hero"}
    assert found("gm", "flooded") >= {"encounter"}
    assert "at most 200" in gm.get(page_of(game, "search"), {"q": "x" * 201}).text
    assert client_as("outsider").get(page_of(game, "search"), {"q": "a"}).status_code == 404


def test_a_pushed_handout_stays_until_put_away_and_undo_takes_it_back(game, gm, client_as):
    letter = write(gm, game, "Letter", "Come at dusk", kind="handout", gm_text="Forged")
    ardis, targ = client_as("Ardis"), client_as("Targ")
    sheets = {ardis: game["Ardis"].character, targ: game["Targ"].character}

    def shown():
        return ["Come at dusk" in c.get(hero.get_absolute_url()).text for c, hero in sheets.items()]

    assert (
        ardis.post(page_of(game, "journal"), game.data("show_handout", article=letter.pk)).status_code == 403
    )
    pushed = game.do("show_handout", article=letter.pk)
    assert shown() == [True, True]
    display = gm.get(page_of(game, "table_display")).text
    assert ("Come at dusk" in display, "Forged" in display) == (True, False)
    ardis.post(page_of(game, "put_away", letter.pk))
    assert shown() == [False, True]
    game.do("undo", entry=pushed.pk)
    assert shown() == [False, False]
    assert targ.get(letter.get_absolute_url()).status_code == 404
    assert "Letter" not in targ.get(page_of(game, "log")).text


def test_a_handout_for_one_player_is_not_in_the_others_log(game, gm, client_as):
    clue = write(gm, game, "Clue", audience="chosen", readers=[game.seat("Ardis").pk])
    game.do("show_handout", article=clue.pk)
    assert "Clue" in client_as("Ardis").get(page_of(game, "log")).text
    assert "Clue" not in client_as("Targ").get(page_of(game, "log")).text


def test_two_people_editing_one_note_lose_no_text(game, gm, client_as):
    note = write(
        gm, game, "Plans", "We sail at dawn with rope.\n\nBuy oil.", audience="all", readers_edit="on"
    )
    first, second = OpenEditor(client_as("Ardis"), game, note), OpenEditor(client_as("Targ"), game, note)
    first.save(text="They sail at dawn with rope.\r\n\r\nBuy oil.\r\nAsk Vorka.")
    reply = second.save(text="We sail at dawn with chains.\r\n\r\nBuy oil.\r\nSharpen axe.")
    note.refresh_from_db()
    assert note.text == "They sail at dawn with chains.\n\nBuy oil.\nAsk Vorka.\nSharpen axe."
    assert "both kept" in reply.text


def test_a_stale_form_does_not_share_a_secret_again(game, gm):
    note = write(gm, game, "Plans", "One", audience="all")
    stale = OpenEditor(gm, game, note)
    OpenEditor(gm, game, note).save(audience="gm")
    stale.save(text="Two")
    note.refresh_from_db()
    assert (note.audience, note.text) == ("gm", "Two")


def test_text_for_an_entry_that_has_gone_is_handed_back(game, gm, client_as):
    note = write(gm, game, "Plans", "One", audience="all", readers_edit="on")
    late = OpenEditor(client_as("Ardis"), game, note)
    game.do("remove_article", article=note.pk)
    reply = late.save(text="An hour of writing")
    assert (reply.status_code, "An hour of writing" in reply.text) == (404, True)


def test_a_clash_keeps_both_versions():
    merged = merge("Meet at noon.", "Meet at dawn.", "Meet at dusk.")
    assert (merged.text, merged.clashed) == ("Meet at dawn.\nMeet at dusk.", True)


_TEXTS = st.lists(st.sampled_from(["a", "b", "c", "\n", "\n\n"]), max_size=12)


@given(_TEXTS, _TEXTS, _TEXTS, st.integers(0, 12), st.integers(0, 12))
def test_merging_keeps_whatever_either_added(base, theirs, mine, here, there):
    theirs.insert(here, "THEIRS")
    mine.insert(there, "MINE")
    merged = merge(*map(" ".join, (base, theirs, mine))).text
    assert merged.count("THEIRS") == merged.count("MINE") == 1


def test_a_player_changes_their_own_entries_only(game, gm, client_as):
    ardis, targ = client_as("Ardis"), client_as("Targ")
    place = write(gm, game, "Inn", audience="all")
    assert ardis.get(page_of(game, "edit_article", place.pk)).status_code == 403
    assert client_as("display").get(page_of(game, "new_article")).status_code == 403
    diary = write(ardis, game, "Diary")
    assert [c.get(diary.get_absolute_url()).status_code for c in (ardis, gm, targ)] == [200, 200, 404]
    assert (
        ardis.post(place.get_absolute_url(), game.data("remove_article", article=place.pk)).status_code == 403
    )
    assert (
        ardis.post(diary.get_absolute_url(), game.data("remove_article", article=diary.pk)).status_code == 302
    )
    assert ardis.get(diary.get_absolute_url()).status_code == 404
    game.do("undo", entry=game.campaign.entries.last().pk)
    assert ardis.get(diary.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"gm_text": "x" * 100_001}, "the limit is 100,000"),
        ({"title": "a\0b"}, "Null characters"),
        ({"audience": "chosen"}, "Tick at least one"),
        ({"pictures": [SimpleUploadedFile("a.png", b"<svg onload=alert(1)/>")]}, "be read as a PNG"),
        ({"pictures": [SimpleUploadedFile("a.png", picture_file().read()[:60])]}, "be read as a PNG"),
        ({"pictures": [picture_file() for _ in range(11)]}, "at most 10"),
    ],
)
def test_a_refused_entry_keeps_its_text(game, gm, values, message):
    usual = {"title": "T", "text": "Precious", "kind": "note", "audience": "gm"}
    reply = gm.post(page_of(game, "new_article"), usual | values)
    assert message in reply.text
    assert "Precious" in reply.text
    assert not Article.objects.exists()


def test_only_a_pictures_pixels_are_kept(game, gm):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "<script>alert(1)</script>")
    article = write(gm, game, "Map", pictures=[picture_file("../x.html", (3000, 30), pnginfo=notes)])
    reply = gm.get(article.pictures.get().get_absolute_url())
    assert (reply["Content-Type"], reply["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert b"script" not in reply.content
    assert Image.open(BytesIO(reply.content)).size == (2400, 24)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script><img src=x onerror=alert(1)>",
        "[x](javascript:alert(1)) [y](data:text/html,x)",
        "![x](http://elsewhere.invalid/x.png)",
        '[[<img src=x onerror="alert(1)">]]',
    ],
)
def test_markup_in_a_text_stays_text(text):
    html = markup.render(text, markup.Surroundings(lambda title: None, {}))
    assert re.findall("<[a-z]+", html) == ["<p"]


def test_a_creatures_portrait_shows_once_the_players_have_met_it(game, gm, client_as):
    player, address = client_as("Ardis"), page_of(game, "portraits")
    lurker = game.campaign.creatures.get(name="Lurker")
    gm.post(address, {"sitter": lurker.pk, "picture": picture_file()})
    portrait, sheet = Picture.objects.get().get_absolute_url(), game["Ardis"].character.get_absolute_url()
    game.start()
    assert player.get(portrait).status_code == 404
    assert portrait not in player.get(sheet).text + player.get(address).text
    game.do("reveal", target="Lurker")
    assert player.get(portrait).status_code == 200
    assert portrait in player.get(sheet).text
    assert "Lurker" not in player.get(address).text


@pytest.mark.parametrize(("role", "status"), [("gm", 302), ("Ardis", 302), ("Targ", 403), ("outsider", 404)])
def test_a_heros_portrait_is_their_players_to_change(game, client_as, role, status):
    values = {"sitter": game["Ardis"].id, "picture": picture_file()}
    assert client_as(role).post(page_of(game, "portraits"), values).status_code == status
    assert Picture.objects.exists() == (status == 302)


def test_a_tab_goes_from_a_to_z_with_finished_quests_last(game, gm):
    titles = ["Zwerge", "äxte", "Anfang", "Ödland", "Bronze"]
    quests = [write(gm, game, title, kind="quest") for title in titles]
    Article.objects.filter(pk=quests[2].pk).update(done=True)

    def listed(**query):
        page = gm.get(page_of(game, "journal"), query).context["page"]
        return [one.title for one in page if one.title in titles]

    assert listed(kind="quest") == ["äxte", "Bronze", "Ödland", "Zwerge", "Anfang"]
    assert listed() == titles[::-1]
