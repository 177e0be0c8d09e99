"""An ability that goes one way or another."""

import pytest

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.resolution.events import Chose, Noted
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented, modify


def either(**terms):
    yes, no = ([modify("social_defense", amount)] for amount in (1, -1))
    return {"op": "if", "effects": yes, "otherwise": no, **terms}


def test_each_target_goes_by_its_own_successes():
    talent = invented(against="spell_defense", effects=[either(successes_needed=2)])
    table = Table(hero=hero({}, talent), soft=creature(), hard=creature(stats={"spell_defense": 7}))
    table.use("hero", "Own", "soft", "hard", answers=[11])
    assert [table.stat(who, "social_defense") for who in ("soft", "hard")] == [7 + 1, 7 - 1]


@pytest.mark.parametrize(("total", "wounds", "note"), [(10, 1, "Yes"), (9, 1, "No"), (10, 0, "No")])
def test_with_no_target_it_goes_by_the_test_and_its_user(total, wounds, note):
    yes, no = ([{"op": "note", "text": text}] for text in ("Yes", "No"))
    branch = {"op": "if", "successes_needed": 2, "when": ["wounded"], "effects": yes, "otherwise": no}
    talent = invented(against="number", difficulty=5, effects=[branch])
    table = Table(hero=hero({}, talent, wounds=wounds)).use("hero", "Own", answers=[total])
    assert [str(one.text) for one in table.of(Noted)] == [note]


@pytest.mark.parametrize(
    ("name", "penalty", "stacks", "times", "reaches"),
    [
        ("Own", -5, True, 1, False),
        ("Own", -6, True, 1, True),
        ("Own", -11, True, 2, False),
        ("Own", -12, True, 2, True),
        ("Own", -6, False, 1, False),
        ("Another poison", -6, True, 1, False),
    ],
)
def test_its_own_piled_up_penalty_is_counted_in_toughness_steps(name, penalty, stacks, times, reaches):
    dose = Effect(name, (Part(PartKind.ADD, "attack", penalty, stacks=stacks),))
    table = Table(hero=hero({}, invented(effects=[either(penalty_reaches=times)])), foe=hero(effects=(dose,)))
    table.use("hero", "Own", "foe", answers=[5])
    assert table.stat("foe", "social_defense") == (9 if reaches else 7)


class TestAChoice:
    def asked(self):
        options = [
            {"name": "Ward", "effects": [modify("spell_defense", {"per_rank": 1})]},
            {"name": "Guard", "effects": [modify("physical_defense", 1)]},
        ]
        talent = invented(effects=[{"op": "choose", "options": options}])
        return Table(hero=hero({}, talent)).use("hero", "Own", "hero", answers=[5])

    def test_it_is_the_users_and_the_first_is_taken_where_nobody_can_be_asked(self):
        asked = self.asked().question
        assert (asked.purpose, asked.who, asked.is_own) == (Purpose.CHOICE, "hero", True)
        assert (str(asked.name), asked.default) == ("Own: choose one", ("Ward",))

    def test_each_option_says_what_it_does_with_the_users_numbers(self):
        assert str(self.asked().question.option("Ward").does) == "Mystic Defense +3"

    @pytest.mark.parametrize(
        ("answer", "taken", "defenses"),
        [("Ward", "Ward", [11, 8]), ("Guard", "Guard", [8, 9]), (None, "Ward", [11, 8])],
    )
    def test_only_one_takes_effect_and_the_table_is_told_which(self, answer, taken, defenses):
        table = self.asked().answer(answer)
        assert [table.stat("hero", stat) for stat in ("spell_defense", "physical_defense")] == defenses
        assert [(one.who, str(one.what)) for one in table.of(Chose)] == [("hero", taken)]
