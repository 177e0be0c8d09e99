import pytest

from campaign.errors import Refused
from campaign.models import Campaign
from characters.models import Body
from rules.downtime import rest
from rules.downtime.time import DAY, HOUR, Calendar, Date, Month
from tests.journal import page_of


@pytest.fixture
def game(game):
    game.between_fights()
    return game


def hurt(game, name, damage, wounds):
    Body.objects.filter(pk=game[name].id).update(damage=damage, wounds=wounds)


def test_eight_hours_are_previewed_applied_and_undone_as_one(game, dice, client_as):
    hurt(game, "Ardis", 24, 2)
    game["Thom"].body.effects.create(name="Iron Hand", ends_at=HOUR)
    game["Thom"].body.effects.create(name="Curse", ends_at=9 * HOUR)
    preview = client_as("gm").get(page_of(game, "rest")).text
    for promise in ("Up to 2 recovery tests at 5 / D8", "One wound heals", "Iron Hand ends"):
        assert promise in preview
    assert "Curse" not in preview
    dice.show(5)
    rested = game.do("rest", tests=True, rolls={f"{game['Ardis'].id}-1": 7})
    assert (game.health("Ardis"), game["Ardis"].recovery_tests_left) == ((12, 1, False), 0)
    assert (game.campaign.clock, [e.name for e in game["Thom"].effects]) == (8 * HOUR, ["Curse"])
    game.do("undo", entry=rested.pk)
    assert (game.health("Ardis"), game["Ardis"].recovery_tests_left) == ((24, 2, False), 2)
    assert (game.campaign.clock, len(game["Thom"].effects)) == (0, 2)


def test_rest_shakes_off_stun(game, dice):
    Body.objects.filter(pk=game["Ardis"].id).update(stun=4)
    dice.show(5)
    game.do("rest", tests=True)
    assert game["Ardis"].body.stun == 0


def test_tests_stop_with_the_damage_and_the_dead_stay_dead(game, dice):
    hurt(game, "Ardis", 3, 0)
    hurt(game, "Targ", 42, 1)
    dice.show(5)
    game.do("rest", tests=True)
    assert (game.health("Ardis"), game["Ardis"].recovery_tests_left) == ((0, 0, False), 1)
    assert game.health("Targ") == (42, 1, False)


@pytest.mark.parametrize(("damage", "wounds", "tests"), [(0, 0, 1), (1, 1, 2)])
def test_in_the_full_rules_sleep_needs_full_health_and_a_test(game, damage, wounds, tests):
    Campaign.objects.update(ruleset="ed1")
    hurt(game, "Ardis", damage, 1)
    game.do("rest")
    assert (game["Ardis"].body.wounds, game["Ardis"].recovery_tests_left) == (wounds, tests)


@pytest.mark.parametrize(("hours_to_dawn", "wounds"), [(8, 0), (7, 1)])
def test_a_new_day_heals_a_wound_only_after_a_whole_nights_sleep(game, hours_to_dawn, wounds):
    hurt(game, "Ardis", 0, 1)
    game.do("pass_time", minutes=(24 - hours_to_dawn) * 60)
    game.do("new_day")
    assert (game["Ardis"].body.wounds, game.campaign.clock) == (wounds, DAY)


def test_dawn_puts_the_karma_ritual_back_on_the_dashboard(game, client_as):
    Campaign.objects.update(ruleset="ed4")

    def is_offered():
        Body.objects.filter(pk=game["Thom"].id).update(karma=0)
        return "Karma ritual" in client_as("gm").get(page_of(game, "dashboard")).text

    assert is_offered()
    game.do("karma_ritual", actor="Thom")
    assert not is_offered()
    game.do("new_day")
    assert is_offered()


def test_a_journey_brings_each_days_tests_and_sleep(game, dice):
    hurt(game, "Ardis", 20, 3)
    dice.show(1, 2, 3, 4)
    entry = game.do("travel", days=2, hours=3, to="Throal", camp=True)
    assert (game.health("Ardis"), game.campaign.clock) == ((10, 1, False), 2 * DAY + 3 * HOUR)
    assert entry.public_title == "The party travels to Throal for 2 d 3 h"


@pytest.mark.parametrize("minutes_after_dawn", [1, 16 * 60, 23 * 60, 24 * 60 - 1, 24 * 60])
@pytest.mark.parametrize(("action", "values", "tests"), [("travel", {"days": 3}, 6), ("rest", {}, 2)])
def test_the_hour_makes_no_difference_to_recovery(game, dice, minutes_after_dawn, action, values, tests):
    hurt(game, "Ardis", 20, 0)
    game.do("pass_time", minutes=minutes_after_dawn)
    day = game["Ardis"].campaign.clock // DAY
    dice.show(*[1] * tests)
    game.do(action, camp=True, tests=True, **values)
    assert game["Ardis"].body.damage == 20 - tests
    assert game["Ardis"].recovery_tests_left == (2 if game.campaign.clock // DAY > day else 0)


@pytest.mark.parametrize(("seconds", "hours"), [(8 * HOUR, [0, 1, 2]), (2 * HOUR, [0, 1]), (60, [0])])
def test_tests_come_an_hour_apart_while_the_rest_lasts(seconds, hours):
    start = DAY - HOUR
    assert rest.test_times(start, seconds, ready_in=0, tests_left=3) == [start + n * HOUR for n in hours]


def test_impossible_dice_refuse_the_whole_rest(game):
    hurt(game, "Ardis", 9, 1)
    with pytest.raises(Refused, match="can't show 9"):
        game.do("rest", tests=True, rolls={f"{game['Ardis'].id}-1": [[9]]})
    assert (game.health("Ardis"), game.campaign.clock) == ((9, 1, False), 0)


@pytest.mark.parametrize("name", ["rest", "new_day", "clock", "calendar", "awards"])
def test_these_pages_are_the_gms(game, client_as, name):
    statuses = [client_as(role).get(page_of(game, name)).status_code for role in ("gm", "Ardis", "outsider")]
    assert statuses == [200, 403, 404]


def test_a_calendar_runs_over_the_ends_of_months_and_years():
    calendar = Calendar((Month("Thaw", 2), Month("Frost", 1)), "TH").set_to(Date(1506, 0, 2), 5 * DAY)
    dates = [str(calendar.day_at(day * DAY)) for day in (4, 5, 6, 7)]
    assert dates == ["1 Thaw 1506 TH", "2 Thaw 1506 TH", "1 Frost 1506 TH", "1 Thaw 1507 TH"]


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ({}, "20 Deep Frost 1506 TH, 06:00"),
        ({"day": 21}, "Deep Frost has 20 days"),
        ({"month": "May"}, "not among the months"),
        ({"months": "Thaw 0"}, "1 to 400 days"),
    ],
)
def test_the_gm_names_the_months(game, client_as, change, shown):
    values = {"months": "Thaw 30\nDeep Frost, 20", "day": 20, "month": "2", "year": 1506, "era": "TH"}
    assert shown in client_as("gm").post(page_of(game, "calendar"), values | change, follow=True).text
