"""The buttons for whom, or what, an ability can be used on."""

from functools import cached_property

from django.utils.translation import gettext as _
from msgspec import Struct

from campaign.language.names import named
from campaign.log.messages import term
from campaign.models import Seat
from characters.actors.actor import Actor
from combat.display.moves import Choice
from combat.encounters import targets
from combat.encounters.state import EncounterState
from combat.map.aim import Aiming
from rules.abilities.ability import Ability
from rules.abilities.conditions import OWN_ANIMAL
from rules.abilities.schema import AT_SEVERAL, AT_THINGS, DEFENSES, Aim
from rules.dice.modifiers import signed
from rules.dice.rolls import Pool
from rules.resolution.attempts import Attempt, Target
from rules.resolution.chances import chances, first_pool
from rules.resolution.extra_attacks import why_no_opening
from rules.resolution.legality import with_those_left_on


class Mark(Struct, frozen=True, cache_hash=True):
    """One button: a target, or a thing that someone holds."""

    target: str
    label: str
    subject: str = ""
    note: str = ""
    likely: bool = True
    is_out_of_reach: bool = False
    is_placed: bool = False
    dice: str = ""  # Where they are not those on the move's tile.


class Marks:
    """The buttons for one move. Odds are costly, so those that start folded away get theirs on asking."""

    def __init__(
        self,
        state: EncounterState,
        viewer: Seat,
        actor: Actor | None,
        ability: Ability,
        shown: Choice | None = None,
    ) -> None:
        self._state, self._viewer, self._actor = state, viewer, actor
        self._ability, self._shown, self._aim = ability, shown, ability.definition.aim
        self._aiming = Aiming.of(state, viewer, actor.id if actor else None)
        self._known: dict[object, tuple[str, str]] = {}

    @cached_property
    def all(self) -> list[Mark]:
        return self._things + [self._mark(*pair) for pair in self._targets]

    @cached_property
    def likely(self) -> list[Mark]:
        return self._things + [self._mark(who, is_likely) for who, is_likely in self._targets if is_likely]

    @property
    def others(self) -> list[Mark]:
        return [mark for mark in self.all if not mark.likely]

    @property
    def unfolds_others(self) -> bool:
        """With no likely one. But in a fight, friends never take the place of the last foe's button."""
        return not (self.likely or (self._aim is Aim.FOE and self._state.is_running))

    @cached_property
    def _things(self) -> list[Mark]:
        state, viewer, aim = self._state, self._viewer, self._aim
        if not (self._actor and aim in AT_THINGS):
            return []
        is_own = aim in (Aim.MATRIX, Aim.SPELL, Aim.SPIRIT)
        return [
            Mark(
                one.who,
                _thing_called(one.name, aim),
                one.thing,
                "" if is_own else state.name_for(viewer, state.actors[one.who]),
            )
            for one in targets.things(state, viewer, self._actor, self._ability)
        ]

    @cached_property
    def _targets(self) -> list[tuple[Actor, bool]]:
        """With whether each is a likely one."""
        state, actor, aim = self._state, self._actor, self._aim
        if actor and (aim in AT_THINGS or aim is Aim.SELF):
            return []
        near = targets.within_reach(state, self._viewer, actor)
        pairs = ((who, _likely(state, actor, who, self._ability)) for who in near)
        return [
            (who, is_likely)
            for who, is_likely in pairs
            if (who is not actor or aim is not Aim.FOE) and (is_likely or aim is not Aim.ADJACENT)
        ]

    def _mark(self, target: Actor, likely: bool) -> Mark:
        state, aiming, is_alone = self._state, self._aiming, self._aim not in AT_SEVERAL
        name, yards = state.name_for(self._viewer, target), aiming.yards_to(target.id) if aiming else None
        if aiming and likely and is_alone and aiming.why_not_at(self._ability, target.id):
            away = _("out of sight") if yards is None else _("%(yards)d yd away") % {"yards": yards}
            return Mark(target.id, name, note=away, is_out_of_reach=True)
        odds, dice = self._figures(self._actor, target) if self._actor and is_alone else ("", "")
        note = odds or term(state[target].health_in_words)
        return Mark(target.id, name, note=note, likely=likely, is_placed=yards is not None, dice=dice)

    @cached_property
    def _is_even(self) -> bool:
        """Without a bonus against one foe, numbered copies in the same state have the same odds."""
        assert self._actor
        now, ticked = self._state[self._actor], self._shown and self._shown.boosts
        return not (now.left_on(self._ability) or ticked or any(part.when for _name, part in now.parts))

    def _attempt(self, actor: Actor, target: Actor) -> Attempt:
        ticked = self._shown.boosts if self._shown else None
        attempt = Attempt(self._ability, actor.id, (Target(target.id),), boosts=ticked or ())
        attempt = self._aiming.at_its_range(attempt) if self._aiming else attempt
        return with_those_left_on(self._state.for_rules, attempt, plain=ticked is not None)

    def _figures(self, actor: Actor, target: Actor) -> tuple[str, str]:
        """The odds, and the dice if they differ from those on the move's tile."""
        state, usual = self._state, self._shown.pool if self._shown else None
        now, attempt = state[target], self._attempt(actor, target)
        boosts = tuple(boost.key for boost in attempt.boosts)
        alike = (id(now.profile), now.parts, now.tags, boosts) if self._is_even else target.id
        if alike not in self._known:
            # Odds would give a player the target's numbers away.
            has_odds = self._viewer.is_gm and self._ability.definition.against in DEFENSES and now.can_act
            pool = first_pool(state.for_rules, attempt) if usual else None
            dice = _dice(pool) if pool and usual and _dice(pool) != _dice(usual) else ""
            self._known[alike] = _odds(state, attempt) if has_odds else "", dice
        return self._known[alike]


def _thing_called(name: str, aim: Aim) -> str:
    if aim is Aim.SPIRIT:
        return name
    return term(name) if aim is Aim.EFFECT else named(name)


def _likely(state: EncounterState, actor: Actor | None, target: Actor, ability: Ability) -> bool:
    aim = ability.definition.aim
    if actor and OWN_ANIMAL in ability.definition.when:
        return target.id in state.for_rules.animals_of(actor.id)
    if aim is Aim.ANYONE and ability.is_social and any(map(state.is_met, state.actors.values())):
        return state.is_met(target) is not bool(actor and state.is_met(actor))
    if not actor or aim is Aim.ANYONE:
        return True
    if ability.granted and why_no_opening(state.for_rules, actor.id, ability, target.id):
        return False
    same_side = state.side(actor) == state.side(target)
    return same_side if aim is Aim.ALLY else not same_side and state[target].can_act


def _dice(pool: Pool) -> str:
    return f"{pool} ({signed(pool.result_modifier)})" if pool.result_modifier else str(pool)


def _odds(state: EncounterState, attempt: Attempt) -> str:
    if not (odds := chances(state.for_rules, attempt)):
        return ""
    hit = f"{odds.hit:.0%}"
    if odds.wound is None:
        return _("hit %(hit)s") % {"hit": hit}
    return _("hit %(hit)s · wound %(wound)s") % {"hit": hit, "wound": f"{odds.wound:.0%}"}
