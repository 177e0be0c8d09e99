"""Finding a file's names in a campaign's catalogue, and adding the entries that it lacks."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from campaign.files.rows import complaints
from campaign.files.sources import Unreadable
from campaign.files.text import quoted
from campaign.log.messages import term
from campaign.models import Campaign, Seat
from characters.catalogue.columns import Does
from characters.catalogue.lookup import Catalogue
from characters.catalogue.names import name_key
from characters.catalogue.secrecy import secret_abilities
from characters.catalogue.translations import lowered
from characters.importing.heroes import Facts, Hero, Kit, Known
from characters.models import Ability, Armor, ArmorType, Weapon, WeaponType
from characters.models.equipment import ForSale
from characters.models.listed import Listed
from rules.abilities.terms import Kind, Wielding

Entry = TypeVar("Entry", bound=Listed)


class Matcher:
    def __init__(self, by: Seat, hero: Hero) -> None:
        self.campaign, self.hero = by.campaign, hero
        self.catalogue = Catalogue(by.campaign)
        self.secret = frozenset() if by.is_gm else secret_abilities(by.campaign)
        self.its_edition = Catalogue(Campaign(ruleset=hero.ruleset))
        self.added: dict[tuple[type[Listed], str], Listed] = {}

    def entry(self, model: type[Entry], names: Sequence[str], facts: Facts, kind: str = "") -> Entry:
        """The campaign's. Failing that, a copy of the one in the file's edition, or what the file says."""
        if found := _first(self.catalogue, model, names, kind):
            if found.pk in self.secret:
                raise Unreadable(_("Only the GM can put %(name)s on a sheet.") % {"name": quoted(names[0])})
            return found
        pattern = _first(self.its_edition, model, names, kind)
        if isinstance(added := self.added.get((model, name_key(str(pattern or names[0]), kind))), model):
            return added
        fields = model_to_dict(pattern, exclude=["campaign"]) if pattern else facts | {"name": names[0]}
        row = model(**fields | ({"kind": kind} if kind else {}) | {"confirmed": False})
        faults = complaints(row)
        try:
            if not faults:
                row.clean()
        except ValidationError as error:
            faults = error.messages
        if faults:
            what = lowered(term(kind.title())) if kind else model._meta.verbose_name
            raise Unreadable(
                _("The %(what)s %(name)s: %(faults)s")
                % {"what": what, "name": quoted(row), "faults": " ".join(faults)}
            )
        row.campaign = self.campaign
        row.save()
        self.added[model, row.key] = row
        return row

    def ability(self, known: Known, repeats: int) -> Ability:
        """The catalogue numbers a second and a third matrix."""
        names = [known.name, *known.aliases]
        numbered = [f"{name} {repeats + 1}" for name in names if repeats]
        is_matrix = known.kind is Kind.TALENT and known.name.endswith("Matrix")
        facts = {"does": Does.MATRIX} | known.facts if is_matrix else known.facts
        return _first(self.catalogue, Ability, numbered, known.kind) or self.entry(
            Ability, names, facts, known.kind
        )

    def piece(self, kit: Kit) -> Weapon | Armor:
        listed = self._for_sale(kit)
        figures = (listed.figures() if listed else kit.guessed) | kit.given
        if not listed and not {"damage_step", "physical_armor"} & set(figures):
            self.hero.remarks.append(
                _("The catalogue has no %(name)s. Enter its figures on the sheet.") % {"name": kit.name}
            )
        if kit.model is Weapon:
            figures.setdefault("damage_step", 0)
        # A file with figures of its own has names of its own too. The others have only squashed ids.
        row = kit.model(**figures | ({} if listed and "weight" not in kit.given else {"name": kit.name}))
        for name, steps in kit.forged.items():
            setattr(row, name, getattr(row, name) + steps)
        return row

    def _for_sale(self, kit: Kit) -> ForSale | None:
        model: type[ForSale] = WeaponType if kit.model is Weapon else ArmorType
        every_kind = tuple(Wielding) if kit.model is Weapon else ("armor", "shield")
        kinds = [kit.given["kind"]] if "kind" in kit.given else every_kind
        found = (
            _first(catalogue, model, [kit.name, *kit.aliases], kind)
            for catalogue in (self.catalogue, self.its_edition)
            for kind in kinds
        )
        return next(filter(None, found), None)


def _first(catalogue: Catalogue, model: type[Entry], names: Sequence[str], kind: str) -> Entry | None:
    return next(filter(None, (catalogue.named(model, name, kind) for name in names)), None)
