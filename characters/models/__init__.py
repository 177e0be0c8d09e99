from characters.models.abilities import Ability
from characters.models.advancement import Ritual, Wish
from characters.models.age_of_legend import FreeScene, FreeSheet, FreeTurn
from characters.models.bodies import Body, Effect, Habit, Recovery, Thread, Wait
from characters.models.downtime import Forging, Oath, Plan
from characters.models.drafts import Draft
from characters.models.equipment import ArmorType, GearType, WeaponType
from characters.models.legend import Legend
from characters.models.listed import Shipment
from characters.models.magic_gear import Charm, Potion, ThreadItem, ThreadRank
from characters.models.market import Haggle, Market
from characters.models.origins import Discipline, Race
from characters.models.requests import RequestedRoll, RequestedTest
from characters.models.sheets import (
    Adjustment,
    Armor,
    Character,
    Gear,
    Handover,
    KarmaUse,
    Knack,
    Note,
    Raise,
    Script,
    Skill,
    Spell,
    Talent,
    Training,
    Weapon,
)
from characters.models.treasure import CoinLine, Loot

__all__ = [
    "Ability",
    "Adjustment",
    "Armor",
    "ArmorType",
    "Body",
    "Character",
    "Charm",
    "CoinLine",
    "Discipline",
    "Draft",
    "Effect",
    "Forging",
    "FreeScene",
    "FreeSheet",
    "FreeTurn",
    "Gear",
    "GearType",
    "Habit",
    "Haggle",
    "Handover",
    "KarmaUse",
    "Knack",
    "Legend",
    "Loot",
    "Market",
    "Note",
    "Oath",
    "Plan",
    "Potion",
    "Race",
    "Raise",
    "Recovery",
    "RequestedRoll",
    "RequestedTest",
    "Ritual",
    "Script",
    "Shipment",
    "Skill",
    "Spell",
    "Talent",
    "Thread",
    "ThreadItem",
    "ThreadRank",
    "Training",
    "Wait",
    "Weapon",
    "WeaponType",
    "Wish",
]
