"""What goes into a test's step, its difficulty and its successes."""

from dataclasses import replace

import pytest

from rules.abilities import basic
from rules.abilities.build import Armor
from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Kind
from rules.dice.modifiers import Figure
from rules.editions.rulesets import ED3, ED4
from rules.resolution import checks
from rules.resolution.attempts import Casting, Rulings, Target
from rules.resolution.events import Hurt, Immune, Judged
from rules.resolution.state import Region
from tests.rules.table import SWORD, Table, creature, hero, invented, modify, with_profile

MARK, DAMAGE = {"op": "condition"}, {"op": "damage"}
BOLT = invented("Bolt", Kind.SPELL, against="spell_defense", effects=[DAMAGE])


def under(what, amount, *when, kind=PartKind.ADD, name="Aura"):
    return (Effect(name, (Part(kind, what, amount, when),), name),)


def being(state):
    return under(state, 0, kind=PartKind.STATE)


def difficulty(table, *targets):
    attempt = table.attempt("hero", "Own", *targets)
    return checks.difficulty_of(table.state, attempt, next(iter(attempt.targets), None))


class TestTheStep:
    @pytest.mark.parametrize(("ability", "step"), [("Sword", 6 + 2), ("Bolt", 6)])
    def test_a_bonus_can_ask_which_defense_the_test_is_against(self, ability, step):
        table = Table(hero=hero({}, BOLT, effects=under("tests", 2, "physical_defense")), foe=creature())
        assert table.use("hero", ability, "foe").steps == [step]

    @pytest.mark.parametrize(("master", "step"), [("hero", 6 + 2), ("ork", 6)])
    def test_or_whether_the_target_is_the_users_own_animal(self, master, step):
        beast = with_profile(creature(master=master), tags=("companion",))
        table = Table(hero=hero({}, BOLT, effects=under("tests", 2, "other:own_animal")), beast=beast)
        assert table.use("hero", "Bolt", "beast").steps == [step]

    def test_a_counter_is_an_extra_attack(self):
        table = Table(hero=hero({"Riposte": 1}, effects=under("damage", 3, "extra_attack")), foe=creature())
        assert table.use("hero", "Sword", "foe", answers=[8, 1]).steps[-1] == 11
        assert table.use("foe", "Bite", "hero", answers=[8, 13]).steps[-1] == 11 + 3

    @pytest.mark.parametrize(("ability", "wounds", "step"), [("Bolt", 1, 4), ("Bolt", 0, 6), ("Sword", 1, 6)])
    def test_what_hinders_casters_hinders_only_the_spells_that_it_names(self, ability, wounds, step):
        caster = hero({}, BOLT, wounds=wounds, effects=under("ignored_wounds", 1, name="Grit"))
        table = Table(hero=caster, foe=creature(effects=under("casters", -2, "other:wounded")))
        assert table.use("hero", ability, "foe").steps == [step]

    @pytest.mark.parametrize(("inside", "step"), [(False, 4), (True, 6)])
    def test_it_counts_once_for_all_targets_and_not_for_a_caster_under_the_same(self, inside, step):
        aura = under("casters", -2)
        table = Table(
            hero=hero({}, BOLT, effects=aura * inside), foe=creature(effects=aura), ork=creature(effects=aura)
        )
        assert table.use("hero", "Bolt", "foe", "ork").steps == [step]

    @pytest.mark.parametrize(("targets", "step"), [(["foe"], 6 + 2), (["foe", "ork"], 6)])
    def test_being_exposed_counts_in_a_test_against_the_bearer_alone(self, targets, step):
        table = Table(hero=hero({}, BOLT), foe=creature(effects=under("exposed", 2)), ork=creature())
        assert table.use("hero", "Bolt", *targets).steps == [step]

    @pytest.mark.parametrize(
        ("ruleset", "casting", "reasons"),
        [
            (ED3, Casting.GRIMOIRE, ["Grimoire −2"]),
            (ED4, Casting.GRIMOIRE, []),
            (ED4, Casting.FOREIGN_GRIMOIRE, ["Grimoire −2"]),
        ],
    )
    def test_a_grimoire_costs_two_steps_but_for_ones_own_in_fourth_edition(self, ruleset, casting, reasons):
        table = Table(hero=hero({}, BOLT, ruleset=ruleset), foe=creature(ruleset=ruleset))
        pool = table.use("hero", "Bolt", "foe", casting=casting).question.options[0].pool
        assert list(map(str, pool.circumstances)) == reasons

    @pytest.mark.parametrize(("picked", "step"), [((), 6), (("Haggling",), 6 + 2)])
    def test_picking_a_bonus_against_one_person_says_that_this_is_that_person(self, picked, step):
        table = Table(hero=hero(effects=under("Haggling", 2, "other:trader")))
        assert table.use("hero", "charisma", circumstances=picked).steps == [step]


