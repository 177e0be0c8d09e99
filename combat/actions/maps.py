"""Giving a fight a map, fitting its grid, and drawing on it."""

from dataclasses import asdict
from math import dist
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from PIL import Image
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Refused
from combat.actions.inputs import HexField, fight_of, map_of, require_on
from combat.encounters.state import EncounterState
from combat.encounters.visibility import show_those_out_of_the_fog
from combat.map.ground import Ground, ground_of
from combat.map.layout import Fit
from combat.map.placement import place_newcomers
from combat.models import Map, Stroke
from combat.models.maps import MAX_LABEL, MAX_STROKES
from rules.limits import MAX_MAP_SIDE
from rules.map import terrain
from rules.map.hexes import Hex
from rules.map.terrain import Tool
from rules.messages import msg, word

_USUAL_WIDTH, _USUAL_HEIGHT = 24, 18
_MAX_POINTS = 2000
_DRAWN = {
    Tool.WALL: msg("A wall is drawn"),
    Tool.ROUGH: msg("Rough ground is drawn"),
    Tool.COVER: msg("Cover is drawn"),
    Tool.LABEL: msg("A label is written"),
    Tool.ERASE: msg("Part of the map is erased"),
    Tool.FOG: msg("Fog is drawn"),
    Tool.REVEAL: msg("Fog is lifted"),
}


def _hexes(help_text: str, *, required: bool = False) -> serializers.IntegerField:
    too_large = gettext_lazy("A map has at most {max_value} × {max_value} hexes.")
    return serializers.IntegerField(
        required=required,
        min_value=1,
        max_value=MAX_MAP_SIDE,
        error_messages={"max_value": too_large},
        help_text=help_text,
    )


class MapInput(Input):
    width = _hexes("In hexes.")
    height = _hexes("In hexes. A picture's follows from its shape.")
    picture = Id(required=False, help_text="One that was uploaded for a map.")
    like = Id(required=False, help_text="Another encounter, whose map is copied.")


@action("set_map", MapInput)
def set_map(
    act: Act,
    width: int = _USUAL_WIDTH,
    height: int = _USUAL_HEIGHT,
    picture: UUID | None = None,
    like: UUID | None = None,
) -> None:
    state, encounter = fight_of(act)
    row, strokes = Map(campaign=act.campaign, width=width, height=height), []
    if like:
        earlier = _ground_of_fight(act, like)
        row.width, row.height = earlier.terrain.width, earlier.terrain.height
        row.picture_id, row.fit, strokes = (
            earlier.row.picture_id,
            earlier.row.fit,
            earlier.terrain.as_strokes(),
        )
    elif picture:
        fit = _first_fit(act, picture, width)
        row.picture_id, row.fit, (row.width, row.height) = (
            picture,
            asdict(fit),
            _within_the_limit(fit, "width"),
        )
    act.ledger.create(row)
    act.ledger.create(
        *(Stroke(map=row, tool=one.tool, hexes=one.hexes, text=one.text, fit=row.fit) for one in strokes)
    )
    if row.picture_id or like:
        _cover_from_the_table(act, state, row)
    act.ledger.set(encounter, "map_id", row.pk, encounter.name)
    _begin_anew(act, state)
    act.title(msg("A map of {width} × {height} hexes is laid out", width=row.width, height=row.height))


def _ground_of_fight(act: Act, encounter_id: UUID) -> Ground:
    map_id = act.campaign.encounters.filter(pk=encounter_id).values_list("map", flat=True).first()
    if not map_id:
        raise Refused(_("Choose one of this campaign's fights that has a map."), "like")
    return ground_of(act.campaign, map_id)


