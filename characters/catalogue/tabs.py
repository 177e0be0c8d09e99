"""The parts of the catalogue, and who may read each."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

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
    "talents": Tab(gettext_noop("Talents"), Ability, "talent"),
    "skills": Tab(gettext_noop("Skills"), Ability, "skill"),
    "spells": Tab(gettext_noop("Spells"), Ability, "spell"),
    "knacks": Tab(gettext_noop("Knacks"), Ability, "knack"),
    "charms": Tab(gettext_noop("Charms"), Ability, "charm"),
    "traits": Tab(gettext_noop("Traits"), Ability, "trait"),
    "races": Tab(gettext_noop("Races"), Race),
    "disciplines": Tab(gettext_noop("Disciplines"), Discipline),
    "weapons": Tab(gettext_noop("Weapons"), WeaponType),
    "armor": Tab(gettext_noop("Armor"), ArmorType),
    "gear": Tab(gettext_noop("Gear"), GearType),
    "powers": Tab(gettext_noop("Powers"), Ability, "power", gm_only=True),
    "conditions": Tab(gettext_noop("Conditions"), Ability, "condition", gm_only=True),
}
