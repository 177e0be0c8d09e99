"""Opening a scene, and going round its turn list."""

from uuid import UUID

from django.utils.translation import gettext, gettext_lazy
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused
from characters.age_of_legend.scenes import Stage, sheets_in
from characters.models import FreeScene, FreeSheet, FreeTurn
from characters.models.age_of_legend import MAX_TEXT
from rules.limits import MAX_COMBATANTS
from rules.messages import msg


class OpenSceneInput(Input):
    name = serializers.CharField(
        max_length=100, error_messages={"blank": gettext_lazy("Give the scene a name.")}
    )
    description = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT)


class EnterSceneInput(Input):
    name = serializers.CharField(required=False, allow_blank=True, max_length=100)
    sheet = Id(required=False, help_text="A hero, in place of a name.")


class PlaceInput(Input):
    turn = Id()


class PassTurnInput(Input):
    seen = serializers.CharField(required=False, max_length=100, help_text="A stale moment is refused.")


class FreeSheetInput(Input):
    sheet = Id()


@action("open_scene", OpenSceneInput)
def open_scene(act: Act, name: str, description: str = "") -> None:
    if act.rules.uses_steps:
        raise Refused(gettext("This campaign uses steps, so it has encounters in place of scenes."))
    stage = Stage(act.campaign)
    if stage.scene:
        act.ledger.set(stage.scene, "ended", True, stage.scene.name)
    scene = FreeScene(campaign=act.campaign, name=name, description=description)
    act.ledger.create(scene)
    act.ledger.create(*(FreeTurn(scene=scene, sheet=sheet, place=n) for n, sheet in enumerate(stage.sheets)))
    act.announce(msg("A new scene: {scene}", scene=name))
    if description:
        act.tell(description)


@action("end_scene")
def end_scene(act: Act) -> None:
    _, scene = _running(act)
    act.ledger.set(scene, "ended", True, scene.name)
    act.announce(msg("The scene ends: {scene}", scene=str(scene)))


@action("enter_scene", EnterSceneInput)
def enter_scene(act: Act, name: str = "", sheet: UUID | None = None) -> None:
    stage, scene = _running(act)
    hero = _sheet(act, sheet) if sheet else None
    if hero and hero not in stage.absent:
        raise Conflict(gettext("%(hero)s is in the scene already.") % {"hero": hero}, "sheet")
    if not hero and not name:
        raise Refused(gettext("Name who enters."), "name")
    if len(stage.turns) >= MAX_COMBATANTS:
        raise Refused(gettext("A scene holds at most %(most)d.") % {"most": MAX_COMBATANTS}, "name")
    last = max((turn.place for turn in stage.turns), default=0)
    turn = FreeTurn(scene=scene, sheet=hero, name="" if hero else name, place=last + 1)
    act.ledger.create(turn)
    act.announce(msg("{name} enters the scene", name=str(turn)))


@action("leave_scene", PlaceInput)
def leave_scene(act: Act, turn: UUID) -> None:
    stage, scene = _running(act)
    leaving = _turn(stage, turn)
    act.ledger.archive(leaving)
    if stage.waiting == [leaving] and len(stage.turns) > 1:
        _next_round(act, scene)
        act.announce(
            msg("{name} leaves the scene, and round {round} begins", name=str(leaving), round=scene.round)
        )
    else:
        act.announce(msg("{name} leaves the scene", name=str(leaving)))


@action("move_up", PlaceInput)
def move_up(act: Act, turn: UUID) -> None:
    stage, _ = _running(act)
    moving = _turn(stage, turn)
    order, index = list(stage.turns), stage.turns.index(moving)
    if not index:
        raise Refused(gettext("%(name)s is first already.") % {"name": moving}, "turn")
    act.announce(msg("{name} goes before {other}", name=str(moving), other=str(order[index - 1])))
    order.insert(index - 1, order.pop(index))
    for place, each in enumerate(order):
        act.ledger.set(each, "place", place, str(each))


@action("pass_turn", PassTurnInput, for_players=True)
def pass_turn(act: Act, seen: str = "") -> None:
    stage, scene = _running(act)
    if seen and seen != stage.moment:
        raise Conflict(gettext("Not done: the turn has moved on since you looked."), "seen")
    if not act.seat.is_gm and not stage.is_turn_of(act.seat):
        raise Refused(gettext("It isn't your turn."))
    if not stage.turns:
        raise Refused(gettext("Nobody is in the scene."))
    if active := stage.active:
        act.ledger.set(active, "acted_in", scene.round, str(active))
    if stage.waiting:
        act.announce(msg("{name}'s turn ends", name=str(active)))
        return
    _next_round(act, scene)
    if active:
        act.announce(msg("{name}'s turn ends, and round {round} begins", name=str(active), round=scene.round))
    else:  # An undo can take away the only one who had yet to act.
        act.announce(msg("The round ends, and round {round} begins", round=scene.round))


@action("retire_sheet", FreeSheetInput)
def retire_sheet(act: Act, sheet: UUID) -> None:
    hero = _sheet(act, sheet)
    act.announce(msg("{hero} leaves the party", hero=str(hero)))
    act.ledger.archive(hero)


def _next_round(act: Act, scene: FreeScene) -> None:
    act.ledger.add(scene, "round", 1, scene.name)


def _running(act: Act) -> tuple[Stage, FreeScene]:
    stage = Stage(act.campaign)
    if not stage.scene:
        raise Conflict(gettext("No scene is running."))
    return stage, stage.scene


def _turn(stage: Stage, turn_id: UUID) -> FreeTurn:
    for turn in stage.turns:
        if turn.pk == turn_id:
            return turn
    raise Conflict(gettext("They are not in the scene."), "turn")


def _sheet(act: Act, sheet_id: UUID) -> FreeSheet:
    if sheet := sheets_in(act.campaign).filter(pk=sheet_id).first():
        return sheet
    raise Refused(gettext("There is no such hero in this campaign."), "sheet")
