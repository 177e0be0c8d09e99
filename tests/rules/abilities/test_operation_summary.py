"""Each operation, put into words."""

import pytest

from tests.rules.abilities.wording import DAMAGE, HEAL, PER_RANK, said
from tests.rules.table import modify

BONUS = modify("attack", 2)


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (DAMAGE | {"resisted": "mystic_armor"}, "damage less mystic armor"),
        (HEAL, "heals"),
        (HEAL | {"wounds": 1}, "closes 1 wound"),
        (HEAL | {"wounds": 2}, "closes 2 wounds"),
        ({"op": "cancel"}, "cancels it"),
        ({"op": "cancel", "dice": {"per_success": 1}}, "turns the highest die to 1 for each success"),
        ({"op": "note", "text": "Leaps {result} yards"}, "Leaps (result) yards"),
        ({"op": "repeat", "effects": [HEAL]}, "each round: heals"),
        ({"op": "substitute", "what": "initiative"}, "stands in for the initiative step"),
        (
            {"op": "substitute", "what": "attack", "weapons": ["close"]},
            "stands in for the attack step (close combat)",
        ),
        ({"op": "attack", "weapons": ["melee"]}, "gives another attack (melee)"),
        ({"op": "attack", "after": ["hit"]}, "gives another attack, after: a hit"),
        ({"op": "attack", "step": "same_total", "successes_needed": 2}, "with 2 successes, strikes back"),
        ({"op": "test"}, "the target tests for knockdown"),
        ({"op": "test", "roll": "willpower"}, "the target tests Willpower"),
        (
            {"op": "test", "roll": "toughness", "on_success": [HEAL], "on_failure": [{"op": "end"}]},
            "the target tests Toughness; on a success: heals; on a failure: ends an effect",
        ),
        ({"op": "condition", "state": "surprised"}, "no action"),
        ({"op": "condition", "lasts": {"base": 1}}, ""),
        ({"op": "die", "what": "damage", "step": 4}, "damage rolls add D6"),
        ({"op": "die", "what": "damage", "step": 1}, "damage rolls add D4-2"),
        ({"op": "die", "what": "attack", "karma": {"base": 2}}, "attack rolls add karma dice, up to 2"),
        (modify("all", -2, how="result"), "all results −2"),
        (modify("Climbing", 5, how="result"), "climbing results +5"),
        (modify("casting", 7, how="replace"), "casting step is 7"),
        (modify("tests", 1, once=True), "next test steps +1"),
        (modify("all", 1, once=True), "next steps +1"),
        (modify("spell_defense", 3), "Mystic Defense +3"),
        (modify("mystic_armor", 4, how="replace"), "Mystic Armor is 4"),
        (modify("movement", how="halve"), "Movement is halved"),
        (modify("ignored_wounds", 1), "1 wound costs no step"),
        (modify("ignored_wounds", 2), "2 wounds cost no steps"),
        (modify("spell_defense", {"result": True}, how="replace"), "Mystic Defense is the result"),
        (modify("movement", {"result": True}, how="replace"), "Movement is the result"),
        (modify("attack", {"result": True}, how="replace"), "attack step is the result"),
        (modify("attack", {"result": True}, how="replace", once=True), "next attack step is the result"),
        (modify("spell_defense", {"result": True}), "Mystic Defense + the result"),
        (modify("attack", {"result": True}, once=True), "next attack steps + the result"),
        (modify("attack", {"per_success": 2}), "attack steps +2 for each success"),
        (modify("attack", 2, versus=True), "attack steps +2 against the target"),
        (modify("attack", 2, when=["close"]), "attack steps +2 in close combat"),
        (modify("attack", 2, when=["ranged"]), "attack steps +2 in ranged combat"),
        (modify("attack", 2, lasts={"base": 0}), "attack steps +2, this round"),
    ],
)
def test_what_each_operation_does(operation, words):
    assert said(effects=[operation]) == words


