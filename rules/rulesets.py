"""A ruleset is a frozen set of choices. Nothing outside this file asks which edition is in play."""

from dataclasses import dataclass, replace

from rules.attributes import AttributeRow, attribute_table
from rules.dice import DiceTable, ed1_dice, ed3_dice, ed4_dice
from rules.figures import Figure, Modifier
from rules.levels import Level, Reader, Reading, read_ed1, read_ed3, read_ed4
from rules.limits import MAX_ATTRIBUTE
from rules.rolls import Pool, Roll


@dataclass(frozen=True)
class Ruleset:
    key: str
    name: str
    dice: DiceTable
    reader: Reader
    attribute_table: str
    defeats_armor: frozenset[Level]
    karma_die: int
    karma_pool: int
    knocked_down_penalty: int
    creatures_recover: bool
    round_seconds: int
    meditation_seconds: int
    rule_of_one_dice: int | None = None  # The fewest dice that can fail a test by all showing 1.
    sleep_needs_full_health: bool = False  # To heal a wound, and then it costs a recovery test.
    uses_steps: bool = True

    def attribute(self, value: int) -> AttributeRow:
        return attribute_table(self.attribute_table)[min(MAX_ATTRIBUTE, max(1, value))]

    def pool(self, step: Figure, result_modifiers: tuple[Modifier, ...] = ()) -> Pool:
        return Pool(self.dice(step.value), step, result_modifiers)

    def read(self, roll: Roll, difficulty: int) -> Reading:
        """Read a test. Damage, effect, initiative and recovery rolls are not read against anything."""
        fumbled = roll.all_ones and self.rule_of_one_applies(len(roll.dice))
        return self.read_total(roll.total, difficulty, fumbled=fumbled)

    def rule_of_one_applies(self, dice: int) -> bool:
        return self.rule_of_one_dice is not None and dice >= self.rule_of_one_dice

    def read_total(self, total: int, difficulty: int, *, fumbled: bool = False) -> Reading:
        reading = self.reader(total, difficulty)
        if not (fumbled and reading.succeeded):
            return reading
        return Reading(Level.FAILURE) if reading.level else Reading(successes=0)


QUICKSTART = Ruleset(
    key="ed1-quickstart",
    name="First Edition quick-start",
    dice=ed1_dice,
    reader=read_ed1,
    attribute_table="ed1-attributes",
    defeats_armor=frozenset({Level.EXCELLENT, Level.EXTRAORDINARY}),
    karma_die=6,
    karma_pool=5,
    knocked_down_penalty=-3,
    creatures_recover=False,
    round_seconds=10,
    meditation_seconds=600,
)

ED1 = replace(
    QUICKSTART,
    key="ed1",
    name="First Edition",
    rule_of_one_dice=1,
    creatures_recover=True,
    sleep_needs_full_health=True,
)
ED3 = replace(
    ED1, key="ed3", name="Third Edition", dice=ed3_dice, reader=read_ed3, attribute_table="ed3-attributes"
)
ED4 = replace(
    ED3,
    key="ed4",
    name="Fourth Edition",
    dice=ed4_dice,
    reader=read_ed4,
    attribute_table="ed4-attributes",
    rule_of_one_dice=2,
    round_seconds=6,
)
AGE_OF_LEGEND = replace(QUICKSTART, key="age-of-legend", name="Age of Legend", uses_steps=False)

RULESETS = {ruleset.key: ruleset for ruleset in [QUICKSTART, ED1, ED3, ED4, AGE_OF_LEGEND]}
