import pytest
from django.urls import reverse

from campaign.errors import Refused
from rules.actors.attitudes import Attitude
from tests.rivals import NAME, PUBLIC_NAME, add_rival
from tests.veterans import listed


@pytest.fixture
def rival(game):
    game.do("change_edition", ruleset="ed4")
    game.between_fights()
    game.campaign.refresh_from_db()
    game["Thom"].character.talent_set.create(ability=listed(game, "First Impression", "talent"), rank=3)
    return add_rival(game)


def talk(game, ability, total):
    return game.said(game.use("Thom", ability, "Vashtiq", by="Thom", roll=total), to="Thom")


def test_only_someone_who_is_met_can_be_talked_to(game, rival, client_as):
    sheet = game["Thom"].character.get_absolute_url()
    with pytest.raises(Refused, match="no such combatant"):
        talk(game, "Deceive", 9)
    assert "Make an impression" not in client_as("Thom").get(sheet).text
    met = game.do("meet", actor="Vashtiq", on=True)
    assert game.said(met, to="Thom") == f"The party meets {PUBLIC_NAME}"
    assert "Make an impression" in client_as("Thom").get(sheet).text
    assert "They believe it" in talk(game, "Deceive", 9)
    game.do("meet", actor="Vashtiq", on=False)
    with pytest.raises(Refused, match="no such combatant"):
        talk(game, "Deceive", 9)


def test_talking_moves_the_attitude_for_a_time_and_favors_follow_it(game, rival):
    game.do("meet", actor="Vashtiq", on=True)
    game.do("set_attitude", actor="Vashtiq", attitude="hostile")
    assert "refused" in talk(game, "Ask a small favor", 6)
    talk(game, "First Impression", 16)  # Three successes against 6.
    assert game["Vashtiq"].state.attitude is Attitude.NEUTRAL
    assert "granted" in talk(game, "Ask a small favor", 6)
    for expected in (Attitude.UNFRIENDLY, Attitude.HOSTILE):
        game.do("travel", days=1)
        assert game["Vashtiq"].state.attitude is expected


@pytest.mark.parametrize("role", ["Thom", "display"])
def test_the_players_learn_neither_the_name_nor_the_attitude(game, rival, client_as, role):
    game.do("meet", actor="Vashtiq", on=True)
    game.do("set_attitude", actor="Vashtiq", attitude="enemy")
    talk(game, "Make an impression", 9)
    names = ("log", "campaign_home", "table_display", *["my_sheet", "downtime", "market"] * (role == "Thom"))
    for address in (reverse(name, args=[game.campaign.pk]) for name in names):
        page = client_as(role).get(address, follow=True).text
        assert not any(secret in page for secret in (*NAME.split(), "Enemy", "Hostile", "Sleeve Dirk")), (
            address
        )
    assert "for now Hostile" in client_as("gm").get(game.campaign.get_absolute_url()).text
    assert NAME in client_as("gm").get(reverse("party", args=[game.campaign.pk])).text


def test_someone_who_was_met_is_still_hidden_in_a_fight(game, rival, client_as):
    game.do("meet", actor="Vashtiq", on=True)
    game.at = game.encounter.pk
    game.start()
    with pytest.raises(Refused, match="no such combatant"):
        talk(game, "Deceive", 9)
