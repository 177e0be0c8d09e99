"""A map's stored rows as the rules' terrain, and as a drawing for each audience."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

import msgspec
from django.template.loader import render_to_string

from campaign.cache.values import cached_value
from campaign.cache.versions import version_of
from campaign.models import Campaign
from combat.map import layout
from combat.map.layout import Fit
from combat.models import Map
from rules.map.hexes import Hex
from rules.map.terrain import Stroke, Terrain, Tool, drawn


@dataclass(frozen=True)
class Drawing:
    """The versions go into addresses, so they follow from nothing but what this audience sees."""

    svg: str
    version: str
    picture_version: str


@dataclass(frozen=True, eq=False)
class Ground:
    row: Map
    terrain: Terrain

    @cached_property
    def fit(self) -> Fit | None:
        return msgspec.convert(self.row.fit, Fit) if self.row.picture_id and self.row.fit else None

    @cached_property
    def _for_gm(self) -> Drawing:
        return self._drawing(self.terrain, for_gm=True)

    @cached_property
    def _for_the_table(self) -> Drawing:
        return self._drawing(self.terrain.known, for_gm=False)

    def drawing(self, *, for_gm: bool) -> Drawing:
        return self._for_gm if for_gm else self._for_the_table

    def _drawing(self, terrain: Terrain, *, for_gm: bool) -> Drawing:
        kinds = (Tool.ROUGH, Tool.COVER, Tool.WALL)
        paths = {
            kind.value: layout.path(at for at, tool in terrain.ground.items() if tool is kind)
            for kind in kinds
        }
        fog = layout.path(terrain.fog)
        context = {
            "extent": layout.extent(terrain.width, terrain.height),
            "scale": layout.SCALE,
            "labels": [(*layout.center(at), text) for at, text in sorted(terrain.labels.items())],
            "fog": fog,
            "for_gm": for_gm,
        }
        svg = render_to_string("combat/map/terrain.svg", context | paths)
        masked_by = "" if for_gm else f"{self.fit} {fog}"
        return Drawing(svg, version_of(svg), version_of(f"{self.row.picture_id} {masked_by}"))


def ground_of(campaign: Campaign, map_id: UUID) -> Ground:
    return cached_value(campaign, (_load, map_id), lambda: _load(map_id))


def _load(map_id: UUID) -> Ground:
    row = Map.objects.get(pk=map_id)
    stored = row.strokes.unarchived().values_list("tool", "hexes", "text", "fit")
    strokes = (
        _stroke(Tool(tool), hexes, text, has_slipped=fit != row.fit) for tool, hexes, text, fit in stored
    )
    return Ground(row, drawn(row.width, row.height, strokes))


def _stroke(tool: Tool, hexes: object, text: str, *, has_slipped: bool) -> Stroke:
    """Once the picture has moved under the grid, patches of fog no longer cover what they were meant to."""
    if has_slipped and tool in (Tool.FOG, Tool.REVEAL) and hexes is not None:
        return Stroke(Tool.FOG, None)
    return Stroke(tool, msgspec.convert(hexes, list[Hex] | None), text)
