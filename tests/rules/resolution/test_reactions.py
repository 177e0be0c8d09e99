"""Who is offered a reaction, and what the GM can overrule."""

import pytest

from rules.abilities.build import Weapon
from rules.abilities.terms import Kind, Wielding
from rules.actors.state import Deed, RecoveryTest
from rules.resolution import riding
from rules.resolution.attempts import Rulings, Target
from rules.resolution.events import Averted, Began, Declined, Judged, Overruled, Spoilt, Strained
from rules.resolution.questions import Purpose
from rules.resolution.state import Phase
from tests.rules.table import SWORD, Table, creature, hero, invented, modify, steed

CANCELS = {"trigger": "hit", "against": "trigger", "effects": [{"op": "cancel"}]}


def bitten(defender, *answers, **more):
    return (
        Table(hero=defender, foe=creature())
        .at(clock=50)
        .use("foe", "Bite", "hero", answers=[10, *answers], **more)
    )


def test_a_lone_reaction_is_asked_for_by_its_name():
    table = bitten(hero({}, invented(**CANCELS)))
    asked = table.question
    assert (str(asked.name), str(asked.declining), asked.trigger) == ("Own", "Take the hit", "hit")
    assert asked.difficulty.reasons == "The attack 10"
    assert str(asked.options[0].does) == "when hit; against the attack's result; cancels it; once a round"
    assert table.answer(None).of(Declined) == [Declined(asked)]


def test_of_several_the_highest_step_comes_first():
    known = (
        invented("Charm", Kind.CHARM, **CANCELS),
        invented("Low", rank=1, **CANCELS),
        invented("High", **CANCELS),
    )
    table = bitten(hero({}, *known))
    assert (str(table.question.name), list(table.offered.items())) == (
        "A reaction",
        [(name, name) for name in ("High", "Low", "Charm")],
    )
    assert (table.answer("Charm").question, table["hero"].deeds) == (None, (Deed("Charm"),))


def test_a_reaction_is_judged_as_one():
    verdict = bitten(hero({"Avoid Blow": 1}), 10).of(Judged)[-1]
    assert (verdict.purpose, verdict.who) == (Purpose.REACTION, "hero")
    assert (verdict.attempt.whom, verdict.attempt.id, verdict.attempt.at) == (("foe",), "1", 50)


@pytest.mark.parametrize("rulings", [Rulings(second_dodge=True), Rulings(reaction="Avoid Blow")])
def test_the_gm_can_allow_a_second_dodge_and_is_told_so(rulings):
    table = bitten(hero({"Avoid Blow": 1}, deeds=(Deed("Avoid Blow"),)), 10, rulings=rulings)
    assert [str(one.objection) for one in table.of(Overruled)] == ["Avoid Blow has been used this round."]


def test_a_ruling_allows_only_the_reaction_that_it_names_and_only_against_what_it_answers():
    spent = hero({"Avoid Blow": 1, "Steel Thought": 1}, deeds=(Deed("Avoid Blow"),))
    assert bitten(spent, rulings=Rulings(reaction="Steel Thought")).question.purpose is Purpose.EFFECT


def test_the_gm_can_allow_a_blindsided_dodge():
    table = Table(hero=hero({"Avoid Blow": 1}), foe=creature()).take("hero", "blindsided")
    table.use("foe", "Bite", "hero", rulings=Rulings(reaction="Avoid Blow"), answers=[10, 10])
    assert [str(one.objection) for one in table.of(Overruled)] == [
        "Avoid Blow needs this to hold: not blindsided."
    ]


def test_one_that_lacks_its_recovery_test_leaves_the_others_open():
    known = (invented("Costly", recovery_test=True, **CANCELS), invented("Free", **CANCELS))
    assert list(bitten(hero({}, *known, recoveries=(RecoveryTest(0, True),) * 3)).offered) == ["Free"]
    assert list(bitten(hero({}, *known, recoveries=(RecoveryTest(0, True),))).offered) == ["Costly", "Free"]


def test_once_the_hardest_target_has_dodged_the_damage_gains_what_it_did_against_the_rest():
    table = Table(foe=creature(), hero=hero({"Avoid Blow": 1}), soft=creature(stats={"physical_defense": 2}))
    assert table.use("foe", "Bite", "hero", "soft", answers=[12, 12]).steps[-1] == 10 + 4


@pytest.mark.parametrize(
    ("when", "is_offered"), [("spell", True), ("attack", False), ("other:wounded", True)]
)
def test_a_reaction_can_ask_about_the_attempt_and_its_user(when, is_offered):
    spell = invented(kind=Kind.SPELL, against="spell_defense")
    table = Table(hero=hero({}, invented(when=[when], **CANCELS)), mage=hero({}, spell, wounds=1))
    assert bool(table.use("mage", "Own", "hero", answers=[10]).question) is is_offered


