import pytest

from rules.abilities import conditions


@pytest.mark.parametrize(
    ("when", "unmet"),
    [
        ((), []),
        (("close", "armed"), []),
        (("close", "shield"), ["shield"]),
        (("ranged|close",), []),
        (("ranged|spell",), ["ranged|spell"]),
        (("not:shield",), []),
        (("not:armed",), ["not:armed"]),
    ],
)
def test_every_condition_must_hold(when, unmet):
    tags = {"close", "armed"}
    assert (conditions.holds(when, tags), conditions.unmet(when, tags)) == (not unmet, unmet)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("armed", "with a melee weapon"),
        ("not:surprised", "not surprised"),
        ("melee|missile|thrown", "melee or missile or thrown"),
        ("other:wounded|fear", "the target is wounded or fear"),
        ("not:other:undead", "the target is not undead"),
        ("is:airdance", "under airdance"),
    ],
)
def test_a_condition_in_words(condition, words):
    conditions.check([condition])
    assert str(conditions.in_words(condition)) == words


@pytest.mark.parametrize("condition", ["sleepy", "not:sleepy", "close|sleepy"])
def test_an_unknown_tag_is_refused_with_the_known_ones(condition):
    with pytest.raises(ValueError, match=r"^“sleepy” is no tag. Choose from: knocked_down, blindsided, "):
        conditions.check(["close", condition])


@pytest.mark.parametrize(
    ("condition", "foe"),
    [
        ("other:7", "7"),
        ("not:other:7", "7"),
        ("7", None),
        ("other:wounded", None),
        ("other:is:taunt", None),
        ("other:a|b", None),
    ],
)
def test_which_conditions_name_one_foe(condition, foe):
    assert conditions.foe_named_by(condition) == foe


@pytest.mark.parametrize(("condition", "is_so"), [("other:acted", True), ("faster", True), ("armed", False)])
def test_which_conditions_need_a_foe(condition, is_so):
    assert conditions.is_about_another(condition) is is_so


@pytest.mark.parametrize(
    ("condition", "is_so"),
    [
        ("close", True),
        ("not:spell", True),
        ("melee|weapon:axe", True),
        ("mounted", False),
        ("melee|mounted", False),
    ],
)
def test_which_conditions_ask_only_what_is_used(condition, is_so):
    assert conditions.is_of_the_attempt(condition) is is_so
