"""Nothing of a hidden token, or from under the fog, reaches a player."""

import re

import pytest
from django.urls import reverse

from campaign.errors import Refused
from campaign.live import notify
from campaign.log.visibility import warnings_of
from combat.display.marks import Marks
from combat.display.roster import roster
from combat.display.sheet_table import SheetTable
from combat.display.table import Table
from tests.combat.map.maps import fog, position, seen_by_thom
from tests.veterans import listed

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


def test_the_gm_too_moves_a_hero_through_a_hidden_foe_and_sees_the_same_reach(game):
    game.start("Me'gana")
    state, seat = game.state, game.seat("Me'gana")
    own = SheetTable(state, seat, {}, state.actors[game["Me'gana"].id]).map.stride
    assert own.walking
    assert Table(game.state, game.gm, {}).map.stride == own
    move = game.do("move", actor="Me'gana", to=list(position(game, "Lurker")))
    assert "moves" in move.title
    assert not warnings_of(game.gm, move)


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
