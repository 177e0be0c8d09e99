"""The choices that extra threads, extra successes and areas call for."""

from dataclasses import replace

import pytest

from rules.abilities.terms import Kind
from rules.editions.rulesets import ED3, ED4
from rules.map.areas import Area
from rules.map.field import Field, Token
from rules.map.terrain import Terrain
from rules.resolution.attempts import Target
from rules.resolution.events import Affected, Chose, Judged, Noted
from rules.resolution.questions import Purpose
from tests.rules.table import SWORD, Table, creature, hero, invented, modify

STEPS, RANGE, TARGET = (
    {"buys": buys, "by": by} for buys, by in (("effect", 2), ("range", 10), ("targets", 1))
)
MARK = {"op": "condition"}


def caster(threads=0, ruleset=ED4, **written):
    usual = {"aim": "foe", "against": "spell_defense", "threads": 1, "effects": [{"op": "damage"}]}
    return hero({}, invented(kind=Kind.SPELL, **usual | written), woven={"Own": 1 + threads}, ruleset=ruleset)


def told(table, kind):
    return [(one.who, str(one.what if kind is Chose else one.text)) for one in table.of(kind)]


def wording(question):
    return question.purpose, question.who, str(question.name), str(question.declining), question.is_own


@pytest.mark.parametrize(
    ("what", "source", "threads", "before", "after"),
    [("thread", "Extra threads", 2, [], [6]), ("success", "Extra successes", 0, [16], [])],
)
def test_each_extra_buys_one_thing(what, source, threads, before, after):
    extras = {"extra_threads" if threads else "extra_successes": [STEPS, RANGE]}
    table = Table(hero=caster(threads, **extras), foe=creature()).use("hero", "Own", "foe", answers=before)
    assert wording(table.question) == (Purpose.CHOICE, "hero", f"What does an extra {what} buy?", "", True)
    assert (table.offered, table.question.default) == (
        {"effect": "effect step +2", "range": "range +10 yards"},
        ("effect",),
    )
    table.answer("range", "effect", *after)
    assert told(table, Chose) == [
        ("hero", f"{source}: range +10 yards"),
        ("hero", f"{source}: effect step +2"),
    ]
    assert list(map(str, table.question.options[0].pool.circumstances)) == [f"{source} +2"]


def test_with_one_use_all_go_to_it_unasked():
    table = Table(hero=caster(extra_successes=[STEPS]), foe=creature()).use(
        "hero", "Own", "foe", answers=[16]
    )
    assert (told(table, Chose), table.steps[-1]) == ([("hero", "Extra successes: effect step +4")], 10)


@pytest.mark.parametrize(
    ("ruleset", "threads", "words"),
    [(ED4, 1, "1 extra thread is"), (ED4, 2, "2 extra threads are"), (ED4, 0, ""), (ED3, 1, "")],
)
def test_threads_with_no_known_use_are_counted(ruleset, threads, words):
    table = Table(hero=caster(threads, ruleset), foe=creature(ruleset=ruleset)).use("hero", "Own", "foe")
    assert told(table, Noted) == ([("hero", f"{words} in it: the table picks what for")] if words else [])


