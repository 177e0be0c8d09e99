"""Writing an adventure's file. It is laid out as a campaign archive is."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from campaign.models import Article, Picture, Seat
from campaign.project.adventures.contents import Contents
from campaign.project.archive.contents import VERSION
from campaign.project.archive.members import ADVENTURE_MANIFEST
from campaign.project.archive.pack import snapshot, write_pictures, write_table


def pack_adventure(gm: Seat, adventure: Article, into: IO[bytes]) -> None:
    with snapshot():
        rows = Contents(gm, adventure).rows
    with ZipFile(into, "w", ZIP_DEFLATED) as archive:
        manifest = {
            "format": ADVENTURE_MANIFEST.removesuffix(".json"),
            "version": VERSION,
            "name": adventure.title,
            "ruleset": gm.campaign.ruleset,
            "rows": {
                model._meta.label: write_table(archive, model, own.values())
                for model, own in rows.items()
                if own
            },
        }
        archive.writestr(ADVENTURE_MANIFEST, msgspec.json.encode(manifest))
        write_pictures(archive, ((pk, row["file"]) for pk, row in rows[Picture].items()))
