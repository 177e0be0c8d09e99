"""Actors made from values, and attempts played among them with typed dice. No database."""

from dataclasses import replace
from functools import cache, reduce

import msgspec

from characters.catalogue.shipped import entry_of, has_only_figures, shipped_abilities
from rules.abilities.build import Learned, Weapon
from rules.abilities.schema import Definition
from rules.abilities.terms import Kind, Stat, Wielding
from rules.actors import from_sheet, from_stat_block
from rules.actors.attributes import Attribute
from rules.actors.characteristics import Lineage, Sheet
from rules.actors.state import ActorState
from rules.dice.rolls import take
from rules.editions.rulesets import ED4
from rules.resolution import legality, procedure, rounds
from rules.resolution.apply import apply
from rules.resolution.attempts import Attempt, Target
from rules.resolution.events import TimePassed
from rules.resolution.questions import Answer
from rules.resolution.stances import stance_taken
from rules.resolution.state import Phase, State

STATS = dict(zip(Stat, (8, 6, 7, 3, 1, 9, 30, 40), strict=True))
SWORD = Weapon("sword", "Sword", 5)
BOW = Weapon("bow", "Bow", 4, Wielding.MISSILE)


@cache
def _catalogue(ruleset):
    return {(row["kind"], row["name"]): row for row in shipped_abilities(ruleset)}


@cache
def _entry(ruleset, name, kind):
    rows = _catalogue(ruleset)
    found = (entry_of(rows[one, name]) for one in ([kind] if kind else Kind) if (one, name) in rows)
    return min(found, key=lambda entry: entry.kind == Kind.KNACK or has_only_figures(entry))


def learned(name, rank=None, kind=None, ruleset=ED4):
    """As Kaer ships it. Its key is its name."""
    return _entry(ruleset.key, name, kind).learned(name, rank)


def defined(**written):
    return msgspec.convert(written, Definition)


def invented(name="Own", kind=Kind.TALENT, rank=3, attribute=Attribute.DEXTERITY, **written):
    """As a GM would write it in full."""
    return Learned(name, name, kind, defined(**written), rank, attribute)


def modify(what, amount=None, **more):
    return {"op": "modify", "what": what, "amount": amount} | more


def _looked_up(name, ruleset):
    return name if isinstance(name, Learned) else learned(name, ruleset=ruleset)


def hero(ranks=(), *others, ruleset=ED4, weapons=(SWORD, BOW), shield=False, paths=(), **state):
    """Every attribute is 13. In Fourth Edition that is step 6, defenses of 8, and ratings of 9, 26 and 32."""
    extras = [_looked_up(name, ruleset) for name in others]
    sheet = Sheet(
        dict.fromkeys(Attribute, 13),
        ranks=(
            *(learned(name, rank, Kind.TALENT, ruleset) for name, rank in dict(ranks).items()),
            *(one for one in extras if one.kind in (Kind.TALENT, Kind.SKILL)),
        ),
        **{
            f"{kind}s": tuple(one for one in extras if one.kind is kind)
            for kind in (Kind.SPELL, Kind.KNACK, Kind.CHARM, Kind.TRAIT)
        },
        weapons=weapons,
        has_shield=shield,
        shatter_threshold=19 if shield else None,
        paths=paths,
        lineage=Lineage(movement=12),
    )
    profile = replace(from_sheet.derive(sheet, ruleset), needs_matrices=False)
    return ActorState(ruleset, profile, **{"karma": 5, "owner": "seat"} | state)


def with_profile(actor, **changes):
    return replace(actor, profile=replace(actor.profile, **changes))


def creature(powers=(), *, ruleset=ED4, stats=None, knockdown=6, steps=5, **state):
    """It bites at step 9, for step 10."""
    block = from_stat_block.StatBlock(
        {stat: value for stat, value in (STATS | (stats or {})).items() if value is not None},
        initiative_step=4,
        knockdown_step=knockdown,
        attribute_steps=dict.fromkeys(Attribute, steps) if steps else {},
        attacks=(from_stat_block.Attack("Bite", 9, 10),),
        powers=tuple(
            from_stat_block.Power(_looked_up(name, ruleset), step) for name, step in dict(powers).items()
        ),
        movement=12,
    )
    return ActorState(ruleset, from_stat_block.profile(block, ruleset), **{"side": "foes"} | state)


