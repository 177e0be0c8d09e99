"""What the sheet's editor and the API refuse, add to the catalogue, or hand to the GM."""

import pytest
from django.urls import reverse

from campaign.files.sources import Unreadable
from characters.importing.heroes import Hero
from characters.importing.store import rehearse
from characters.models import Ability, Character, Charm, Gear, Potion, Wish
from rules.abilities.terms import Stat
from tests.adventurer import WARRIOR, WIZARD, Adventurer
from tests.factories import CharacterFactory
from tests.forms import form_data

CHARM = {"name": "Blood eye", "blood_damage": 1, "applies_to": "physical_defense", "amount": 50}


@pytest.fixture
def table(db):
    return Adventurer("ed3", WARRIOR)


@pytest.fixture
def approving(table):
    table.do(table.gm, "require_approval", on=True)
    return table


def edit(table, role="player", adding=None, **changes):
    client, address = table.client(role), reverse("edit_character", args=[table.character.pk])
    data = form_data(client.get(address))
    for part, values in (adding or {}).items():
        place = int(data[f"{part}-TOTAL_FORMS"])
        data |= {f"{part}-{place}-{name}": value for name, value in values.items()}
        data[f"{part}-TOTAL_FORMS"] = place + 1
    return client.post(address, data | changes)


def patch(table, role, **values):
    return table.client(role).patch(f"/api/characters/{table.character.pk}/", values, "application/json")


def defense(table):
    return table.hero.profile.stats[Stat.PHYSICAL_DEFENSE].value


def test_a_players_charm_waits_for_the_gm_and_undo_takes_it_back(approving):
    plain = defense(approving)
    for _ in range(2):
        edit(approving, adding={"charm": CHARM, "note": {"text": "Kept"}})
    wish = Wish.objects.get(archived=0)
    assert defense(approving) == plain
    assert approving.character.note_set.exists()
    assert (
        "Physical Defense, amount 50"
        in approving.client("gm").get(approving.campaign.get_absolute_url()).text
    )
    approval = approving.do(approving.gm, "approve_purchase", wish=wish.pk)
    assert defense(approving) == plain + 50
    approving.undo(approval)
    assert defense(approving) == plain


@pytest.mark.parametrize(
    ("change", "waits"),
    [
        ({"weapon-0-forged": 9}, True),
        ({"armor-0-physical_armor": 30}, True),
        ({"charm-0-DELETE": "on"}, True),
        ({"potion-0-quantity": 9}, True),
        ({"gear-0-mystic_armor": 9}, True),
        ({"gear-1-quantity": 1}, True),
        ({"gear-0-quantity": 9}, False),
        ({"weapon-0-name": "Biter"}, False),
    ],
)
def test_whatever_changes_a_figure_waits(approving, change, waits):
    character = approving.character
    Charm.objects.create(character=character, **CHARM)
    Potion.objects.create(character=character, name="Booster")
    Gear.objects.create(character=character, name="Rope")
    Gear.objects.create(character=character, name="Amulet", mystic_armor=2, quantity=0)

    def sheet():
        return approving.client("gm").get(f"/api/characters/{character.pk}/").json()

    before = sheet()
    assert edit(approving, **change).status_code == 302
    assert (sheet() == before, Wish.objects.count()) == (waits, int(waits))
    if waits:
        approving.do(approving.gm, "approve_purchase", wish=Wish.objects.get().pk)
        assert sheet() != before


def test_approved_potions_add_to_those_that_are_left(approving):
    Potion.objects.create(character=approving.character, name="Booster", quantity=2)
    edit(approving, **{"potion-0-quantity": 5})
    Potion.objects.update(quantity=1)
    approving.do(approving.gm, "approve_purchase", wish=Wish.objects.get().pk)
    assert Potion.objects.get().quantity == 4


def test_the_api_and_a_new_hero_are_no_way_round_approval(approving):
    player, address = approving.client("player"), reverse("new_character", args=[approving.campaign.pk])
    assert patch(approving, "player", charms=[CHARM]).status_code == 403
    assert patch(approving, "player", gear=[{"name": "Rope"}]).status_code == 200
    assert (
        player.post(address, form_data(approving.client("gm").get(address)) | {"name": "X"}).status_code
        == 403
    )
    assert (
        player.post("/api/characters/", {"campaign": approving.campaign.pk, "name": "X"}).status_code == 403
    )
    assert (Character.objects.count(), Charm.objects.count()) == (1, 0)


def test_a_discipline_or_talent_is_held_once(table):
    talent, training = table.character.talent_set.first(), table.character.training_set.get()
    again = {"ability": talent.ability_id, "rank": 3}
    for adding in ({"talent": again}, {"training": {"discipline": training.discipline_id, "circle": 2}}):
        assert "on the sheet already" in edit(table, adding=adding).text
    assert "on the sheet already" in patch(table, "gm", disciplines=[{"name": "Thief"}] * 2).text
    assert edit(table, adding={"talent": again | {"speciality": "Other"}}).status_code == 302


