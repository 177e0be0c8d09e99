"""The one builder of abilities. A sheet or a stat block only supplies the figures that it starts from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from rules.abilities import basic, conditions
from rules.abilities.ability import PRINTED_ATTACK, Ability
from rules.abilities.amounts import Amount
from rules.abilities.keys import key_of
from rules.abilities.operations import (
    Condition,
    Damage,
    ExtraAttack,
    Handler,
    Heal,
    Modify,
    Operation,
    PartOp,
    Provide,
    Substitute,
    takes_the_effect_step,
)
from rules.abilities.parts import Part, PartKind, part_of
from rules.abilities.schema import Against, Aim, Definition, Trigger
from rules.abilities.terms import TALENTS, Kind, Resisted, Scope, Wielding
from rules.actors.attributes import Attribute
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import Karma
from rules.editions.options import KarmaOn
from rules.editions.rulesets import Ruleset
from rules.messages import Message, Text, msg, name_of, word

AGAIN = ":again"  # After the key of the attack that begins a series.
_WORK_UNROLLED = (Trigger.ALWAYS, Trigger.DECLARED, Trigger.ROLL)
_PAID_WITH = {Trigger.ROLL: Scope.ATTACK, Trigger.DECLARED: Scope.INITIATIVE}  # Where it changes no roll.
_TALENTS = (Kind.TALENT, Kind.KNACK)
_ANY_WEAPON = ("close|ranged",)  # A spell's damage has no Strength in it to replace.
# The attribute that a talent stands in for, in each roll.
_USUAL = {
    "attack": Attribute.DEXTERITY,
    "damage": Attribute.STRENGTH,
    "initiative": Attribute.DEXTERITY,
    "knockdown": Attribute.STRENGTH,
    "casting": Attribute.PERCEPTION,
    "weaving": Attribute.PERCEPTION,
    "effect": Attribute.WILLPOWER,
}


@dataclass(frozen=True)
class Learned:
    """A talent, skill, knack, spell, power or charm as it stands on a sheet or in a stat block."""

    key: str
    name: str
    kind: Kind
    definition: Definition
    rank: int = 1  # A spell's is its circle.
    attribute: Attribute | None = None
    of_discipline: bool = False
    by_versatility: bool = False
    note: str = ""
    unconfirmed: bool = False
    range: int | None = None

    @property
    def bonus_names(self) -> list[str]:
        """A bonus to Thread Weaving reaches “Thread Weaving (Wizardry)” too."""
        name = self.name.casefold()
        return list(dict.fromkeys([name, name.partition(" (")[0]]))


@dataclass(frozen=True)
class Known:
    """With its step. A spell has one only where a stat block prints it."""

    learned: Learned
    step: Figure | None
    rank: int
    effect_step: Figure | None = None  # Where it is printed.


@dataclass(frozen=True)
class Weapon:
    id: str
    name: str
    damage_step: int
    wielded: Wielding | None = Wielding.MELEE  # A stat block doesn't say.
    forged: int = 0
    spell_defense: int = 2
    short_range: int | None = None
    long_range: int | None = None
    in_hand: bool = True
    hands: int = 1
    size: int = 0

    @property
    def called(self) -> Text:
        return self.name if self.id.startswith(PRINTED_ATTACK) else name_of(self.name)

    @property
    def tags(self) -> tuple[str, ...]:
        return f"{conditions.WEAPON}{self.id}", *(self.wielded or Wielding.MELEE).tags

    def fits(self, when: tuple[str, ...]) -> bool:
        return not self.wielded or conditions.holds(when, self.tags)


@dataclass(frozen=True)
class Armor:
    """One piece, for forging. What it stops is among the sheet's modifiers."""

    id: str
    name: str
    ratings: Mapping[str, int]  # Physical and mystic, as it was made,
    forged: Mapping[str, int] = field(default_factory=dict)  # and what they have gained.
    is_shield: bool = False


@dataclass(frozen=True)
class Strike:
    weapon: Weapon
    damage: Figure
    step: Figure | None = None  # Where it is printed.
    resisted: Resisted = Resisted.PHYSICAL


@dataclass(frozen=True)
class Basis:
    attributes: Mapping[Attribute, Figure]
    known: tuple[Known, ...]
    strikes: tuple[Strike, ...]
    printed: Mapping[str, Figure] = field(default_factory=dict)  # By kind of roll, with all in them.
    bonuses: Mapping[str, tuple[Modifier, ...]] = field(default_factory=dict)  # Also under "attack:<weapon>".
    has_matrices: bool = True
    has_karma: bool = True
    circle: int = 0  # A stat block has none, so each ability's own stands for it.


