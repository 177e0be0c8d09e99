"""The bestiary as a spreadsheet, in and out."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.files.cells import number
from campaign.files.rows import are_missing, complaints, is_wrong, own_fields
from campaign.files.sources import Findings
from campaign.files.tables import Layout, Record
from campaign.files.text import NO_FIGURE, quoted, squash, tidy
from campaign.models import Campaign
from combat.importing import attacks, traits
from combat.importing.creatures import ImportedCreature, NamedPower, bestiary_key
from combat.importing.figures import FIGURES, Reader
from combat.importing.labels import LABELS, Piece, items_in
from combat.importing.linking import Linker
from combat.importing.powers import LISTS, WITH_A_RANK, mentions_on
from combat.models import Attack, Creature, Power
from combat.models.creatures import MAX_ATTACKS, NUMBER_OR_NONE
from rules.abilities.terms import Resisted
from rules.actors.attributes import ABBREVIATED, Attribute

_FIELDS = own_fields(Creature)
_ONE_ATTACK = ("attack_name", "attack_step", "damage_step")
_AS_IN_A_BLOCK = {"attack_step": "attack", "damage_step": "damage"}
_CAN_BE_WORDS = ("movement", "actions", "recovery_tests", "legend_points", "spellcasting_step", "challenge")
_OF_POWERS = ("powers", "maneuvers", "talents", "spells")
CREATURES = Layout(
    "creatures",
    gettext_lazy("Creatures"),
    Creature,
    (*_FIELDS[:-1], "attacks", "powers", _FIELDS[-1]),
    telltales=("death", "wound_threshold", "social_defense", "initiative_step"),
    hints=("challenge", "attacks", "immunities", *_OF_POWERS),
    aliases={short: f"{attribute}_step" for short, attribute in ABBREVIATED.items()}
    | {name: name for name in (*_ONE_ATTACK, *_OF_POWERS)}
    | {label: key for label, key in LABELS.items() if key in (*FIGURES, "powers")}
    | {"special maneuvers": "maneuvers", "immune to": "immunities", "kind": "category"}
    | {"fly": "flight", "swim": "swimming", "climb": "climbing", "burrow": "burrowing"}
    | {"Angriffe": "attacks", "Tod": "death", "Bewusstlos": "unconsciousness"}
    | {"Spezialmanöver": "maneuvers", "Talente": "talents", "Zauber": "spells"}
    | {"Immun gegen": "immunities", "Angriffsstufe": "attack_step", "Schadensstufe": "damage_step"}
    | {"creature": "name", "attack": "attack_step", "damage": "damage_step"},
    read_later=(*FIGURES, "immunities"),
    example={"name": "Marsh Strider", "category": "beast", "movement": 40, "actions": 1}
    | {"challenge": 2, "swimming": 20, "immunities": "poison; disease"}
    | dict(zip((f"{attribute}_step" for attribute in Attribute), (7, 6, 6, 5, 4, 3), strict=True))
    | {"initiative_step": 7, "knockdown_step": 6, "physical_defense": 9, "spell_defense": 6}
    | {"social_defense": 6, "physical_armor": 2, "mystic_armor": 1, "wound_threshold": 9}
    | {"unconsciousness": 26, "death": 33, "attacks": "Beak 9/10; Kick 8/8", "powers": "Snare 8"}
    | {"notes": "An example. Replace this row with your own."},
)
# "Touch 9/10 (mystic armor)", "Snare 8", "Grave Chill 8/10", "Knit Flesh -/6".
_ITEM = re.compile(
    r"(?P<name>.{1,100}?)(?::? (?P<step>[0-9]{1,4}|-)"
    r"(?: ?/ ?(?P<second>[0-9]{1,4})(?: \((?P<armor>[\w ]+)\))?)?)?"
)
# "Snare (8)", or a power with its description.
_BOOKS_POWERS = re.compile(r"\([0-9]+\)|: ?[^\W\d]")
_WITH_ITS_KIND = re.compile(r"(.+) \((power|talent|spell)\)", re.IGNORECASE)
_DASHED = re.compile(r"[0-9]+-[0-9]")
_ARMORS = {squash(armor): armor for armor in Resisted}


def beast_from(record: Record, findings: Findings, bestiary: Collection[str]) -> ImportedCreature:
    """With one of the `bestiary`'s names, it can do without the columns that its namesake fills."""
    beast = ImportedCreature(record.row)
    reader = Reader(beast, list(_pieces(record)))
    reader.read_figures()
    faults = [is_wrong(piece.label, piece.value, _("Write a number.")) for piece in _unreadable(reader)]
    if missing := reader.missing:
        beast.lacks = are_missing([str(CREATURES.fields[key].verbose_name) for key in missing])
        if record.headings.keys() & missing or bestiary_key(beast.creature.name) not in bestiary:
            faults.insert(0, beast.lacks)
        reader.remark(
            _("It can only replace the creature of its name, since %(lacks)s") % {"lacks": beast.lacks}
        )
    try:
        _read_lists(record, reader)
    except ValueError as error:
        faults.append(str(error))
    _read_traits(record, reader)
    beast.given |= record.headings.keys()
    beast.creature.notes = "\n".join(filter(None, [beast.creature.notes, *reader.left_over]))
    if faults := faults or complaints(beast.creature, but=missing) + beast.faults_in_lists():
        findings.fault(f"{record.place}: {' '.join(faults)}")
    return beast


