"""What the players learn of a foe whom they have seen, and who is now under fog."""

import pytest

from campaign.live import notify
from combat.display.roster import roster
from combat.search import report_fight
from tests.combat.map.maps import fog, seen_by_thom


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
