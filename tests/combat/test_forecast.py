import re
from functools import cache
from threading import Semaphore

import msgspec
import pytest
from icepool import d

from campaign.models import Campaign
from characters.models import Body
from combat.encounters.services import prepare
from combat.forecast import process
from combat.forecast.matchup import Matchup
from combat.models import Copy, Creature
from rules.forecast.fights import Simulation
from rules.forecast.tally import Chance, Tally
from rules.forecast.worker import Batch
from tests.factories import BodyFactory, CreatureFactory
from tests.veterans import make_veterans


def forecast(api_as, game, fights):
    reply = api_as("gm").get(f"/api/encounters/{game.at}/forecast/", {"fights": fights})
    assert reply.status_code == 200, reply.text
    return reply.json()


def arrange(game, party, foes, count=1):
    """Creatures alone."""
    Body.objects.filter(character__isnull=False).update(archived=1)
    game.at = prepare(game.gm, "A duel").pk
    for side, creature in (("party", party), ("foes", foes)):
        game.do("join", creature=creature.pk, side=side, count=count)


def duelist(game, initiative, attack, damage, death, dexterity):
    """No armor, and never a wound."""
    numbers = {"initiative_step": initiative, "death": death, "dexterity_step": dexterity}
    steps = {"bite__attack_step": attack, "bite__damage_step": damage}
    return CreatureFactory(campaign=game.campaign, physical_armor=0, wound_threshold=99, **numbers, **steps)


def test_a_duel_agrees_with_its_exact_answer(game, api_as):
    arrange(game, duelist(game, 5, 7, 5, 12, dexterity=6), duelist(game, 4, 6, 6, 15, dexterity=5))
    d6, d8, d10, d12 = (d(sides).explode(depth=8) for sides in (6, 8, 10, 12))
    first = float((d8 >= d6).probability(True))  # Dexterity breaks a tie.
    hits = float(d12.probability(">=", 7)), float(d10.probability(">=", 7))

    def after_a_hit(die, health, then):
        survived = sum(float(die.probability(n)) * then(health - n) for n in range(1, health))
        return survived, float(die.probability(">=", health))

    def we_strike(ours, theirs, then):
        survived, killed = after_a_hit(d8, theirs, lambda left: then(ours, left))
        return hits[0] * (survived + killed) + (1 - hits[0]) * then(ours, theirs)

    def they_strike(ours, theirs, then):
        survived, _ = after_a_hit(d10, ours, lambda left: then(left, theirs))
        return hits[1] * survived + (1 - hits[1]) * then(ours, theirs)

    @cache
    def win(*start):
        def later(*state):
            return 0 if state == start else win(*state)  # Two misses only begin the round again.

        leading = we_strike(*start, lambda *state: they_strike(*state, later))
        trailing = they_strike(*start, lambda *state: we_strike(*state, later))
        return (first * leading + (1 - first) * trailing) / (1 - (1 - hits[0]) * (1 - hits[1]))

    reply = forecast(api_as, game, 600)
    assert 0.3 < win(12, 15) < 0.7
    assert abs(reply["win"] - win(12, 15)) <= reply["margin"] < 0.045


@pytest.mark.parametrize(("ruleset", "count"), [("ed1-quickstart", 1), ("ed4", 3)])
def test_identical_sides_come_out_even(game, api_as, ruleset, count):
    Campaign.objects.update(ruleset=ruleset)
    brute = CreatureFactory(campaign=game.campaign, death=10)  # Short fights, in which ties count most.
    arrange(game, brute, brute, count)
    reply = forecast(api_as, game, 150)
    assert abs(reply["win"] - 0.5) <= reply["margin"]


def tally_of(simulation, fights=60):
    tally = Tally()
    for seed in range(fights):
        simulation.play(seed, tally)
    return tally


def test_veterans_use_their_talents_and_the_rest_is_named(game):
    matchup = Matchup(make_veterans(game).state)
    assert {"Taunt", "Maneuver", "Crushing Blow", "Wood Skin"} <= set(
        re.split(", |: |; ", "; ".join(map(str, matchup.tactics)))
    )
    assert "Hamstring" in str(matchup.left_out[-1])
    assert "Taunt" not in str(matchup.left_out[-1])
    assert tally_of(Simulation(matchup.lineup), 2) == tally_of(Simulation(matchup.lineup), 2)


