"""The roll of damage, of healing or of an effect test."""

import pytest

from rules.abilities.terms import Kind
from rules.resolution.events import Judged, Noted
from rules.resolution.questions import Purpose
from tests.rules.table import Table, creature, hero, invented, modify


def cast(*effects, **written):
    spell = invented(kind=Kind.SPELL, against="spell_defense", effects=effects, **written)
    return Table(hero=hero({}, spell), foe=creature())


class TestDamageWithAStepOfItsOwn:
    def asked(self, *effects):
        table = cast(*effects, extra_successes=[{"buys": "effect", "by": 2}])
        return table.use("hero", "Own", "foe", answers=[11])

    def test_the_user_rolls_it_with_the_steps_that_were_bought(self):
        table = self.asked({"op": "damage", "step": 4})
        asked = table.question
        assert (asked.who, table.offered, asked.is_own) == ("hero", {"Own": "Damage"}, False)
        assert asked.options[0].pool.step.reasons == "Own 4, More +2"
        assert list(map(str, asked.options[0].pool.circumstances)) == ["More +2"]

    def test_they_go_to_the_effect_step_instead_where_that_deals_damage_too(self):
        table = self.asked({"op": "damage", "step": 4}, {"op": "damage"})
        assert table.answer(1).steps[1:] == [4, 6 + 2]

    def test_they_never_add_to_what_the_user_takes(self):
        assert self.asked({"op": "damage", "step": 4, "on": "user"}).steps[-1] == 4


class TestAnEffectTest:
    """Against a Social Defense of 7."""

    def rolled(self, total, **written):
        test = {
            "op": "effect_test",
            "against": "social_defense",
            "effects": [modify("physical_armor", {"margin": True})],
        }
        return cast(test, **written).use("hero", "Own", "foe", answers=[6, total])

    @pytest.mark.parametrize(("total", "successes"), [(6, 0), (7, 1), (12, 2)])
    def test_it_is_the_users_test_against_the_target(self, total, successes):
        verdict = self.rolled(total).of(Judged)[-1]
        assert (verdict.purpose, verdict.who, verdict.target) == (Purpose.EFFECT, "hero", "foe")
        assert (verdict.attempt.total, verdict.successes) == (total, successes)

    def test_within_it_the_margin_is_that_rolls(self):
        assert self.rolled(11).stat("foe", "physical_armor") == 3 + 4

    @pytest.mark.parametrize("total", [6, 7])
    def test_what_is_left_to_the_gm_is_said_once_however_it_goes(self, total):
        notes = self.rolled(total, left="The smoke").of(Noted)
        assert [(one.who, str(one.text)) for one in notes] == [("hero", "Left to the GM: The smoke")]