def test_a_counter_uses_the_weapon_that_does_the_most():
    weapons = (Weapon("knife", "Knife", 1), SWORD, Weapon("club", "Club", 2))
    table = bitten(hero({"Riposte": 1}, weapons=weapons), 15)
    strike = table.of(Began)[-1].attempt
    assert (strike.ability.key, strike.id, strike.at, table.question.is_own) == ("sword", "1", 50, False)


def test_whom_the_parrys_strain_knocks_out_does_not_strike_back():
    assert bitten(hero({"Riposte": 1}, damage=24), 15).question is None


def test_a_life_check_is_offered_at_the_time_of_the_blow():
    table = bitten(hero({"Life Check": 1}, damage=25), 8)
    assert (table.question.who, table.question.difficulty) == ("hero", None)
    assert table.answer(9)["hero"].recoveries == (RecoveryTest(50, by_resting=False),)


def test_and_after_a_death_that_no_attempt_brought():
    table = Table(hero=hero({"Life Check": 1})).play((), first=[Strained("hero", 32)])
    assert table.answer(1)["hero"].damage == 31


@pytest.mark.parametrize(
    ("phase", "state", "is_offered"),
    [
        (Phase.RUNNING, {}, True),
        (None, {}, False),
        (Phase.RUNNING, {"side": "party"}, False),
        (Phase.RUNNING, {"visible": False}, False),
        (Phase.RUNNING, {"is_fighting": False}, False),
    ],
)
def test_only_a_foe_in_view_answers_a_test(phase, state, is_offered):
    table = Table(phase=phase, hero=hero(), foe=creature({"Cursed Luck": 12}, **state))
    assert bool(table.use("hero", "strength", answers=[5]).question) is is_offered


def test_giving_the_faces_of_a_cursed_roll_costs_nothing_more():
    table = Table(hero=hero({}, invented(strain=1)), foe=creature({"Cursed Luck": 12}))
    table.use("hero", "Own", answers=[11, 8])
    assert table.offered == {"faces": "The faces of the dice that made 11"}
    (spoilt,) = table.answer(((7,), (4,))).of(Spoilt)
    assert (spoilt.who, spoilt.attempt.actor, spoilt.roll.total, table["hero"].damage) == (
        "hero",
        "foe",
        5,
        1,
    )


@pytest.mark.parametrize(
    ("against", "target", "is_offered"),
    [
        ("spell_defense", Target("foe"), True),
        ("spell_defense", Target("hero"), False),
        ("spell_defense", Target("foe", "sword"), False),
        ("nothing", Target("foe"), False),
    ],
)
def test_only_anothers_test_against_ones_own_defense_is_answered(against, target, is_offered):
    parry = invented("Parry", **CANCELS)
    table = Table(hero=hero({}, invented(against=against), parry), foe=hero({}, parry))
    assert bool(table.use("hero", "Own", target, answers=[10]).question) is is_offered


def test_a_friends_harmful_spell_is_hostile():
    spell = invented(kind=Kind.SPELL, against="spell_defense", effects=[{"op": "damage"}])
    table = Table(hero=hero({"Steel Thought": 1}), mage=hero({}, spell))
    assert table.use("mage", "Own", "hero", answers=[10]).question.purpose is Purpose.REACTION


def test_a_failed_reaction_is_not_offered_again_though_it_cost_a_recovery_test():
    table = bitten(hero({}, invented(recovery_test=True, uses=0, **CANCELS)), 1)
    assert (table.question.purpose, table.of(Overruled)) == (Purpose.EFFECT, [])


@pytest.mark.parametrize(("allowed", "is_offered"), [("", False), ("Own", True)])
def test_the_gm_can_allow_a_spent_reaction_at_deaths_door(allowed, is_offered):
    spent = hero({}, invented(trigger="dying"), damage=25, deeds=(Deed("Own"),))
    table = bitten(spent, 8, rulings=Rulings(reaction=allowed))
    assert bool(table.question) is is_offered
    if is_offered:
        assert table.stack[-1].attempt.id == "1"


