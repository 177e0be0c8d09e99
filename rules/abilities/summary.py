"""An ability or a running effect in one line, made from its data."""

from collections.abc import Iterator

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.abilities.amount_summary import amount_in_words, duration_in_words, span
from rules.abilities.amounts import amount_of
from rules.abilities.effects import Effect
from rules.abilities.operation_summary import TRIGGERS, UNTIL, against_in_words, operations_in_words
from rules.abilities.operations import How, Lasting, Modify
from rules.abilities.part_summary import Names, nameless, part_in_words, parts_in_words
from rules.abilities.parts import Part, PartKind
from rules.abilities.schema import REACTIONS, Against, Definition, Extra, Trigger
from rules.dice.modifiers import signed
from rules.dice.success import SUCCESSES, Reading
from rules.editions.rulesets import QUICKSTART, Ruleset
from rules.messages import Message, Text, in_a_row, msg, plural

_SOURCES = {
    "borrowed": msg("borrowed from another edition"),
    "recalled": msg("recalled, with no source at hand"),
}


def summary(
    definition: Definition,
    ruleset: Ruleset = QUICKSTART,
    user: Ability | None = None,
    *,
    names_its_step: bool = True,
) -> Text:
    does = operations_in_words(
        (*definition.on_use, *definition.effects), definition, ruleset, user, names_its_step=names_its_step
    )
    return in_a_row(_messages(definition, does, ruleset, user))


def summary_of(ability: Ability, ruleset: Ruleset) -> Text:
    """With its user's numbers."""
    is_shown_beside_it = ability.is_used_on_a_turn and ability.effect_step
    return summary(ability.definition, ruleset, ability, names_its_step=not is_shown_beside_it)


def effect_in_words(
    effect: Effect, ruleset: Ruleset, names: Names = nameless, *, in_full: bool = True
) -> Text:
    """Without `in_full`, it keeps back the steps of whoever caused it, and the course of a poison."""
    words = [parts_in_words(effect.parts, ruleset, once=effect.once, names=names)]
    if (again := effect.repeats) and (in_full or not effect.due):
        does = operations_in_words(
            again.definition.effects, again.definition, ruleset, again if in_full else None
        )
        if effect.grows:
            does = msg("{effects}, steps {steps} each time", effects=does, steps=signed(effect.grows))
        later = plural(
            "once more: {effects}", "{count} more times: {effects}", len(effect.still_due), effects=does
        )
        words.append(later if effect.due else msg("each round: {effects}", effects=does))
    for granted in effect.grants:
        does = operations_in_words(granted.definition.effects, granted.definition, ruleset, granted)
        uses = msg("uses a round: {count}", count=granted.uses) if granted.uses > 1 else None
        when = TRIGGERS.get(granted.definition.trigger)
        words.append(in_a_row([when, does if when else msg("can use: {effects}", effects=does), uses]))
    return in_a_row([*words, UNTIL.get(effect.until), msg("needs concentration") if effect.kept_by else None])


def extra_in_words(extra: Extra, definition: Definition, ruleset: Ruleset, user: Ability | None) -> Text:
    count = user.measure(extra.by) if user else amount_of(extra.by).of(1)
    by, modifies = signed(count), (op for op in definition.operations if isinstance(op, Modify))
    if extra.buys == "amount" and (
        modify := next((op for op in modifies if extra.what in ("", op.what)), None)
    ):
        kind = {How.RESULT: PartKind.RESULT, How.SUCCESSES: PartKind.SUCCESSES}.get(modify.how, PartKind.ADD)
        return part_in_words(Part(kind, modify.what, count), ruleset)
    if extra.buys == "amount" and extra.what in ("step", "wounds"):
        return msg("{figure} {amount}", figure=Message(extra.what), amount=by)
    spans = (definition.lasts, *(op.lasts for op in definition.operations if isinstance(op, Lasting)))
    if extra.buys == "duration" and (lasts := next(filter(None, spans), None)):
        return msg("{span} longer", span=span(count, lasts.unit))
    return {
        "amount": msg("its amount {by}", by=by),
        "effect": msg("effect step {by}", by=by),
        "targets": plural("{count} more target", "{count} more targets", count),
        "successes": plural("{count} more success", "{count} more successes", count),
        "range": msg("range {by} yards", by=by),
        "area": msg("area {by} yards", by=by),
        "minutes": msg("minutes in place of rounds"),
        "other": Message(extra.what, {"amount": count}),
    }.get(extra.buys, by)


