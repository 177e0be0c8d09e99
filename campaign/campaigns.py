"""Starting a campaign, and changing one outside the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from campaign.cache.stamps import changing
from campaign.live import notify
from campaign.models import Campaign, Seat, User
from campaign.models.campaigns import GM_NAME
from campaign.signals import campaign_started


@transaction.atomic
def start_campaign(gm: User, name: str, ruleset: str) -> Seat:
    campaign = Campaign.objects.create(name=name, ruleset=ruleset, instant_training=False)
    seat = Seat.objects.create(campaign=campaign, user=gm, role=Seat.Role.GM, name=GM_NAME)
    campaign_started.send(Campaign, campaign=campaign)
    return seat


@contextmanager
def editing(campaign_id: UUID, *, public: bool = True) -> Iterator[Campaign]:
    """For forms that edit sheets and seats: the same lock as an action, and open pages follow."""
    with changing(campaign_id) as campaign:
        yield campaign
        notify.announce(campaign_id, public=public)
