"""Reading labelled figures as a book writes them, from a stat block or from a spreadsheet's cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from django.db.models import IntegerField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.files.text import NO_FIGURE, quoted, squash
from combat.importing import attacks as weaponry
from combat.importing import traits
from combat.importing.creatures import ImportedCreature, Mention
from combat.importing.labels import PROSE, Piece, is_figure, is_none, items_in
from combat.importing.page_headers import is_page_header
from combat.importing.powers import Notation, mentions_in
from combat.models import Attack, Creature
from combat.models.creatures import GROWTH, MAX_ATTACKS, NUMBER_OR_NONE
from rules.actors.spirits import MAX_RATING
from rules.limits import MAX_STEP
from rules.progression.awards import worth_of_foe

FIGURES = tuple(field.name for field in Creature._meta.fields if isinstance(field, IntegerField))
NEEDED = {
    "initiative_step": gettext_noop("Initiative"),
    "physical_defense": gettext_noop("Physical Defense"),
    "spell_defense": gettext_noop("Spell Defense"),
    "social_defense": gettext_noop("Social Defense"),
    "knockdown_step": gettext_noop("Knockdown"),
    "wound_threshold": gettext_noop("Wound Threshold"),
    "death": gettext_noop("Death Rating"),
}
_ATTRIBUTES = (
    "dexterity_step",
    "strength_step",
    "toughness_step",
    "perception_step",
    "willpower_step",
    "charisma_step",
)
_MAY_BE_ZERO = (
    "physical_armor",
    "mystic_armor",
    "recovery_tests",
    "legend_points",
    "karma",
    *GROWTH.values(),
)
_GROWING_ALIKE = {
    GROWTH["steps"]: (*_ATTRIBUTES, "initiative_step", "knockdown_step", "attack", "damage"),
    GROWTH["defenses"]: ("physical_defense", "spell_defense", "social_defense"),
    GROWTH["armor"]: ("physical_armor", "mystic_armor"),
    GROWTH["threshold"]: ("wound_threshold",),
    GROWTH["health"]: ("unconsciousness", "death"),
}
_STAND_INS = {
    "initiative_step": ("dexterity_step", gettext_lazy("It has no initiative step, so it rolls Dexterity.")),
    "knockdown_step": ("strength_step", gettext_lazy("It has no knockdown step, so it rolls Strength.")),
}
_AFTER_THE_DAMAGE = PROSE | {"death", "spells", "spellcasting_step", "unconsciousness", "challenge"}
_POWERS_THAT_ARE_FIGURES = {
    "spellcasting": "spellcasting_step",
    "spruchzauberei": "spellcasting_step",
    "karma": "karma",
}
_NUMBER = re.compile(r"\(?([0-9]{1,3}(?:[,. ][0-9]{3})+|[0-9]{1,9})(?![0-9]|[.,dD][0-9])\)?")
# "SR+4", "6 + SR", "2 × SR", "20 + (SR x 5)".
_BY_RATING = re.compile(
    r"(?:([0-9]{1,3}) ?\+ ?\(?)?(?:([0-9]{1,2}) ?[×x] ?|\b)"
    r"SR(?: ?[×x] ?([0-9]{1,2})|\b)(?: ?\+ ?([0-9]{1,3}))?",
    re.IGNORECASE,
)
RATING = re.compile(r"Strength Rating:? ([0-9]{1,2})", re.IGNORECASE)
_NUMBER_OF_ACTIONS = re.compile(r"^[0-9]{1,2}\b(?! ?[×x] ?[^\W\d])\*? ?(?:\([^()]*\))?[ ;,:–-]*")


def _growth(value: str) -> int:
    """What each Strength Rating adds to a figure."""
    return int(formula[2] or formula[3] or 1) if (formula := _BY_RATING.match(value)) else 0


def _is_a_number(value: str) -> bool:
    return bool(_NUMBER.match(value) or _BY_RATING.match(value))


class Reader:
    """Fills a beast in. What gives no figure is left over, for its notes."""

    def __init__(self, beast: ImportedCreature, pieces: list[Piece]) -> None:
        self.beast, self.creature, self.pieces = beast, beast.creature, pieces
        self.first: dict[str, Piece] = {}
        for piece in pieces:
            # A label can also begin a sentence of the prose.
            earlier = self.first.setdefault(piece.key, piece)
            if earlier.value and piece.key in (*FIGURES, "attack") and not is_figure(earlier.value):
                self.first[piece.key] = piece if is_figure(piece.value) else earlier
        self.spent: set[int] = set()  # The pieces that the notes can do without.
        self.not_understood: list[Piece] = []

    @property
    def left_over(self) -> list[str]:
        return [str(piece) for piece in self.pieces if id(piece) not in self.spent]

    @property
    def missing(self) -> list[str]:
        return [key for key in NEEDED if not self._has(key) and not self._value(key)]

    @property
    def garbled(self) -> list[Piece]:
        return [self.first[key] for key in NEEDED if not self._has(key) and self._value(key)]

    @property
    def absent_attributes(self) -> list[str]:
        return [key.removesuffix("_step").title() for key in _ATTRIBUTES if not getattr(self.creature, key)]

    def remark(self, text: str) -> None:
        if text not in self.beast.remarks:
            self.beast.remarks.append(text)

    def read_figures(self) -> None:
        creature = self.creature
        self._tell_the_two_sds_apart()
        for key, piece in self.first.items():
            if key in FIGURES and key != "challenge":
                self.beast.given.add(key)
                value = self._number(piece)
                if value or (value == 0 and (key in NEEDED or key in _MAY_BE_ZERO)):
                    setattr(creature, key, value)
        for key, (attribute, remark) in _STAND_INS.items():
            if not getattr(creature, key) and not self._is_none(key) and getattr(creature, attribute):
                setattr(creature, key, getattr(creature, attribute))
                self.remark(str(remark))
        self._read_challenge()
        self._read_growth()

    def _read_growth(self) -> None:
        """Where figures are written in SR, it scales as most of each kind do."""
        growths = {
            field: [
                (self.first[key], _growth(self._value(key))) for key in keys if _is_a_number(self._value(key))
            ]
            for field, keys in _GROWING_ALIKE.items()
        }
        if (
            not any(growth for found in growths.values() for _piece, growth in found)
            or self.rating > MAX_RATING
        ):
            return
        values, odd = {"strength_rating": self.rating}, []
        for field, found in growths.items():
            for usual, _count in Counter(growth for _piece, growth in found).most_common(1):
                values[field] = usual
                odd += [piece.label for piece, growth in found if growth != usual]
        for field in (field for field in values if not self._value(field)):
            setattr(self.creature, field, values[field])
            self.beast.given.add(field)
        if odd:
            words = _("At another Strength Rating, these will differ from the block's formulas: %(names)s.")
            self.remark(words % {"names": ", ".join(odd)})

    def _read_challenge(self) -> None:
        if not (piece := self.first.get("challenge")):
            return
        creature, circle = self.creature, traits.circle_in(piece.value)
        if circle and creature.legend_points is None:
            creature.legend_points = worth_of_foe(None, circle, fled=False)
            self.beast.given.add("legend_points")
        if not circle and (circle := traits.start_of_tier(piece.value)):
            self.remark(
                _("%(text)s names no circle, so it is taken as %(circle)s.")
                % {"text": quoted(piece), "circle": circle}
            )
        # Under "Legend Award", a bare number is legend points.
        if not circle and (squash(piece.label) != "legendaward" or _BY_RATING.match(piece.value)):
            circle = self._number(piece)
        if circle:
            creature.challenge = circle
            self.beast.given.add("challenge")

    def read_traits(self, yards_a_move: int = 1) -> None:
        """What has a column of its own stands."""
        lines = [piece.value for piece in self.pieces if piece.key in ("", "powers")]
        for way, moves in traits.ways_in(self._value("movement"), lines).items():
            if way not in self.first:
                setattr(self.creature, way, moves * yards_a_move)
                self.beast.given.add(way)
        if immunities := traits.immunities_in(lines):
            self.creature.immunities = list(dict.fromkeys([*self.creature.immunities, *immunities]))
            self.beast.given.add("immunities")

    @cached_property
    def rating(self) -> int:
        if (own := self._value("strength_rating")).isdecimal():
            return int(own)
        rated = next(filter(None, (RATING.search(str(piece)) for piece in self.pieces)), None)
        return int(rated[1]) if rated else 1

    def notation(self, *, one_a_line: bool, ranks: bool = False) -> Notation:
        steps = {key[:3].upper(): step for key in _ATTRIBUTES if (step := getattr(self.creature, key))}
        return Notation(one_a_line, ranks, self.rating, steps)

    def _tell_the_two_sds_apart(self) -> None:
        """Beside "MD", "SD" is the Social Defense. In the older editions, it is the Spell Defense first."""
        both = [piece for piece in self.pieces if piece.key == "social_defense"]
        if "spell_defense" not in self.first and both[1:] and squash(both[0].label) == "sd":
            self.first["spell_defense"], self.first["social_defense"] = both[:2]

    def _has(self, key: str) -> bool:
        return getattr(self.creature, key) is not None or self._is_none(key)

    def _is_none(self, key: str) -> bool:
        return key in NUMBER_OR_NONE and is_none(self._value(key))

    def _worked_out(self, formula: re.Match[str]) -> int:
        self.remark(
            _("Its figures are worked out for Strength Rating %(rating)s. The notes have the formulas.")
            % {"rating": self.rating}
        )
        return int(formula[1] or 0) + _growth(formula[0]) * self.rating + int(formula[4] or 0)

    def _in_numbers(self, text: str) -> str:
        return _BY_RATING.sub(lambda formula: str(self._worked_out(formula)), text)

    def _number(self, piece: Piece) -> int | None:
        if formula := _BY_RATING.match(piece.value):
            return self._worked_out(formula)
        match = (_NUMBER.search if piece.key == "movement" else _NUMBER.match)(piece.value)
        is_blank = not piece.value and piece.key != "damage"
        only_none = is_none(piece.value) and squash(piece.value) in NO_FIGURE
        if (match and match[0] == piece.value) or is_blank or only_none:
            self.spent.add(id(piece))
        elif match or is_none(piece.value):
            pass  # What follows the figure stays in the notes.
        elif piece.key == "effect_step":
            self.creature.effect = self.creature.effect or piece.value[:200]
            self.beast.given.add("effect")
        else:
            self.not_understood.append(piece)
            self.remark(_("%(text)s is not understood, and is kept in the notes.") % {"text": quoted(piece)})
        return int(re.sub("[,. ]", "", match[1])) if match else None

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

    def read_attacks(self) -> None:
        self.beast.attacks = self._listed_attacks() or self._attacks_by_damage()
        if self.beast.attacks or "attack" in self.first:
            self.beast.given.add("attacks")

    def _listed_attacks(self) -> list[Attack]:
        """Fourth Edition lists them after the number of actions."""
        if is_figure(self._value("attack")):
            return []
        text = self._in_numbers(_NUMBER_OF_ACTIONS.sub("", self._value("actions")))
        for piece in self._following("actions", PROSE):
            line = self._in_numbers(piece.value)
            if (not text or text.rstrip()[-1:] in (")", ".")) and not weaponry.with_both_steps(line):
                break
            text += f"{',' if text.endswith(')') else ''} {line}"
        text = weaponry.with_commas(text)
        return self._each_of(text, [weaponry.with_both_steps(item) for item in items_in(text)])

    def _attacks_by_damage(self) -> list[Attack]:
        step = self._number(self.first["attack"]) if "attack" in self.first else None
        if not step:
            return []
        damage = self._value("damage")
        if _is_a_number(damage) and not weaponry.with_damage(self._in_numbers(damage), step):
            damage_step = self._number(self.first["damage"]) or 0
            return [Attack(name="Attack", attack_step=step, damage_step=damage_step)]
        below = [piece.value for piece in self._following("damage", _AFTER_THE_DAMAGE)]
        text, headers = self._in_numbers(", ".join([damage, *below])), set(filter(is_page_header, below))
        if not damage and "damage" in self.first:
            self.spent.add(id(self.first["damage"]))
        listed = [None if item in headers else weaponry.with_damage(item, step) for item in items_in(text)]
        if attacks := self._each_of(text, listed):
            return attacks
        if not (strength := self.creature.strength_step):
            self.remark(_("Its attack has no damage step, and is left out."))
            return []
        if attacks := weaponry.from_equipment(self._value("equipment"), step, strength):
            self.remark(_("It has no damage step, so its equipment's is used."))
            return attacks
        self.remark(_("It has no damage step, so its attack rolls Strength."))
        return [Attack(name="Attack", attack_step=step, damage_step=strength)]

    def _each_of(self, text: str, attacks: list[Attack | None]) -> list[Attack]:
        for item, attack in zip(items_in(text), attacks[:MAX_ATTACKS], strict=False):
            if not attack and squash(item) not in NO_FIGURE:
                self.remark(_("%(item)s gives no attack, and is kept in the notes.") % {"item": quoted(item)})
        return list(filter(None, attacks))

    def read_powers(self, notation: Notation, *, from_the_top: bool = False) -> None:
        self.take_powers(mentions_in(self.pieces, notation, from_the_top=from_the_top))
        if "powers" in self.first or any(mention.step for mention in self.beast.mentions):
            self.beast.given.add("powers")

    def take_powers(self, mentions: Iterable[Mention]) -> None:
        attacks = {squash(attack.name) for attack in self.beast.attacks}
        for mention in islice(mentions, 4 * MAX_ATTACKS):
            name, number = squash(mention.name), mention.step
            if figure := _POWERS_THAT_ARE_FIGURES.get(name):
                if mention.rank and not number:
                    number = mention.rank + (0 if figure == "karma" else self.creature.perception_step or 0)
                if number and (figure == "karma" or number <= MAX_STEP):
                    setattr(self.creature, figure, getattr(self.creature, figure) or number)
                    self.beast.given.add(figure)
            elif name == "durability":
                continue  # The block's ratings hold it already.
            elif not traits.immunities_in([mention.name]) and (mention.is_rolled or name not in attacks):
                self.beast.mentions.append(mention)
