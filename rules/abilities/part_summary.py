"""One change to a figure or a roll, in words."""

from collections.abc import Callable

from rules.abilities import conditions
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import ACTIONS, MOVEMENT, TALENTS, Scope, Stat, Tally
from rules.dice.modifiers import signed
from rules.editions.rulesets import Ruleset
from rules.messages import Message, Text, in_a_row, msg, plural

Names = Callable[[str], Text | None]  # Of the weapon or the foe that a tag stands for.

ROLLS = {
    "all": msg("all"),
    "tests": msg("test"),
    ACTIONS: msg("action"),
    TALENTS: msg("talent"),
    "attack": msg("attack"),
    "attackers": msg("attackers'"),
    "casting": msg("casting"),
    "damage": msg("damage"),
    "initiative": msg("initiative"),
    "knockdown": msg("knockdown"),
    "recovery": msg("recovery"),
    "weaving": msg("thread weaving"),
    "effect": msg("spell effect"),
}
_STATES = conditions.STATES | {
    "blindsided": msg("counts as blindsided"),
    "surprised": msg("no action"),
    "spent": msg("spent"),
    "stuns": msg("attacks deal stun damage"),
    "topples": msg("attacks knock down, and deal no damage"),
    "shatters": msg("attacks go against the shield"),
    "cowed": msg("can't act against its source while the penalty is above the Willpower step"),
    "alert": msg("never surprised or blindsided"),
    "reattuning": msg("any other action empties every matrix"),
}
COUNTS: dict[str, Message] = {
    MOVEMENT: msg("Movement"),
    Tally.IGNORED_WOUNDS: msg("wounds that cost no step"),
    Tally.FELT_WOUNDS: msg("wounds felt"),
    Tally.FURY: msg("wounds that add a step"),
    Tally.EXTRA_ACTIONS: msg("actions a round"),
    Tally.RECOVERY_TESTS: msg("recovery tests a day"),
    Tally.SUCCESSES_NEEDED: msg("successes that others need"),
    Tally.SUCCESS_STEPS: msg("damage steps for a foe's extra success"),
    Tally.PIERCING: msg("successes toward defeating armor"),
    Tally.TOPPLING: msg("the target's knockdown difficulty"),
    Tally.SUFFERED: msg("steps of damage suffered"),
    Tally.SHATTER_THRESHOLD: msg("shatter threshold"),
    Tally.POTENCY: msg("its poison's step"),
    Tally.DODGERS: msg("steps for dodging the bearer's attacks"),
    Tally.CASTERS: msg("steps for spells at the bearer"),
    Tally.VOIDED_KARMA: msg("rolls in which karma is wasted"),
    Tally.EXPOSED: msg("steps of its Horror's tests against the bearer"),
    Tally.CORRUPTION: msg("corruption points"),
    Tally.ATTITUDE: msg("attitude"),
    Tally.GOODWILL: msg("attitude, up to Friendly,"),
}


def stat_in_words(stat: str, ruleset: Ruleset) -> Message:
    return Message(ruleset.word(Stat(stat).label))


def nameless(tag: str) -> None:
    return None


def parts_in_words(
    parts: tuple[Part, ...], ruleset: Ruleset, *, once: bool = False, names: Names = nameless
) -> Text:
    changes = [part_in_words(part, ruleset, once=once, names=names) for part in parts]
    strain = [
        msg("{points} strain a roll", points=part.strain)
        if part.is_on_rolls
        else msg("{points} strain", points=part.strain)
        for part in parts
        if part.strain
    ]
    return in_a_row([*changes, *strain])


def part_in_words(
    part: Part, ruleset: Ruleset, *, once: bool = False, names: Names = nameless, amount: Text | None = None
) -> Text:
    """`amount` is for one that is not yet a number."""
    words = _change(part, ruleset, amount, once=once)
    if not words:
        return ""
    others = tuple(conditions.in_words(one) for one in part.when if _only(words, one, None) is None)
    for condition in part.when:
        words = _only(words, condition, names(condition)) or words
    if others:
        words = msg("{change} ({condition})", change=words, condition=others)
    return msg("{change} for each success of a lead in initiative", change=words) if part.per_lead else words


def _only(change: Text, condition: str, name: Text | None) -> Text | None:
    """None for a condition that has no wording of its own."""
    if condition.startswith(conditions.WEAPON):
        return msg("{name}: {change}", name=name, change=change) if name else change
    if conditions.foe_named_by(condition):
        foe = name or msg("one foe")
        if condition.startswith(conditions.NOT):
            return msg("{change} against all but {name}", change=change, name=foe)
        return msg("{change} against {name}", change=change, name=foe)
    if condition in ("close", "ranged"):
        return msg("{change} in {combat}", change=change, combat=conditions.in_words(condition))
    if condition in ("close|ranged", "not:knockdown") or condition.endswith(
        ("ignores_range", "ignores_cover", "_sight", "low_light")
    ):
        return change  # Every player takes these for granted.
    return None


def _change(part: Part, ruleset: Ruleset, amount: Text | None, *, once: bool) -> Text:
    if part.kind is PartKind.STATE:
        return _STATES.get(part.what.partition(":")[0], "")
    by, to = amount or signed(part.amount), amount or part.amount
    if part.kind is PartKind.DIFFICULTY:
        return msg("others test against {amount}", amount=to)
    if part.what == Tally.IGNORED_WOUNDS and not amount and part.amount > 0:
        return plural("{count} wound costs no step", "{count} wounds cost no steps", part.amount)
    if part.what == Tally.UNAVOIDABLE:
        return msg("attacks can't be dodged")
    if part.kind is PartKind.ADD and not (amount or part.amount):
        return ""
    if part.is_on_rolls:
        return _of_rolls(part, ruleset, by, to, once=once)
    figure = COUNTS.get(part.what) or stat_in_words(part.what, ruleset)
    if part.kind is PartKind.HALVE:
        return msg("{figure} is halved", figure=figure)
    if part.kind is PartKind.REPLACE:
        return msg("{figure} is {amount}", figure=figure, amount=to)
    return msg("{figure} {amount}", figure=figure, amount=by)


def _of_rolls(part: Part, ruleset: Ruleset, by: Text, to: Text | int, *, once: bool) -> Text:
    rolls: Text = ROLLS.get(part.what, Message(part.what.lower()))
    if once:
        rolls = msg("next") if part.what == Scope.ALL else msg("next {rolls}", rolls=rolls)
    dice = str(ruleset.dice(max(1, to))) if isinstance(to, int) else msg("the dice of step {step}", step=to)
    return {
        PartKind.ADD: msg("{rolls} steps {amount}", rolls=rolls, amount=by),
        PartKind.RESULT: msg("{rolls} results {amount}", rolls=rolls, amount=by),
        PartKind.SUCCESSES: msg("{rolls} successes {amount}", rolls=rolls, amount=by),
        PartKind.DIE: msg("{rolls} rolls add {dice}", rolls=rolls, dice=dice),
        PartKind.KARMA: msg("{rolls} rolls may take karma", rolls=rolls),
        PartKind.KARMA_DICE: msg("{rolls} rolls add karma dice, up to {count}", rolls=rolls, count=to),
    }.get(part.kind, msg("{rolls} step is {amount}", rolls=rolls, amount=to))
