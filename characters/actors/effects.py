"""A running effect as a viewer may see it: what it does, who caused it, and when it ends."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.log.messages import term, worded
from characters.actors.actor import Actor
from rules.abilities.conditions import WEAPON, foe_named_by
from rules.abilities.effects import Effect, alike, as_one
from rules.abilities.summary import effect_in_words
from rules.downtime.time import MINUTE, span
from rules.messages import Message, Text, msg, name_of
from rules.resolution.costs import is_a_spent_mark

_TOLD_IN_ROUNDS = 5 * MINUTE
Naming = Callable[[str], str | None]  # By an actor's id. None for one that the reader doesn't know of.


@dataclass(frozen=True)
class ShownEffect:
    id: str
    name: str
    does: str
    caused_by: str
    ends: str


def _nobody(who: str) -> None:
    return None


def shown_effects(bearer: Actor, round: int, *, for_gm: bool, name: Naming = _nobody) -> list[ShownEffect]:
    """`round` is that of the running fight, or 0. On a creature, an amount could be its defense."""
    if not bearer.effect_rows:
        return []
    rows = {str(row.pk): row for row in bearer.effects}
    return [
        ShownEffect(
            id=effect.id,
            name=_name(effect, for_gm=for_gm),
            does=worded(what_it_does(effect, bearer, name, for_gm=for_gm)) if for_gm or bearer.owner else "",
            caused_by=_cause(rows[effect.id].caused_by if for_gm else rows[effect.id].publicly_caused_by),
            ends=worded(ending(effect, bearer, round)),
        )
        for effect in map(as_one, alike(bearer.state.effects))
        if for_gm or not is_secret(effect, name)
    ]


def _name(effect: Effect, *, for_gm: bool) -> str:
    if is_a_spent_mark(effect):
        return worded(msg("{charm} (spent)", charm=name_of(effect.name)))
    shown = term(effect.name)
    return f"{shown} ({term(effect.true_name)})" if for_gm and effect.true_name else shown


def is_secret(effect: Effect, name: Naming) -> bool:
    """A bonus against one foe would tell a player that it is there."""
    foes = (foe_named_by(condition) for part in effect.parts for condition in part.when)
    return effect.secret or any(foe and not name(foe) for foe in foes)


def what_it_does(effect: Effect, bearer: Actor, name: Naming, *, for_gm: bool) -> Text:
    weapons = {f"{WEAPON}{weapon.id}": weapon.name for weapon in bearer.profile.weapons}

    def named(tag: str) -> str | None:
        return name(foe) if (foe := foe_named_by(tag)) else weapons.get(tag)

    return effect_in_words(effect, bearer.campaign.rules, named, in_full=for_gm)


def ending(effect: Effect, bearer: Actor, round: int) -> Message:
    if effect.last_round:
        return msg("through round {round}", round=effect.last_round)
    if effect.wound:
        return msg("until the wound heals")
    if is_a_spent_mark(effect):
        return msg("until recharged")
    if effect.due:
        return msg("until it has run its course")
    if effect.ends_at is None:
        return msg("until used") if effect.once else msg("until ended")
    seconds = effect.ends_at - bearer.campaign.clock
    if round and seconds <= _TOLD_IN_ROUNDS:
        return msg(
            "through round {round}", round=round + (seconds - 1) // bearer.campaign.rules.round_seconds
        )
    return msg("for {span}", span=span(seconds))


def _cause(stored: str) -> str:
    """Any other is someone's name."""
    return term(stored) if stored == "the GM" else stored
