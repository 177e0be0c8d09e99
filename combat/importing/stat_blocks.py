"""Reading pasted stat blocks. Whatever gives no figure is kept in the creature's notes."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from campaign.files.rows import complaints
from campaign.files.sources import Findings, Unfinished
from campaign.files.text import quoted, squash
from campaign.log.messages import term
from combat.importing.blocks import Block, blocks_in
from combat.importing.creatures import UNNAMED, ImportedCreature
from combat.importing.figures import NEEDED, RATING, Reader
from combat.importing.lines import Line
from combat.models import Creature
from rules.editions.rulesets import ED1, ED3, ED4, Ruleset

_TELLTALES = (
    (ED4, {"challenge", "mysticdefense", "mysticdefence", "md", "herausforderung", "mystischeverteidigung"}),
    (ED1, {"numberofattacks", "ofattacks", "combatmovement", "legendpoints"}),
    (ED3, {"legendaward", "death", "actions"}),
)
_NAMES_OFFERED = 5


def beasts_in(text: str, findings: Findings) -> Iterator[ImportedCreature]:
    last = None
    for block in blocks_in(text):
        if block.has_figures:
            beast = _named(block)
            if faults := _read(block, beast):
                number = (block.title or block).lines[0].number
                name = _(UNNAMED) if beast.is_unnamed else beast.creature.name
                place = _("Line %(number)s, %(name)s") % {"number": number, "name": quoted(name)}
                findings.set_aside(Unfinished(f"{place}: {' '.join(faults)}", block.as_typed))
                last = None
            else:
                yield (last := beast)
        elif not last and findings.unfinished:
            above = findings.unfinished.pop()
            findings.set_aside(replace(above, text=above.text + block.as_typed))
        elif last:
            findings.warnings.append(
                _("Line %(number)s begins no stat block. It is in the notes of %(name)s.")
                % {"number": block.lines[0].number, "name": last.creature}
            )
            last.creature.notes += "".join(f"\n{line.text}" for line in block.lines)
            for fault in complaints(last.creature):
                findings.fault(
                    _("Line %(number)s: %(fault)s") % {"number": block.lines[0].number, "fault": fault}
                )


def _named(block: Block) -> ImportedCreature:
    name = block.title.name if block.title else ""
    beast = ImportedCreature(Creature(name=name or UNNAMED), heading=name)
    others = dict.fromkeys(heading.name for heading in block.names or ())
    beast.other_names = [other for other in others if other and other != name][:_NAMES_OFFERED]
    if not name:
        beast.remarks.append(_("No name stands above its figures."))
    return beast


def _read(block: Block, beast: ImportedCreature) -> list[str]:
    """Returns its faults."""
    if unpaired := [line.number for line in block.lines if line.is_unpaired]:
        return [
            _("the labels in line %(number)s don't line up with the figures below. Give each one cell.")
            % {"number": unpaired[0]}
        ]
    # The description goes last in the notes, since a fight shows their start.
    head, title = block.head, block.title.lines if block.title else ()
    description = [line for line in head if line not in title and _describes(line)]
    rest = [line for line in head if line not in title and not _describes(line)]
    rest += block.lines[len(head) :]
    reader, creature = Reader(beast, [piece for line in rest for piece in line.pieces]), beast.creature
    edition = _edition({squash(piece.label) for piece in reader.first.values()})
    reader.read_figures()
    if faults := _lacks(reader, edition or ED1):
        return faults
    if edition:
        beast.ruleset = edition.key
        creature.movement = creature.movement and creature.movement * (edition.yards_a_move or 1)
    for key, remark in (
        ("physical_armor", _("The block gives no physical armor, so it has none.")),
        ("mystic_armor", _("The block gives no mystic armor, so it has none.")),
        ("unconsciousness", _("The block gives no unconsciousness, so it has none.")),
    ):
        if key not in beast.given:
            reader.remark(remark)
    if absent := get_text_list([term(name) for name in reader.absent_attributes], _("or")):
        reader.remark(_("No step was read for %(absent)s.") % {"absent": absent})
    reader.read_attacks()
    if not beast.attacks:
        reader.remark(_("It has no attack."))
    reader.read_traits((edition and edition.yards_a_move) or 1)
    reader.read_powers(reader.notation(one_a_line=edition is ED4, ranks=edition is ED3))
    creature.notes = "\n".join([*reader.left_over, *(line.text for line in description)])
    if category := kind_of(beast):
        creature.category = category
        beast.given.add("category")
    return complaints(creature) + beast.faults_in_lists()


def kind_of(beast: ImportedCreature) -> str:
    """Only where the block leaves no doubt."""
    if "horrormark" in {squash(mention.name) for mention in beast.mentions}:
        return Creature.Category.HORROR.value
    if squash(beast.creature.name).startswith("horrorconstruct"):
        return Creature.Category.CONSTRUCT.value
    return Creature.Category.SPIRIT.value if RATING.search(beast.creature.notes) else ""


def _describes(line: Line) -> bool:
    return not line.pieces[-1].key and not RATING.match(line.text)


def _lacks(reader: Reader, edition: Ruleset) -> list[str]:
    missing = get_text_list([term(edition.word(NEEDED[key])) for key in reader.missing], _("or"))
    faults = [_("it has no %(missing)s.") % {"missing": missing}] if missing else []
    return faults + [
        _("%(label)s is %(value)s, not a number.") % {"label": piece.label, "value": quoted(piece.value)}
        for piece in reader.garbled
    ]


def _edition(labels: set[str]) -> Ruleset | None:
    return next((edition for edition, telltales in _TELLTALES if labels & telltales), None)