def _pieces(record: Record) -> Iterator[Piece]:
    for column, cell in record.cells.items():
        if column in FIGURES or column in _AS_IN_A_BLOCK:
            text = tidy(cell.replace("\n", "; "))
            with suppress(ValueError):
                text = str(number(text))  # A spreadsheet has its own ways to write one.
            yield Piece(_AS_IN_A_BLOCK.get(column, column), record.headings[column], text)


def _unreadable(reader: Reader) -> list[Piece]:
    """A dash after the number can be a date that the spreadsheet made of "6/8"."""
    wordy = [piece for piece in reader.not_understood if piece.key not in _CAN_BE_WORDS]
    dashed = [piece for piece in reader.pieces if piece.key != "actions" and _DASHED.match(piece.value)]
    return list(dict.fromkeys([*reader.garbled, *wordy, *dashed]))


def _read_lists(record: Record, reader: Reader) -> None:
    beast = reader.beast
    reader.read_attacks()
    if len(beast.attacks) == 1 and (name := tidy(record.cells.get("attack_name", ""))):
        beast.attacks[0].name = name
    beast.attacks += map(_attack, _items(record.cells.get("attacks", "")))
    for column in _OF_POWERS:
        cell, kind = record.cells.get(column, ""), LISTS[column]
        if column == "powers" and not _BOOKS_POWERS.search(cell):
            beast.powers = list(map(_power, _items(cell)))
        elif cell:
            reader.pieces.append(Piece("powers", record.headings[column], cell))
            notation = reader.notation(one_a_line=True, ranks=bool(WITH_A_RANK.search(cell)))
            lines = map(tidy, re.split("[;\n]", cell))
            reader.take_powers(mention for line in lines for mention in mentions_on(line, kind, notation))


def _read_traits(record: Record, reader: Reader) -> None:
    cell = record.cells.get("immunities", "")
    reader.creature.immunities, remarks = traits.immunities_of_cell(cell)
    if remarks:
        reader.beast.remarks += remarks
        reader.pieces.append(Piece("immunities", record.headings["immunities"], tidy(cell)))
    reader.read_traits()


def _items(cell: str) -> list[str]:
    if len(cell) > 150 * MAX_ATTACKS:
        raise ValueError(
            _("it is over the limit of %(limit)s attacks, and as many powers.") % {"limit": MAX_ATTACKS}
        )
    return [item for item in _parted(tidy(cell.replace("\n", ";"))) if squash(item) not in NO_FIGURE]


def _parted(text: str) -> list[str]:
    """Commas part the items only where each ends in a step, since a name can have one too."""
    parts = [part.strip() for part in text.split(";")]
    by_commas = [item for part in parts for item in items_in(part)]
    return by_commas if all(item[-1] in "0123456789)" for item in by_commas) else parts


def _attack(item: str) -> Attack:
    match = _ITEM.fullmatch(item)
    if match and match["second"] and match["step"] != "-":
        armor = _ARMORS.get(squash(match["armor"] or Resisted.PHYSICAL))
        if armor:
            step, damage = int(match["step"]), int(match["second"])
            return Attack(name=match["name"], attack_step=step, damage_step=damage, resisted=armor)
    if attack := attacks.with_both_steps(item):
        return attack
    raise ValueError(
        _("%(item)s should be a name, an attack step and a damage step, like “Bite 7/9”.")
        % {"item": quoted(item)}
    )


def _power(item: str) -> NamedPower:
    if not (match := _ITEM.fullmatch(item)):
        raise ValueError(
            _("%(item)s should be a power's name and its step, like “Snare 8”.") % {"item": quoted(item)}
        )
    step, effect = (
        int(digits) if digits and digits != "-" else None for digits in match.group("step", "second")
    )
    if kinded := _WITH_ITS_KIND.fullmatch(match["name"]):
        return NamedPower(kinded[1], step, effect, kinded[2].lower())
    return NamedPower(match["name"], step, effect)


def bestiary_rows(campaign: Campaign) -> Iterator[list[object]]:
    linker = Linker(campaign)
    for creature in campaign.creatures.prefetch_related("attacks", "powers__ability").iterator(500):
        words = {name: "NA" for name in NUMBER_OR_NONE if getattr(creature, name) is None} | {
            "attacks": "; ".join(map(_attack_in_words, creature.attacks.all())),
            "powers": "; ".join(_power_in_words(power, linker) for power in creature.powers.all()),
            "immunities": "; ".join(creature.immunities),
        }
        yield [words[name] if name in words else getattr(creature, name) for name in CREATURES.columns]


def _attack_in_words(attack: Attack) -> str:
    armor = "" if attack.resisted == Resisted.PHYSICAL else f" ({attack.resisted.replace('_', ' ')})"
    return f"{attack.name.replace(';', ',')} {attack.attack_step}/{attack.damage_step}{armor}"


def _power_in_words(power: Power, linker: Linker) -> str:
    name = power.ability.name.replace(";", ",")
    if (namesake := linker.find(name)) and namesake.kind != power.ability.kind:
        name += f" ({power.ability.kind})"
    if power.effect_step:
        return f"{name} {power.step or '-'}/{power.effect_step}"
    return f"{name} {power.step or '-'}" if power.step or name[-1].isdigit() else name
