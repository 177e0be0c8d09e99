"""A repair gives the numbers that the table would have had."""

import pytest
from django.urls import reverse

from campaign.errors import Conflict
from campaign.log.visibility import cards, warnings_of
from characters.actions.purses import holders
from characters.actors.party import party_at_table
from characters.models import Ability, Gear, Legend, Loot, ThreadItem
from combat.display.table import Table
from tests.adventurer import WARRIOR, Adventurer
from tests.combat.actions.test_talents import meditate
from tests.game import Game


def undo(game, *entries):
    return [game.do("undo", entry=entry.pk) for entry in entries][-1]


def test_damage_and_its_healing_are_undone_in_that_order(game):
    blow, cure = game.do("damage", target="Targ", amount=5), game.do("heal", target="Targ", amount=5)
    undo(game, blow, cure)
    assert game["Targ"].body.damage == 0


def test_healing_that_had_too_little_to_heal_counts_once_a_blow_is_back(game):
    blow = game.do("damage", target="Targ", amount=7)
    undo(game, blow)
    game.do("heal", target="Targ", amount=5)
    game.do("redo", entry=blow.pk)
    assert game["Targ"].body.damage == 2


def test_spent_karma_and_its_refill_are_undone_in_that_order(game):
    spent = game.do("roll", actor="Thom", ability="strength", karma=True, roll=5)
    undo(game, spent, game.do("refill_karma"))
    assert game["Thom"].body.karma == 5


def test_an_orb_that_changed_hands_twice_is_still_one_orb(game):
    game.do("find_item", name="Orb")
    first = game.do("give_item", item=Loot.objects.get().pk, to=game["Thom"].id)
    game.do("give_item", item=Gear.objects.get(name="Orb").pk, to=game["Targ"].id)

    def whose():
        campaign = game.campaign
        return [
            h.name
            for h in holders(campaign)
            for row in h.items(campaign)
            for _ in range(row.quantity * (row.name == "Orb"))
        ]

    undo(game, first)
    assert whose() == ["the party stash"]
    game.do("redo", entry=first.pk)
    assert whose() == ["Targ Boneslicer"]


def test_undoing_a_spent_find_asks_on_the_page_and_warns_in_the_api(game, client_as, api_as):
    found = game.do("find_coins", silver=10)
    game.do("spend_coins", giver="stash", silver=8)
    page, data = reverse("treasure", args=[game.campaign.pk]), game.data("undo", entry=found.pk)
    asked = client_as("gm").post(page, data)
    assert (asked.status_code, holders(game.campaign)[0].coins.silver) == (409, 2)
    assert "already spent" in asked.json()["confirm"][0]
    assert client_as("gm").post(page, data | {"confirmed": "true"}).status_code == 200
    assert holders(game.campaign)[0].coins.silver == -8

    game.do("redo", entry=found.pk)
    reply = api_as("gm").post(
        f"/api/campaigns/{game.campaign.pk}/actions/", game.data("undo", entry=found.pk)
    )
    assert "already spent" in reply.json()["warnings"][0]
    assert holders(game.campaign)[0].coins.silver == -8


def test_whichever_rank_is_undone_the_dearest_is_refunded(db):
    table = Adventurer("ed3", WARRIOR, legend=600)
    first, second = table.buy("Parry"), table.buy("Parry")
    table.undo(first)
    assert (table.rank("Parry"), table.points) == (1, 500)
    table.undo(second)
    assert (table.rank("Parry"), table.points) == (None, 600)
    table.do(table.gm, "redo", entry=second.pk)
    assert (table.rank("Parry"), table.points) == (1, 500)
    assert [line.reason for line in Legend.objects.filter(archived=0, amount__lt=0)] == ["Parry, rank 1"]


def test_a_rank_that_was_bought_again_is_not_redone_too(db):
    table = Adventurer("ed3", WARRIOR, legend=5000)
    table.undo(first := table.buy("Strength"))
    table.buy("Strength")
    with pytest.raises(Conflict, match="bought again"):
        table.do(table.gm, "redo", entry=first.pk)
    assert table.points == 4200


def test_undoing_a_spent_award_says_so(db):
    table = Adventurer("ed3", WARRIOR, legend=600)
    table.buy("Parry")
    assert "100 legend points in debt" in warnings_of(table.gm, table.undo(table.award))[0]


def test_a_healed_blow_is_still_healed_when_its_damage_is_changed(game):
    game.start("Thom")
    blow = game.do("attack", actor="Thom", target="Ghoul 1", rolls={"attack": 9, "damage": 11})
    game.do("heal", target="Ghoul 1", amount=7)
    game.do("amend", entry=blow.pk, rolls={"damage": 10})
    assert game["Ghoul 1"].body.damage == 0


