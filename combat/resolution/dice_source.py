"""Where each answer comes from: given ahead, kept from before, thrown, or waited for."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.context import Act
from campaign.errors import Refused
from characters.actors.actor import Actor
from rules.abilities.keys import key_of
from rules.abilities.schema import Trigger
from rules.actors.habits import habit_of
from rules.actors.state import ActorState, Habit
from rules.dice.rolls import Karma, Pool, Roll, Typed, throw
from rules.messages import msg
from rules.resolution.questions import Answer, Option, Purpose, Question

FIELDS = {
    Purpose.TEST: "attack",
    Purpose.REACTION: "reaction",
    Purpose.EFFECT: "damage",
    Purpose.KNOCKDOWN: "knockdown",
    Purpose.RESIST: "resist",
}
NO_REACTION = "none"
_CHOICES = (Purpose.CHOICE, Purpose.AREA)
# A player makes these themselves, since they may want karma on them.
_THEIRS_TO_TAP = (Purpose.KNOCKDOWN, Purpose.RESIST)


@dataclass(frozen=True)
class Made:
    purpose: Purpose
    roller: str | None
    roll: Roll | None = None
    chosen: tuple[str, ...] = ()
    among: tuple[str, ...] = ()  # The options that there were.

    def serves(self, question: Question) -> bool:
        keys = {option.key for option in question.options}
        is_the_same = (
            not self.among
            or not keys.isdisjoint(self.among)
            or question.purpose not in (*_CHOICES, Purpose.REACTION)
        )
        return self.purpose is question.purpose and self.roller == question.who and is_the_same

    def passes_to(self, question: Question) -> bool:
        """A roll that is nobody's serves whoever would roll the same dice. A bare total serves anyone."""
        if (
            self.roller
            or not self.roll
            or self.purpose is not Purpose.KNOCKDOWN
            or question.purpose is not self.purpose
        ):
            return False
        pool = question.options[0].pool
        return not self.roll.dice or (pool is not None and self.roll.pool.dice == pool.dice)


def option_named(question: Question, wanted: str) -> Option | None:
    """By its key, or by its English name in any spelling."""
    named = (option for option in question.options if wanted and key_of(str(option.name)) == key_of(wanted))
    return question.option(wanted) or next(named, None)


