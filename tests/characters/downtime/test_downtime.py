import json

import pytest
from django.urls import reverse

from campaign.errors import Conflict, Refused
from campaign.log.visibility import card_of
from characters.actors.party import load_hero, party_on_show
from characters.downtime.page import latest_step
from characters.importing.kaer_json import character_json, hero_in_kaer_json
from characters.importing.store import enlist_hero
from characters.market.possessions import mounts_of
from characters.models import Body, Forging, Oath, Plan
from rules.abilities.terms import Stat, Tally
from rules.downtime.time import DAY
from tests.combat.actions.test_random_evenings import snapshot
from tests.town import Townsfolk

MELEE = "Melee Weapons"


@pytest.fixture
def table(db):
    table = Townsfolk(legend=20_000)
    for talent, offer in table.trial.schedule.offers().standings[0].taught:
        if offer.kind == "discipline":
            table.learn(talent.name, 1)
    return table


def steps(table):
    return [
        (str(step.called), step.cost.days, step.cost.silver, step.cost.points) for step in table.trial.steps
    ]


def test_a_plan_builds_on_itself_and_one_confirmation_applies_it_with_one_undo(table):
    for talent in ("Avoid Blow", MELEE, "Thread Weaving", "Tiger Spring", "Wood Skin"):
        table.plan(talent)
    table.plan("Warrior, circle 2"), table.plan("Wound Balance, rank 1"), table.plan("Wound Balance, rank 2")
    assert steps(table)[4:] == [
        ("Wood Skin, rank 2", 1, 0, 200),
        ("Warrior, circle 2", 5, 200, 0),
        ("Wound Balance, rank 1", 1, 0, 100),
        ("Wound Balance, rank 2", 1, 0, 200),
    ]
    assert (table.points, table.rank(MELEE)) == (20_000, 1)
    table.do(table.gm, "grant_downtime", days=14)
    before, entry = snapshot(), table.do(table.gm, "finish_downtime")
    assert (table.hero.profile.circle, table.rank("Wound Balance"), table.points, table.silver) == (
        2,
        2,
        18_700,
        800,
    )
    assert (table.campaign.clock, table.campaign.downtime, steps(table)) == (14 * DAY, 0, [])
    table.undo(entry)
    assert snapshot() == before
    table.do(table.gm, "finish_downtime")
    assert table.rank("Wound Balance") == 2


def test_a_player_cannot_skip_the_days_unless_the_house_rule_is_on(table):
    with pytest.raises(Refused, match="takes days"):
        table.buy(MELEE)
    table.do(table.gm, "instant_training", on=True)
    table.buy(MELEE)
    assert (table.rank(MELEE), table.silver, table.campaign.clock) == (2, 1000, 0)


def test_dropping_a_step_moves_the_later_ranks_down_and_voids_what_needed_it(table):
    for talent in ("Avoid Blow", MELEE, MELEE, "Thread Weaving", "Tiger Spring", "Wood Skin"):
        table.plan(talent)
    table.plan("Warrior, circle 2")
    for row in Plan.objects.all()[:2]:
        table.do(table.player, "drop_step", step=row.pk)
    assert steps(table)[0] == ("Melee Weapons, rank 2", 1, 0, 200)
    assert "still needs Avoid Blow at rank 2" in str(table.trial.steps[-1].obstacle)
    table.pass_days(20)
    assert (table.hero.profile.circle, table.silver, steps(table)) == (1, 1000, [])


@pytest.mark.parametrize(("days", "silver", "done"), [(7, 1000, 2), (8, 1000, 3), (8, 359, 1), (8, 360, 3)])
def test_what_the_days_or_the_purse_do_not_cover_stays_planned(table, days, silver, done):
    type(table.character).objects.update(perception=12)  # 13 is step 6: six days, and 360 silver.
    table.set_purse(silver)
    table.plan(MELEE), table.plan("Perception 13"), table.plan("Avoid Blow")
    table.pass_days(days)
    assert 3 - len(steps(table)) == done


def test_a_player_plans_no_more_than_their_points_and_keeps_to_the_rules(db):
    table = Townsfolk(legend=900)
    table.plan("Strength")
    with pytest.raises(Refused, match="there are 100 to spend"):
        table.plan("Dexterity")
    with pytest.raises(Refused, match="still needs"):
        table.plan("Warrior, circle 2")
    table.plan("Warrior, circle 2", by=table.gm)
    table.pass_days(30)
    assert table.hero.profile.circle == 2


def test_a_skill_rests_between_ranks(table):
    skill = next(one for one in table.trial.schedule.offers().new_skills() if not one.obstacle)
    table.do(table.player, "plan_training", purchase=skill.key)
    table.pass_days(10)
    raised = list(table.trial.schedule.offers().skills())[-1]
    table.do(table.player, "plan_training", purchase=raised.key)
    # Seven days' training, then two weeks' rest, of which three days have passed.
    assert steps(table)[0][1:3] == (11 + 14, 40)


