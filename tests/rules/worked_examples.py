"""Playing a worked example. `examples/README.md` has the format."""

from dataclasses import replace
from functools import cache, partial

from msgspec import structs

from rules.abilities.ability import Ability
from rules.abilities.build import Armor, Weapon
from rules.abilities.keys import key_of
from rules.abilities.operations import FORGES
from rules.abilities.parts import PartKind
from rules.abilities.summary import summary_of
from rules.abilities.terms import Kind, Stat, Tally, Wielding
from rules.actors.animals import with_gains
from rules.actors.characteristics import Path
from rules.dice.modifiers import Figure
from rules.dice.rolls import Karma, take
from rules.downtime.time import DAY
from rules.editions.rulesets import RULESETS
from rules.resolution import checks, events, procedure, riding, rounds, tags
from rules.resolution.apply import apply
from rules.resolution.attempts import Attempt, Rulings, Target
from rules.resolution.durations import UNIT_SECONDS
from rules.resolution.questions import Answer
from tests.rules.table import BOW, SWORD, Table, creature, hero, invented, learned, steed, with_profile

RANK, CIRCLE = 4, 5
_WEAPONS = (SWORD, Weapon("dagger", "Dagger", 2), BOW, Weapon("javelin", "Javelin", 3, Wielding.THROWN))
_LEATHER = Armor("leather", "Leather", {"physical_armor": 3, "mystic_armor": 0})
_HEX = invented(
    "Hex",
    Kind.SPELL,
    aim="foe",
    against="spell_defense",
    resisted="mystic_armor",
    amount={"base": 3},
    effects=[{"op": "damage"}],
)
_COUNTS = ("damage", "wounds", "stun", "karma")


def _hero(ruleset, abilities):
    known = [learned(name, ruleset=ruleset) for name in ("Spellcasting", "Thread Weaving")] + abilities
    ranked = {
        one.name: replace(one, rank=RANK) if one.kind in (Kind.TALENT, Kind.SKILL) else one for one in known
    }
    paths = (Path("Adept", CIRCLE),)
    adept = hero((), *ranked.values(), ruleset=ruleset, weapons=_WEAPONS, shield=True, paths=paths)
    return with_profile(adept, armor=(_LEATHER,))


def _creature(ruleset, abilities, **state):
    """Only the user has a pool of karma."""
    steps = {one: RANK if one.definition.rated else 10 for one in abilities}
    return with_profile(creature({_HEX: 9, **steps}, ruleset=ruleset, **state), karma=20 if state else 0)


@cache
def _plain(make, ruleset):
    return make(RULESETS[ruleset], [])


