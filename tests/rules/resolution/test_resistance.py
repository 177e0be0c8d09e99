"""What a target's test is against, what it is rolled with, and who rolls it for a mount."""

import pytest

from rules.abilities.terms import Kind
from rules.editions.rulesets import ED1, ED4, QUICKSTART
from rules.resolution.events import Affected, Judged, Noted
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented, steed

DAMAGE, MARK, WILLPOWER = {"op": "damage"}, {"op": "condition"}, {"op": "test", "roll": "willpower"}
STANDS_IN = [{"op": "substitute", "what": "willpower"}]


def used(*effects, answers=(5,), foe=None, ruleset=ED4, **written):
    """The talent's step and effect step are 9."""
    user = hero({}, invented(effects=effects, **written), ruleset=ruleset)
    return Table(hero=user, foe=foe or creature(ruleset=ruleset)).use("hero", "Own", "foe", answers=answers)


def resolute(rank=3, name="Resolve", **written):
    return invented(name, rank=rank, **{"trigger": "always", "effects": STANDS_IN} | written)


@pytest.mark.parametrize(
    ("against", "difficulty"),
    [
        ("number", "Own 4"),
        ("step", "Own 9, Own +4"),
        ("over_threshold", "Damage over the threshold 3, Own +4"),
    ],
)
def test_a_test_can_be_harder_than_its_usual_difficulty(against, difficulty):
    table = used(DAMAGE, WILLPOWER | {"against": against, "harder": 4}, answers=[5, 3 + 9 + 3])
    assert table.question.difficulty.reasons == difficulty


def test_it_is_harder_for_each_target_by_the_successes_against_that_one():
    test = WILLPOWER | {"against": "number", "harder": {"per_success": 3}}
    talent = invented(against="spell_defense", effects=[test])
    table = Table(hero=hero({}, talent), soft=creature(), hard=creature(stats={"spell_defense": 11}))
    table.use("hero", "Own", "soft", "hard", answers=[11, 5, 5])
    assert [(one.who, one.difficulty.value) for one in table.asked[1:]] == [("soft", 6), ("hard", 3)]


def test_no_damage_is_over_a_threshold_that_the_target_lacks():
    foe = creature(stats={"wound_threshold": None})
    table = used(DAMAGE, WILLPOWER | {"against": "over_threshold"}, answers=[5, 20], foe=foe)
    assert table.question.difficulty.value == 0


@pytest.mark.parametrize(
    ("ruleset", "taken", "difficulty"),
    [
        (QUICKSTART, 8, None),
        (QUICKSTART, 9, 9 + 2),
        (ED1, 8, None),
        (ED1, 9, 3 + 2),
        (ED4, 13, None),
        (ED4, 14, 5 + 2),
    ],
)
def test_a_knockdown_test_after_a_wound_is_the_editions_own_made_harder(ruleset, taken, difficulty):
    test = {"op": "test", "against": "wound", "harder": 2}
    question = used(DAMAGE, test, answers=[5, 3 + taken], ruleset=ruleset).question
    assert (question and question.difficulty.value) == difficulty


def test_in_the_quick_start_a_wound_with_no_damage_step_knocks_nobody_down():
    blow, test = DAMAGE | {"points": 15}, {"op": "test", "against": "wound"}
    table = used(blow, test, ruleset=QUICKSTART)
    assert (table["foe"].wounds, table.question) == (1, None)


@pytest.mark.parametrize(("difficulty", "resisted"), [(0, True), (1, True), (2, False)])
def test_a_total_of_one_resists_a_difficulty_of_one_or_less_in_the_quick_start(difficulty, resisted):
    test = WILLPOWER | {"against": "number", "harder": difficulty}
    table = used(test, answers=[5, 1], ruleset=QUICKSTART)
    assert table.of(Judged)[-1].reading.succeeded is resisted


def test_what_a_poison_leaves_is_neither_its_users_doing_nor_a_ruling():
    (left,) = used(WILLPOWER | {"on_failure": [MARK]}, answers=[5, 2], tags=["poison"]).of(Affected)
    assert (left.by, left.ruled) == (None, False)


class TestATalentThatStandsIn:
    def offered(self, talent, **state):
        question = used(WILLPOWER, foe=hero({}, talent, **state)).question
        return [option.key for option in question.options]

    @pytest.mark.parametrize(
        ("written", "habit", "options"),
        [
            ({}, None, ["Resolve"]),
            ({"strain": 1}, None, ["Resolve", "willpower"]),
            ({}, "never", ["willpower"]),
            ({"trigger": "roll", "strain": 1}, None, ["willpower", "Resolve"]),
            ({"trigger": "roll", "strain": 1}, "always", ["Resolve", "willpower"]),
            ({"serves": "both"}, None, ["Resolve"]),
            ({"serves": "mount"}, None, ["willpower"]),
        ],
    )
    def test_what_is_rolled_unasked_comes_first(self, written, habit, options):
        assert self.offered(resolute(**written), habits={"resolve": habit}) == options

    def test_it_says_what_it_leaves_to_the_gm(self):
        (note,) = used(WILLPOWER, answers=[5, 9], foe=hero({}, resolute(left="the shout"))).of(Noted)
        assert (note.who, str(note.text)) == ("foe", "Left to the GM: the shout")


class TestAMastersTalentForTheMount:
    """The animal's Willpower step is 5."""

    def question(self, talent=None, *, role="mount", rider=None, **animal):
        table = Table(
            foe=creature({invented(kind=Kind.POWER, effects=[WILLPOWER]): 9}),
            rider=hero({}, talent or resolute(serves="mount"), **rider or {}),
            animal=steed("rider", role=role, **animal),
        )
        return table.use("foe", "Own", "animal", answers=[5]).question

    def test_the_master_rolls_it_against_the_mounts_difficulty(self):
        question = self.question()
        assert (question.who, question.purpose, question.difficulty.value) == ("rider", Purpose.RESIST, 9)
        assert (str(question.name), question.default) == ("Resolve, for the mount", ("Resolve",))

    @pytest.mark.parametrize(
        ("written", "who"),
        [
            ({"serves": "both"}, "rider"),
            ({"serves": "user"}, "animal"),
            ({"serves": "mount", "effects": [{"op": "substitute", "what": "toughness"}]}, "animal"),
        ],
    )
    def test_it_must_serve_the_mount_in_that_test(self, written, who):
        assert self.question(resolute(**written)).who == who

    @pytest.mark.parametrize(("wounds", "who"), [(3, "rider"), (4, "animal")])
    def test_it_must_be_better_than_the_mounts_own_step(self, wounds, who):
        assert self.question(rider={"wounds": wounds}).who == who

    @pytest.mark.parametrize("rider", [{"damage": 26}, {"is_fighting": False}])
    def test_the_master_must_be_conscious_and_in_the_fight(self, rider):
        assert self.question(rider=rider).who == "animal"

    def test_a_companion_resists_for_itself(self):
        assert self.question(role="companion").who == "animal"
