"""Nobody is let in: every route and socket as everyone, and other campaigns' ids in every action."""

import re
from uuid import UUID, uuid4

import pytest
from django.apps import apps
from django.db import connection, reset_queries
from django.test import Client
from django.test.utils import CaptureQueriesContext
from rest_framework import serializers

from campaign.actions.registry import ACTIONS
from campaign.admin_site import workshop
from campaign.api.fields import Id
from characters.models import Ability
from tests.campaign.walking import PAGES, SECRET, SOCKETS, WRITES, entry_for, ids_in, secret_game, taken_back
from tests.factories import SeatFactory
from tests.forms import form_data
from tests.game import Game
from tests.played import play_without_steps
from tests.routes import ANYONE, ROUTES, TABLE
from tests.sockets import is_let_in

DEMOS = ("load_demo", "load_second_demo")  # Whoever loads one is its GM.


@pytest.fixture
def game(db):
    return secret_game()


@pytest.fixture
def ids(game):
    return ids_in(game)


@pytest.fixture
def visitor(client_as):
    return lambda role: client_as({"player": "Thom", "teammate": "Ardis"}.get(role, role))


def ask(client, method, address):
    """The reply, and the statements that wrote anything. A GM's action is the body of every write."""
    body = {"action_id": uuid4(), "type": "refill_karma", "name": "Changed", "post": "yes", "do": "revoke"}
    as_json = {"content_type": "application/json"} if address.startswith("/api/") else {}
    with taken_back(client), CaptureQueriesContext(connection) as queries:
        reply = client.get(address) if method == "get" else getattr(client, method)(address, body, **as_json)
    return reply, [query["sql"] for query in queries if WRITES.match(query["sql"])]


def is_refusal(address, reply):
    # The admin sends those without the right to sign in, or else to its index.
    turned_away = reply.get("Location", "").startswith(("/sign-in/?next=", "/admin/login/?next="))
    sent_back = reply.get("Location") == "/admin/" and address != "/admin/login/"
    return reply.status_code in (401, 403, 404, 405) or turned_away or sent_back


def test_every_route_is_in_the_table():
    assert {key for key, _ in PAGES + SOCKETS} == set(ROUTES)


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_route_lets_in_only_its_own(visitor, ids, role):
    client, faults = visitor(role), []
    for key, pattern in PAGES:
        who, address = entry_for(key, pattern, ids)
        methods = ["get", "post", *(["patch", "delete"] if key.endswith("-detail") else [])]
        reached = False
        for method in methods:
            if reached and role == "gm":
                break  # Nothing is kept from the GM.
            reply, writes = ask(client, method, address)
            content = reply.getvalue()
            may_act = role in who and key.endswith("-actions") and b"Only the GM can" in content
            reached |= may_act or not is_refusal(address, reply)
            found = {
                "no strict CSP": not _is_strict(reply.get("Content-Security-Policy", "")),
                "let in": role not in who and not is_refusal(address, reply),
                "wrote": role not in who and writes,
                "saw the campaign": role not in TABLE and SECRET.encode() in content,
                "acted as the GM": role != "gm" and key not in DEMOS and _logs(writes),
                "deleted it": role != "gm" and method == "delete" and writes,
            }
            faults += [(key, method, reply.status_code, fault) for fault, seen in found.items() if seen]
        if role in who and not reached:
            faults.append((key, "kept out"))
    assert not faults


# These take an account, belong to another campaign of the first GM's, or are the first GM's alone.
NOT_FOR_A_SECOND_GM = {
    *(
        *DEMOS,
        "account",
        "revoke_token",
        "gms",
        "change_gm",
        "withdraw_gm",
        "import_archive",
    ),
    *("free_sheet", "delete_campaign", "take_back_campaign", "campaign-take-back"),
}


