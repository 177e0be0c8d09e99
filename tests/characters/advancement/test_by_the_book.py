"""From the builder to circle 9 and beyond: options, Versatility, half-magic, money, and the further lists."""

from uuid import uuid4

import pytest

from campaign.actions.registry import perform
from campaign.campaigns import start_campaign
from campaign.errors import Refused
from characters.actors.party import load_hero
from characters.advancement.purchases import offers_to
from characters.builder import drafts
from characters.builder.adepts import make_adept
from characters.builder.build import Build, Choices, Stage
from characters.builder.suggestions import suggest
from characters.catalogue import combinations
from characters.catalogue.names import name_key
from characters.catalogue.shipped import entry_of, further_abilities
from characters.importing.kaer_json import purse_of
from characters.models import Ability, Character, Discipline, Legend, Race
from rules.abilities.summary import summary
from rules.dice.rolls import Karma
from rules.editions.rulesets import ED4
from tests.factories import SeatFactory, UserFactory
from tests.rules.worked_examples import Example

pytestmark = pytest.mark.django_db
LADDER = [100, 200, 300, 500, 800, 1300, 2100, 3400, 5500, 8900, 14_400, 23_300]


def suggested(campaign, race, discipline):
    build = Build(campaign, Choices(campaign.ruleset, "Vess", name_key(race), name_key(discipline)))
    suggest(build)
    return build


class Adept:
    """A player's hero, fresh from the builder, with legend points to spare."""

    def __init__(self, ruleset, race="Dwarf", discipline="Warrior"):
        self.gm = start_campaign(UserFactory(), "A life", ruleset)
        self.seat = SeatFactory(campaign=self.gm.campaign)
        self.pk = drafts.finish(self.seat, suggested(self.gm.campaign, race, discipline), self.seat).pk
        self.do(self.gm, "instant_training", on=True)
        self.do(self.gm, "add_legend", amount=5_000_000, reason="Deeds")

    def do(self, seat, type, **values):
        return perform(seat, {"action_id": uuid4(), "type": type, "actor": self.pk, **values})

    @property
    def hero(self):
        self.seat.campaign.refresh_from_db()
        return load_hero(self.seat.campaign, Character.objects.get(pk=self.pk))

    @property
    def offers(self):
        return offers_to(self.seat, self.hero)

    def offer(self, name):
        offers = self.offers
        offers = (*offers.talents(), *offers.new_talents(), *offers.circles(), *offers.skills())
        return next(one for one in offers if one.name.removesuffix(" (unconfirmed)") == name)

    def buy(self, name, by=None):
        """What the ledger says was paid."""
        before = set(Legend.objects.values_list("pk", flat=True))
        self.do(by or self.seat, "buy", purchase=self.offer(name).key)
        return -sum(line.amount for line in Legend.objects.exclude(pk__in=before))

    def rise_to(self, circle):
        for _ in range(self.hero.profile.circle, circle):
            self.buy(self.offers.standings[0].discipline.name, self.gm)


@pytest.mark.parametrize("ruleset", ["ed3", "ed4"])
def test_a_player_pays_the_tables_prices_from_the_builder_to_circle_9(ruleset):
    adept = Adept(ruleset)
    for circle in range(2, 10):
        standing = adept.offers.standings[0]
        ranks = {row.ability.key: row.rank for row in adept.hero.written.talent_set.all()}
        for talent, offer in (pair for pair in standing.taught if pair[1].kind == "discipline"):
            for rank in range(ranks.get(talent.key, 0) + 1, circle + 1):
                assert adept.buy(talent.name) == LADDER[rank - 1 + (offer.circle > 4)]
        assert adept.buy("Warrior") == 0
    (warden,) = (t for t, o in adept.offers.standings[0].taught if (o.circle, o.kind) == (9, "discipline"))
    assert (adept.hero.profile.circle, adept.buy(warden.name)) == (9, 300)


def test_a_circle_has_one_option_which_is_priced_by_that_circle():
    adept = Adept("ed4")
    standing = adept.offers.standings[0]
    held = {row.ability.key for row in adept.hero.written.talent_set.all()}
    options = [t.name for t, o in standing.taught if o.kind == "option" and t.key not in held]
    for _ in adept.offers.talent_terms.open_options(standing):
        adept.buy(options.pop())
    with pytest.raises(Refused, match="Each circle has one option"):
        adept.buy(options[0])
    adept.rise_to(5)
    assert [adept.buy(name) for name in options[:4]] == [100, 100, 100, 200]
    assert [adept.buy(name) for name in options[2:4]] == [200, 300]
    # One that the GM allows past the limit is kept, and can be raised.
    assert [adept.buy(options[4], adept.gm), adept.buy(options[4])] == [100, 200]


