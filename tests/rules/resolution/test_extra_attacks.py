import pytest

from rules.resolution import extra_attacks
from rules.resolution.state import Phase
from tests.rules.table import BOW, Table, creature, hero, invented


def fight(phase=Phase.RUNNING, **terms):
    talent = invented(trigger="always", takes_action=False, effects=[{"op": "attack", **terms}])
    return Table(phase=phase, hero=hero({}, talent), foe=creature(), other=creature())


def why_not(table, weapon="sword", target=None):
    attack = table["hero"].profile.ability(f"Own+{weapon}")
    return str(extra_attacks.why_no_opening(table.state, "hero", attack, target) or "")


@pytest.mark.parametrize(
    ("same", "weapon", "target", "reason"),
    [
        ("", "bow", "other", ""),
        ("weapon", "sword", "other", ""),
        ("weapon", "bow", "foe", "Bow (Own) must follow, with that weapon: close combat."),
        ("target", "bow", "foe", ""),
        ("target", "bow", None, ""),
        ("target", "sword", "other", "Sword (Own) must follow, on that target: close combat."),
    ],
)
def test_what_it_must_share_with_the_attack_that_it_follows(same, weapon, target, reason):
    table = fight(after=["close"], same=same).use("hero", "Sword", "foe", answers=[1])
    assert why_not(table, weapon, target) == reason


def test_it_follows_nothing_only_outside_a_fight():
    assert why_not(fight(after=["hit"])) == "Sword (Own) must follow: a hit."
    assert why_not(fight(None, after=["hit"])) == ""


@pytest.mark.parametrize(("total", "is_open"), [(7, False), (8, True)])
def test_one_can_follow_any_hit(total, is_open):
    assert bool(why_not(fight(after=["hit"]).use("hero", "Sword", "foe", answers=[total]))) is not is_open


@pytest.mark.parametrize(
    ("foe", "owner", "is_open"),
    [
        ({}, "seat", True),
        ({"is_fighting": False}, "seat", False),
        ({"side": "party"}, "seat", False),
        ({"damage": 30}, "seat", False),
        ({"visible": False}, "seat", False),
        ({"visible": False}, "", True),
    ],
)
def test_it_is_open_if_it_is_against_any_foe_in_view(foe, owner, is_open):
    table = fight(when=["other:wounded"])
    table.change("foe", wounds=1, **foe)
    table.change("hero", owner=owner)
    assert why_not(table) == ("" if is_open else "Sword (Own) needs this to hold: the target is wounded.")


@pytest.mark.parametrize("out_of_turn", [False, True])
def test_one_can_come_out_of_turn_once(out_of_turn):
    table = fight(weapons=["melee"], out_of_turn=out_of_turn)
    assert [one.key for one in extra_attacks.out_of_turn(table.state, "hero")] == ["Own+sword"] * out_of_turn
    assert table.objections("hero", "Own+sword", "foe") == ["It isn't hero's turn."] * (not out_of_turn)
    assert not extra_attacks.out_of_turn(table.use("hero", "Own+sword", "foe", answers=[1]).state, "hero")


def test_but_not_before_the_turns_or_from_someone_who_is_out():
    assert not extra_attacks.out_of_turn(fight(out_of_turn=True).at(turns_have_begun=False).state, "hero")
    for state in ({"damage": 26}, {"is_fighting": False}):
        table = fight(out_of_turn=True)
        table.change("hero", **state)
        assert not extra_attacks.out_of_turn(table.state, "hero")


@pytest.mark.parametrize(("initiative", "is_open"), [(10, False), (11, True)])
def test_faster_is_a_higher_initiative(initiative, is_open):
    table = fight(when=["faster"])
    table.change("hero", initiative=initiative)
    table.change("foe", initiative=10)
    assert bool(why_not(table, target="foe")) is not is_open


def extra(name, takes_action=False, **terms):
    return invented(name, trigger="always", takes_action=takes_action, effects=[{"op": "attack", **terms}])


def reason(table, key):
    return str(extra_attacks.why_no_opening(table.state, "hero", table["hero"].profile.ability(key)) or "")


def test_a_series_goes_on_only_once_it_has_begun():
    table = fight(series={"per_rank": 1})
    assert (
        reason(table, "Own:again+sword") == "Sword (Own) again goes on with a series, which has yet to begin."
    )
    assert reason(table.use("hero", "Own+sword", "foe", answers=[1]), "Own:again+sword") == ""


def test_a_series_is_not_in_its_own_way():
    table = fight(series={"per_rank": 1}, alone=True)
    for key in ("Own+sword", "Own:again+sword"):
        assert reason(table.use("hero", key, "foe", answers=[1]), "Own:again+sword") == ""


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        ({}, {}, False),
        ({"alone": True}, {}, True),
        ({}, {"alone": True}, True),
        ({"alone": True, "takes_action": True}, {}, True),
        ({"takes_action": True}, {"alone": True}, False),
        ({"alone": True}, {"harmless": True}, False),
    ],
)
def test_one_that_stands_alone_goes_with_no_other_extra_attack_that_harms(first, second, clash):
    table = Table(hero=hero({}, extra("First", **first), extra("Second", **second)), foe=creature())
    table.use("hero", "First+sword", "foe", answers=[1])
    refusal = "Sword (Second) doesn't go with the other extra attack of this round."
    assert reason(table, "Second+sword") == (refusal if clash else "")


def test_an_extra_attack_can_be_followed_like_any_other():
    table = Table(hero=hero({}, extra("First"), extra("Second", after=["close"])), foe=creature())
    assert reason(table.use("hero", "First+sword", "foe", answers=[1]), "Second+sword") == ""


def test_one_can_need_the_weapon_that_has_not_struck():
    table = fight(same="other_weapon").use("hero", "Sword", "foe", answers=[1])
    assert why_not(table, "sword") == "Sword (Own) needs the weapon that has not struck yet."
    assert why_not(table, "bow") == ""


@pytest.mark.parametrize(
    ("when", "gear", "needs"),
    [
        ("shield", {}, "with a shield"),
        ("shield", {"shield": True}, ""),
        ("second_weapon", {}, "with a second weapon"),
        ("armed", {"weapons": (BOW,)}, "with a melee weapon"),
        ("armed", {}, ""),
        ("mounted", {}, "mounted"),
        ("faster", {}, ""),
    ],
)
def test_outside_a_fight_it_still_needs_its_gear_but_nothing_of_a_round(when, gear, needs):
    table = Table(phase=None, hero=hero({}, extra("Own", when=[when]), **gear))
    assert why_not(table, "bow") == (needs and f"Bow (Own) needs this to hold: {needs}.")
