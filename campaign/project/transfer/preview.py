"""What an import would do, for the page and for `kaer import --dry-run`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.forms import model_to_dict
from django.utils.translation import gettext as _

from campaign.files.duplicates import Clash
from campaign.files.text import quoted, untranslated
from campaign.language.names import named
from campaign.log.messages import term, worded
from campaign.models import Campaign
from campaign.project.transfer.contents import Contents
from characters.actors.actor import Actor
from characters.importing import entries
from characters.importing.store import Enlisted
from characters.models.listed import Listed
from combat.importing import store
from combat.importing.creatures import ImportedCreature
from rules.editions.rulesets import RULESETS

SHOWN = 500  # Rows of each kind on the page.


@dataclass
class Preview:
    campaign: Campaign | None
    contents: Contents
    enlisted: Enlisted | None = None

    @cached_property
    def beasts(self) -> list[tuple[ImportedCreature, Clash]]:
        return list(
            zip(self.contents.beasts, store.clashes_of(self.campaign, self.contents.beasts), strict=True)
        )

    @cached_property
    def entries(self) -> list[tuple[Listed, Clash]]:
        return list(
            zip(self.contents.entries, entries.clashes_of(self.campaign, self.contents.entries), strict=True)
        )

    @cached_property
    def duplicates(self) -> list[str]:
        rows = [*((beast.creature, clash) for beast, clash in self.beasts), *self.entries]
        return [_duplicate(quoted(row), clash) for row, clash in rows if clash]

    @cached_property
    def warnings(self) -> list[str]:
        """Those about the whole file."""
        found = list(self.contents.warnings)
        if self.campaign:
            # The quick-start prints First Edition's blocks.
            layouts = {beast.ruleset for beast in self.contents.beasts}
            others = sorted(key for key in layouts if not self.campaign.ruleset.startswith(key))
            found += [
                _(
                    "There are %(edition)s stat blocks here, and the campaign plays %(played)s. "
                    "Their figures are not converted."
                )
                % {"edition": term(RULESETS[key].name), "played": term(self.campaign.rules.name)}
                for key in others
            ]
        if self.enlisted:
            found += self.enlisted.file.remarks
            if unused := self.enlisted.file.unused_in_words:
                found.append(
                    _("Kept in the notes, with no effect on the rules: %(unused)s.")
                    % {"unused": ", ".join(unused)}
                )
            if added := self.enlisted.new_entries:
                found.append(
                    _("New to the campaign's catalogue, and marked unconfirmed: %(names)s.")
                    % {"names": ", ".join(map(named, added))}
                )
        return found

    @property
    def all_warnings(self) -> list[str]:
        remarks = (
            f"{beast.creature}: {remark}" for beast in self.contents.beasts for remark in beast.remarks
        )
        differences = self.enlisted.differences if self.enlisted else []
        figures = (
            _("%(name)s: the file has %(stored)s, and Kaer derives %(derived)s.")
            % {"name": d.called, "stored": d.stored, "derived": d.derived}
            for d in differences
        )
        return [*self.warnings, *remarks, *self.duplicates, *figures]

    @untranslated()
    def as_json(self) -> dict[str, Any]:
        return {
            "characters": [_character(self.enlisted)] if self.enlisted else [],
            "creatures": list(map(_creature, self.contents.beasts)),
            "entries": [
                {"type": str(entry._meta.verbose_name)} | model_to_dict(entry, exclude=["campaign"])
                for entry in self.contents.entries
            ],
            "warnings": self.all_warnings,
        }


def _duplicate(name: str, clash: Clash) -> str:
    if clash is Clash.IN_FILE:
        return _("%(name)s is earlier in this file.") % {"name": name}
    return _("%(name)s is already in the campaign.") % {"name": name}


def question_about(contents: Contents) -> str:
    """What the GM has to settle on the page, before anything is stored."""
    if any(beast.is_wanted and beast.is_unnamed for beast in contents.beasts[:SHOWN]):
        return _("Give each ticked creature a name, or untick it.")
    if contents.beasts and not contents.entries and not any(beast.is_wanted for beast in contents.beasts):
        return _("Tick at least one creature, and give it a name.")
    return ""


def _creature(beast: ImportedCreature) -> dict[str, Any]:
    return model_to_dict(beast.creature, exclude=["campaign"]) | {
        "ruleset": beast.ruleset or None,
        "attacks": [model_to_dict(attack, exclude=["creature"]) for attack in beast.attacks],
        "powers": beast.powers,
    }


def character_figures(hero: Actor, ruleset: str) -> dict[str, Any]:
    assert hero.sheet
    figures = {stat.value: figure.value for stat, figure in hero.profile.stats.items()}
    return {"name": hero.name, "ruleset": ruleset, "attributes": hero.sheet.attributes, **figures}


def _character(enlisted: Enlisted) -> dict[str, Any]:
    file, hero = enlisted.file, enlisted.actor
    assert hero.sheet
    steps = {ability.key: ability.step.value for ability in hero.profile.abilities if ability.step}
    return character_figures(hero, file.ruleset) | {
        "race": file.race,
        "disciplines": [{"name": path.name, "circle": path.circle} for path in hero.sheet.paths],
        **{
            f"{kind}s": [
                {"name": rank.name, "rank": rank.rank, "step": steps.get(rank.key)}
                for rank in hero.sheet.ranks
                if rank.kind == kind
            ]
            for kind in ("talent", "skill")
        },
        "spells": [spell.name for spell in hero.sheet.spells],
        "weapons": [weapon.name for weapon in hero.sheet.weapons],
        "thread_items": [imported.item.name for imported in file.relics],
        "legend_points": enlisted.legend_points,
        "coins": file.coins,
        "figures": [
            {
                "name": each.label,
                "stored": each.stored,
                "derived": each.derived,
                "reasons": worded(each.reasons),
            }
            for each in enlisted.comparisons
        ],
        "notes": "\n".join(file.notes),
    }
