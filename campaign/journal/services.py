"""Saving an article. Call these with the campaign locked."""

from dataclasses import dataclass, field
from itertools import count

from django.utils.translation import gettext as _

from campaign.errors import Refused
from campaign.journal import history, markup
from campaign.journal.picture_names import kept_for_the_gm, names_in
from campaign.journal.pictures import MAX_IN_AN_ARTICLE, Upload, store
from campaign.journal.renames import follow_entry
from campaign.journal.store import save
from campaign.live import notify
from campaign.models import Article, ArticleVersion, Picture, Seat


@dataclass(frozen=True)
class PictureChanges:
    open: list[Upload] = field(default_factory=list)
    gm_only: list[Upload] = field(default_factory=list)
    removed: list[Picture] = field(default_factory=list)
    made_gm_only: dict[Picture, bool] = field(default_factory=dict)
    may_reveal: bool = True  # By moving a name into the text.


def write(seat: Seat, article: Article, readers: list[str] | None, pictures: PictureChanges) -> list[str]:
    """Returns what the writer should know."""
    stored = Article.objects.filter(pk=article.pk).first()
    before = _as_players_have_it(stored)
    relinked = follow_entry(seat, stored, article) if stored else []
    save(article, seat)
    if readers is not None:
        article.readers.set(seat.campaign.seats.filter(pk__in=readers))
    old = set(article.pictures.all())
    _change_pictures(article, pictures)
    # No edit of a player's shows or hides a picture: they could try names.
    remarks = _settle_audiences(article, stored or Article(), old, pictures) if seat.is_gm else []
    if relinked and seat.is_gm:
        titles = ", ".join(other.title for other in relinked[:10])
        remarks.append(_("The links to it have followed, in: %(titles)s.") % {"titles": titles})
    notify.announce(seat.campaign_id, public=before != _as_players_have_it(article))
    return remarks


def restore(gm: Seat, version: ArticleVersion) -> list[str]:
    for name in history.WRITTEN:
        setattr(version.article, name, getattr(version, name))
    return write(gm, version.article, None, PictureChanges(may_reveal=False))


def _change_pictures(article: Article, changes: PictureChanges) -> None:
    article.pictures.filter(pk__in=[picture.pk for picture in changes.removed]).delete()
    if article.pictures.count() + len(changes.open) + len(changes.gm_only) > MAX_IN_AN_ARTICLE:
        raise Refused(_("An entry holds %(most)d pictures. Remove some first.") % {"most": MAX_IN_AN_ARTICLE})
    for uploads, gm_only in ((changes.open, False), (changes.gm_only, True)):
        taken = set(article.pictures.filter(gm_only__in={False, gm_only}).values_list("name", flat=True))
        for upload in uploads:
            names = (f"{upload.name}-{n}" if n > 1 else upload.name for n in count(1))
            name = next(name for name in names if name not in taken)
            taken.add(name)
            store(
                Picture(campaign_id=article.campaign_id, article=article, name=name, gm_only=gm_only), upload
            )


def _settle_audiences(
    article: Article, before: Article, old: set[Picture], changes: PictureChanges
) -> list[str]:
    """A picture follows its name from one part to the other. The GM's own choice outranks that."""
    pictures = list(article.pictures.all())
    names = {picture.name for picture in pictures}
    secret = kept_for_the_gm(names, article.text, article.gm_text)
    was_secret = kept_for_the_gm(names, before.text, before.gm_text)
    placed = markup.pictures_in(article.text)
    moved_out = placed - markup.pictures_in(before.text) - names_in(article.gm_text)
    moved_out -= {picture.name for picture in pictures if not picture.gm_only}  # It means the open one.
    remarks = []
    for picture in pictures:
        was = picture.gm_only
        if picture in changes.made_gm_only:
            picture.gm_only = changes.made_gm_only[picture]
        elif picture.name in secret and (picture not in old or picture.name not in was_secret):
            picture.gm_only = True
        elif picture.name in moved_out and picture in old and changes.may_reveal:
            picture.gm_only = False
        if picture.gm_only != was:
            picture.save(update_fields=["gm_only"])
            now = (
                _("“%(name)s” is now for the GM only.")
                if picture.gm_only
                else _("“%(name)s” is now for its readers.")
            )
            remarks.append(now % {"name": picture})
        elif picture.gm_only and picture.name in placed:
            remarks.append(
                _("“%(name)s” is for the GM only, so its readers don't see it.") % {"name": picture}
            )
    return remarks


def _as_players_have_it(article: Article | None) -> object:
    if not article or (article.audience == Article.Audience.GM and article.author.is_gm):
        return None
    rows = [*article.readers.all(), *article.pictures.filter(gm_only=False)]
    return article.title, article.text, article.kind, article.audience, article.readers_edit, set(rows)
