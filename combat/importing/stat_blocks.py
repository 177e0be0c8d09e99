"""Reading pasted stat blocks. Whatever gives no figure is kept in the creature's notes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import capwords

from django.utils.text import get_text_list

from campaign.files.rows import complaints
from campaign.files.sources import Findings, Unfinished
from campaign.files.text import NO_FIGURE, quoted, squash
from combat.importing import weaponry
from combat.importing.beasts import UNNAMED, Beast
from combat.importing.blocks import Block, blocks_in
from combat.importing.labels import PROSE, Piece, items_in
from combat.models import Attack, Creature
from combat.models.creatures import MAX_ATTACKS
from rules.awards import worth_of_foe
from rules.limits import MAX_STEP
from rules.rulesets import ED1, ED3, ED4, Ruleset

_TELLTALES = (
    (ED4, {"challenge", "mysticdefense", "mysticdefence"}),
    (ED1, {"numberofattacks", "ofattacks", "combatmovement", "legendpoints"}),
    (ED3, {"legendaward", "death", "actions"}),
)
_FIGURES = frozenset(field.name for field in Creature._meta.fields) - {"name", "words"}
_NEEDED = {
    "initiative_step": "Initiative",
    "physical_defense": "Physical Defense",
    "spell_defense": "Spell Defense",
    "social_defense": "Social Defense",
    "knockdown_step": "Knockdown",
    "wound_threshold": "Wound Threshold",
    "death": "Death Rating",
}
_MAY_BE_ZERO = ("physical_armor", "mystic_armor", "recovery_tests", "legend_points")
_STAND_INS = {
    "initiative_step": ("dexterity_step", "It has no initiative step, so it rolls Dexterity."),
    "knockdown_step": ("strength_step", "It has no knockdown step, so it rolls Strength."),
}
_AFTER_THE_DAMAGE = PROSE | {"death", "spells", "spellcasting_step", "unconsciousness", "challenge"}
_NUMBER = re.compile(r"\(?([0-9]{1,3}(?:[,. ][0-9]{3})+|[0-9]{1,9})(?![0-9]|[.,dD][0-9])\)?")
_BY_RATING = re.compile(
    r"(?:([0-9]{1,3}) ?\+ ?)?(?:([0-9]) ?[×x] ?)?SR\b(?: ?\+ ?([0-9]{1,3}))?", re.IGNORECASE
)
_RATING = re.compile(r"Strength Rating:? ([0-9]{1,2})", re.IGNORECASE)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth "
    "eleventh twelfth thirteenth fourteenth fifteenth"
)
_CIRCLES = {f"{word} circle": circle for circle, word in enumerate(_ORDINALS.split(), 1)}


def beasts_in(text: str, findings: Findings) -> Iterator[Beast]:
    last = None
    for block in blocks_in(text):
        if block.has_figures:
            reader = _Reader(block)
            if faults := reader.read():
                place = f"Line {(block.title() or block.lines[0]).number}, {quoted(reader.creature.name)}"
                findings.set_aside(Unfinished(f"{place}: {' '.join(faults)}", block.as_typed))
                last = None
            else:
                yield (last := reader.beast)
        elif not last and findings.unfinished:
            above = findings.unfinished.pop()
            findings.set_aside(replace(above, text=above.text + block.as_typed))
        elif last:
            findings.warnings.append(
                f"Line {block.lines[0].number} begins no stat block. It is in the notes of {last.creature}."
            )
            last.creature.notes += "".join(f"\n{line.text}" for line in block.lines)
            for fault in complaints(last.creature):
                findings.fault(f"Line {block.lines[0].number}: {fault}")


class _Reader:
    def __init__(self, block: Block) -> None:
        title = block.title()
        self.pieces = [piece for line in block.lines for piece in line.pieces]
        self.first: dict[str, Piece] = {}
        for piece in self.pieces:
            self.first.setdefault(piece.key, piece)
        self.spent = {id(title.pieces[0])} if title else set()  # The pieces that the notes can do without.
        name = title.pieces[0].value if title else ""
        self.edition = _edition({squash(piece.label) for piece in self.first.values()})
        self.creature = Creature(name=(capwords(name) if name.isupper() else name) or UNNAMED)
        self.beast = Beast(self.creature, ruleset=self.edition.key if self.edition else "")
        if not name:
            self._remark("No name stands above its figures.")

    def read(self) -> list[str]:
        for key, piece in self.first.items():
            if key in _FIGURES and (value := self._number(piece)) is not None:
                self._set(key, value)
        self._fill_gaps()
        if lacking := self._lacks():
            return lacking
        self.beast.attacks = self._listed_attacks() or self._attacks_by_damage()
        self._powers()
        self.creature.notes = "\n".join(str(piece) for piece in self.pieces if id(piece) not in self.spent)
        return complaints(self.creature) + self.beast.faults_in_lists()

    def _remark(self, text: str) -> None:
        if text not in self.beast.remarks:
            self.beast.remarks.append(text)

    def _lacks(self) -> list[str]:
        keys = [key for key in _NEEDED if getattr(self.creature, key) is None]
        garbled = [self.first[key] for key in keys if self._value(key)]
        missing = get_text_list([_NEEDED[key] for key in keys if not self._value(key)], "or")
        faults = [f"it has no {(self.edition or ED1).word(missing)}."] if missing else []
        return faults + [f"{piece.label} is {quoted(piece.value)}, not a number." for piece in garbled]

    def _number(self, piece: Piece) -> int | None:
        if formula := _BY_RATING.match(piece.value):
            rated = next(filter(None, (_RATING.search(str(other)) for other in self.pieces)), None)
            rating = int(rated[1]) if rated else 1
            self._remark(
                f"Its figures are worked out for Strength Rating {rating}. The notes have the formulas."
            )
            return int(formula[1] or 0) + int(formula[2] or 1) * rating + int(formula[3] or 0)
        match = (_NUMBER.search if piece.key == "movement" else _NUMBER.match)(piece.value)
        if (match and match[0] == piece.value) or (not piece.value and piece.key != "damage"):
            self.spent.add(id(piece))
        elif not match and piece.key == "effect_step" and squash(piece.value) not in NO_FIGURE:
            self.creature.effect = piece.value[:200]
        elif not match and squash(piece.value) not in NO_FIGURE:
            self._remark(f"{quoted(piece)} is not understood, and is kept in the notes.")
        return int(re.sub("[,. ]", "", match[1])) if match else None

    def _set(self, key: str, value: int) -> None:
        if key == "movement" and self.edition:
            value *= self.edition.yards_a_move or 1
        if value or key in _NEEDED or key in _MAY_BE_ZERO:
            setattr(self.creature, key, value)

    def _fill_gaps(self) -> None:
        creature = self.creature
        for key, (attribute, remark) in _STAND_INS.items():
            if not getattr(creature, key) and getattr(creature, attribute):
                setattr(creature, key, getattr(creature, attribute))
                self._remark(remark)
        threshold = self.first.get("wound_threshold")
        if threshold and threshold.value and squash(threshold.value) in NO_FIGURE:
            creature.wound_threshold = creature.death
            self._remark("It takes no wounds, so its wound threshold is its death rating.")
        for key in ("physical_armor", "mystic_armor", "unconsciousness"):
            if key not in self.first:
                self._remark(f"The block gives no {key.replace('_', ' ')}, so it has none.")
        worth = self._value("challenge").casefold()
        circle = next((circle for words, circle in _CIRCLES.items() if words in worth), None)
        if circle and creature.legend_points is None:
            creature.legend_points = worth_of_foe(None, circle, fled=False)

    def _value(self, key: str) -> str:
        return self.first[key].value if key in self.first else ""

    def _following(self, key: str, until: frozenset[str]) -> Iterator[Piece]:
        """The unlabelled text below a label."""
        if key in self.first:
            for piece in self.pieces[self.pieces.index(self.first[key]) + 1 :]:
                if piece.key in until:
                    return
                if not piece.key and not piece.value.startswith("*"):
                    yield piece

    def _listed_attacks(self) -> list[Attack]:
        """Fourth Edition lists them after the number of actions."""
        if "attack" in self.first:
            return []
        text = self._value("actions").partition(";")[2]
        for piece in self._following("actions", PROSE):
            carries_on = text.rstrip()[-1:] not in (")", ".") or weaponry.with_both_steps(piece.value)
            if not carries_on or (not text and not weaponry.with_both_steps(piece.value)):
                break
            text += f"{',' if text.endswith(')') else ''} {piece.value}"
        return self._each_of(text, [weaponry.with_both_steps(item) for item in items_in(text)])

    def _attacks_by_damage(self) -> list[Attack]:
        step = self._number(self.first["attack"]) if "attack" in self.first else None
        if not step:
            self._remark("It has no attack.")
            return []
        damage = self._value("damage")
        if (_NUMBER.match(damage) or _BY_RATING.match(damage)) and not weaponry.with_damage(damage, step):
            damage_step = self._number(self.first["damage"]) or 0
            return [Attack(name="Attack", attack_step=step, damage_step=damage_step)]
        text = ", ".join([damage, *(p.value for p in self._following("damage", _AFTER_THE_DAMAGE))])
        if not damage and "damage" in self.first:
            self.spent.add(id(self.first["damage"]))
        if attacks := self._each_of(text, [weaponry.with_damage(item, step) for item in items_in(text)]):
            return attacks
        if not (strength := self.creature.strength_step):
            self._remark("Its attack has no damage step, and is left out.")
            return []
        if attacks := weaponry.from_equipment(self._value("equipment"), step, strength):
            self._remark("It has no damage step, so its equipment's is used.")
            return attacks
        self._remark("It has no damage step, so its attack rolls Strength.")
        return [Attack(name="Attack", attack_step=step, damage_step=strength)]

    def _each_of(self, text: str, attacks: list[Attack | None]) -> list[Attack]:
        for item, attack in zip(items_in(text), attacks[:MAX_ATTACKS], strict=False):
            if not attack and squash(item) not in NO_FIGURE:
                self._remark(f"{quoted(item)} gives no attack, and is kept in the notes.")
        return list(filter(None, attacks))

    def _powers(self) -> None:
        stop = frozenset({"equipment", "prose"})
        if self.edition is ED4:  # Its heading is often missing.
            lines = [self._value("powers"), *(piece.value for piece in self._following("actions", stop))]
            found = list(map(weaponry.stepped_power, lines))
        else:
            text = " ".join([self._value("powers"), *(p.value for p in self._following("powers", stop))])
            found = list(map(weaponry.ranked_power, items_in(text)))
        self.beast.powers = [p for p in found if p and 0 < (p.step or 0) <= MAX_STEP][:MAX_ATTACKS]


def _edition(labels: set[str]) -> Ruleset | None:
    return next((edition for edition, telltales in _TELLTALES if labels & telltales), None)
