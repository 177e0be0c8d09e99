"""A condition as a GM types it in the middle of a fight: “Dazed”, “attack −2”, “3 rounds”."""

import re
from typing import get_args

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.errors import Refused
from campaign.files.text import quoted, squash, tidy
from campaign.log.messages import worded
from characters.catalogue.lookup import Catalogue
from characters.models import Ability
from rules.abilities.amounts import Duration, Unit
from rules.abilities.operations import Change, Condition, How, Lasting, Modify, Operation
from rules.abilities.parts import KINDS_OF_ROLL
from rules.abilities.schema import Definition
from rules.abilities.terms import FIGURES, MOVEMENT, Kind, Scope, Stat
from rules.actors.attributes import Attribute
from rules.limits import MAX_STEP

_MAX_CHANGES = 10
_MAX_SPAN = 10_000
_AMOUNT = re.compile(r"([-+−–]?) ?([0-9]+)")
_FILLERS = re.compile(
    r"\b(to|on|by|steps?|rolls?|results?|auf|um|stufen?|würfe|wurf|ergebnis(?:se)?)\b", re.IGNORECASE
)
_SPAN = re.compile(r"(?:for )?([0-9]+|an?\b|one\b) ?([a-z]*)")
_NAMES = {
    **{squash(what).removesuffix("s"): str(what) for what in (*KINDS_OF_ROLL, *Stat, MOVEMENT)},
    **{attribute.removesuffix("s"): attribute.title() for attribute in Attribute},
    "": Scope.ALL.value,
    "alltest": Scope.TESTS.value,
    "mysticdefense": Stat.SPELL_DEFENSE.value,
    "armor": Stat.PHYSICAL_ARMOR.value,
}
# Read whatever the reader's language is, since a GM can type either.
_GERMAN_NAMES = {
    squash(name): what
    for what, names in {
        Scope.ALL.value: ("alle", "alles"),
        Scope.TESTS.value: ("Probe", "Proben", "alle Proben", "Probenergebnis", "Probenergebnisse"),
        Scope.ATTACK.value: ("Angriff", "Angriffe"),
        Scope.ATTACKERS.value: ("Angreifer",),
        Scope.CASTING.value: ("Zaubern", "Wirken"),
        Scope.DAMAGE.value: ("Schaden",),
        Scope.KNOCKDOWN.value: ("Niederschlag",),
        Scope.RECOVERY.value: ("Erholung",),
        Stat.PHYSICAL_DEFENSE.value: ("Körperliche Verteidigung",),
        Stat.SPELL_DEFENSE.value: ("Mystische Verteidigung", "Magische Widerstandskraft"),
        Stat.SOCIAL_DEFENSE.value: ("Soziale Verteidigung",),
        Stat.PHYSICAL_ARMOR.value: ("Physische Rüstung", "Rüstung"),
        Stat.MYSTIC_ARMOR.value: ("Mystische Rüstung",),
        Stat.WOUND_THRESHOLD.value: ("Wundschwelle",),
        Stat.UNCONSCIOUSNESS.value: ("Bewusstlosigkeit", "Bewusstlosigkeitsschwelle"),
        Stat.DEATH.value: ("Tod", "Todesschwelle"),
        MOVEMENT: ("Bewegung",),
        "Dexterity": ("Geschicklichkeit",),
        "Strength": ("Stärke",),
        "Toughness": ("Zähigkeit",),
        "Perception": ("Wahrnehmung",),
        "Willpower": ("Willenskraft",),
    }.items()
    for name in names
}
_GERMAN_SPANS = {
    "für": "for",
    "diese": "this",
    "eine?n?": "one",
    "nächste[rn]": "next",
    "einmal": "once",
    "wurf": "roll",
    "runden?": "round",
    "minuten": "minute",
    "stunden?": "hour",
    "tage?": "day",
    "wochen?": "week",
    "monate?": "month",
    "bis beendet": "until ended",
}


