"""Which moves a phone shows, and in what order."""

import pytest
from django.test import Client
from django.urls import reverse

from campaign.log.visibility import card_of
from combat.display.sheet_table import SheetTable
from combat.display.table import Table
from tests.game import Game
from tests.veterans import add_adept, listed, make_veterans

MISS = {"roll": "2"}


@pytest.fixture
def fencer(db):
    game = add_adept(Game(), "Swordmaster")
    game.start("Vess")
    return game


@pytest.fixture
def caster(db):
    game = add_adept(Game(), "Elementalist")
    game.start("Vess")
    return game


def table(game, name="Vess", **chosen):
    seat, state = game.seat(name), game.state
    return SheetTable(state, seat, chosen, state.actors[game[name].id])


def front(game):
    return [move.name for move in table(game).panel.front]


def move(game, name):
    return next(move for move in table(game).panel.moves if move.name == name)


def pin(game, name, on=True, by="Vess"):
    client = Client()
    client.force_login(game.seat(by).user)
    sent = {"actor": game["Vess"].id, "move": move(game, name).key, "on": on}
    return client.post(reverse("pin", args=[game.campaign.pk]), sent)


def test_the_weapon_in_hand_and_the_free_talents_come_before_fists(fencer):
    assert front(fencer)[:3] == ["Broadsword", "Maneuver", "Taunt"]
    assert len(front(fencer)) == 7


def test_an_attack_brings_its_follow_ups_to_the_front_and_the_rest_says_why_not(fencer):
    fencer["Vess"].character.talent_set.create(ability=listed(fencer, "Second Attack", "talent"), rank=3)
    assert str(move(fencer, "Broadsword (Second Attack)").objection).startswith(
        "Broadsword (Second Attack) must"
    )
    fencer.use("Vess", "Broadsword", "Ghoul 1", **MISS)
    panel = table(fencer).panel
    follow_ups = [move.name for move in panel.front if move.is_follow_up]
    assert sorted(follow_ups) == [
        "Broadsword (Second Attack)",
        "Dagger (Second Weapon)",
        "Unarmed (Swift Kick)",
    ]
    assert (front(fencer), panel.chosen.ability.name) == (follow_ups, follow_ups[0])
    assert "Broadsword" not in front(fencer)
    assert str(move(fencer, "Broadsword").objection) == "Vess Ashgrove has no action left this round."


def test_use_moves_a_tile_forward_and_undoing_moves_it_back(fencer):
    entry = fencer.use("Vess", "Taunt", "Ghoul 1", **MISS)
    fencer.next_round("Vess")
    assert front(fencer)[:2] == ["Taunt", "Broadsword"]
    fencer.do("undo", entry=entry.pk)
    assert front(fencer)[0] == "Broadsword"


def test_a_pin_comes_before_use_and_counts_once(fencer):
    fencer.use("Vess", "Taunt", "Ghoul 1", **MISS)
    fencer.next_round("Vess")
    entries = fencer.campaign.entries.count()
    for _ in range(2):
        assert pin(fencer, "Unarmed (Grapple)").status_code == 204
    assert (front(fencer)[:2], len(fencer["Vess"].body.pins)) == (["Unarmed (Grapple)", "Taunt"], 1)
    pin(fencer, "Unarmed (Grapple)", on=False)
    assert (front(fencer)[0], fencer.campaign.entries.count()) == ("Taunt", entries)


def test_only_its_player_pins_a_heros_move(fencer):
    assert pin(fencer, "Taunt", by="Thom").status_code == 403
    assert fencer["Vess"].body.pins == []


def test_a_move_chosen_from_the_rest_takes_the_last_place_in_front(fencer):
    grapple = move(fencer, "Unarmed (Grapple)").next.ability.key
    panel = table(fencer, using=f"{fencer['Vess'].id}/{grapple}").panel
    assert (len(panel.front), panel.front[-1].name) == (7, "Unarmed (Grapple)")


def test_a_spell_has_one_tile_that_follows_its_threads(caster):
    vess = caster["Vess"]
    spells = [move for move in table(caster).panel.moves if move.spell]
    assert sorted(move.name for move in spells) == sorted(spell.name for spell in vess.spells)
    assert {move.next.short_name for move in spells if not vess.state.holds(move.key)} == {"Attune"}
    slow = next(move for move in spells if move.next.short_name == "Weave")
    caster.use("Vess", f"Weave {slow.name}", roll="40")
    assert "round after its last thread" in str(move(caster, slow.name).objection)
    caster.next_round("Vess")
    first = table(caster).panel.front[0]
    assert (first.name, first.next.short_name, all(first.threads.marks)) == (slow.name, "Cast", True)


