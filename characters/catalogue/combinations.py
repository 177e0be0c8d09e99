"""Which combinations of a catalogue entry's fields make sense."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.log.messages import worded
from characters.catalogue.columns import LASTING, Does, definition_of, doubled_in
from characters.catalogue.labels import AIMS, OUTCOMES, STATS, WIELDED
from characters.catalogue.translations import lowered
from rules.abilities.operations import FAVORS, Change, Handler, Summon
from rules.abilities.parts import KINDS_OF_ROLL
from rules.abilities.schema import Against, Aim, Definition, Trigger
from rules.abilities.summary import summary
from rules.abilities.terms import FIGURES, Kind

MAX_BEHAVIOR = 10_000
_AIM_NEEDED: dict[str, Aim] = {
    Against.WEAPON_DAMAGE: Aim.WEAPON,
    Against.WEAPON_SPELL_DEFENSE: Aim.WEAPON,
    Against.FORGED: Aim.WEAPON,
    Against.ARMOR_RATINGS: Aim.ARMOR,
    Against.SUMMONED: Aim.SPIRIT,
    Against.EFFECT_RANK: Aim.EFFECT,
    Does.FORGE: Aim.WEAPON,
    Does.DISPEL: Aim.EFFECT,
    "tighten": Aim.EFFECT,
    **dict.fromkeys(("forge_physical", "forge_mystic"), Aim.ARMOR),
    **dict.fromkeys(FAVORS, Aim.ANYONE),
    Does.LEARN_SPELL: Aim.SPELL,
    Does.LEARN_SCRIPT: Aim.SCRIPT,
    Does.RECOVER: Aim.SELF,
}


def faults(kind: str, columns: Mapping[str, Any]) -> dict[str, str]:
    """Field → why the combination could not be played."""
    found = _faults_of_columns(kind, columns)
    behavior = columns.get("behavior", {})
    if not isinstance(behavior, dict):
        return found | {"behavior": _("Write it between braces, like {} for none.")}
    if len(str(behavior)) > MAX_BEHAVIOR:
        return found | {
            "behavior": _("It is over the limit of %(most)s characters.")
            % {"most": worded(f"{MAX_BEHAVIOR:,}")}
        }
    if doubled := doubled_in(behavior):
        return found | {"behavior": _("“%(name)s” has a field of its own.") % {"name": min(doubled)}}
    try:
        definition = msgspec.convert(definition_of(kind, columns), Definition)
    except (msgspec.ValidationError, TypeError) as error:
        return found or {"behavior": f"{error}."}
    if kind == Kind.SPELL and definition.trigger is not Trigger.TURN:
        found["does"] = _("A spell is cast. It can't stand in for another roll.")
    for op in definition.operations:
        if isinstance(op, Handler) and op.name != "warp" and _AIM_NEEDED.get(op.name) != _aim(columns):
            found.setdefault("aim", _cant_be_aimed(op))
        if isinstance(op, Summon) and definition.aim is not Aim.SPIRIT:
            found.setdefault("aim", _("What summons must be aimed at a spirit to summon."))
        if isinstance(op, Change) and columns["does"] == Does.NOTHING and not _can_change(op.what):
            words = ", ".join(sorted(FIGURES | KINDS_OF_ROLL))
            found["behavior"] = _(
                "“%(what)s” is not one of: %(words)s. A test's name begins with a capital."
            ) % {"what": op.what, "words": words}
    if definition.against is Against.TRIGGER and definition.trigger is not Trigger.HIT:
        found["against"] = _("Only a reaction to a hit has such a result.")
    if definition.threads and kind != Kind.SPELL and not definition.provides("matrix"):
        found["threads"] = _("Only spells and matrices have threads.")
    elif definition.threads and kind == Kind.SPELL and not definition.weaving_difficulty:
        found["weaving_difficulty"] = _("A spell with threads needs a weaving difficulty.")
    return found


def _cant_be_aimed(op: Handler) -> str:
    if aim := _AIM_NEEDED.get(op.name):
        does = OUTCOMES.get(op.name) or capfirst(lowered(worded(summary(Definition(effects=(op,))))))
        return _("“%(does)s” can't be aimed at that. Aim it at %(aim)s.") % {
            "does": does,
            "aim": lowered(AIMS[aim]),
        }
    return _("Every magician can weave and attune already. To roll a talent for it, lend its step.")


def _can_change(what: str) -> bool:
    return what in FIGURES | KINDS_OF_ROLL or what[:1].isupper()


def _aim(columns: Mapping[str, Any]) -> object:
    return Aim.WEAPON if columns.get("aim") == Aim.MELEE_WEAPON else columns.get("aim", Aim.SELF)


def _faults_of_columns(kind: str, columns: Mapping[str, Any]) -> dict[str, str]:
    found = {}
    does, against, amount = columns["does"], columns.get("against", ""), columns.get("amount", 0)
    applies_to = columns.get("applies_to") or columns.get("test_name", "")
    for choice in (against, does):
        is_forged_armor = choice == Against.FORGED and _aim(columns) == Aim.ARMOR
        if (aim := _AIM_NEEDED.get(choice)) and _aim(columns) != aim and not is_forged_armor:
            found["aim"] = _("This must be aimed at “%(aim)s”.") % {"aim": AIMS[aim]}
    if against == Against.NUMBER and not columns.get("difficulty"):
        found["difficulty"] = _("Give the fixed difficulty.")
    if does in (Does.ADJUST, Does.REPLACE) and applies_to not in STATS:
        found["applies_to"] = _("Choose the defense, armor or rating.")
    if does in (Does.STEPS, Does.RESULTS) and applies_to in ("", *STATS, *WIELDED):
        found["applies_to"] = _("Choose which rolls it changes, or name one test.")
    if does in (Does.STEPS, Does.RESULTS, Does.ADJUST, Does.FORGE) and not (
        amount or columns.get("amount_per_rank")
    ):
        found["amount"] = _("Say by how much.")
    if does == Does.EXTRA_ATTACK and applies_to not in WIELDED:
        found["applies_to"] = _("Choose the kind of attack.")
    if does == Does.FORGE and amount < 0:
        found["amount"] = _("Forging only improves a weapon.")
    if columns.get("once") and does not in (Does.STEPS, Does.RESULTS):
        found["once"] = _("Only a change to steps or results is used up by a roll.")
    if (
        kind == Kind.CONDITION
        and does not in LASTING
        and not (does == Does.NOTHING and columns.get("behavior"))
    ):
        found["does"] = _("A condition changes steps, results or a value, or only marks.")
    return found