class TestFurtherTargets:
    def table(self, owner="seat", **written):
        table = Table(
            hero=caster(1, extra_threads=[TARGET], effects=[MARK], **written),
            dead=creature(damage=40),
            friend=hero(weapons=(replace(SWORD, id="own"),)),
            guide=creature(side="party"),
            foe=creature(),
            ork=creature(),
            hidden=creature(visible=False),
            fled=creature(is_fighting=False),
        )
        table.change("ork", public_name="A brute")
        table.change("hero", owner=owner)
        return table

    @pytest.mark.parametrize(
        ("aim", "owner", "offered"),
        [
            ("foe", "seat", {"ork": "A brute"}),
            ("foe", "", {"ork": "ork", "hidden": "hidden"}),
            ("ally", "seat", {"hero": "hero", "friend": "friend", "guide": "guide"}),
            ("anyone", "seat", {"hero": "hero", "friend": "friend", "guide": "guide", "ork": "A brute"}),
        ],
    )
    def test_who_is_offered(self, aim, owner, offered):
        table = self.table(owner, aim=aim).use("hero", "Own", "foe", answers=[6])
        assert table.offered == offered
        assert wording(table.question) == (Purpose.CHOICE, "hero", "Another target for Own?", "No more", True)

    @pytest.mark.parametrize(("owner", "more"), [("seat", {}), ("", {"guide/attack:0": "guide's Bite"})])
    def test_a_player_is_offered_the_heroes_other_weapons(self, owner, more):
        table = self.table(owner, aim="weapon", against="weapon_spell_defense")
        table.use("hero", "Own", Target("hero", "sword"), answers=[2])
        assert table.offered == {"hero/bow": "hero's Bow", "friend/own": "friend's Sword"} | more
        table.answer("friend/own")
        assert [one.who for one in table.of(Affected)] == ["hero", "friend"]
        assert table.of(Judged)[-1].attempt.targets[-1] == Target("friend", "own", "Sword")

    @pytest.mark.parametrize(
        ("further", "words"),
        [(("ork",), ""), (("ork", "guide"), "1 more target"), (("ork", "guide", "friend"), "2 more targets")],
    )
    def test_those_named_beyond_its_reach_are_counted(self, further, words):
        table = self.table().use("hero", "Own", "foe", further=further, answers=[6])
        assert [one.who for one in table.of(Affected)] == ["foe", "ork"]
        assert told(table, Noted) == ([("hero", f"It doesn't reach {words}")] if words else [])


@pytest.mark.parametrize(
    ("aim", "name", "offered"),
    [("area", "Who is inside Own?", ["hero", "foe"]), ("adjacent", "Who is adjacent?", ["foe"])],
)
def test_the_gm_says_who_is_in_reach(aim, name, offered):
    table = Table(
        hero=caster(aim=aim), foe=creature(), dead=creature(damage=40), fled=creature(is_fighting=False)
    )
    assert wording(table.use("hero", "Own").question) == (Purpose.AREA, None, name, "Nobody", False)
    assert (table.offered, table.question.default) == ({who: who for who in offered}, ())
    assert table.answer(None, 6).question is None


def test_a_zone_remembers_who_was_inside():
    zone = [{"op": "repeat", "on": "user", "effects": [MARK]}]
    table = Table(hero=caster(aim="area", effects=zone), foe=creature(), ork=creature())
    assert table.use("hero", "Own", "foe", answers=[6]).next_round().question.default == ("foe",)
    moved, marked = table.answer("ork").of(Affected)
    assert (moved.who, moved.quietly, marked.who, marked.ruled) == ("hero", True, "ork", False)
    assert table.next_round().question.default == ("ork",)
    assert [one.who for one in table.answer("ork").of(Affected)] == ["ork"]


class TestManeuvers:
    def attack(self, total, **written):
        trip = invented(
            trigger="extra_success", effects=[modify("spell_defense", {"per_rank": -1})], **written
        )
        return Table(hero=hero({}, trip), foe=creature()).use("hero", "Sword", "foe", answers=[total])

    @pytest.mark.parametrize(("total", "purpose"), [(17, Purpose.EFFECT), (18, Purpose.CHOICE)])
    def test_it_has_its_price(self, total, purpose):
        assert self.attack(total, price=2).question.purpose is purpose

    def test_and_its_conditions(self):
        assert self.attack(18, when=["other:wounded"]).question.purpose is Purpose.EFFECT

    def test_it_is_bought_once_and_the_rest_go_to_damage(self):
        table = self.attack(18)
        assert wording(table.question) == (
            Purpose.CHOICE,
            "hero",
            "What does an extra success buy?",
            "More damage",
            True,
        )
        assert table.offered == {"Own": "Own"}
        assert str(table.question.options[0].does) == "for 1 extra success; Mystic Defense −3"
        table.answer("Own", 1)
        assert (told(table, Chose), table.steps[-1], table.stat("foe", "spell_defense")) == (
            [("hero", "Own")],
            13,
            3,
        )


def test_nobody_is_asked_for_another_target_where_there_is_none():
    table = Table(hero=caster(1, extra_threads=[TARGET]), foe=creature())
    assert table.use("hero", "Own", "foe", answers=[6]).question.purpose is Purpose.EFFECT


def test_only_a_blows_extra_successes_buy_a_maneuver():
    taunt, trip = invented(against="social_defense"), invented("Trip", trigger="extra_success")
    assert (
        not Table(hero=hero({}, taunt, trip), foe=creature()).use("hero", "Own", "foe", answers=[20]).question
    )