def test_karma_that_was_refilled_is_not_spent_again_by_a_new_target(game):
    game.start("Thom")
    attack = game.do("attack", actor="Thom", target="Ghoul 1", karma=True, roll=2)
    game.do("refill_karma")
    game.do("retarget", entry=attack.pk, target="Ghoul 2")
    assert game["Thom"].body.karma == 5


def test_a_correction_that_waits_for_a_dodge_goes_on_as_things_then_were(game, dice):
    game.seat("Thom")
    game.start("Ghoul 1")
    miss = game.do("attack", actor="Ghoul 1", target="Thom", roll=2)
    game.do("set", target="Ghoul 1", knocked_down=True)
    hit = game.do("amend", entry=miss.pk, rolls={"attack": 9})
    game.answer(by="Thom", decline=True)
    (prompt,) = Table(game.state, game.gm, {}).questions
    assert prompt.pool.step.value == 9
    game.answer(roll=8)
    (roll,) = (line.roll for line in cards(game.gm, 1)[0].lines if line.text == "Damage")
    assert (roll.pool.step.value, game["Thom"].body.damage, game["Ghoul 1"].body.knocked_down) == (9, 3, True)
    undo(game, hit)
    assert (game["Thom"].body.damage, game.state.waits) == (0, [])


class TestThreads:
    @pytest.fixture
    def game(self, game):
        meditate(game, "Flame Flash")
        game.start("Ardis")
        return game

    def weave(self, game, roll=20):
        return game.use("Ardis", "Weave Flame Flash", roll=roll)

    def cast(self, game):
        return game.use("Ardis", "Flame Flash", "Ghoul 1", roll=2)

    def woven(self, game):
        return game["Ardis"].state.woven.get(game["Ardis"].matrices[0].holds, 0)

    def test_one_woven_since_stays_when_the_cast_gets_another_target(self, game):
        self.weave(game)
        cast = self.cast(game)
        self.weave(game)
        game.do("retarget", entry=cast.pk, target="Ghoul 2")
        assert self.woven(game) == 1

    @pytest.mark.parametrize("first_roll", [2, 20])
    def test_changing_the_weaving_roll_gives_no_free_one(self, game, first_roll):
        weaving = self.weave(game, first_roll)
        self.cast(game)
        game.do("amend", entry=weaving.pk, rolls={"attack": 21})
        assert self.woven(game) == 0


def test_an_effect_that_was_ended_stays_so_when_its_roll_is_changed(game):
    game.start("Targ")
    shout = game.use("Targ", "Battle Shout", "Ghoul 1", roll=20)
    game.do("end_effect", effect=game["Ghoul 1"].effects[0].pk)
    game.do("amend", entry=shout.pk, rolls={"attack": 21})
    assert game["Ghoul 1"].effects == []


@pytest.mark.parametrize("meanwhile", ["another fight", "a day"])
def test_an_effect_counted_in_rounds_waits_while_its_fight_is_paused(game, meanwhile):
    game.start()
    first = game.encounter
    game.do("condition", targets=["Ghoul 1", "Thom"], name="Taunted", rounds=1)
    game.do("pause")
    if meanwhile == "a day":
        game.do("pass_time", minutes=24 * 60)
    else:
        game.prepare("The next")
        game.start()
        assert game["Thom"].effects == []
        for action in ("next_round", "next_round", "end_fight"):
            game.do(action)
    game.encounter, game.at = first, first.pk
    for action, left in (("start", 1), ("next_round", 1), ("next_round", 0)):
        game.do(action)
        assert [len(game[name].effects) for name in ("Ghoul 1", "Thom")] == [left, left]
        assert sum(len(hero.effects) for hero in party_at_table(game.campaign)) == left


def test_rounds_that_are_left_when_the_fight_ends_run_on_by_the_clock(game):
    game.start()
    game.do("condition", target="Thom", name="Iron Hand", rounds=7)
    game.do("end_fight")
    for left in (1, 1, 0):
        assert sum(len(hero.effects) for hero in party_at_table(game.state.campaign)) == left
        game.do("pass_time", minutes=1)


def test_undo_turn_after_the_last_turn_takes_only_what_came_after_it(game):
    game.start()
    game.next_round("Thom")
    game.do("attack", actor="Thom", target="Ghoul 1", rolls={"attack": 9, "damage": 10})
    while game.active:
        game.do("end_turn")
    game.do("undo_turn", entry=game.do("heal", target="Ghoul 1", amount=4).pk)
    assert (game.state.round, game["Ghoul 1"].body.damage) == (2, 6)


