"""Either kind of zip that goes into the journal."""

from typing import IO

from campaign.models import Seat
from campaign.project.adventures.additions import Incoming
from campaign.project.adventures.notes import read_notes
from campaign.project.adventures.unpack import read_adventure
from campaign.project.archive.members import ADVENTURE_MANIFEST, members_of
from campaign.project.archive.reader import opened
from campaign.project.archive.unpack import refusing_damage


def read_entries(file: IO[bytes], gm: Seat) -> Incoming:
    with refusing_damage():
        is_an_adventure = ADVENTURE_MANIFEST in members_of(opened(file), ADVENTURE_MANIFEST)
        return (read_adventure if is_an_adventure else read_notes)(file, gm)
