"""Penalties that are shaken off or fade point by point, and one too great to face its source."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.effects import alike
from rules.abilities.operations import Ease
from rules.abilities.parts import Part, PartKind
from rules.actors.attributes import Attribute
from rules.actors.state import test_of
from rules.messages import Message, msg
from rules.resolution import checks
from rules.resolution.attempts import Attempt
from rules.resolution.events import Affected, Ended, Event
from rules.resolution.state import State


def _is_a_penalty(part: Part) -> bool:
    return part.kind in (PartKind.ADD, PartKind.RESULT) and part.amount < 0


def eased(state: State, attempt: Attempt, op: Ease) -> Iterator[Event]:
    for target in attempt.hit:
        by, own = op.by * max(1, target.resisted), attempt.ability.key
        its = (
            effect
            for effect in state.actors[target.who].effects
            if effect.id == attempt.effect or own in {one.key for one in effect.grants}
        )
        for *older, effect in alike(its):
            parts = tuple(
                replace(part, amount=min(0, part.amount + by)) if _is_a_penalty(part) else part
                for part in effect.parts
            )
            yield from (Ended(target.who, one, quietly=True) for one in older)  # Or they would come back.
            if any(map(_is_a_penalty, parts)):
                yield Affected(target.who, replace(effect, parts=parts))
            else:
                yield Ended(target.who, effect)


def why_not_against(state: State, who: str, other: str) -> Message | None:
    actor = state.actors[who]
    for *_, effect in alike(actor.effects) if other != who else ():
        if any(part.what in ("cowed", f"cowed:{other}") for part in effect.parts):
            penalty = max((-part.amount for part in effect.parts if _is_a_penalty(part)), default=0)
            if penalty > test_of(checks.attribute_roll(actor, Attribute.WILLPOWER)).step.value:
                return msg(
                    "{name} can't act against it while {effect} is above their Willpower step.",
                    name=actor.name,
                    effect=Message(effect.name),
                )
    return None
