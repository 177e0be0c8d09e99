"""Saving an article, on top of whatever others saved while its form was open."""

from dataclasses import dataclass, fields, replace
from itertools import count

from campaign import live
from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.folding import fold
from campaign.journal import markup
from campaign.journal.merging import merge
from campaign.journal.pictures import MAX_IN_AN_ARTICLE, Upload, store
from campaign.models import Article, Link, Picture, Seat
from rules.limits import MAX_NOTE

_TEXTS = ("text", "gm_text")


@dataclass(frozen=True)
class Version:
    """What a form can change. None is a part that its writer may not see or set."""

    title: str | None = None
    text: str | None = None
    gm_text: str | None = None
    kind: str | None = None
    audience: str | None = None
    readers: frozenset[str] | None = None


@dataclass(frozen=True)
class PictureChanges:
    open: list[Upload]
    gm_only: list[Upload]
    removed: list[Picture]


def version_of(article: Article) -> Version:
    readers = frozenset(str(seat.pk) for seat in article.readers.all())
    return Version(article.title, article.text, article.gm_text, article.kind, article.audience, readers)


def write(seat: Seat, article: Article, was: Version, now: Version, pictures: PictureChanges) -> list[str]:
    """Returns what the writer should know of other people's changes."""
    with editing(seat.campaign_id, public=False):
        stored = Article.objects.filter(pk=article.pk).first()
        before = version_of(stored) if stored else None
        saved = stored or article
        remarks = _take_changes(saved, was, now)
        save(saved)
        if now.readers is not None and now.readers != was.readers:
            saved.readers.set(seat.campaign.seats.filter(pk__in=now.readers))
        _change_pictures(saved, pictures)
        if _players_could_tell(saved, before, pictures):
            live.announce(seat.campaign_id, public=True)
    return remarks


def save(article: Article) -> None:
    """With its words for the search, and its links."""
    article.words, article.gm_words = fold(f"{article.title} {article.text}"), fold(article.gm_text)
    article.save()
    article.links.all().delete()
    Link.objects.bulk_create(
        Link(article=article, target=fold(title), gm_only=gm_only)
        for text, gm_only in ((article.text, False), (article.gm_text, True))
        for title in markup.links_in(text)
    )


def _take_changes(article: Article, was: Version, now: Version) -> list[str]:
    """Only what the writer changed is written, so a stale form can't share a secret again."""
    remarks = []
    for name in (field.name for field in fields(Version) if field.name != "readers"):
        base, mine, theirs = getattr(was, name), getattr(now, name), getattr(article, name)
        if mine is None or mine == base:
            continue
        if name in _TEXTS and theirs not in (base or "", mine):
            merged = merge(base or "", theirs, mine)
            if len(merged.text) > MAX_NOTE:
                raise Refused(
                    f"With what someone else has added, this is over the limit of {MAX_NOTE:,} characters. "
                    "Move some of it to another entry.",
                    name,
                )
            mine = merged.text
            remarks.append(
                "Someone changed the same passage while you wrote. Both versions are kept, theirs first."
                if merged.clashed
                else "Someone else wrote here meanwhile. Their changes and yours are both kept."
            )
        elif name == "title" and theirs not in (base or "", mine):
            remarks.append(f"Someone had renamed this to “{theirs}” while you wrote.")
        setattr(article, name, mine)
    return list(dict.fromkeys(remarks))


def _change_pictures(article: Article, changes: PictureChanges) -> None:
    article.pictures.filter(pk__in=[picture.pk for picture in changes.removed]).delete()
    if article.pictures.count() + len(changes.open) + len(changes.gm_only) > MAX_IN_AN_ARTICLE:
        raise Refused(f"An entry holds {MAX_IN_AN_ARTICLE} pictures. Remove some first.", "pictures")
    for uploads, gm_only in ((changes.open, False), (changes.gm_only, True)):
        taken = set(article.pictures.filter(gm_only__in={False, gm_only}).values_list("name", flat=True))
        for upload in uploads:
            names = (f"{upload.name}-{n}" if n > 1 else upload.name for n in count(1))
            name = next(name for name in names if name not in taken)
            taken.add(name)
            store(
                Picture(campaign_id=article.campaign_id, article=article, name=name, gm_only=gm_only), upload
            )
    # A picture that only the GM's part places is the GM's, whichever box it came in by.
    secret = markup.pictures_in(article.gm_text) - markup.pictures_in(article.text)
    article.pictures.filter(name__in=secret).update(gm_only=True)


def _players_could_tell(article: Article, before: Version | None, pictures: PictureChanges) -> bool:
    shared = {article.audience, before.audience if before else article.audience} != {Article.Audience.GM}
    if article.author.is_gm and not shared:
        return False
    changed = not before or replace(before, gm_text=None) != replace(version_of(article), gm_text=None)
    return changed or bool(pictures.open or pictures.removed)
