"""Pages share what they read, and never show it once it has changed."""

from contextlib import suppress
from copy import copy
from operator import is_
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from campaign.cache.stamps import EVERYTHING, changing
from campaign.cache.values import cached
from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.log.ledger import Ledger
from campaign.models import Campaign, Whisper
from characters.actors.party import party_at_table, party_on_show
from characters.models import Character, Race
from characters.sheets.services import enlist
from combat.encounters.state import EncounterState, state_on_show
from combat.models import Combatant
from tests.factories import SeatFactory

FRAGMENT = {"HX-Request": "true"}


@cached
def seat_names(campaign):
    return [seat.name for seat in campaign.seats.all()]


@cached
def seat_count(campaign):
    return len(seat_names(campaign))


@pytest.fixture
def now(db, stamps_alone):
    """The campaign as a new request would load it."""
    campaign = SeatFactory(gm=True, name="GM").campaign
    return lambda: Campaign.objects.get(pk=campaign.pk)


def test_rows_are_kept_until_their_own_table_is_written(now):
    names = seat_names(now())
    with editing(now().pk) as campaign:
        campaign.encounters.create(name="In another table")
    assert seat_names(now()) is names
    with editing(now().pk) as campaign:
        campaign.seats.update(name="Renamed")
    assert seat_names(now()) == ["Renamed"]


def test_a_reading_depends_on_the_readings_inside_it(now):
    seat_names(now())
    assert seat_count(now()) == 1
    with editing(now().pk) as campaign:
        campaign.seats.create(name="Player")
    assert seat_count(now()) == 2


def test_a_transaction_sees_its_own_writes_and_leaves_none_in_the_cache(now):
    with transaction.atomic():
        now().seats.update(name="Rehearsed")
        assert seat_names(now()) == ["Rehearsed"]
        transaction.set_rollback(True)
    assert seat_names(now()) == ["GM"]


def test_an_action_is_served_until_it_writes_the_table_itself(now):
    names = seat_names(now())
    with changing(now().pk) as campaign:
        campaign.encounters.create(name="In another table")
        assert seat_names(campaign) is names
        campaign.seats.create(name="Player")
        assert seat_count(campaign) == 2


def test_a_refused_action_leaves_nothing_of_its_own_in_the_cache(now):
    with suppress(Refused), changing(now().pk) as campaign:
        campaign.seats.create(name="Rehearsed")
        assert seat_count(campaign) == 2
        raise Refused("No.")
    assert (seat_names(now()), seat_count(now())) == (["GM"], 1)


def test_an_action_does_not_trust_stamps_from_before_its_lock(now):
    seat_names(before := now())
    with changing(before.pk) as campaign:
        campaign.seats.update(name="Renamed")
    with changing(before.pk):
        assert seat_names(before) == ["Renamed"]


def test_an_action_inside_another_transaction_sees_that_ones_writes(now):
    seat_names(now())
    with changing(now().pk) as outer:
        outer.seats.update(name="Renamed")
        with changing(outer.pk) as inner:
            assert seat_names(inner) == ["Renamed"]


def test_a_piece_of_html_is_kept_for_each_language(now):
    piece = Template("{% load kept %}{% kept 1 %}{{ word }}{% endkept %}")

    def drawn(language, word):
        with translation.override(language):
            return piece.render(Context({"campaign": now(), "word": word}))

    assert [drawn("en", "Hit"), drawn("de", "Treffer"), drawn("en", "Other")] == ["Hit", "Treffer", "Hit"]


def test_a_slow_reader_of_an_old_state_leaves_nothing_stale(now):
    before = copy(now())
    with editing(before.pk) as campaign:
        campaign.seats.update(name="Renamed")
    seat_names(before)
    with editing(before.pk) as campaign:
        campaign.seats.update(name="Renamed again")
    assert seat_names(now()) == ["Renamed again"]


def test_a_second_phone_asks_only_who_it_is(game, client_as):
    game.start()
    phones = [(client_as(name), game[name].character.get_absolute_url()) for name in ("Thom", "Targ")]
    gm, hit = client_as("gm"), game.data("damage", target="Ghoul 1", amount=3)
    page = game.encounter.get_absolute_url()
    for phone, sheet in phones:
        phone.get(sheet, headers=FRAGMENT)
    entry = gm.post(page, hit, headers=FRAGMENT).context["table"].cards[0].id
    phones[0][0].get(phones[0][1], headers=FRAGMENT)
    with CaptureQueriesContext(connection) as queries:
        reply = phones[1][0].get(phones[1][1], headers=FRAGMENT)
    assert f"card-{entry}" in reply.text
    assert len(queries) == 3  # Its session, its user and its seat.