def test_it_follows_the_encounter_and_says_what_it_left_out(game, api_as):
    entries, before = game.campaign.entries.count(), forecast(api_as, game, 10)
    assert game.campaign.entries.count() == entries
    assert "Ardis Foarr: Mind Dagger, Iron Hand" in before["tactics"]
    assert "2 in reserve" in before["left_out"]
    assert "Dispel Magic" in before["left_out"][-1]
    assert before["hero_dies"] <= before["hero_falls"]
    game.do("join", creature=game.campaign.creatures.get(name="Lurker").pk, count=5)
    assert forecast(api_as, game, 10)["win"] < before["win"]


def test_a_follower_fights_but_is_no_hero(game):
    creature = CreatureFactory(campaign=game.campaign, name="Hound")
    block, body = msgspec.to_builtins(creature.stat_block()), BodyFactory(campaign=game.campaign)
    Copy.objects.create(body=body, name="Hound", stat_block=block, master=game["Thom"].body)
    game.start()
    matchup = Matchup(game.state)
    assert matchup.lineup.state.actors[str(body.pk)].side == "party"
    assert (str(body.pk) in matchup.lineup.heroes, len(matchup.lineup.heroes)) == (False, 4)
    assert "Hound" not in matchup.creatures


def test_it_looks_for_a_fair_number_on_the_page_and_by_the_api(game, api_as, client_as):
    """The champion fells one rat a round, and is felled by the first to bite. Each bites now and then."""
    champion = duelist(game, 40, 40, 40, 1, dexterity=6)
    Creature.objects.filter(pk=champion.pk).update(name="Champion", physical_defense=9)
    arrange(game, champion, duelist(game, 1, 4, 4, 1, dexterity=1))
    reply = api_as("gm").get(f"/api/encounters/{game.at}/forecast/", {"fights": 60, "suggest": True}).json()
    assert (reply["difficulty"], reply["fair_counts"]) == ("easy", {"Brute": 2})
    gm = client_as("gm")
    pages = (gm.get(f"/encounters/{game.at}/forecast/").text for _ in range(100))
    assert "2 in all would make a fair fight" in next(page for page in pages if "<progress" not in page)


def test_a_fight_that_nobody_can_win_ends_undecided(game, api_as):
    harmless = CreatureFactory(campaign=game.campaign, bite=None)
    arrange(game, harmless, harmless)
    reply = forecast(api_as, game, 10)
    assert (reply["win"], reply["undecided"]) == (0, 1)


def test_the_margin_is_not_zero_for_what_never_happened():
    assert Chance(0, 100).interval == pytest.approx((0, 0.037), abs=0.001)


@pytest.mark.parametrize(("role", "prepared", "running"), [("Ardis", 404, 403), ("outsider", 404, 404)])
def test_only_the_gm_sees_a_forecast(game, client_as, role, prepared, running):
    def statuses():
        paths = (f"{prefix}/encounters/{game.at}/forecast/" for prefix in ("", "/api"))
        return {client_as(role).get(path).status_code for path in paths}

    assert statuses() == {prepared}
    game.start()
    assert statuses() == {running}


@pytest.mark.parametrize(("fights", "message"), [(10_001, "at most 10,000"), (0, "1"), ("many", "integer")])
def test_a_bad_number_of_fights_is_refused(game, api_as, fights, message):
    reply = api_as("gm").get(f"/api/encounters/{game.at}/forecast/", {"fights": fights})
    assert reply.status_code == 400
    assert message in reply.json()["fights"][0]


def test_its_process_restarts_after_a_crash_and_ends_with_its_pipe(game):
    forecaster, matchup = process.Forecaster(), Matchup(game.state)
    batch = Batch(matchup.key, matchup.lineup, range(5), 60)
    first = forecaster.play(batch)
    forecaster.child.kill()
    forecaster.child.wait()
    assert forecaster.play(batch) == first
    with forecaster.child as child:
        child.stdin.close()  # As when Kaer is killed.
        assert child.wait(30) == 0
    forecaster.stop()
    with pytest.raises(process.Unavailable, match="stopping"):
        forecaster.play(batch)


def test_forecasts_leave_threads_for_the_table(game, api_as, monkeypatch):
    address, places = f"/api/encounters/{game.encounter.pk}/forecast/?fights=1", Semaphore(1)
    monkeypatch.setattr(process.forecaster, "_places", places)
    with places:
        refused = api_as("gm").get(address)
    assert (refused.status_code, "at most 8 forecasts at once" in refused.text) == (503, True)
    assert [api_as("gm").get(address).status_code for _ in range(2)] == [200, 200]
