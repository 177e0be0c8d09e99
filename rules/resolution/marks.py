"""What a Horror leaves in secret. It goes by the Horror's name, so that it serves any copy of that Horror."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.ability import Ability
from rules.abilities.conditions import IS
from rules.abilities.effects import Effect, in_force, modifiers
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Tally
from rules.actors.state import ActorState, Status
from rules.dice.modifiers import Figure, Modifier
from rules.messages import Message, word
from rules.resolution.events import Ended
from rules.resolution.state import State

MARKED = "marked"
_MARK = Part(PartKind.STATE, MARKED)
_FORTUNE = word("Fortune")


def _name(horror: ActorState) -> str:
    return horror.kind or horror.name


def in_secret(effect: Effect, by: ActorState | None) -> Effect:
    """It has no rank, or the list of what can be dispelled would show it."""
    effect = replace(effect, secret=True, rank=0)
    return replace(effect, name=f"{effect.name} ({_name(by)})", horror=_name(by)) if by else effect


def as_fortune(effect: Effect) -> Effect:
    """Its bearer rolls it before the whole table, so it bears no name of the power that gave it."""
    grants = tuple(_unnamed(one, f"granted:{effect.id}:{index}") for index, one in enumerate(effect.grants))
    repeats = effect.repeats and _unnamed(effect.repeats, effect.id)
    return replace(effect, name=_FORTUNE, true_name=effect.name, rank=0, grants=grants, repeats=repeats)


def _unnamed(ability: Ability, key: str) -> Ability:
    step, effect_step = (one and Figure(_FORTUNE, one.value) for one in (ability.step, ability.effect_step))
    return replace(
        ability, key=key, name=_FORTUNE, label=Message(_FORTUNE), note="", step=step, effect_step=effect_step
    )


def known_to(horror: ActorState, victim: ActorState) -> Iterator[str]:
    """Raw magic's mark names nobody, so it serves whichever Horror the GM says has noticed."""
    for effect in victim.effects:
        if _MARK in effect.parts and effect.horror in ("", _name(horror)):
            yield "marked_by_user"
        if effect.horror and effect.horror == _name(horror):
            yield IS + effect.name.removesuffix(f" ({effect.horror})")


def steps_against(horror: ActorState, victim: ActorState) -> tuple[Modifier, ...]:
    own = (effect for effect in victim.effects if effect.horror in ("", _name(horror)))
    return modifiers((pair for pair in in_force(own) if pair[1].what == Tally.EXPOSED), PartKind.ADD)


def freed(state: State, dead: str) -> Iterator[Ended]:
    """Its marks die with the last of its name."""
    name = _name(state.actors[dead])
    borne = [
        Ended(who, effect)
        for who, actor in state.actors.items()
        for effect in actor.effects
        if effect.horror and effect.horror == name and _MARK in effect.parts
    ]
    if borne and all(one.status is Status.DEAD for one in state.actors.values() if _name(one) == name):
        yield from borne
