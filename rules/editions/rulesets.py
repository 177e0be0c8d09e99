"""A ruleset is a frozen set of choices. Nothing outside this file asks which edition is in play."""

from dataclasses import dataclass, replace

from rules.abilities import combat_options
from rules.abilities.ability import Ability
from rules.actors.attributes import AttributeRow, attribute_table
from rules.dice.modifiers import Figure, Modifier
from rules.dice.rolls import Pool, Roll
from rules.dice.steps import DiceTable, ed1_dice, ed3_dice, ed4_dice
from rules.dice.success import Level, Reader, Reading, read_ed1, read_ed3, read_ed4
from rules.editions import tables
from rules.editions.options import (
    Advancement,
    Creation,
    Durability,
    KarmaOn,
    KarmaPool,
    Knockdown,
    NextCircle,
    Weaving,
)
from rules.limits import MAX_ATTRIBUTE
from rules.messages import word


@dataclass(frozen=True)
class Ruleset:
    """The defaults are the quick-start's."""

    key: str
    name: str
    uses_steps: bool = True
    words: tuple[tuple[str, str], ...] = ()  # What it calls things that the others call otherwise.

    dice: DiceTable = ed1_dice
    reader: Reader = read_ed1
    rule_of_one_dice: int | None = None  # The fewest dice that can fail a test by all showing 1.

    attribute_table: str = "ed1-attributes"
    yards_a_move: int | None = None  # Of the race's movement. None reads it from the attribute table.
    durability: Durability = Durability.NONE
    karma_die: int = 6
    karma_die_by_race: bool = False
    half_magic: bool = False
    karma_pool: KarmaPool = KarmaPool.FIXED
    fixed_karma: int = 5
    karma_on: KarmaOn = KarmaOn.ANY_ROLL
    compulsory_karma: bool = False

    round_seconds: int = 10
    strain: bool = False
    defeats_armor_at: int | None = 3  # Successes. Average is one, Good two, Excellent three.
    steps_an_extra_success: int = 0
    free_wounds: int | None = None  # Each wound past these costs a step. None is no penalty at all.
    knockdown: Knockdown = Knockdown.DAMAGE_STEP
    knocked_down_penalty: int = -3
    topples_against_the_attack: bool = False
    jump_up: bool = False
    counts_hands: bool = False  # Weapons are drawn and stowed, and shields need a hand and can shatter.
    counts_ammunition: bool = False
    forges_by_size: bool = False  # A piece's own figures limit its gains, and set the days. Shields too.
    overwhelms: bool = False  # Each further cause of being harried costs one more.
    stun_harries: bool = False
    stances: tuple[Ability, ...] = ()
    ranges: tuple[Ability, ...] = ()

    wounds_hinder_recovery: bool = False
    creatures_recover: bool = False
    potions_give_a_test: bool = False  # A healing potion does, to someone with no recovery test left.
    sleep_needs_full_health: bool = False  # To heal a wound, and then it costs a recovery test.

    meditation_seconds: int = 600
    matrix_rank_limits_circle: bool = False
    weaving: Weaving = Weaving.ONE
    extra_threads: bool = False
    strong_casting: bool = False
    strict_casting: bool = False  # Raw magic, grimoires, and the price of a lapse in weaving or reattuning.
    attunes_grimoires: bool = False
    casts_against_the_highest: bool = False  # Of several targets' defenses.
    dispel_column: str = "ed1"
    dispels_powers: bool = True
    concentration_is_brittle: bool = True  # Any test or hurt breaks it. Otherwise it costs the action.

    creation: Creation | None = None
    advancement: Advancement | None = None

    def word(self, text: str) -> str:
        for usual, own in self.words:
            text = text.replace(usual, own)
        return text

    def attribute(self, value: int) -> AttributeRow:
        return attribute_table(self.attribute_table)[min(MAX_ATTRIBUTE, max(1, value))]

    def dispel_difficulty(self, rank: int) -> int:
        rows = tables.rows("dispel-difficulty")
        return int(rows[min(rank, len(rows)) - 1][self.dispel_column])

    def pool(self, step: Figure, result_modifiers: tuple[Modifier, ...] = ()) -> Pool:
        return Pool(self.dice(step.value), step, result_modifiers)

    def read(self, roll: Roll, difficulty: int) -> Reading:
        """Read a test. Damage, effect, initiative and recovery rolls are not read against anything."""
        return self.read_total(roll.total, difficulty, fumbled=self.fumbles(roll))

    def fumbles(self, roll: Roll) -> bool:
        return roll.spoilt or (roll.all_ones and self.rule_of_one_applies(len(roll.pool.sides)))

    def rule_of_one_applies(self, dice: int) -> bool:
        return self.rule_of_one_dice is not None and dice >= self.rule_of_one_dice

    def read_total(self, total: int, difficulty: int, *, fumbled: bool = False) -> Reading:
        reading = self.reader(total, difficulty)
        if not (fumbled and reading.succeeded):
            return reading
        return Reading(Level.FAILURE) if reading.level else Reading(successes=0)


