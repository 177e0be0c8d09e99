"""A running effect: what it does to rolls and figures, and when it ends."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.abilities.parts import Part, PartKind
from rules.abilities.schema import Aim
from rules.dice.modifiers import Figure, Modifier
from rules.map.areas import Area


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    parts: tuple[Part, ...] = ()
    id: str = ""
    rank: int = 0  # 0 is no magic, so there is nothing to dispel.
    tightened: int = 0  # On the difficulty of that.
    once: bool = False  # The first roll that it changes uses it up.
    ends_at: int | None = None
    last_round: int | None = None  # In place of a time, for one that belongs to a fight.
    wound: int = 0  # It ends once its bearer has fewer wounds than this.
    repeats: Ability | None = None  # What it does each round.
    inside: tuple[str, ...] = ()  # A zone's last occupants,
    area: Area | None = None  # and its place on a map.
    stance: str = ""  # The key of the option or situation that it is.
    grants: tuple[Ability, ...] = ()
    tags: tuple[str, ...] = ()  # Its ability's.
    until: str = ""  # Its bearer is hurt or attacked, or attacks.
    kept_by: str = ""  # Who must concentrate on it.
    total: int = 0  # Of the test that began it, for what repeats.
    successes: int = 1
    grows: int = 0  # Damage steps, each time that it repeats.
    due: tuple[int, ...] = ()  # It repeats at these times, and not in each round.
    played: int = 0  # How often it has repeated, where it is due or grows.
    secret: bool = False  # Even from its bearer.
    horror: str = ""  # The name of whoever left it in secret, without a copy's number.
    mount: str = ""  # Whom its bearer rides.
    true_name: str = ""  # A secret ability's, where the table sees another.

    @property
    def kind(self) -> str:
        """What makes two effects the same one."""
        return self.true_name or self.name

    @property
    def is_zone(self) -> bool:
        return self.repeats is not None and self.repeats.definition.aim is Aim.AREA

    @property
    def still_due(self) -> tuple[int, ...]:
        return self.due[self.played :]


class Timed(Protocol):
    @property
    def ends_at(self) -> int | None: ...

    @property
    def last_round(self) -> int | None: ...


def has_run_out(effect: Timed, clock: int, round: int) -> bool:
    if effect.last_round:
        return effect.last_round < round
    return effect.ends_at is not None and effect.ends_at <= clock


Sourced = tuple[str, Part]


def in_force(effects: Iterable[Effect]) -> tuple[Sourced, ...]:
    """Of the same effect twice, the later counts, unless it is one that adds up."""
    latest: dict[object, Sourced] = {}
    for effect in effects:
        for part in effect.parts:
            key = effect.kind, part.key
            adds = part.stacks and key in latest
            latest[key] = (
                effect.name,
                replace(part, amount=part.amount + latest[key][1].amount) if adds else part,
            )
    return tuple(latest.values())


def alike(effects: Iterable[Effect]) -> list[list[Effect]]:
    """In groups of the same effect, each from its oldest. The older ones stay, since they may last longer."""
    groups = defaultdict(list)
    for effect in effects:
        keys = {part.key for part in effect.parts if part.stacks} or {part.key for part in effect.parts}
        repeats = effect.repeats and effect.repeats.definition.effects
        place = effect.is_zone and effect.id  # Two zones are two places.
        groups[
            effect.kind, frozenset(keys), effect.stance, repeats, bool(effect.grants), effect.secret, place
        ].append(effect)
    return list(groups.values())


def as_one(same: list[Effect]) -> Effect:
    return replace(same[-1], parts=tuple(part for _, part in in_force(same))) if same[1:] else same[0]


def modifiers(parts: Iterable[Sourced], kind: PartKind) -> tuple[Modifier, ...]:
    return tuple(Modifier(name, part.amount, passing=True) for name, part in parts if part.kind is kind)


def changed(figure: Figure, parts: Collection[Sourced], *, passing: bool = False) -> Figure:
    """Replacements go first, so that a bonus or penalty counts on top of them."""
    if not parts:
        return figure
    circumstances = sum(modifier.amount for modifier in figure.modifiers if modifier.passing)
    for replacement in modifiers(parts, PartKind.REPLACE):
        figure = figure.set_to(replacement.amount + circumstances, replacement.source, passing=passing)
    figure = figure.plus(*(Modifier(m.source, m.amount, passing) for m in modifiers(parts, PartKind.ADD)))
    for halving in modifiers(parts, PartKind.HALVE):
        figure = figure.set_to(figure.value // 2, halving.source)
    return figure


def on_figure(parts: Iterable[Sourced], what: str, tags: Collection[str]) -> list[Sourced]:
    return [(name, part) for name, part in parts if part.what == what and conditions.holds(part.when, tags)]