def test_who_is_next_leaves_out_the_hidden(db):
    game = Game()
    game.start("Thom", "Lurker", "Targ")
    shown = table(game, "Ardis")
    assert (shown.active.name, shown.up_next.name) == ("Thom Hammerblade", "Targ Boneslicer")


def test_a_phone_reaches_and_answers_for_all_the_heroes_of_its_seat(db):
    game = Game()
    targ = game["Targ"].character
    targ.seat = game.seat("Thom")
    targ.save()
    game.do("start")
    game.do("initiative", actor="Thom", roll="9")
    shown = table(game, "Thom")
    assert [other.row.name for other in shown.others] == ["Targ Boneslicer"]
    assert shown.own_question.roller == "Targ Boneslicer"
    assert shown.declaring.actor_id == game["Targ"].id
    assert table(game, "Ardis").others == []


def test_use_never_makes_a_stowed_weapon_the_default(db):
    game = make_veterans(Game())
    game.do("remove", target="Gloom")
    game.start("Thom")
    game.use("Thom", "Longbow", "Ghoul 1", **MISS)
    sword = game["Thom"].character.weapon_set.get(name="Broadsword")
    game.do("equip", actor="Thom", item=sword.pk, on=True)
    game.next_round("Thom")
    assert table(game, "Thom").panel.chosen.ability.name == "Broadsword"


@pytest.mark.parametrize(
    ("creature", "default"), [("Weeping Mask", "Tendril"), ("Horror Cultist", "Mind Dagger")]
)
def test_a_creature_starts_at_what_it_can_do_at_once(db, creature, default):
    game = Game()
    game.do("join", creature=game.campaign.creatures.get(name=creature).pk)
    game.start(creature)
    assert Table(game.state, game.gm, {}).panel.chosen.ability.name == default


def test_a_target_shows_its_own_dice_where_they_differ_from_the_tiles(fencer):
    fencer.use("Vess", "Maneuver", "Ghoul 2", roll="17")
    sword = move(fencer, "Broadsword").next.ability.key
    panel = table(fencer, using=f"{fencer['Vess'].id}/{sword}").panel
    dice = {mark.label: mark.dice for mark in panel.marks.likely if mark.dice}
    rolled = card_of(fencer.gm, fencer.use("Vess", "Broadsword", "Ghoul 2", **MISS)).lines[0].roll.pool
    assert dice == {"Ghoul 2": str(rolled)}
    assert rolled.step.value > panel.chosen.pool.step.value


def test_what_a_move_does_before_its_roll_is_in_its_targets_dice(db):
    game = add_adept(Game(), "Swordmaster", "T'skrang")
    game.start("Vess")
    tail = move(game, "Unarmed (Tail Attack)").next
    panel = table(game, using=f"{game['Vess'].id}/{tail.ability.key}").panel
    assert {mark.dice.split()[0] for mark in panel.marks.likely} == {str(tail.pool.step.value - 2)}


def test_the_steps_follow_the_boosts_that_are_ticked(caster):
    shown = table(caster)
    usual, ticked_for = shown.panel, f"{shown.next_move} {caster['Vess'].id}"
    (willforce,) = (boost for boost in usual.boosts if boost.on)
    plain = table(caster, ticked=f"{ticked_for} {usual.ticks_for}").panel
    assert usual.chosen.effect_pool.step.value - plain.chosen.effect_pool.step.value == willforce.steps == 7
    assert table(caster, ticked=f"{ticked_for} another").panel.chosen.effect_pool == usual.chosen.effect_pool


def damage_talents(game):
    return {switch.name: switch.steps for switch in table(game).panel.damage_talents}


def test_a_boost_that_needs_a_surprised_foe_is_offered_once_there_is_one(fencer):
    fencer["Vess"].character.talent_set.create(ability=listed(fencer, "Surprise Strike", "talent"), rank=3)
    assert "Surprise Strike" not in damage_talents(fencer)
    fencer.do("stance", actor="Ghoul 1", stance="surprised", on=True)
    assert damage_talents(fencer)["Surprise Strike"] == 3
