"""When the phones may hear that a sheet has changed. Of the GM's own, even the timing is a secret."""

from collections.abc import Callable
from uuid import UUID

from campaign.live import notify
from characters.models import Character

IN_VIEW: list[Callable[[UUID], bool]] = []  # The combat app says whom the players see in the running fight.


def is_on_the_phones(character: Character) -> bool:
    return (
        not character.seat.is_gm or character.body.is_present or any(sees(character.pk) for sees in IN_VIEW)
    )


def announce_sheet(character: Character) -> None:
    """Call it inside `editing(..., public=False)`."""
    if is_on_the_phones(character):
        notify.announce(character.seat.campaign_id, public=True)
