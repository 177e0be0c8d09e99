"""Who of a group attacks, and whom."""

import pytest

from rules.actors.state import Deed, TurnState
from rules.resolution import groups, turn_order
from rules.resolution.events import Fell
from rules.resolution.groups import Score
from tests.rules.table import Table, creature, hero, invented

BITE = "attack:0"


def test_no_tie_comes_between_the_members():
    table = Table(
        last=creature(initiative=8, joined=3, group=1),
        loner=creature(initiative=8, joined=2),
        first=creature(initiative=8, joined=1, group=1),
    )
    assert turn_order.in_order(table.state) == ["first", "last", "loner"]


def test_attackers_are_dealt_out_in_turn():
    assert groups.spread("abcde", "xy") == {"x": ["a", "c", "e"], "y": ["b", "d"]}


def test_only_those_who_can_act_attack():
    members = {
        "ready": creature(),
        "prone": creature(knocked_down=True),
        "out": creature(damage=30),
        "fled": creature(is_fighting=False),
        "done": creature(turn=TurnState.OVER),
        "acted": creature(deeds=(Deed(BITE, takes_action=True),)),
        "waiting": creature(is_busy=True),
        "holding": creature(turn=TurnState.HELD),
    }
    state = Table(**members).state
    assert groups.attackers(state, members, BITE) == ["ready", "prone"]
    assert groups.attackers(state, members, BITE, holding=True) == ["ready", "prone", "holding"]


def test_the_hidden_attack_only_when_nobody_in_view_can():
    state = Table(seen=creature(), lurking=creature(visible=False)).state
    assert groups.attackers(state, ["lurking", "seen"], BITE) == ["seen"]
    assert groups.attackers(state, ["lurking"], BITE) == ["lurking"]


def test_each_is_dealt_only_to_a_target_that_it_reaches():
    reach = {("a", "y"), ("b", "x"), ("b", "y")}
    assert groups.spread("abc", "yx", lambda who, target: (who, target) in reach) == {"y": ["a"], "x": ["b"]}


@pytest.mark.parametrize(("key", "is_attack"), [(BITE, True), ("Own", False), ("strength", False)])
def test_a_group_shares_only_its_attacks(key, is_attack):
    foe = creature({invented(against="physical_defense", effects=[{"op": "damage"}]): 9})
    assert groups.is_an_attack(foe.profile.ability(key)) is is_attack


@pytest.mark.parametrize(("target", "can"), [("hurt", True), ("whole", False)])
def test_an_attack_with_a_condition_needs_a_target_that_meets_it(target, can):
    rend = invented(trigger="always", effects=[{"op": "attack", "when": ["other:wounded"]}])
    state = Table(foe=creature({rend: 9}), hurt=hero(wounds=1), whole=hero()).state
    assert groups.can_attack(state, "foe", f"Own+{BITE}", target) is can


class TestTheScore:
    """A hero has a defense of 8, a wound threshold of 9 and no armor."""

    def bite(self, ranks, *answers):
        return Table(foe=creature(), hero=hero(ranks)).use("foe", "Bite", "hero", answers=answers).events

    @pytest.mark.parametrize(
        ("answers", "score"),
        [
            ([7], Score()),
            ([8, 8], Score(hits=1, damage=8)),
            ([18, 9], Score(hits=1, damage=9, wounds=1)),
            ([8, 14, 5], Score(hits=1, damage=14, wounds=1)),
            ([8, 14, 4], Score(hits=1, damage=14, wounds=1, knockdowns=1)),
        ],
    )
    def test_it_counts_hits_damage_wounds_and_knockdowns(self, answers, score):
        assert groups.score_of(self.bite({}, *answers), "foe", "hero") == score

    def test_it_adds_up(self):
        assert groups.score_of(self.bite({}, 8, 14, 4) * 2, "foe", "hero") == Score(2, 28, 2, 2)

    def test_a_dodge_takes_the_hit_off_again(self):
        assert groups.score_of(self.bite({"Avoid Blow": 1}, 8, 8), "foe", "hero") == Score()

    def test_what_the_target_does_in_return_is_no_part_of_it(self):
        riposte = self.bite({"Riposte": 1}, 8, 13, 20, 1)
        assert Fell("foe") in riposte
        assert groups.score_of(riposte, "foe", "hero") == Score()

    def test_nor_is_anothers_attack(self):
        hit, dodged = self.bite({}, 8, 14, 4), self.bite({"Avoid Blow": 1}, 8, 8)
        assert groups.score_of(hit + dodged, "ork", "friend") == Score()
