"""What a potion does to whoever drinks it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.abilities.operations import Heal, Modify, Operation, Recover
from rules.abilities.terms import Scope
from rules.actors.state import ActorState, Status


@dataclass(frozen=True)
class Dose:
    recovery_steps: int
    heals_wounds: int = 0

    def effects_on(self, drinker: ActorState, clock: int) -> Iterator[Operation]:
        """The wound closes before the test that a healing potion gives, so it takes nothing off that."""
        gives_a_test = self._gives_a_test(drinker, clock)
        if self.recovery_steps and not gives_a_test:
            yield Modify(what=Scope.RECOVERY, amount=self.recovery_steps, once=True)
        if self.heals_wounds:
            yield Heal(wounds=self.heals_wounds)
        if gives_a_test:
            yield Recover(self.recovery_steps, costs="if_any")

    def _gives_a_test(self, drinker: ActorState, clock: int) -> bool:
        is_healing = bool(self.recovery_steps and self.heals_wounds)
        needs_one = drinker.status is not Status.DEAD and not drinker.recovery_tests_left(clock)
        return drinker.ruleset.potions_give_a_test and is_healing and needs_one
