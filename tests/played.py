"""A campaign in the middle of an evening, with something in most tables. Every roll is typed."""

from uuid import uuid4

from django.test import Client
from django.urls import reverse

from campaign.actions.registry import perform
from campaign.campaigns import start_campaign
from characters.models import FreeSheet, Potion, ThreadItem
from combat.deleted import delete_creatures
from rules.editions.rulesets import AGE_OF_LEGEND
from tests.factories import SeatFactory
from tests.game import Game
from tests.journal import picture_file, write

WHISPER = "The lantern is lying — “Ñ”, 龍"


def play():
    game = Game()
    game.do("begin_night")
    game.article = _write_with_a_picture(game)
    _play_from_the_journal(game)
    _lay_out_a_map(game)
    game.start("Thom")
    game.do("attack", actor="Targ", target="Ghoul 1", rolls={"attack": 13, "damage": 14, "knockdown": 2})
    game.do("undo", entry=game.do("damage", target="Ardis", amount=3).pk)
    game.wound = game.do("damage", target="Thom", amount=4)
    game.do("condition", target="Ghoul 2", name="Soaked", rounds=3)
    game.do("whisper", to=game.seat("Ardis").pk, text=WHISPER)
    game.do("request_test", test="Perception", difficulty=6)
    game.do("attack", actor="Ghoul 2", target="Thom", rolls={"attack": 11})  # It waits for his dodge.
    Potion.objects.create(character=game["Thom"].character, name="Booster")
    ThreadItem.objects.create(character=game["Thom"].character, name="Lantern of Parlainth")
    delete_creatures(game.campaign.creatures.filter(name="Weeping Mask"))
    return game


def _client(game):
    gm = Client(headers={"host": "localhost"})
    gm.force_login(game.gm.user)
    return gm


def _lay_out_a_map(game):
    gm = _client(game)
    gm.post(reverse("upload_map", args=[game.encounter.pk]), {"picture": picture_file()})
    game.do("draw", tool="label", hexes=[[1, 1]], text="The well")
    game.do("draw", tool="fog", hexes=[[15, 0]])
    gm.post(reverse("ping", args=[game.encounter.pk]), {"at": "2,2"})


def _play_from_the_journal(game):
    gm = _client(game)
    write(gm, game, "The flood", kind="adventure", tags="water")
    chapter = write(gm, game, "The cellar", "[[find: Wet rope]]", kind="chapter", parent="The flood")
    game.do("press", article=chapter.pk, button="find: Wet rope")
    table = write(gm, game, "Noises", "Dripping", kind="table")
    game.do("roll_table", table=table.pk)


def _write_with_a_picture(game):
    readers = [game.seat("Thom").pk]
    return write(
        _client(game),
        game,
        "The map",
        "See [[Vorka]].",
        audience="chosen",
        readers=readers,
        readers_edit="on",
        pictures=[picture_file()],
    )


def play_without_steps(owner):
    gm = start_campaign(owner, "An Age of Legend", AGE_OF_LEGEND.key)
    sheet = FreeSheet.objects.create(seat=SeatFactory(campaign=gm.campaign), name="Wren")
    perform(gm, {"action_id": uuid4(), "type": "open_scene", "name": "The ferry"})
    return sheet
