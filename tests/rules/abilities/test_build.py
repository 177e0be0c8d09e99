"""From a sheet's or a stat block's figures to what is rolled."""

import dataclasses
from dataclasses import replace

import pytest

from rules.abilities import basic, combat_options
from rules.abilities.build import Basis, Builder, Known, Strike, has_effect_step, needs_a_step
from rules.abilities.parts import Part, PartKind
from rules.abilities.schema import FREE_ROLL
from rules.abilities.terms import Kind, Resisted, Scope
from rules.abilities.threads import extra_threads, threads_woven
from rules.actors.attributes import Attribute
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import Karma
from rules.editions.rulesets import ED1, ED3, ED4, QUICKSTART
from tests.rules.table import (
    BOW,
    SWORD,
    Table,
    creature,
    defined,
    hero,
    invented,
    learned,
    modify,
)

BOLT = invented(
    "Bolt",
    Kind.SPELL,
    2,
    amount={"base": 4},
    effects=[{"op": "damage"}],
    threads=1,
    weaving_difficulty=6,
    reattuning_difficulty=11,
)


def built(*known, ruleset=ED4, **basis):
    """Every attribute is step 6, and every talent step 9."""
    steps = {attribute: Figure(attribute.title(), 6) for attribute in Attribute}
    ranks = (Known(one, None if one.kind is Kind.SPELL else Figure(one.name, 9), 3) for one in known)
    usual = {"attributes": steps, "strikes": (Strike(SWORD, Figure("Strength", 11)),)}
    return Builder(Basis(known=tuple(ranks), **usual | basis), ruleset)


def by_key(*known, **more):
    return {ability.key: ability for ability in built(*known, **more).abilities()}


def lending(what, name="Own", **written):
    return invented(name, trigger="always", effects=[{"op": "substitute", "what": what}], **written)


def test_an_attack_takes_the_best_talent_for_its_weapon_or_else_dexterity():
    skill = replace(lending("attack"), kind=Kind.SKILL, rank=1)
    fighter, untrained = hero({"Melee Weapons": 3}, skill).profile, hero().profile
    assert [fighter.ability(key).step.value for key in ("sword", "bow")] == [9, 7]
    assert untrained.ability("sword").step.reasons == "Dexterity 6"


def test_the_talent_brings_its_strain_its_karma_and_its_name():
    sword = by_key(lending("attack", strain=2))["sword"]
    assert (sword.strain, sword.karma, sword.tags) == (2, Karma.ALLOWED, ("sword", "own", "talents"))
    assert (sword.name, sword.kind, sword.scope) == ("Sword", Kind.ATTACK, Scope.ATTACK)


def test_bonuses_reach_their_rolls():
    amounts = {"attack": 1, "attack:sword": 2, "damage": 3, "damage:sword": 4, "casting": 5, "initiative": 6}
    bonuses = {what: (Modifier("Bonus", amount),) for what, amount in amounts.items()}
    made = by_key(BOLT, bonuses=bonuses)
    assert (made["sword"].step.value, made["sword"].effect_step.value) == (6 + 1 + 2, 11 + 3 + 4)
    assert made["Bolt"].step.value == 6 + 5
    initiative = built(bonuses=bonuses).reflex(Scope.INITIATIVE, "Initiative")
    assert (initiative.step.value, str(initiative.called)) == (6 + 6, "Initiative")


def test_a_printed_attack_stands_and_keeps_its_kind_of_damage():
    strike = Strike(SWORD, Figure("Touch", 4), Figure("Touch", 5), Resisted.MYSTIC)
    touch = by_key(lending("attack"), strikes=(strike,))["sword"]
    assert (touch.step.value, touch.resisted) == (5, Resisted.MYSTIC)


def test_without_the_attribute_or_a_printed_step_there_is_no_roll():
    assert built(attributes={}).reflex(Scope.KNOCKDOWN, "Knockdown") is None
    bare = by_key(BOLT, attributes={}, strikes=())
    assert [(one.key, one.step, one.effect_step, one.user_rank) for one in bare.values()] == [
        ("Bolt", None, None, 1)
    ]


