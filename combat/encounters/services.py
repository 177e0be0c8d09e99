"""Preparing an encounter."""

from math import inf
from uuid import UUID

from django.db.models import Count
from django.dispatch import receiver
from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.campaigns import editing
from campaign.models import Seat
from campaign.search.words import has_words
from characters.models import Character
from characters.models.sheets import HEROES
from characters.sheets.services import hero_enlisted
from combat.encounters.followers import places_for_followers
from combat.encounters.places import place_for
from combat.encounters.state import EncounterState
from combat.models import Combatant, Encounter
from rules.abilities.terms import Stat


def prepare(gm: Seat, name: str) -> Encounter:
    with editing(require_gm(gm).campaign_id, public=False) as campaign:
        encounter = Encounter.objects.create(campaign=campaign, name=name)
        seat_absent_heroes(EncounterState(campaign, encounter), encounter)
    return encounter


@receiver(hero_enlisted)
def join_prepared_fights(character: Character, **signal: object) -> None:
    """So that their lists and forecasts count the whole party."""
    prepared = Encounter.objects.filter(campaign=character.body.campaign_id, round=0)
    Combatant.objects.bulk_create(
        Combatant(
            encounter=encounter, body=character.body, joined=encounter.size + 1, side=Combatant.Side.PARTY
        )
        for encounter in prepared.annotate(size=Count("combatants"))
    )


def seat_absent_heroes(state: EncounterState, encounter: Encounter) -> None:
    """The whole party is in a fight, unless the GM has taken someone out."""
    absent = [one for one in state.actors.values() if one.id not in state.combatants]
    heroes = [place_for(state, encounter, one) for one in absent if one.is_hero and not one.has_left]
    Combatant.objects.bulk_create([*heroes, *places_for_followers(state, encounter)])


def absentees(encounter: Encounter, search: str, limit: int) -> list[tuple[UUID, str, str]]:
    """Who could come back: heroes, and foes that lived through a fight. Id, name and a note."""
    present = encounter.combatants.unarchived().exclude(presence=Combatant.Presence.REMOVED).values("body")
    heroes = Character.objects.unarchived("body").filter(HEROES, body__campaign=encounter.campaign)
    found = [(h.pk, h.name, _("hero")) for h in heroes.exclude(body__in=present) if has_words(h.name, search)]
    veterans = (
        Combatant.objects.unarchived()
        .filter(encounter__campaign=encounter.campaign, encounter__round__gt=0)
        .exclude(body__copy=None)
        .filter(body__archived=0)
        .exclude(body__copy__master__archived__gt=0)
        .exclude(body__in=present)
        .order_by("-created")
    )
    foes: dict[UUID, tuple[UUID, str, str]] = {}
    # Whole rows, each with its stat block, are read only for the names that match.
    names = veterans.order_by().values_list("body__copy__name", flat=True).distinct()
    named = veterans.filter(body__copy__name__in=[name for name in names if has_words(name, search)])
    for row in named.select_related("body__copy", "encounter").iterator():
        copy, damage = row.body.copy, row.body.damage
        is_gone = row.body.is_gone(encounter.campaign.clock)
        if damage < copy.stat_block["stats"].get(Stat.DEATH, inf) and not is_gone:
            name = f"{copy.name} {row.number}" if row.number > 1 else copy.name
            note = _("%(fight)s, %(damage)d damage") % {"fight": row.encounter, "damage": damage}
            foes.setdefault(copy.pk, (copy.pk, name, note))
        if len(foes) == limit:
            break
    return found + list(foes.values())