@pytest.mark.parametrize("undoing", ["undo_turn", "undo_round"])
def test_undoing_a_turn_or_a_round_does_not_pause_the_fight_again(game, undoing):
    game.start()
    game.next_round("Thom")
    first = game.encounter
    game.do("pause")
    game.prepare("The next")
    game.start()
    game.do("end_fight")
    game.encounter, game.at = first, first.pk
    game.do("start")
    attack = game.do("attack", actor="Thom", target="Ghoul 1", rolls={"attack": 9, "damage": 10})
    game.do(undoing, entry=attack.pk)
    assert (game.state.is_running, game["Ghoul 1"].body.damage) == (True, 0)


def test_surprise_in_a_prepared_fight_is_secret_and_keeps_until_the_start(db, dice):
    game = Game("ed3")
    thom = game.seat("Thom")

    def on_the_phone():
        game.campaign.refresh_from_db()
        return [effect.name for hero in party_at_table(game.campaign) for effect in hero.effects]

    game.do("stance", actor="Thom", stance="surprised")
    game.do("pass_time", minutes=60)
    assert on_the_phone() == []
    assert not [card for card in cards(thom, 20) if "Surprised" in card.title]
    game.start()
    assert on_the_phone() == ["Surprised"]
    game.next_round()
    assert on_the_phone() == []


def test_a_creature_in_reserve_that_attacks_a_hero_enters_and_is_seen(game):
    game.start()
    attack = game.do("attack", actor="Ghoul 4", target="Targ", rolls={"attack": 8, "damage": 5})
    assert game.state.is_fighting(game["Ghoul 4"])
    assert "Ghoul 4 attacks Targ" in game.said(attack, to="Targ")


def test_a_move_to_another_edition_and_back_loses_nothing(db):
    table = Adventurer("ed3", WARRIOR)
    character = table.character
    character.talent_set.filter(ability__name="Karma Ritual").update(rank=3)
    character.talent_set.create(
        ability=Ability.open_to(table.campaign).get(kind="talent", name="Silent Walk")
    )
    item = ThreadItem.objects.create(character=character, name="Boots", woven=1)
    item.ranks.create(rank=1, price=0, test_name="Silent Walk", amount=2)
    table.do(table.gm, "refill_karma")
    karma = table.hero.body.karma

    table.do(table.gm, "change_edition", ruleset="ed4")
    assert table.hero.body.karma == table.hero.profile.karma < karma
    stride = next(ability for ability in table.hero.profile.abilities if ability.name == "Stealthy Stride")
    assert "Boots, rank 1 +2" in stride.step.reasons
    table.do(table.gm, "change_edition", ruleset="ed3")
    assert table.hero.body.karma == karma


def test_the_next_thing_to_undo_stays_near_the_top(game):
    game.start()
    blows = [game.do("damage", target="Targ", amount=1) for _ in range(15)]
    undo(game, *reversed(blows[1:]))
    correction, undone, left, *_ = Table(game.state, game.gm, {}).cards
    assert (correction.is_correction, undone.id, left.id) == (True, blows[1].pk, blows[0].pk)


def test_what_is_handed_out_once_is_not_redone_beside_its_successor(game):
    game.start("Thom"), game.do("end_fight")
    chapter = game.campaign.articles.create(author=game.gm, title="The hoard", text="[[find: 3 gold]]")
    for type, values in (
        ("award_legend", {"fights": [game.encounter.pk], "each": 100}),
        ("press", {"article": chapter.pk, "button": "find: 3 gold"}),
    ):
        undo(game, first := game.do(type, **values))
        second = game.do(type, **values)
        with pytest.raises(Conflict, match="handed out again"):
            game.do("redo", entry=first.pk)
        undo(game, second)
        game.do("redo", entry=first.pk)


def test_undoing_a_first_round_that_was_paused_leaves_the_fight_prepared(game):
    game.start()
    game.do("pause")
    undo = game.do("undo_round", entry=game.do("start").pk)
    assert (game.state.is_running, game.state.is_prepared, warnings_of(game.gm, undo)) == (False, True, [])
    game.do("undo", entry=undo.pk)
    assert (game.state.is_running, game.state.round) == (True, 1)


def test_the_start_of_a_fight_that_was_resumed_stays_in_a_later_round_too(game):
    start = game.do("start")
    game.do("next_round"), game.do("pause"), game.do("start")
    with pytest.raises(Conflict, match="Undo the later start first"):
        game.do("undo", entry=start.pk)


def test_no_correction_leaves_a_fight_running_without_its_start(game):
    start, _pause, resumed = game.do("start"), game.do("pause"), game.do("start")
    with pytest.raises(Conflict, match="Undo the later start first"):
        game.do("undo", entry=start.pk)
    game.do("undo", entry=resumed.pk), game.do("undo", entry=start.pk)
    with pytest.raises(Conflict, match="Redo the fight's start first"):
        game.do("redo", entry=resumed.pk)
