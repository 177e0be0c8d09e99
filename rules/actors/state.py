"""An actor as the rules see it: fixed numbers, the state that it is in, and its place at the table."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from msgspec import Struct, structs

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.abilities.effects import Effect, Sourced, changed, in_force, modifiers, on_figure
from rules.abilities.keys import key_of
from rules.abilities.operations import Modify
from rules.abilities.parts import Part, PartKind
from rules.abilities.schema import Aim, Extra, Trigger
from rules.abilities.terms import ACTIONS, MOVEMENT, Scope, Stat, Tally
from rules.abilities.threads import extra_threads
from rules.actors.attitudes import Attitude, moved
from rules.actors.profile import Profile
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import BonusDie, Karma, Pool
from rules.downtime import recovery
from rules.editions.options import KarmaOn
from rules.editions.rulesets import Ruleset
from rules.messages import word

_SPARED_WHEN_DOWN = frozenset({Scope.INITIATIVE, Scope.RECOVERY, Scope.KNOCKDOWN})
_LOWERED_WHEN_DOWN = (Stat.PHYSICAL_DEFENSE, Stat.SPELL_DEFENSE)
_SIGHT = ("not:low_light", "not:heat_sight")
# Named as the situation is, so that it is no second cause beside the GM's own call.
_SURROUNDED = Effect(word("Harried"), (Part(PartKind.STATE, "harried"),))
HEALTH_WORDS = (word("scratched"), word("hurt"), word("badly hurt"), word("near collapse"))

# What is worked out from each field that an event can change.
_FROM_TAGS = ("tags", "tags_for_others", "_wound_steps", "falls_at", "status", "actions_left")
_FROM_EFFECTS = ("parts", "able", "mount", "_parts_by_figure", "_lasting_tags", "tags_toward", *_FROM_TAGS)
_DERIVED_FROM: dict[str, tuple[str, ...]] = {
    "effects": _FROM_EFFECTS,
    **dict.fromkeys(("deeds", "wounds", "knocked_down"), _FROM_TAGS),
    **dict.fromkeys(("damage", "stun"), ("status",)),
    **dict.fromkeys(("karma", "matrices", "woven", "recoveries", "ammunition"), ()),
    **dict.fromkeys(("is_fighting", "is_gone", "is_busy", "joined", "initiative", "place", "turn"), ()),
}


class Status(StrEnum):
    ACTIVE = "active"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


class Habit(StrEnum):
    """Whether a reaction is used, or a boost is left on."""

    ALWAYS = "always"
    ASK = "ask"
    NEVER = "never"


class TurnState(StrEnum):
    OPEN = "open"
    OVER = "over"
    HELD = "held"
    MISSED = "missed"  # Joined after their count had passed.


@dataclass(frozen=True)
class Matrix:
    id: str  # Its talent's.
    name: str
    rank: int
    keeps_threads: int
    holds: str = ""
    shares: str = ""  # The talent's id, where this is one place of several in a shared matrix.


class Deed(Struct, frozen=True):
    """Something done this round."""

    key: str
    takes_action: bool = False
    tags: tuple[str, ...] = ()  # For what may follow it.


@dataclass(frozen=True)
class RecoveryTest:
    at: int
    by_resting: bool  # A talent such as Fireblood needs no hour between tests.


class Check(Struct, frozen=True):
    """A roll before the roller's state and effects are counted in."""

    step: Figure
    scope: Scope | None = None
    keys: tuple[str, ...] = ()  # What else it goes by, such as its talent.
    tags: tuple[str, ...] = ()  # What conditions can ask about: its weapon, its target.
    karma: Karma = Karma.FORBIDDEN
    strain: int = 0

    @property
    def known_as(self) -> set[str]:
        tests = () if self.scope in (Scope.INITIATIVE, Scope.RECOVERY) else (Scope.TESTS,)
        acts = tests and self.scope is not Scope.DAMAGE and "effect" not in self.keys
        rests_on = "dexterity" if self.scope is Scope.ATTACK else key_of(self.step.source)
        action = (ACTIONS, f"{rests_on}based") if acts else ()
        return {Scope.ALL, self.scope or Scope.ALL, *tests, *action, *self.keys}


