"""Each operation in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.abilities import conditions
from rules.abilities import operations as ops
from rules.abilities.ability import Ability
from rules.abilities.amount_summary import amount_in_words, duration_in_words, is_a_number
from rules.abilities.amounts import Amount, amount_of
from rules.abilities.part_summary import ROLLS, part_in_words, stat_in_words
from rules.abilities.parts import PartKind, part_of
from rules.abilities.schema import ATTRIBUTE_STEPS, DEFENSES, Against, Definition, Trigger
from rules.abilities.terms import Resisted
from rules.editions.rulesets import Ruleset
from rules.messages import Message, Text, in_a_row, msg, plural

TRIGGERS = {
    Trigger.DECLARED: msg("declared before initiative"),
    Trigger.ROLL: msg("put into a roll"),
    Trigger.HIT: msg("when hit"),
    Trigger.DAMAGED: msg("as damage lands"),
    Trigger.STRUCK: msg("on whoever lands a blow"),
    Trigger.DYING: msg("at the death rating"),
    Trigger.FOE_TESTS: msg("when a foe in sight makes a test"),
    Trigger.ACTS: msg("at each hostile act"),
    Trigger.HITS: msg("when an attack hits"),
    Trigger.HARMS: msg("when an attack deals damage"),
}
UNTIL = {
    "hurt": msg("until hurt"),
    "wounded": msg("until wounded"),
    "attacked": msg("until attacked"),
    "attacks": msg("until the next attack"),
}
_AGAINST = {
    Against.GM: msg("against a difficulty that the GM sets"),
    Against.TRIGGER: msg("against the attack's result"),
    Against.WEAPON_DAMAGE: msg("against the weapon's damage step"),
    Against.WEAVING: msg("against the target's thread weaving step"),
    Against.SUMMONED: msg("against the spirit's defense"),
    Against.FORGED: msg("against what has been forged so far"),
    Against.ARMOR_RATINGS: msg("against the piece's two ratings together"),
    Against.EFFECT_RANK: msg("against the rank of the effect's magic"),
}
_ON_OTHERS = {
    "allies": msg("allies: {change}"),
    "mount": msg("the mount: {change}"),
    "animals": msg("the user's animals: {change}"),
    "rider": msg("its rider: {change}"),
}
_DAMAGE = {
    Resisted.PHYSICAL: msg("damage less physical armor"),
    Resisted.MYSTIC: msg("damage less mystic armor"),
    Resisted.NONE: msg("damage that ignores armor"),
    Resisted.STRAIN: msg("damage that ignores armor, and never wounds"),
}
_POINTS = {"threshold": msg("a wound threshold's"), "death": msg("deadly"), "taken": msg("the blow's own")}
_PLAIN: dict[ops.Operation, Message] = {
    ops.Heal(): msg("heals"),
    ops.Heal("result"): msg("heals the result"),
    ops.Heal("recovery"): msg("heals the result"),
    ops.Heal("margin"): msg("heals the result, less the difficulty"),
    ops.End("subject"): msg("ends an effect"),
    ops.End("itself"): msg("it ends"),
    ops.End("knocked_down"): msg("stands up"),
    ops.End("concentration"): msg("breaks concentration"),
    ops.End("threads"): msg("undoes woven threads"),
    ops.Banish(): msg("sends a spirit away"),
    ops.Cancel(): msg("cancels it"),
    ops.Provide("matrix"): msg("holds a spell"),
    ops.Provide("shared_matrix"): msg("holds spells whose circles add up to its rank"),
    ops.Provide("durability"): msg("raises the health ratings"),
    ops.Provide("ritual"): msg("is the karma ritual"),
    ops.Handler("forge"): msg("improves a weapon's damage"),
    ops.Handler("forge_physical"): msg("improves a piece's Physical Armor"),
    ops.Handler("forge_mystic"): msg("improves a piece's Mystic Armor"),
    ops.Handler("small_favor"): msg("a small favor, if their attitude allows"),
    ops.Handler("large_favor"): msg("a large favor, if their attitude allows"),
    ops.Handler("learn_spell"): msg("adds a spell to the grimoire"),
    ops.Handler("learn_script"): msg("learns a script"),
    ops.Handler("tighten"): msg("makes an effect harder to dispel"),
    ops.Handler("warp"): msg("the target suffers raw magic"),
}


def against_in_words(against: Against, ruleset: Ruleset, *, highest: bool = False) -> Text | None:
    if against in DEFENSES:
        defense = stat_in_words(against, ruleset)
        return (
            msg("against the highest {defense}", defense=defense)
            if highest
            else msg("against {defense}", defense=defense)
        )
    if against in ATTRIBUTE_STEPS:
        return msg("against the target's {attribute} step", attribute=Message(against.title()))
    if against is Against.WEAPON_SPELL_DEFENSE:
        return msg("against the weapon's {defense}", defense=stat_in_words(Against.SPELL_DEFENSE, ruleset))
    return _AGAINST.get(against)


def operations_in_words(
    operations: Iterable[ops.Operation],
    definition: Definition,
    ruleset: Ruleset,
    user: Ability | None,
    *,
    names_its_step: bool = True,
) -> Text:
    return _Words(definition, ruleset, user, names_its_step).of(operations)


def _with(words: Text, tags: tuple[str, ...]) -> Text:
    kinds = tuple(map(conditions.in_words, tags))
    return msg("{effect} ({weapons})", effect=words, weapons=kinds) if kinds else words


@dataclass(frozen=True)
class _Words:
    definition: Definition
    ruleset: Ruleset
    user: Ability | None
    names_its_step: bool  # The effect step, in its damage.

    def of(self, operations: Iterable[ops.Operation]) -> Text:
        return in_a_row(map(self._operation, operations))

    def _amount(self, amount: int | Amount, *, sign: bool = False) -> Text:
        return amount_in_words(amount, self.user, sign=sign)

    def _operation(self, op: ops.Operation) -> Text | None:
        match op:
            case ops.Repeat() | ops.Grant():
                return self._lasting(op, self._repeat(op) if isinstance(op, ops.Repeat) else self._grant(op))
            case ops.Change() | ops.Condition() | ops.SetDifficulty():
                return self._lasting(op, self._part(op))
            case ops.Substitute():
                rolls = ROLLS.get(op.what) or Message(op.what.title())
                return _with(msg("stands in for the {rolls} step", rolls=rolls), op.weapons)
            case ops.Damage():
                return self._damage(op)
            case ops.Test():
                return self._test(op)
            case ops.EffectTest():
                against = against_in_words(Against(op.against), self.ruleset)
                test = msg("an effect test {against}", against=against) if against else msg("an effect test")
                return msg("{when}: {effects}", when=test, effects=self.of(op.effects))
            case ops.If():
                return self._if(op)
            case ops.Choose():
                return msg("one of: {options}", options=tuple(Message(one.name) for one in op.options))
            case ops.ExtraAttack():
                return self._attack(op)
        return self._simple(op)

    def _simple(self, op: ops.Operation) -> Text | None:
        match op:
            case ops.Heal(moves="to_user"):
                return msg("takes over the result in damage")
            case ops.Feed(drains=True):
                return msg("takes karma: {amount}", amount=self._amount(op.amount))
            case ops.Feed():
                return msg("gains karma: {amount}", amount=self._amount(op.amount))
            case ops.Ease(by=by) if by < 0:
                return msg("the penalty grows by {amount}", amount=-by)
            case ops.Ease(by=by):
                return msg("the penalty shrinks by {amount}", amount=by)
            case ops.Heal(moves="to_target"):
                return msg("passes on the result in damage")
            case ops.Heal(wounds=wounds) if wounds:
                return plural("closes {count} wound", "closes {count} wounds", wounds)
            case ops.Heal(by=int(points)):
                return msg("heals {amount}", amount=points)
            case ops.Recover():
                words = (
                    msg("a free recovery test") if op.costs == "nothing" else msg("a recovery test at once")
                )
                bonus = self._amount(op.bonus, sign=not op.alone)
                return msg("{test}, step {bonus}", test=words, bonus=bonus) if op.bonus else words
            case ops.Cancel(dice=Amount()):
                return msg("turns the highest die to 1 for each success")
            case ops.Cancel(points=int() | Amount() as points):
                return msg("takes {amount} off the damage", amount=self._amount(points))
            case ops.End("tagged"):
                return msg("ends what is {tag}", tag=conditions.in_words(op.tag))
            case ops.Summon():
                what = op.creature or msg("a spirit")
                words = msg("summons {spirit} of SR up to {most}", spirit=what, most=self._amount(op.most))
                stay = duration_in_words(op.lasts or self.definition.lasts, self.user)
                return msg("{change}, {duration}", change=words, duration=stay) if stay else words
            case ops.Bargain():
                return msg("services from one's own spirit: {count}", count=self._amount(op.services))
            case ops.Note():
                rank = self.user.user_rank if self.user else msg("rank")
                numbers = {"result": msg("(result)"), "successes": msg("(successes)"), "rank": rank}
                return Message(op.text, {**numbers, "amount": self._amount(op.amount)})
        return _PLAIN.get(op)

    def _lasting(self, op: ops.Lasting, words: Text) -> Text:
        if not words:
            return ""
        for limit in filter(
            None,
            (
                duration_in_words(op.lasts, self.user),
                UNTIL.get(op.until),
                msg("while the user concentrates") if op.kept else None,
            ),
        ):
            words = msg("{change}, {duration}", change=words, duration=limit)
        if op.on in _ON_OTHERS:
            return Message(_ON_OTHERS[op.on].key, {"change": words})
        is_telling = self.definition.aim not in ("self", "matrix") and not isinstance(
            op, ops.Repeat | ops.Grant | ops.SetDifficulty
        )
        return msg("own {change}", change=words) if op.on == "user" and is_telling else words

    def _part(self, op: ops.PartOp) -> Text:
        amounts: list[Amount] = []

        def measure(amount: Amount) -> int:
            amounts.append(amount)
            return self.user.measure(amount) if self.user else amount.of(0)

        part = part_of(op, self.definition.amount, measure)
        is_added = part.kind in (PartKind.ADD, PartKind.RESULT, PartKind.SUCCESSES)
        amount = next(
            (self._amount(one, sign=is_added) for one in amounts if not is_a_number(one, self.user)), None
        )
        if isinstance(op, ops.Modify) and op.on_top_of:
            base = Message(op.on_top_of.title())
            amount = msg("its {attribute} step + {amount}", attribute=base, amount=amount or part.amount)
        words = part_in_words(part, self.ruleset, once=op.once, amount=amount)
        if not (words and isinstance(op, ops.Modify)):
            return words
        if op.versus:
            whom = {True: msg("the target"), "user": msg("the user"), "others": msg("all but the user")}[
                op.versus
            ]
            words = msg("{change} against {name}", change=words, name=whom)
        if op.strain:
            words = msg("{change}, {points} strain a roll", change=words, points=op.strain)
        return msg("{change}, adding up", change=words) if op.stacks else words

    def _repeat(self, op: ops.Repeat) -> Text:
        effects = self.of(op.effects)
        if op.grows:
            effects = msg(
                "{effects}, steps {steps} each time", effects=effects, steps=self._amount(op.grows, sign=True)
            )
        if not (every := duration_in_words(op.every, self.user)):
            return msg("each round: {effects}", effects=effects)
        when = plural("once", "{count} times, {span} apart", op.times, span=every)
        when = when if op.times else msg("every {span}", span=every)
        delay = op.after or (op.every if op.times == 1 else None)
        if delay and delay.of(1) and (after := duration_in_words(delay, self.user)):
            when = msg("after {span}, {often}", span=after, often=when)
        return msg("{when}: {effects}", when=when, effects=effects)

    def _grant(self, op: ops.Grant) -> Text:
        when = TRIGGERS.get(Trigger(op.trigger)) or (
            msg("as an action") if op.takes_action else msg("on a turn")
        )
        if against := against_in_words(Against(op.against), self.ruleset):
            when = msg("{when}, {against}", when=when, against=against)
        effects = self.of(op.effects)
        return effects and msg("{when}: {effects}", when=_with(when, op.when), effects=effects)

    def _damage(self, op: ops.Damage) -> Text:
        words: Text = _DAMAGE[op.resisted or self.definition.resisted]
        if op.step is not None:
            words = msg("step {step} {damage}", step=self._amount(op.step), damage=words)
        elif op.points is not None:
            points = _POINTS[op.points] if isinstance(op.points, str) else self._amount(op.points)
            words = msg("{points} {damage}", points=points, damage=words)
        elif self.user and self.user.effect_step and self.names_its_step:
            words = msg("step {step} {damage}", step=self.user.effect_step.value, damage=words)
        if isinstance(op.wounds, Amount):
            words = msg("{damage}, and wounds: {amount}", damage=words, amount=self._amount(op.wounds))
        elif op.wounds:
            words = plural(
                "{damage}, and {count} wound", "{damage}, and {count} wounds", op.wounds, damage=words
            )
        return msg("to the user: {damage}", damage=words) if op.on == "user" else words

    def _test(self, op: ops.Test) -> Text:
        who = {"user": msg("the user"), "target": msg("the target"), "rider": msg("its rider")}[op.on]
        if op.roll:
            test = msg("{who} tests {attribute}", who=who, attribute=Message(op.roll.title()))
        else:
            test = msg("{who} tests for knockdown", who=who)
        if op.against == "number":
            test = msg("{test} against {difficulty}", test=test, difficulty=self._amount(op.harder))
        elif op.harder:
            test = msg("{test}, difficulty {by}", test=test, by=self._amount(op.harder, sign=True))
        passed = op.on_success and msg("on a success: {effects}", effects=self.of(op.on_success))
        failed = op.on_failure and msg("on a failure: {effects}", effects=self.of(op.on_failure))
        return in_a_row([test, passed or None, failed or None])

    def _if(self, op: ops.If) -> Text:
        needs = [msg("{count} successes", count=op.successes_needed)] * (op.successes_needed > 1)
        needs += [msg("the penalty is {count} × the Toughness step", count=op.penalty_reaches)] * bool(
            op.penalty_reaches
        )
        when = (*needs, *map(conditions.in_words, op.when))
        then = self.of(op.effects) and msg("if {when}: {effects}", when=when, effects=self.of(op.effects))
        if not self.of(op.otherwise):
            return then or ""
        if then:
            return in_a_row([then, msg("otherwise: {effects}", effects=self.of(op.otherwise))])
        return msg("unless {when}: {effects}", when=when, effects=self.of(op.otherwise))

    def _attack(self, op: ops.ExtraAttack) -> Text:
        if op.step == "same_total":
            return plural(
                "with {count} success, strikes back",
                "with {count} successes, strikes back",
                op.successes_needed,
            )
        words = (
            msg("an attack")
            if self.definition.takes_action and self.definition.trigger is Trigger.ALWAYS
            else msg("gives another attack")
        )
        if op.series:
            words = msg("up to {count} attacks", count=self._amount(op.series))
        attack = _with(words, (*op.weapons, *(one for one in op.when if not one.startswith(conditions.IS))))
        if after := tuple(map(conditions.in_words, op.after)):
            attack = msg("{attack}, after: {what}", attack=attack, what=after)
        against = op.against != "physical_defense" and against_in_words(Against(op.against), self.ruleset)
        damage = amount_of(op.damage) != Amount() and msg(
            "damage steps {by}", by=self._amount(op.damage, sign=True)
        )
        hit = op.effects and msg("on a hit: {effects}", effects=self.of(op.effects))
        harmless = msg("no damage") if op.harmless else None
        return in_a_row([attack, against or None, self.of(op.on_use), damage or None, harmless, hit or None])
