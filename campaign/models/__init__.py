from campaign.models.accounts import Failure, GMInvitation
from campaign.models.adventures import Press, TableResult
from campaign.models.base import Logged, Row
from campaign.models.calendars import Calendar
from campaign.models.campaigns import Campaign, Invitation, Seat, User
from campaign.models.journal import Article, ArticleVersion, Link, Picture, Showing
from campaign.models.log import Entry, Reversal, SeriesStep
from campaign.models.nights import Night, Passage
from campaign.models.submissions import Submission
from campaign.models.uploads import PendingImport
from campaign.models.whispers import Whisper

__all__ = [
    "Article",
    "ArticleVersion",
    "Calendar",
    "Campaign",
    "Entry",
    "Failure",
    "GMInvitation",
    "Invitation",
    "Link",
    "Logged",
    "Night",
    "Passage",
    "PendingImport",
    "Picture",
    "Press",
    "Reversal",
    "Row",
    "Seat",
    "SeriesStep",
    "Showing",
    "Submission",
    "TableResult",
    "User",
    "Whisper",
]
