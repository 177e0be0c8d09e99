"""Importing an archive as a new campaign: all of it, or nothing."""

import zlib
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO
from uuid import UUID
from zipfile import BadZipFile, ZipFile

import msgspec
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, models, transaction

from campaign.access import campaigns_of
from campaign.files.sources import Unreadable
from campaign.models import Campaign, Picture, Seat, User
from campaign.project.archive.contents import MANIFEST, archived, picture_name
from campaign.project.archive.reader import Reader
from campaign.project.archive.renaming import Renaming
from campaign.project.archive.vetting import Vetter
from combat.display.roster import roster
from combat.scene import Scene

_CUT_SHORT = (BadZipFile, zlib.error, EOFError, NotImplementedError)
# What the wrong value in a row comes to, on its way into the database or out again.
_DAMAGED = (
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RuntimeError, AssertionError),
    *(msgspec.MsgspecError, ValidationError, IntegrityError, DataError, ObjectDoesNotExist),
)


def is_archive(path: Path) -> bool:
    """Any zip file but a workbook, so that a wrong one is told what an archive lacks."""
    with path.open("rb") as file:
        start = file.read(64)
    with suppress(*_CUT_SHORT, ValueError), ZipFile(path) as opened:
        return start.startswith(b"PK") and (MANIFEST in opened.namelist() or path.suffix.lower() == ".zip")
    return start.startswith(b"PK") and (b"rows/" in start or path.suffix.lower() == ".zip")


def unpack(file: IO[bytes], gm: User | None) -> Campaign:
    """Without a GM it is a trial, for the caller to roll back, and writes no picture."""
    try:
        with ExitStack() as on_failure:
            reader = Reader(file)
            with transaction.atomic():
                campaign = _Unpacker(reader, on_failure, trial=gm is None).campaign_for(gm)
            on_failure.pop_all()
    except _CUT_SHORT as error:
        raise Unreadable("The file is damaged, cut short, or not a campaign archive.") from error
    except _DAMAGED as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error) or "a value is wrong"
        raise Unreadable(f"The archive is damaged: {cause.splitlines()[0][:300].rstrip('.')}.") from error
    return campaign


class _Unpacker:
    def __init__(self, reader: Reader, on_failure: ExitStack, *, trial: bool) -> None:
        self.reader, self.on_failure, self.trial = reader, on_failure, trial
        self.ids = Renaming()

    def campaign_for(self, gm: User | None) -> Campaign:
        if self.reader.counts.get(Campaign._meta.label) != 1:
            raise ValueError("it must hold exactly one campaign")
        for model in (model for model in archived() if not model._meta.auto_created):
            for values in self.reader.rows(model):
                self.ids.admit(model, UUID(values[model._meta.pk.attname]))
        vetter = Vetter(self.ids)
        for model in archived():
            for values in self.reader.rows(model):
                row = vetter.row(model, values)
                if isinstance(row, Picture) and not self._store_picture(row, values["id"]):
                    continue
                # As `loaddata` saves: the times stay as they were, and no model's own `save` runs.
                models.Model.save_base(row, raw=True, force_insert=True)
        (values,) = self.reader.rows(Campaign)
        return _seat(Campaign.objects.get(pk=self.ids.new(UUID(values["id"]))), gm)

    def _store_picture(self, picture: Picture, old_id: str) -> bool:
        """One whose file was lost before the export is left out."""
        try:
            member = self.reader.zip.open(picture_name(old_id))
        except KeyError:
            return False
        with member:
            start = member.peek(12)  # type: ignore[attr-defined]
            if (start[:4], start[8:12]) != (b"RIFF", b"WEBP"):
                raise ValueError(f"{picture_name(old_id)} is not a WebP picture")
            picture.file = f"{picture.campaign_id}/{picture.pk}.webp"  # Never the archive's own path.
            if not self.trial:
                self.on_failure.callback(default_storage.delete, picture.file.name)
                default_storage.save(picture.file.name, File(member))
        return True


def _seat(campaign: Campaign, gm: User | None) -> Campaign:
    seat = campaign.seats.filter(role=Seat.Role.GM).first()
    if not seat:
        raise ValueError("its campaign has no GM's seat")
    if gm and campaigns_of(gm).filter(name=campaign.name).exists():
        campaign.name = f"{campaign.name[:89]} (imported)"  # Or the two would look alike in every list.
        campaign.save(update_fields=["name"])
    seat.user = gm
    seat.save(update_fields=["user"])
    # A campaign whose party or fight can't be loaded would have no page to repair it from.
    roster(Scene.of(campaign, campaign.fight), seat)
    return campaign