def typed_condition(catalogue: Catalogue, called: str, change: str, lasts: str) -> tuple[str, Definition]:
    """A name alone is the catalogue's condition, or else only marks. A change alone is its own name."""
    called, change = tidy(called), tidy(change)
    if not change and (listed := catalogue.called(Ability, called, Kind.CONDITION)):
        return listed.name, lasting(listed.definition, lasts)
    if not change:
        _refuse_a_stance(catalogue, called)
    parts = [part.strip() for part in re.split("[,;]", change) if part.strip()]
    if len(parts) > _MAX_CHANGES:
        raise Refused(_("Give at most %(most)d changes.") % {"most": _MAX_CHANGES}, "change")
    if not (called or parts):
        raise Refused(_("Name the condition, or say what it changes."), "called")
    effects = tuple(_change(catalogue, part) for part in parts) or (Condition(),)
    return called or (change[0].upper() + change[1:100]), lasting(Definition(effects=effects), lasts)


def _refuse_a_stance(catalogue: Catalogue, called: str) -> None:
    """A mere mark named “Harried” would look like the real thing, and change no figure."""
    for stance in catalogue.campaign.rules.stances:
        if called.casefold() in (stance.name.casefold(), worded(stance.called).casefold()):
            words = _("Switch %(name)s on under “Options and situations”, so that its figures apply.")
            raise Refused(words % {"name": worded(stance.called)}, "called")


def _change(catalogue: Catalogue, typed: str) -> Modify:
    amounts = _AMOUNT.findall(typed)
    if len(amounts) != 1 or not amounts[0][0]:
        raise Refused(
            _("Give %(typed)s one number with its sign, as in “attack −2, damage +1”.")
            % {"typed": quoted(typed)},
            "change",
        )
    sign, size = amounts[0]
    if not 0 < int(size) <= MAX_STEP:
        raise Refused(_("Change it by 1 to %(most)d.") % {"most": MAX_STEP}, "change")
    what = _what(catalogue, _AMOUNT.sub(" ", typed).strip())
    is_result = any(word in typed.casefold() for word in ("result", "ergebnis"))
    how = How.RESULT if is_result and what not in FIGURES else How.ADD
    return Modify(what=what, amount=int(size) if sign == "+" else -int(size), how=how)


def _what(catalogue: Catalogue, typed: str) -> str:
    bare = tidy(_FILLERS.sub(" ", typed))
    for name in (typed, bare, re.sub(r"(?i) tests?$", "", bare)):
        if known := _NAMES.get(squash(name).removesuffix("s")) or _GERMAN_NAMES.get(squash(name)):
            return known
        for kind in (Kind.TALENT, Kind.SKILL):
            if listed := catalogue.called(Ability, name, kind):
                return listed.name
    raise Refused(
        _("Kaer can't change %(typed)s. Name a kind of roll, a defense, an armor, a talent or a skill.")
        % {"typed": quoted(bare)},
        "change",
    )


def lasting(definition: Definition, typed: str) -> Definition:
    """For the time that was typed, in place of its own."""
    typed = tidy(typed).casefold()
    for german, english in _GERMAN_SPANS.items():
        typed = re.sub(rf"\b{german}\b", english, typed)
    if not typed:
        return definition
    if squash(typed) in ("oneroll", "1roll", "nextroll", "once"):
        if not any(map(_changes_rolls, definition.effects)):
            raise Refused(_("Only a change to rolls is used up by one."), "lasts")
        once = (
            replace(op, once=True) if isinstance(op, Change) and _changes_rolls(op) else op
            for op in definition.effects
        )
        return replace(definition, effects=tuple(once))
    effects = (replace(op, lasts=None) if isinstance(op, Lasting) else op for op in definition.effects)
    return replace(definition, lasts=_span(typed), effects=tuple(effects))


def _changes_rolls(op: Operation) -> bool:
    return isinstance(op, Change) and op.what not in FIGURES


def _span(typed: str) -> Duration | None:
    if typed in ("until ended", "until it is ended"):
        return None
    if typed == "this round":
        return Duration()
    if match := _SPAN.fullmatch(typed):
        count = int(match[1]) if match[1].isdigit() else 1
        units = [unit for unit in get_args(Unit) if unit.startswith(match[2] or "rounds")]
        if len(units) == 1 and count <= _MAX_SPAN:
            return Duration(count, unit=units[0])
    raise Refused(_("Say how long, as in “3 rounds”, “10 minutes”, “this round” or “one roll”."), "lasts")
