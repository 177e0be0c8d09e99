"""The one procedure for attacks, spells and talents: test → dodge → effect → knockdown.

It is pure. `begin` and `answer` return the attempt's next state and what happened;
`next_need` says which roll it now waits for, if any.
"""

from collections.abc import Mapping
from dataclasses import replace

from rules.abilities import DEFENSES, LASTING, WEAPON_AIMS, Against, Does, Kind, Resisted, Stat
from rules.attempts import Attempt, Need, Purpose
from rules.damage import must_test_knockdown, resolve_hit
from rules.effects import Effect
from rules.events import Affected, Event, Fell, Healed, Hurt, Judged, Succeeded
from rules.fighters import Fighter, Status
from rules.figures import Figure, Modifier
from rules.rolls import Pool, Roll
from rules.rulesets import Ruleset

RULING = "GM's ruling"

Fighters = Mapping[str, Fighter]
Progress = tuple[Attempt, list[Event]]


def begin(attempt: Attempt, fighters: Fighters) -> Progress:
    if attempt.ability.step:
        return replace(attempt, awaits=Purpose.TEST), []
    return _succeed(replace(attempt, hit=attempt.targets, total=attempt.ability.mechanics.amount), fighters)


def next_need(attempt: Attempt, fighters: Fighters, ruleset: Ruleset) -> Need | None:
    match attempt.awaits:
        case Purpose.TEST:
            return Need(Purpose.TEST, attempt.actor, attempt.ability.name, _test_pool(attempt, fighters))
        case Purpose.DODGE:
            return _dodge_need(attempt, fighters)
        case Purpose.EFFECT:
            name = "Damage" if attempt.ability.mechanics.does is Does.DAMAGE else "Healing"
            return Need(Purpose.EFFECT, attempt.actor, name, _effect_pool(attempt, fighters, ruleset))
        case Purpose.KNOCKDOWN:
            who, difficulty = attempt.queue[0], Figure("Damage step", attempt.damage_step)
            return Need(Purpose.KNOCKDOWN, who, "Knockdown", fighters[who].knockdown_pool, difficulty)
    return None


def answer(attempt: Attempt, fighters: Fighters, ruleset: Ruleset, roll: Roll | None) -> Progress:
    """Take the awaited roll. Only a dodge can be passed up, with None."""
    if attempt.awaits is Purpose.DODGE:
        return _after_dodge(attempt, fighters, ruleset, roll)
    assert roll is not None
    if attempt.awaits is Purpose.TEST:
        return _after_test(attempt, fighters, ruleset, roll)
    if attempt.awaits is Purpose.EFFECT:
        return _deal(attempt, fighters, roll.total, roll.pool.step)
    return _after_knockdown(attempt, ruleset, roll)


def difficulty_of(attempt: Attempt, target: Fighter | None) -> Figure | None:
    mechanics, ruled = attempt.ability.mechanics, attempt.rulings.difficulty
    usual = attempt.subject.difficulty if attempt.subject else None
    if mechanics.against in DEFENSES and target:
        usual = target.stat(Stat(mechanics.against))
    elif mechanics.against is Against.NUMBER and mechanics.difficulty:
        usual = Figure("Difficulty", mechanics.difficulty)
    if ruled is None:
        return usual
    return usual.set_to(ruled, RULING) if usual else Figure("Difficulty", ruled)


def defeats_armor(attempt: Attempt, ruleset: Ruleset, judged: Judged) -> bool:
    mechanics = attempt.ability.mechanics
    is_blow = mechanics.against is Against.PHYSICAL_DEFENSE and mechanics.does is Does.DAMAGE
    return is_blow and judged.reading.level in ruleset.defeats_armor


def _test_pool(attempt: Attempt, fighters: Fighters) -> Pool:
    assert attempt.actor
    assert attempt.ability.step
    step = attempt.ability.step.plus(Modifier("Situation", attempt.rulings.step_modifier, passing=True))
    pool = fighters[attempt.actor].test_pool(replace(attempt.ability, step=step), attempt.circumstance)
    assert pool
    if extra := attempt.rulings.result_modifier:
        return replace(pool, result_modifiers=(*pool.result_modifiers, Modifier("Situation", extra)))
    return pool


def _effect_pool(attempt: Attempt, fighters: Fighters, ruleset: Ruleset) -> Pool:
    assert attempt.ability.effect_step
    own = fighters[attempt.actor].effect_pool(attempt.ability) if attempt.actor else None
    return own or ruleset.pool(attempt.ability.effect_step)


def _dodge_need(attempt: Attempt, fighters: Fighters) -> Need:
    dodger = fighters[attempt.queue[0]]
    talent = dodger.profile.dodge
    # The talent can be edited off a sheet while the attack waits.
    pool = (talent and dodger.test_pool(talent)) or dodger.initiative_pool
    name = talent.name if talent else "Dodge"
    return Need(Purpose.DODGE, attempt.queue[0], name, pool, Figure("The attack", attempt.total))