def test_a_matrix_can_be_held_twice(db):
    table = Adventurer("ed3", WIZARD)
    matrix = table.character.talent_set.filter(ability__name__contains="Matrix").first()
    assert edit(table, adding={"talent": {"ability": matrix.ability_id, "rank": 1}}).status_code == 302


def test_a_talent_that_the_catalogue_lacks_is_added_in_place(table):
    own = {"name": "Rope Dance", "kind": "talent", "attribute": "dexterity", "rank": 4}
    assert edit(table, adding={"unlisted": own}).status_code == 302
    assert table.rank("Rope Dance") == 4
    assert Ability.objects.get(campaign=table.campaign).attribute == "dexterity"
    assert (
        "The list above has Rope Dance" in edit(table, adding={"unlisted": own | {"name": "rope-dance"}}).text
    )


@pytest.mark.parametrize(
    ("bonus", "message"),
    [
        ({"test_name": "Melee Wepons"}, "Did you mean Melee Weapons?"),
        ({"test_name": "Melee Weapons", "applies_to": "death"}, "Empty one of the two"),
    ],
)
def test_a_bonus_names_one_thing_that_exists(table, bonus, message):
    charm = CHARM | {"applies_to": ""} | bonus
    assert message in edit(table, adding={"charm": charm}).text
    assert message in patch(table, "gm", charms=[charm]).text
    assert not Charm.objects.exists()


@pytest.mark.parametrize("typed", ["melee-weapons", "MELEE WEAPONS"])
def test_a_bonus_reaches_its_talent_however_it_is_spelt(table, typed):
    def step():
        return next(a.step.value for a in table.hero.profile.abilities if a.name == "Melee Weapons")

    table.character.talent_set.filter(ability__name="Melee Weapons").get()
    plain = step()
    edit(table, adding={"charm": CHARM | {"applies_to": "", "test_name": typed, "amount": 2}})
    assert step() == plain + 2


def test_an_entry_that_cant_be_deleted_names_who_has_it(table):
    edit(table, adding={"unlisted": {"name": "Rope Dance", "kind": "skill", "rank": 2}})
    own = Ability.objects.get(campaign=table.campaign)
    page = table.client("gm").get(reverse("admin:characters_ability_delete", args=[own.pk]))
    assert f"{WARRIOR} has Rope Dance 2" in page.text


def test_a_creature_is_offered_only_its_own_campaigns_powers(table, game):
    client = table.client("gm")
    game.campaign.seats.filter(role="gm").update(user=table.gm.user)
    page = client.get(reverse("admin:combat_creature_change", args=[game.campaign.creatures.first().pk]))
    field = page.context["inline_admin_formsets"][1].formset.empty_form.fields["ability"]
    offered = {pk for _, group in field.choices[1:] for pk, _ in group}
    assert {row.ruleset for row in Ability.objects.filter(pk__in=offered)} == {game.campaign.ruleset}


def test_a_corrected_request_replaces_the_first_and_undoes_whole(approving):
    weapon = approving.character.weapon_set.first()
    for forged in (5, 6):
        edit(approving, **{"weapon-0-forged": forged, "weapon-0-weight": 9})
    approval = approving.do(approving.gm, "approve_purchase", wish=Wish.objects.get(archived=0).pk)
    assert approving.character.weapon_set.values_list("forged", "weight")[0] == (6, 9)
    approving.undo(approval)
    assert approving.character.weapon_set.values_list("forged", "weight")[0] == (0, weapon.weight)


def test_two_alike_new_rows_are_two_requests(approving):
    twins = {f"charm-{n}-{name}": value for n in range(2) for name, value in CHARM.items()}
    edit(approving, **twins, **{"charm-TOTAL_FORMS": 2})
    assert Wish.objects.filter(archived=0).count() == 2


@pytest.mark.parametrize(("held", "adds", "is_saved"), [(199, 1, True), (200, 1, False), (201, 0, True)])
def test_a_list_grows_no_further_than_its_limit(table, held, adds, is_saved):
    Gear.objects.bulk_create(Gear(character=table.character, name="Nail") for _ in range(held))
    reply = edit(
        table,
        adding={"gear": {"name": "Rope", "quantity": 1, "weight": 0, "mystic_armor": 0}} if adds else None,
        name="Renamed",
    )
    assert (reply.status_code == 302) is is_saved


def test_a_player_cannot_take_the_gms_secret_charm_by_typing_its_name(table):
    Ability.objects.create(campaign=table.campaign, name="Marrow Eye", kind="charm")
    CharacterFactory(seat=table.gm, body__campaign=table.campaign).charm_set.create(name="Marrow Eye")
    typed, refusal = {"name": "marrow eye", "blood_damage": 0, "amount": 0}, "Only the GM can put marrow eye"
    assert refusal in edit(table, adding={"charm": typed}).text
    assert refusal in patch(table, "player", charms=[typed]).text
    with pytest.raises(Unreadable, match=refusal):
        rehearse(table.player, Hero("Kaer", "Thief", "ed3", rows=[Charm(**typed)]), bool)
    assert not table.character.charm_set.exists()
    assert patch(table, "gm", charms=[typed]).status_code == 200
    assert patch(table, "player", charms=[typed]).status_code == 200