def _first_fit(act: Act, picture_id: UUID, width: int) -> Fit:
    if not (picture := act.campaign.pictures.filter(pk=picture_id, article=None, sitter=None).first()):
        raise Refused(_("No such picture was uploaded for a map."), "picture")
    with picture.file.open("rb") as file, Image.open(file) as image:
        return Fit.across(
            max(1, min(width, MAX_MAP_SIDE * 4 * image.width // (5 * image.height))), *image.size
        )


def _within_the_limit(fit: Fit, name: str) -> tuple[int, int]:
    width, height = fit.hexes
    if min(fit.width, fit.height) < 1:
        raise Refused(_("That would leave nothing of the picture."), name)
    if max(width, height) > MAX_MAP_SIDE:
        words = _("That would make %(width)d × %(height)d hexes. A map has at most %(most)d × %(most)d.")
        raise Refused(words % {"width": width, "height": height, "most": MAX_MAP_SIDE}, name)
    return width, height


def _cover_from_the_table(act: Act, state: EncounterState, row: Map) -> None:
    """The phones would show it before the GM could draw any fog."""
    if state.is_running:
        act.ledger.create(Stroke(map=row, tool=Tool.FOG))
        act.warn(msg("The fight is running, so the map is under fog. Lift what the players may see."))


def _begin_anew(act: Act, state: EncounterState) -> None:
    place_newcomers(act, state.as_it_is_now(), everyone=True)
    show_those_out_of_the_fog(act, state)
    act.stirs_table |= state.is_running


@action("place_sides")
def place_sides(act: Act) -> None:
    _begin_anew(act, map_of(act)[0])
    act.title(msg("The sides are placed anew"))


@action("remove_map")
def remove_map(act: Act) -> None:
    state, _field = map_of(act)
    assert state.encounter
    act.ledger.set(state.encounter, "map_id", None, state.encounter.name)
    act.title(msg("The map is put away"))
    show_those_out_of_the_fog(act, state.as_it_is_now())
    act.stirs_table |= state.is_running


class FitInput(Input):
    hexes = _hexes("Between the two points, or without them, across the whole picture.", required=True)
    points = serializers.ListField(
        child=serializers.FloatField(min_value=-(10**5), max_value=10**5),
        required=False,
        min_length=4,
        max_length=4,
        help_text="x, y, x and y on the map as it is drawn, where a hex is 40 wide.",
    )


@action("fit_map", FitInput)
def fit_map(act: Act, hexes: int, points: list[float] | None = None) -> None:
    state, _field = map_of(act)
    if not (state.ground and (old := state.ground.fit)):
        raise Refused(_("This map has no picture to fit the grid to."))
    if not points:
        fit = Fit.across(hexes, old.width, old.height)
    elif dist(one := (points[0], points[1]), other := (points[2], points[3])) >= 1:
        fit = old.through(one, other, hexes)
    else:
        raise Refused(_("Click two different points."), "points")
    width, height = _within_the_limit(fit, "hexes")
    row, had_fog = Map.objects.get(pk=state.ground.row.pk), bool(state.ground.terrain.fog)
    for name, value in {"fit": asdict(fit), "width": width, "height": height}.items():
        act.ledger.set(row, name, value, word("The map"))
    if had_fog:
        act.warn(msg("The grid has moved, so the whole map is under fog again."))
    _begin_anew(act, state)
    act.title(msg("The grid is fitted: {width} × {height} hexes", width=width, height=height))


class DrawInput(Input):
    tool = serializers.ChoiceField([tool.value for tool in Tool])
    hexes = serializers.ListField(
        child=HexField(),
        required=False,
        max_length=_MAX_POINTS,
        help_text="Those that the brush goes through.",
    )
    everywhere = serializers.BooleanField(required=False)
    brush = serializers.IntegerField(
        required=False, min_value=0, max_value=5, help_text="Its radius in hexes."
    )
    text = serializers.CharField(required=False, allow_blank=True, max_length=MAX_LABEL)


@action("draw", DrawInput)
def draw(
    act: Act,
    tool: str,
    hexes: list[Hex] | None = None,
    everywhere: bool = False,
    brush: int = 0,
    text: str = "",
) -> None:
    state, field = map_of(act)
    kind, points = Tool(tool), [require_on(field, at, "hexes") for at in hexes or ()]
    if kind is Tool.LABEL and not text:
        raise Refused(_("Type the label's text first."), "text")
    if not points and (kind is Tool.LABEL or not everywhere):
        raise Refused(_("Choose the hexes to draw on."), "hexes")
    if Stroke.objects.unarchived().filter(map=UUID(field.map)).count() >= MAX_STROKES:
        words = _("A map holds %(most)d strokes. Using it again in another fight merges them.")
        raise Refused(words % {"most": MAX_STROKES})
    if kind is Tool.LABEL:
        stroke = Stroke(hexes=points[:1], text=text)
    else:
        stroke = Stroke(hexes=None if everywhere else terrain.brushed(field.terrain, points, brush))
    assert state.ground
    stroke.map_id, stroke.tool, stroke.fit = UUID(field.map), kind, state.ground.row.fit
    act.ledger.create(stroke)
    act.title(_DRAWN[kind])
    if state.is_running and (ground := state.as_it_is_now().ground):
        act.stirs_table |= ground.terrain.known != field.terrain.known
        show_those_out_of_the_fog(act, state)
