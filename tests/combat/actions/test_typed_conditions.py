"""A condition made up on the spot: a name, what it changes, and how long."""

import pytest

from campaign.errors import Refused
from characters.catalogue.labels import USUAL_CHANGES, USUAL_SPANS
from characters.catalogue.lookup import Catalogue
from characters.catalogue.typed_conditions import typed_condition
from rules.abilities.summary import summary
from rules.abilities.terms import Stat


def typed(game, called="", change="", lasts=""):
    name, definition = typed_condition(Catalogue(game.campaign), called, change, lasts)
    return f"{name}: {summary(definition)}"


def test_what_is_typed_is_understood(game):
    expected = {
        ("Dazed", "-2", "3"): "Dazed: all steps −2; 3 rounds",
        ("", "attack −2", "one roll"): "Attack −2: next attack steps −2",
        ("Hexed", "+1 to Mystic Defense, test results -3", "10 min"): (
            "Hexed: Spell Defense +1; test results −3; 10 minutes"
        ),
        ("Slick", "melee weapons tests -4", "an hour"): "Slick: melee weapons steps −4; 1 hour",
        ("Marked", "", "this round"): "Marked: this round",
        ("shaken", "", ""): "Shaken: all results −2; 1 round",
        ("Shaken", "", "until ended"): "Shaken: all results −2",
        ("Shaken", "movement -4", ""): "Shaken: Movement −4",
    }
    assert {words: typed(game, *words) for words in expected} == expected


def test_every_suggestion_is_understood(game):
    for change in USUAL_CHANGES:
        for span in USUAL_SPANS:
            assert typed(game, "Odd", f"{change} −2, tests +1", str(span))


def test_what_is_unclear_is_refused_at_its_input(game):
    for change, lasts, field, words in (
        ("attack 2", "", "change", "one number with its sign"),
        ("attack -2 damage -1", "", "change", "one number with its sign"),
        ("luck -2", "", "change", "can't change “luck”"),
        ("attack -101", "", "change", "by 1 to 100"),
        ("attack -2", "3 m", "lasts", "Say how long"),
        ("armor -2", "one roll", "lasts", "Only a change to rolls"),
    ):
        with pytest.raises(Refused, match=words) as refusal:
            game.do("condition", target="Targ", called="Odd", change=change, lasts=lasts)
        assert refusal.value.field == field
    assert not game["Targ"].effects


def test_it_reaches_its_target_and_a_plain_name_still_only_marks(game):
    game.do("condition", target="Targ", called="Rusted", change="armor -2", lasts="2")
    game.do("condition", target="Targ", name="In cover", rounds=2)
    state = game["Targ"].state
    assert state.stat(Stat.PHYSICAL_ARMOR).reasons.endswith("Rusted −2")
    assert "In cover" not in state.stat(Stat.PHYSICAL_DEFENSE).reasons


def test_a_situations_name_is_not_taken_for_a_mere_mark(game):
    game.do("change_edition", ruleset="ed4")
    game.campaign.refresh_from_db()
    with pytest.raises(Refused, match="Switch Harried on under “Options and situations”"):
        typed(game, "harried")
    assert typed(game, "Harried", "-1") == "Harried: all steps −1"