def _messages(
    definition: Definition, does: Text, ruleset: Ruleset, user: Ability | None
) -> Iterator[Text | None]:
    trigger = definition.trigger
    if trigger is Trigger.EXTRA_SUCCESS:
        yield plural("for {count} extra success", "for {count} extra successes", definition.price)
    elif trigger is Trigger.OPENING:
        yield plural(
            "for {count} extra success of a foe", "for {count} extra successes of a foe", definition.price
        )
    yield TRIGGERS.get(trigger)
    if definition.secret:
        yield msg("in secret")
    if when := tuple(conditions.in_words(one) for one in definition.when if trigger not in REACTIONS):
        yield msg("only: {conditions}", conditions=when)
    if trigger in (Trigger.TURN, Trigger.STRUCK, *REACTIONS):
        yield _against(definition, ruleset)
    if definition.targets != 1:
        yield msg("up to {count} targets", count=amount_in_words(definition.targets, user))
    yield does
    if any(isinstance(op, Lasting) and not op.lasts for op in definition.operations):
        yield duration_in_words(definition.lasts, user)
    if failure := operations_in_words(definition.on_failure, definition, ruleset, user):
        yield msg("on a failure: {effects}", effects=failure)
    if uses := tuple(extra_in_words(one, definition, ruleset, user) for one in definition.extra_successes):
        yield msg("each extra success buys: {uses}", uses=uses)
    yield in_a_row(extra_in_words(one, definition, ruleset, user) for one in definition.buys)
    yield from _limits(definition, user)


def _limits(definition: Definition, user: Ability | None) -> Iterator[Text | None]:
    if definition.successes_needed > 1:
        level = Reading(SUCCESSES[min(definition.successes_needed, len(SUCCESSES)) - 1])
        yield msg("needs {level}", level=level.called)
    yield {"mount": msg("for the user's mount"), "both": msg("for the user's mount too")}.get(
        definition.serves
    )
    if definition.divided:
        yield msg("its ranks are divided among them")
    if when := tuple(map(conditions.in_words, definition.free_when)):
        yield msg("costs no karma: {conditions}", conditions=when)
    if when := tuple(map(conditions.in_words, definition.one_more_when)):
        yield msg("needs one more success: {conditions}", conditions=when)
    if definition.trigger in REACTIONS and definition.uses and not definition.charged:
        if definition.uses == 1 or (user and user.uses == 1):
            yield msg("once a round")
        else:
            yield msg("uses a round: {count}", count=amount_in_words(definition.uses, user))
    yield msg("needs concentration") if definition.concentration else None
    yield msg("{points} karma", points=definition.karma) if definition.karma else None
    yield msg("its threads for each target") if definition.threads_each else None
    yield msg("adds the weapon's size or the shield's deflection") if definition.guarded else None
    yield msg("costs a recovery test") if definition.recovery_test else None
    yield msg("one use, until it is recharged") if definition.charged else None
    yield msg("{points} strain", points=definition.strain) if definition.strain else None
    yield msg("left to the GM: {what}", what=Message(definition.left)) if definition.left else None
    yield _SOURCES.get(definition.source)


def _against(definition: Definition, ruleset: Ruleset) -> Text | None:
    words = against_in_words(definition.against, ruleset, highest=definition.highest)
    if definition.against is Against.NUMBER:
        words = msg("against {difficulty}", difficulty=definition.difficulty or 0)
    if words and definition.harder:
        words = msg("{amount} {more}", amount=words, more=signed(definition.harder))
    if words and definition.by_region:
        words = msg("{against} + the astral region", against=words)
    if words and definition.each_further:
        words = msg(
            "{against}, {by} for each further target", against=words, by=signed(definition.each_further)
        )
    return words