def test_undoing_a_rank_that_a_downtime_built_on_takes_the_highest_and_refunds_that(table):
    first = table.buy("Fireblood, rank 1", by=table.gm)
    table.plan("Fireblood, rank 2"), table.plan("Avoid Blow")
    second = table.pass_days(2)
    table.undo(first)
    assert ([table.rank(name) for name in ("Fireblood", "Avoid Blow")], table.points) == (
        [1, 2],
        20_000 - 100 - 200,
    )
    table.undo(second)
    assert (table.rank("Fireblood"), table.points) == (None, 20_000)


def test_the_gm_confirms_only_the_plans_that_they_saw(table):
    table.do(table.gm, "grant_downtime", days=3)
    table.plan(MELEE)
    with pytest.raises(Conflict, match="just changed"):
        table.do(table.gm, "finish_downtime", seen=None)
    table.do(table.gm, "finish_downtime", seen=latest_step(table.campaign))
    with pytest.raises(Conflict, match="Grant some days"):
        table.do(table.gm, "finish_downtime")


def test_the_party_recovers_meanwhile(table, dice):
    Body.objects.update(damage=1, wounds=1)
    dice.show(*[2] * len(table.hero.state.test_pool(table.hero.profile.ability("recovery")).sides))
    table.pass_days(2)
    assert (table.hero.body.damage, table.hero.body.wounds) == (0, 0)


@pytest.fixture
def smith(db, monkeypatch):
    """Who has forged +2 into the sword by day 7, and into the armor by day 14."""
    table = Townsfolk(discipline="Weaponsmith")
    type(table.character).objects.update(perception=13)
    table.learn("Forge Weapon", 4), table.learn("Forge Armor", 4)
    monkeypatch.setattr("campaign.dice.thrower", lambda sides: 6)  # Step 10 is 2D8.
    table.plain = figures(table)
    for handler in ("forge", "forge_mystic"):
        work = next(work for work in table.trial.work if work.handler == handler)
        table.do(table.player, "plan_forging", work=work.key)
    table.entry = table.pass_days(14)
    return table


def figures(table):
    """As the cache has them, which must follow the clock too."""
    table.campaign.refresh_from_db()
    (hero,) = party_on_show(table.campaign)
    return hero.profile.weapons[0].forged, hero.state.stat(Stat.MYSTIC_ARMOR).value


def test_forged_bonuses_run_out_on_the_calendar(smith, stamps_alone):
    armor = smith.plain[1]
    assert figures(smith) == (2, armor + 2)
    smith.do(smith.gm, "travel", days=358)
    assert figures(smith) == (2, armor + 2)
    later = smith.do(smith.gm, "travel", days=1)
    assert figures(smith) == (0, armor + 2)
    smith.undo(later)
    assert figures(smith) == (2, armor + 2)
    smith.do(smith.player, "equip", item=Forging.objects.last().piece, on=False)
    assert figures(smith)[1] == armor
    smith.undo(smith.entry)
    assert figures(smith) == smith.plain


def test_a_player_does_not_forge_in_an_instant(smith):
    with pytest.raises(Refused, match="takes days"):
        smith.do(smith.player, "use", ability="Forge Weapon", subject=str(Forging.objects.first().piece))


def test_an_oath_costs_blood_for_a_year_and_a_day_and_a_broken_one_leaves_a_wound(table):
    def falls_at():
        return table.hero.state.stat(Stat.UNCONSCIOUSNESS).value

    whole = falls_at()
    table.do(table.player, "swear_oath", kind="sworn", about="To the ferryman")
    table.do(table.gm, "travel", days=365)
    assert falls_at() == whole - 4
    table.do(table.gm, "travel", days=1)
    assert falls_at() == whole - 2
    entry = table.do(table.gm, "end_oath", oath=Oath.objects.last().pk, broken=True)
    assert "blood wound" in card_of(table.player, entry).title
    table.pass_days(365)
    assert (falls_at(), table.hero.state.tally(Tally.FELT_WOUNDS)) == (whole, 1)
    table.pass_days(1)
    assert not table.hero.state.effects


def test_the_json_and_the_printed_sheet_have_forgings_oaths_and_mounts(smith):
    smith.do(smith.player, "swear_oath", kind="promise", about="To the ferryman")
    smith.do(smith.gm, "give_ware", ware="War Horse")
    printed = smith.client("player").get(reverse("print_sheet", args=[smith.character.pk])).text
    assert all(words in printed for words in ("To the ferryman", "War Horse", "until Day 374"))
    file = hero_in_kaer_json(json.loads(character_json(smith.player, smith.hero)))
    elsewhere = Townsfolk()
    twin = enlist_hero(elsewhere.gm, file, lambda comparison: False)
    assert not twin.differences
    elsewhere.campaign.refresh_from_db()
    hero = load_hero(elsewhere.campaign, twin.actor.character)
    assert [
        row.ends_at // DAY for row in (*hero.written.forging_set.all(), *hero.written.oath_set.all())
    ] == [359, 366, 366]
    assert (hero.profile.weapons[0].forged, [mount.name for mount in mounts_of(hero)]) == (2, ["War Horse"])
