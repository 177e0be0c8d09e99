"""Catalogues, house rules, changing edition, and what disciplines and magic gear add to a sheet."""

import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils.translation import override

from campaign.campaigns import start_campaign
from campaign.errors import Refused
from campaign.log.messages import term
from characters.actors.party import load_hero
from characters.catalogue.install import install_catalogue
from characters.catalogue.lookup import Catalogue
from characters.models import Ability, ArmorType, Discipline, Race, Shipment, WeaponType
from rules.abilities.terms import Stat
from tests.factories import CharacterFactory, SeatFactory, UserFactory
from tests.forms import form_data
from tests.town import Townsfolk


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("ruleset", "talents", "spells"), [("ed1", 247, 470), ("ed3", 274, 470), ("ed4", 243, 481)]
)
def test_each_edition_ships_a_playable_catalogue_and_bestiary(ruleset, talents, spells):
    campaign = start_campaign(UserFactory(), "New", ruleset).campaign
    abilities, catalogue = Ability.open_to(campaign), Catalogue(campaign)
    assert abilities.filter(kind="talent").count() >= talents
    assert abilities.filter(kind="spell").count() >= spells
    for model in (Ability, Race, Discipline, WeaponType, ArmorType):
        rows = list(model.open_to(campaign))
        assert len({row.key for row in rows}) == len(rows) > 7
        for row in rows:
            row.full_clean(validate_unique=False, validate_constraints=False)
    assert all(
        catalogue.named(Ability, o.name, "talent")
        for d in Discipline.open_to(campaign)
        for o in d.offers.values()
    )
    assert len([creature.stat_block() for creature in campaign.creatures.all()]) == 91


def hero_in(ruleset, race, *disciplines, talents=(), **values):
    seat = SeatFactory(campaign__ruleset=ruleset)
    catalogue = Catalogue(seat.campaign)
    character = CharacterFactory(seat=seat, race=catalogue.named(Race, race), **values)
    for name, circle in disciplines:
        character.training_set.create(discipline=catalogue.named(Discipline, name), circle=circle)
    for name, rank in talents:
        character.talent_set.create(ability=catalogue.named(Ability, name, "talent"), rank=rank)
    return load_hero(seat.campaign, character)


def ratings(hero):
    return [hero.state.stat(stat).value for stat in (Stat.UNCONSCIOUSNESS, Stat.DEATH)]


@pytest.mark.django_db
class TestCharacteristics:
    @pytest.mark.parametrize("ruleset", ["ed1", "ed3"])
    def test_durability_is_a_talent(self, ruleset):
        assert ratings(hero_in(ruleset, "Human", ("Warrior", 4), talents=[("Durability", 3)])) == [
            22 + 21,
            31 + 27,
        ]

    def test_each_circle_counts_once_at_its_best_rating(self):
        hero = hero_in("ed4", "Elf", ("Wizard", 5), ("Warrior", 2), spare_points=2)
        assert ratings(hero) == [20 + 2 * 7 + 3 * 3, 25 + 2 * 7 + 3 * 3 + 5]
        assert hero.profile.karma == 4 * 5 + 2

    def test_the_best_circle_bonus_counts(self):
        hero = hero_in("ed4", "Human", ("Warrior", 6), ("Archer", 2))
        assert hero.state.stat(Stat.PHYSICAL_DEFENSE).reasons == "From Dexterity 6, Warrior, circle 6 +2"

    @pytest.mark.parametrize(
        ("ruleset", "yards", "pounds"), [("ed1", 22, 70), ("ed3", 10, 70), ("ed4", 10, 110)]
    )
    def test_a_dwarf_moves_and_carries(self, ruleset, yards, pounds):
        profile = hero_in(ruleset, "Dwarf").profile
        assert (profile.movement, profile.carrying, profile.flight) == (yards, pounds, None)

    def test_a_fourth_edition_shield_adds_to_the_defenses(self):
        hero = hero_in("ed4", "Human")
        hero.character.armor_set.create(
            **Catalogue(hero.campaign).named(ArmorType, "Ferndask", "shield").figures()
        )
        fighter = load_hero(hero.campaign, hero.character).state
        assert [fighter.stat(stat).value for stat in list(Stat)[:4]] == [7, 8, 6, 0]


def test_a_blood_charm_is_a_named_modifier_and_costs_both_ratings(game):
    game["Thom"].character.charm_set.create(
        name="Bone bead", blood_damage=2, test_name="melee weapons", amount=1
    )
    thom = game["Thom"]
    assert ratings(thom) == [30, 38]
    assert thom.profile.abilities[0].step.reasons == "Dexterity 6, Melee Weapons +2, Bone bead +1"


def test_a_potion_helps_one_recovery_test_and_can_be_undone(game):
    game.between_fights()
    potion = game["Thom"].character.potion_set.create(name="Healing potion", heals_wounds=1)
    game.do("set", target="Targ", damage=35, wounds=2)
    drink = {"by": "Thom", "actor": "Thom", "target": "Targ", "potion": potion.pk}
    game.do("undo", entry=game.do("drink", **drink).pk)
    game.do("drink", **drink)
    targ = game["Targ"].state
    assert targ.test_pool(targ.profile.ability("recovery")).step.reasons == "Toughness 7, Healing potion +8"
    game.do("recover", by="Targ", actor="Targ", roll=15)
    assert (game.health("Targ"), game["Targ"].effects) == ((20, 1, False), [])
    with pytest.raises(Refused, match="no such potion left"):
        game.do("drink", **drink)