def _after_test(attempt: Attempt, fighters: Fighters, ruleset: Ruleset, roll: Roll) -> Progress:
    attempt = replace(attempt, total=roll.total, awaits=None)
    against = attempt.ability.mechanics.against
    opponents = attempt.targets if against in DEFENSES and attempt.targets else (None,)
    verdicts = []
    for opponent in opponents:
        if difficulty := difficulty_of(attempt, fighters[opponent] if opponent else None):
            judged = Judged(opponent, difficulty, ruleset.read(roll, difficulty.value))
            verdicts.append(replace(judged, defeats_armor=defeats_armor(attempt, ruleset, judged)))
    beaten = {verdict.target for verdict in verdicts if verdict.reading.succeeded}
    if not beaten and (verdicts or against is not Against.NOTHING):
        return attempt, [*verdicts]
    hit = tuple(target for target in attempt.targets if opponents == (None,) or target in beaten)
    attempt = replace(
        attempt,
        hit=hit,
        armor_defeated=tuple(v.target for v in verdicts if v.target and v.defeats_armor),
        queue=tuple(target for target in hit if _may_dodge(attempt, fighters[target])),
    )
    attempt, events = _await_dodges(attempt, fighters)
    return attempt, [*verdicts, *events]


def _may_dodge(attempt: Attempt, target: Fighter) -> bool:
    return (
        attempt.ability.mechanics.against is Against.PHYSICAL_DEFENSE
        and target.profile.dodge is not None
        and target.status is Status.ACTIVE
        and (attempt.rulings.second_dodge or not target.has_dodged)
    )


def _await_dodges(attempt: Attempt, fighters: Fighters) -> Progress:
    if attempt.queue:
        return replace(attempt, awaits=Purpose.DODGE), []
    if attempt.targets and not attempt.hit:
        return replace(attempt, awaits=None), []
    return _succeed(attempt, fighters)


def _after_dodge(attempt: Attempt, fighters: Fighters, ruleset: Ruleset, roll: Roll | None) -> Progress:
    dodger, verdicts = attempt.queue[0], []
    attempt = replace(attempt, queue=attempt.queue[1:])
    if roll:
        reading = ruleset.read(roll, attempt.total)
        verdicts.append(Judged(dodger, Figure("The attack", attempt.total), reading))
        if reading.succeeded:
            attempt = replace(attempt, hit=tuple(target for target in attempt.hit if target != dodger))
    attempt, events = _await_dodges(attempt, fighters)
    return attempt, [*verdicts, *events]


def _succeed(attempt: Attempt, fighters: Fighters) -> Progress:
    ability = attempt.ability
    does, events = ability.mechanics.does, list[Event]([Succeeded(attempt.total)])
    attempt = replace(attempt, awaits=None)
    if ability.effect_step:
        return replace(attempt, awaits=Purpose.EFFECT), events
    if does in (Does.DAMAGE, Does.HEAL, Does.RECOVER):
        attempt, dealt = _deal(attempt, fighters, attempt.total, None)
        events += dealt
    elif does in LASTING:
        events += [Affected(target, _effect(attempt)) for target in attempt.hit]
    return attempt, events


def _effect(attempt: Attempt) -> Effect:
    ability, mechanics = attempt.ability, attempt.ability.mechanics
    return Effect(
        name=ability.name,
        does=mechanics.does,
        applies_to=mechanics.applies_to,
        amount=attempt.total if mechanics.does is Does.REPLACE else mechanics.amount,
        weapon=attempt.subject.id if attempt.subject and mechanics.aim in WEAPON_AIMS else "",
        once=mechanics.once,
        rank=0 if ability.kind in (Kind.CONDITION, Kind.SKILL) else ability.rank,
    )


def _deal(attempt: Attempt, fighters: Fighters, amount: int, step: Figure | None) -> Progress:
    mechanics = attempt.ability.mechanics
    if mechanics.does is not Does.DAMAGE:
        healed = [Healed(target, min(amount, fighters[target].damage)) for target in attempt.hit]
        return replace(attempt, awaits=None), [*healed]
    hits = {
        target: resolve_hit(
            fighters[target],
            amount,
            Resisted.NONE if target in attempt.armor_defeated else mechanics.resisted,
            attempt.rulings.taken,
        )
        for target in attempt.hit
    }
    # Knockdown is tested against the damage step, so a flat amount has no test.
    queue = tuple(t for t, hit in hits.items() if step and must_test_knockdown(fighters[t], hit))
    attempt = replace(attempt, queue=queue, damage_step=step.value if step else 0)
    return _await_knockdowns(attempt), [Hurt(target, hit) for target, hit in hits.items()]


def _await_knockdowns(attempt: Attempt) -> Attempt:
    return replace(attempt, awaits=Purpose.KNOCKDOWN if attempt.queue else None)


def _after_knockdown(attempt: Attempt, ruleset: Ruleset, roll: Roll) -> Progress:
    who, reading = attempt.queue[0], ruleset.read(roll, attempt.damage_step)
    events: list[Event] = [Judged(who, Figure("Damage step", attempt.damage_step), reading)]
    if not reading.succeeded:
        events.append(Fell(who))
    return _await_knockdowns(replace(attempt, queue=attempt.queue[1:])), events
