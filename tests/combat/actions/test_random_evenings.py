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

from campaign.cache import stamps as cache_stamps
from campaign.errors import Refused
from campaign.log.reversals import is_undone, standing
from campaign.log.visibility import card_of, card_of_result
from campaign.models import Entry, Logged
from characters.advancement.purchases import offers_to
from characters.market.possessions import possessions
from characters.models import Gear, Loot, Thread
from combat.actions.amend import replay_of
from combat.display.marks import marks_for
from combat.display.roster import roster
from combat.encounters import targets, turn_order
from combat.encounters.state import EncounterState
from combat.models import Turn
from combat.resolution.run import Run, awaited
from rules.abilities.schema import Aim, Trigger
from rules.actors.state import fits
from rules.editions.rulesets import RULESETS
from rules.resolution import procedure
from rules.resolution.questions import Purpose
from tests.characters.test_age_of_legend import Legend
from tests.veterans import make_veterans

WITH_STEPS = [key for key, ruleset in RULESETS.items() if ruleset.uses_steps]
WARES = ("Short Sword", "Ring Mail", "Booster Potion", "Torch", "Pony")
SEEDS = range(int(os.environ.get("KAER_TEST_EVENINGS", 1)))
evenings = pytest.mark.parametrize(("ruleset", "seed"), [(key, seed) for key in WITH_STEPS for seed in SEEDS])


def snapshot():
    """Every row that the log can change. Blank rows are no state, and labels and stamps are never undone."""
    rows, stamps = {}, dict.fromkeys(("number", "revisions", "last_created"))
    blank = {Turn: {"initiative": None, "state": "open", "place": None, "moved": 0}, Thread: {"count": 0}}
    for model in (model for model in apps.get_models() if issubclass(model, Logged)):
        live = model.objects.filter(archived=0).exclude(**blank.get(model, {}))
        if model._meta.model_name == "body":
            live = live.exclude(character=None, combatants__archived__gt=0)
        rows |= {row["id"]: row | stamps for row in live.values()}
    return rows


def alike(rows):
    """An amendment makes its rows anew."""
    return Counter(str(row | {"id": None, "created": None}) for row in rows.values())


def random_answer(state, chance):
    wait = state.waits[0]
    question = awaited(state, wait)[1]
    keys = [option.key for option in question.options]
    if question.declining and (not keys or chance.random() < 0.2):
        return {"wait": wait.pk, "decline": True}
    if question.purpose is Purpose.AREA:
        return {"wait": wait.pk, "inside": chance.sample(keys, min(2, len(keys)))}
    faces = [[2]] * len(question.options[0].pool.sides) if question.purpose is Purpose.FACES else None
    return {"wait": wait.pk, "option": chance.choice(keys), "roll": faces}


