"""The labels of the three editions' stat blocks. Columns get flattened, so lines are cut at them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.files.text import squash

_SPELLINGS = {
    "dexterity_step": ("DEX", "Dexterity"),
    "strength_step": ("STR", "Strength"),
    "toughness_step": ("TOU", "Toughness"),
    "perception_step": ("PER", "Perception"),
    "willpower_step": ("WIL", "Willpower"),
    "charisma_step": ("CHA", "Charisma"),
    "initiative_step": ("Initiative",),
    "knockdown_step": ("Knockdown",),
    "physical_defense": ("Physical Defense", "Physical Defence"),
    "spell_defense": ("Spell Defense", "Spell Defence", "Mystic Defense", "Mystic Defence"),
    "social_defense": ("Social Defense", "Social Defence"),
    "physical_armor": ("Physical Armor", "Physical Armour", "Armor", "Armour"),
    "mystic_armor": ("Mystic Armor", "Mystic Armour"),
    "wound_threshold": ("Wound Threshold",),
    "unconsciousness": (
        "Unconsciousness",
        "Unconsciousness Rating",
        "Unconsciouness Rating",  # As the First Edition prints it.
        "Unconsciouness",
        "Unconscious Rating",
        "Unconscious",
    ),
    "death": ("Death", "Death Rating"),
    "recovery_tests": ("Recovery Tests",),
    "actions": ("Actions", "Number of Attacks", "# of Attacks"),
    "attack": ("Attack",),
    "damage": ("Damage",),
    "spells": ("Number of Spells", "# of Spells"),
    "spellcasting_step": ("Spellcasting",),
    "effect_step": ("Effect",),
    "movement": ("Movement", "Combat Movement"),
    "full_movement": ("Full Movement",),
    "legend_points": ("Legend Points",),
    "challenge": ("Legend Award", "Challenge"),
    "karma": ("Karma Points", "Karma"),
    "karma_step": ("Karma Step", "Karma Steps"),
    "name": ("Name",),
    "powers": ("Powers",),
    "equipment": ("Equipment", "Equipment, Loot"),
    "prose": ("Loot", "Special Maneuvers", "Spells", "Talents", "Skills", "Commentary", "Rules"),
}
_ABBREVIATIONS = {
    "initiative_step": ("Init", "INI"),
    "knockdown_step": ("KD",),
    "physical_defense": ("PD", "KV"),
    "spell_defense": ("MD", "MV"),
    "social_defense": ("SD", "SoD", "SV"),
    "physical_armor": ("PA",),
    "mystic_armor": ("MA",),
    "wound_threshold": ("WT",),
    "unconsciousness": ("Unc", "Uncon", "UR"),
    "death": ("DR",),
}
_GERMAN = {
    "dexterity_step": ("GES",),
    "strength_step": ("STÄ",),
    "toughness_step": ("ZÄH",),
    "perception_step": ("WAH",),
    "knockdown_step": ("Niederschlag",),
    "physical_defense": ("Körperliche Verteidigung", "Körperliche Widerstandskraft"),
    "spell_defense": ("Mystische Verteidigung", "Magische Widerstandskraft"),
    "social_defense": ("Soziale Verteidigung", "Soziale Widerstandskraft"),
    "physical_armor": ("Physische Rüstung", "Rüstung"),
    "mystic_armor": ("Mystische Rüstung",),
    "wound_threshold": ("Wundschwelle",),
    "unconsciousness": ("Bewusstlosigkeit", "Bewusstlosigkeitsschwelle"),
    "death": ("Todesschwelle",),
    "recovery_tests": ("Erholungsproben",),
    "actions": ("Aktionen",),
    "attack": ("Angriff",),
    "damage": ("Schaden",),
    "movement": ("Bewegung",),
    "legend_points": ("Legendenpunkte",),
    "challenge": ("Herausforderung",),
    "powers": ("Kräfte",),
    "equipment": ("Ausrüstung",),
    "prose": ("Beute", "Spezialmanöver", "Talente", "Zauber"),
}
PROSE = frozenset({"powers", "equipment", "prose"})
LABELS = {
    spelling: key
    for table in (_SPELLINGS, _ABBREVIATIONS, _GERMAN)
    for key, spellings in table.items()
    for spelling in spellings
}
_KEYS = {squash(spelling): key for spelling, key in LABELS.items()}
_NONE = r"(?:n/?a|n\.a\.|none|immune?|null|keine?)(?!\w)|[-–—]+(?=$| [^\d]|[,;])"
_FIGURE = rf"\(?[0-9]|SR\b|{_NONE}"
# "Immune (see text)", but not the sentence "Immune to fear".
_STARTS_WITH_NONE = re.compile(rf"(?:{_NONE})(?! (?-i:[a-z]))", re.IGNORECASE)
_STARTS_WITH_A_NUMBER = re.compile(r"\(?[0-9]|SR\b")


def _loosely(spelling: str) -> str:
    """A PDF splits words ("Karma S tep") and drops spaces."""
    return " ?".join(map(re.escape, spelling.replace(" ", "")))


_ALL = sorted(LABELS, key=len, reverse=True)
# Before a number, these can be an attack's or a power's name.
_ONLY_WITH_A_COLON = PROSE | {"name", "challenge", "attack", "damage", "effect_step", "spellcasting_step"}
_WITHOUT_A_COLON = [label for label in _ALL if LABELS[label] not in _ONLY_WITH_A_COLON]
_LABEL = re.compile(
    # A bracket holds a rank if a step follows. "Spellcasting (20): As the talent" is a power.
    r"(?<![^\W\d_])(?=[^\W\d_]|#)"
    rf"(?:(?i:({'|'.join(map(_loosely, _ALL))}) ?(?:\([^()]{{1,9}}\) ?(?=: ?(?:{_FIGURE}|$)))?):"
    rf"|({'|'.join(_WITHOUT_A_COLON)}) (?=[0-9]|SR\b|NA\b|N/A|None\b|Immune\b))|[()]"
)


@dataclass(frozen=True)
class Piece:
    key: str  # Empty for text before a line's first label.
    label: str
    value: str

    def __str__(self) -> str:
        return f"{self.label}: {self.value}".strip() if self.key else self.value


def key_of(text: str) -> str:
    """Empty unless the text is a label and nothing more."""
    return _KEYS.get(squash(text), "") if len(text) < 40 else ""


def is_none(value: str) -> bool:
    return bool(_STARTS_WITH_NONE.match(value))


def is_figure(value: str) -> bool:
    return bool(_STARTS_WITH_A_NUMBER.match(value)) or is_none(value)


def pieces_of(line: str, *, in_a_sentence: bool = False) -> list[Piece]:
    pieces, key, label, start = [], "", "", 0
    for match in _labels(line):
        found = match[1] or match[2]
        in_prose = not key and (in_a_sentence or match.start() > 0)
        if not key_of(found) or (in_prose and _is_a_word(match)):
            continue
        if (value := line[start : match.start()].strip(" ,;")) or key:
            pieces.append(Piece(key, label, value))
        key, label, start = key_of(found), found, match.end()
        if key in PROSE:
            break
    return [*pieces, Piece(key, label, line[start:].strip())]


def _is_a_word(label: re.Match[str]) -> bool:
    """As in "it has one attack: a leap", or "each arm has Physical Defense 9"."""
    before, after = label.string[: label.start()][-30:], label.string[label.end() :][:30].lstrip()
    if label[1]:
        return label[0][0].islower() and not is_figure(after)
    return bool(re.search(r"\b[a-z]+,? $", before) or re.match(r"\w+(?:\.|,? [a-z])", after))


def _labels(line: str) -> Iterator[re.Match[str]]:
    """Not those in brackets: "Ogre Club (Damage: STR+3)"."""
    depth = 0
    for match in _LABEL.finditer(line):
        if match[0] in "()":
            depth = max(0, depth + (1 if match[0] == "(" else -1))
        elif not depth:
            yield match


def items_in(text: str) -> list[str]:
    """A list's items, whether commas or semicolons part them."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(r"[,;()\[\]]", text):
        depth = max(0, depth + (mark[0] in "([") - (mark[0] in ")]"))
        if not depth and mark[0] in ",;":
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]