@pytest.mark.parametrize(
    ("operation", "in_general", "at_rank_three"),
    [
        (modify("tests", {"per_rank": -1}), "test steps −1 for each rank", "test steps −3"),
        (
            {"op": "die", "what": "attack", "karma": {"per_rank": 2}},
            "attack rolls add karma dice, up to 2 for each rank",
            "attack rolls add karma dice, up to 6",
        ),
    ],
)
def test_a_rank_gives_its_users_own_numbers(operation, in_general, at_rank_three):
    assert (said(effects=[operation]), said(3, effects=[operation])) == (in_general, at_rank_three)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"step": 8}, "step 8 damage less physical armor"),
        ({"step": {"base": 4, "per_rank": 1}}, "step 7 damage less physical armor"),
        ({"points": 5}, "5 damage less physical armor"),
        ({"points": "threshold", "resisted": "none"}, "a wound threshold's damage that ignores armor"),
        ({"wounds": 1}, "damage less physical armor, and 1 wound"),
        ({"wounds": 2}, "damage less physical armor, and 2 wounds"),
        ({"wounds": {"per_success": 1}}, "damage less physical armor, and wounds: 1 for each success"),
        ({"on": "user"}, "to the user: damage less physical armor"),
    ],
)
def test_damage_tells_how_much_and_to_whom(terms, words):
    assert said(3, effects=[DAMAGE | terms]) == words


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (HEAL | {"by": 4}, "heals 4"),
        (HEAL | {"by": "result", "moves": "to_user"}, "takes over the result in damage"),
        (HEAL | {"by": "result", "moves": "to_target"}, "passes on the result in damage"),
        ({"op": "recover"}, "a recovery test at once"),
        ({"op": "recover", "costs": "nothing"}, "a free recovery test"),
        ({"op": "recover", "bonus": PER_RANK}, "a recovery test at once, step +3"),
        ({"op": "recover", "bonus": 8, "alone": True}, "a recovery test at once, step 8"),
        ({"op": "cancel", "points": PER_RANK}, "takes 3 off the damage"),
        ({"op": "ease"}, "the penalty shrinks by 1"),
        ({"op": "ease", "by": -1}, "the penalty grows by 1"),
        ({"op": "end", "what": "tagged", "tag": "poison"}, "ends what is poison"),
        ({"op": "feed"}, "gains karma: 1 for each success"),
        ({"op": "feed", "amount": 2, "drains": True}, "takes karma: 2"),
    ],
)
def test_what_heals_relieves_or_feeds(operation, words):
    assert said(3, effects=[operation]) == words


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        ({"op": "test", "on": "user"}, "the user tests for knockdown"),
        ({"op": "test", "on": "rider", "roll": "strength"}, "its rider tests Strength"),
        (
            {"op": "test", "roll": "toughness", "against": "number", "harder": 8},
            "the target tests Toughness against 8",
        ),
        ({"op": "effect_test", "effects": [HEAL]}, "an effect test: heals"),
        (
            {"op": "effect_test", "against": "spell_defense", "effects": [HEAL]},
            "an effect test against Mystic Defense: heals",
        ),
    ],
)
def test_a_further_test_tells_who_rolls_against_what(operation, words):
    assert said(effects=[operation]) == words


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"when": ["other:undead"], "effects": [HEAL]}, "if the target is undead: heals"),
        ({"successes_needed": 2, "effects": [HEAL]}, "if 2 successes: heals"),
        ({"successes_needed": 3, "when": ["mounted"], "effects": [HEAL]}, "if 3 successes, mounted: heals"),
        ({"penalty_reaches": 2, "effects": [HEAL]}, "if the penalty is 2 × the Toughness step: heals"),
        ({"when": ["wounded"], "otherwise": [HEAL]}, "unless wounded: heals"),
        (
            {"when": ["wounded"], "effects": [HEAL], "otherwise": [BONUS]},
            "if wounded: heals; otherwise: attack steps +2",
        ),
        ({"when": ["wounded"], "effects": [{"op": "condition"}]}, ""),
    ],
)
def test_a_branch_tells_what_it_turns_on(terms, words):
    assert said(effects=[{"op": "if"} | terms]) == words


def test_a_choice_names_its_options():
    options = [{"name": "Mend", "effects": [HEAL]}, {"name": "Harm", "effects": [DAMAGE]}]
    assert said(effects=[{"op": "choose", "options": options}]) == "one of: Mend, Harm"


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"lasts": PER_RANK}, "attack steps +2, 3 rounds"),
        ({"until": "hurt"}, "attack steps +2, until hurt"),
        ({"kept": True}, "attack steps +2, while the user concentrates"),
        ({"versus": "user"}, "attack steps +2 against the user"),
        ({"versus": "others"}, "attack steps +2 against all but the user"),
        ({"strain": 1}, "attack steps +2, 1 strain a roll"),
        ({"stacks": True}, "attack steps +2, adding up"),
        ({"how": "replace", "on_top_of": "strength"}, "attack step is its Strength step + 2"),
    ],
)
def test_a_change_tells_its_terms(terms, words):
    assert said(3, effects=[BONUS | terms]) == words


