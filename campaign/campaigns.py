"""Starting a campaign, and changing one outside the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from campaign import live
from campaign.models import Campaign, Seat, User
from campaign.signals import campaign_started


@transaction.atomic
def start_campaign(gm: User, name: str, ruleset: str) -> Seat:
    campaign = Campaign.objects.create(name=name, ruleset=ruleset)
    seat = Seat.objects.create(campaign=campaign, user=gm, role=Seat.Role.GM, name="GM")
    campaign_started.send(Campaign, campaign=campaign)
    return seat


def lock(campaign_id: UUID) -> Campaign:
    """One writer to a campaign at a time, until the transaction ends."""
    return Campaign.objects.select_for_update().get(pk=campaign_id)


@contextmanager
def editing(campaign_id: UUID, *, public: bool = True) -> Iterator[Campaign]:
    """For forms that edit sheets and seats: the same lock as an action, and open pages follow."""
    with transaction.atomic():
        yield lock(campaign_id)
        live.announce(campaign_id, public=public)
