"""The lists on a sheet, as the editor and the API have them."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.language.names import named
from campaign.models import Seat
from characters.models import (
    Adjustment,
    Armor,
    Charm,
    Gear,
    Knack,
    Note,
    Potion,
    Script,
    Skill,
    Spell,
    Talent,
    Training,
    Weapon,
)
from characters.models.sheets import OnSheet
from characters.sheets.services import may_write_figures

_ADDING = {
    "training": gettext_lazy("Add discipline"),
    "talent": gettext_lazy("Add talent"),
    "skill": gettext_lazy("Add skill"),
    "knack": gettext_lazy("Add knack"),
    "spell": gettext_lazy("Add spell"),
    "weapon": gettext_lazy("Add weapon"),
    "armor": gettext_lazy("Add armor"),
    "gear": gettext_lazy("Add gear"),
    "potion": gettext_lazy("Add potion"),
    "charm": gettext_lazy("Add charm"),
    "script": gettext_lazy("Add script"),
    "note": gettext_lazy("Add note"),
    "adjustment": gettext_lazy("Add adjustment"),
}


@dataclass(frozen=True)
class Part:
    title: str
    model: type[OnSheet]
    fields: tuple[str, ...]
    gm_only: bool = False
    bought: bool = False  # With legend points.
    in_place: tuple[str, ...] = ()  # The fields that can be changed on the sheet itself.

    def is_open_to(self, by: Seat) -> bool:
        return by.is_gm or not (self.gm_only or (self.bought and not may_write_figures(by)))

    @property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    @property
    def noun(self) -> str:
        return {"training": "discipline"}.get(self.name, self.name)

    @property
    def adding(self) -> str:
        return str(_ADDING[self.name])


PARTS = (
    Part(gettext_noop("Disciplines"), Training, ("discipline", "circle"), bought=True),
    Part(gettext_noop("Talents"), Talent, ("ability", "speciality", "rank"), bought=True, in_place=("rank",)),
    Part(gettext_noop("Skills"), Skill, ("ability", "speciality", "rank"), bought=True, in_place=("rank",)),
    Part(gettext_noop("Knacks"), Knack, ("ability",), bought=True),
    Part(gettext_noop("Grimoire"), Spell, ("ability",), bought=True),
    Part(
        gettext_noop("Weapons"),
        Weapon,
        (
            "name",
            "kind",
            "damage_step",
            "forged",
            "short_range",
            "long_range",
            "spell_defense",
            "size",
            "weight",
        ),
    ),
    Part(
        gettext_noop("Armor and shields"),
        Armor,
        (
            "name",
            "physical_armor",
            "mystic_armor",
            "physical_defense",
            "spell_defense",
            "initiative_penalty",
            "shatter_threshold",
            "weight",
            "worn",
            "shattered",
        ),
    ),
    Part(
        gettext_noop("Gear"),
        Gear,
        ("name", "quantity", "weight", "mystic_armor"),
        in_place=("name", "quantity", "weight"),
    ),
    Part(
        gettext_noop("Potions"),
        Potion,
        ("name", "quantity", "recovery_steps", "heals_wounds"),
        in_place=("quantity",),
    ),
    Part(gettext_noop("Blood charms"), Charm, ("name", "blood_damage", "applies_to", "test_name", "amount")),
    Part(gettext_noop("Scripts"), Script, ("name",)),
    Part(gettext_noop("Notes"), Note, ("text",), in_place=("text",)),
    Part(
        gettext_noop("The GM's adjustments"),
        Adjustment,
        ("name", "applies_to", "test_name", "amount"),
        gm_only=True,
    ),
)


def held_twice(rows: Iterable[OnSheet]) -> list[OnSheet]:
    """Of one list's rows, those that share a discipline, talent, skill or spell with another."""
    learned = [(row, key) for row in rows if (key := _learned(row))]
    counts = Counter(key for _row, key in learned)
    return [row for row, key in learned if counts[key] > 1]


def _learned(row: OnSheet) -> Hashable:
    if isinstance(row, Training):
        return row.discipline.key
    if isinstance(row, Talent | Skill | Knack | Spell) and not row.ability.is_matrix:
        return row.ability.key, getattr(row, "speciality", "").casefold()
    return None


def already_held(row: OnSheet) -> str:
    name = row.discipline if isinstance(row, Training) else getattr(row, "ability", row)
    held = _("%(name)s is on the sheet already.") % {"name": named(name)}
    other_way = _("Raise its rank, or name another speciality.")
    return f"{held} {other_way}" if isinstance(row, Talent | Skill) else held
