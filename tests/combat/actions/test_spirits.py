import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse

from campaign.errors import Refused
from campaign.project.archive.unpack import unpack
from combat.creatures.bestiary import add_creatures
from combat.creatures.spirits import spirit_blocks
from combat.encounters.services import absentees
from rules.abilities.terms import Stat
from tests.factories import CreatureFactory, UserFactory
from tests.game import Game
from tests.importing.test_archive import continued, packed
from tests.importing.test_tables import store
from tests.veterans import listed, make_a_summoner

pytestmark = pytest.mark.django_db
FIRE = "Fire Elemental"


@pytest.fixture
def game():
    """Its bestiary is the quick-start's, which has no spirits."""
    game = make_a_summoner(Game("ed4"))
    game.between_fights()
    return game


def summon(game, roll=15, subject=FIRE, rating=3, **values):
    """At SR 3, a fire elemental's Mystic Defense is 10."""
    return game.use("Ardis", "Summon", subject=subject, rating=rating, roll=roll, **values)


def spirits(game):
    return [actor.name for actor in game.state.actors.values() if actor.master and not actor.is_gone]


def test_a_player_summons_and_the_gm_undoes_it(game):
    entry = summon(game, by="Ardis")
    assert "Fire Elemental appears: SR 3" in game.said(entry, to="Targ")
    assert "stays 2 h" in game.said(entry)
    spirit = game[FIRE]
    assert (spirit.owner, spirit.body.karma) == (game.seat("Ardis"), 12)
    assert spirit.profile.stats[Stat.DEATH].value == 34
    game.do("undo", entry=entry.pk)
    assert spirits(game) == []
    game.do("redo", entry=entry.pk)
    assert spirits(game) == [FIRE]


def test_a_failure_brings_nothing_until_it_is_amended(game):
    entry = summon(game, roll=9)
    assert spirits(game) == []
    game.do("amend", entry=entry.pk, rolls={"attack": 10})
    assert spirits(game) == [FIRE]


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"rating": 8}, "7 at most"),
        ({"subject": "Hunter Spirit"}, "Choose a spirit"),
        ({"subject": "Ghoul"}, "Choose a spirit"),
    ],
)
def test_what_a_player_cannot_summon(game, values, reason):
    with pytest.raises(Refused, match=reason):
        summon(game, by="Ardis", **values)
    assert spirits(game) == []


def test_it_rests_only_until_its_time_is_up(game):
    summon(game)
    game.do("damage", target=FIRE, amount=20)
    client = Client()
    client.force_login(game.gm.user)
    page = client.get(reverse("rest", args=[game.campaign.pk])).text
    assert "Its time will be up, and it leaves" in page
    assert page.count(f'name="rolls.{game[FIRE].id}-') == 2
    entry = game.do("rest", tests=True, rolls={f"{game[FIRE].id}-{number}": 3 for number in range(1, 6)})
    assert game.said(entry).count(f"{FIRE} heals") == 2


def test_it_leaves_by_the_clock_in_any_order_of_undoing(game):
    summon(game)
    first = game.do("pass_time", minutes=119)
    assert spirits(game) == [FIRE]
    assert "time is up" in game.said(game.do("pass_time", minutes=1), to="Ardis")
    assert spirits(game) == []
    game.do("undo", entry=first.pk)
    assert spirits(game) == [FIRE]


def test_it_leaves_after_the_services_that_talking_won(game):
    summon(game)
    game.use("Ardis", "Elemental Tongues", FIRE, roll=15, by="Ardis")
    first = game.do("count_service", target=FIRE, by="Ardis")
    assert "owes 1 service" in game.said(first)
    assert "and leaves" in game.said(game.do("count_service", target=FIRE, by="Ardis"))
    assert spirits(game) == []
    game.do("undo", entry=first.pk)
    game.do("set_services", target=FIRE, services=4)
    assert (game[FIRE].body.services, game[FIRE].body.served) == (5, 1)


def test_only_its_summoner_dismisses_it(game):
    summon(game)
    with pytest.raises(PermissionDenied):
        game.do("dismiss", target=FIRE, by="Targ")
    with pytest.raises(Refused, match="was not summoned"):
        game.do("dismiss", target="Ardis", by="Ardis")
    game.do("dismiss", target=FIRE, by="Ardis")
    assert spirits(game) == []


