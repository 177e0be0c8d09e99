from itertools import permutations
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign.errors import Conflict, Refused
from campaign.log.visibility import warnings_of
from campaign.models import Campaign
from characters.advancement.legend import Totals, totals_of
from characters.models import Body, Effect, Legend, Talent, Training, Wish
from rules.downtime.time import DAY
from tests.adventurer import WARRIOR, WIZARD, Adventurer

pytestmark = pytest.mark.django_db


def test_a_bonus_never_changes_a_price():
    table = Adventurer("ed3", WARRIOR, legend=500)
    plain = next(a.step.value for a in table.hero.profile.abilities if a.name == "Melee Weapons")
    Effect.objects.create(
        body=table.hero.body, name="Boon", data={"parts": [{"kind": "add", "what": "all", "amount": 2}]}
    )
    hero = table.hero
    melee = next(ability for ability in hero.profile.abilities if ability.name == "Melee Weapons")
    assert (melee.rank, hero.state.test_pool(melee).step.value) == (3, plain + 2)
    table.buy("Melee Weapons, rank 4")
    assert (table.rank("Melee Weapons"), totals_of(table.character)) == (4, Totals(0, 500))


def test_a_point_short_stops_a_player_and_warns_the_gm():
    table = Adventurer("ed3", WARRIOR, legend=499)
    with pytest.raises(Refused, match="costs 500 legend points, and there are 499"):
        table.buy("Melee Weapons")
    assert (table.rank("Melee Weapons"), table.points) == (3, 499)
    assert "Allowed by the GM" in warnings_of(table.gm, table.buy("Melee Weapons", table.gm))[0]
    assert (table.rank("Melee Weapons"), table.points) == (4, -1)


def test_a_second_tap_buys_nothing_more():
    table = Adventurer("ed3", WARRIOR, legend=5000)
    tap = {"purchase": table.offer("Melee Weapons").key, "action_id": uuid4()}
    with pytest.raises(Conflict, match="price is now 500"):
        table.do(table.player, "buy", **tap, price=300)
    assert table.do(table.player, "buy", **tap) == table.do(table.player, "buy", **tap)
    with pytest.raises(Conflict, match="bought already"):
        table.do(table.player, "buy", purchase=tap["purchase"])
    assert table.points == 4500


@pytest.mark.parametrize(
    ("title", "price"), [("Awareness", 100), ("Acting", 200), ("Strength", 800), ("Astral Shield", 200)]
)
def test_each_kind_of_purchase_is_paid_and_undone(title, price):
    table = Adventurer("ed4", WIZARD, legend=800)
    before = table.hero.sheet
    entry = table.buy(title)
    assert (table.points, table.hero.sheet != before) == (800 - price, True)
    table.undo(entry)
    assert (table.points, table.hero.sheet) == (800, before)


def test_a_talent_of_a_later_circle_needs_the_gm():
    table = Adventurer("ed4", WIZARD, legend=100)
    with pytest.raises(Refused, match="No circle"):
        table.buy("Astral Sight")
    table.buy("Astral Sight", table.gm)
    assert (table.rank("Astral Sight"), table.points) == (1, 0)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_undoing_in_any_order_leaves_nothing_impossible(order):
    table = Adventurer("ed3", WARRIOR, legend=600)
    entries = [table.buy(f"Parry, rank {rank}") for rank in (1, 2, 3)]
    for index in order:
        table.undo(entries[index])
        assert not Talent.objects.filter(rank=0).exists()
    assert (table.rank("Parry"), table.points) == (None, 600)


def test_undo_after_an_edit_stops_at_rank_one():
    table = Adventurer("ed3", WARRIOR, legend=500)
    entry = table.buy("Melee Weapons")
    Talent.objects.update(rank=1)
    assert "stops at 1" in warnings_of(table.gm, table.undo(entry))[0]
    assert table.rank("Melee Weapons") == 1


@pytest.mark.parametrize(("ruleset", "raises", "total"), [("ed1", 5, 13_100), ("ed3", 3, 4200)])
def test_an_attribute_is_raised_only_so_often(ruleset, raises, total):
    table = Adventurer(ruleset, WARRIOR, legend=50_000)
    for _ in range(raises):
        table.buy("Charisma")
    with pytest.raises(Refused, match=f"{raises} times at most"):
        table.buy("Charisma")
    assert table.points == 50_000 - total


