"""Playing whole fights. This decides who does what; every outcome comes from the procedure."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from random import Random

from msgspec import structs

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.abilities.effects import Effect
from rules.abilities.schema import AT_WEAPONS, Aim
from rules.actors.state import ActorState, Status
from rules.dice.rolls import Karma
from rules.forecast.answers import Answers, can_pay, roll
from rules.forecast.lineup import PARTY, Lineup
from rules.forecast.tactics import Move, Moves, Tactics, escapes, tactics_for_all, worth_on
from rules.forecast.tally import Tally
from rules.resolution import checks, initiative, legality, procedure, riding, rounds, tags, turn_order
from rules.resolution.attempts import Attempt, Stack, Target
from rules.resolution.events import Event, StatusChanged, TimePassed
from rules.resolution.stances import stance_taken
from rules.resolution.state import State

MAX_ROUNDS = 100
_MOST_REPEATS = 10  # Of one ability in a turn, since a GM's own may have no limit.


class Simulation:
    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.tactics = tactics_for_all(lineup.state)

    def play(self, seed: int, tally: Tally) -> None:
        fight = Fight(self.lineup.state, self.tactics, seed)
        fight.play()
        before, after, heroes = self.lineup.state.actors, fight.state.actors, self.lineup.heroes
        damage = {
            who: max(0, one.damage + one.stun - before[who].damage - before[who].stun)
            for who, one in after.items()
            if one.side == PARTY
        }
        tally.fights += 1
        tally.won += fight.sides_left == {PARTY}
        tally.undecided += len(fight.sides_left) > 1
        tally.a_hero_fell += any(hero in fight.fallen for hero in heroes)
        tally.a_hero_died += any(after[hero].status is Status.DEAD for hero in heroes)
        tally.rounds[max(1, fight.state.round - self.lineup.state.round)] += 1
        tally.party_damage[sum(damage.values())] += 1
        tally.damage.update(damage)
        tally.falls.update(fight.fallen)


class Fight:
    def __init__(self, state: State, tactics: dict[str, Tactics], seed: int) -> None:
        self.random, self.tactics = Random(seed), tactics
        # Who joined first breaks the last ties. It is drawn by lot, or one side would always have it.
        lots = zip(state.actors, self.random.sample(range(len(tactics)), len(tactics)), strict=True)
        self.state = replace(state, actors={who: state.actors[who].updated(joined=n) for who, n in lots})
        self.targets: dict[str, str] = {}
        self.engaged: dict[str, str] = {}  # Whom each last attacked in close combat.
        self.opened: set[str] = set()
        self.fallen: set[str] = set()
        self.ids = count()

    def __getitem__(self, who: str) -> ActorState:
        return self.state.actors[who]

    @property
    def sides_left(self) -> set[str]:
        return {actor.side for actor in self.state.actors.values() if actor.can_act}

    def play(self) -> None:
        for who, tactics in self.tactics.items():
            self._use_each(who, tactics.preparations)
        for _ in range(MAX_ROUNDS):
            if len(self.sides_left) < 2:
                return
            self._begin_round()
            order = turn_order.in_order(self.state)
            for who in order:
                self._take_turn(who)
            for who in order:  # Some attacks open only once their target has acted.
                self._attack_on_top(who, out_of_turn=True)
            self._resolve(first=rounds.as_a_round_ends(self.state))

    def _resolve(
        self, stack: Stack = (), first: Iterable[Event] = (), karma_if: Karma = Karma.ALLOWED
    ) -> None:
        outcome = procedure.resolve(self.state, stack, Answers(self.random, karma_if), first)
        self.state = outcome.state
        self.fallen.update(
            event.who
            for event in outcome.events
            if isinstance(event, StatusChanged) and event.status is not Status.ACTIVE
        )

    def _begin_round(self) -> None:
        self._resolve(first=[TimePassed(self.state.ruleset.round_seconds, rounds=1)])
        for task in list(rounds.as_a_round_begins(self.state, f"round {self.state.round}")):
            self._resolve((task,))
        for who in turn_order.yet_to_roll(self.state):
            for talent in self.tactics[who].declared:
                if _can_spare(self[who], talent):
                    self._resolve(first=stance_taken(self.state, who, talent, talent.key))
            made = roll(self.random, self[who].initiative_pool, self[who], karma_if=Karma.REQUIRED)
            self._resolve(first=initiative.rolled(self[who], who, made))
        self.state = replace(self.state, turns_have_begun=True)

    def _take_turn(self, who: str) -> None:
        tactics = self.tactics[who]
        if not self[who].can_act:
            return
        if self[who].knocked_down:
            self._use_each(who, tactics.ways_up)
        self._use_each(who, escapes(self[who], takes_action=False))
        for move in tactics.heals:
            self._use(who, move, self._patients(who, move))
        self._charge(who)
        self._use_each(who, tactics.set_ups)
        for _ in range(self[who].actions_left):
            if not self._act(who):
                break
        self._use_each(who, escapes(self[who], takes_action=True))  # With an action that found no use.
        self._attack_on_top(who, out_of_turn=False)

    def _charge(self, who: str) -> None:
        """There is room for a run-up only on the way to a new foe."""
        if not (self.state.mount_of(who) and self.state.ruleset.stances and self[who].actions_left):
            return
        usual = (move for move in self.tactics[who].strikes[:1] if "close" in move.ability.gear)
        if any(self._aim(who, move) for move in usual) and self.targets[who] != self.engaged.get(who):
            self._resolve(first=[riding.charging(self.state, who, str(next(self.ids)))])

    def _act(self, who: str) -> bool:
        """Returns whether a further action can follow in this round."""
        tactics = self.tactics[who]
        openers = () if who in self.opened else tactics.openers
        for move in self._against_each_foe(who, (*openers, *tactics.strikes)):
            if used := self._use(who, move, self._aim(who, move)):
                if used is move and tactics.strikes:
                    self.opened.add(who)
                # Rather than begin on another spell, a caster waits for the round after the last thread.
                return used is move or _lacks_threads(self[who], move)
        return False

    def _against_each_foe(self, who: str, moves: Moves) -> Iterator[Move]:
        """Whoever can do nothing against their target turns to the next."""
        yield from moves
        for foe in self.state.foes_of(who):
            self.targets[who] = foe
            yield from moves

    def _attack_on_top(self, who: str, *, out_of_turn: bool) -> None:
        for move in self.tactics[who].extras:
            if out_of_turn and not (move.ability.granted and move.ability.granted.out_of_turn):
                continue
            for _ in range(min(_MOST_REPEATS, move.ability.uses or 1)):
                if not self._use(who, move, self._aim(who, move)):
                    break

    def _use_each(self, who: str, moves: Moves) -> None:
        for move in moves:
            self._use(who, move, self._aim(who, move))

    def _use(self, who: str, move: Move, targets: tuple[Target, ...]) -> Move | None:
        """Returns what was done, if anything: the move, or the weaving that it needs first."""
        attempt = Attempt(move.ability, who, targets, str(next(self.ids)), self.state.clock)
        if not (targets and self[who].can_act and self._is_worth_it(who, move, attempt)):
            return None
        if move.weave and _lacks_threads(self[who], move):
            return self._use(who, move.weave, (Target(who),))
        # With no phase, nobody asks whose turn it is: the round's loop has settled that.
        if legality.objections(replace(self.state, phase=None), attempt):
            return None
        boosts = self._boosts(who, move, targets[0].who if len(targets) == 1 else None)
        self._resolve(procedure.begin(structs.replace(attempt, boosts=boosts)), karma_if=move.karma_if)
        if "close" in move.ability.gear:
            self.engaged[who] = targets[0].who
        return move

    def _is_worth_it(self, who: str, move: Move, attempt: Attempt) -> bool:
        actor, ability, target = self[who], move.ability, attempt.whom[0]
        takes_action = ability.definition.takes_action
        if not (
            can_pay(actor, ability.strain, ability.karma) and (takes_action or _can_spare(actor, ability))
        ):
            return False
        if self._is_in_force(who, move, target) or not self._suits(who, move, target):
            return False
        return not (
            move.at_foes and all(checks.is_immune(self.state, attempt, one) for one in attempt.targets)
        )

    def _boosts(self, who: str, move: Move, target: str | None) -> tuple[Ability, ...]:
        chosen: dict[str, Ability] = {}
        for boost in move.boosts:
            is_wanted = boost.rival_key not in chosen and _can_spare(self[who], boost)
            if is_wanted and not legality.why_not_boost(self.state, who, boost, target):
                chosen[boost.rival_key] = boost
        return tuple(chosen.values())

    def _is_in_force(self, who: str, move: Move, target: str) -> bool:
        return any(
            effect.kind == move.ability.name and (on == "target" or _concerns(effect, target))
            for on in move.lasts_on
            for effect in self[target if on == "target" else who].effects
        )

    def _aim(self, who: str, move: Move) -> tuple[Target, ...]:
        aim = move.ability.definition.aim
        if aim is Aim.SELF:
            return (Target(who),)
        if not move.at_foes:
            return self._friends(who, move)[: move.targets]
        if not (foes := self.state.foes_of(who)):
            return ()
        if self.targets.get(who) not in foes:
            self.targets[who] = self.random.choice(foes)
        if aim is not Aim.FOES and move.targets == 1:
            return (Target(self.targets[who]),)
        others = [foe for foe in foes if foe != self.targets[who] and self._suits(who, move, foe)]
        more = len(others) if aim is Aim.FOES else min(len(others), move.targets - 1)
        return tuple(map(Target, (self.targets[who], *self.random.sample(others, more))))

    def _friends(self, who: str, move: Move) -> tuple[Target, ...]:
        """Those who fight with a weapon come first, and among them the user."""
        friends = (who, *self.state.allies_of(who))
        weapons = {one: strike.ability.weapon for one in friends for strike in self.tactics[one].strikes[:1]}
        if move.ability.definition.aim in AT_WEAPONS:
            return tuple(Target(one, weapon) for one, weapon in weapons.items() if weapon)
        able = (one for one in friends if self._suits(who, move, one))
        return tuple(map(Target, sorted(able, key=lambda one: not weapons.get(one))))

    def _suits(self, who: str, move: Move, target: str) -> bool:
        if move.has_conditions and not worth_on(self.state, who, move.ability, target):
            return False
        when = move.ability.definition.when
        return not when or conditions.holds(when, {*self[who].tags, *tags.facing(self.state, who, target)})

    def _patients(self, who: str, move: Move) -> tuple[Target, ...]:
        """The worst off first, conscious or not."""
        only_self = move.ability.definition.aim is Aim.SELF
        hurt = [
            one
            for one, actor in self.state.actors.items()
            if (one == who if only_self else actor.side == self[who].side)
            and _is_badly_hurt(actor)
            and actor.status is not Status.DEAD
            and (not move.needs_recovery_test or actor.recovery_tests_left(self.state.clock))
            and self._suits(who, move, one)
        ]
        return tuple(map(Target, sorted(hurt, key=lambda one: self[one].health_left or 0)[: move.targets]))


def _is_badly_hurt(actor: ActorState) -> bool:
    """It has less than a third of its health left."""
    return actor.falls_at is not None and 3 * (actor.health_left or 0) < actor.falls_at


def _can_spare(actor: ActorState, ability: Ability) -> bool:
    """The badly hurt take no strain that they can do without."""
    strains = ability.strain and actor.ruleset.strain
    return not (strains and _is_badly_hurt(actor)) and can_pay(actor, 0, ability.karma)


def _lacks_threads(actor: ActorState, move: Move) -> bool:
    return actor.threads_in(move.ability.spell) < move.ability.definition.threads


def _concerns(effect: Effect, target: str) -> bool:
    """A bonus against one foe is none against the next."""
    named = {conditions.foe_named_by(condition) for part in effect.parts for condition in part.when} - {None}
    return not named or target in named
