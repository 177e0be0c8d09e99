"""Seeded evenings of random play, in every ruleset, and what must hold after any of them."""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.apps import apps
from django.urls import reverse

from campaign.actions.registry import ACTIONS
from campaign.cache import stamps as cache_stamps
from campaign.errors import Conflict, Refused
from campaign.log.reversals import is_undone, standing
from campaign.log.visibility import card_of, card_of_result
from campaign.models import Article, Entry, Logged, Passage
from characters.models import Thread
from combat.actions.amend import replay_of
from combat.display.roster import roster
from combat.encounters import turn_order
from combat.encounters.state import EncounterState
from combat.models import Turn
from combat.resolution.run import Run, awaited
from rules.editions.rulesets import RULESETS
from rules.resolution import procedure
from rules.resolution.questions import Purpose
from tests.characters.test_age_of_legend import Legend
from tests.evenings import INPUTS, Evening, furnish
from tests.veterans import make_veterans

WITH_STEPS = [key for key, ruleset in RULESETS.items() if ruleset.uses_steps]
WITHOUT_STEPS = (
    "open_scene",
    "enter_scene",
    "leave_scene",
    "move_up",
    "pass_turn",
    "end_scene",
    "retire_sheet",
)
HANDS, TRIES = 3, 6  # The other types are dealt out to so many evenings, and each is tried so often.
# Weights. Types in one line share theirs.
IN_A_FIGHT = {
    "use": 14,
    "next_round": 2,
    "end_turn hold flee take_turn reorder": 3,
    "damage heal set": 5,
    "condition stance": 5,
    "hide reveal remove arrive change_side join": 3,
    "refill_karma new_day rest pause end_fight": 2,
    "move move move draw": 4,
    "find_item give_item buy buy_ware sell_ware plan_training finish_downtime swear_oath": 6,
}
REPAIRS = {"retarget amend": 5, "undo undo redo undo_turn undo_round": 4}
SEEDS = range(int(os.environ.get("KAER_TEST_EVENINGS", 1)))
evenings = pytest.mark.parametrize(("ruleset", "seed"), [(key, seed) for key in WITH_STEPS for seed in SEEDS])


def snapshot():
    """Every row that the log can change. Blank rows are no state, and labels and stamps are never undone."""
    rows, stamps = {}, dict.fromkeys(("number", "revisions", "last_created"))
    left_out = {Turn: {"initiative": None, "state": "open", "place": None, "moved": 0}, Thread: {"count": 0}}
    # A recap outlasts its night's undo, since the GM may have written in it.
    left_out |= {Article: {"kind": "recap"}, Passage: {"recap__kind": "recap"}}
    for model in (model for model in apps.get_models() if issubclass(model, Logged)):
        live = model.objects.filter(archived=0).exclude(**left_out.get(model, {}))
        if model._meta.model_name == "body":
            live = live.exclude(character=None, combatants__archived__gt=0)
        rows |= {row["id"]: row | stamps for row in live.values()}
    return rows


def differences(rows, others):
    """Short enough to read when a test fails."""
    found = [(rows.get(pk, {}), others.get(pk, {})) for pk in rows | others if rows.get(pk) != others.get(pk)]
    return [{k: (a.get(k), b.get(k)) for k in a | b if a.get(k) != b.get(k)} for a, b in found]


def alike(rows):
    """An amendment makes its rows anew."""
    return Counter(str(row | {"id": None, "created": None}) for row in rows.values())


def throwing(chance, monkeypatch):
    monkeypatch.setattr("campaign.dice.thrower", lambda sides: chance.randint(1, sides))
    return chance


def random_type(evening, *, repairs):
    state = evening.state
    if state.waits and not repairs:  # So that nothing comes between an attack and its answers.
        return "answer"
    weights = IN_A_FIGHT | (REPAIRS if repairs else {})
    weights |= {"answer": 9 * bool(state.waits), "initiative": 4 * bool(turn_order.yet_to_roll(state))}
    return evening.pick(evening.chance.choices(list(weights), list(weights.values()))[0].split())


def play(game, ruleset, seed, monkeypatch, *, repairs=True, after_each=lambda entry: None):
    """An evening of fighting. Returns it, and the state before it."""
    evening = Evening(game, throwing(random.Random(f"{ruleset} {seed} {repairs}"), monkeypatch), after_each)
    if ruleset == "ed4":
        make_veterans(game)
    elif ruleset != game.campaign.ruleset:
        game.do("change_edition", ruleset=ruleset)
    game.seat("Thom")
    start = snapshot()
    evening.do("start")
    while len(evening.entries) < 32 or (evening.state.waits and not repairs):
        evening.attempt(random_type(evening, repairs=repairs))
    return evening, start


