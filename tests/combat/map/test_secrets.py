"""Nothing of a hidden token, or from under the fog, reaches a player."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign.errors import Refused
from campaign.live import notify
from campaign.log.visibility import warnings_of
from campaign.project.archive.unpack import unpack
from combat.display.marks import Marks
from combat.display.roster import roster
from combat.display.sheet_table import SheetTable
from combat.display.table import Table
from combat.map import layout
from combat.search import report_fight
from tests.combat.map.maps import position
from tests.factories import UserFactory
from tests.importing.test_archive import packed
from tests.veterans import listed

RED = (255, 0, 0)


def seen_by_thom(game, client_as):
    """All that his phone, the display and the API are sent."""
    client, fight = client_as("Thom"), game.encounter.pk
    paths = (
        game["Thom"].character.get_absolute_url(),
        reverse("table_display", args=[game.campaign.pk]),
        reverse("terrain", args=[fight]),
        reverse("log", args=[game.campaign.pk]),
        f"/api/encounters/{fight}/",
    )
    replies = [client.get(path, headers={"HX-Request": "true"}) for path in paths]
    assert all(reply.status_code == 200 for reply in replies)
    return [re.sub(r'(action_id|csrfmiddlewaretoken)" value="[^"]*"', "", reply.text) for reply in replies]


def fog(game, *names):
    game.do("draw", tool="fog", hexes=[position(game, name) for name in names])


SECRET_CHANGES = [
    ("move", {"actor": "Lurker", "to": [5, 6]}),
    ("move", {"actor": "Fen Viper", "to": [30, 9]}),
    ("set_token", {"target": "Lurker", "size": 3}),
    ("set_token", {"target": "Fen Viper", "size": 2}),
    ("draw", {"tool": "wall", "hexes": [[26, 2], [26, 12]]}),
    ("draw", {"tool": "label", "hexes": [[28, 8]], "text": "The vault"}),
]


@pytest.mark.parametrize(("type", "values"), SECRET_CHANGES)
def test_a_secret_change_and_its_undo_neither_show_nor_wake_a_phone(
    game, client_as, monkeypatch, type, values
):
    game.do("draw", tool="fog", hexes=[[28, 0], [28, 19]], brush=4)
    game.start("Thom")
    assert not any("Fen Viper" in page for page in seen_by_thom(game, client_as))
    before, woken = seen_by_thom(game, client_as), []
    monkeypatch.setattr(notify, "announce", lambda campaign, public, action_id: woken.append(public))
    entry = game.do(type, **values)
    assert seen_by_thom(game, client_as) == before
    game.do("undo", entry=entry.pk)
    assert (seen_by_thom(game, client_as), woken) == (before, [False, False])


def test_a_token_that_enters_the_fog_wakes_the_phones_and_is_gone(game, client_as, monkeypatch):
    game.do("draw", tool="fog", hexes=[[20, 10]])
    game.start("Thom")
    token, woken = f'id="token-{game["Ghoul 2"].id}"', []
    assert token in seen_by_thom(game, client_as)[0]
    monkeypatch.setattr(notify, "announce", lambda campaign, public, action_id: woken.append(public))
    game.do("move", actor="Ghoul 2", to=[20, 10])
    assert (token in seen_by_thom(game, client_as)[0], woken) == (False, [True])
    with pytest.raises(Refused, match=r"^Ghoul 2 is out of sight\.$"):
        game.use("Thom", "Longbow", "Ghoul 2", by="Thom", roll="2")


def test_a_hidden_foe_neither_blocks_a_move_nor_escapes_an_area(game):
    game.start("Me'gana", "Ardis")
    game.do("move", "Me'gana", actor="Me'gana", to=list(position(game, "Lurker")))
    game.use("Ardis", "Weave Blizzard Sphere", roll="8")
    game.next_round("Ardis")
    game.do("move", actor="Me'gana", to=[0, 0])
    cast = game.use("Ardis", "Blizzard Sphere", at=[7, 9], rolls={"attack": 30, "damage": 9})
    assert "Lurker" in game.said(cast)
    assert not re.search("Lurker|in the water", game.said(cast, "Ardis"))


def test_an_area_does_not_name_a_known_foe_that_it_catches_under_the_fog(game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="8")
    game.next_round("Ardis")
    fog(game, "Ghoul 3")
    cast = game.use("Ardis", "Blizzard Sphere", at=[12, 5], rolls={"attack": 30, "damage": 9})
    while game.state.waits:
        game.answer()
    later = game.do("next_round")
    assert "Ghoul 3" in game.said(cast)
    assert "Ghoul 2" in game.said(cast, "Ardis")
    assert "Ghoul 3" not in game.said(cast, "Ardis") + game.said(later, "Ardis")
    soaked = game.do("condition", target="Ghoul 3", name="Soaked", rounds=3)
    assert "Ghoul 3" not in game.said(soaked, "Ardis") + game.said(
        game.do("damage", target="Ghoul 3", amount=2), "Ardis"
    )
    rows = {row.name: row for row in roster(game.state, game.seat("Ardis"))}
    assert (rows["Ghoul 3"].health, rows["Ghoul 3"].effects) == ("out of sight", ())
    ardis = game["Ardis"]
    marks = Marks(game.state, game.seat("Ardis"), ardis, ardis.profile.named("Blizzard Sphere")[0]).all
    assert {"Ghoul 2", "Ghoul 3"} & {mark.label for mark in marks} == {"Ghoul 2"}
    assert rows["Ghoul 2"].health not in ("unhurt", "out of sight")


def test_the_fog_refuses_a_move_alike_whatever_is_under_it(game):
    game.do("draw", tool="fog", hexes=[[5, 3], [4, 3]])
    game.do("draw", tool="wall", hexes=[[4, 3]])
    game.start("Thom")
    refusals = set()
    for to in ([5, 3], [4, 3]):
        with pytest.raises(Refused) as refusal:
            game.do("move", "Thom", actor="Thom", to=to)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


@pytest.mark.parametrize("state", ["prepared", "paused"])
def test_the_map_of_a_fight_that_is_not_running_is_the_gms(game, client_as, state):
    if state == "paused":
        game.start()
        game.do("pause")
    address = reverse("terrain", args=[game.encounter.pk])
    assert [client_as(role).get(address).status_code for role in ("Thom", "gm")] == [404, 200]


def test_a_label_stays_text(game, client_as):
    game.do("draw", tool="label", hexes=[[1, 1]], text="</text><script>")
    assert (
        "&lt;/text&gt;&lt;script&gt;"
        in client_as("gm").get(reverse("terrain", args=[game.encounter.pk])).text
    )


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


@pytest.mark.parametrize(
    ("type", "values"),
    [
        ("draw", {"tool": "reveal", "hexes": [[28, 5]]}),
        ("move", {"actor": "Fen Viper", "to": [20, 5]}),
        ("set_token", {"target": "Fen Viper", "on_the_map": False}),
        ("reveal", {"target": "Fen Viper"}),
        ("remove_map", {}),
    ],
)
def test_a_foe_who_starts_under_fog_is_unknown_until_it_is_out(game, client_as, type, values):
    game.do("draw", tool="fog", hexes=[[28, 5]])
    game.start("Thom")
    assert next(row for row in roster(game.state, game.gm) if row.name == "Fen Viper").hidden
    entry = game.do(type, **values)
    assert "Fen Viper" in client_as("Thom").get(reverse("table_display", args=[game.campaign.pk])).text
    game.do("undo", entry=entry.pk)
    assert not game.state.is_public(game["Fen Viper"])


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


def test_the_gm_too_moves_a_hero_through_a_hidden_foe_and_sees_the_same_reach(game):
    game.start("Me'gana")
    state, seat = game.state, game.seat("Me'gana")
    own = SheetTable(state, seat, {}, state.actors[game["Me'gana"].id]).map.stride
    assert own.walking
    assert Table(game.state, game.gm, {}).map.stride == own
    move = game.do("move", actor="Me'gana", to=list(position(game, "Lurker")))
    assert "moves" in move.title
    assert not warnings_of(game.gm, move)


@pytest.mark.parametrize(
    ("type", "values"),
    [
        ("damage", {"target": "Ghoul 3", "amount": 1}),
        ("damage", {"target": "Ghoul 3", "amount": 99}),
        ("set", {"target": "Ghoul 3", "damage": 99, "knocked_down": True}),
        ("set", {"target": "Ghoul 3", "initiative": 1}),
        ("end_turn", {"actor": "Ghoul 3"}),
        ("hold", {"actor": "Ghoul 3"}),
        ("flee", {"actor": "Ghoul 3"}),
        ("reorder", {"target": "Ghoul 3", "direction": "up"}),
    ],
)
def test_what_befalls_a_known_foe_under_fog_neither_shows_nor_wakes_a_phone(
    game, client_as, monkeypatch, type, values
):
    game.start("Thom", "Ardis", "Ghoul 3")
    fog(game, "Ghoul 3")
    before, woken = seen_by_thom(game, client_as), []
    assert "out of sight" in before[1]
    monkeypatch.setattr(notify, "announce", lambda campaign, public, action_id: woken.append(public))
    entry = game.do(type, **values)
    assert seen_by_thom(game, client_as) == before
    game.do("undo", entry=entry.pk)
    assert (seen_by_thom(game, client_as), woken) == (before, [False, False])


@pytest.mark.parametrize("damage", [1, 99])
def test_the_next_round_does_not_tell_whether_a_foe_under_fog_still_stands(game, damage):
    game.start("Thom")
    fog(game, "Ghoul 3")
    game.do("damage", target="Ghoul 3", amount=damage)
    entry = game.do("next_round", roll_all=True)
    assert ("Ghoul 3" in game.said(entry)) is (damage == 1)
    assert "Ghoul 3" not in game.said(entry, "Thom")
    last = roster(game.state, game.seat("Thom"))[-1]
    assert (last.name, last.status, last.initiative, last.must_roll) == ("Ghoul 3", "active", None, False)


@pytest.mark.parametrize(
    ("type", "values"), [("end_turn", {"actor": "Ghoul 3"}), ("damage", {"target": "Ghoul 3", "amount": 99})]
)
def test_a_phone_is_woken_for_its_turn_after_a_foe_under_fog(game, monkeypatch, type, values):
    for hidden in ("Ghoul 5", "Ghoul 4", "Lurker"):
        game.do("remove", target=hidden)
    game.start("Ghoul 3", "Thom")
    fog(game, "Ghoul 3")
    woken = []
    monkeypatch.setattr(notify, "announce", lambda campaign, public, action_id: woken.append(public))
    game.do(type, **values)
    assert woken == [True]


def test_a_hero_is_told_when_a_bonus_against_a_foe_under_fog_ends(game):
    game.do("move", actor="Ghoul 3", to=[6, 8])
    game.start("Me'gana")
    game.use("Me'gana", "Maneuver", "Ghoul 3", roll="30")
    fog(game, "Ghoul 3")
    ended = game.do("end_effect", effect=game.state[game["Me'gana"]].effects[0].id)
    assert game.said(ended, "Me'gana") == "Me'gana: Maneuver ends"


def test_a_group_forms_and_fights_inside_the_fog_in_secret(game):
    game.do("move", actor="Fen Viper", to=[12, 6])
    game.start("Ghoul 2")
    fog(game, "Ghoul 2", "Ghoul 3", "Fen Viper")
    grouped = game.do("group", targets=["Ghoul 2", "Ghoul 3"])
    attack = game.do("group_attack", actor="Ghoul 2", targets=["Fen Viper"])
    assert "attacks Fen Viper" in game.said(attack)
    assert [game.said(entry, "Thom") for entry in (grouped, attack)] == ["", ""]


def test_a_groups_initiative_goes_by_a_member_in_view(game):
    game.do("group", targets=["Ghoul 1", "Ghoul 2", "Ghoul 3"])
    game.do("start")
    fog(game, "Ghoul 1")
    rows = [row for row in roster(game.state, game.gm) if row.group]
    assert [(row.is_fogged, row.shares_roll) for row in rows] == [(True, True), (False, False), (False, True)]
    rolled = game.do("initiative", actor="Ghoul 1", roll=9)
    assert game.said(rolled, "Thom") == "Ghoul 2 rolls initiative | Ghoul × 2 9"


def test_the_players_outcome_of_a_fight_leaves_out_a_foe_under_fog(game):
    game.start("Thom")
    fog(game, "Ghoul 3")
    game.do("damage", target="Ghoul 3", amount=99)
    report = report_fight(game.campaign, game.encounter.pk)
    assert "Overcome: Ghoul 3." in str(report.outcome)
    assert str(report.public_outcome) == "Still standing: Ghoul × 2, Fen Viper."


def test_a_foe_that_attacks_from_the_fog_is_named(game):
    game.start("Ghoul 3")
    fog(game, "Ghoul 3")
    assert "Ghoul 3" in game.said(game.do("attack", actor="Ghoul 3", target="Thom", roll=2), "Thom")


def test_an_area_that_hits_only_the_unseen_shows_no_roll_that_follows_from_the_hit(game):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="8")
    game.next_round("Ardis")
    game.do("move", actor="Lurker", to=[12, 16])
    cast = game.use("Ardis", "Blizzard Sphere", at=[12, 16], rolls={"attack": 30, "damage": 9})
    signs = "Damage|Lurker takes"
    assert re.findall(signs, game.said(cast)) == signs.split("|")
    assert not re.search(f"Extra successes|{signs}", game.said(cast, "Ardis"))


@pytest.mark.parametrize(
    ("spell", "seen", "unseen", "roll"),
    [
        ("Fireball", [], ["Lurker"], 30),
        ("Fireball", [], ["Lurker", "Ghoul 3"], 30),
        ("Blizzard Sphere", [], ["Ghoul 3"], 30),
        ("Blizzard Sphere", [], ["Ghoul 3"], 3),
        ("Blizzard Sphere", ["Ghoul 2"], ["Lurker", "Ghoul 3"], 30),
    ],
)
def test_a_players_area_shows_and_costs_what_it_would_without_the_unseen(
    game, monkeypatch, spell, seen, unseen, roll
):
    monkeypatch.setattr("campaign.dice.thrower", lambda sides: 2)
    sheet, fireball = game["Ardis"].character, listed(game, "Fireball", "spell")
    sheet.spell_set.create(ability=fireball)
    sheet.talent_set.filter(holds=listed(game, "Lightning Bolt", "spell").pk).update(holds=fireball.pk)
    sheet.talent_set.create(ability=listed(game, "Willforce", "talent"), rank=7)
    game.start("Ardis")
    game.use("Ardis", f"Weave {spell}", roll="8")
    game.next_round("Ardis")
    game.do("draw", tool="fog", hexes=[[11, 16]])

    places = {"Lurker": [12, 16], "Ghoul 3": [11, 16], "Ghoul 2": [13, 16]}

    def cast_on(foes):
        for foe in foes:
            game.do("move", actor=foe, to=places[foe])
        spent = {"boosts": ["Willforce"], "effect_karma": True, "rolls": {"attack": roll, "damage": 12}}
        entry = game.use("Ardis", spell, by="Ardis", at=[12, 16], **spent)
        ardis = game.state[game["Ardis"]]
        zones = [effect.repeats for effect in ardis.effects]
        return entry, (game.said(entry, "Ardis"), ardis.karma, ardis.damage, zones, game.state.waits)

    entry, without_them = cast_on(seen)
    game.do("undo", entry=entry.pk)
    entry, with_them = cast_on(unseen)
    assert with_them == without_them
    assert [f"{foe} takes" in game.said(entry) for foe in unseen] == [roll == 30] * len(unseen)


def test_a_player_is_not_asked_for_the_damage_of_an_area_that_hits_only_the_unseen(game, dice):
    game.start("Ardis")
    game.use("Ardis", "Weave Blizzard Sphere", roll="8")
    game.next_round("Ardis")
    game.do("move", actor="Lurker", to=[12, 16])
    dice.show(2, 2)
    cast = game.use("Ardis", "Blizzard Sphere", by="Ardis", at=[12, 16], roll=30)
    assert not game.state.waits
    assert "Lurker takes" in game.said(cast)


@pytest.mark.parametrize("undo", ["undo_turn", "undo_round"])
def test_fog_and_the_gms_own_rolls_stay_when_the_play_around_them_is_undone(game, undo):
    game.start("Thom")
    game.next_round("Thom")
    game.do("move", actor="Thom", to=[6, 6])
    fog(game, "Ghoul 3")
    last = game.do("end_turn")
    roll = game.do("roll_dice", step=8, roll=7, secret=True)
    undone = {one.entry for one in game.do(undo, entry=roll.pk).reversed.all()}
    assert last in undone
    assert {one.type for one in undone}.isdisjoint({"draw", "roll_dice"})
    assert position(game, "Ghoul 3") in game.state.ground.terrain.fog