def test_anyone_rolls_an_attribute():
    roll = by_key()["willpower"]
    assert (roll.name, str(roll.label), roll.step.value) == ("Willpower", "Willpower", 6)
    assert (roll.kind, roll.tags, roll.is_deed) == (Kind.BASIC, ("willpower",), False)


def test_anyone_recovers_and_from_third_edition_jumps_up():
    step = Figure("Step", 6)
    recovery, (stand, jump) = basic.recovery_test(step), basic.ways_up(ED3, step)
    assert (recovery.name, str(recovery.label), recovery.scope) == (*["Recovery test"] * 2, Scope.RECOVERY)
    assert (jump.key, jump.name, str(jump.label), jump.kind) == ("jump_up", "Jump Up", "Jump Up", Kind.OPTION)
    assert (jump.step, jump.strain, jump.definition.difficulty) == (step, 2, 6)
    assert list(basic.ways_up(ED1, step)) == [stand]


@pytest.mark.parametrize(
    ("ruleset", "kind", "of_discipline", "required", "karma"),
    [
        (ED4, Kind.TALENT, False, False, Karma.ALLOWED),
        (ED4, Kind.KNACK, False, False, Karma.ALLOWED),
        (ED4, Kind.SKILL, True, False, Karma.FORBIDDEN),
        (ED3, Kind.TALENT, False, False, Karma.FORBIDDEN),
        (ED3, Kind.TALENT, True, False, Karma.ALLOWED),
        (ED3, Kind.TALENT, False, True, Karma.ALLOWED),
        (ED1, Kind.TALENT, False, True, Karma.REQUIRED),
    ],
)
def test_what_karma_is_spent_on(ruleset, kind, of_discipline, required, karma):
    talent = replace(invented(kind=kind, requires_karma=required), of_discipline=of_discipline)
    assert by_key(talent, ruleset=ruleset)["Own"].karma is karma
    assert by_key(talent, ruleset=ruleset, has_karma=False)["Own"].karma is Karma.FORBIDDEN


@pytest.mark.parametrize(
    ("talent", "scope"),
    [
        (invented(), None),
        (invented(tags=["attack"]), Scope.ATTACK),
        (invented(effects=[{"op": "attack"}]), Scope.ATTACK),
        (invented(effects=[{"op": "attack", "step": "usual"}]), None),
        (invented(effects=[{"op": "heal", "by": "recovery"}]), Scope.RECOVERY),
        (lending("attack"), Scope.ATTACK),
        (lending("casting"), Scope.CASTING),
        (lending("knockdown"), Scope.KNOCKDOWN),
        (lending("weaving"), None),
        (invented(kind=Kind.SPELL), Scope.CASTING),
    ],
)
def test_what_kind_of_roll_a_test_is(talent, scope):
    assert by_key(talent)["Own"].scope is scope


def test_a_talent_keeps_its_notes_and_adds_its_amount_to_its_effect():
    talent = replace(invented(amount={"base": 2}, effects=[{"op": "heal"}]), note="p. 9", unconfirmed=True)
    own = by_key(talent)["Own"]
    assert (own.note, own.unconfirmed, own.spell) == ("p. 9", True, "")
    assert own.effect_step.reasons == "Own 9, Effect +2"


def test_a_matrix_is_never_rolled():
    assert by_key(learned("Standard Matrix", 3))["Standard Matrix"].step is None


@pytest.mark.parametrize(
    ("operation", "part"),
    [
        ({"op": "substitute", "what": "initiative"}, Part(PartKind.ADD, "initiative", 9 - 6)),
        ({"op": "substitute", "what": "attack", "whole": True}, Part(PartKind.REPLACE, "attack", 9)),
        ({"op": "substitute", "what": "damage"}, Part(PartKind.ADD, "damage", 3, ("close|ranged",))),
        (modify("attack", {"per_rank": 2}), Part(PartKind.ADD, "attack", 6)),
        (
            {"op": "die", "what": "all", "step": 4, "when": ["close"]},
            Part(PartKind.DIE, "all", 4, ("close",)),
        ),
    ],
)
def test_the_first_roll_that_a_talent_changes_pays_for_it(operation, part):
    first, second = by_key(invented(trigger="roll", strain=2, effects=[operation] * 2))["Own"].parts
    assert (second, first.amount, first.strain, first.karma) == (part, part.amount, 2, Karma.ALLOWED)