@pytest.mark.parametrize(("ruleset", "price"), [("ed3", 100), ("ed4", 200)])
def test_versatility_gives_a_human_one_foreign_talent_a_rank(ruleset, price):
    adept = Adept(ruleset, "Human")
    with pytest.raises(Refused, match="No circle of this hero's"):
        adept.buy("Picking Pockets")
    assert (adept.buy("Versatility"), adept.buy("Picking Pockets")) == (100, price)
    with pytest.raises(Refused, match="needs Versatility at rank 2"):
        adept.buy("Spellcasting")
    adept.buy("Versatility")
    with pytest.raises(Refused, match="No discipline teaches Willforce by"):
        adept.buy("Willforce")
    karma = {ability.name: ability.karma for ability in adept.hero.profile.abilities}
    assert (karma["Picking Pockets"], karma["Melee Weapons"]) == (Karma.FORBIDDEN, Karma.ALLOWED)


def test_only_a_versatile_race_learns_it():
    assert Adept("ed4").offer("Versatility").obstacle


def test_half_magic_adds_the_circle_and_takes_karma():
    adept = Adept("ed4")
    adept.rise_to(3)
    plain, half = map(adept.hero.profile.ability, ("perception", "half_magic:perception"))
    assert (half.step.value - plain.step.value, half.karma) == (3, Karma.ALLOWED)


def test_a_skill_that_the_gm_marks_as_a_journeymans_costs_a_rung_more():
    adept = Adept("ed4")
    row = adept.hero.written.skill_set.first()
    before = next(adept.offers.skills()).price
    own = Ability.objects.get(pk=row.ability_id)
    own.pk, own.campaign, own.circle = uuid4(), adept.gm.campaign, 5
    own.save(force_insert=True)
    assert next(adept.offers.skills()).price == LADDER[LADDER.index(before) + 1]


@pytest.mark.parametrize(("ruleset", "silver"), [("ed1", 120), ("ed3", 120), ("ed4", 100)])
def test_the_starting_money_pays_for_the_gear_and_the_rest_is_in_the_purse(ruleset, silver):
    gm = start_campaign(UserFactory(), "New", ruleset)
    for race in ("Troll", "Windling"):
        for discipline in Discipline.open_to(gm.campaign):
            assert suggested(gm.campaign, race, discipline.name).silver_left >= 0
    build = suggested(gm.campaign, "Dwarf", "Warrior")
    spent = sum(row.price_silver for row in build.gear)
    assert purse_of(drafts.finish(gm, build)).worth == 10 * (silver - spent) > 0
    build.choices.gear.append(name_key("Chain Mail", "armor"))
    assert [fault.stage for fault in build.faults] == [Stage.GEAR]


@pytest.mark.parametrize(
    ("ruleset", "dice", "pool"), [("ed1", (8, 8), 25), ("ed3", (6, 8), None), ("ed4", (6, 8), None)]
)
def test_circle_13_brings_a_larger_karma_die_or_pool(ruleset, dice, pool):
    gm = start_campaign(UserFactory(), "Masters", ruleset)
    race = Race.open_to(gm.campaign).get(name="Human")
    before, after = (
        load_hero(gm.campaign, make_adept(gm, race, "Wizard", circle, seed=1)).profile for circle in (12, 13)
    )
    assert (before.karma_die, after.karma_die) == dice
    assert pool in (None, after.karma - before.karma)


@pytest.mark.parametrize("ruleset", ["ed1", "ed3", "ed4"])
def test_every_discipline_teaches_up_to_circle_15(ruleset):
    for discipline in Discipline.open_to(start_campaign(UserFactory(), "New", ruleset).campaign):
        assert max(offer.circle for offer in discipline.offers.values()) == 15
    for entry in map(entry_of, further_abilities(ruleset)):
        assert combinations.faults(entry.kind, vars(entry)) == {}, entry.name
        assert "left to the GM" in str(summary(entry.definition))


@pytest.mark.parametrize(
    ("name", "answers", "expected"),
    [
        ("Stone Spike", [7, 12], {"steps": [10, 15], "foe.damage": 9}),  # Willpower + 9, physical.
        ("Void Wave", [7, 8], {"steps": [10, 11], "foe.damage": 7}),  # The circle + 6, mystic.
        ("Fire Wall", [15], {"foe.damage": 0, "notes": "Its effect step is 15"}),
    ],
)
def test_a_spell_known_only_by_its_figures(name, answers, expected):
    entry = next(entry_of(row) for row in further_abilities("ed4") if row["name"] == name)
    example = Example(ED4, entry.learned(name), {}, None)
    example.play({"on": ["foe"], "answers": answers, "expect": expected})
    assert {key: example.figure(key, value) for key, value in expected.items()} == expected
