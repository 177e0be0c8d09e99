import re

from django.urls import reverse

from tests.game import Game
from tests.veterans import make_veterans

PLACES = {
    "Thom": (5, 5),
    "Me'gana": (5, 8),
    "Ardis": (2, 5),
    "Targ": (2, 8),
    "Ghoul 1": (6, 5),
    "Ghoul 2": (12, 5),
    "Ghoul 3": (13, 5),
    "Fen Viper": (28, 5),
    "Lurker": (7, 8),
}


def on_a_map(game=None):
    """The seventh-circle party on a blank field of 40 × 20."""
    game = make_veterans(game or Game())
    game.do("remove", target="Gloom")
    game.do("set_map", width=40, height=20)
    for name, at in PLACES.items():
        game.do("move", actor=name, to=at)
    return game


def position(game, name):
    token = game.state.for_rules.field.tokens.get(game[name].id)
    return token and token.at


def seen_by_thom(game, client_as):
    """All that his phone, the display and the API are sent."""
    client, fight = client_as("Thom"), game.encounter.pk
    paths = (
        game["Thom"].character.get_absolute_url(),
        reverse("table_display", args=[game.campaign.pk]),
        reverse("terrain", args=[fight]),
        reverse("log", args=[game.campaign.pk]),
        f"/api/encounters/{fight}/",
    )
    replies = [client.get(path, headers={"HX-Request": "true"}) for path in paths]
    assert all(reply.status_code == 200 for reply in replies)
    return [re.sub(r'(action_id|csrfmiddlewaretoken)" value="[^"]*"', "", reply.text) for reply in replies]


def fog(game, *names):
    game.do("draw", tool="fog", hexes=[position(game, name) for name in names])
