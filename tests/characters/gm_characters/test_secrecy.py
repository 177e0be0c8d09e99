"""A character of the GM's is played, and every page that a player or the display can reach is read."""

import re
from unittest.mock import Mock
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign.errors import Refused
from campaign.files.sources import Unreadable
from campaign.live import notify
from campaign.log.visibility import cards
from campaign.models import Night
from characters.importing.lookup import Matcher
from characters.models import Ability, Body, Character, ThreadItem
from tests.campaign.walking import PAGES
from tests.forms import form_data
from tests.game import Game
from tests.journal import picture_file
from tests.rivals import NAME, PUBLIC_NAME, add_rival
from tests.routes import ROUTES
from tests.veterans import listed

SECRETS = ("Vashtiq", "Quorr", "Sleeve Dirk", "Quilted Buckler", "Murky Draught", "Theran Writ", "Bone Ring")
TOKENS = re.compile(r"[A-Za-z0-9]{64}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@pytest.fixture
def game(db):
    """With the server's own dice."""
    game = Game("ed4")
    game.do("begin_night")
    game.do("redraft", night=Night.objects.get().pk)
    return game


@pytest.fixture
def watchers(client_as):
    return {role: client_as(role) for role in ("Thom", "display")}


@pytest.fixture
def phones_woken(monkeypatch):
    woken = []
    monkeypatch.setattr(notify, "_send", lambda to, **message: to.startswith("gm") or woken.append(message))
    return woken


def everything_read(game, watchers):
    """Each route for the table that these ids fill, with searches and with the phone's panels unfolded."""
    ids = {
        "campaign_id": game.campaign.pk,
        "encounter_id": game.encounter.pk,
        "character_id": game["Thom"].id,
        "night_id": Night.objects.get().pk,
        "tool": "tables",
        "stage": "race",
    }
    addresses = [
        f"{reverse('search', args=[game.campaign.pk])}?q={word}" for word in ("ashti", "ork", "writ")
    ]
    for key, pattern in PAGES:
        who, aliases = ROUTES[key] if isinstance(ROUTES[key], tuple) else (ROUTES[key], {})
        known = ids | {slot: ids[name] for slot, name in aliases.items() if name in ids}
        slots = set(re.findall(r"%\((\w+)\)s", pattern))
        if "player" in who and slots <= known.keys() and (slots or key.endswith("-list")):
            addresses.append(f"{pattern % known}?unfolded=act+others")
    replies = {(role, one): client.get(one) for role, client in watchers.items() for one in addresses}
    assert sum(reply.status_code == 200 for reply in replies.values()) > 50
    return {key: TOKENS.sub("", reply.getvalue().decode()) for key, reply in replies.items()}


def leaks(pages, secrets=SECRETS):
    return [(key, secret) for key, text in pages.items() for secret in secrets if secret in text]


def use_the_sheet(game, rival):
    def do(type, **values):
        return game.do(type, actor=NAME, **values)

    bow, shield = rival.weapon_set.get(name="Longbow"), rival.armor_set.get()
    darts = listed(game, "Earth Darts", "spell")
    game.do("damage", target=NAME, amount=9)
    do("mend", item=shield.pk)
    do("equip", item=shield.pk, on=False)
    do("count_ammunition", item=bow.pk, count=3)
    do("meditate", matrices={game[NAME].matrices[0].id: str(darts.pk)})
    do("habit", ability="Avoid Blow", habit="never")
    do("drink", potion=rival.potion_set.get().pk)
    do("roll", ability="Perception")
    do("recover")
    game.do("set", target=NAME, karma=1)
    do("karma_ritual")
    do("add_legend", amount=90_000, reason="Bone Ring")
    game.do("correct_legend", line=rival.legend_set.get(amount=90_000).pk, amount=80_000, reason="Bone Ring")
    do("buy", purchase="attribute:strength:11")
    game.do("reveal_rank", rank=ThreadItem.objects.get().ranks.get().pk)
    game.do("undo", entry=do("retire").pk)
    game.do("redo", entry=game.do("undo", entry=do("rest_character").pk).reversed.get().entry_id)


def test_nothing_changes_for_the_table_while_it_is_off_stage(game, client_as, watchers, phones_woken):
    before, gm = everything_read(game, watchers), client_as("gm")
    phones_woken.clear()
    rival = add_rival(game)
    game.do("join", returning=rival.pk)
    game.between_fights()
    rival.threaditem_set.create(name="Bone Ring").ranks.create(rank=1, price=100)
    use_the_sheet(game, rival)
    editor = reverse("edit_character", args=[rival.pk])
    assert gm.post(editor, form_data(gm.get(editor)) | {"charisma": 17}).status_code == 302
    assert gm.post(reverse("add_note", args=[rival.pk]), {"text": "Bone Ring"}).status_code == 204
    gm.post(reverse("portraits", args=[game.campaign.pk]), {"sitter": rival.pk, "picture": picture_file()})
    assert watchers["Thom"].get(game.campaign.pictures.get().get_absolute_url()).status_code == 404
    assert not phones_woken
    after = everything_read(game, watchers)
    assert [key for key in before if before[key] != after[key]] == []


def test_in_a_fight_it_shows_what_a_creature_would(game, watchers, api_as):
    rival = add_rival(game)
    rival.threaditem_set.create(name="Bone Ring").ranks.create(rank=1, price=100)
    rival.potion_set.update(name="Booster")  # What it uses in plain view is named.
    game.do("join", returning=rival.pk, hidden=True)
    game.start(NAME, "Thom")
    assert not leaks(everything_read(game, watchers), (*SECRETS, PUBLIC_NAME))
    game.do("reveal", target=NAME)
    use_the_sheet(game, rival)
    shot = game.use(NAME, "Longbow", "Targ", karma=True, rolls={"attack": 30, "damage": 5})
    game.use(NAME, "Earth Darts", "Targ", rolls={"attack": 2})
    blow = game.do("attack", actor="Thom", target=NAME, rolls={"attack": 9, "damage": 5})
    game.do("set", target=NAME, damage=37)
    assert "Longbow: 2 left" in game.said(shot)
    assert game.said(shot, to="Targ").startswith(f"{PUBLIC_NAME} attacks Targ")
    assert not re.search("left|takes up", game.said(shot, to="Targ"))
    assert "against" in game.said(blow)
    assert "against" not in game.said(blow, to="Thom")
    own = [card for card in cards(game.seat("Thom"), 99) if card.title.startswith(PUBLIC_NAME)]
    assert own
    assert not any(line.roll for card in own for line in card.lines)
    fight = api_as("Thom").get(f"/api/encounters/{game.encounter.pk}/").json()
    rows = {row["name"]: row for row in fight["combatants"]}
    assert rows[PUBLIC_NAME].keys() == rows["Ghoul 1"].keys()
    pages = everything_read(game, watchers)
    assert (
        PUBLIC_NAME
        in pages["display", f"{reverse('table_display', args=[game.campaign.pk])}?unfolded=act+others"]
    )
    assert not leaks(pages, (*SECRETS, "→ 37", "matrices hold"))
    # If any page showed one of its figures, that page would change with them.
    Body.objects.filter(pk=rival.pk).update(damage=38, karma=2)
    Character.objects.filter(pk=rival.pk).update(dexterity=20, perception=20, willpower=20, charisma=20)
    rival.armor_set.create(name="Mail", physical_armor=7)
    assert everything_read(game, watchers) == pages
    game.do("flee", actor=NAME)
    game.do("end_fight")
    game.do("end_night")
    pages = everything_read(game, watchers)
    assert leaks(pages, [f"Fled: {PUBLIC_NAME}"])
    assert not leaks(pages)


def test_a_player_is_not_offered_its_weapons(game, client_as):
    game["Thom"].character.spell_set.create(ability=(spell := listed(game, "Flameweapon", "spell")))
    game.do("join", returning=add_rival(game).pk, side="party")
    game.start("Thom")
    thom = game["Thom"]
    page = client_as("Thom").get(thom.character.get_absolute_url(), {"using": f"{thom.id}/{spell.pk}"}).text
    assert "Battle axe" in page
    assert "Sleeve Dirk" not in page


@pytest.mark.parametrize("role", ["Thom", "display"])
def test_its_pages_do_not_exist(game, client_as, role):
    rival, client = add_rival(game), client_as(role)
    slots = {
        "character_id": rival.pk,
        "item_id": uuid4(),
        "part": "talent",
        "row_id": rival.talent_set.first().pk,
    }
    addresses = [pattern % slots for _, pattern in PAGES if "%(character_id)s" in pattern]
    for address in (*addresses, f"/api/characters/{rival.pk}/"):
        assert {client.get(address).status_code, client.post(address).status_code} - {405} == {404}, address


@pytest.mark.parametrize(
    ("type", "values"),
    [
        ("equip", {"item": uuid4(), "on": True}),
        ("meditate", {"matrices": {"a": ""}}),
        ("habit", {"ability": "Avoid Blow", "habit": "never"}),
        ("drink", {"potion": uuid4()}),
        ("buy", {"purchase": "attribute:strength:11"}),
        ("karma_ritual", {}),
        ("recover", {}),
    ],
)
def test_a_player_who_names_it_learns_nothing(game, type, values):
    rival = add_rival(game)
    with pytest.raises(Refused, match="There is no such"):
        game.do(type, by="Thom", actor=NAME, **values)
    game.do("join", returning=rival.pk)
    game.start()
    with pytest.raises((Refused, PermissionDenied), match=f"There is no such|You don't play {PUBLIC_NAME}"):
        game.do(type, by="Thom", actor=NAME, **values)


def test_an_edit_wakes_the_phones_while_it_is_in_view(game, api_as, phones_woken):
    rival = add_rival(game)
    game.do("join", returning=rival.pk)
    game.start()
    phones_woken.clear()
    api_as("gm").patch(f"/api/characters/{rival.pk}/", {"public_name": "The envoy"}, format="json")
    assert phones_woken
    assert game.state.public_name(game[NAME]) == "The envoy"


def test_what_was_written_for_a_rival_or_a_creature_is_secret_until_a_hero_has_it(game, watchers, client_as):
    rival, names = (
        add_rival(game),
        {kind: f"Marrow {kind}" for kind in ("talent", "skill", "spell", "knack", "charm")},
    )
    own = {
        kind: Ability.objects.create(campaign=game.campaign, name=names[kind], kind=kind) for kind in names
    }
    rival.talent_set.create(ability=own["talent"], rank=1)
    rival.skill_set.create(ability=own["skill"], rank=1)
    rival.knack_set.create(ability=own["knack"])
    rival.charm_set.create(name=names["charm"])
    game.campaign.creatures.first().powers.create(ability=own["spell"], step=9)

    def listed_for(client):
        pages = (
            client.get(reverse("catalogue", args=[game.campaign.pk, f"{kind}s"]), {"search": "marrow"})
            for kind in names
        )
        return [row.name for page in pages for row in page.context["rows"]]

    assert leaks(everything_read(game, watchers), names.values()) == []
    assert (listed_for(watchers["Thom"]), listed_for(client_as("gm"))) == ([], list(names.values()))
    editor = reverse("edit_character", args=[game["Thom"].id])
    typed = {"TOTAL_FORMS": 1, "0-name": "marrow spell", "0-kind": "spell", "0-rank": 1}
    sent = form_data(watchers["Thom"].get(editor)) | {f"unlisted-{key}": one for key, one in typed.items()}
    assert "Only the GM can put marrow spell on a sheet." in watchers["Thom"].post(editor, sent).text
    with pytest.raises(Unreadable, match="Only the GM can put"):
        Matcher(game.seat("Thom"), Mock(ruleset="ed4")).entry(Ability, ["Marrow spell"], {}, "spell")
    game["Targ"].character.talent_set.create(ability=own["talent"], rank=1)
    assert listed_for(watchers["Thom"]) == ["Marrow talent"]