def standing_of(game, entries):
    return list(standing(game.campaign).filter(pk__in=[entry.pk for entry in entries]))


def undo_one(game, entries):
    """A deal or a downtime can't be taken back before a later one that rests on it."""
    for entry in entries:
        try:
            return game.do("undo", entry=entry.pk)
        except Conflict as refusal:
            if not str(refusal).startswith("Undo the later"):
                raise
    return None


def undo_everything(game, entries, chance):
    """Undoing an amendment puts its earlier version back, so that takes a turn of its own."""
    while left := standing_of(game, entries):
        assert undo_one(game, chance.sample(left, len(left))), left
        yield


def check_undo_then_redo(game, entries):
    before = snapshot()
    for entry in sorted(entries, key=lambda entry: -entry.number):  # So that each reads less of the log.
        if undo_one(game, [entry]):
            game.do("redo", entry=entry.pk)
        assert not (changed := differences(snapshot(), before)), f"{entry}: {changed}"


def check_undo_in_any_order(evening, start):
    game, written = evening.game, list(Entry.objects.values())
    for _ in undo_everything(game, evening.entries, evening.chance):
        state = game.state
        rows = roster(state, game.gm)
        names = [row.name for row in rows if not row.follows]  # A follower's can have been given again.
        assert len(set(names)) == len(names)
        assert all(row.status == "active" and row.presence == "fighting" for row in rows if row.active)
        assert all(b.body.karma <= max(2, b.profile.karma) for b in state.actors.values())
        waiting = {(wait.entry_id, awaited(state, wait)[0].stack[0].attempt.actor) for wait in state.waits}
        assert len(waiting) == len(state.waits)
        assert not any(is_undone(wait.entry) for wait in state.waits)
    assert not (left := differences(snapshot(), start)), str(left)
    assert list(Entry.objects.values()[: len(written)]) == written


@evenings
def test_a_fight_is_undone_and_redone_in_any_order(game, ruleset, seed, monkeypatch):
    evening, start = play(game, ruleset, seed, monkeypatch)
    check_undo_then_redo(game, evening.chance.sample(standing_of(game, evening.entries), 6))
    check_undo_in_any_order(evening, start)


def test_every_type_of_action_is_dealt_to_an_evening():
    assert {*INPUTS, *WITHOUT_STEPS} == set(ACTIONS)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("hand", range(HANDS))
def test_every_type_of_action_succeeds_and_is_undone_and_redone(
    game, hand, seed, monkeypatch, client_as, stamps_alone
):
    types = random.Random(seed).sample(sorted(INPUTS), len(INPUTS))[hand::HANDS]
    furnish(game)
    viewers, compare_caches = (game.gm, game.seat("Thom")), cache_check(game, client_as, every=40)

    def check(entry):
        assert [card_of_result(seat, entry) for seat in viewers] == [card_of(seat, entry) for seat in viewers]
        compare_caches(entry)

    evening = Evening(game, throwing(random.Random(f"{hand} {seed}"), monkeypatch), check)
    start = snapshot()
    for type in types * TRIES:
        if type not in evening.done:
            evening.attempt(type)
    assert not (never := {type: evening.refusals[type] for type in set(types) - evening.done}), never
    check_undo_then_redo(game, {one.type: one for one in standing_of(game, evening.entries)}.values())
    check_undo_in_any_order(evening, start)


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_in_reverse_passes_through_each_state_again(game, seed, monkeypatch):
    states = []
    evening, start = play(
        game, "ed1-quickstart", seed, monkeypatch, after_each=lambda _: states.append(snapshot())
    )
    # An answer goes with its attack, so the state between the two is not passed again.
    taken_early = []
    for entry, before in zip(reversed(evening.entries), [*reversed(states[:-1]), start], strict=True):
        if entry.parent_id:
            taken_early.append(entry.parent_id)
            continue
        game.do("undo", entry=entry.pk)
        taken_early = [parent for parent in taken_early if parent != entry.pk]
        assert taken_early or snapshot() == before, entry