class Builder:
    def __init__(self, basis: Basis, ruleset: Ruleset) -> None:
        self.basis, self.ruleset = basis, ruleset

    @cached_property
    def ranks(self) -> list[Ability]:
        known = (one for one in self.basis.known if one.learned.kind is not Kind.SPELL)
        return [ability for one in known for ability in self._ranked(one)]

    def abilities(self) -> Iterator[Ability]:
        yield from self._attacks()
        for known in self.basis.known:
            if known.learned.kind is Kind.SPELL:
                yield from self._spell(known)
        yield from self.ranks
        for attribute, step in self.basis.attributes.items():
            yield basic.plain_roll(attribute, attribute.title(), step)

    def reflex(self, scope: Scope, name: str) -> Ability | None:
        lent = self._lent(scope)
        if not (lent and lent.step):
            return None
        roll = basic.plain_roll(scope, name, lent.step.plus(*self._bonuses(scope)), scope)
        return _rolled_with(roll, lent)

    def _bonuses(self, *whats: str) -> Iterator[Modifier]:
        return (bonus for what in whats for bonus in self.basis.bonuses.get(what, ()))

    def _lent(self, what: str, weapon: tuple[str, ...] = ()) -> Ability | None:
        """The best talent for a roll, or else the bare attribute. A printed step yields only to a better."""
        able = [rank for rank in self.ranks if rank.step and rank.definition.stands_in_for(what, weapon)]
        usual = _USUAL[what]
        if printed := self.basis.printed.get(what):
            able.insert(0, basic.plain_roll(what, what, printed))
        elif not able and usual in self.basis.attributes:
            return basic.plain_roll(usual, usual.title(), self.basis.attributes[usual])
        return max(able, key=lambda ability: ability.step.value if ability.step else 0, default=None)

    def _ranked(self, known: Known) -> Iterator[Ability]:
        learned, definition = known.learned, known.learned.definition
        by = definition.effect_attribute
        base = (by and self.basis.attributes.get(by)) or known.step
        effect = known.effect_step or (base and base.plus(Modifier(word("Effect"), definition.amount.base)))
        step = None if definition.unrolled or definition.first(Provide) else known.step
        ability = replace(self._trained(learned, step, effect, known.rank), karma=self._karma_on(learned))
        parts = tuple(self._parts(ability)) if definition.trigger in _WORK_UNROLLED else ()
        if definition.charged and len(parts) > 1 and all(part.is_on_rolls and part.amount for part in parts):
            # One charge goes into one roll, so each is a choice of its own.
            for part in parts:
                label = msg("{charm} ({roll})", charm=ability.called, roll=Message(part.what))
                key = f"{ability.key}+{part.what}"
                yield replace(ability, key=key, name=str(label), label=label, parts=(part,))
        else:
            yield replace(ability, parts=parts)

    def _parts(self, ability: Ability) -> Iterator[Part]:
        definition, parts = ability.definition, list[Part]()
        for op in definition.effects:
            if isinstance(op, PartOp) and op.on == "animals":
                continue  # It is theirs, not its user's.
            if isinstance(op, PartOp):
                parts.append(part_of(op, definition.amount, ability.measure))
            elif isinstance(op, Substitute) and op.what not in _USUAL:
                continue  # It is offered when its user has something to resist.
            elif isinstance(op, Substitute) and ability.step and definition.trigger is not Trigger.ALWAYS:
                usual = None if op.whole else self._usual(op.what)
                kind, amount = (PartKind.ADD, -usual.value) if usual else (PartKind.REPLACE, 0)
                weapons = op.weapons or (_ANY_WEAPON if op.what == "damage" else ())
                parts.append(Part(kind, op.what, ability.step.value + amount, weapons))
        if definition.trigger is Trigger.ROLL:
            parts.sort(key=lambda part: not part.is_on_rolls)  # The first is to bear the strain.
        if definition.buys:
            parts.insert(0, Part(PartKind.ADD, Scope.CASTING))
        elif definition.trigger is Trigger.ROLL and not parts:
            parts.append(Part(PartKind.ADD, Scope.DAMAGE, 0, _ANY_WEAPON))  # All that it does follows a hit.
        elif parts and definition.trigger in _PAID_WITH and not parts[0].is_on_rolls:
            when = parts[0].when if definition.trigger is Trigger.ROLL else ()
            parts.insert(0, Part(PartKind.ADD, _PAID_WITH[definition.trigger], 0, when))
        if parts and definition.trigger is not Trigger.ALWAYS:
            # The first roll that it changes pays for it, and may take the talent's karma.
            karma = (
                Karma.FORBIDDEN
                if parts[0].kind is PartKind.KARMA_DICE
                else max(ability.karma, parts[0].karma)
            )
            parts[0] = replace(parts[0], strain=parts[0].strain + ability.strain, karma=karma)
        yield from parts

    def _usual(self, what: str) -> Figure | None:
        return self.basis.attributes.get(_USUAL[what])

    def _trained(self, learned: Learned, step: Figure | None, effect: Figure | None, rank: int) -> Ability:
        definition = learned.definition
        return Ability(
            key=learned.key,
            name=learned.name,
            kind=learned.kind,
            definition=definition,
            step=step,
            effect_step=effect if has_effect_step(definition) else None,
            rank=learned.rank,
            user_rank=rank,
            user_circle=self.basis.circle or learned.rank,
            scope=_scope(learned),
            tags=tuple(
                map(
                    key_of,
                    (*learned.bonus_names, *definition.counts_as, *[TALENTS] * (learned.kind in _TALENTS)),
                )
            ),
            spell=learned.key if learned.kind is Kind.SPELL else "",
            strain=definition.strain,
            note=learned.note,
            unconfirmed=learned.unconfirmed,
            range=learned.range,
        )

    def _karma_on(self, learned: Learned) -> Karma:
        if learned.kind not in _TALENTS or not self.basis.has_karma:
            return Karma.FORBIDDEN
        if learned.definition.requires_karma:
            return Karma.REQUIRED if self.ruleset.compulsory_karma else Karma.ALLOWED
        allowed = learned.of_discipline or (
            self.ruleset.karma_on is KarmaOn.TALENTS and not learned.by_versatility
        )
        return Karma.ALLOWED if allowed else Karma.FORBIDDEN

    def _attacks(self) -> Iterator[Ability]:
        yield from map(self._attack, self.basis.strikes)
        for talent in self.ranks:
            for op in talent.definition.effects:
                if isinstance(op, ExtraAttack) and (op.step == "usual" or (op.step == "own" and talent.step)):
                    fitting = (strike for strike in self.basis.strikes if strike.weapon.fits(op.weapons))
                    yield from (one for strike in fitting for one in self._extra_attacks(strike, talent, op))

    def _attack(self, strike: Strike, talent: Ability | None = None) -> Ability:
        weapon = strike.weapon
        talent = talent or (None if strike.step else self._lent(Scope.ATTACK, weapon.tags))
        step = talent.step if talent else strike.step
        assert step
        step = step.plus(*self._bonuses(Scope.ATTACK, f"{Scope.ATTACK}:{weapon.id}"))
        damage = strike.damage.plus(*self._bonuses(Scope.DAMAGE, f"{Scope.DAMAGE}:{weapon.id}"))
        attack = basic.attack(weapon.id, weapon.name, step, damage, weapon.tags, strike.resisted)
        attack = replace(attack, tags=(key_of(weapon.name),))
        return _rolled_with(attack, talent) if talent else attack

    def _extra_attacks(self, strike: Strike, talent: Ability, terms: ExtraAttack) -> Iterator[Ability]:
        own, given = terms.step == "own", talent.definition
        attack = self._attack(strike, talent if own else None)
        assert attack.effect_step
        label = msg("{weapon} ({talent})", weapon=attack.called, talent=talent.called)
        is_all_it_does = given.trigger is Trigger.ALWAYS
        definition = replace(
            attack.definition,
            takes_action=given.takes_action and (own or is_all_it_does),
            against=Against(terms.against),
            successes_needed=terms.successes_needed,
            on_use=terms.on_use,
            effects=(*(() if terms.harmless else attack.definition.effects), *terms.effects),
            extra_successes=(given if terms.harmless else attack.definition).extra_successes,
            lasts=given.lasts,
            left=given.left if is_all_it_does else "",
        )
        key = talent.key if own else f"{talent.key}:attack"
        attack = replace(
            attack,
            key=f"{key}+{attack.key}",
            name=str(label),
            label=label,
            definition=definition,
            granted=terms,
            user_rank=talent.user_rank,
            strain=attack.strain + talent.strain * (is_all_it_does and not own),
            effect_step=attack.effect_step.plus(Modifier(talent.name, talent.measure(terms.damage))),
        )
        yield replace(attack, granted=replace(terms, series=None, when=_at_first(terms)))
        if terms.series and (more := talent.measure(terms.series) - 1) > 0:
            label = msg("{attack} again", attack=label)
            yield replace(
                attack,
                key=attack.key.replace("+", f"{AGAIN}+", 1),
                name=str(label),
                label=label,
                definition=replace(definition, takes_action=False, uses=more),
                karma=min(attack.karma, Karma.ALLOWED),
            )

    def _spell(self, known: Known) -> Iterator[Ability]:
        spell, casting, force = known.learned, self._lent(Scope.CASTING), self._lent("effect")
        weaving, rank = self._lent("weaving") or casting, max(1, casting.user_rank if casting else 1)
        if known.step:
            casting = weaving = basic.plain_roll(Scope.CASTING, spell.name, known.step)
            rank = known.rank
        step = casting.step.plus(*self._bonuses(Scope.CASTING)) if casting and casting.step else None
        bonus = Modifier(spell.name, spell.definition.amount.base)
        effect = known.effect_step or (force.step.plus(bonus) if force and force.step else None)
        cast = self._trained(spell, step, effect, rank)
        if force and not known.effect_step:
            cast = replace(cast, effect_karma=force.karma, effect_strain=force.strain)
        yield _rolled_with(cast, casting) if casting else cast
        if weaving:
            yield from self._weavings(spell, weaving)

    def _weavings(self, spell: Learned, weaving: Ability) -> Iterator[Ability]:
        """The thread weaving tests that a spell can call for: a thread, and reattuning a matrix to it."""
        rules = spell.definition
        if (rules.threads or self.ruleset.extra_threads) and rules.weaving_difficulty:
            weave = Definition(
                against=Against.NUMBER, difficulty=rules.weaving_difficulty, effects=(Handler("weave"),)
            )
            label = msg("Weave {spell}", spell=name_of(spell.name))
            test = Ability(f"weave:{spell.key}", str(label), Kind.TALENT, weave, weaving.step, label=label)
            yield _rolled_with(replace(test, spell=spell.key), weaving)
        if self.basis.has_matrices and rules.reattuning_difficulty:
            attune = Definition(
                aim=Aim.MATRIX,
                against=Against.NUMBER,
                difficulty=rules.reattuning_difficulty,
                effects=(Handler("attune"),),
                on_failure=(Condition(on="user", state="reattuning"),) * self.ruleset.strict_casting,
            )
            label = msg("Reattune to {spell}", spell=name_of(spell.name))
            test = Ability(f"attune:{spell.key}", str(label), Kind.TALENT, attune, weaving.step, label=label)
            yield _rolled_with(replace(test, spell=spell.key, strain=1), weaving)