class TestTheEffectStep:
    @pytest.mark.parametrize(
        ("op", "name"),
        [(DAMAGE, "Damage"), ({"op": "heal"}, "Healing"), ({"op": "effect_test", "effects": []}, "Effect")],
    )
    def test_its_roll_is_named_for_what_it_does(self, op, name):
        table = Table(hero=hero({}, invented(effects=[op])), foe=creature())
        assert table.use("hero", "Own", "foe", answers=[5]).offered == {"Own": name}

    @pytest.mark.parametrize(
        ("op", "targets", "step"),
        [(DAMAGE, ["foe"], 9 + 3), (DAMAGE, ["foe", "ork"], 9), ({"op": "heal"}, ["foe"], 9)],
    )
    def test_a_weakness_adds_to_damage_against_its_bearer_alone(self, op, targets, step):
        table = Table(
            hero=hero({}, invented(effects=[op])), foe=creature(effects=under("suffered", 3)), ork=creature()
        )
        assert table.use("hero", "Own", *targets, answers=[5]).steps[-1] == step

    @pytest.mark.parametrize(("weapon", "step"), [("Sword", 11 + 2 * 1), ("Bow", 10 + 2 * 2)])
    def test_a_hard_target_takes_less_for_each_extra_success_of_the_attacks_that_it_names(self, weapon, step):
        table = Table(hero=hero(), foe=creature(effects=under("success_steps", -1, "close")))
        assert table.use("hero", weapon, "foe", answers=[18]).steps[-1] == step

    @pytest.mark.parametrize(("buys", "step"), [("effect", 6 + 2 + 2 - 1), ("range", 6 + 2)])
    def test_of_a_spell_it_lessens_only_the_steps_that_successes_bought(self, buys, step):
        extras = {
            "extra_threads": [{"buys": "effect", "by": 2}],
            "extra_successes": [{"buys": buys, "by": 2}],
        }
        spell = invented(kind=Kind.SPELL, against="spell_defense", effects=[DAMAGE], **extras)
        table = Table(
            hero=hero({}, spell, woven={"Own": 1}), foe=creature(effects=under("success_steps", -1))
        )
        assert table.use("hero", "Own", "foe", answers=[11]).steps[-1] == step

    def test_what_is_put_into_it_counts_in_what_lasts(self):
        spell = invented(kind=Kind.SPELL, effects=[modify("social_defense", {"effect_step": True})])
        force = invented("Force", trigger="roll", effects=[modify("effect", 2), modify("casting", 5)])
        table = Table(hero=hero({}, spell, force)).use("hero", "Own", "hero", boosts=["Force"], answers=[5])
        assert table.stat("hero", "social_defense") == 8 + 6 + 2


class TestTheDifficulty:
    def table(self, target=None, **written):
        return Table(hero=hero({}, invented(**written)), foe=target or creature(), ork=creature())

    def test_it_can_be_harder_and_rise_with_each_further_target(self):
        table = self.table(against="spell_defense", harder=2, each_further=3)
        assert difficulty(table, "foe", "ork").reasons == "Mystic Defense 6, Own +2, Further targets +3"

    def test_where_there_is_none_nothing_makes_it_harder(self):
        assert difficulty(self.table(against="gm", harder=2), "foe") is None

    @pytest.mark.parametrize(("region", "more"), [("safe", 0), ("open", 2), ("tainted", 5), ("corrupt", 12)])
    def test_astral_sensing_is_harder_in_a_worse_region(self, region, more):
        table = self.table(against="spell_defense", by_region=True).at(region=Region(region))
        assert difficulty(table, "foe").value == 6 + more

    @pytest.mark.parametrize(("least", "step"), [(None, 8), (7, 8), (9, 9)])
    def test_an_attributes_step_can_have_a_least_difficulty(self, least, step):
        target = hero()
        own = target.profile.abilities
        strong = [
            one if one.key != "willpower" else basic.plain_roll(one.key, one.name, Figure(one.name, 8))
            for one in own
        ]
        table = self.table(
            with_profile(target, abilities=tuple(strong)), against="willpower", difficulty=least
        )
        assert difficulty(table, "foe").reasons == f"Willpower {step}"

    def test_against_weaving_the_targets_best_counts(self):
        weavings = (
            invented(f"Weaving {rank}", rank=rank, effects=[{"op": "handler", "name": "weave"}])
            for rank in (1, 4, 2)
        )
        assert difficulty(self.table(hero({}, *weavings), against="weaving"), "foe").value == 6 + 4

    @pytest.mark.parametrize(
        ("against", "thing", "reasons", "value"),
        [
            ("forged", "sword", "Forged 2", 2),
            ("forged", "mail", "Forged 3", 3),
            ("forged", "robe", "Forged 0", 0),
            ("armor_ratings", "mail", "Armor ratings 8, Forged +3", 11),
            ("armor_ratings", "robe", "Armor ratings 0", 0),
            ("weapon_damage", "sword", "Damage step 5, Forged +2", 7),
        ],
    )
    def test_forging_goes_by_the_piece(self, against, thing, reasons, value):
        found = difficulty(self.table(self.armed(), against=against), Target("foe", thing))
        assert (found.reasons, found.value) == (reasons, value)

    @pytest.mark.parametrize(
        ("against", "thing"),
        [
            ("armor_ratings", "sword"),
            ("weapon_damage", "mail"),
            ("weapon_spell_defense", "sold"),
            ("forged", "sold"),
        ],
    )
    def test_there_is_none_against_a_thing_that_is_gone_or_of_another_kind(self, against, thing):
        assert difficulty(self.table(self.armed(), against=against), Target("foe", thing)) is None

    def armed(self):
        mail = Armor(
            "mail", "Mail", {"physical_armor": 7, "mystic_armor": 1}, {"physical_armor": 2, "mystic_armor": 1}
        )
        return with_profile(
            hero(weapons=(replace(SWORD, forged=2),)), armor=(mail, Armor("robe", "Robe", {}))
        )

    def test_a_tightened_spell_is_harder_to_dispel(self):
        table = self.table(
            creature(effects=(Effect("Ward", id="ward", rank=2, tightened=3),)), against="effect_rank"
        )
        usual = ED4.dispel_difficulty(2)
        assert (
            difficulty(table, Target("foe", "ward")).reasons == f"The rank of its magic {usual}, Tightened +3"
        )

    def test_a_summoning_is_against_the_spirits_mystic_defense(self):
        assert (
            difficulty(self.table(against="summoned"), Target("hero", defense=9)).reasons
            == "Mystic Defense 9"
        )


