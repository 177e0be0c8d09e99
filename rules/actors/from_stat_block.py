"""A creature's numbers are typed in, not derived."""

from dataclasses import dataclass, field

from rules.abilities import basic
from rules.abilities.ability import PRINTED_ATTACK
from rules.abilities.build import Basis, Builder, Known, Learned, Strike, Weapon
from rules.abilities.conditions import IMMUNE
from rules.abilities.terms import Kind, Resisted, Scope, Stat
from rules.actors.attributes import Attribute
from rules.actors.profile import Profile
from rules.dice.modifiers import Figure
from rules.dice.steps import Dice
from rules.editions.rulesets import Ruleset
from rules.messages import word

WAYS = ("flight", "swimming", "climbing", "burrowing")
ARMORS = (Stat.PHYSICAL_ARMOR, Stat.MYSTIC_ARMOR)


@dataclass(frozen=True)
class Attack:
    name: str
    attack_step: int
    damage_step: int
    resisted: Resisted = Resisted.PHYSICAL


@dataclass(frozen=True)
class Power:
    learned: Learned
    step: int | None = None
    effect_step: int | None = None


@dataclass(frozen=True)
class Growth:
    """What each point of Strength Rating adds."""

    steps: int = 1
    defenses: int = 1
    armor: int = 0
    threshold: int = 1
    health: int = 5


@dataclass(frozen=True)
class StatBlock:
    stats: dict[Stat, int]
    initiative_step: int
    knockdown_step: int | None
    attribute_steps: dict[Attribute, int] = field(default_factory=dict)
    attacks: tuple[Attack, ...] = ()
    powers: tuple[Power, ...] = ()
    actions: int = 1
    spellcasting_step: int | None = None
    effect_step: int | None = None
    notes: str = ""
    movement: int | None = None
    recovery_tests: int | None = None
    legend_points: int | None = None
    category: str = ""
    role: str = ""  # What it is to its master: a mount or a companion.
    challenge: int | None = None
    karma: int = 0
    karma_step: int | None = None
    immunities: tuple[str, ...] = ()
    other_movement: dict[str, int] = field(default_factory=dict)  # Yards, by one of WAYS.
    strength_rating: int | None = None
    growth: Growth = Growth()
    summoned_as: str = ""  # An elemental or an ally.
    sold_as: str = ""  # The ware's name, for a mount from the market.

    @property
    def toughness_step(self) -> int:
        """A block without attributes recovers by its nearest figure."""
        return self.attribute_steps.get(Attribute.TOUGHNESS) or self.knockdown_step or self.initiative_step


def profile(block: StatBlock, ruleset: Ruleset) -> Profile:
    basis = _basis(block)
    builder = Builder(basis, ruleset)
    initiative = builder.reflex(Scope.INITIATIVE, word("Initiative"))
    knockdown = builder.reflex(Scope.KNOCKDOWN, word("Knockdown")) if block.knockdown_step else None
    assert initiative
    assert initiative.step
    # A step stands for three values. The middle one gives the tests of a creature that names none.
    toughness = 3 * block.toughness_step - 4
    tests = (
        ruleset.attribute(toughness).recovery_tests if block.recovery_tests is None else block.recovery_tests
    )
    karma_dice = ruleset.dice(block.karma_step) if block.karma_step else Dice((ruleset.karma_die,))
    general = {word("Spellcasting"): block.spellcasting_step, word("Effect"): block.effect_step}
    return Profile(
        stats={
            stat: Figure(ruleset.word(stat.label), value, floor=0 if stat in ARMORS else 1)
            for stat, value in block.stats.items()
        },
        initiative=initiative.step,
        knockdown=knockdown.step if knockdown else None,
        dexterity=block.attribute_steps.get(Attribute.DEXTERITY, 0),
        abilities=(
            *builder.abilities(),
            *(basic.plain_roll(name.lower(), name, Figure(name, n)) for name, n in general.items() if n),
            # Where a talent lends its step, its strain and the effects on it count too.
            *(one for one in (initiative, knockdown) if one and one.step is not basis.printed[one.key]),
            basic.recovery_test(Figure(word("Toughness"), block.toughness_step)),
            *basic.ways_up(ruleset, basis.attributes.get(Attribute.DEXTERITY, initiative.step)),
        ),
        weapons=tuple(strike.weapon for strike in basis.strikes),
        # A stat block lists no gear, so it has what it needs.
        tags=(
            "armed",
            "second_weapon",
            "shield",
            *filter(None, [block.category, block.role]),
            *["spirit"] * bool(block.strength_rating and block.category not in ("horror", "construct")),
            *(IMMUNE + one for one in block.immunities),
        ),
        karma=block.karma,
        karma_die=karma_dice.sides[0],
        more_karma=Dice(karma_dice.sides[1:], karma_dice.flat),
        spends_karma_freely=block.karma > 0,
        flight=block.other_movement.get("flight"),
        actions=block.actions,
        recovery_tests=tests if ruleset.creatures_recover or block.role else 0,
        movement=block.movement,
        notes=block.notes,
        strength_rating=block.strength_rating,
        summoned_as=block.summoned_as,
        sold_as=block.sold_as,
    )


def _basis(block: StatBlock) -> Basis:
    printed = {
        Scope.INITIATIVE: (word("Initiative"), block.initiative_step),
        Scope.KNOCKDOWN: (word("Knockdown"), block.knockdown_step),
    }
    steps = block.attribute_steps
    return Basis(
        attributes={name: Figure(name.title(), steps[name]) for name in Attribute if steps.get(name)},
        known=tuple(_known(power, block) for power in block.powers),
        strikes=tuple(
            Strike(
                Weapon(f"{PRINTED_ATTACK}{index}", attack.name, attack.damage_step, wielded=None),
                Figure(attack.name, attack.damage_step),
                Figure(attack.name, attack.attack_step),
                attack.resisted,
            )
            for index, attack in enumerate(block.attacks)
        ),
        printed={scope: Figure(name, step) for scope, (name, step) in printed.items() if step},
        has_matrices=False,
        has_karma=False,
    )


def _known(power: Power, block: StatBlock) -> Known:
    learned = power.learned
    number = power.step or (None if learned.definition.rated else block.spellcasting_step)
    step = Figure(learned.name, number) if number and learned.kind is not Kind.CONDITION else None
    attribute = block.attribute_steps.get(learned.attribute or Attribute.PERCEPTION)
    if learned.definition.rated or (learned.kind is Kind.TALENT and not learned.attribute):
        rank = number or 1
    else:
        rank = max(1, number - attribute) if number and attribute else 1
    return Known(learned, step, rank, _effect_step(power, block))


def _effect_step(power: Power, block: StatBlock) -> Figure | None:
    """None where it follows from Willpower."""
    if typed := power.effect_step or (power.step if power.learned.definition.rated else None):
        return Figure(power.learned.name, typed)
    if power.learned.kind is Kind.SPELL and block.attribute_steps.get(Attribute.WILLPOWER):
        return None
    return Figure(word("Effect"), block.effect_step or 1)