class Example:
    def __init__(self, ruleset, subject, give, ride=None):
        given = {who: [learned(name, ruleset=ruleset) for name in names] for who, names in give.items()}
        own = [*given.get("user", []), *[subject] * (subject.kind is not Kind.CONDITION)]
        self.subject, self.ruleset = subject, ruleset
        user = partial(_creature, side="party") if subject.kind is Kind.POWER else _hero
        self.table = Table(
            user=user(ruleset, own),
            **{
                who: make(ruleset, given[who]) if who in given else _plain(make, ruleset.key)
                for who, make in (("ally", _hero), ("foe", _creature), ("foe2", _creature))
            },
        )
        self.start = self.table.state
        if subject.definition.trigger == "always":
            # Without the ability, so that what it does by itself shows as a change.
            self.start = self.start.with_actor("user", user(ruleset, given.get("user", [])))
        self.objections = []
        if ride:
            self._saddle(ride)

    def _saddle(self, ride):
        table, mount = self.table, steed("user", self.ruleset)
        self.start = self.start.with_actor("mount", mount)
        (gained,) = with_gains(table["user"].profile, [mount.profile])
        table.state = table.state.with_actor("mount", replace(mount, profile=gained))
        if ride != "led":
            table.play((), first=[riding.mounted("user", "mount", "saddle")])
        if ride == "charging":
            table.play((), first=[riding.charging(table.state, "user", "charge")])

    def play(self, step):
        table = self.table
        for name, value in step.get("set", {}).items():
            who, what = name.split(".")
            if what == "category":
                what, value = "profile", replace(table[who].profile, tags=(*table[who].profile.tags, value))
            what = "usual_attitude" if what == "attitude" else what
            table.change(
                who, **({"woven": {self.subject.key: value}} if what == "threads" else {what: value})
            )
        self.before, answers, self.asked = table.state, list(step.get("answers", ())), []
        for who, stance in step.get("stance", {}).items():
            table.take(who, stance)
        table.events = []
        for stack in self._stacks(step):
            outcome = procedure.resolve(
                table.state, stack, lambda _, question: self._answer(question, answers)
            )
            table.state = outcome.state
            table.events += outcome.events
        assert not answers, f"answers were left over: {answers}"

    def _stacks(self, step):
        table = self.table
        for _ in range(step.get("next_round", 0)):
            passed = events.TimePassed(self.ruleset.round_seconds, rounds=1)
            for event in (*rounds.as_a_round_ends(table.state), passed):
                table.state = apply(table.state, event)
            yield from [
                (task,) for task in rounds.as_a_round_begins(table.at(turns_have_begun=True).state, "")
            ]
        if "minutes" in step:
            table.state = apply(table.state, events.TimePassed(60 * step["minutes"]))
            yield from [tuple(reversed(tasks)) for tasks in rounds.as_time_has_passed(table.state, "")]
        waits = step.keys() & {"next_round", "minutes", "stance"} and not step.keys() & {"on", "by"}
        if name := step.get("use", "" if waits else self.subject.name):
            attempt = self.attempt(step, name)
            if "refused" in step["expect"]:
                self.objections = table.objections(
                    attempt.actor, attempt.ability, *attempt.targets, boosts=step.get("boosts", ())
                )
            else:
                yield procedure.begin(attempt)

    def attempt(self, step, name):
        targets = tuple(map(self._target, step.get("on", ["user"])))
        if name == self.subject.name and self.subject.definition.aim == "spirit":
            targets = (Target("user", "spirit", "Spirit", rating=3, defense=9),)
        if name == self.subject.name and self.subject.kind is Kind.CONDITION:
            self.table.count += 1
            condition = Ability(name, name, Kind.CONDITION, self.subject.definition)
            return Attempt(condition, None, targets, str(self.table.count), self.table.state.clock)
        who = step.get("by", "user")
        assert self.table[who].able.named(name), (
            f"{who} has: {[one.name for one in self.table[who].able.abilities]}"
        )
        rulings = Rulings(difficulty=step.get("difficulty"))
        return self.table.attempt(who, name, *targets, boosts=step.get("boosts", ()), rulings=rulings)

    def _target(self, written):
        who, _, name = written.partition("/")
        things = (*self.table[who].profile.weapons, _LEATHER, *self.table[who].effects)
        return Target(who, next((one.id for one in things if one.name == name), name), name)

    def _answer(self, question, answers):
        options = {str(option.name): option for option in question.options}
        assert answers, f"no answer is left for {question.who}'s “{question.name}”: {list(options)}"
        given = answers.pop(0)
        if given == "no":
            assert question.declining, f"“{question.name}” can't be declined"
            return Answer()
        if isinstance(given, dict):
            return Answer(tuple(given["inside"]))
        name, total = (
            (None, given) if isinstance(given, int) else (given, None) if isinstance(given, str) else given
        )
        fitting = [option for called, option in options.items() if not name or name in (option.key, called)]
        fitting = fitting or [option for called, option in options.items() if called.startswith(name)]
        assert fitting, f"“{name}” is not among {list(options)}"
        option = fitting[0]
        assert (total is None) == (option.pool is None), (
            f"{given} is no answer to “{question.name}”: {list(options)}"
        )
        self.asked.append(option)
        return Answer((option.key,), take(option.pool, total) if option.pool else None)

    def figure(self, name, expected):
        table = self.table
        if "." in name:
            return self._of_actor(*name.split(".", 1), expected)
        judged = table.of(events.Judged)
        match name:
            case "difficulty" | "successes" if not judged:
                return "no test was judged"
            case "difficulty":
                return judged[0].difficulty.value
            case "successes":
                return judged[0].successes
            case "difficulties":
                return [one.difficulty.value for one in judged]
            case "stays":
                unit = UNIT_SECONDS.get(expected.split()[-1], self.ruleset.round_seconds)
                stays = (one.leaves_at - table.state.clock for one in table.of(events.Summoned))
                return next((f"{seconds / unit:g} {expected.split()[-1]}" for seconds in stays), "no spirit")
            case "forged":
                (one,) = table.of(events.Gained)
                return [FORGES[one.how], one.amount, one.ends_at // DAY]
            case "steps":
                return [option.pool.step.value for option in self.asked if option.pool and option.pool.step]
        own = table["user"].able.named(self.subject.name)
        words = {
            "notes": "; ".join(str(note.text) for note in table.of(events.Noted)),
            "refused": "; ".join(self.objections),
            "summary": str(summary_of(own[0], self.ruleset)) if own else "",
        }[name]
        return expected if expected and expected in words else words or None

    def _of_actor(self, who, what, expected):
        now, state = self.table[who], self.table.state
        match what:
            case _ if what in _COUNTS:
                return getattr(now, what) - getattr(self.before.actors[who], what)
            case "recovery_tests":
                return now.recovery_tests_left(state.clock) - self.before.actors[who].recovery_tests_left(
                    state.clock
                )
            case "is" | "is_not":
                return [tag for tag in expected if (tag in now.tags) == (what == "is")]
            case "lasts":
                return self._lasts(now, expected)
            case "sets":
                return next((part.amount for _, part in now.parts if part.kind is PartKind.DIFFICULTY), None)
        later, earlier = (_measured(one, who, what) for one in (state, self.start))
        return later if isinstance(later, bool | list) else later - earlier

    def _lasts(self, actor, expected):
        if not actor.effects:
            return "no effect"
        effect, unit = actor.effects[-1], expected.split()[-1].removesuffix("s") + "s"
        if effect.last_round:
            count, unit = effect.last_round - self.table.state.round, "rounds"
        elif effect.ends_at is None:
            return "until ended"
        else:
            unit = unit if unit in UNIT_SECONDS else "minutes"
            last_tests = (
                at for one in actor.effects for at in one.due if any(p.stacks for p in effect.parts)
            )
            count = (effect.ends_at - max(last_tests, default=self.table.state.clock)) / UNIT_SECONDS[unit]
        return f"{count:g} {unit.removesuffix('s') if count == 1 else unit}"


def _measured(state, who, written):
    (what, _, other), actor = written.partition("@"), state.actors[who]
    kind, _, name = what.partition(".")
    if name:
        return _of_roll(state, who, kind, name, other or ("user" if who.startswith("foe") else "foe"))
    known = ()
    if other:
        attacker, _, weapon = other.partition(":")
        profile = state.actors[attacker].profile
        attack = profile.named(weapon)[0] if weapon else profile.abilities[0]
        known = tags.aimed_at(state, Attempt(attack, attacker), who)
    if what == "movement":
        return actor.movement.value
    return actor.tally(Tally(what), known) if what in set(Tally) else actor.stat(Stat(what), known).value


def _of_roll(state, who, kind, name, target):
    actor = state.actors[who]
    unlearned = Ability(name, name, Kind.SKILL, step=Figure("Dexterity", 20), tags=(key_of(name),))
    ability = next(iter(actor.able.named(name)), unlearned)
    if name in ("initiative", "knockdown"):
        pool = actor.pool(actor.reflex(name))
    else:
        attempt = Attempt(ability, who, (Target(target),))
        if kind in ("damage_step", "dice", "karma_on_damage"):
            pool = checks.effect_option(state, structs.replace(attempt, hit=attempt.targets)).pool
        else:
            pool = checks.test_option(state, attempt).pool
    if kind.startswith("karma_on"):
        return pool.karma is not Karma.FORBIDDEN
    step = pool.step.base + sum(modifier.amount for modifier in pool.step.modifiers)  # Below the floor too.
    return {
        "step": step,
        "damage_step": step,
        "result": pool.result_modifier,
        "dice": [die.sides for die in pool.bonus_dice],
    }[kind]
