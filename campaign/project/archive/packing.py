"""Writing an archive: a manifest, a file of JSON lines for each model, and the pictures."""

import shutil
from collections.abc import Iterator
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from django.core.files.storage import default_storage

from campaign.project.archive.contents import (
    FORMAT,
    MANIFEST,
    VERSION,
    Model,
    archived,
    fields_of,
    picture_name,
    table_name,
)
from campaign.revisions import changing


def rows_of(model: Model, campaign_id: UUID) -> Iterator[dict[str, Any]]:
    rows = model._base_manager.filter(**{archived()[model]: campaign_id})
    return rows.values(*(field.attname for field in fields_of(model))).iterator(500)


def pack(campaign_id: UUID, into: IO[bytes]) -> None:
    # Under the lock, no action lands between one table and the next.
    with ZipFile(into, "w", ZIP_DEFLATED) as archive, changing(campaign_id) as campaign:
        manifest = {"format": FORMAT, "version": VERSION, "name": campaign.name}
        pictures = {str(pk): name for pk, name in campaign.pictures.values_list("pk", "file")}
        counts = {model._meta.label: _write_table(archive, model, campaign_id) for model in archived()}
        archive.writestr(MANIFEST, msgspec.json.encode(manifest | {"rows": counts}))
        for pk, name in pictures.items():
            if default_storage.exists(name):
                member = ZipInfo(picture_name(pk))  # Stored as it is: WebP is compressed already.
                with default_storage.open(name) as file, archive.open(member, "w") as packed:
                    shutil.copyfileobj(file, packed)


def _write_table(archive: ZipFile, model: Model, campaign_id: UUID) -> int:
    count = 0
    with archive.open(table_name(model), "w") as table:
        for row in rows_of(model, campaign_id):
            table.write(msgspec.json.encode(row) + b"\n")
            count += 1
    return count
