"""A house rule replaces one of a ruleset's choices."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rules.dice.steps import classic_dice, ed1_dice, ed3_dice, ed4_dice
from rules.editions.options import Knockdown
from rules.editions.rulesets import RULESETS, Ruleset
from rules.messages import word


@dataclass(frozen=True)
class Setting:
    label: str
    choices: Mapping[str, Any]

    def is_in(self, ruleset: Ruleset) -> bool:
        return all(getattr(ruleset, name) == value for name, value in self.choices.items())


@dataclass(frozen=True)
class Switch:
    label: str
    explanation: str
    settings: Mapping[str, Setting]

    def setting_of(self, ruleset: Ruleset) -> str:
        return next(key for key, setting in self.settings.items() if setting.is_in(ruleset))


def _strong_hit(label: str, defeats_armor_at: int | None, steps: int) -> Setting:
    return Setting(label, {"defeats_armor_at": defeats_armor_at, "steps_an_extra_success": steps})


SWITCHES = {
    "dice": Switch(
        word("Dice"),
        word("Which dice a step rolls. The tables agree from step 4 to 9, and part ways above."),
        {
            "ed1": Setting(word("First Edition: step 14 is D20+D4"), {"dice": ed1_dice}),
            "classic": Setting(
                word("Classic: as First Edition, with 2D12 for step 14"), {"dice": classic_dice}
            ),
            "ed3": Setting(word("Third Edition: no D4 and no D20"), {"dice": ed3_dice}),
            "ed4": Setting(word("Fourth Edition: a D20 from step 19"), {"dice": ed4_dice}),
        },
    ),
    "rule_of_one": Switch(
        word("Rule of One"),
        word("A test whose dice all show 1 fails. So does a typed total that only ones can give."),
        {
            "off": Setting(word("Not used"), {"rule_of_one_dice": None}),
            "on": Setting(word("On every test"), {"rule_of_one_dice": 1}),
            "two_dice": Setting(word("Only with two or more dice"), {"rule_of_one_dice": 2}),
        },
    ),
    "strong_hit": Switch(
        word("Strong hit"),
        word(
            "What an attack gains by beating the defense well. "
            "Good counts as two successes, Excellent as three."
        ),
        {
            "none": _strong_hit(word("Nothing"), None, 0),
            "armor": _strong_hit(word("Excellent or better ignores armor"), 3, 0),
            "steps": _strong_hit(word("+2 damage steps for each extra success"), None, 2),
        },
    ),
    "wound_penalty": Switch(
        word("Wound penalty"),
        word("Wounds lower the step of every roll but recovery."),
        {
            "none": Setting(word("None"), {"free_wounds": None}),
            "after_first": Setting(word("−1 step for each wound after the first"), {"free_wounds": 1}),
            "each": Setting(word("−1 step for each wound"), {"free_wounds": 0}),
        },
    ),
    "knockdown": Switch(
        word("Knockdown test"),
        word("When a blow calls for the test, and what it is rolled against. Damage is counted after armor."),
        {
            rule.value: Setting(label, {"knockdown": rule})
            for rule, label in (
                (Knockdown.DAMAGE_STEP, word("On a wound, against the attacker's damage step")),
                (Knockdown.ON_A_WOUND, word("On a wound, against damage − wound threshold + 3")),
                (
                    Knockdown.FIVE_OVER,
                    word("At 5 or more over the wound threshold, against damage − threshold"),
                ),
            )
        },
    ),
    "ammunition": Switch(
        word("Ammunition"),
        word("Whether a hero's attack with a missile or thrown weapon uses one up."),
        {
            "off": Setting(word("Not counted"), {"counts_ammunition": False}),
            "on": Setting(word("Counted"), {"counts_ammunition": True}),
        },
    ),
}


def with_house_rules(key: str, house_rules: Mapping[str, str]) -> Ruleset:
    return _built(key, tuple(sorted(house_rules.items())))


@cache
def _built(key: str, house_rules: tuple[tuple[str, str], ...]) -> Ruleset:
    ruleset = RULESETS[key]
    for switch, setting in house_rules:
        ruleset = replace(ruleset, **SWITCHES[switch].settings[setting].choices)
    return ruleset
