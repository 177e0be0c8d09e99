"""A stretch of rest for one hero: recovery tests an hour apart, then sleep."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.abilities.basic import RECOVERY_KEY
from rules.actors.state import ActorState, RecoveryTest, Status
from rules.dice.rolls import Pool, Roll
from rules.downtime import recovery, rest
from rules.downtime.time import SLEEP
from rules.messages import Message, msg
from rules.resolution import procedure
from rules.resolution.attempts import Attempt, Target
from rules.resolution.events import Event, Noted, RecoverySpent, TimePassed
from rules.resolution.questions import Answer, Purpose, Question
from rules.resolution.state import State
from rules.resolution.wounds import wounds_healed


@dataclass(frozen=True)
class Rest:
    actor: ActorState
    start: int
    seconds: int

    @property
    def end(self) -> int:
        return self.start + self.seconds

    @property
    def hurt(self) -> int:
        return self.actor.damage + self.actor.stun

    @property
    def is_alive(self) -> bool:
        return self.actor.status is not Status.DEAD

    @property
    def test_times(self) -> list[int]:
        """They stop early once no damage is left."""
        if not self.hurt or not self.is_alive:
            return []
        ready_in, left = (
            self.actor.seconds_until_rested(self.start),
            self.actor.recovery_tests_left(self.start),
        )
        return rest.test_times(self.start, self.seconds, ready_in=ready_in, tests_left=left)

    @property
    def fewest_tests_after(self) -> int:
        made = (rest.counted_at(self.start, at) for at in self.test_times)
        made_at = [*(test.at for test in self.actor.recoveries), *made]
        if self.sleeps_on_a_wound and self.actor.ruleset.sleep_needs_full_health and not self._why_it_stays:
            made_at.append(self.end)
        return recovery.tests_left(self.actor.profile.recovery_tests, made_at, self.end)

    @property
    def sleeps_on_a_wound(self) -> bool:
        return self.seconds >= SLEEP and self.is_alive and self.actor.wounds > 0

    def why_no_wound_heals(self, damage: int) -> Message | None:
        if "wounds_stay" in self.actor.tags:
            return msg("magic keeps it open")
        left = self.actor.recovery_tests_left(self.end)
        return rest.why_no_wound_heals(self.actor.ruleset, damage=damage, tests_left=left)

    @property
    def _why_it_stays(self) -> Message | None:
        """Even if the tests heal all damage."""
        return self.why_no_wound_heals(0 if self.test_times else self.hurt)

    @property
    def wound_in_words(self) -> Message | None:
        if not self.sleeps_on_a_wound:
            return (
                msg("No wound heals in less than eight hours")
                if self.actor.wounds and self.is_alive
                else None
            )
        if why := self._why_it_stays:
            return msg("No wound heals: {why}", why=why)
        if not self.actor.ruleset.sleep_needs_full_health:
            return msg("One wound heals")
        if self.hurt:
            return msg("One wound heals if no damage is left, and a recovery test is left to spend on it")
        return msg("One wound heals, for a recovery test")

    @property
    def expiring(self) -> list[str]:
        """Those that its player knows of, and of which no longer one remains."""
        known = [effect for effect in self.actor.effects if not effect.secret]
        lasting = {effect.name for effect in known if effect.ends_at is None or effect.ends_at > self.end}
        return list(dict.fromkeys(effect.name for effect in known if effect.name not in lasting))


def rested(plan: Rest, who: str, throw: Callable[[Pool], Roll] | None) -> Iterator[Event]:
    """Without `throw`, no recovery tests are made."""

    def dice(state: State, question: Question) -> Answer:
        option = question.options[0]
        return (
            Answer((option.key,), throw(option.pool))
            if throw and option.pool and question.purpose is Purpose.TEST
            else Answer()
        )

    state, test = (
        State(plan.actor.ruleset, {who: plan.actor}, plan.start),
        plan.actor.profile.ability(RECOVERY_KEY),
    )
    assert test
    for at in plan.test_times if throw else ():
        if Rest(state.actors[who], at, 0).hurt:
            attempt = Attempt(test, who, (Target(who),), at=rest.counted_at(plan.start, at))
            outcome = procedure.resolve(state, procedure.begin(attempt), dice, [TimePassed(at - state.clock)])
            state = outcome.state
            yield from outcome.events
    yield from _slept(Rest(state.actors[who], plan.start, plan.seconds), who)


def _slept(plan: Rest, who: str) -> Iterator[Event]:
    if not plan.sleeps_on_a_wound:
        return
    if why := plan.why_no_wound_heals(plan.hurt):
        yield Noted(who, msg("{name}'s wound stays: {why}", name=plan.actor.name, why=why))
        return
    if plan.actor.ruleset.sleep_needs_full_health:
        yield RecoverySpent(who, RecoveryTest(plan.end, by_resting=False))
    yield from wounds_healed(plan.actor, who, 1)