class TestForTheMount:
    def table(self):
        known = (invented(serves.title(), serves=serves, **CANCELS) for serves in ("mount", "user", "both"))
        table = Table(hero=hero({}, *known), mount=steed("hero"), foe=creature())
        return table.play((), first=[riding.mounted("hero", "mount", "saddle")])

    @pytest.mark.parametrize(
        ("target", "name", "offered"),
        [("hero", "A reaction", ["User", "Both"]), ("mount", "A reaction, for the mount", ["Mount", "Both"])],
    )
    def test_the_rider_is_offered_those_that_serve_whoever_is_hit(self, target, name, offered):
        table = self.table().use("foe", "Bite", target, answers=[10])
        assert (table.question.who, str(table.question.name), list(table.offered)) == ("hero", name, offered)


WARD = invented("Ward", trigger="damaged", unrolled=True, effects=[{"op": "cancel", "points": 2}])


def test_a_reaction_to_damage_is_offered_with_what_would_get_through_the_armor():
    armor = invented("Hide", trigger="always", effects=[modify("physical_armor", 3)])
    assert str(bitten(hero({}, WARD, armor), 8).question.name) == "Ward against 5 damage"


def test_it_softens_the_blow_for_its_user_alone():
    table = Table(foe=creature(), hero=hero({}, WARD), friend=hero())
    table.use("foe", "Bite", "hero", "friend", answers=[10, 8, "Ward"])
    assert (table["hero"].damage, table["friend"].damage) == (6, 8)
    assert [one.attempt.ability.key for one in table.of(Began)] == ["attack:0", "Ward"]


@pytest.mark.parametrize(("dodge", "averted"), [(9, []), (10, ["foe"])])
def test_a_hit_is_averted_only_by_a_reaction_that_succeeds(dodge, averted):
    assert [one.attempt.actor for one in bitten(hero({"Avoid Blow": 1}), dodge).of(Averted)] == averted


def test_a_reaction_gains_the_successes_that_its_test_is_given():
    gift = invented("Gift", trigger="always", effects=[modify("Avoid Blow", 1, how="successes")])
    assert bitten(hero({"Avoid Blow": 1}, gift), 10).of(Judged)[-1].successes == 2


@pytest.mark.parametrize(("initiative", "step"), [(10, 7), (11, 7 - 2)])
def test_an_attacker_can_be_harder_to_dodge_for_some(initiative, step):
    blur = invented(trigger="always", effects=[modify("dodgers", -2, when=["faster"])])
    table = Table(hero=hero({"Avoid Blow": 1}, initiative=10), foe=creature({blur: 1}, initiative=initiative))
    assert table.use("foe", "Bite", "hero", answers=[10]).steps[-1] == step


def test_that_does_not_hinder_a_reaction_to_the_damage():
    blur = invented(trigger="always", effects=[modify("dodgers", -2), modify("unavoidable", 1)])
    brace = invented(trigger="damaged", when=["not:cant_dodge"], effects=[{"op": "cancel", "points": 2}])
    table = Table(hero=hero({}, brace), foe=creature({blur: 1}))
    assert table.use("foe", "Bite", "hero", answers=[10, 5]).steps[-1] == 9


def test_a_counter_needs_a_weapon_in_hand_that_fits():
    stowed, crossbow = (
        Weapon("axe", "Axe", 8, in_hand=False),
        Weapon("crossbow", "Crossbow", 7, Wielding.MISSILE),
    )
    table = bitten(hero({"Riposte": 1}, weapons=(stowed, crossbow, SWORD)), 15)
    assert table.of(Began)[-1].attempt.ability.key == "sword"


@pytest.mark.parametrize(("owner", "more"), [("", {"not_this_round": "Not this round"}), ("seat", {})])
def test_only_the_gm_can_put_off_a_curse_for_the_round(owner, more):
    table = Table(hero=hero(), foe=creature({"Cursed Luck": 12}, owner=owner))
    assert table.use("hero", "strength", answers=[5]).offered == {"Cursed Luck": "Cursed Luck"} | more


def test_the_faces_of_a_cursed_roll_must_add_up_to_its_total():
    table = Table(hero=hero({}, invented()), foe=creature({"Cursed Luck": 12}))
    assert table.use("hero", "Own", answers=[11, 8]).question.total == 11


def test_a_curse_on_a_dodge_is_aimed_at_the_dodger():
    table = Table(hero=hero({"Avoid Blow": 1}), foe=creature(), horror=creature({"Cursed Luck": 12}))
    table.use("foe", "Bite", "hero", answers=[10, 10, 8])
    assert [(one.who, one.target) for one in table.of(Judged)][1] == ("horror", "hero")


def test_the_dying_are_asked_once_however_many_ways_back_they_have():
    ways = (invented(name, trigger="dying") for name in ("Prayer", "Oath"))
    table = bitten(hero({}, *ways, damage=25), 8)
    assert list(table.offered) == ["Prayer", "Oath"]
    assert table.answer(None).question is None
