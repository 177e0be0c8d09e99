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
    "karma": ("Karma Points",),
    "karma_step": ("Karma Step", "Karma Steps"),
    "name": ("Name",),
    "powers": ("Powers",),
    "equipment": ("Equipment", "Equipment, Loot"),
    "prose": ("Loot", "Special Maneuvers", "Spells", "Talents", "Skills", "Commentary", "Rules"),
}
PROSE = frozenset({"powers", "equipment", "prose"})
_KEYS = {squash(spelling): key for key, spellings in _SPELLINGS.items() for spelling in spellings}


def _loosely(spelling: str) -> str:
    """A PDF splits words ("Karma S tep") and drops spaces."""
    return " ?".join(map(re.escape, spelling.replace(" ", "")))


_ALL = sorted((s for spellings in _SPELLINGS.values() for s in spellings), key=len, reverse=True)
# Table cells lose their colons. Only labels that can't be a word of a sentence are known without one.
_PLAIN = [s for s in _ALL if s.isupper() or " " in s or s in ("Initiative", "Knockdown", "Unconsciousness")]
_LABEL = re.compile(
    rf"(?<![A-Za-z])(?:(?i:({'|'.join(map(_loosely, _ALL))})) ?(?:\([^()]{{1,9}}\) ?)?:"
    rf"|({'|'.join(_PLAIN)}) (?=[0-9]))|[()]"
)


@dataclass(frozen=True)
class Piece:
    key: str  # Empty for text before a line's first label.
    label: str
    value: str

    def __str__(self) -> str:
        return f"{self.label}: {self.value}".strip() if self.key else self.value


def pieces_of(line: str) -> list[Piece]:
    pieces, key, label, start = [], "", "", 0
    for match in _labels(line):
        if (value := line[start : match.start()].strip(" ,;")) or key:
            pieces.append(Piece(key, label, value))
        label, start = match[1] or match[2], match.end()
        if (key := _KEYS[squash(label)]) in PROSE:
            break
    return [*pieces, Piece(key, label, line[start:].strip())]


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
