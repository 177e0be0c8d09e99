"""The campaigns that the benchmark plays in."""

from copy import copy
from dataclasses import dataclass
from itertools import cycle
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.test import Client

from campaign.actions.registry import perform
from campaign.models import Campaign, Entry, Seat, User
from campaign.project.demo import load_demo
from characters.models import Body, Character
from characters.sheets.services import enlist
from combat.encounters import turn_order
from combat.encounters.services import prepare
from combat.encounters.state import EncounterState
from combat.models import Attack, Creature
from tests.factories import CreatureFactory

HEROES = 6


@dataclass(frozen=True)
class Table:
    """A running fight. Sessions are the values of their cookies."""

    campaign: str
    home: str
    page: str
    gm: str
    phones: list[tuple[str, str]]  # A session, and its sheet's path.
    foes: list[str]


def _session(user):
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


@transaction.atomic
def set_table(combatants=20):
    """The demo's heroes and two more, against brutes who are hit and hurt but never fall."""
    owner = User.objects.create_user(uuid4().hex)
    campaign = load_demo(owner).campaign
    gm = campaign.seats.get(user=owner)
    party = list(Character.objects.filter(body__campaign=campaign))
    for number, pattern in enumerate(party[: HEROES - len(party)]):
        party.append(_twin(gm, pattern, f"Twin {number}"))
    for hero in party:
        hero.seat.user = User.objects.create_user(uuid4().hex, is_guest=True)
        hero.seat.save()
    encounter = prepare(gm, "The benchmark")
    brute = CreatureFactory(campaign=campaign, death=9000, wound_threshold=16)
    joining = {"type": "join", "creature": brute.pk, "count": combatants - HEROES}
    for action in (joining, {"type": "start"}, {"type": "initiative"}):
        perform(gm, {"action_id": uuid4(), **action}, encounter.pk)
    campaign.refresh_from_db()
    return Table(
        campaign=str(campaign.pk),
        home=campaign.get_absolute_url(),
        page=encounter.get_absolute_url(),
        gm=_session(owner),
        phones=[(_session(hero.seat.user), hero.get_absolute_url()) for hero in party],
        foes=[actor.id for actor in EncounterState.of(campaign, encounter.pk).listed if not actor.character],
    )


@transaction.atomic
def set_map(table, width, height):
    """A field with walls, rough ground and fog, in a hero's turn. Two free hexes come back."""
    gm = Seat.objects.get(campaign=table.campaign, user__is_guest=False)

    def do(type, **values):
        perform(gm, {"action_id": uuid4(), "type": type, **values})

    do("set_map", width=width, height=height)
    for column in range(5, 60, 10):
        do("draw", tool="wall", hexes=[[column, 2], [column + 3, 14]])
        do("draw", tool="rough", hexes=[[column, 26], [column + 3, 36]], brush=1)
    do("draw", tool="fog", hexes=[[58, 0], [58, 39]], brush=3)
    campaign = Campaign.objects.get(pk=table.campaign)
    while not (active := turn_order.active(EncounterState.of(campaign, campaign.fight))).is_hero:
        do("end_turn", actor=active.id)
    return (30, 20), (31, 20)


def _twin(gm, pattern, name):
    twin = enlist(gm, Character(name=name, race=pattern.race))
    for kind in ("training", "talent", "weapon", "armor"):
        for row in getattr(pattern, f"{kind}_set").all():
            row.pk, row.character = uuid4(), twin
            row.save(force_insert=True)
    return twin


@transaction.atomic
def age(table, entries, creatures):
    """Put years of past fights under the running one, made of its own attacks by other foes."""
    log = Entry.objects.filter(campaign=table.campaign)
    attacks = cycle(log.filter(type="attack"))
    for entry in log.order_by("-number"):
        log.filter(pk=entry.pk).update(number=entry.number + entries)
    for first in range(0, entries, 200):
        past_fight, rows = uuid4(), [copy(next(attacks)) for _ in range(min(200, entries - first))]
        for number, row in enumerate(rows, first + 1):
            row.pk, row.action_id, row.number = uuid4(), uuid4(), number
            row.encounter, row.actor, row.turn = past_fight, uuid4(), None
            row.title = row.public_title = row.title.replace("Brute", f"Horror{first // 200}x", 1)
        Entry.objects.bulk_create(rows)
    patterns = cycle(Creature.objects.filter(campaign=table.campaign))
    beasts = [copy(next(patterns)) for _ in range(creatures)]
    for number, beast in enumerate(beasts):
        beast.pk, beast.name = uuid4(), f"{beast.name} {number}"
    Creature.objects.bulk_create(beasts)
    Attack.objects.bulk_create(Attack(creature=b, name="Bite", attack_step=7, damage_step=9) for b in beasts)


def lost_updates(table, acknowledged):
    """Attacks that were answered but not logged, and foes whose damage is not what the log adds up to."""
    log = Entry.objects.filter(campaign=table.campaign)
    changes = [change for entry in log for change in entry.changes if change["field"] == "damage"]
    wrong = [
        body
        for body in Body.objects.filter(pk__in=table.foes)
        if body.damage != sum(change["amount"] for change in changes if change["id"] == str(body.pk))
    ]
    return abs(acknowledged - log.filter(type="attack").count()) + len(wrong)