def test_a_second_gm_reaches_what_the_first_does_in_that_campaign_alone(game, ids):
    seat = SeatFactory(campaign=game.campaign, role="gm", is_second_gm=True, user__is_guest=True)
    client, reached, the_gms = Client(), set(), set()
    client.force_login(seat.user)
    for key, pattern in PAGES:
        who, address = entry_for(key, pattern, ids)
        the_gms |= {key} if "gm" in who else set()
        if any(not is_refusal(address, ask(client, method, address)[0]) for method in ("get", "post")):
            reached.add(key)
    assert reached == the_gms - NOT_FOR_A_SECOND_GM


def _logs(writes):
    """The campaign's stamps name the log's table too, so its name alone says nothing."""
    return any('INTO "campaign_entry"' in sql for sql in writes)


def _is_strict(policy):
    return "default-src 'self'" in policy and not re.search(r"unsafe|\*|https?:", policy)


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_socket_lets_in_only_its_own(game, visitor, role):
    client = visitor(role)
    for key, pattern in SOCKETS:
        who, address = entry_for(key, pattern, {"campaign_id": game.campaign.pk})
        assert is_let_in(client, address) is (role in who), key


@pytest.mark.parametrize(
    "origin", ["http://elsewhere.example", "http://localhost:1", "null", "http://[", None]
)
def test_a_socket_is_only_for_kaers_own_pages(game, client_as, origin):
    assert not is_let_in(client_as("gm"), f"{game.campaign.get_absolute_url()}socket/", origin=origin)


def own_rows():
    """A row of each model of Kaer's own, while there is only one campaign."""
    models = (
        model for app in ("campaign", "characters", "combat") for model in apps.all_models[app].values()
    )
    return {
        model.__name__: row.pk
        for model in models
        if (row := model._base_manager.last()) and isinstance(row.pk, UUID)
    }


def id_fields(action):
    for name, field in action.input().fields.items():
        if name != "action_id" and isinstance(getattr(field, "child", field), serializers.UUIDField):
            yield name, isinstance(field, serializers.ListField)


def plausible(action, hero):
    """The other fields, valid enough for the action to go on and look the id up."""
    samples = {Id: hero, serializers.DictField: {hero: ""}, serializers.BooleanField: True}
    data = {"amount": 1, "test": "Perception"}
    for name, field in action.input().fields.items():
        if field.required:
            data[name] = (
                next(iter(field.choices)) if hasattr(field, "choices") else samples.get(type(field), "1")
            )
    return data


def test_another_campaigns_id_in_an_action_is_like_one_that_does_not_exist(game):
    play_without_steps(game.gm.user)
    theirs = own_rows() | {"Body": game["Ghoul 1"].id, "Character": game["Thom"].id, "Entry": game.wound.pk}
    # The model that a field names. A field that is not listed is tried with a row of every model.
    actors = dict.fromkeys(("actor", "target", "targets", "returning", "heroes"), ("Body", "Character"))
    names = {"entry": ["Entry"], "creature": ["Creature"], "to": ["Seat"], **actors}
    mine = Game()
    mine.start()
    client, hero, tried = Client(), mine["Thom"].id, 0
    client.force_login(mine.gm.user)
    without_steps = play_without_steps(mine.gm.user).seat.campaign

    def answer(kind, field, is_list, value):
        data = plausible(ACTIONS[kind], hero) | {"type": kind, "action_id": uuid4()}
        reset_queries()  # Django keeps 9,000, and a full log would capture none.
        with taken_back(client), CaptureQueriesContext(connection) as queries:
            data[field] = [value] if is_list else value
            campaign = without_steps if "age_of_legend" in ACTIONS[kind].input.__module__ else mine.campaign
            reply = client.post(f"/api/campaigns/{campaign.pk}/actions/", data, "application/json")
        writes = [query["sql"].replace("-", "") for query in queries if query["sql"].startswith("UPDATE")]
        assert str(value).replace("-", "") not in str(writes), (kind, field)
        return reply.status_code, reply.text.replace(str(value), "") if reply.status_code >= 400 else ""

    for kind, action in ACTIONS.items():
        for field, is_list in id_fields(action):
            unknown = answer(kind, field, is_list, uuid4())
            for model in names.get(field) or [m for m in theirs if field.rstrip("s") in m.lower()] or theirs:
                assert answer(kind, field, is_list, theirs[model]) == unknown, (kind, field, model)
                tried += 1
    assert tried > 100


