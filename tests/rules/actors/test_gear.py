import pytest

from rules.abilities.build import Weapon
from rules.abilities.karma_uses import KARMA_USES, karma_traits
from rules.abilities.operations import Heal, Modify, Recover
from rules.abilities.potions import Dose
from rules.abilities.terms import Kind, Wielding
from rules.actors.ammunition import shoots
from rules.actors.attributes import Attribute
from rules.actors.characteristics import Sheet
from rules.actors.from_sheet import derive
from rules.actors.hands import Hands, hands_for
from rules.actors.state import RecoveryTest
from rules.dice.rolls import Karma
from rules.editions.rulesets import ED1, ED3, ED4, QUICKSTART
from tests.rules.table import BOW, SWORD, Table, creature, hero, invented, learned

ARMS = {
    "dagger": Weapon("dagger", "Dagger", 2),
    "sword": Weapon("sword", "Sword", 5),
    "axe": Weapon("axe", "Axe", 4),
    "pike": Weapon("pike", "Pike", 7, hands=2),
    "bow": Weapon("bow", "Bow", 6, Wielding.MISSILE, hands=2),
    "dart": Weapon("dart", "Dart", 1, Wielding.THROWN),
}


def holding(things):
    names = things.split()
    return Hands(tuple(ARMS.values()), "shield" in names).as_chosen({name: name in names for name in ARMS})


def in_use(hands):
    return " ".join(
        [*(weapon.id for weapon in hands.held), *["shield"] * (hands.wears_shield and hands.has_one_free)]
    )


@pytest.mark.parametrize(
    ("wielded", "size", "limit", "hands"),
    [
        (Wielding.MELEE, 3, 3, 1),
        (Wielding.MELEE, 4, 3, 2),
        (Wielding.MELEE, 4, 4, 1),
        (Wielding.THROWN, 2, 1, 2),
        (Wielding.MELEE, None, 1, 1),
        (Wielding.MISSILE, 1, 4, 2),
    ],
)
def test_hands_go_by_size_and_race(wielded, size, limit, hands):
    assert hands_for(wielded, size, limit) == hands


@pytest.mark.parametrize(
    ("owned", "shield", "used"),
    [
        ("dagger sword bow", True, "sword shield"),
        ("dagger sword axe", False, "sword axe"),
        ("dagger pike", False, "pike"),
        ("dagger pike", True, "dagger shield"),
        ("pike bow", True, "shield"),
        ("dart bow", False, "bow"),
        ("dart sword", False, "sword"),
    ],
)
def test_until_someone_chooses_no_weapon_costs_the_shield(owned, shield, used):
    assert in_use(Hands(tuple(map(ARMS.get, owned.split())), shield).as_chosen({})) == used


@pytest.mark.parametrize(
    ("before", "drawn", "after"),
    [
        ("sword shield", "bow", "bow"),
        ("bow shield", "sword", "sword shield"),
        ("sword shield", "dagger", "dagger shield"),
        ("sword", "dagger", "dagger sword"),
        ("sword dagger", "axe", "sword axe"),
        ("sword dagger", "pike", "pike"),
        ("pike", "dart", "dart"),
    ],
)
def test_drawing_stows_what_is_in_the_way(before, drawn, after):
    assert in_use(holding(before).drawing(drawn)) == after


@pytest.mark.parametrize(("before", "after"), [("pike", "shield"), ("dagger sword", "sword shield")])
def test_a_shield_needs_a_hand(before, after):
    assert in_use(holding(before).raising_shield()) == after


def test_nobody_has_three_hands():
    assert in_use(holding("sword pike bow")) == "pike"


@pytest.mark.parametrize(
    ("weapon", "gear", "fits"),
    [
        ("Elven Warbow", "Reed Arrows", True),
        ("Light Crossbow", "Arrows", False),
        ("Light Crossbow", "bolts", True),
        ("Troll Sling", "Sling stones", True),
        ("Sling", "Garlen Stone", False),
        ("Longbow", "Pfeile", True),
        ("Jagdbogen", "Arrows", True),
        ("Light Crossbow", "Armbrustbolzen", True),
        ("Longbow", "Köcher für Pfeile", False),
        ("Longbow", "Quiver of arrows", False),
        ("Longbow", "20 arrows", False),
        ("Longbow", "Arrow of the Assassin", False),
    ],
)
def test_what_a_weapon_shoots(weapon, gear, fits):
    assert shoots(weapon, gear) is fits