def test_what_an_extra_buys_is_told_with_the_users_rank():
    by_rank = {"buys": "effect", "by": {"per_rank": 2}}
    talent = invented(against="spell_defense", effects=[{"op": "damage"}], extra_successes=[by_rank, RANGE])
    table = Table(hero=hero({}, talent), foe=creature())
    assert table.use("hero", "Own", "foe", answers=[11]).offered["effect"] == "effect step +6"


def test_a_spell_at_all_foes_finds_them_once_its_extra_threads_are_spent():
    table = Table(hero=caster(1, aim="foes", extra_threads=[RANGE], effects=[MARK]), foe=creature())
    assert table.use("hero", "Own", answers=[6])["foe"].effects


def on_a_map(mage, **foes):
    """Each foe is so many hexes, of two yards, from the middle of the area."""
    table = Table(hero=mage, **{who: foe for who, (foe, _) in foes.items()})
    tokens = {who: Token((hexes, 0)) for who, (_, hexes) in foes.items()}
    return table.at(field=Field("map", Terrain(100, 1), tokens))


def placed(radius):
    return Area("map", (0, 0), radius)


class TestAWiderArea:
    def cast(self, radius=2, buys="area", by=2, usual=2):
        mage = caster(1, aim="area", radius=usual, extra_threads=[{"buys": buys, "by": by}])
        table = on_a_map(
            mage,
            near=(creature(), 1),
            spared=(creature(), 1),
            ring=(creature(), 2),
            dead=(creature(damage=40), 2),
            far=(creature(), 3),
        )
        attempt = table.use("hero", "Own", "near", area=placed(radius), answers=[6]).of(Judged)[0].attempt
        return attempt.area.radius, attempt.whom

    def test_an_extra_thread_widens_it_to_catch_the_living_in_the_new_ring(self):
        assert self.cast() == (4, ("near", "ring"))

    @pytest.mark.parametrize("radius", [4, 6])
    def test_one_that_was_placed_that_wide_stays_as_it_is(self, radius):
        assert self.cast(radius) == (radius, ("near",))

    def test_a_thread_for_something_else_leaves_it_as_small_as_it_was_placed(self):
        assert self.cast(buys="range", usual=4) == (2, ("near",))

    def test_a_spell_with_no_radius_of_its_own_stays_as_it_was_placed(self):
        assert self.cast(usual=0, by=4) == (2, ("near",))

    def test_no_area_is_wider_than_a_hundred_yards(self):
        assert self.cast(by=200) == (100, ("near", "ring", "far"))

    def test_without_a_map_it_is_only_noted(self):
        table = Table(
            hero=caster(1, aim="area", radius=2, extra_threads=[{"buys": "area", "by": 2}]), foe=creature()
        )
        assert table.use("hero", "Own", "foe", answers=[6]).of(Judged)[0].attempt.whom == ("foe",)


@pytest.mark.parametrize(("visible", "purpose"), [(True, Purpose.CHOICE), (False, Purpose.EFFECT)])
def test_extra_successes_against_the_unseen_alone_buy_only_damage(visible, purpose):
    table = on_a_map(caster(aim="area", extra_successes=[RANGE, STEPS]), foe=(creature(visible=visible), 1))
    asked = table.use("hero", "Own", "foe", area=placed(2), answers=[11]).question
    assert (asked.purpose, asked.is_secret) == (purpose, not visible)
    if not visible:
        assert table.steps[-1] == 6 + 2
        assert [target.who for target in table.of(Chose)[0].hit] == ["foe"]


@pytest.mark.parametrize(("owner", "offered"), [("seat", ["near"]), (None, ["near", "fogged"])])
def test_a_foe_under_fog_is_neither_another_target_nor_a_foe_to_a_player(owner, offered):
    mage = replace(caster(1, extra_threads=[TARGET]), owner=owner)
    table = Table(hero=mage, foe=creature(), near=creature(), fogged=creature())
    table.at(field=Field("map", Terrain(4, 4, fog=frozenset({(1, 1)})), {"fogged": Token((1, 1))}))
    assert table.state.foes_of("hero") == ["foe", *offered]
    assert list(table.use("hero", "Own", "foe", answers=[6]).offered) == offered