def random_action(game, chance, entries, *, repairs):
    state = game.state
    actors = state.listed or list(state.actors.values())
    actor, target = (
        chance.choice([turn_order.active(state) or actors[0], *actors[:1], chance.choice(actors)]),
        chance.choice(actors),
    )
    ability = chance.choice([a for a in actor.profile.abilities if a.is_deed][: chance.choice([1, 6, 99])])
    mark = chance.choice(marks_for(state, game.gm, actor, ability) or [None])
    use = {
        "actor": actor.id,
        "ability": ability.key,
        "karma": bool(actor.character and chance.random() < 0.3),
    }
    use |= {"target": mark.target, **({"subject": mark.subject} if mark.subject else {})} if mark else {}
    use |= {"subject": "Runes", "difficulty": 3} if ability.definition.aim is Aim.SCRIPT else {}
    boosts = [boost.key for boost in actor.profile.triggered_by(Trigger.ROLL) if fits(boost, ability)]
    use |= {"boost": chance.choice(["", *boosts])} if boosts else {}
    entry = chance.choice(entries).pk
    hero = game[chance.choice(["Thom", "Targ"])]
    stance = chance.choice([*actor.state.stances, "none"])
    orbs = [row for model in (Loot, Gear) for row in model.objects.filter(name="Orb", archived=0)]
    wares = list(offers_to(game.gm, hero).talents())[:1]
    owned = list(possessions(hero))
    somewhere = [chance.randrange(6), chance.randrange(5)]
    weighted = [
        (12, "use", use),
        (9, "answer", random_answer(state, chance) if state.waits else None),
        (4, "initiative", {} if turn_order.yet_to_roll(state) else None),
        (2, "next_round", {}),
        (2, chance.choice(["end_turn", "hold", "flee", "take_turn"]), {"actor": actor.id}),
        (
            2,
            "damage",
            {"targets": [who.id for who in targets.within_reach(state, game.gm)[:3]], "step": 9},
        ),
        (2, "heal", {"target": target.id, "amount": 6}),
        (1, "set", {"target": target.id, "wounds": 1, "karma": 2, "knocked_down": chance.random() < 0.5}),
        (
            1,
            "condition",
            {
                "target": target.id,
                "name": "Hexed",
                "does": "steps",
                "applies_to": "all",
                "amount": -1,
                "once": True,
            },
        ),
        (2, chance.choice(["hide", "reveal", "remove", "arrive", "change_side"]), {"target": target.id}),
        (1, "reorder", {"target": target.id, "direction": "up"}),
        (
            1,
            "join",
            {"creature": game.campaign.creatures.get(name="Ghoul").pk, "hidden": chance.random() < 0.5},
        ),
        (2, chance.choice(["refill_karma", "new_day", "pause", "start", "start", "end_fight"]), {}),
        (2, "stance", {"actor": actor.id, "stance": stance, "on": chance.random() < 0.8}),
        (2, "condition", {"target": target.id, "name": "Slowed", "rounds": chance.randint(0, 2)}),
        (2, "find_item", {"name": "Orb", "quantity": 2}),
        (3, "give_item", orbs and {"item": chance.choice(orbs).pk, "to": hero.id, "quantity": 1}),
        (1, chance.choice(["find_coins", "spend_coins"]), {"silver": 5, "giver": "stash"}),
        (3, "buy", wares and {"actor": hero.id, "purchase": chance.choice(wares).key}),
        (1, "rest", {"tests": True}),
        (2, "open_market", None if game.campaign.market else {"social_defense": 5}),
        (2, "buy_ware", game.campaign.market and {"actor": hero.id, "ware": chance.choice(WARES)}),
        (
            1,
            "sell_ware",
            game.campaign.market and owned and {"actor": hero.id, "item": chance.choice(owned).row.pk},
        ),
        (1, "plan_training", wares and {"actor": hero.id, "purchase": wares[0].key}),
        (1, "finish_downtime" if game.campaign.downtime else "grant_downtime", {"days": 2}),
        (1, "swear_oath", {"actor": hero.id, "kind": "peace"}),
        (2, "set_map", None if state.ground else {"width": 6, "height": 5}),
        (4, "move", state.ground and {"actor": actor.id, "to": somewhere}),
        (1, "draw", state.ground and {"tool": chance.choice(["wall", "fog", "erase"]), "hexes": [somewhere]}),
        (3 * repairs, "retarget", {"entry": entry, "target": target.id}),
        (2 * repairs, "amend", {"entry": entry, "taken": 7}),
        (4 * repairs, chance.choice(["undo", "undo", "redo", "undo_turn", "undo_round"]), {"entry": entry}),
    ]
    if state.waits and not repairs:  # So that nothing comes between an attack and its answers.
        return game.send("answer", random_answer(state, chance))
    possible = [option for option in weighted if option[2] not in (None, [])]
    _, type, values = chance.choices(possible, [option[0] for option in possible])[0]
    return game.send(type, values)


def play(game, ruleset, seed, monkeypatch, *, repairs=True, after_each=lambda entry: None):
    """Returns the entries made, the state before them, and the source of chance."""
    chance = random.Random(f"{ruleset} {seed} {repairs}")
    monkeypatch.setattr("campaign.dice.thrower", lambda sides: chance.randint(1, sides))
    if ruleset == "ed4":
        make_veterans(game)
    elif ruleset != game.campaign.ruleset:
        game.do("change_edition", ruleset=ruleset)
    game.seat("Thom")
    start, entries = snapshot(), [game.do("start")]
    while len(entries) < 40 or (game.state.waits and not repairs):
        with suppress(Refused):
            entries.append(random_action(game, chance, entries, repairs=repairs))
            after_each(entries[-1])
    return entries, start, chance


def undo_everything(game, entries, chance):
    """Undoing an amendment puts its earlier version back, so that takes a turn of its own."""
    own = [entry.pk for entry in entries]
    while left := list(standing(game.campaign).filter(pk__in=own)):
        game.do("undo", entry=chance.choice(left).pk)
        yield


