"""The reference tables. Each is read off the functions that the engine itself calls."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.dice import difficulty, perception, yes_or_no
from rules.dice.modifiers import Figure, signed
from rules.dice.odds import mean
from rules.dice.success import Level, Reading
from rules.editions.rulesets import Ruleset
from rules.limits import MAX_ATTRIBUTE, MAX_STEP
from rules.web.labels import percent, span, translated

_DIFFICULTIES = range(2, 43)
_LEVELS = 6
_STEPS_A_TABLE = 25


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    note: str
    tables: Sequence[Table]


def sections(ruleset: Ruleset) -> list[Section]:
    if not ruleset.uses_steps:
        return [_yes_or_no()]
    return [
        _steps(ruleset),
        _levels(ruleset),
        _attributes(ruleset),
        _difficulties(),
        _perception(),
        _yes_or_no(),
    ]


def _steps(ruleset: Ruleset) -> Section:
    pools = {step: ruleset.pool(Figure("Step", step)) for step in range(1, MAX_STEP + 1)}
    rows = [(step, pool.dice, f"{mean(pool):.1f}") for step, pool in pools.items()]
    tables = [
        Table((_("Step"), _("Dice"), _("Mean")), rows[first : first + _STEPS_A_TABLE])
        for first in range(0, MAX_STEP, _STEPS_A_TABLE)
    ]
    return Section("steps", _("Steps"), _("A die that shows its top face is rolled again and added."), tables)


def _bands(ruleset: Ruleset, against: int) -> dict[Reading, list[int]]:
    readings = groupby(range(1, against + 40), lambda total: ruleset.read_total(total, against))
    return {reading: list(totals) for reading, totals in readings}


def _levels(ruleset: Ruleset) -> Section:
    *bounded, best = list(_bands(ruleset, _DIFFICULTIES[-1]))[:_LEVELS]
    rows = []
    for against in _DIFFICULTIES:
        bands = _bands(ruleset, against)
        cells = [span(bands[one]) if one in bands else "" for one in bounded]
        rows.append((against, *cells, f"{bands[best][0]}+"))
    longest: dict[Level | None, str] = {
        Level.EXCELLENT: _("Excel~lent"),
        Level.EXTRAORDINARY: _("Extra~ordinary"),
    }
    head = [_breakable(longest.get(one.level) or translated(one.called)) for one in (*bounded, best)]
    note = _("The totals that reach each level, by difficulty. Past the last row, its distances hold.")
    return Section("levels", _("Success levels"), note, [Table((_("Diff."), *head), rows)])


def _breakable(heading: str) -> str:
    """Soft hyphens let the longest words break on a phone."""
    return heading.replace("~", "\N{SOFT HYPHEN}")


def _attribute_headings() -> dict[str, str]:
    return {
        "value": _("Value"),
        "step": _("Step"),
        "defense": pgettext("attribute table", "Defense"),
        "full_movement": _("Full move"),
        "combat_movement": _("Combat move"),
        "carry_lb": _("Carry (lb)"),
        "death": pgettext("threshold", "Death"),
        "wound_threshold": pgettext("threshold", "Wound"),
        "unconsciousness": pgettext("threshold", "Out"),
        "recovery_tests": _("Recov~eries"),
        "mystic_armor": pgettext("attribute table", "Mystic armor"),
    }


def _attributes(ruleset: Ruleset) -> Section:
    rows = [asdict(ruleset.attribute(value)) for value in range(1, MAX_ATTRIBUTE + 1)]
    headings = _attribute_headings()
    health = ("death", "unconsciousness", "wound_threshold", "recovery_tests", "mystic_armor")
    others = [column for column, cell in rows[0].items() if cell is not None and column not in health]
    tables = [
        Table(
            [_breakable(headings[column]) for column in columns],
            [[f"{row[column]:g}" for column in columns] for row in rows],
        )
        for columns in (others, ("value", *health))
    ]
    note = _(
        "Defenses come from Dexterity, Perception and Charisma, any movement from Dexterity, "
        "carrying from Strength, health from Toughness, and Mystic Armor from Willpower."
    )
    return Section("attributes", _("Attributes"), note, tables)


def _difficulties() -> Section:
    rows = [
        (_(name), *(span(difficulty.difficulty_range(actor, task)) for task in difficulty.TASKS))
        for actor, name in difficulty.ACTORS.items()
    ]
    table = Table((_("Who"), *(_(task).capitalize() for task in difficulty.TASKS)), rows)
    note = _("By who would normally try the task, and how hard it is. In doubt, take the low end.")
    return Section("difficulties", _("Difficulties"), note, [table])


def _perception() -> Section:
    tables = [
        Table(
            (_("Noticing"), _("Difficulty")),
            [(_(s.name), _(s.usually)) for s in perception.SITUATIONS.values()],
        ),
        Table(
            (pgettext("of success", "Level"), _("One learns")),
            [(translated(Reading(level).called), _(what)) for level, what in perception.REVEALS.items()],
        ),
        *(
            Table(
                (_(sense).capitalize(), _("Steps")),
                [(_(each.name), signed(each.steps)) for each in conditions],
            )
            for sense, conditions in perception.senses().items()
        ),
    ]
    return Section(
        "perception", _("Perception"), _("Conditions change the step, not the difficulty."), tables
    )


def _yes_or_no() -> Section:
    most = yes_or_no.MAX_EXTRA_DICE
    counts = range(most + 1)
    rows = [
        (bonus, *(percent(yes_or_no.chance_of_yes(bonus, p)) if bonus + p <= most else "" for p in counts))
        for bonus in counts
    ]
    tables = [
        Table((_("D%(sides)s") % {"sides": 6}, _("Answer")), list(yes_or_no.WORDS.items())),
        Table((_("Bonus"), *(_("%(count)d pen.") % {"count": penalty} for penalty in counts)), rows),
    ]
    note = _(
        "A bonus or penalty die counts on a 5 or 6, and they cancel. The first one left turns the answer "
        "its way, and each other adds an “and”. The grid gives the chance of a yes."
    )
    return Section("yes-or-no", _("Yes or no"), note, tables)