def test_an_amendment_keeps_the_same_spirit_and_replaces_another(game):
    game.at = game.encounter.pk
    game.start("Ardis")
    entry = summon(game)
    game.do("damage", target=FIRE, amount=5)
    before = game[FIRE].body
    entry = game.do("amend", entry=entry.pk, rolls={"attack": 20})
    assert (game[FIRE].body.leaves_at - before.leaves_at, game[FIRE].body.damage) == (3600, 5)
    assert game.state.is_fighting(game[FIRE])
    other = game.do("amend", entry=entry.pk, subject="Air Elemental")
    assert (spirits(game), game["Air Elemental"].profile.strength_rating) == (["Air Elemental"], 3)
    stronger = game.do("amend", entry=other.pk, rating=15)
    assert spirits(game) == []
    game.do("undo", entry=stronger.pk)
    game.do("redo", entry=entry.pk)
    assert (spirits(game), game[FIRE].body.damage) == ([FIRE], 5)


def test_it_fights_for_its_summoner_until_its_time_is_up(game):
    summon(game)
    game.at = game.encounter.pk
    game.start(FIRE, "Ardis")
    game.use(FIRE, "Flame", "Ghoul 1", by="Ardis", roll=9, rolls={"damage": 6})
    assert game.health("Ghoul 1")[0] > 0
    with pytest.raises(Refused, match="too slow for a fight"):
        summon(game, by="Ardis")
    game.do("pass_time", minutes=120)
    assert game[FIRE] not in game.state.listed
    assert absentees(game.state.encounter, FIRE, 5) == []


def test_a_foe_of_any_rating_is_banished(game):
    game.at = game.encounter.pk
    (fire,) = add_creatures(game.campaign, {FIRE: spirit_blocks(game.campaign.rules)[FIRE]}, starter=True)
    game.do("join", creature=fire.pk, rating=9)
    game.start("Ardis")
    entry = game.use("Ardis", "Banish", FIRE, by="Ardis", roll=16)
    assert "against 16" in game.said(entry)
    assert "Fire Elemental is banished" in game.said(entry, to="Ardis")
    assert game[FIRE] not in game.state.listed
    game.do("undo", entry=entry.pk)
    assert game.state.is_fighting(game[FIRE])


def test_the_players_learn_no_terms_of_a_spirit_of_the_gms(game):
    game.at, ardis = game.encounter.pk, game["Ardis"].character
    game.start("Ardis")
    ardis.seat = game.gm
    ardis.save()
    game.do("reveal", target="Ardis")
    seen = game.said(summon(game), to="Targ")
    assert "Fire Elemental appears" in seen
    assert not any(word in seen for word in ("SR", "owes", "stays", "against"))
    assert game.said(game.do("set_services", target=FIRE, services=2), to="Targ") == ""


def test_a_summoning_is_amended_in_an_archives_copy(game):
    game.at = game.encounter.pk
    game.start("Ardis")
    summon(game)
    copy = continued(unpack(packed(game.campaign), UserFactory()))
    assert copy[FIRE].body.leaves_at == game[FIRE].body.leaves_at
    copy.do("amend", entry=copy.campaign.entries.get(type="use").pk, rolls={"attack": 20})
    (spirit,) = (actor for actor in copy.state.listed if actor.master)
    assert spirit.body.leaves_at == game[FIRE].body.leaves_at + 3600


def test_a_spreadsheet_keeps_how_a_spirit_scales(game, client):
    summon(game, subject="Earth Elemental")
    before = game.campaign.creatures.get(name="Earth Elemental").stat_block()
    client.force_login(game.gm.user)
    exported = client.get(reverse("creatures_csv", args=[game.campaign.pk])).content
    game.campaign.creatures.all().delete()
    store(game.campaign, exported)
    assert game.campaign.creatures.get(name="Earth Elemental").stat_block() == before


def test_third_edition_rolls_willpower_for_the_stay():
    game = make_a_summoner(Game("ed3"))
    game.between_fights()
    summon(game, choices=["For minutes"], rolls={"damage": 7})
    assert game[FIRE].body.leaves_at - game.campaign.clock == 7 * 60


def test_a_gms_own_spirit_is_offered_only_once_it_has_a_kind(game):
    own = CreatureFactory(
        campaign=game.campaign, name="Ash Djinn", spell_defense=5, strength_rating=1, defenses_per_rating=2
    )
    with pytest.raises(Refused, match="Choose a spirit"):
        summon(game, subject="Ash Djinn")
    own.summoned_as = "elemental"
    own.save()
    assert "against 9" in game.said(summon(game, subject="Ash Djinn"))


def test_a_steed_is_ridden_until_it_leaves(game):
    game["Ardis"].character.talent_set.create(ability=listed(game, "Spirit Mount", "talent"), rank=3)
    game.use("Ardis", "Spirit Mount", roll=6, by="Ardis")
    game.at = game.encounter.pk
    game.start("Ardis")
    game.do("mount", actor="Ardis", target="Spirit Steed")
    assert "mounted" in game.state[game["Ardis"]].tags
    game.do("pass_time", minutes=60)
    assert "mounted" not in game.state[game["Ardis"]].tags