@dataclass
class DiceSource:
    """What was brought to one action. It is stored with a wait, and used up as the action goes on."""

    typed: dict[Purpose, Typed] = field(default_factory=dict)
    karma: set[Purpose] = field(default_factory=set)
    kept: list[Made] = field(default_factory=list)
    real_dice: bool = False  # The actor typed a roll, so the rest of theirs are asked for too.
    reaction: str = ""
    choices: list[str] = field(default_factory=list)

    def answer(
        self, act: Act, question: Question, roller: Actor | None, now: ActorState | None
    ) -> Answer | None:
        """None has to wait."""
        kept = self._take_kept(question)
        if question.purpose in _CHOICES:
            return self._choose(act, question, kept)
        if question.trigger is Trigger.HIT and self.reaction.casefold() == NO_REACTION:
            return Answer()
        named = self._take_reaction(question)
        earlier = kept.roll if kept else None
        option = (
            named
            or (question.option(kept.chosen[0]) if kept and kept.chosen else None)
            or question.options[0]
        )
        if (typed := self._take_typed(act, question, is_named=named is not None)) is not None and option.pool:
            if not earlier:
                pool = self._pool(question, option.pool, now)
            else:
                pool = now.profile.with_karma(option.pool) if now and earlier.pool.karma_die else option.pool
            return Answer((option.key,), self._typed_roll(act, question, pool, typed, earlier))
        if kept and earlier and option.pool and (not named or kept.chosen == (named.key,)):
            is_theirs = kept.roller == question.who
            return Answer(
                (option.key,),
                _again(act, option, earlier) if is_theirs else replace(earlier, pool=option.pool),
            )
        if kept and not kept.chosen and not named and question.declining:
            return Answer()
        if question.purpose is Purpose.REACTION and not named and now and _is_asked(now, option):
            if not act.may_wait and question.trigger is not Trigger.DYING:
                return Answer()
            if act.may_wait and not kept:
                return None
        return self._thrown(act, question, option, roller, now)

    def _typed_roll(
        self, act: Act, question: Question, pool: Pool, typed: Typed, earlier: Roll | None
    ) -> Roll:
        """The same total keeps its faces. Those of another total are of no more use."""
        if earlier and typed == earlier.shown and pool.sides == earlier.pool.sides:
            return replace(earlier, pool=pool)
        self.kept = [
            made for made in self.kept if (made.purpose, made.roller) != (Purpose.FACES, question.who)
        ]
        return act.roll(pool, typed, f"rolls.{FIELDS[question.purpose]}")

    def _choose(self, act: Act, question: Question, kept: Made | None) -> Answer | None:
        for wanted in self.choices if question.is_own else ():
            if option := option_named(question, wanted):
                self.choices.remove(wanted)
                return Answer((option.key,))
        if kept:
            return Answer(tuple(filter(question.option, kept.chosen)))
        return None if _may_ask(act, question) else Answer(question.default)

    def _take_reaction(self, question: Question) -> Option | None:
        named = option_named(question, self.reaction) if question.purpose is Purpose.REACTION else None
        if named and question.trigger is not Trigger.HIT:  # Which each of several targets may have.
            self.reaction = ""
        return named

    def _take_typed(self, act: Act, question: Question, *, is_named: bool) -> Typed | None:
        """On a page, the attacker's damage dice are not for a counter. A script has no other roll to mean."""
        if question.purpose in (Purpose.TEST, Purpose.EFFECT):
            is_meant = question.is_own or not act.may_wait
        else:
            unnamed = (
                self.reaction.casefold() in ("", NO_REACTION) and question.trigger is not Trigger.FOE_TESTS
            )
            is_meant = question.purpose is not Purpose.REACTION or is_named or unnamed
        return self.typed.pop(question.purpose, None) if is_meant else None

    def _thrown(
        self, act: Act, question: Question, option: Option, roller: Actor | None, now: ActorState | None
    ) -> Answer | None:
        if not option.pool:
            return Answer((option.key,))
        if question.purpose is Purpose.FACES and not act.may_wait:
            raise Refused(
                _("A rule changes single dice of this roll. Give its faces, not its total."), "rolls.attack"
            )
        is_theirs = question.purpose in _THEIRS_TO_TAP and now and now.controller
        is_asked = is_theirs or question.purpose in (Purpose.FACES, Purpose.KARMA_DIE)
        if _may_ask(act, question) and (
            is_asked or (question.is_own and self.real_dice) or rolls_real_dice(act, roller)
        ):
            return None
        return Answer((option.key,), throw(self._pool(question, option.pool, now), act.thrower))

    def _pool(self, question: Question, pool: Pool, now: ActorState | None) -> Pool:
        is_wanted = (question.is_own and question.purpose in self.karma) or pool.karma is Karma.REQUIRED
        return now.profile.with_karma(pool) if is_wanted and now and now.karma > pool.karma_spent else pool

    def _take_kept(self, question: Question) -> Made | None:
        kept = next((made for made in self.kept if made.serves(question)), None)
        kept = kept or next((made for made in self.kept if made.passes_to(question)), None)
        if kept:
            self.kept.remove(kept)
        return kept


def _may_ask(act: Act, question: Question) -> bool:
    return act.may_wait and not question.is_secret


def _is_asked(reactor: ActorState, option: Option) -> bool:
    reaction = reactor.able.ability(option.key)
    return not reaction or habit_of(reactor, reaction) is Habit.ASK


def _again(act: Act, option: Option, roll: Roll) -> Roll:
    then, now = roll.pool.step, option.pool and option.pool.step
    if then and now and then.value != now.value:
        act.warn(
            msg(
                "{roll} was rolled at step {then}, and would now be step {now}. "
                "The dice stand, unless you type another roll.",
                roll=option.name,
                then=then.value,
                now=now.value,
            )
        )
    return roll


def rolls_real_dice(act: Act, roller: Actor | None) -> bool:
    if roller and roller.owner:
        return roller.owner.real_dice
    return act.gm_rolls_real_dice
