"""What follows a blow: its boosts, what hitting sets off, and what being struck does."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.resolution.events import Affected, Noted
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented, modify, with_profile

DAMAGE, MARK = {"op": "damage"}, {"op": "condition"}
TOPPLES = {"op": "test", "against": "damage"}
TOPPLES_AFTER_A_WOUND = {
    "op": "if",
    "when": ["wound"],
    "effects": [{"op": "test", "against": "over_threshold"}],
}


def on_a_hit(*effects, **written):
    return invented(**{"trigger": "hits", "effects": effects} | written)


def struck(*abilities, weapon="Sword", answers=(8, 5), foe=None, boosts=(), **state):
    table = Table(hero=hero({}, *abilities, **state), foe=foe or creature()).at(clock=100)
    return table.use("hero", weapon, "foe", boosts=boosts, answers=answers)


def names(actor):
    return [effect.name for effect in actor.effects]


@pytest.mark.parametrize(("against", "follows"), [("physical_defense", True), ("spell_defense", False)])
def test_a_talent_that_strikes_the_body_is_a_blow_too(against, follows):
    talent = invented("Kick", against=against, effects=[DAMAGE])
    assert names(struck(talent, on_a_hit(MARK), weapon="Kick")["foe"]) == ["Own"] * follows


@pytest.mark.parametrize(("immune", "follows"), [("poison", False), ("fire", True)])
def test_a_victim_that_is_proof_against_what_follows_takes_only_the_blow(immune, follows):
    foe = with_profile(creature(), tags=(f"immune:{immune}",))
    foe = struck(on_a_hit(MARK, tags=["poison"]), foe=foe)["foe"]
    assert (foe.damage, names(foe)) == (2, ["Own"] * follows)


@pytest.mark.parametrize(("damage", "follows"), [(11, False), (12, True)])
def test_what_follows_can_ask_for_a_wound(damage, follows):
    assert names(struck(on_a_hit(MARK, when=["wound"]), answers=[8, damage])["foe"]) == ["Own"] * follows


@pytest.mark.parametrize(("weapon", "follows"), [("Sword", True), ("Bow", False)])
def test_what_follows_knows_the_blows_weapon(weapon, follows):
    power = on_a_hit({"op": "if", "when": ["melee"], "effects": [MARK]})
    assert names(struck(power, weapon=weapon)["foe"]) == ["Own"] * follows


@pytest.mark.parametrize(("faces", "follows"), [([[7], [2]], False), ([[10, 1], [2]], True)])
def test_what_follows_knows_whether_a_damage_die_exploded(faces, follows):
    power = on_a_hit({"op": "if", "when": ["exploded"], "effects": [MARK]})
    assert names(struck(power, answers=[8, tuple(faces)])["foe"]) == ["Own"] * follows


def test_each_blow_leaves_an_effect_of_its_own():
    table = struck(on_a_hit(modify("attack", -1, stacks=True))).use("hero", "Sword", "foe", answers=[8, 5])
    assert names(table["foe"]) == ["Own", "Own"]


def test_the_roll_of_what_follows_is_not_the_blows_own():
    table = struck(on_a_hit(DAMAGE))
    assert (table.asked[-1].is_own, table.question.is_own) == (True, False)


def test_what_follows_says_what_it_leaves_to_the_gm():
    (note,) = struck(on_a_hit(MARK, left="the itch")).of(Noted)
    assert (note.who, str(note.text)) == ("hero", "Left to the GM: the itch")


class TestPoison:
    def bitten(self, tags, part):
        power = on_a_hit(DAMAGE, kind=Kind.POWER, rated=True, tags=tags)
        table = Table(snake=creature({power: 9}, effects=(Effect("Defang", (part,)),)), hero=hero())
        return table.use("snake", "Bite", "hero", answers=[8, 2])

    @pytest.mark.parametrize(("tags", "step"), [(["poison"], 7), (["fire"], 9)])
    def test_its_potency_changes_the_steps_of_nothing_else(self, tags, step):
        assert self.bitten(tags, Part(PartKind.ADD, "potency", -2)).steps[-1] == step

    @pytest.mark.parametrize(("tags", "follows"), [(["poison"], False), (["fire"], True)])
    def test_whoever_has_lost_it_keeps_their_other_powers(self, tags, follows):
        assert bool(self.bitten(tags, Part(PartKind.STATE, "without_poison")).question) is follows


class TestABoostsKnockdownTest:
    def boost(self, name, *effects):
        return invented(name, trigger="roll", effects=effects)

    @pytest.mark.parametrize("boosts", [("Slam", "Bash"), ("Bash", "Slam")])
    @pytest.mark.parametrize("taken", [4, 12])
    def test_two_boosts_call_for_one_and_it_is_the_one_that_needs_no_wound(self, boosts, taken):
        both = self.boost("Slam", TOPPLES_AFTER_A_WOUND), self.boost("Bash", TOPPLES)
        table = struck(*both, boosts=boosts, answers=[8, 3 + taken, 20])
        assert (table.asked[-1].purpose, table.asked[-1].difficulty.value) == (Purpose.KNOCKDOWN, taken)
        assert table.question is None

    @pytest.mark.parametrize(("weapon", "difficulty"), [("Sword", 4 + 3), ("Bow", 4)])
    def test_what_makes_the_blows_test_harder_counts_in_it(self, weapon, difficulty):
        bash = self.boost("Bash", modify("toppling", 3, when=["close"]), TOPPLES)
        table = struck(bash, weapon=weapon, boosts=["Bash"], answers=[8, 7])
        assert table.question.difficulty.value == difficulty

    def test_it_does_not_count_in_a_test_of_an_attribute(self):
        bash = self.boost("Bash", modify("toppling", 3), TOPPLES, TOPPLES | {"roll": "willpower"})
        table = struck(bash, boosts=["Bash"], answers=[8, 7, 20])
        assert (table.asked[-1].difficulty.value, table.question.difficulty.value) == (4 + 3, 4)


class TestBeingStruck:
    def thorny(self, *effects, **written):
        written = {
            "trigger": "struck",
            "takes_action": False,
            "unrolled": True,
            "aim": "foe",
            "uses": 0,
        } | written
        return hero({}, invented("Thorns", effects=effects, **written), side="foes")

    @pytest.mark.parametrize(
        ("when", "answers", "follows"),
        [
            ("wound", [8, 8], False),
            ("wound", [8, 9], True),
            ("extra_success", [12, 5], False),
            ("extra_success", [13, 5], True),
        ],
    )
    def test_it_can_ask_what_the_blow_did(self, when, answers, follows):
        table = struck(foe=self.thorny(MARK, when=[when]), answers=answers)
        assert names(table["hero"]) == ["Thorns"] * follows

    @pytest.mark.parametrize(("weapon", "follows"), [("Sword", True), ("Bow", False)])
    def test_its_effects_know_the_blows_weapon(self, weapon, follows):
        foe = self.thorny({"op": "if", "when": ["melee"], "effects": [MARK]})
        assert names(struck(foe=foe, weapon=weapon)["hero"]) == ["Thorns"] * follows

    @pytest.mark.parametrize(("uses", "times"), [(0, 2), (1, 1)])
    def test_it_answers_each_blow_as_often_as_a_round_allows(self, uses, times):
        table = struck(foe=self.thorny(MARK, uses=uses)).use("hero", "Sword", "foe", answers=[8, 5])
        assert names(table["hero"]) == ["Thorns"] * times

    def test_what_it_leaves_is_timed_from_the_blow(self):
        (left,) = struck(foe=self.thorny(MARK, lasts={"base": 1, "unit": "minutes"})).of(Affected)
        assert (left.by, left.effect.ends_at) == ("foe", 160)