QUICKSTART = Ruleset("ed1-quickstart", word("First Edition quick-start"))
ED1 = replace(
    QUICKSTART,
    key="ed1",
    name=word("First Edition"),
    rule_of_one_dice=1,
    durability=Durability.TALENT,
    karma_die_by_race=True,
    karma_pool=KarmaPool.BY_RACE,
    karma_on=KarmaOn.DISCIPLINE_TALENTS,
    compulsory_karma=True,
    strain=True,
    free_wounds=1,
    knockdown=Knockdown.ON_A_WOUND,
    stances=combat_options.stances("ed1", "all"),
    ranges=combat_options.ranges("ed1"),
    wounds_hinder_recovery=True,
    creatures_recover=True,
    sleep_needs_full_health=True,
    matrix_rank_limits_circle=True,
    weaving=Weaving.EXCELLENT_ADDS_ONE,
    strong_casting=True,
    strict_casting=True,
    counts_hands=True,
    counts_ammunition=True,
    potions_give_a_test=True,
    creation=Creation(66, "ed1-point-buy", False, (("Knowledge", 2), ("Artisan", 1)), free_skill_ranks=0),
    advancement=Advancement(
        (800, 1300, 2100, 3400, 5500),
        NextCircle.COUNT_OF_TALENTS,
        limits_thread_ranks=False,
        knack_ease=2,
        knacks_cost_a_first_rank=True,
        teachers_fee=25,
        circle_days=7,
        initiates_by_talent=True,
    ),
)
_LATER_SKILLS = (("Knowledge", 2), ("Artisan", 1), ("Speak Language", 2), ("Read and Write Language", 1))
ED3 = replace(
    ED1,
    key="ed3",
    name=word("Third Edition"),
    dice=ed3_dice,
    reader=read_ed3,
    attribute_table="ed3-attributes",
    yards_a_move=2,
    karma_die_by_race=False,
    half_magic=True,
    karma_pool=KarmaPool.BY_RITUAL,
    compulsory_karma=False,
    knockdown=Knockdown.FIVE_OVER,
    jump_up=True,
    forges_by_size=True,
    dispel_column="ed3",
    concentration_is_brittle=False,
    stances=combat_options.stances("later", "all", "ed3"),
    ranges=combat_options.ranges("later"),
    creation=Creation(25, "ed3-ed4-point-buy", True, _LATER_SKILLS, free_skill_ranks=8),
    advancement=Advancement((800, 1300, 2100), NextCircle.DISCIPLINE_TALENTS, knack_ease=2),
)
ED4 = replace(
    ED3,
    key="ed4",
    name=word("Fourth Edition"),
    words=((word("Spell Defense"), word("Mystic Defense")),),
    dice=ed4_dice,
    reader=read_ed4,
    rule_of_one_dice=2,
    attribute_table="ed4-attributes",
    yards_a_move=1,
    durability=Durability.BY_CIRCLE,
    karma_pool=KarmaPool.BY_CIRCLE,
    karma_on=KarmaOn.TALENTS,
    round_seconds=6,
    defeats_armor_at=None,
    steps_an_extra_success=2,
    free_wounds=0,
    topples_against_the_attack=True,
    stances=combat_options.stances("later", "all", "ed4"),
    weaving=Weaving.EACH_SUCCESS,
    extra_threads=True,
    strong_casting=False,
    dispel_column="ed4",
    dispels_powers=False,
    attunes_grimoires=True,
    casts_against_the_highest=True,
    forges_by_size=False,
    overwhelms=True,
    stun_harries=True,
    advancement=Advancement(
        (800, 1300, 2100),
        NextCircle.DISCIPLINE_TALENTS,
        spells_cost_legend=True,
        ritual_refills=True,
        by_tiers=True,
    ),
    creation=Creation(25, "ed3-ed4-point-buy", True, _LATER_SKILLS, free_skill_ranks=8, silver=100),
)
AGE_OF_LEGEND = Ruleset("age-of-legend", "Age of Legend", uses_steps=False)

RULESETS = {ruleset.key: ruleset for ruleset in [QUICKSTART, ED1, ED3, ED4, AGE_OF_LEGEND]}