class TestImmunity:
    def aimed(self, tag, proof, target="foe", **written):
        talent = invented(tags=[tag], effects=[MARK], **written)
        user, foe = (with_profile(one, tags=(proof,)) for one in (hero({}, talent), creature()))
        return Table(hero=user, foe=foe).use(
            "hero", "Own", target, answers=[] if "unrolled" in written else [8]
        )

    @pytest.mark.parametrize("written", [{"against": "spell_defense"}, {"unrolled": True}])
    @pytest.mark.parametrize(
        ("tag", "proof", "is_immune"),
        [
            ("fire", "immune:fire", True),
            ("cold", "immune:fire", False),
            ("fear", "fearless", True),
            ("fire", "fearless", False),
        ],
    )
    def test_it_keeps_off_what_it_names_with_a_test_or_without(self, tag, proof, is_immune, written):
        table = self.aimed(tag, proof, **written)
        assert [(one.who, str(one.lacks)) for one in table.of(Immune)] == [
            ("foe", f"weakness to {tag}")
        ] * is_immune
        assert bool(table["foe"].effects) is not is_immune

    def test_nobody_is_immune_to_their_own_ability(self):
        assert self.aimed("fire", "immune:fire", "hero", against="spell_defense")["hero"].effects


class TestSuccesses:
    def won(self, table, ability, total, **more):
        return table.use("hero", ability, "foe", answers=[total], **more).of(Judged)[0].successes

    @pytest.mark.parametrize("rulings", [Rulings(), Rulings(result_modifier=1)])
    @pytest.mark.parametrize(("total", "successes"), [(5, 0), (8, 1 + 2)])
    def test_more_of_them_come_only_with_a_success(self, total, successes, rulings):
        table = Table(hero=hero(effects=under("attack", 2, kind=PartKind.SUCCESSES)), foe=creature())
        assert self.won(table, "Sword", total, rulings=rulings) == successes

    def test_an_attuned_grimoire_gives_one_on_top_of_the_others(self):
        effects = (*being("grimoire"), *under("casting", 2, kind=PartKind.SUCCESSES, name="Luck"))
        table = Table(hero=hero({}, BOLT, effects=effects), foe=creature())
        assert self.won(table, "Bolt", 6, casting=Casting.GRIMOIRE) == 1 + 2 + 1

    @pytest.mark.parametrize(("initiative", "successes"), [(10, 2), (11, 1)])
    def test_an_ability_can_need_one_more_against_some_foes(self, initiative, successes):
        talent = invented(against="spell_defense", one_more_when=["faster"])
        table = Table(hero=hero({}, talent, initiative=initiative), foe=creature(initiative=10))
        assert self.won(table, "Own", 11) == successes

    @pytest.mark.parametrize(("initiative", "defeats"), [(10, False), (11, True)])
    def test_piercing_defeats_armor_with_one_fewer_against_those_that_it_names(self, initiative, defeats):
        archer = hero(ruleset=ED3, initiative=initiative, effects=under("piercing", 1, "faster"))
        table = Table(hero=archer, foe=creature(ruleset=ED3, initiative=10))
        table.use("hero", "Bow", "foe", answers=[13, 5])  # A Good result.
        assert table.of(Judged)[0].defeats_armor is defeats
        assert table.of(Hurt)[0].hit.taken == (5 if defeats else 2)