@evenings
def test_undoing_everything_in_any_order_returns_to_the_start(game, ruleset, seed, monkeypatch):
    entries, start, chance = play(game, ruleset, seed, monkeypatch)
    written = list(Entry.objects.values())
    for _ in undo_everything(game, entries, chance):
        state = game.state
        rows = roster(state, game.gm)
        assert len({row.name for row in rows}) == len(rows)
        assert all(row.status == "active" and row.presence == "fighting" for row in rows if row.active)
        assert all(b.body.karma <= max(2, b.profile.karma) for b in state.actors.values())
        assert len({wait.entry_id for wait in state.waits}) == len(state.waits)
        assert not any(is_undone(wait.entry) for wait in state.waits)
    assert snapshot() == start
    assert list(Entry.objects.values()[: len(written)]) == written


@evenings
def test_undo_then_redo_changes_nothing(game, ruleset, seed, monkeypatch):
    entries, _, chance = play(game, ruleset, seed + 100, monkeypatch)
    before = snapshot()
    for entry in chance.sample(list(standing(game.campaign).filter(number__gte=entries[0].number)), 8):
        game.do("undo", entry=entry.pk)
        game.do("redo", entry=entry.pk)
        assert snapshot() == before, entry


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_in_reverse_passes_through_each_state_again(game, seed, monkeypatch):
    states = []
    entries, start, _ = play(
        game, "ed1-quickstart", seed, monkeypatch, after_each=lambda _: states.append(snapshot())
    )
    # An answer goes with its attack, so the state between the two is not passed again.
    taken_early = []
    for entry, before in zip(reversed(entries), [*reversed(states[:-1]), None, start], strict=True):
        if entry.parent_id:
            taken_early.append(entry.parent_id)
            continue
        game.do("undo", entry=entry.pk)
        taken_early = [parent for parent in taken_early if parent != entry.pk]
        assert taken_early or not before or snapshot() == before, entry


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
    assert len(compared) > 10


def uncached():
    """Nothing is taken from the cache and nothing put in it, so its values grow as old as they would."""
    return patch("campaign.cache.values._written_since_read", return_value=None)


def compare_with_uncached(game, ruleset, seed, monkeypatch, client_as):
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
        if entry.number % 4 == 0:
            cached = everything()
            with uncached():
                assert everything() == cached, f"The cache is stale after {entry}."

    play(game, ruleset, seed + 200, monkeypatch, after_each=compare)


@evenings
def test_a_cached_page_equals_an_uncached_one(game, ruleset, seed, monkeypatch, client_as, stamps_alone):
    compare_with_uncached(game, ruleset, seed, monkeypatch, client_as)


@pytest.mark.parametrize("table", ["characters_body", "campaign_entry"])
def test_that_comparison_finds_a_table_that_the_cache_overlooks(
    game, monkeypatch, client_as, stamps_alone, table
):
    monkeypatch.setattr(cache_stamps, "READ", re.compile(rf'(?:FROM|JOIN) "(?!{table}")(\w+)"'))
    with pytest.raises(AssertionError, match="The cache is stale"):
        compare_with_uncached(game, "ed1-quickstart", 0, monkeypatch, client_as)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_entry_gives_the_card_that_the_log_does(game, seed, monkeypatch):
    viewers = game.gm, game.seat("Thom")

    def compare(entry):
        assert [card_of_result(seat, entry) for seat in viewers] == [card_of(seat, entry) for seat in viewers]

    play(game, "ed1-quickstart", seed, monkeypatch, after_each=compare)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_evening_without_steps_is_undone_in_any_order_too(db, seed, monkeypatch):
    legend, chance = Legend(), random.Random(seed)
    monkeypatch.setattr("campaign.dice.thrower", lambda sides: chance.randint(1, sides))
    start, entries = snapshot(), []
    while len(entries) < 30:
        turn = chance.choice([*(turn.pk for turn in legend.stage.turns), uuid4()])
        kind = chance.choice(
            ["open_scene", "enter_scene", "leave_scene", "move_up", *["pass_turn"] * 4, "end_scene"]
        )
        with suppress(Refused):
            entries.append(legend.do(kind, name="Keeper", **{"turn": turn} if kind != "pass_turn" else {}))
    assert len(list(undo_everything(legend, entries, chance))) == 30
    assert snapshot() == start
