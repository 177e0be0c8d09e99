from campaign.models.base import Logged, Row
from campaign.models.campaigns import Campaign, Invitation, Seat, User
from campaign.models.log import Entry, Reversal
from campaign.models.whispers import Whisper

__all__ = ["Campaign", "Entry", "Invitation", "Logged", "Reversal", "Row", "Seat", "User", "Whisper"]
