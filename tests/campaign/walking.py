"""Every route's address, in a campaign that has something in every table."""

import re
from contextlib import contextmanager
from uuid import uuid4

from django.db import transaction
from django.urls import get_resolver
from django.utils.regex_helper import normalize
from knox.models import AuthToken

from campaign.accounts import seats
from campaign.accounts import services as accounts
from campaign.models import Article, Campaign, Entry, Night, User
from campaign.project.asgi import socket_routes
from campaign.project.transfer.views import LAYOUTS
from characters.models import Ability, ArmorType, Discipline, GearType, Race, ThreadItem, WeaponType
from combat.models import Creature, Encounter
from tests.factories import SeatFactory
from tests.followers import give
from tests.game import Game
from tests.played import play, play_without_steps
from tests.replays import replayed
from tests.routes import ROUTES

SECRET = "Zyzzyx"  # In the name of everything that belongs to the campaign.
WRITES = re.compile(r"^(INSERT|UPDATE|DELETE)")


def walk(patterns, namespace="", text="", regex=""):
    """Each route's key in the table, and its address with a %(slot)s for each argument."""
    for route in patterns:
        whole = text + str(route.pattern), regex + route.pattern.regex.pattern.removeprefix("^")
        if hasattr(route, "url_patterns"):
            yield from walk(
                route.url_patterns, f"{route.namespace}:" if route.namespace else namespace, *whole
            )
        else:
            yield namespace + route.name if route.name else whole[0], f"/{normalize(whole[1])[0][0]}"


PAGES, SOCKETS = list(walk(get_resolver().url_patterns)), list(walk(socket_routes))


@replayed
def _played():
    game = play()
    return game.encounter.pk, game.article.pk, game.wound.pk


def secret_game():
    encounter, article, wound = _played()  # Its picture's file stays from the first time.
    game = Game(encounter=Encounter.objects.get(pk=encounter))
    game.article, game.wound = Article.objects.get(pk=article), Entry.objects.get(pk=wound)
    User.objects.filter(pk=game.gm.user_id).update(is_superuser=True)
    game.campaign.articles.update(title=SECRET)
    for rows in (Campaign.objects, game.campaign.creatures, game.campaign.encounters, game.campaign.seats):
        rows.update(name=SECRET)
    return game


def ids_in(game):
    owner, gm_invitation = game.gm.user, accounts.invite("Bo")
    invitation = seats.invite(SeatFactory(user=None))
    listed = {
        f"{model._meta.model_name}_id": _own_copy(model, game.campaign).pk
        for model in (Race, Discipline, Ability, WeaponType, ArmorType, GearType)
    }
    give(game, "Thom")
    return listed | {
        "follower_id": game["Ash"].id,
        "campaign_id": game.campaign.pk,
        "encounter_id": game.encounter.pk,
        "character_id": game["Thom"].id,
        "creature_id": game.campaign.creatures.first().pk,
        "seat_id": game.seat("Thom").pk,
        "sheet_id": play_without_steps(owner).pk,
        "article_id": game.article.pk,
        "adventure_id": game.campaign.articles.get(kind="adventure").pk,
        "number": 1,
        "part": "talent",
        "row_id": game["Thom"].character.talent_set.first().pk,
        "whisper_id": game.seat("Ardis").whispers.get().pk,
        "picture_id": game.article.pictures.get().pk,
        "night_id": Night.objects.get().pk,
        "item_id": ThreadItem.objects.get().pk,
        "pending_id": game.gm.pending_imports.create(name="sheet.json", data=b"{}").pk,
        "layout": LAYOUTS[0].key,
        "before": game.wound.pk,
        "deleted_campaign": SeatFactory(
            gm=True, user=owner, campaign__archived=1, campaign__name=SECRET
        ).campaign_id,
        "deleted_creature": Creature.with_deleted.exclude(deleted=None).get().pk,
        "user_id": SeatFactory(gm=True).user_id,
        "key": AuthToken.objects.create(owner)[0].token_key,
        "invitation_id": invitation.pk,
        "join_signature": seats.signature_of("join", invitation.pk),
        "gm_invitation": gm_invitation.pk,
        "sign_up_signature": seats.signature_of("sign_up", gm_invitation.pk),
        "signature": seats.signature_of("claim"),
        "ruleset": "ed1",
        "step": 8,
        "value": 14,
        "stage": "race",
        "tool": "tables",
        "tab": "talents",
        "app_label": "combat",
        "url": "combat",
    }


def _own_copy(model, campaign):
    row = model.objects.first()
    row.pk, row.campaign, row.name = uuid4(), campaign, SECRET
    row.save(force_insert=True)
    return row


def entry_for(key, address, ids):
    who, aliases = ROUTES[key] if isinstance(ROUTES[key], tuple) else (ROUTES[key], {})
    return who, address % (ids | {argument: ids[name] for argument, name in aliases.items()})


@contextmanager
def taken_back(client):
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