@dataclass(frozen=True)
class ActorState:
    ruleset: Ruleset
    profile: Profile
    damage: int = 0
    stun: int = 0
    wounds: int = 0
    karma: int = 0
    knocked_down: bool = False
    effects: tuple[Effect, ...] = ()
    matrices: tuple[Matrix, ...] = ()
    woven: Mapping[str, int] = field(default_factory=dict)  # By spell.
    recoveries: tuple[RecoveryTest, ...] = ()
    fought_until: int | None = None
    ammunition: Mapping[str, int] = field(default_factory=dict)  # By weapon. Any other never runs out.

    habits: Mapping[str, str] = field(default_factory=dict)  # By an ability's name, as a key.

    usual_attitude: int = 0

    name: str = ""
    public_name: str = ""
    kind: str = ""  # Its name without a number: what all its copies are called.
    owner: str = ""  # The seat that knows its numbers. The GM's own have none.
    controller: str = ""  # The seat that is asked for its rolls, if not the GM.
    master: str = ""  # Whose mount, companion or spirit it is.
    is_gone: bool = False  # Dismissed, banished or taken away: not just out of this fight.
    side: str = "party"
    visible: bool = True

    is_fighting: bool = True
    joined: int = 0
    group: int = 0  # When the first of its group joined, if it is in one.
    initiative: int | None = None
    place: tuple[int, ...] = ()  # Where the GM has moved it in the order.
    turn: TurnState = TurnState.OPEN
    deeds: tuple[Deed, ...] = ()
    is_busy: bool = False  # Something that it began this round still waits for an answer.
    is_surrounded: bool = False  # By four, on a map.

    def updated(self, **changes: object) -> "ActorState":
        """As `replace`, but it keeps what has been worked out from the other fields."""
        copy = object.__new__(ActorState)
        values = vars(copy)
        values.update(vars(self), **changes)
        for name in changes:
            for derived in _DERIVED_FROM[name]:
                values.pop(derived, None)
        return copy

    @cached_property
    def parts(self) -> tuple[Sourced, ...]:
        """A state such as blindsided brings its situation's figures, once, whatever gave it."""
        own = (*self.profile.passives, *self.effects, *[_SURROUNDED] * self.is_surrounded)
        if any(part.what == "alert" for effect in own for part in effect.parts):
            own = tuple(map(_alerted, own))
        causes = {(part.what, e.name) for e in own for part in e.parts if part.kind is PartKind.STATE}
        states = [state for state, _name in causes]
        situations = [_by_magic(one) for one in self.ruleset.stances if one.key in states]
        if self.ruleset.overwhelms and (further := states.count("harried") - 1) > 0:
            parts = tuple(Part(PartKind.ADD, what, -further) for what in (ACTIONS, *_LOWERED_WHEN_DOWN))
            situations.append(Effect(word("Overwhelmed"), parts))
        return in_force((*situations, *own))

    @cached_property
    def able(self) -> Profile:
        """With the abilities that effects grant."""
        granted = tuple(
            {ability.key: ability for effect in self.effects for ability in effect.grants}.values()
        )
        return replace(self.profile, abilities=self.profile.abilities + granted) if granted else self.profile

    @cached_property
    def _parts_by_figure(self) -> dict[str, list[Sourced]]:
        found: dict[str, list[Sourced]] = {}
        for name, part in self.parts:
            found.setdefault(part.what, []).append((name, part))
        return found

    def _on_figure(self, what: str, tags: Iterable[str]) -> list[Sourced]:
        parts = self._parts_by_figure.get(what, [])
        has_conditions = parts and any(part.when for _, part in parts)
        return on_figure(parts, what, {*self.tags, *tags}) if has_conditions else parts

    def tally(self, what: Tally, tags: Iterable[str] = ()) -> int:
        parts = self._on_figure(what, tags)
        return sum(part.amount for _, part in parts) if parts else 0

    @property
    def attitude(self) -> Attitude:
        return moved(self.usual_attitude, self.tally(Tally.ATTITUDE), self.tally(Tally.GOODWILL))

    @cached_property
    def _lasting_tags(self) -> frozenset[str]:
        states = (part.what for _, part in self.parts if part.kind is PartKind.STATE)
        names = (f"{conditions.IS}{name}" for e in self.effects for name in (e.kind, key_of(e.kind)))
        return frozenset({*self.profile.tags, *states, *names})

    @cached_property
    def tags(self) -> frozenset[str]:
        done = [deed.key for deed in self.deeds]
        own = {
            "knocked_down": self.knocked_down,
            "wounded": self.wounds,
            "acted": self._actions_taken,
            "has_attacked": "hit" in done or "miss" in done,
            "has_missed": "miss" in done,
        }
        return self._lasting_tags.union(filter(own.get, own))

    @cached_property
    def tags_for_others(self) -> tuple[str, ...]:
        return tuple(conditions.OTHER + tag for tag in self.tags)

    @cached_property
    def tags_toward(self) -> dict[str, list[str]]:
        """By whom they concern: “cowed:foe” is “other:cowed” to that foe alone."""
        found: dict[str, list[str]] = {}
        for tag, colon, whom in (tag.rpartition(":") for tag in self._lasting_tags):
            if colon:
                found.setdefault(whom, []).append(conditions.OTHER + tag)
        return found

    @property
    def stances(self) -> dict[str, Ability]:
        stances = stances_of(self.profile, self.ruleset)
        return {key: one for key, one in stances.items() if self.mount or not one.needs_mount}

    @cached_property
    def mount(self) -> str:
        """Whom it rides."""
        return next((effect.mount for effect in self.effects if effect.mount), "")

    def is_beside(self, other: "ActorState") -> bool:
        """Both are in the fight, or both outside it."""
        return not self.is_gone and self.is_fighting == other.is_fighting

    def habit(self, ability: Ability) -> Habit | None:
        chosen = self.habits.get(key_of(ability.name))
        return Habit(chosen) if chosen else Habit.ALWAYS if ability.definition.usually_on else None

    def holding(self, boosts: Iterable[Ability]) -> "ActorState":
        """With what is put into one attempt."""
        added = tuple(Effect(boost.name, boost.parts, boost.key, once=True) for boost in boosts)
        return self.updated(effects=self.effects + added) if added else self

    @property
    def _down(self) -> Modifier:
        return Modifier(word("Knocked down"), self.ruleset.knocked_down_penalty, passing=True)

    def _figure(self, figure: Figure, what: str, tags: Iterable[str] = ()) -> Figure:
        return changed(figure, self._on_figure(what, tags))

    def stat(self, stat: Stat, against: Iterable[str] = ()) -> Figure:
        """`against` has the tags of an attacker and their attempt."""
        figure = self._figure(self.profile.stats[stat], stat, against)
        return figure.plus(self._down) if self.knocked_down and stat in _LOWERED_WHEN_DOWN else figure

    @property
    def stats(self) -> dict[str, Figure]:
        return {stat.value: self.stat(stat) for stat in self.profile.stats}

    @property
    def movement(self) -> Figure | None:
        own = self.profile.movement
        return None if own is None else self._figure(Figure(word("Movement"), own, floor=0), MOVEMENT)

    def has(self, stat: Stat) -> bool:
        return stat in self.profile.stats

    def reaches(self, stat: Stat, damage: int) -> bool:
        return self.has(stat) and damage >= self.stat(stat).value

    @property
    def can_fall(self) -> bool:
        return self.profile.knockdown is not None and not self.knocked_down

    def reaching(self, check: Check, parts: Iterable[Sourced] | None = None) -> list[Sourced]:
        roll = check.known_as
        tags = {*roll, *check.tags, *self.tags}
        found = (pair for pair in (self.parts if parts is None else parts) if pair[1].reaches(roll, tags))
        return [(name, _by_lead(part, tags) if part.per_lead else part) for name, part in found]

    def used_up_by(self, check: Check) -> list[Effect]:
        return [e for e in self.effects if e.once and self.reaching(check, in_force([e]))]

    @cached_property
    def _wound_steps(self) -> tuple[Modifier, ...]:
        wounds = self.wounds + self.tally(Tally.FELT_WOUNDS)
        if not wounds or self.ruleset.free_wounds is None:
            return ()
        fury = min(wounds, self.tally(Tally.FURY))
        ignored = max(0, self.ruleset.free_wounds + self.tally(Tally.IGNORED_WOUNDS)) + fury
        return Modifier(word("Wounds"), min(0, ignored - wounds), True), Modifier(word("Fury"), fury, True)

    def pool(self, check: Check) -> Pool:
        ruleset, scope, reaching = self.ruleset, check.scope, self.reaching(check)
        step = changed(check.step, reaching, passing=True)
        if self.knocked_down and scope not in _SPARED_WHEN_DOWN:
            step = step.plus(self._down)
        if scope is not Scope.RECOVERY:
            step = step.plus(*self._wound_steps)
        is_free = ruleset.karma_on is KarmaOn.ANY_ROLL or self.profile.spends_karma_freely
        usual = Karma.ALLOWED if is_free else Karma.FORBIDDEN
        return Pool(
            dice=ruleset.dice(step.value),
            step=step,
            result_modifiers=modifiers(reaching, PartKind.RESULT),
            karma=max(usual, check.karma, *(part.karma for _, part in reaching)),
            strain=max(0, check.strain + sum(part.strain for _, part in reaching)) if ruleset.strain else 0,
            bonus_dice=self._bonus_dice(reaching),
            voids_karma=self.tally(Tally.VOIDED_KARMA) > 0,
        )

    def _bonus_dice(self, reaching: list[Sourced]) -> tuple[BonusDie, ...]:
        steps = modifiers(reaching, PartKind.DIE)
        dice = [BonusDie(die.source, sides) for die in steps for sides in self.ruleset.dice(die.amount).sides]
        paid = modifiers(reaching, PartKind.KARMA_DICE)[: self.karma]
        return (*dice, *(BonusDie(die.source, self.profile.karma_die, karma=True) for die in paid))

    def left_on(self, ability: Ability) -> list[Ability]:
        """The boosts that are left on and fit, the strongest last."""
        on = (one for one in self.profile.triggered_by(Trigger.ROLL) if self.habit(one) is Habit.ALWAYS)
        return sorted((one for one in on if fits(one, ability)), key=lambda one: one.parts[0].amount)

    def _as_usual(self, ability: Ability) -> "ActorState":
        sure = (one for one in self.left_on(ability) if self.tags.issuperset(one.definition.when))
        return self.holding({one.rival_key: one for one in sure}.values())

    def test_pool(self, ability: Ability) -> Pool | None:
        return self._as_usual(ability).pool(test_of(ability)) if ability.step else None

    def effect_pool(self, ability: Ability) -> Pool | None:
        return self._as_usual(ability).pool(effect_of(ability)) if ability.effect_step else None

    def reflex(self, scope: Scope) -> Check:
        """Initiative or knockdown, with the talent that lends its step."""
        if own := self.profile.ability(scope):
            return test_of(own)
        step = self.profile.initiative if scope is Scope.INITIATIVE else self.profile.knockdown
        assert step
        return Check(step, scope)

    @property
    def initiative_pool(self) -> Pool:
        return self.pool(self.reflex(Scope.INITIATIVE))

    def steps_for(self, others: str, tags: Iterable[str] = ()) -> tuple[Modifier, ...]:
        """What its attackers, or those who dodge it, add to their steps."""
        return modifiers(self._on_figure(others, tags), PartKind.ADD)

    @cached_property
    def falls_at(self) -> int | None:
        """None where no damage stops it."""
        ratings = filter(self.has, (Stat.UNCONSCIOUSNESS, Stat.DEATH))
        return min((self.stat(stat).value for stat in ratings), default=None)

    def status_at(self, damage: int, stun: int) -> Status:
        if self.reaches(Stat.DEATH, damage):
            return Status.DEAD
        return Status.UNCONSCIOUS if self.reaches(Stat.UNCONSCIOUSNESS, damage + stun) else Status.ACTIVE

    @cached_property
    def status(self) -> Status:
        return self.status_at(self.damage, self.stun)

    @property
    def can_act(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def health_left(self) -> int | None:
        stun = self.stun if self.has(Stat.UNCONSCIOUSNESS) else 0
        return self.falls_at and max(0, self.falls_at - self.damage - stun)

    @property
    def health_in_words(self) -> str:
        if self.status is not Status.ACTIVE:
            return self.status.value
        if self.falls_at is None or self.health_left is None:
            return HEALTH_WORDS[0] if self.damage else word("unhurt")
        lost = self.falls_at - self.health_left
        return HEALTH_WORDS[min(3, lost * len(HEALTH_WORDS) // self.falls_at)] if lost else word("unhurt")

    def holds(self, spell: str) -> bool:
        return not self.profile.needs_matrices or any(matrix.holds == spell for matrix in self.matrices)

    def threads_in(self, spell: str, *, from_a_matrix: bool = True) -> int:
        """Those woven, and those that an enhanced matrix keeps ready."""
        kept = (matrix.keeps_threads for matrix in self.matrices if matrix.holds == spell)
        return self.woven.get(spell, 0) + max(kept, default=0) * from_a_matrix

    def room_for_threads(self, spell: Ability) -> int:
        needed = spell.definition.threads * (spell.most_targets if spell.definition.threads_each else 1)
        most = needed + extra_threads(self.ruleset, self.profile.circle)
        return max(0, most - self.threads_in(spell.key))

    def recovery_tests_left(self, clock: int) -> int:
        a_day = max(0, self.profile.recovery_tests + self.tally(Tally.RECOVERY_TESTS))
        return recovery.tests_left(a_day, [test.at for test in self.recoveries], clock)

    def seconds_until_rested(self, clock: int) -> int:
        return recovery.seconds_until_ready(
            clock,
            last_test=max((test.at for test in self.recoveries if test.by_resting), default=None),
            fainted_in_fight_until=None if self.can_act else self.fought_until,
        )

    def times_done(self, key: str) -> int:
        return sum(deed.key == key for deed in self.deeds)

    @property
    def is_stalled(self) -> bool:
        return "surprised" in self.tags or "helpless" in self.tags

    @property
    def _actions_taken(self) -> int:
        return sum(deed.takes_action for deed in self.deeds)

    @cached_property
    def actions_left(self) -> int:
        if self.is_stalled:
            return 0
        return max(0, self.profile.actions + self.tally(Tally.EXTRA_ACTIONS) - self._actions_taken)


def _by_magic(situation: Ability) -> Effect:
    """No eyes pierce the darkness of a spell."""
    parts = (
        structs.replace(part, when=tuple(c for c in part.when if c not in _SIGHT)) for part in situation.parts
    )
    return Effect(situation.name, tuple(parts))


def _alerted(effect: Effect) -> Effect:
    kept = (part for part in effect.parts if not {effect.stance, part.what} & {"surprised", "blindsided"})
    return structs.replace(effect, parts=tuple(kept))


def _by_lead(part: Part, tags: Collection[str]) -> Part:
    lead = next(
        (int(tag.removeprefix(conditions.LEAD)) for tag in tags if tag.startswith(conditions.LEAD)), 0
    )
    return structs.replace(part, amount=part.amount * lead)


def stances_of(profile: Profile, ruleset: Ruleset) -> dict[str, Ability]:
    """Those that can be taken or imposed: the ruleset's, and talents put into initiative."""
    own = (talent for talent in profile.triggered_by(Trigger.DECLARED) if talent.parts)
    return {stance.key: stance for stance in (*own, *ruleset.stances)}


def test_of(ability: Ability) -> Check:
    assert ability.step
    return Check(ability.step, ability.scope, ability.tags, ability.gear, ability.karma, ability.strain)


def effect_of(ability: Ability) -> Check:
    assert ability.effect_step
    scope = Scope.DAMAGE if ability.resisted else None
    keys = ("effect",) if ability.scope is Scope.CASTING else ()
    tags = (*ability.gear, "extra_attack") if ability.is_extra_attack else ability.gear
    return Check(ability.effect_step, scope, keys, tags, ability.effect_karma, ability.effect_strain)


def checks_of(ability: Ability) -> list[Check]:
    """Its test and its effect roll, where it has them."""
    return [
        *([test_of(ability)] if ability.step else []),
        *([effect_of(ability)] if ability.effect_step else []),
    ]


def _is_of_use(extra: Extra, spell: Ability) -> bool:
    definition = spell.definition
    if extra.what == "penalty":
        amounts = (
            definition.amount if op.amount is None else op.amount
            for op in definition.operations
            if isinstance(op, Modify)
        )
        return any(spell.measure(amount) < 0 for amount in amounts)
    return extra.buys != "targets" or definition.aim in (Aim.ALLY, Aim.ANYONE)


def fits(boost: Ability, ability: Ability) -> bool:
    """Whether it would change a roll of that ability."""
    if not all(_is_of_use(extra, ability) for extra in boost.definition.buys):
        return False
    checks = checks_of(ability)
    known = (*ability.gear, *ability.definition.tags, *["extra_attack"] * ability.is_extra_attack)
    return any(
        key_of(part.what) in check.known_as
        and conditions.holds(filter(conditions.is_of_the_attempt, part.when), known)
        for part in boost.parts
        for check in checks
    )
