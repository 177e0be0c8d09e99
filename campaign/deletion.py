"""Deleting a campaign only puts it out of reach, so it can always be taken back whole."""

from uuid import UUID

from django.db.models import QuerySet

from campaign.access import Visitor, require_first_gm
from campaign.campaigns import editing
from campaign.live import notify
from campaign.models import Campaign, Seat, User


def delete_campaign(gm: Seat) -> None:
    with editing(require_first_gm(gm).campaign_id):
        Campaign.objects.filter(pk=gm.campaign_id).update(archived=1)
        notify.recheck(gm.campaign_id)


def deleted_by(user: Visitor) -> QuerySet[Campaign]:
    if not isinstance(user, User):
        return Campaign.objects.none()
    return Campaign.objects.filter(
        archived__gt=0, seats__user=user, seats__role=Seat.Role.GM, seats__is_second_gm=False
    )


def take_back(campaign_id: UUID) -> None:
    with editing(campaign_id):
        Campaign.objects.filter(pk=campaign_id).update(archived=0)
