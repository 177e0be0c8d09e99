"""The buttons for whom, or what, an ability can be used on."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.language.names import named
from campaign.log.messages import term
from campaign.models import Seat
from characters.actors.actor import Actor
from combat.display.moves import Choice
from combat.display.roster import health_for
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


@dataclass(frozen=True)
class Mark:
    """One button: a target, or a thing that someone holds."""

    target: str
    label: str
    subject: str = ""
    note: str = ""
    likely: bool = True
    is_out_of_reach: bool = False
    is_placed: bool = False
    dice: str = ""  # Where they are not those on the move's tile.


def marks_for(
    state: EncounterState, viewer: Seat, actor: Actor | None, ability: Ability, shown: Choice | None = None
) -> list[Mark]:
    aim = ability.definition.aim
    if actor and aim in AT_THINGS:
        return [
            Mark(
                one.who,
                _thing_called(one.name, aim),
                one.thing,
                ""
                if aim in (Aim.MATRIX, Aim.SPELL, Aim.SPIRIT)
                else state.name_for(viewer, state.actors[one.who]),
            )
            for one in targets.things(state, viewer, actor, ability)
        ]
    if actor and aim is Aim.SELF:
        return []
    known: dict[object, tuple[str, str]] = {}
    aiming = Aiming.of(state, viewer, actor.id if actor else None)
    # Without a bonus against one foe, numbered copies in the same state have the same odds.
    is_even = not (
        actor
        and (
            state[actor].left_on(ability)
            or (shown and shown.boosts)
            or any(part.when for _name, part in state[actor].parts)
        )
    )

    def at(target: Actor) -> Attempt:
        assert actor
        ticked = shown.boosts if shown else None
        attempt = Attempt(ability, actor.id, (Target(target.id),), boosts=ticked or ())
        attempt = aiming.at_its_range(attempt) if aiming else attempt
        return with_those_left_on(state.for_rules, attempt, plain=ticked is not None)

    def figures(target: Actor) -> tuple[str, str]:
        """The odds, and the dice if they differ."""
        now, attempt = state[target], at(target)
        boosts = tuple(boost.key for boost in attempt.boosts)
        alike = (id(now.profile), now.parts, now.tags, boosts) if is_even else target.id
        if alike not in known:
            # Odds would give a player the target's numbers away.
            has_odds = viewer.is_gm and ability.definition.against in DEFENSES and now.can_act
            pool = first_pool(state.for_rules, attempt) if shown and shown.pool else None
            is_other = pool and shown and shown.pool and _dice(pool) != _dice(shown.pool)
            known[alike] = _odds(state, attempt) if has_odds else "", _dice(pool) if pool and is_other else ""
        return known[alike]

    def mark(target: Actor) -> Mark:
        name, likely = state.name_for(viewer, target), _likely(state, actor, target, ability)
        yards = aiming.yards_to(target.id) if aiming else None
        if aiming and likely and aim not in AT_SEVERAL and aiming.why_not_at(ability, target.id):
            away = _("out of sight") if yards is None else _("%(yards)d yd away") % {"yards": yards}
            return Mark(target.id, name, note=away, is_out_of_reach=True)
        odds, dice = figures(target) if actor and aim not in AT_SEVERAL else ("", "")
        note = odds or term(health_for(state, viewer, target))
        return Mark(target.id, name, note=note, likely=likely, is_placed=yards is not None, dice=dice)

    return [
        mark(who)
        for who in targets.within_reach(state, viewer, actor)
        if (who is not actor or aim is not Aim.FOE)
        and (aim is not Aim.ADJACENT or _likely(state, actor, who, ability))
    ]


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
