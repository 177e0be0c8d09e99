"""Followers where they meet waits, amendments, other fights and retirement. Played on the second demo."""

import pytest
from django.urls import reverse

from campaign.errors import Refused
from campaign.project.archive.unpack import unpack
from campaign.project.second_demo import load_second_demo
from characters.actors.party import load_party
from combat.awards.suggestion import suggest
from combat.display.roster import roster
from combat.encounters.services import absentees
from rules.resolution.riding import mounts_for
from tests.factories import UserFactory
from tests.followers import give
from tests.game import Game
from tests.importing.test_archive import packed
from tests.veterans import listed

pytestmark = pytest.mark.django_db
EARTH = "Earth Elemental"


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr("campaign.dice.thrower", lambda sides: sides // 2)
    return Game(encounter=load_second_demo(UserFactory()))


def names(game):
    return [actor.name for actor in game.state.listed]


def summon(game, who="Ilyrien", kind="Air Elemental"):
    return game.use(who, "Summon", subject=kind, rating=2, roll=30)


def test_a_blow_still_waits_once_the_spirit_that_struck_it_has_gone(game, client):
    seat = game.seat("Dorn")
    game.between_fights()
    game.do("use", actor=EARTH, target="Dorn", rolls={"attack": 30})
    game.do("dismiss", target=EARTH)
    assert game.state.waits
    assert EARTH not in names(game)
    client.force_login(seat.user)
    assert client.get(reverse("sheet", args=[game["Dorn"].id])).status_code == 200
    game.answer(decline=True)
    while game.state.waits:
        game.answer()
    assert game["Dorn"].body.damage > 0


def test_an_attack_on_a_follower_that_has_gone_can_be_amended(game):
    game.between_fights()
    attack = game.do("use", actor="Dorn", target=EARTH, rolls={"attack": 30})
    game.do("pass_time", minutes=900)
    assert EARTH in game.said(game.do("amend", entry=attack.pk, rolls={"attack": 20}))


def test_a_mount_that_was_taken_away_is_not_offered_while_something_waits(game):
    game.seat("Dorn")
    game.between_fights()
    give(game, "Maskel", "Nag")
    game.do("take_follower", target="Nag")
    game.do("use", actor=EARTH, target="Dorn", rolls={"attack": 30})
    assert game.state.waits
    assert mounts_for(game.state.for_rules, game["Maskel"].id) == []


def test_a_mount_left_out_of_a_prepared_fight_is_ridden_until_that_starts(game):
    game.do("remove", target="Ember")
    assert game["Urgha"].state.mount
    game.do("start", roll_all=True)
    assert not game["Urgha"].state.mount


def test_a_heros_follower_is_not_numbered_after_one_of_the_gms(game):
    game.between_fights()
    give(game, "Maskel", "Nag")
    assert "Nag now follows Dorn" in game.said(give(game, "Dorn", "Nag"), to="Dorn")


def test_a_new_spirit_joins_its_masters_prepared_fight(game):
    game.between_fights()
    summon(game)
    game.at = game.encounter.pk
    assert "Air Elemental" in names(game)


def test_a_spirit_summoned_in_reserve_arrives_with_its_master(game):
    game.do("remove", target="Maskel")
    game.do("start", roll_all=True)
    game.send("join", {"returning": game["Maskel"].id, "reserve": True})
    summon(game, "Maskel", "Hunter Spirit")
    assert not game.state.is_fighting(game["Hunter Spirit"])
    game.do("arrive", target="Maskel")
    assert game.state.is_fighting(game["Hunter Spirit"])


def test_an_amended_summoning_keeps_its_spirit_in_an_imported_campaign(game):
    game.do("start", roll_all=True)
    game.do("damage", target=EARTH, amount=7)
    copy = Game(
        encounter=unpack(packed(game.campaign), UserFactory()).encounters.get(name=game.encounter.name)
    )
    copy.do("amend", entry=copy.campaign.entries.get(type="use").pk, rolls={"attack": 30})
    assert [actor.body.damage for actor in copy.state.listed if actor.name.startswith(EARTH)] == [7]


def test_a_rider_is_hidden_with_their_mount(game):
    give(game, "Maskel", "Nag")
    game.do("mount", actor="Maskel")
    game.do("hide", target="Maskel")
    game.do("start", roll_all=True)
    assert "Nag" not in [row.name for row in roster(game.state, game.seat("Dorn"))]


def test_a_beaten_rival_is_still_worth_an_award_once_retired(game):
    game.do("start", roll_all=True)
    game.do("flee", actor="Maskel")
    game.do("end_fight")
    game.between_fights()
    game.do("retire", actor="Maskel")
    (award,) = suggest(game.campaign, load_party(game.campaign))
    assert [foe.name for foe, _ in award.foes] == [game["Maskel"].name]


def test_a_retired_heros_follower_neither_acts_nor_comes_back(game):
    soot = game["Soot"].id
    game.do("start", roll_all=True)
    game.do("retire", actor="Brenna")
    with pytest.raises(Refused, match="no such combatant"):
        game.send("use", {"actor": soot, "target": game["Kiln Dog 1"].id})
    game.do("end_fight")
    game.prepare("The next one")
    assert absentees(game.encounter, "soot", 20) == []
    with pytest.raises(Refused, match="no such combatant"):
        game.send("join", {"returning": soot})


@pytest.fixture
def rival_on_a_spirit(game):
    """Maskel is outside the fight, on a steed that owes one service."""
    game.do("remove", target="Maskel")
    game.between_fights()
    game["Maskel"].character.talent_set.create(ability=listed(game, "Spirit Mount", "talent"), rank=3)
    game.use("Maskel", "Spirit Mount", roll=30)
    game.do("set_services", target="Spirit Steed", services=1)
    game.do("mount", actor="Maskel")
    return game


@pytest.mark.parametrize("action", ["dismiss", "count_service", "take_follower"])
@pytest.mark.parametrize("is_running", [True, False])
def test_a_rider_outside_the_fight_gets_off_a_mount_that_is_gone(rival_on_a_spirit, action, is_running):
    game = rival_on_a_spirit
    if is_running:
        game.at = game.encounter.pk
        game.do("start", roll_all=True)
    assert game["Maskel"].state.mount
    entry = game.do(action, target="Spirit Steed")
    assert not game["Maskel"].state.mount
    game.do("undo", entry=entry.pk)
    assert game["Maskel"].state.mount


def test_a_rival_is_not_offered_a_mount_that_is_gone(rival_on_a_spirit):
    game = rival_on_a_spirit
    game.do("take_follower", target="Spirit Steed")
    game.seat("Dorn")
    game.do("use", actor=EARTH, target="Dorn", rolls={"attack": 30})
    assert game.state.waits  # So those who have gone are still loaded.
    assert mounts_for(game.state.for_rules, game["Maskel"].id) == []


def test_a_follower_joins_a_resumed_fight_again_after_an_undo(game):
    game.do("start", roll_all=True)
    game.do("end_fight")
    give(game, "Dorn", "Nag")
    game.do("undo", entry=game.do("start").pk)
    assert "Nag" not in names(game)
    game.do("start")
    assert game.state.is_fighting(game["Nag"])


def test_a_hero_who_is_back_by_the_start_brings_their_follower(game):
    game.between_fights()
    retired = game.do("retire", actor="Brenna")
    game.prepare("Without her")
    game.do("undo", entry=retired.pk)
    game.do("undo", entry=game.do("start").pk)
    assert {"Brenna", "Soot"} <= {name.split()[0] for name in names(game)}
    game.do("start")
    assert game.state.is_fighting(game["Soot"])