def test_skills_stop_at_ten_and_repeat_only_with_a_new_speciality():
    table = Adventurer("ed3", WARRIOR, legend=100_000)
    table.character.skill_set.update(rank=9)
    table.buy("Swimming, rank 10")
    with pytest.raises(Refused, match="stop at rank 10"):
        table.buy("Swimming, rank 11")
    with pytest.raises(Refused, match="on the sheet already"):
        table.buy("Knowledge, rank 1", speciality="trade ROADS")
    table.buy("Knowledge, rank 1", speciality="Dragons")
    assert table.rank("Knowledge (Dragons)") == 1


def test_the_next_circle_waits_for_the_last_talent_and_lifts_the_free_ones():
    table = Adventurer("ed4", WIZARD, legend=200)
    Talent.objects.exclude(ability__name__contains="Matrix").exclude(ability__name="Research").update(rank=2)
    with pytest.raises(Refused, match=r"still needs Research at rank 2\."):
        table.buy("Wizard, circle 2")
    with pytest.raises(Refused, match="rises with the circle"):
        table.buy("Standard Matrix, rank 2")
    table.buy("Research")
    entry = table.buy("Wizard, circle 2")
    assert (table.hero.profile.circle, table.rank("Standard Matrix")) == (2, 2)
    assert not table.offer("Astral Sight, rank 1").obstacle
    table.undo(entry)
    assert (table.hero.profile.circle, table.rank("Standard Matrix")) == (1, 1)


def test_the_free_enhanced_matrix_replaces_a_standard_one():
    table = Adventurer("ed4", WIZARD)
    held = {matrix.holds for matrix in table.hero.matrices}
    Training.objects.update(circle=4)
    for circle in (5, 6):
        table.buy(f"Wizard, circle {circle}", table.gm)
        matrices = table.hero.matrices
        assert {m.name: m.rank for m in matrices} == {
            "Standard Matrix": circle,
            "Enhanced Matrix": circle,
        }
        assert {matrix.holds for matrix in matrices} == held


def test_further_disciplines_teach_at_a_higher_price():
    table = Adventurer("ed4", WARRIOR)
    table.buy("Wizard, circle 1")
    table.buy("Thief, circle 1")
    prices = [table.offer(f"{name}, rank 1").price for name in ("Tactics", "Spellcasting", "Lock Picking")]
    assert (prices, table.rank("Standard Matrix")) == ([100, 1300, 2100], 1)
    with pytest.raises(Refused, match="3 disciplines at most"):
        table.buy("Archer, circle 1")


@pytest.fixture
def asking():
    table = Adventurer("ed3", WARRIOR, legend=599)
    Campaign.objects.update(approves_purchases=True)
    table.buy("Melee Weapons")
    return table


def test_a_purchase_can_wait_for_the_gm(asking):
    wish, dashboard = Wish.objects.get().pk, asking.campaign.get_absolute_url()
    assert (asking.rank("Melee Weapons"), asking.points) == (3, 599)
    assert "Melee Weapons, rank 4" in asking.client("gm").get(dashboard).text
    with pytest.raises(PermissionDenied):
        asking.do(asking.player, "approve_purchase", wish=wish)
    entry = asking.do(asking.gm, "approve_purchase", wish=wish)
    assert (asking.rank("Melee Weapons"), asking.points) == (4, 99)
    assert "Purchases to approve" not in asking.client("gm").get(dashboard).text
    with pytest.raises(Conflict):
        asking.do(asking.gm, "approve_purchase", wish=wish)
    asking.undo(entry)
    assert (asking.rank("Melee Weapons"), asking.points, Wish.objects.get().archived) == (3, 599, 0)


def test_waiting_purchases_hold_their_points_until_withdrawn(asking):
    with pytest.raises(Conflict, match="waiting"):
        asking.buy("Melee Weapons")
    with pytest.raises(Refused, match="there are 99"):
        asking.buy("Parry")
    asking.do(asking.player, "decline_purchase", wish=Wish.objects.get().pk)
    asking.buy("Parry")
    assert [str(wish) for wish in Wish.objects.filter(archived=0)] == ["Parry, rank 1"]


def test_a_purchase_that_the_sheet_has_overtaken_is_not_approved(asking):
    asking.buy("Melee Weapons", asking.gm)
    with pytest.raises(Conflict, match="sheet has changed"):
        asking.do(asking.gm, "approve_purchase", wish=Wish.objects.get().pk)
    assert asking.points == 99