def test_karma_dice_take_no_karma_die_besides_and_what_is_always_on_costs_nothing():
    (dice,) = by_key(learned("True Shot", 3))["True Shot"].parts
    assert dice == Part(PartKind.KARMA_DICE, "attack", 3, ("ranged",), strain=2)
    always = invented(trigger="always", strain=1, effects=[modify("attack", 1)])
    assert by_key(always)["Own"].parts == (Part(PartKind.ADD, "attack", 1),)
    assert by_key(lending("attack"))["Own"].parts == ()


@pytest.mark.parametrize(
    ("written", "pays"),
    [
        (
            {"trigger": "roll", "buys": [{"buys": "targets"}], "effects": [modify("effect", 2)]},
            ("casting", ()),
        ),
        ({"trigger": "roll", "effects": [{"op": "test"}]}, ("damage", ("close|ranged",))),
        ({"trigger": "roll", "effects": [modify("piercing", 1, when=["ranged"])]}, ("attack", ("ranged",))),
        (
            {"trigger": "declared", "effects": [modify("physical_defense", 2, when=["close"])]},
            ("initiative", ()),
        ),
        (
            {"trigger": "declared", "effects": [modify("physical_defense", 2), modify("attack", -2)]},
            ("initiative", ()),
        ),
    ],
)
def test_what_no_changed_roll_would_pay_for_is_paid_with_one_that_it_leaves_as_it_is(written, pays):
    paid, *others = by_key(invented(strain=2, **written))["Own"].parts
    assert (paid.what, paid.when) == pays
    assert (paid.kind, paid.amount, paid.strain) == (PartKind.ADD, 0, 2)
    assert not any(part.strain for part in others)


@pytest.mark.parametrize(
    "first", [modify("damage", 1, on="animals"), {"op": "substitute", "what": "willpower"}]
)
def test_what_is_for_the_animals_or_for_resisting_leaves_the_user_the_rest(first):
    talent = invented(trigger="always", effects=[first, modify("attack", 1)])
    assert by_key(talent)["Own"].parts == (Part(PartKind.ADD, "attack", 1),)


def test_a_charm_for_a_roll_and_a_defense_is_one_choice():
    charm = invented(
        trigger="roll", charged=True, effects=[modify("attack", 6), modify("physical_defense", 2)]
    )
    assert [one.key for one in built(charm).ranks] == ["Own"]


def test_a_charm_for_either_of_two_rolls_is_two_choices():
    one = invented(trigger="roll", charged=True, effects=[modify("attack", 6)])
    two = invented(trigger="roll", charged=True, effects=[modify("attack", 6), modify("damage", 6)])
    assert [charm.key for charm in built(one).ranks] == ["Own"]
    assert [(charm.key, charm.name, str(charm.label)) for charm in built(two).ranks] == [
        (f"Own+{roll}", f"Own ({roll})", f"Own ({roll})") for roll in ("attack", "damage")
    ]


@pytest.mark.parametrize(
    ("step", "key", "rolled", "takes_action"),
    [("own", "Own+sword", 9, True), ("usual", "Own:attack+sword", 6, False)],
)
def test_an_extra_attack_is_made_for_each_weapon_that_fits(step, key, rolled, takes_action):
    talent = invented(effects=[{"op": "attack", "step": step, "weapons": ["melee"]}])
    strikes = tuple(Strike(weapon, Figure("Strength", 11)) for weapon in (SWORD, BOW))
    (extra,) = (one for one in built(talent, strikes=strikes).abilities() if one.granted)
    assert (extra.key, extra.name, str(extra.label)) == (key, "Sword (Own)", "Sword (Own)")
    assert (extra.step.value, extra.definition.takes_action) == (rolled, takes_action)


