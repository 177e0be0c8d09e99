"""What the map says about an attempt: its range, whom it catches, and why it can't be made."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.errors import Refused
from campaign.models import Seat
from combat.encounters.state import EncounterState
from rules.abilities.ability import Ability
from rules.abilities.schema import AT_SEVERAL, Aim
from rules.abilities.terms import Kind
from rules.actors.state import Status
from rules.map import movement, reach
from rules.map.areas import Area
from rules.map.field import Field, Token, close_foes
from rules.map.hexes import Hex
from rules.messages import Message, msg
from rules.resolution import riding
from rules.resolution.attempts import Attempt, Target

_USUAL_RADIUS = 4  # Yards, where the catalogue gives none.


def _usual_radius(ability: Ability) -> int:
    return ability.definition.radius or _USUAL_RADIUS


@dataclass(frozen=True)
class Aiming:
    """For one viewer, whose objections rest on nothing but what they may know."""

    state: EncounterState
    viewer: Seat
    field: Field
    who: str

    @classmethod
    def of(cls, state: EncounterState, viewer: Seat, who: str | None) -> "Aiming | None":
        """None without a map, and for someone who isn't on it."""
        field = state.field_for(viewer)
        return cls(state, viewer, field, who) if field and who and who in field.tokens else None

    @property
    def _whole(self) -> Field:
        assert self.state.for_rules.field
        return self.state.for_rules.field

    def yards_to(self, target: str) -> int | None:
        token = self.field.tokens.get(target)
        return self.field.tokens[self.who].yards_to(token) if token else None

    def at_its_range(self, attempt: Attempt) -> Attempt:
        """With the map's band in place of any other."""
        yards = self.yards_to(attempt.whom[0]) if len(attempt.targets) == 1 else None
        if yards is None or attempt.ability.kind is not Kind.ATTACK:
            return attempt
        actor = self.state.for_rules.actors[self.who]
        bands = {band.key for band in actor.ruleset.ranges}
        others = (boost for boost in attempt.boosts if boost.key not in bands)
        return replace(attempt, boosts=(*reach.band(actor, attempt.ability, yards), *others))

    def area(self, ability: Ability, at: Hex | None, radius: int | None) -> Area | None:
        """One that is cast on its user needs no placing."""
        center = self.field.tokens[self.who].at if ability.range == 0 and ability.definition.radius else at
        if ability.definition.aim is not Aim.AREA or not center:
            return None
        return Area(self.field.map, center, radius or _usual_radius(ability))

    def caught(self, ability: Ability, area: Area, *, also_unseen: bool = False) -> list[str]:
        actors, field = self.state.for_rules.actors, self._whole if also_unseen else self.field
        spared = self.who if ability.range == 0 or ability.kind is not Kind.SPELL else None
        return [who for who in field.inside(area) if actors[who].status is not Status.DEAD and who != spared]

    def placed(self, attempt: Attempt, at: Hex | None, radius: int | None) -> Attempt:
        """The GM may name anyone else as caught, and a player those who have no token."""
        ability = attempt.ability
        if at and at not in self.field.terrain:
            raise Refused(_("That is off the map."), "at")
        is_gm = self.viewer.is_gm
        if (at or not (is_gm and attempt.targets)) and (area := self.area(ability, at, radius)):
            named = (who for who in attempt.whom if is_gm or who not in self._whole.tokens)
            whom = dict.fromkeys((*self.caught(ability, area, also_unseen=True), *named))
            return replace(attempt, area=area, targets=tuple(map(Target, whom)))
        if ability.definition.aim is Aim.ADJACENT and not attempt.targets:
            foes = close_foes(self.field, self.state.for_rules.actors, self.who)
            return replace(attempt, targets=tuple(map(Target, foes)))
        return attempt

    def why_not_at(self, ability: Ability, target: str) -> Message | None:
        now, name = self.state.for_rules, self.state.name_for(self.viewer, self.state.actors[target])
        if target == self.who or target not in self._whole.tokens:
            return None
        if target not in self.field.tokens:
            return msg("{target} is out of sight.", target=name)
        actor, goal = now.actors[self.who], self.field.tokens[target]
        is_a_charge = (
            riding.CHARGING in actor.tags and "close" in ability.gear and not ability.is_extra_attack
        )
        return reach.why_not_reach(self.field, actor, self.who, ability, goal, name) or (
            movement.why_no_run_up(now, self.field, self.who, target) if is_a_charge else None
        )

    def why_not_there(self, ability: Ability, area: Area) -> Message | None:
        actor = self.state.for_rules.actors[self.who]
        if area.center in self.field.terrain.fog and not self.viewer.is_gm:
            return msg("That place is out of sight.")
        if reach.threads_for(actor, ability, "area", self._wider(ability, area)) is None:
            usual = _usual_radius(ability)
            return msg("{ability} has a radius of {yards} yards.", ability=ability.called, yards=usual)
        return reach.why_not_reach(
            self.field, actor, self.who, ability, Token(area.center), msg("That place")
        )

    def _wider(self, ability: Ability, area: Area) -> int:
        """Yards beyond the usual. Where the catalogue gives no radius, the GM's choice is the usual one."""
        is_ruled = self.viewer.is_gm and not ability.definition.radius
        return 0 if is_ruled else area.radius - _usual_radius(ability)

    def objections(self, attempt: Attempt, extra_threads: int) -> Iterator[Message]:
        ability = attempt.ability
        if attempt.area:
            found = [self.why_not_there(ability, attempt.area)]
        elif self.viewer.is_gm and ability.definition.aim in (*AT_SEVERAL, Aim.FOES):
            found = []  # The GM who ticks them by hand has judged it.
        else:
            found = [self.why_not_at(ability, target) for target in (*attempt.whom, *attempt.further)]
        actor = self.state.for_rules.actors[self.who]
        if extra_threads > reach.spare_threads(actor, ability):
            found.append(msg("That takes more extra threads than {name} has woven.", name=actor.name))
        return filter(None, found)

    def extra_threads(self, attempt: Attempt) -> list[str]:
        """What they must buy for it to get there."""
        ability, area, own = attempt.ability, attempt.area, self.field.tokens[self.who]
        actor = self.state.for_rules.actors[self.who]
        yards = (
            [own.yards_to(Token(area.center))] if area else [self.yards_to(one) or 0 for one in attempt.whom]
        )
        counts = (
            reach.threads_to_reach(actor, ability, max(yards, default=0)),
            reach.threads_for(actor, ability, "area", self._wider(ability, area) if area else 0),
        )
        return ["range"] * (counts[0] or 0) + ["area"] * (counts[1] or 0)
