from characters.models.bodies import Body, Effect, Recovery, Thread, Wait
from characters.models.catalogue import Ability, Discipline, Race
from characters.models.legend import Legend
from characters.models.sheets import (
    Adjustment,
    Armor,
    Character,
    Gear,
    Note,
    Script,
    Skill,
    Spell,
    Talent,
    Weapon,
)

__all__ = [
    "Ability",
    "Adjustment",
    "Armor",
    "Body",
    "Character",
    "Discipline",
    "Effect",
    "Gear",
    "Legend",
    "Note",
    "Race",
    "Recovery",
    "Script",
    "Skill",
    "Spell",
    "Talent",
    "Thread",
    "Wait",
    "Weapon",
]
