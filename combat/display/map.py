"""The map on a page, for one viewer. The browser only draws what it is given here."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from rest_framework.exceptions import ValidationError

from campaign.cache.values import cached, cached_value
from campaign.log.messages import term, worded
from campaign.models import Campaign, Seat
from characters.actors.actor import Actor
from combat.actions.inputs import HexField
from combat.display.roster import Row
from combat.display.tokens import ShownToken, public_tokens, shown_tokens
from combat.encounters.state import EncounterState
from combat.map import layout
from combat.map.aim import Aiming
from combat.map.layout import Point
from combat.map.turns import why_not_its_turn
from combat.models import Ping
from rules.abilities.ability import Ability
from rules.limits import MAX_RADIUS
from rules.map import movement
from rules.map.areas import Area
from rules.map.field import Field, Token
from rules.map.hexes import Hex

_PING_LASTS = timedelta(seconds=6)


@dataclass(frozen=True)
class Stride:
    """How far the open panel's actor can still go."""

    left: movement.Allowance
    walking: str = ""
    running: str = ""


@dataclass(frozen=True)
class ShownArea:
    name: str
    area: Area
    path: str
    center: Point
    names: tuple[str, ...] = ()  # Of those whom it catches.
    objection: str = ""

    @property
    def at(self) -> str:
        return ",".join(map(str, self.area.center))


@dataclass(frozen=True)
class Measure:
    start: Point
    end: Point
    yards: int
    is_clear: bool


class MapView:
    scale = layout.SCALE

    def __init__(
        self,
        state: EncounterState,
        viewer: Seat,
        field: Field,
        rows: list[Row],
        chosen: Mapping[str, str],
        actor: Actor | None = None,
    ) -> None:
        assert state.encounter
        assert state.ground
        self._state, self._viewer, self._field, self._rows, self._chosen, self._actor = (
            state,
            viewer,
            field,
            rows,
            chosen,
            actor,
        )
        self.id, self.encounter_id, self.fit = field.map, state.encounter.pk, state.ground.fit
        self.drawing = state.ground.drawing(for_gm=viewer.is_gm)
        self.width, self.height = field.terrain.width, field.terrain.height
        self.extent = layout.extent(self.width, self.height)

    def _address(self, name: str, version: str) -> str:
        return reverse(
            f"gm_{name}" if self._viewer.is_gm else name, args=[self.encounter_id], query={"v": version}
        )

    @property
    def terrain_address(self) -> str:
        return self._address("terrain", self.drawing.version)

    @property
    def picture_address(self) -> str:
        return self._address("map_picture", self.drawing.picture_version)

    @cached_property
    def tokens(self) -> tuple[ShownToken, ...]:
        state = self._state
        return (
            shown_tokens(state, self._field, self._rows) if self._viewer.is_gm else state.once(public_tokens)
        )

    @property
    def token_rows(self) -> list[Row]:
        return [token.row for token in self.tokens]

    @property
    def own_token(self) -> Token | None:
        return self._field.tokens.get(self._actor.id) if self._actor else None

    @property
    def can_fly(self) -> bool:
        now = self._state.for_rules
        return bool(self._actor and now.actors[movement.carrier(now, self._actor.id)].profile.flight)

    @cached_property
    def stride(self) -> Stride | None:
        state, actor = self._state, self._actor
        is_up = actor and state.is_running and not why_not_its_turn(state, actor)
        return state.once(_stride_of, actor) if is_up else None

    def _shown(self, name: str, area: Area) -> ShownArea:
        def outline() -> str:
            unseen = () if self._viewer.is_gm else self._field.terrain.fog
            return layout.path(at for at in self._field.hexes_of(area) if at not in unseen)

        path = cached_value(self._viewer.campaign, (ShownArea, self.drawing.version, area), outline)
        return ShownArea(name, area, path, layout.center(area.center))

    @property
    def zones(self) -> list[ShownArea]:
        """The players know of those whose caster they know, and whose middle they see."""
        is_gm, fog = self._viewer.is_gm, self._field.terrain.fog
        return [
            self._shown(term(effect.name), effect.area)
            for actor in self._state.for_rules.actors.values()
            for effect in actor.effects
            if effect.area
            and effect.area.map == self.id
            and (is_gm or (actor.visible and not effect.secret and effect.area.center not in fog))
        ]

    def _hexes(self, name: str) -> list[Hex]:
        """As the page sent them back. They can be left from a map that has since changed."""
        with suppress(ValidationError):
            hexes = [HexField().to_internal_value(one) for one in self._chosen.get(name, "").split()[:2]]
            return hexes if all(at in self._field.terrain for at in hexes) else []
        return []

    def preview(self, ability: Ability) -> ShownArea | None:
        state, radius = self._state, self._chosen.get("wide", "")[:3]
        aiming = Aiming.of(state, self._viewer, self._actor.id if self._actor else None)
        yards = min(int(radius), MAX_RADIUS) if radius.isdecimal() else None
        if not (aiming and (area := aiming.area(ability, next(iter(self._hexes("area")), None), yards))):
            return None
        caught, shown = aiming.caught(ability, area), self._shown(worded(ability.called), area)
        names = tuple(state.name_for(self._viewer, state.actors[who]) for who in caught)
        objection = worded(aiming.why_not_there(ability, area))
        return ShownArea(shown.name, area, shown.path, shown.center, names, objection)

    @property
    def measure(self) -> Measure | None:
        if len(ends := self._hexes("measure")) < 2:
            return None
        yards, is_clear = Token(ends[0]).yards_to(Token(ends[1])), self._field.terrain.is_clear(*ends)
        return Measure(layout.center(ends[0]), layout.center(ends[1]), yards, is_clear)

    @cached_property
    def ping(self) -> tuple[Ping, Point] | None:
        ping = _last_ping(self._viewer.campaign, UUID(self.id))
        is_new = ping and timezone.now() - ping.at < _PING_LASTS
        return (ping, layout.center((ping.column, ping.row))) if ping and is_new else None


def _stride_of(state: EncounterState, actor: Actor) -> Stride | None:
    now, field = state.for_rules, state.field_to_cross(actor)
    if not (field and actor.id in field.tokens):
        return Stride(movement.Allowance(None, None))
    if movement.why_not_move(now, field, actor.id):
        return None
    field = movement.from_the_start(field, actor.id)
    token = field.tokens[actor.id]
    left = movement.allowance(now.actors[movement.carrier(now, actor.id)], token)
    if left.walking is None:
        return Stride(left)
    costs = movement.costs(now, field, actor.id, left.running, flying=token.height > 0)
    near = [at for at, yards in costs.items() if yards <= left.walking]
    return Stride(left, layout.path(near), layout.path(costs.keys() - near))


@cached
def _last_ping(campaign: Campaign, map_id: UUID) -> Ping | None:
    return Ping.objects.filter(map=map_id).first()
