"""What a hero could forge, among the party's weapons and armor."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from characters.actors.actor import Actor
from rules.abilities.ability import Ability
from rules.abilities.operations import FORGES, Handler, HandlerName
from rules.abilities.terms import Stat
from rules.downtime import forging
from rules.messages import Message, Text, msg, name_of


@dataclass(frozen=True)
class Work:
    smith: Actor
    talent: Ability
    holder: Actor
    piece: forging.Piece
    handler: HandlerName

    @property
    def key(self) -> str:
        return f"{self.handler}:{self.piece.id}"

    @property
    def called(self) -> Message:
        names: dict[str, Text] = {"hero": self.holder.name, "piece": name_of(self.piece.name)}
        if self.handler == "forge":
            return msg("Forge {hero}'s {piece}", **names)
        return msg(
            "Forge {hero}'s {piece}, for {figure}", figure=Message(Stat(FORGES[self.handler]).label), **names
        )

    @property
    def days(self) -> int:
        return forging.days(self.smith.campaign.rules, self.piece)

    @property
    def obstacle(self) -> Message | None:
        if forging.gain(self.smith.campaign.rules, self.talent, self.piece, FORGES[self.handler]):
            return None
        return msg("{hero} can add nothing more to it.", hero=self.smith.name)


def work_for(smith: Actor, party: Iterable[Actor], trained: Mapping[str, int]) -> dict[str, Work]:
    """By key. Of a talent and a skill for the same, the higher step does it. `trained` has further ranks."""
    talents = (
        replace(one, user_rank=one.user_rank + trained.get(one.key, 0))
        for one in smith.profile.abilities
        if one.definition.forges and one.step
    )
    ranked = sorted(talents, key=lambda one: one.step.value if one.step else 0)
    return {work.key: work for holder in party for talent in ranked for work in _with(smith, talent, holder)}


def _with(smith: Actor, talent: Ability, holder: Actor) -> Iterator[Work]:
    handlers = [
        op.name for op in talent.definition.operations if isinstance(op, Handler) and op.name in FORGES
    ]
    for piece in forging.pieces_for(smith.campaign.rules, talent.definition.aim, holder.profile):
        yield from (Work(smith, talent, holder, piece, handler) for handler in handlers)
