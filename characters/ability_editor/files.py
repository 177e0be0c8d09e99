"""A campaign's own abilities as a file that another table can read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaign.files.sources import Findings, Source, Unreadable
from campaign.files.text import quoted, tidy, without_unseen
from campaign.log.messages import worded
from campaign.models import Campaign
from characters.ability_editor.complaints import translated
from characters.ability_editor.faults import MAX_DEPTH, faults_of
from characters.ability_editor.forms import COLUMNS
from characters.catalogue import labels
from characters.catalogue.columns import columns_of
from characters.models import Ability
from rules.abilities.amounts import Data
from rules.abilities.schema import Definition
from rules.abilities.terms import Kind
from rules.limits import MAX_NOTE

FORMAT, VERSION = "kaer-abilities", 1
MAX_ENTRIES = 2_000
_MAX_VALUES = 500_000
_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
_CUT_AT = 200  # A complaint can quote the file.
# The decoder's complaints, in plainer words.
_PLAINER = {
    r"Object contains unknown field `(?P<word>.*)`": gettext_lazy("Kaer doesn't know the word “%(word)s”"),
    r"Object missing required field `(?P<word>.*)`": gettext_lazy("“%(word)s” is missing"),
    r"Invalid (?:enum )?value '?(?P<word>.*?)'?$": gettext_lazy("Kaer doesn't know the word “%(word)s”"),
    r"Expected `int` <= (?P<most>.*)": gettext_lazy("the number can be at most %(most)s"),
    r"Expected `int` >= (?P<least>.*)": gettext_lazy("the number must be at least %(least)s"),
    r"Expected `.*` of length <= (?P<most>.*)": gettext_lazy("it can be at most %(most)s long"),
    r"Expected `.*` of length >= (?P<least>.*)": gettext_lazy("it needs at least %(least)s items"),
    r"Expected (?P<wanted>`.*`), got (?P<found>`.*`)": gettext_lazy(
        "it must be %(wanted)s, and is %(found)s"
    ),
}
_TYPES = {
    "int": pgettext_lazy("a type of value", "a whole number"),
    "float": pgettext_lazy("a type of value", "a fraction"),
    "str": pgettext_lazy("a type of value", "text"),
    "bool": pgettext_lazy("a type of value", "true or false"),
    "array": pgettext_lazy("a type of value", "a list in [ ]"),
    "object": pgettext_lazy("a type of value", "a set of fields in { }"),
    "null": pgettext_lazy("a type of value", "empty"),
}


class Entry(Data, frozen=True):
    name: str
    kind: str
    attribute: str = ""
    circle: int = 1
    discipline: str = ""
    range: str = ""
    confirmed: bool = True
    page: str = ""
    notes: str = ""
    definition: Definition = Definition()


@dataclass(frozen=True)
class Contents:
    ruleset: str
    rows: list[Ability]  # Unsaved, and of no campaign.


def entry_of(row: Ability) -> Entry:
    return Entry(**{column: getattr(row, column) for column in COLUMNS}, definition=row.definition)


def written(campaign: Campaign, rows: Iterable[Ability]) -> bytes:
    head = {"format": FORMAT, "version": VERSION, "ruleset": campaign.ruleset}
    return msgspec.json.format(msgspec.json.encode(head | {"abilities": list(map(entry_of, rows))})) + b"\n"


def is_ability_file(source: Source) -> bool:
    return not source.is_zip and bool(_MARK.search(source.text))


def read(source: Source) -> Contents:
    document, findings, rows = _document(source), Findings(), dict[str, Ability]()
    for number, entry in enumerate(document["abilities"], 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        place = _("Entry %(number)s") % {"number": number}
        place += f", {quoted(name)}" if name and isinstance(name, str) else ""
        try:
            row = _row(entry)
        except Unreadable as refusal:
            for fault in refusal.faults:
                findings.fault(f"{place}: {fault}")
            continue
        if rows.setdefault(row.key, row) is not row:
            twice = _("the file has a %(kind)s of that name already.") % {"kind": row.kind}
            findings.fault(f"{place}: {twice}")
    findings.settle()
    return Contents(str(document.get("ruleset", "")), list(rows.values()))


def _document(source: Source) -> dict[str, Any]:
    if not is_ability_file(source):
        raise Unreadable(_("%(name)s is not a file of abilities from Kaer.") % {"name": quoted(source.name)})
    if sum(map(source.text.count, ",{[")) > _MAX_VALUES:
        raise Unreadable(
            _("The file is over the limit of %(most)s values. Split it.")
            % {"most": worded(f"{_MAX_VALUES:,}")}
        )
    try:
        document = msgspec.json.decode(source.text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(_damaged(source, error)) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unreadable(_("%(name)s is not a file of abilities from Kaer.") % {"name": quoted(source.name)})
    version, entries = document.get("version"), document.get("abilities")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(_("The file is from a newer Kaer. Upgrade this one first."))
    if version != VERSION:
        raise Unreadable(_("The file's “version” must be the number %(version)s.") % {"version": VERSION})
    if not (entries and isinstance(entries, list)):
        raise Unreadable(_("The file lists no abilities."))
    if len(entries) > MAX_ENTRIES:
        raise Unreadable(
            _("The file is over the limit of %(most)s abilities. Split it.")
            % {"most": worded(f"{MAX_ENTRIES:,}")}
        )
    return document


def _damaged(source: Source, error: Exception) -> str:
    if not (at := re.search(r"\(byte (\d+)\)", str(error))):
        return _("The file is damaged or cut short.")
    line = len(source.text.encode()[: int(at[1]) + 1].splitlines())
    return _("The file is damaged or cut short, at line %(line)s.") % {"line": line}


def _row(written: object) -> Ability:
    try:
        entry = msgspec.convert(_seen(written, 0), Entry)
    except msgspec.ValidationError as error:
        raise Unreadable(_in_words(str(error))) from error
    if entry.kind not in labels.KINDS:
        raise Unreadable(_("its kind must be one of: %(kinds)s.") % {"kinds": ", ".join(labels.KINDS)})
    if faults := faults_of(Kind(entry.kind), entry.definition):
        raise Unreadable(*(_at(field, fault) for field, fault in faults.items()))
    columns = {column: getattr(entry, column) for column in COLUMNS} | {"name": tidy(entry.name)}
    row = Ability(**columns, **columns_of(entry.definition))
    try:
        row.clean_fields()
    except ValidationError as error:
        found = error.message_dict.items()
        raise Unreadable(*(_at(field, said[0][:_CUT_AT]) for field, said in found)) from error
    if len(row.notes) > MAX_NOTE:  # Only a form enforces a long text's limit.
        raise Unreadable(
            _("its notes are over the limit of %(most)s characters.") % {"most": worded(f"{MAX_NOTE:,}")}
        )
    row.key = row.own_key()
    return row


def _seen(written: Any, depth: int) -> Any:
    """Without the control characters that JSON can spell, and a database can't keep."""
    if depth > 5 * MAX_DEPTH:
        raise Unreadable(_("effects go at most %(most)s deep, one inside another.") % {"most": MAX_DEPTH})
    if isinstance(written, dict):
        return {key: _seen(value, depth + 1) for key, value in written.items()}
    if isinstance(written, list):
        return [_seen(value, depth + 1) for value in written]
    return without_unseen(written) if isinstance(written, str) else written


def _at(place: str, fault: str) -> str:
    return _("at “%(place)s”: %(fault)s") % {"place": place, "fault": fault}


def _in_words(complaint: str) -> str:
    cause, _mark, path = complaint.partition(" - at `$")
    cause = cause.partition(". Choose from")[0]
    for pattern, plainer in _PLAINER.items():
        if match := re.fullmatch(pattern, cause):
            cause = plainer % match.groupdict()
            break
    else:
        cause = translated(cause)
    cause, either = cause[:_CUT_AT], f" {_('or')} "
    cause = re.sub(
        "`(.*?)`", lambda kinds: either.join(str(_TYPES.get(k, k)) for k in kinds[1].split(" | ")), cause
    )
    path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.rstrip("`"))
    steps = [step for step in path.split(".") if step not in ("", "definition")]
    return _at(" → ".join(steps), f"{cause}.") if steps else f"{cause}."