def test_a_whisper_is_cached_for_its_own_seat_alone(game, client_as):
    thom, targ = client_as("Thom"), client_as("Targ")
    own = reverse("my_sheet", args=[game.campaign.pk])
    gm, whisper = client_as("gm"), game.data("whisper", to=game.seat("Thom").pk, text="Behind you")
    assert "Behind you" not in thom.get(own, follow=True).text
    gm.post(game.encounter.get_absolute_url(), whisper)
    assert Whisper.objects.count() == 1
    assert "Behind you" in thom.get(own, follow=True).text
    assert "Behind you" not in targ.get(own, follow=True).text


@pytest.fixture
def as_loaded(game, stamps_alone):
    """The demo as a new request would load it."""
    return lambda: Campaign.objects.get(pk=game.campaign.pk)


def test_a_request_from_before_a_correction_keeps_no_hero_derived_without_it(game, as_loaded):
    thom = game["Thom"].character
    race = Race.objects.get(pk=thom.race_id)
    race.pk, race.campaign, race._state.adding = uuid4(), game.campaign, True
    race.save()
    party_on_show(before := as_loaded())
    race.traits = "Corrected"
    with editing(before.pk):
        race.save()
    party_at_table(before)
    (hero,) = (hero for hero in party_at_table(as_loaded()) if hero.character == thom)
    assert hero.sheet.lineage.traits == "Corrected"


def test_heroes_and_creatures_outlast_blows_and_the_clock_but_not_the_rules(game, stamps_alone):
    def profiles():
        return [game[name].profile for name in ("Thom", "Ghoul 1")]

    game.start()
    first = profiles()
    game.do("damage", targets=["Thom", "Ghoul 1"], amount=3)
    game.next_round()
    assert all(map(is_, profiles(), first))
    with editing(game.campaign.pk):
        Campaign.objects.filter(pk=game.campaign.pk).update(ruleset="ed4")
    assert not any(map(is_, profiles(), first))


def test_an_action_changes_only_its_own_copies_of_rows(game, as_loaded):
    game.start()
    game.do("condition", target="Thom", name="Hexed")
    thom = game["Thom"].id
    before = EncounterState.of(as_loaded(), game.at).for_rules
    with suppress(Refused), changing(game.campaign.pk) as campaign:
        state, ledger = EncounterState.of(campaign, game.at), Ledger()
        hero = state.actors[thom]
        for row in (*hero.effect_rows, state.combatants[thom]):
            ledger.archive(row)
        ledger.add(hero.body, "damage", 5, "")
        ledger.add(state.turns[thom], "initiative", 5, "")
        ledger.add(state.encounter, "round", 1, "")
        raise Refused("No.")
    assert EncounterState.of(as_loaded(), game.at).for_rules == before


def test_a_hero_who_joins_while_a_page_is_read_waits_for_its_next_refresh(game, as_loaded):
    game.start()
    party_on_show(before := as_loaded())
    with editing(before.pk):
        late = enlist(game.gm, Character(name="Latecomer"))
        joined = Combatant.objects.create(encounter=game.encounter, body=late.body, joined=99)
        joined.turns.create(round=1, initiative=7)
    assert "Latecomer" not in [actor.name for actor in state_on_show(before, before.fight).listed]
    assert "Latecomer" in [actor.name for actor in state_on_show(as_loaded(), before.fight).listed]


def test_the_admin_renews_the_stamps_only_when_it_writes(game, client_as, as_loaded):
    gm, wolf = client_as("gm"), game.campaign.creatures.get(name="Wolf")
    page, before = reverse("admin:combat_creature_delete", args=[wolf.pk]), as_loaded().revisions
    gm.get(page)
    assert as_loaded().revisions == before
    gm.post(page, {"post": "yes"})
    assert list(as_loaded().revisions) == [EVERYTHING]


def test_nothing_is_looked_up_by_the_stamps_of_a_row_that_a_value_holds(now):
    own_row = cached(lambda campaign: campaign)
    held = own_row(now())
    assert seat_names(held) == seat_names(now()) == ["GM"]
    with editing(now().pk) as campaign:
        campaign.seats.update(name="Renamed")
    assert own_row(now()) is held
    assert seat_names(held) == ["Renamed"]


def test_a_sheet_shows_new_legend_points_though_its_hero_is_unchanged(game, client_as, stamps_alone):
    phone, sheet = client_as("Thom"), game["Thom"].character.get_absolute_url()
    for total in ("1,000", "2,000"):
        game.do("add_legend", actor="Thom", amount=1000, reason="A deed")
        assert f"<strong>{total}</strong> legend points" in phone.get(sheet, headers=FRAGMENT).text
