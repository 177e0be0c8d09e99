"""Importing an archive as a new campaign. It is stored in batches, and nobody sees it until it is whole."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from uuid import UUID

import msgspec
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, models
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.access import campaigns_of
from campaign.cache.stamps import revise
from campaign.files.duplicates import Progress
from campaign.files.sources import Unreadable
from campaign.models import Campaign, Picture, Seat, User
from campaign.project.archive.batches import Write, batch, in_batches
from campaign.project.archive.cleanup import GIVEN_UP, sweep
from campaign.project.archive.contents import Model, archived, picture_name
from campaign.project.archive.ids import Renaming
from campaign.project.archive.members import CUT_SHORT
from campaign.project.archive.reader import Reader
from campaign.project.archive.upgrades import upgrade_campaign
from campaign.project.archive.validation import Validator
from combat.display.roster import roster
from combat.encounters.state import EncounterState

# What the wrong value in a row comes to, on its way into the database or out again.
_DAMAGED = (
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RuntimeError, AssertionError),
    *(msgspec.MsgspecError, ValidationError, IntegrityError, DataError, ObjectDoesNotExist),
)


def unpack(file: IO[bytes], gm: User | None, progress: Progress = lambda count: None) -> Campaign:
    """Call it outside any transaction. Without a GM it is a trial to roll back, and writes no picture."""
    with refusing_damage():
        unpacker = _Unpacker(Reader(file), trial=gm is None)
        try:
            return unpacker.campaign_for(gm, progress)
        except BaseException:
            sweep(unpacker.campaign_id)
            raise


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except CUT_SHORT as error:
        raise Unreadable(_("The file is damaged, cut short, or not a campaign archive.")) from error
    except _DAMAGED as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error) or "a value is wrong"
        cause = cause.splitlines()[0][:300].rstrip(".")
        raise Unreadable(_("The archive is damaged: %(cause)s.") % {"cause": cause}) from error


class _Unpacker:
    def __init__(self, reader: Reader, *, trial: bool) -> None:
        self.reader, self.trial, self.ids = reader, trial, Renaming()
        if reader.counts.get(Campaign._meta.label) != 1:
            raise ValueError("it must hold exactly one campaign")
        for model in (model for model in archived() if not model._meta.auto_created):
            for values in reader.rows(model):
                self.ids.admit(model, UUID(values[model._meta.pk.attname]))
        self.validator = Validator(self.ids)
        (values,) = reader.rows(Campaign)
        self.campaign = self.validator.row(Campaign, values)
        self.campaign_id: UUID = self.campaign.pk
        self.stored: dict[Model, set[object]] = defaultdict(set, {Campaign: {self.campaign_id}})

    def campaign_for(self, gm: User | None, progress: Progress) -> Campaign:
        assert isinstance(self.campaign, Campaign)
        self.campaign.archived, self.campaign.last_batch = 1, timezone.now()
        _insert(self.campaign)
        in_batches(self._writes(), self._note_batch, progress)
        campaign = Campaign.objects.get(pk=self.campaign_id)
        if self.reader.is_old:
            with batch():
                upgrade_campaign(campaign)
        if not (seat := campaign.seats.filter(role=Seat.Role.GM, is_second_gm=False).first()):
            raise ValueError("its campaign has no GM's seat")
        # A campaign whose party or fight can't be loaded would have no page to repair it from.
        roster(EncounterState.of(campaign, campaign.fight), seat)
        with batch():
            self._note_batch()
            _hand_over(campaign, seat, gm)
        return campaign

    def _note_batch(self) -> None:
        unswept = Campaign.objects.filter(pk=self.campaign_id, last_batch__gt=GIVEN_UP)
        if not unswept.update(last_batch=timezone.now()):
            raise Unreadable(_("The import stood still for too long, as when a laptop sleeps. Try it again."))

    def _writes(self) -> Iterator[Write]:
        links: list[tuple[Model, UUID, Write]] = []
        for model in (model for model in archived() if model is not Campaign):
            for values in self.reader.rows(model):
                row = self.validator.row(model, values)
                if isinstance(row, Picture) and not self._store_picture(row, values["id"]):
                    continue
                links += self._take_links_ahead(row)
                self.stored[model].add(row.pk)
                yield partial(_insert, row)
        yield from (link for target, pk, link in links if not self._is_ahead(target, pk))

    def _take_links_ahead(self, row: models.Model) -> Iterator[tuple[Model, UUID, Write]]:
        """Each batch must pass the database's checks, so a link to a row of a later one is made last."""
        for field in row._meta.fields:
            target, value = field.related_model, getattr(row, field.attname)
            if isinstance(target, type) and field.null and self._is_ahead(target, value):
                setattr(row, field.attname, None)
                own = type(row)._base_manager.filter(pk=row.pk)
                yield target, value, partial(own.update, **{field.attname: value})

    def _is_ahead(self, model: Model, pk: UUID) -> bool:
        return self.ids.owns(model, pk) and pk not in self.stored[model]

    def _store_picture(self, picture: Picture, old_id: str) -> bool:
        """One whose file was lost before the export is left out."""
        if picture_name(old_id) not in self.reader.members:
            return False
        with self.reader.picture(old_id) as member:
            picture.file = f"{picture.campaign_id}/{picture.pk}.webp"  # Never the archive's own path.
            if not self.trial:
                default_storage.save(picture.file.name, File(member))
        return True


def _insert(row: models.Model) -> None:
    """As `loaddata` saves: the times stay as they were, and no model's own `save` runs."""
    models.Model.save_base(row, raw=True, force_insert=True)


def _hand_over(campaign: Campaign, seat: Seat, gm: User | None) -> None:
    if gm and campaigns_of(gm).filter(name=campaign.name).exists():
        campaign.name = f"{campaign.name[:89]} (imported)"  # Or the two would look alike in every list.
    campaign.archived, campaign.last_batch = 0, None
    campaign.save(update_fields=["name", "archived", "last_batch"])
    seat.user = gm
    seat.save(update_fields=["user"])
    revise(Campaign.objects.filter(pk=campaign.pk))  # The trial of its fight has filled the cache.