def steed(master, ruleset=ED4, role="mount", **state):
    """As a `creature`, but it bites at step 7."""
    block = from_stat_block.StatBlock(
        STATS,
        4,
        6,
        dict.fromkeys(Attribute, 5),
        (from_stat_block.Attack("Bite", 7, 10),),
        movement=12,
        role=role,
    )
    return ActorState(ruleset, from_stat_block.profile(block, ruleset), name="mount", master=master, **state)


class Table:
    """An answer is a total, faces, a key, a key with a total, a list of keys, or None to decline."""

    def __init__(self, *, phase=Phase.RUNNING, **actors):
        named = {who: replace(actor, name=who, public_name=who) for who, actor in actors.items()}
        ruleset = next(iter(actors.values())).ruleset
        self.state = State(
            ruleset, named, phase=phase, round=int(phase is not None), turns_have_begun=bool(phase)
        )
        self.events, self.asked, self.question, self.stack, self.count = [], [], None, (), 0

    def __getitem__(self, who):
        return self.state.actors[who]

    def change(self, who, **changes):
        self.state = self.state.with_actor(who, replace(self[who], **changes))

    def at(self, **changes):
        self.state = replace(self.state, **changes)
        return self

    def take(self, who, stance):
        return self.play((), first=stance_taken(self.state, who, self[who].stances[stance], stance))

    def objections(self, who, ability, *targets, **more):
        return list(map(str, legality.objections(self.state, self.attempt(who, ability, *targets, **more))))

    def attempt(self, who, ability, *targets, boosts=(), **more):
        profile, self.count = self[who].able, self.count + 1
        return Attempt(
            profile.named(ability)[0] if isinstance(ability, str) else ability,
            who,
            tuple(Target(target) if isinstance(target, str) else target for target in targets),
            id=str(self.count),
            at=self.state.clock,
            boosts=tuple(profile.named(name)[0] for name in boosts),
            **more,
        )

    def use(self, who, ability, *targets, answers=(), **more):
        return self.play(procedure.begin(self.attempt(who, ability, *targets, **more)), *answers)

    def play(self, stack, *answers, first=()):
        self.events, self.asked, self.stack = [], [], stack
        return self.answer(*answers, first=first)

    def answer(self, *answers, first=()):
        left = list(answers)

        def dice(state, question):
            if not left:
                return None
            self.asked.append(question)
            return _answer(question, left.pop(0))

        outcome = procedure.resolve(self.state, self.stack, dice, first)
        assert not left, f"answers were left over: {left}"
        self.state, self.stack, self.question = outcome.state, outcome.stack, outcome.question
        self.events += outcome.events
        return self

    def next_round(self, *answers):
        passed = TimePassed(self.state.ruleset.round_seconds, rounds=1)
        self.state = reduce(apply, [*rounds.as_a_round_ends(self.state), passed], self.state)
        self.at(turns_have_begun=True)
        tasks = rounds.as_a_round_begins(self.state, f"round {self.state.round}")
        return self.play(tuple(reversed([*tasks])), *answers)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def steps(self):
        """Of each roll that was asked for, by its first option."""
        pools = (question.options[0].pool for question in (*self.asked, *filter(None, [self.question])))
        return [pool.step.value for pool in pools if pool and pool.step]

    @property
    def offered(self):
        return {option.key: str(option.name) for option in self.question.options}

    def stat(self, who, stat):
        return self[who].stat(Stat(stat)).value


def _answer(question, given):
    if given is None:
        return Answer()
    if isinstance(given, str | list):
        keys = [given] if isinstance(given, str) else given
        assert all(map(question.option, keys)), f"{keys} is not among {question.options}"
        return Answer(tuple(keys))
    key, typed = (
        given if isinstance(given, tuple) and isinstance(given[0], str) else (question.options[0].key, given)
    )
    return Answer((key,), take(question.option(key).pool, typed))
