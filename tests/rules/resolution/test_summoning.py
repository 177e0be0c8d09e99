"""Calling a spirit, winning its services, and sending it away."""

import pytest

from rules.actors.characteristics import Path
from rules.downtime.time import HOUR
from rules.resolution import summoning
from rules.resolution.attempts import Target
from rules.resolution.events import Bargained, Noted, Summoned
from rules.resolution.state import Phase
from tests.rules.table import Table, creature, hero, invented, with_profile

ELEMENTALIST = (Path("Elementalist", 5),)


def called(kind="air", rating=2):
    return Target("user", kind, rating=rating, defense=7)


def summoner(phase=None):
    return Table(phase=phase, user=hero({"Summon": 4}, paths=ELEMENTALIST)).at(clock=100)


def spirit(kind="elemental", tags=("spirit",)):
    return with_profile(creature(), tags=tags, summoned_as=kind, strength_rating=2)


@pytest.mark.parametrize(("total", "hours"), [(6, 0), (7, 1), (11, 1), (12, 2)])
def test_a_spirit_owes_one_service_and_stays_an_hour_for_each_success(total, hours):
    arrived = summoner().use("user", "Summon", called(), answers=[total]).of(Summoned)
    assert [(one.who, one.spirit, one.services, one.leaves_at) for one in arrived] == [
        ("user", called(), 1, 100 + hours * HOUR)
    ] * bool(hours)


@pytest.mark.parametrize(
    ("kind", "rating", "is_the_same"), [("air", 2, True), ("air", 3, False), ("fire", 2, False)]
)
def test_an_amendment_keeps_the_spirit_while_its_kind_and_rating_stay(kind, rating, is_the_same):
    (first,) = summoner().use("user", "Summon", called(), answers=[7]).of(Summoned)
    (amended,) = summoner().use("user", "Summon", called(kind, rating), answers=[12]).of(Summoned)
    assert (first.id == amended.id) is is_the_same


@pytest.mark.parametrize(
    ("phase", "rating", "why"),
    [
        (Phase.RUNNING, 5, "Summon is a ritual, and too slow for a fight."),
        (Phase.PREPARED, 5, "None"),
        (None, 6, "Summon reaches Strength Rating 5 at most."),
    ],
)
def test_why_a_spirit_cannot_be_called(phase, rating, why):
    table = summoner(phase)
    attempt = table.attempt("user", "Summon", called(rating=rating))
    assert str(summoning.why_not_summon(table.state, attempt)) == why


@pytest.mark.parametrize(("most", "highest"), [(0, 1), (2, 2), (16, 15), (None, 5)])
def test_the_highest_rating_is_between_1_and_15_and_usually_the_circle(most, highest):
    talent = invented(aim="spirit", effects=[] if most is None else [{"op": "summon", "most": most}])
    (ability,) = hero({}, talent, paths=ELEMENTALIST).able.named("Own")
    assert summoning.highest_rating(ability) == highest


def test_an_ability_can_win_a_fixed_number_of_services():
    talent = invented(against="spell_defense", effects=[{"op": "bargain", "services": 2}])
    table = Table(user=hero({}, talent), it=spirit()).use("user", "Own", "it", answers=[30])
    assert table.of(Bargained) == [Bargained("user", "it", 2)]


@pytest.mark.parametrize(
    ("target", "why_not"),
    [
        (spirit("elemental"), None),
        (spirit(""), None),
        (spirit("ally"), "A spirit of another kind takes one more success"),
        (spirit(tags=()), "Only a spirit can be banished"),
    ],
)
def test_one_success_banishes_a_spirit_for_good_unless_it_is_of_another_kind(target, why_not):
    table = Table(user=hero({"Banish": 4}, paths=ELEMENTALIST), it=target)
    table.use("user", "Banish", "it", answers=[6])
    assert table["it"].is_gone is (why_not is None)
    assert [(note.who, str(note.text)) for note in table.of(Noted)] == [("user", why_not)] * bool(why_not)