@pytest.mark.parametrize(("ruleset", "karma", "price"), [("ed1", 2, 14), ("ed3", 2, 20), ("ed4", None, 0)])
def test_the_karma_ritual_is_once_a_day(ruleset, karma, price):
    table = Adventurer(ruleset, WARRIOR, legend=100)
    Talent.objects.filter(ability__name="Karma Ritual").update(rank=2)
    Body.objects.update(karma=0)
    table.undo(table.do(table.player, "karma_ritual"))
    assert (table.hero.body.karma, table.points) == (0, 100)
    table.do(table.player, "karma_ritual")
    assert (table.hero.body.karma, table.points) == (karma or table.hero.profile.karma, 100 - price)
    Body.objects.update(karma=0)
    Campaign.objects.update(clock=DAY - 1)
    with pytest.raises(Refused, match="is done"):
        table.do(table.player, "karma_ritual")
    Campaign.objects.update(clock=DAY)
    table.do(table.player, "karma_ritual")
    assert table.points == 100 - 2 * price


@pytest.mark.parametrize("order", [1, -1])
def test_a_rituals_day_does_not_depend_on_the_order_of_undoing(order):
    table = Adventurer("ed4", WARRIOR)
    Campaign.objects.update(clock=4 * DAY + DAY // 3)
    Body.objects.update(karma=0)
    before = table.do(table.gm, "pass_time", minutes=8 * 60)
    table.do(table.player, "karma_ritual")
    for entry in [before, table.do(table.gm, "pass_time", minutes=10 * 60)][::order]:
        table.undo(entry)
    Body.objects.update(karma=0)
    with pytest.raises(Refused, match="is done"):
        table.do(table.player, "karma_ritual")


@pytest.mark.parametrize("is_redone", [False, True])
def test_todays_ritual_stays_todays_when_the_days_before_it_are_undone(is_redone):
    table = Adventurer("ed4", WARRIOR)
    days = table.do(table.gm, "pass_time", minutes=24 * 60)
    Body.objects.update(karma=0)
    table.do(table.player, "karma_ritual")
    table.undo(days)
    if is_redone:
        table.do(table.gm, "redo", entry=days.pk)
    Body.objects.update(karma=0)
    with pytest.raises(Refused, match="is done"):
        table.do(table.player, "karma_ritual")
    table.do(table.gm, "pass_time", minutes=24 * 60)
    table.do(table.player, "karma_ritual")
    assert table.hero.body.karma == table.hero.profile.karma


@pytest.mark.parametrize(
    ("legend", "karma", "points", "why"),
    [(9, 0, 1, "costs 10"), (99, 0, 2, "1 karma at most"), (99, 9, 1, "full")],
)
def test_the_ritual_is_refused_with_the_reason(legend, karma, points, why):
    table = Adventurer("ed3", WARRIOR, legend=legend)
    Body.objects.update(karma=karma)
    with pytest.raises(Refused, match=why):
        table.do(table.player, "karma_ritual", points=points)
    assert (table.hero.body.karma, table.points) == (karma, legend)


def test_only_the_gm_writes_the_ledger_and_a_corrected_line_is_still_undone_whole():
    table = Adventurer("ed3", WARRIOR, legend=500)
    line = {"line": Legend.objects.get().pk, "amount": 300, "reason": "less"}
    for type in ("add_legend", "correct_legend"):
        with pytest.raises(PermissionDenied):
            table.do(table.player, type, **line)
    table.do(table.gm, "correct_legend", **line)
    assert totals_of(table.character) == Totals(300, 300)
    table.undo(table.award)
    assert totals_of(table.character) == Totals(0, 0)


@pytest.mark.parametrize(
    ("role", "status"), [("gm", 200), ("player", 200), ("other", 403), ("outsider", 404)]
)
def test_who_may_advance_a_hero(role, status):
    table = Adventurer("ed1", WARRIOR, legend=500)
    browser, url = table.client(role), reverse("advancement", args=[table.character.pk])
    tap = {"action_id": uuid4(), "type": "buy", "actor": table.character.pk}
    assert browser.get(url).status_code == status
    assert browser.post(url, tap | {"purchase": table.offer("Melee Weapons").key}).status_code == status
    assert table.points == (0 if status == 200 else 500)


def test_the_quick_start_has_no_prices_and_no_ritual(game, client_as):
    reply = client_as("Thom").get(reverse("advancement", args=[game["Thom"].id]))
    assert "These rules have no prices" in reply.text
    with pytest.raises(Refused, match="no karma ritual"):
        game.do("karma_ritual", by="Thom", actor="Thom")
    with pytest.raises(Conflict):
        game.do("buy", by="Thom", actor="Thom", purchase="attribute:dexterity:15")
