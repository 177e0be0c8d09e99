"""The parts of the catalogue, and who may read each."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Campaign
from characters.models import Ability, ArmorType, Discipline, GearType, Race, WeaponType
from characters.models.listed import Listed


@dataclass(frozen=True)
class Tab:
    title: str
    model: type[Listed]
    kind: str = ""
    gm_only: bool = False  # What creatures can do is the GM's to show.

    def rows(self, campaign: Campaign) -> QuerySet[Any]:
        rows = self.model.open_to(campaign)
        return rows.filter(Q(kind=self.kind)) if self.kind else rows

    @property
    def admin(self) -> str:
        return f"admin:characters_{self.model._meta.model_name}"


TABS = {
    "talents": Tab("Talents", Ability, "talent"),
    "skills": Tab("Skills", Ability, "skill"),
    "spells": Tab("Spells", Ability, "spell"),
    "knacks": Tab("Knacks", Ability, "knack"),
    "charms": Tab("Charms", Ability, "charm"),
    "traits": Tab("Traits", Ability, "trait"),
    "races": Tab("Races", Race),
    "disciplines": Tab("Disciplines", Discipline),
    "weapons": Tab("Weapons", WeaponType),
    "armor": Tab("Armor", ArmorType),
    "gear": Tab("Gear", GearType),
    "powers": Tab("Powers", Ability, "power", gm_only=True),
    "conditions": Tab("Conditions", Ability, "condition", gm_only=True),
}
