"""Why a definition whose every word is right still can't be an entry of the catalogue."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.catalogue import combinations
from characters.catalogue.columns import SHARES, columns_of
from characters.catalogue.translations import lowered
from characters.models import Ability
from rules.abilities.amounts import Amount, amount_of
from rules.abilities.operations import (
    Cancel,
    Damage,
    Grant,
    How,
    Modify,
    Operation,
    every,
    takes_the_effect_step,
)
from rules.abilities.schema import REACTIONS, Definition
from rules.abilities.terms import Kind

MAX_DEPTH = 8
MAX_EFFECTS = 60
_FIELDS = {column: name for name, shares in SHARES.items() for column in shares.values()}
_FIELDS |= {"does": "trigger", "behavior": "effects"}


def faults_of(kind: str, definition: Definition) -> dict[str, str]:
    """The definition's field → its fault."""
    columns = columns_of(definition)
    if len(definition.operations) > MAX_EFFECTS or len(str(columns["behavior"])) > combinations.MAX_BEHAVIOR:
        return {
            "effects": _("That is more than one ability can hold: up to %(most)s short effects.")
            % {"most": MAX_EFFECTS}
        }
    if _depth(columns["behavior"]) > MAX_DEPTH:
        return {"effects": _("Effects go at most %(most)s deep, one inside another.") % {"most": MAX_DEPTH}}
    found = _beyond_their_columns(columns) or combinations.faults(kind, columns)
    found = {_FIELDS.get(column, column): fault for column, fault in found.items()}
    return found | ({"effects": fault} if (fault := _pointless(kind, definition)) else {})


def _depth(written: Any) -> int:
    if isinstance(written, dict):
        return ("op" in written) + _depth(list(written.values()))
    return max(map(_depth, written), default=0) if isinstance(written, list) else 0


def _beyond_their_columns(columns: dict[str, Any]) -> dict[str, str]:
    found = {}
    for field in Ability._meta.fields:
        if field.name in columns and field.name != "behavior" and columns[field.name] not in (None, ""):
            try:
                field.clean(columns[field.name], None)
            except ValidationError as error:
                choices = "; ".join(lowered(label) for _value, label in field.flatchoices)
                found[field.name] = (
                    _("Choose one of: %(choices)s.") % {"choices": choices} if choices else error.messages[0]
                )
    return found


def _pointless(kind: str, definition: Definition) -> str:
    operations = definition.operations
    if kind == Kind.CONDITION and not operations:
        return _("A condition needs an effect. To only mark someone, add “give a condition to”.")
    granted = {op for grant in operations if isinstance(grant, Grant) for op in every(grant.effects)}
    if definition.trigger not in REACTIONS and any(isinstance(op, Cancel) for op in {*operations} - granted):
        return _("Only a reaction has something to cancel. Have it act when the user is hit.")
    has_no_step = kind == Kind.CONDITION and definition.amount == Amount()
    if has_no_step and any(isinstance(op, Damage) and takes_the_effect_step(op) for op in operations):
        return _("A condition has no effect step. Give its damage a step of its own.")
    can_grow = definition.extra_successes or definition.extra_threads
    if operations and not can_grow and all(_is_by_nothing(op, definition) for op in operations):
        return _("A change by 0 does nothing. Say by how much.")
    return ""


def _is_by_nothing(op: Operation, definition: Definition) -> bool:
    if not isinstance(op, Modify) or op.how not in (How.ADD, How.RESULT) or op.strain:
        return False
    return (definition.amount if op.amount is None else amount_of(op.amount)) == Amount()