@evenings
def test_an_amendment_to_the_same_values_changes_nothing(game, ruleset, seed, monkeypatch):
    play(game, ruleset, seed, monkeypatch, repairs=False)
    before, amended = alike(snapshot()), 0
    for entry in standing(game.campaign).filter(replay__isnull=False):
        for made in [
            made for made in replay_of(entry)[1] if made.purpose is Purpose.TEST and made.roll.shown > 0
        ]:
            game.send("amend", {"entry": entry.pk, "rolls": {"attack": made.roll.shown}})
            after = alike(snapshot())
            assert (after - before, before - after) == (Counter(), Counter()), entry
            amended += 1
    assert amended


@evenings
def test_the_stored_rows_say_what_apply_did(game, ruleset, seed, monkeypatch):
    outcomes, resolve, play_once, compared = [], procedure.resolve, Run.play, []

    def remembering(*arguments):
        outcomes.append(resolve(*arguments))
        return outcomes[-1]

    def comparing(run, *arguments, **options):
        play_once(run, *arguments, **options)
        encounter = run.state.encounter
        stored = EncounterState.of(run.act.campaign, encounter and encounter.pk, run.state.round).for_rules
        for who, actor in outcomes[-1].state.actors.items():
            for fact in (
                "damage",
                "stun",
                "wounds",
                "karma",
                "knocked_down",
                "matrices",
                "recoveries",
                "initiative",
            ):
                assert getattr(stored.actors[who], fact) == getattr(actor, fact), fact
            assert set(stored.actors[who].effects) == set(actor.effects)
            assert +Counter(stored.actors[who].woven) == +Counter(actor.woven)
            assert not run.state.round or Counter(stored.actors[who].deeds) == Counter(actor.deeds)
        compared.append(outcomes[-1])

    monkeypatch.setattr(procedure, "resolve", remembering)
    monkeypatch.setattr(Run, "play", comparing)
    play(game, ruleset, seed + 300, monkeypatch)
    assert len(compared) > 8


def uncached():
    """Nothing is taken from the cache and nothing put in it, so its values grow as old as they would."""
    return patch("campaign.cache.values._written_since_read", return_value=None)


def cache_check(game, client_as, every):
    pages = [
        (client_as("gm"), game.encounter.get_absolute_url()),
        (client_as("Thom"), game["Thom"].character.get_absolute_url()),
        (client_as("gm"), reverse("dashboard", args=[game.campaign.pk])),
    ]

    def drawn(client, address):
        return re.sub(
            r'name="(action_id|csrf\w+)" value="[^"]+"',
            "",
            client.get(address, headers={"HX-Request": "true"}).text,
        )

    def everything():
        with cache_stamps.changing(game.campaign.pk) as campaign:
            seen_by_an_action = EncounterState.of(campaign, game.encounter.pk).for_rules
        return [seen_by_an_action, *(line for page in pages for line in drawn(*page).splitlines())]

    def compare(entry):
        if entry.number % every == 0:
            cached = everything()
            with uncached():
                assert everything() == cached, f"The cache is stale after {entry}."

    return compare


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cached_page_equals_an_uncached_one(game, seed, monkeypatch, client_as, stamps_alone):
    play(game, "ed4", seed + 200, monkeypatch, after_each=cache_check(game, client_as, every=6))


@pytest.mark.parametrize("table", ["characters_body", "campaign_entry"])
def test_that_comparison_finds_a_table_that_the_cache_overlooks(
    game, monkeypatch, client_as, stamps_alone, table
):
    monkeypatch.setattr(cache_stamps, "READ", re.compile(rf'(?:FROM|JOIN) "(?!{table}")(\w+)"'))
    with pytest.raises(AssertionError, match="The cache is stale"):
        play(game, "ed1-quickstart", 200, monkeypatch, after_each=cache_check(game, client_as, every=4))


@pytest.mark.parametrize("seed", SEEDS)
def test_an_evening_without_steps_is_undone_in_any_order_too(db, seed, monkeypatch):
    legend, chance = Legend(), throwing(random.Random(seed), monkeypatch)
    start, entries = snapshot(), []
    for type in [*WITHOUT_STEPS, *chance.choices([*WITHOUT_STEPS, *["pass_turn"] * 3], k=50)]:
        turn = chance.choice([turn.pk for turn in legend.stage.turns[1:]] or [uuid4()])
        whom = {"sheet": legend.brom.pk} if type == "retire_sheet" else {"turn": turn}
        with suppress(Refused):
            entries.append(legend.do(type, name="Keeper", **whom))
    assert {entry.type for entry in entries} == set(WITHOUT_STEPS)
    check_undo_then_redo(legend, {entry.type: entry for entry in entries}.values())
    assert len(list(undo_everything(legend, entries, chance))) == len(entries)
    assert snapshot() == start
