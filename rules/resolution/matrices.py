"""Putting spells into matrices."""

from collections.abc import Iterator, Mapping

from rules.abilities.ability import Ability
from rules.abilities.effects import Effect
from rules.actors.state import ActorState
from rules.messages import Message, msg, name_of
from rules.resolution.events import Attuned, Ended, Event, Noted, ThreadsLost


def attuned(actor: ActorState, who: str, spells: Mapping[str, str]) -> Iterator[Event]:
    """Threads are woven into a matrix, and go when their spell leaves it."""
    yield Attuned(
        who, tuple((matrix.id, spells[matrix.id]) for matrix in actor.matrices if matrix.id in spells)
    )
    yield from (Ended(who, effect, quietly=True) for effect in actor.effects if _is_reattuning(effect))
    held = {spells.get(matrix.id, matrix.holds) for matrix in actor.matrices}
    yield from (
        ThreadsLost(who, matrix.holds) for matrix in actor.matrices if matrix.holds not in {"", *held}
    )


def _is_reattuning(effect: Effect) -> bool:
    return any(part.what == "reattuning" for part in effect.parts)


def given_up(actor: ActorState, who: str, instead: Ability | None = None) -> Iterator[Event]:
    """Whoever has failed to reattune must go on trying, or lose what every matrix holds."""
    goes_on = instead and (instead.definition.handled_by("attune") or not instead.definition.takes_action)
    if "reattuning" in actor.tags and not goes_on:
        yield Noted(who, msg("Reattuning is given up, which empties every matrix"))
        yield from attuned(actor, who, {matrix.id: "" for matrix in actor.matrices})


def lapsed(actor: ActorState, who: str) -> Iterator[Event]:
    """As a round ends in which threads were neither added to nor used."""
    if actor.ruleset.strict_casting and actor.is_fighting and "holding_threads" not in actor.tags:
        idle = (spell for spell in actor.woven if not actor.times_done(f"weave:{spell}"))
        yield from (ThreadsLost(who, spell, lapsed=True) for spell in idle)


def held_in_words(actor: ActorState) -> Message:
    held = tuple(name_of(spell.name) for spell in actor.profile.spells if actor.holds(spell.key))
    return msg("The matrices hold {spells}", spells=held) if held else msg("The matrices hold nothing")
