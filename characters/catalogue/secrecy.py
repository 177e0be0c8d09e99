"""What the GM has written for their own characters and creatures is secret, until a hero has it too."""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.cache.values import cached_value
from campaign.models import Campaign, Seat
from characters.catalogue.lookup import Catalogue
from characters.catalogue.names import name_key
from characters.models import Ability, Charm, Discipline, Knack, Skill, Spell, Talent
from rules.abilities.terms import Kind

HELD_BY_CREATURES: list[Callable[[Campaign], Iterable[UUID]]] = []  # The combat app says which.


def public_abilities(campaign: Campaign) -> QuerySet[Ability]:
    return Ability.open_to(campaign).exclude(pk__in=secret_abilities(campaign))


def abilities_for(viewer: Seat) -> QuerySet[Ability]:
    return Ability.open_to(viewer.campaign) if viewer.is_gm else public_abilities(viewer.campaign)


def why_not_worn(by: Seat, row: object) -> str:
    """A charm is tied to the catalogue by its name alone, which a player can type."""
    if by.is_gm or not isinstance(row, Charm):
        return ""
    listed = Catalogue(by.campaign).named(Ability, row.name, Kind.CHARM)
    is_secret = listed and listed.pk in secret_abilities(by.campaign)
    return _("Only the GM can put %(name)s on a sheet.") % {"name": row.name} if is_secret else ""


def secret_abilities(campaign: Campaign) -> frozenset[UUID]:
    return cached_value(campaign, _secret, lambda: _secret(campaign))


def _secret(campaign: Campaign) -> frozenset[UUID]:
    """A correction of Kaer's entry is public, and so is what a discipline teaches."""
    shipped = Ability.objects.filter(campaign=None, ruleset=campaign.ruleset).values("key")
    own = dict(Ability.objects.filter(campaign=campaign).exclude(key__in=shipped).values_list("key", "pk"))
    if not own:
        return frozenset()
    held: list[tuple[UUID | None, str]] = [
        (pk, Seat.Role.GM) for find in HELD_BY_CREATURES for pk in find(campaign)
    ]
    for model in (Talent, Skill, Spell, Knack):
        rows = model.objects.unarchived().filter(ability__campaign=campaign)
        held += rows.values_list("ability", "character__seat__role")
    charms = Charm.objects.unarchived().filter(character__seat__campaign=campaign)
    for name, role in charms.values_list("name", "character__seat__role"):
        held.append((own.get(name_key(name, Kind.CHARM)), role))
    taught = {own.get(key) for discipline in Discipline.open_to(campaign) for key in discipline.offers}
    known = taught | {pk for pk, role in held if role != Seat.Role.GM}
    return frozenset(own.values()) & {pk for pk, _role in held} - known