def test_a_die_that_grows_with_the_rank_is_named_once_the_rank_is_known():
    die = {"op": "die", "what": "damage", "step": PER_RANK}
    assert said(effects=[die]) == "damage rolls add the dice of step 1 for each rank"
    assert said(4, effects=[die]) == "damage rolls add D6"


@pytest.mark.parametrize(
    ("aim", "operation", "words"),
    [
        ("foe", BONUS, "attack steps +2"),
        ("foe", BONUS | {"on": "user"}, "own attack steps +2"),
        ("self", BONUS | {"on": "user"}, "attack steps +2"),
        ("matrix", BONUS | {"on": "user"}, "attack steps +2"),
        ("area", {"op": "repeat", "on": "user", "effects": [HEAL]}, "each round: heals"),
        ("foe", BONUS | {"on": "allies"}, "allies: attack steps +2"),
    ],
)
def test_a_change_says_whose_it_is_where_it_could_be_the_targets(aim, operation, words):
    assert said(aim=aim, effects=[operation]) == words


HOUR = {"base": 1, "unit": "hours"}
HOURS_BY_RANK = PER_RANK | {"unit": "hours"}


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"grows": 2}, "each round: heals, steps +2 each time"),
        ({"every": HOUR, "times": 0}, "every 1 hour: heals"),
        ({"every": HOURS_BY_RANK, "times": 2}, "2 times, 3 hours apart: heals"),
        ({"every": HOUR, "times": 2, "after": {}}, "2 times, 1 hour apart: heals"),
        ({"every": HOUR, "after": HOURS_BY_RANK}, "after 3 hours, once: heals"),
    ],
)
def test_what_repeats_tells_how_often(terms, words):
    assert said(3, effects=[{"op": "repeat", "effects": [HEAL]} | terms]) == words


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({}, "on a turn: heals"),
        ({"takes_action": True}, "as an action: heals"),
        ({"trigger": "hits", "when": ["melee"]}, "when an attack hits (melee): heals"),
        ({"step": "own", "against": "spell_defense"}, "on a turn, against Mystic Defense: heals"),
        ({"effects": [{"op": "condition"}]}, ""),
    ],
)
def test_what_is_granted_tells_when_it_is_used(terms, words):
    assert said(effects=[{"op": "grant", "effects": [HEAL]} | terms]) == words


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"series": PER_RANK}, "up to 3 attacks"),
        ({"when": ["mounted", "is:Frenzy"]}, "gives another attack (mounted)"),
        ({"against": "spell_defense"}, "gives another attack; against Mystic Defense"),
        ({"damage": PER_RANK}, "gives another attack; damage steps +3"),
        (
            {"harmless": True, "effects": [{"op": "test"}]},
            "gives another attack; no damage; on a hit: the target tests for knockdown",
        ),
        ({"step": "same_total"}, "with 1 success, strikes back"),
    ],
)
def test_an_extra_attack_tells_how_it_differs(terms, words):
    assert said(3, effects=[{"op": "attack"} | terms]) == words


@pytest.mark.parametrize(("takes_action", "words"), [(True, "an attack"), (False, "gives another attack")])
def test_an_attack_that_takes_the_action_is_not_called_another(takes_action, words):
    assert said(trigger="always", takes_action=takes_action, effects=[{"op": "attack"}]) == words


@pytest.mark.parametrize(
    ("terms", "lasts", "words"),
    [
        ({}, None, "summons a spirit of SR up to 5"),
        ({"creature": "Ally Spirit", "most": PER_RANK}, None, "summons Ally Spirit of SR up to 3"),
        ({}, HOURS_BY_RANK, "summons a spirit of SR up to 5, 3 hours"),
        ({"lasts": HOUR}, HOURS_BY_RANK, "summons a spirit of SR up to 5, 1 hour"),
    ],
)
def test_a_summoning_tells_what_comes_and_for_how_long(terms, lasts, words):
    assert said(3, effects=[{"op": "summon"} | terms], lasts=lasts) == words


def test_a_bargain_tells_the_services_that_it_wins():
    assert said(effects=[{"op": "bargain"}]) == "services from one's own spirit: 1 for each success"


@pytest.mark.parametrize(
    ("rank", "words"),
    [(None, "(successes) answers within rank hours"), (3, "(successes) answers within 3 hours")],
)
def test_a_note_fills_in_the_numbers_that_are_known(rank, words):
    assert said(rank, effects=[{"op": "note", "text": "{successes} answers within {rank} hours"}]) == words
