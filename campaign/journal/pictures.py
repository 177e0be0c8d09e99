"""Taking in pictures. Each is drawn afresh, so nothing but its pixels is kept."""

import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from campaign.journal import resize
from campaign.journal.picture_names import picture_name
from campaign.log.messages import worded
from campaign.models import Picture

MAX_MEGABYTES = 20
MAX_AT_ONCE = 10
MAX_IN_AN_ARTICLE = 50
LONGEST_SIDE = 2400
PORTRAIT_SIDE = 512
ACCEPTED = ",".join(f"image/{name.lower()}" for name in resize.FORMATS)
_SECONDS = 20
one_at_a_time = Lock()  # The largest picture takes over 300 MB.


@dataclass(frozen=True)
class Upload:
    name: str
    webp: bytes


def redraw(file: UploadedFile, side: int = LONGEST_SIDE) -> Upload:
    if (file.size or 0) > MAX_MEGABYTES * 2**20:
        raise forms.ValidationError(
            _("“%(name)s” is over the limit of %(most)d MB.") % {"name": file.name, "most": MAX_MEGABYTES}
        )
    command = [sys.executable, "-P", resize.__file__, str(side)]
    try:
        with one_at_a_time:
            done = subprocess.run(
                command, input=b"".join(file.chunks()), capture_output=True, timeout=_SECONDS
            )
    except subprocess.TimeoutExpired as error:
        raise forms.ValidationError(
            _("“%(name)s” took over %(most)d seconds to read.") % {"name": file.name, "most": _SECONDS}
        ) from error
    if done.returncode == resize.TOO_LARGE:
        raise forms.ValidationError(_over_the_limit(file.name or "", *done.stdout.decode().split()))
    if done.returncode:
        raise forms.ValidationError(
            _("“%(name)s” can't be read as a PNG, JPEG, WebP or GIF picture.") % {"name": file.name}
        )
    return Upload(picture_name(file.name or ""), done.stdout)


def _over_the_limit(name: str, limit: str, most: str) -> str:
    words = {
        "pixels": _("“%(name)s” is over the limit of %(most)s megapixels."),
        "webp": _(
            "“%(name)s” is over the limit of %(most)s megapixels for a WebP. Save it as a JPEG or PNG."
        ),
        "progressive": _(
            "“%(name)s” is over the limit of %(most)s megapixels for a progressive JPEG with full color "
            "detail. Save it without “progressive”."
        ),
        "side": _("“%(name)s” is over the limit of %(most)s pixels a side."),
    }
    return words[limit] % {"name": name, "most": worded(f"{int(most):,}")}


def store(picture: Picture, upload: Upload) -> None:
    picture.file.save(f"{picture.campaign_id}/{picture.pk}.webp", ContentFile(upload.webp))


@receiver(post_delete, sender=Picture)
def _remove_file(instance: Picture, **signal: Any) -> None:
    transaction.on_commit(partial(instance.file.storage.delete, instance.file.name))


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class PicturesField(forms.Field):
    widget = _SeveralFiles({"accept": ACCEPTED})

    def clean(self, value: list[UploadedFile] | None) -> list[Upload]:
        if len(value or ()) > MAX_AT_ONCE:
            raise forms.ValidationError(_("Add at most %(most)d pictures at a time.") % {"most": MAX_AT_ONCE})
        return [redraw(file) for file in value or ()]