def _at_first(terms: ExtraAttack) -> tuple[str, ...]:
    """A series that stops at a miss can still be begun after one."""
    return tuple(condition for condition in terms.when if not terms.series or condition != "not:has_missed")


def _rolled_with(ability: Ability, talent: Ability) -> Ability:
    """The talent that lends its step also brings its strain, its karma, and the effects on it."""
    tags = (*ability.tags, *talent.tags)
    return replace(ability, tags=tags, karma=talent.karma, strain=ability.strain + talent.strain)


def _scope(learned: Learned) -> Scope | None:
    definition = learned.definition
    if learned.kind is Kind.SPELL or definition.stands_in_for(Scope.CASTING):
        return Scope.CASTING
    if definition.stands_in_for(Scope.KNOCKDOWN):
        return Scope.KNOCKDOWN
    if Heal("recovery") in definition.effects:
        return Scope.RECOVERY
    lends = (isinstance(op, Substitute) and op.what == "attack" for op in definition.effects)
    grants = (isinstance(op, ExtraAttack) and op.step == "own" for op in definition.effects)
    return Scope.ATTACK if Scope.ATTACK in definition.tags or any(lends) or any(grants) else None


def needs_a_step(definition: Definition) -> bool:
    def rests_on_it(op: Operation) -> bool:
        if isinstance(op, Modify):
            return isinstance(op.amount, Amount) and op.amount.result
        return isinstance(op, Substitute | ExtraAttack) or (
            isinstance(op, Heal) and op.by in ("result", "recovery", "margin")
        )

    return definition.against is not Against.NOTHING or any(map(rests_on_it, definition.effects))


def has_effect_step(definition: Definition) -> bool:
    if definition.trigger is Trigger.EXTRA_SUCCESS and not definition.rated:
        return definition.has_effect_step  # It has the blow's.
    blows = (op for op in definition.operations if isinstance(op, Damage))
    amounts = (definition.amount, *(amount for op in blows for amount in (op.step, op.points)))
    return (
        definition.has_effect_step
        or any(map(takes_the_effect_step, definition.operations))
        or any(isinstance(amount, Amount) and amount.effect_step for amount in amounts)
    )
