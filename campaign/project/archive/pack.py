"""Writing an archive: a manifest, a file of JSON lines for each model, and the pictures."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from django.core.files.storage import default_storage
from django.db import connection, transaction

from campaign.models import Campaign
from campaign.project.archive.contents import (
    FORMAT,
    VERSION,
    Model,
    archived,
    fields_of,
    picture_name,
    table_name,
)
from campaign.project.archive.members import MANIFEST


def rows_of(model: Model, campaign_id: UUID) -> Iterator[dict[str, Any]]:
    rows = model._base_manager.filter(**{archived()[model]: campaign_id})
    return rows.values(*(field.attname for field in fields_of(model))).iterator(500)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every table as it was at one moment. Play goes on meanwhile."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def pack(campaign_id: UUID, into: IO[bytes]) -> None:
    with ZipFile(into, "w", ZIP_DEFLATED) as archive:
        with snapshot():
            campaign = Campaign.objects.get(pk=campaign_id)
            pictures = list(campaign.pictures.values_list("pk", "file"))
            counts = {
                model._meta.label: write_table(archive, model, rows_of(model, campaign_id))
                for model in archived()
            }
        manifest = {"format": FORMAT, "version": VERSION, "name": campaign.name, "rows": counts}
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        write_pictures(archive, pictures)


def write_pictures(archive: ZipFile, pictures: Iterable[tuple[UUID, str]]) -> None:
    for pk, name in pictures:
        member = ZipInfo(picture_name(pk))  # Stored as it is: WebP is compressed already.
        with (
            suppress(FileNotFoundError),
            default_storage.open(name) as file,
            archive.open(member, "w") as packed,
        ):
            shutil.copyfileobj(file, packed)


def write_table(archive: ZipFile, model: Model, rows: Iterable[dict[str, Any]]) -> int:
    count = 0
    with archive.open(table_name(model), "w") as table:
        for row in rows:
            table.write(msgspec.json.encode(row) + b"\n")
            count += 1
    return count
