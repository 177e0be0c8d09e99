"""What a spell's one tile says."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.abilities.ability import Ability
from rules.actors.state import ActorState


@dataclass(frozen=True)
class Threads:
    woven: int
    needed: int

    @property
    def marks(self) -> list[bool]:
        """One for each thread that is needed or extra: whether it is there."""
        return [number < self.woven for number in range(max(self.woven, self.needed))]


def threads_of(now: ActorState, spell: Ability) -> Threads:
    return Threads(now.threads_in(spell.key), spell.definition.threads)


def step_name(step: Ability) -> str:
    if step.definition.handled_by("attune"):
        return _("Attune")
    return _("Weave") if step.definition.handled_by("weave") else pgettext("verb", "Cast")