def test_a_counter_is_no_attack_to_choose():
    assert not any(one.granted for one in built(learned("Riposte", 3)).abilities())


class TestSpells:
    def test_untrained_it_is_perception_and_willpower(self):
        bolt = by_key(BOLT)["Bolt"]
        assert (bolt.step.reasons, bolt.effect_step.reasons) == ("Perception 6", "Willpower 6, Bolt +4")
        assert (bolt.rank, bolt.user_rank) == (2, 1)

    def test_willforce_adds_to_the_effect_at_its_price(self):
        caster = hero({"Willforce": 3}, BOLT, lending("casting"))
        bolt = caster.profile.ability("Bolt")
        assert (bolt.step.value, bolt.user_rank, bolt.karma) == (9, 3, Karma.ALLOWED)
        pools = (
            caster.effect_pool(bolt),
            dataclasses.replace(caster, habits={"willforce": "ask"}).effect_pool(bolt),
        )
        assert [(one.step.value, one.strain, one.karma) for one in pools] == [
            (13, 1, Karma.ALLOWED),
            (10, 0, Karma.FORBIDDEN),
        ]

    def test_its_range_is_the_catalogues(self):
        assert by_key(replace(BOLT, range=24))["Bolt"].range == 24

    def test_a_talent_that_is_always_in_the_effect_brings_its_karma_and_its_strain(self):
        bolt = by_key(BOLT, lending("effect", strain=1))["Bolt"]
        assert (bolt.effect_step.value, bolt.effect_karma, bolt.effect_strain) == (9 + 4, Karma.ALLOWED, 1)

    def test_a_creature_casts_and_weaves_at_its_printed_step_and_has_no_matrices(self):
        caster = creature({BOLT: 12}).profile
        bolt = caster.ability("Bolt")
        assert (bolt.step.value, bolt.user_rank, bolt.tags) == (12, 12 - 5, ("bolt", "casting"))
        assert (caster.ability("weave:Bolt").step.value, caster.ability("attune:Bolt")) == (12, None)

    @pytest.mark.parametrize(
        ("key", "name", "difficulty", "aim", "strain"),
        [("weave:Bolt", "Weave Bolt", 6, "self", 0), ("attune:Bolt", "Reattune to Bolt", 11, "matrix", 1)],
    )
    def test_weaving_and_reattuning(self, key, name, difficulty, aim, strain):
        test = by_key(BOLT, lending("weaving"))[key]
        assert (test.name, str(test.label), test.kind, test.spell) == (name, name, Kind.TALENT, "Bolt")
        assert (test.step.value, test.definition.difficulty) == (9, difficulty)
        assert (test.definition.aim, test.strain) == (aim, strain)

    @pytest.mark.parametrize(("ruleset", "weaves"), [(ED3, False), (ED4, True)])
    def test_one_without_threads_is_woven_only_for_extra_ones(self, ruleset, weaves):
        assert (
            "weave:Own" in by_key(invented(kind=Kind.SPELL, weaving_difficulty=5), ruleset=ruleset)
        ) is weaves

    @pytest.mark.parametrize(
        ("ruleset", "threads"), [(QUICKSTART, [1, 1, 1, 1]), (ED3, [1, 1, 2, 2]), (ED4, [1, 2, 3, 4])]
    )
    def test_threads_for_each_level_of_success(self, ruleset, threads):
        assert [threads_woven(ruleset, successes) for successes in (1, 2, 3, 4)] == threads

    def test_extra_threads_by_circle(self):
        assert [extra_threads(ED4, circle) for circle in (1, 4, 5, 8, 9, 12, 13)] == [1, 1, 2, 2, 3, 3, 4]
        assert extra_threads(ED3, 13) == 0


