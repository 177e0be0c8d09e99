"""What the journal can link to in this app. Players know of none of it."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID, uuid4

from django.urls import reverse

from campaign.journal.renames import keep_links_to
from campaign.journal.subjects import LINKABLE, Kind, Subject
from campaign.models import Campaign, Seat
from combat.access import KEPT
from combat.models import Creature, Encounter


def _encounters(campaign: Campaign) -> Iterator[Subject]:
    """Of two with one name, a link means the one that is still to be fought."""
    for pk, name in campaign.encounters.filter(KEPT).order_by("ended", "created").values_list("pk", "name"):
        yield Subject("encounter", pk, name, reverse("encounter", args=[pk]))


def _encounter(gm: Seat, pk: UUID) -> dict[str, Any]:
    return {"encounter": gm.campaign.encounters.get(pk=pk), "start_id": uuid4()}


def _creatures(campaign: Campaign) -> Iterator[Subject]:
    bestiary = reverse("admin:combat_creature_changelist")  # Once, since there can be thousands.
    for pk, name in campaign.creatures.values_list("pk", "name"):
        yield Subject("creature", pk, name, f"{bestiary}{pk}/change/")


def _creature(gm: Seat, pk: UUID) -> dict[str, Any]:
    return {"it": gm.campaign.creatures.get(pk=pk)}


LINKABLE["encounter"] = Kind(_encounters, "combat/journal/encounter.html", _encounter)
LINKABLE["creature"] = Kind(_creatures, "combat/journal/creature.html", _creature)
keep_links_to(Encounter)
keep_links_to(Creature)
