"""Where each roll of an attempt comes from: typed in, kept from before, thrown, or waited for."""

from dataclasses import dataclass, field, replace
from enum import Enum

from campaign.errors import blaming
from campaign.log.act import Act
from characters.beings import Being
from characters.models import Character
from rules.attempts import Need, Purpose
from rules.rolls import Karma, Pool, Roll, Typed, take, throw

FIELDS = {
    Purpose.TEST: "attack",
    Purpose.DODGE: "dodge",
    Purpose.EFFECT: "damage",
    Purpose.KNOCKDOWN: "knockdown",
}


class Later(Enum):
    WAIT = "wait"


@dataclass(frozen=True)
class Made:
    purpose: Purpose
    roller: str | None
    roll: Roll | None  # None is a dodge passed up.


@dataclass
class Hand:
    """The dice brought to one attempt. It is stored with a wait, and used up as the attempt goes on."""

    typed: dict[Purpose, Typed] = field(default_factory=dict)
    karma: set[Purpose] = field(default_factory=set)
    kept: list[Made] = field(default_factory=list)
    real_dice: bool = False  # The actor typed a roll, so the rest of theirs are asked for too.

    def roll(self, act: Act, need: Need, roller: Being | None, *, by_actor: bool) -> Roll | Later | None:
        kept = self._take_kept(need)
        pool = self._pool(need, roller, kept)
        if (typed := self.typed.pop(need.purpose, None)) is not None:
            with blaming(f"rolls.{FIELDS[need.purpose]}"):
                return take(pool, typed)
        if kept:
            return kept.roll and replace(kept.roll, pool=pool)
        hero = roller.character if roller else None
        if need.purpose is Purpose.DODGE and hero and hero.dodging != Character.Dodging.ALWAYS:
            return Later.WAIT if act.may_wait and hero.dodging == Character.Dodging.ASK else None
        # A player tests for knockdown themselves, since they may want karma on it.
        theirs_to_tap = need.purpose is Purpose.KNOCKDOWN and hero and hero.seat.user_id
        if act.may_wait and (theirs_to_tap or (by_actor and self.real_dice) or rolls_real_dice(act, roller)):
            return Later.WAIT
        return throw(pool, act.thrower)

    def _pool(self, need: Need, roller: Being | None, kept: Made | None) -> Pool:
        if kept and kept.roll:
            # The same dice. In another's hands, they carry that one's result modifiers.
            pool = kept.roll.pool
            return (
                pool
                if kept.roller == need.roller
                else replace(pool, result_modifiers=need.pool.result_modifiers, strain=need.pool.strain)
            )
        if (need.purpose in self.karma or need.pool.karma is Karma.REQUIRED) and roller and roller.body.karma:
            return need.pool.with_karma(roller.profile.karma_die)
        return need.pool

    def _take_kept(self, need: Need) -> Made | None:
        fitting = [made for made in self.kept if made.purpose is need.purpose]
        kept = next((made for made in fitting if made.roller == need.roller), None)
        kept = kept or next((made for made in fitting if made.roller is None), None)
        if kept:
            self.kept.remove(kept)
        return kept


def rolls_real_dice(act: Act, roller: Being | None) -> bool:
    if roller and roller.seat:
        return roller.seat.real_dice
    return act.gm_rolls_real_dice