@pytest.mark.parametrize(
    ("operation", "step", "effect_step"),
    [
        (modify("attack", 2), False, False),
        (modify("attack", {"per_rank": 1}), False, False),
        (modify("attack", {"result": True}), True, False),
        ({"op": "attack"}, True, False),
        ({"op": "heal"}, False, True),
        ({"op": "heal", "by": "result"}, True, False),
        ({"op": "heal", "by": "recovery"}, True, False),
        ({"op": "heal", "by": "margin"}, True, False),
        ({"op": "repeat", "effects": [{"op": "damage"}]}, False, True),
        ({"op": "if", "otherwise": [{"op": "damage"}]}, False, True),
        ({"op": "attack", "effects": [{"op": "damage"}]}, True, True),
        ({"op": "grant", "step": "effect", "effects": []}, False, True),
        ({"op": "grant", "effects": []}, False, False),
        (modify("attack", {"effect_step": True}), False, True),
        ({"op": "die", "what": "damage", "step": {"effect_step": True}}, False, True),
    ],
)
def test_which_steps_an_ability_needs(operation, step, effect_step):
    definition = defined(effects=[operation])
    assert (needs_a_step(definition), has_effect_step(definition)) == (step, effect_step)
    assert needs_a_step(defined(against="gm", effects=[operation]))


@pytest.mark.parametrize(
    ("written", "stays"),
    [
        ({}, True),
        ({"aim": "foe"}, False),
        ({"trigger": "hit"}, False),
        ({"effects": [{"op": "attack"}]}, False),
    ],
)
def test_a_bare_test_takes_no_action_and_nothing_follows_from_it(written, stays):
    bare = by_key(invented(against="gm", has_effect_step=True, **written))["Own"].bare()
    assert bare.definition == (
        defined(against="gm", has_effect_step=True, takes_action=False) if stays else FREE_ROLL
    )
    assert (bare.kind, bare.effect_step, bare.step.value) == (Kind.BASIC, None, 9)


def test_a_bare_spell_or_extra_attack_is_one_no_longer():
    made = by_key(BOLT, learned("Second Attack", 3))
    assert (made["Bolt"].bare().spell, made["Second Attack+sword"].bare().granted) == ("", None)


def test_ranges_are_put_into_a_roll_and_stances_are_not():
    medium, long = combat_options.ranges("ed1")
    assert (long.key, long.name, str(long.label), long.kind) == ("long", *["Long range"] * 2, Kind.OPTION)
    assert [(part.what, part.amount) for part in medium.parts] == [("attack", -2), ("damage", -2)]
    assert [one.key for one in combat_options.stances("all")] == [
        "knockdown",
        "stun",
        "shatter",
        "grappled",
        "surprised",
    ]


def test_what_is_rolled_on_a_turn_has_no_parts_and_no_effect_step_unless_it_needs_one():
    own = by_key(invented(effects=[modify("attack", 1)]))["Own"]
    assert (own.parts, own.effect_step) == ((), None)


def test_a_changes_own_strain_adds_to_the_talents():
    talent = invented(trigger="roll", strain=2, effects=[modify("attack", 1, strain=1)])
    assert by_key(talent)["Own"].parts[0].strain == 3


def test_a_printed_step_yields_only_to_a_better_one():
    def strain(printed):
        builder = built(lending("knockdown", strain=1), printed={"knockdown": Figure("Knockdown", printed)})
        return builder.reflex(Scope.KNOCKDOWN, "Knockdown").strain

    assert (strain(8), strain(9)) == (1, 0)


def test_an_untrained_attack_goes_by_its_attribute_too():
    assert by_key()["sword"].tags == ("sword", "dexterity")


def test_damage_that_adds_to_the_effect_step_has_one():
    own = invented(aim="foe", effects=[{"op": "damage", "step": {"effect_step": True, "base": 2}}])
    table = Table(hero=hero((), own), foe=creature()).use("hero", "Own", "foe", answers=[9])
    assert table.steps[-1] == table["hero"].able.named("Own")[0].effect_step.value + 2
