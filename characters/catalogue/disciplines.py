"""What a discipline teaches in one campaign's catalogue, for the builder and for advancement."""

from collections.abc import Container, Iterable

from django.db.models import Q

from campaign.models import Campaign
from characters.catalogue.lookup import Catalogue
from characters.catalogue.names import name_key
from characters.catalogue.secrecy import public_abilities
from characters.models import Ability, Discipline
from characters.models.origins import Offer
from rules.abilities.terms import Kind
from rules.progression.advancement import highest_spell_circle

VERSATILITY = name_key("Versatility", Kind.TALENT)


def is_by_versatility(key: str, held: Container[str], disciplines: Iterable[Discipline]) -> bool:
    """Whether a talent is, or would be, learnt so. `held` has the keys of the hero's talents."""
    return VERSATILITY in held and key != VERSATILITY and not any(key in one.offers for one in disciplines)


def talents_of(catalogue: Catalogue, discipline: Discipline, circle: int) -> list[tuple[Ability, Offer]]:
    """Up to that circle, its own talents first."""
    offers = sorted(discipline.offers.values(), key=lambda o: (o.kind == "option", o.circle, o.name))
    found = ((catalogue.named(Ability, o.name, Kind.TALENT), o) for o in offers if o.circle <= circle)
    return [(talent, offer) for talent, offer in found if talent]


def spells_of(campaign: Campaign, discipline: Discipline, circle: int) -> list[Ability]:
    """A spell that names no discipline is open to every caster."""
    if not discipline.casts_spells:
        return []
    spells = public_abilities(campaign).filter(kind=Kind.SPELL, circle__lte=highest_spell_circle(circle))
    own = Q(discipline__iexact=discipline.name) | Q(discipline="")
    return list(spells.filter(own).order_by("circle", "name"))