def test_the_sheet_weighs_the_load_and_explains_every_number(game, client_as):
    game["Ardis"].character.gear_set.create(name="Anvil", weight="35.5", quantity=2)
    page = client_as("Ardis").get(game["Ardis"].character.get_absolute_url()).text
    assert "Carrying 71 of 70 lb: overloaded" in page
    assert page.count('class="step"') == page.count('<details class="why"') > 20
    assert page.count('<details class="figure"') == 12


def test_a_correction_reaches_the_sheets_of_one_campaign_and_outlasts_an_upgrade(game, client_as):
    client, shipped = client_as("gm"), Ability.open_to(game.campaign).get(name="Mind Dagger")
    tab = reverse("catalogue", args=[game.campaign.pk, "spells"])
    assert f"?like={shipped.pk}" in client.get(tab).text
    url = reverse("new_ability", args=[game.campaign.pk], query={"like": shipped.pk})
    typed = form_data(client.get(url)) | {"definition.amount.0.n": 0, "page": "27", "notes": "As printed"}
    assert client.post(url, typed).status_code == 302
    assert "already" in client.post(url, typed | {"page": "28"}).text
    Shipment.objects.all().delete()
    install_catalogue()
    (dagger,) = (spell for spell in game["Ardis"].spells if spell.name == "Mind Dagger")
    assert (dagger.effect_step.value, dagger.note, game["Ardis"].state.holds(dagger.key)) == (
        7,
        "Page 27. As printed",
        True,
    )
    assert client_as("Ardis").get(tab).text.count("Mind Dagger") == 1
    assert Ability.open_to(SeatFactory().campaign).get(name="Mind Dagger").amount == 2


def test_a_disciplines_lists_are_checked_as_they_are_typed(game, client_as):
    client, url = client_as("gm"), "/admin/characters/discipline/add/"
    typed = form_data(client.get(url)) | {"name": "Shaman", "discipline_talents": "Circle 1: taunt; Maneuver"}
    assert (
        "should be a characteristic and a bonus"
        in client.post(url, typed | {"circle_bonuses": "2: Luck +1"}).text
    )
    client.post(url, typed | {"circle_bonuses": "2: mystic defense +1"})
    shaman = Discipline.objects.get(name="Shaman")
    assert (shaman.summary, shaman.path(2).bonuses) == ("taunt, Maneuver", {"spell_defense": 1})


def test_unconfirmed_rows_say_so_and_players_see_no_powers(game, client_as):
    client = client_as("Thom")
    assert client.get(reverse("catalogue", args=[game.campaign.pk, "races"])).text.count(">unconfirmed<") == 8
    assert client.get(reverse("catalogue", args=[game.campaign.pk, "powers"])).status_code == 404


def test_a_house_rule_counts_from_then_on(game):
    attack = {"actor": "Targ", "target": "Ghoul 1", "rolls": {"attack": 15, "damage": 6}}
    first = game.do("attack", **attack)
    said = game.said(first)
    rule = game.do("house_rule", switch="strong_hit", setting="steps")
    game.do("attack", **attack)
    assert (game["Ghoul 1"].body.damage, game.said(first)) == (6 + 2, said)
    game.do("undo", entry=rule.pk)
    assert game.state.campaign.rules.defeats_armor_at == 3


def test_changing_edition_shows_first_what_it_does_and_can_be_undone(game, client_as):
    url = f"{reverse('house_rules', args=[game.campaign.pk])}?edition=ed4"
    page = client_as("gm").get(url).text
    assert "<td>Spell Defense → Mystic Defense</td><td>10</td><td><strong>10</strong>" in page
    assert "<td>Battle axe, effect</td><td>14 / D20+D4</td><td><strong>14 / 2D12</strong>" in page
    assert "kept as they are: Weapon History." in page
    assert "Moving to" not in client_as("Thom").get(url).text
    assert ratings(game["Thom"]) == [32, 40]
    moved = game.do("change_edition", ruleset="ed4")
    assert (ratings(game["Thom"]), game["Thom"].body.karma) == ([39, 47], 4)
    assert "Spell Defense" not in client_as("Ardis").get(game["Ardis"].character.get_absolute_url()).text
    game.do("undo", entry=moved.pk)
    assert (ratings(game["Thom"]), game["Thom"].body.karma) == ([32, 40], 5)


def test_the_rules_page_links_to_the_journal(game, client_as):
    home = game.campaign.get_absolute_url()
    assert f'href="{home}journal/"' in client_as("gm").get(f"{home}rules/", {"edition": "ed4"}).text


def test_the_manual_has_the_present_coverage():
    printed = StringIO()
    call_command("coverage", stdout=printed)
    manual = (Path(__file__).parents[2] / "docs" / "abilities.md").read_text(encoding="utf-8")
    shares = re.compile(r"^\| (\w+ Edition \| \w+) \|.* (\d+)% ", re.MULTILINE)
    now, written = (
        {row: int(share) for row, share in shares.findall(text)} for text in (printed.getvalue(), manual)
    )
    assert len(now) == 12
    assert written == pytest.approx(now, abs=1)


@pytest.mark.django_db
def test_the_traits_that_kaer_has_named_itself_have_a_german_name():
    names = Ability.objects.filter(campaign=None, kind="trait", name__contains=": karma")
    with override("de"):
        assert {term(row.name) == row.name for row in names} == {False}


@pytest.mark.django_db
def test_meditating_offers_a_player_only_the_spells_that_a_matrix_can_hold():
    town = Townsfolk("ed3", discipline="Wizard", circle=3)
    town.character.talent_set.update(rank=1, holds=None)
    high = next(spell for spell in town.hero.spells if spell.rank > 1)
    pages = (town.client(role).get(town.character.get_absolute_url()).text for role in ("gm", "player"))
    assert [f'<option value="{high.key}"' in page for page in pages] == [True, False]