def test_only_an_attack_uses_ammunition():
    table = Table(archer=hero(ammunition={BOW.id: 1}), foe=creature())
    table.use("archer", table["archer"].profile.ability(BOW.id).bare(), answers=[2])
    assert table["archer"].ammunition == {BOW.id: 1}
    table.use("archer", BOW.id, "foe", answers=[2])
    assert f"{BOW.name} has no ammunition left." in table.objections("archer", BOW.id, "foe")


def test_a_second_weapon_must_be_in_hand_but_any_other_attack_draws():
    talent = invented(trigger="always", effects=[{"op": "attack", "when": ["second_weapon"]}])
    table = Table(fencer=hero((), talent, weapons=holding("sword dagger").weapons), foe=creature())
    table.change("fencer", initiative=9)
    assert table.objections("fencer", "Dagger (Own)", "foe") == table.objections("fencer", "Axe", "foe") == []
    assert table.objections("fencer", "Axe (Own)", "foe") == ["Axe is not in hand."]


SPENT = {"recoveries": (RecoveryTest(0, True),) * 9}


@pytest.mark.parametrize(
    ("ruleset", "dose", "state", "does"),
    [
        *((ruleset, Dose(8, 1), SPENT, [Heal, Recover]) for ruleset in (ED1, ED3, ED4)),
        (ED4, Dose(8, 1), {}, [Modify, Heal]),
        (ED4, Dose(8, 1), SPENT | {"damage": 99}, [Modify, Heal]),
        (ED4, Dose(8), SPENT, [Modify]),
        (QUICKSTART, Dose(8, 1), SPENT, [Modify, Heal]),
    ],
)
def test_a_healing_potion_gives_a_test_to_the_living_who_have_none(ruleset, dose, state, does):
    assert list(map(type, dose.effects_on(hero(ruleset=ruleset, **state), 0))) == does


@pytest.mark.parametrize("use", KARMA_USES)
def test_each_tick_allows_karma_on_its_own_rolls_only(use):
    spell = invented("Bolt", Kind.SPELL, aim="foe", effects=[{"op": "damage"}])
    adept = hero((), spell, *karma_traits(ED3, {use}), ruleset=ED3)
    ability = adept.profile.ability
    pools = {
        **{key: adept.test_pool(ability(key)) for key in (*Attribute, "initiative", "knockdown", "recovery")},
        "attack": adept.test_pool(ability(SWORD.id)),
        "close_damage": adept.effect_pool(ability(SWORD.id)),
        "ranged_damage": adept.effect_pool(ability(BOW.id)),
        "spell_effects": adept.effect_pool(ability("Bolt")),
    }
    assert [key for key, pool in pools.items() if pool.karma is Karma.ALLOWED] == [use]


@pytest.mark.parametrize(("ruleset", "count"), [(QUICKSTART, 0), (ED1, 1), (ED3, 1), (ED4, 0)])
def test_the_ticks_count_in_first_and_third_edition(ruleset, count):
    assert len(karma_traits(ruleset, {"initiative"})) == count


@pytest.mark.parametrize(
    ("size", "shield", "step"), [(3, "", 13), (3, "Body Shield", 14), (3, "buckler", 13), (0, "", 10)]
)
def test_parry_adds_the_weapons_size_or_the_shields_deflection(size, shield, step):
    parry, sword = learned("Parry", 4, ruleset=ED3), Weapon("sword", "Sword", 5, size=size)
    sheet = Sheet(dict.fromkeys(Attribute, 13), ranks=(parry,), weapons=(sword,), shield_name=shield)
    assert derive(sheet, ED3).ability("Parry").step.value == step