@pytest.mark.parametrize("noun", ["characters", "creatures", "encounters"])
def test_nothing_can_be_put_in_another_campaign(game, api_as, noun):
    reply = api_as("outsider").post(f"/api/{noun}/", {"campaign": game.campaign.pk, "name": "Cuckoo"})
    assert reply.status_code == 400
    assert "does not exist" in reply.json()["campaign"][0]


def test_a_sheet_takes_no_seat_row_or_talent_from_another_campaign(game, ids):
    mine, client = Game(), Client()
    client.force_login(mine.gm.user)
    their_weapon = game["Thom"].character.weapon_set.get()
    for smuggled in (
        {"seat": ids["seat_id"]},
        {"campaign": ids["campaign_id"]},
        {"race": SECRET},
        {"disciplines": [{"name": SECRET}]},
        {"weapons": [{"id": their_weapon.pk, "name": "Stolen"}]},
    ):
        reply = client.patch(f"/api/characters/{mine['Thom'].id}/", smuggled, "application/json")
        assert (reply.status_code, len(reply.json())) == (400, 1), smuggled
    editor = f"/characters/{mine['Thom'].id}/edit/"
    for smuggled in ({"seat": ids["seat_id"]}, {"race": ids["race_id"]}):
        assert client.post(editor, form_data(client.get(editor)) | smuggled).status_code == 200
    client.post(
        editor, form_data(client.get(editor)) | {"weapon-0-id": their_weapon.pk, "weapon-0-name": "Stolen"}
    )
    assert game["Thom"].character.weapon_set.get().name == their_weapon.name


def test_the_admins_pickers_and_actions_reach_no_other_campaign(game, ids, client_as):
    client = client_as("outsider")
    for model in workshop._registry:
        name = model._meta.model_name
        listing, theirs = f"/admin/{model._meta.app_label}/{name}/", ids[f"{name}_id"]
        page = client.get(f"{listing}add/", {"campaign": ids["campaign_id"], "like": theirs})
        assert SECRET not in page.text
        assert str(theirs) not in re.findall(r'<option value="([^"]+)', page.text)
        refused = client.post(f"{listing}add/", form_data(page) | {"campaign": ids["campaign_id"]})
        if model is Ability:  # It is written in the editor.
            assert str(ids["campaign_id"]) not in refused["Location"]
        else:
            assert "campaign" in refused.context["adminform"].form.errors
        assert (
            SECRET not in client.get(listing, {"campaign__id__exact": ids["campaign_id"]}, follow=True).text
        )
        client.post(listing, {"action": "delete_selected", "_selected_action": theirs, "post": "yes"})
        assert model.objects.filter(pk=theirs).exists()


def test_the_admins_creature_takes_no_power_or_attack_from_another_campaign(game, ids):
    mine, client = Game(), Client()
    client.force_login(mine.gm.user)
    Ability.objects.filter(pk=ids["ability_id"]).update(kind="power")
    their_attack = game.campaign.creatures.first().attacks.first()
    address = f"/admin/combat/creature/{mine.campaign.creatures.filter(powers=None).first().pk}/change/"
    form = form_data(client.get(address))
    power = {"powers-TOTAL_FORMS": 1, "powers-0-ability": ids["ability_id"], "powers-0-step": 5}
    assert "Select a valid choice" in client.post(address, form | power).text
    client.post(address, form | {"attacks-0-id": their_attack.pk, "attacks-0-name": "Stolen"})
    assert game.campaign.creatures.first().attacks.first().name == their_attack.name
