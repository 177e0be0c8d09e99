"""Links are written by name, so a new name is written into them. Call these just before it is stored."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.db.models import Model
from django.db.models.signals import pre_save

from campaign.journal import markup
from campaign.journal.directory import Directory, is_linkable
from campaign.journal.store import save
from campaign.journal.subjects import ENTRY, SECRET_KINDS
from campaign.journal.visibility import Reader
from campaign.models import Article, Campaign, Link, Seat
from campaign.search.words import fold
from campaign.signals import renaming


def follow_entry(writer: Seat, stored: Article, edited: Article) -> list[Article]:
    """Returns the other entries that were changed."""
    if fold(stored.title) == fold(edited.title):
        return []
    directory = Reader(writer).directory
    is_free = is_linkable(edited.title) and not directory.find(edited.title, (ENTRY, *SECRET_KINDS))

    def spelling(linking: Article) -> str:
        # In others' entries a player's title could meet a secret one, and what the link did then would tell.
        by_name = is_free and (writer.is_gm or linking.author_id == writer.pk)
        return edited.title if by_name else str(stored.pk)

    is_known = stored.audience == edited.audience == Article.Audience.ALL
    relinking = _Relinking(writer.campaign, stored.pk, spelling, is_known=is_known)
    relinking.rewrite(edited)
    return relinking.rewrite_all(stored.title, but=stored.pk)


def keep_links_to(model: type[Model], campaign: str = "campaign") -> None:
    """For a model with a `name`. `campaign` is the lookup from it to the campaign."""
    follow = partial(_follow_row, model, campaign)

    def before_saving(instance: Any, update_fields: Collection[str] | None, **signal: Any) -> None:
        if not instance._state.adding and (update_fields is None or "name" in update_fields):
            follow(instance.pk, instance.name)

    pre_save.connect(before_saving, model, weak=False)
    renaming.connect(lambda pk, new, **signal: follow(pk, new), model, weak=False)


def _follow_row(model: type[Model], path: str, pk: UUID, new: str) -> None:
    old, campaign_id = model._base_manager.filter(pk=pk).values_list("name", path).first() or (new, None)
    if not campaign_id or fold(old) == fold(new) or not _linking(campaign_id, old):
        return
    campaign = Campaign.objects.get(pk=campaign_id)
    directory = _gms_directory(campaign)
    if subject := directory.find(str(pk)):
        # A player can rename a hero, and mustn't learn from the spelling whether the name is a secret's.
        says_its_kind = subject.public_address or directory.find(new)
        is_free = is_linkable(new) and not directory.find(new, [subject.kind])
        title = (f"{subject.kind}:{new}" if says_its_kind else new) if is_free else str(pk)
        _Relinking(campaign, pk, lambda linking: title, is_known=bool(subject.public_address)).rewrite_all(
            old
        )


def _gms_directory(campaign: Campaign) -> Directory:
    return Reader(Seat(campaign=campaign, role=Seat.Role.GM)).directory


def _linking(campaign_id: UUID, name: str) -> list[Article]:
    links = Link.objects.filter(article__campaign=campaign_id, target__endswith=fold(name))
    return list(Article.objects.filter(pk__in=links.values("article")).select_related("author__campaign"))


class _Relinking:
    def __init__(
        self, campaign: Campaign, subject: UUID, spelling: Callable[[Article], str], *, is_known: bool
    ) -> None:
        self.campaign, self.subject, self.spelling, self.is_known = campaign, subject, spelling, is_known
        self.gms = _gms_directory(campaign)
        self.directory_of = cache(lambda seat: self.gms if seat.is_gm else Reader(seat).directory)

    def rewrite_all(self, old: str, but: UUID | None = None) -> list[Article]:
        changed = [one for one in _linking(self.campaign.pk, old) if one.pk != but and self.rewrite(one)]
        for article in changed:
            save(article)
        return changed

    def rewrite(self, article: Article) -> bool:
        """A player's link that only guessed a secret's name doesn't follow it."""
        before, title = (article.text, article.gm_text), self.spelling(article)
        article.text = self._in(article.text, self.directory_of(article.author), title)
        article.gm_text = self._in(article.gm_text, self.gms, title)
        return before != (article.text, article.gm_text)

    def _in(self, text: str, directory: Directory, new: str) -> str:
        """A secret's link keeps its old words: any text can yet be published, or sent to the display."""

        def relinked(title: str, words: str) -> tuple[str, str]:
            subject = directory.find(title)
            if not subject or subject.id != self.subject:
                return title, words
            return new, words or ("" if self.is_known and new != str(subject.id) else subject.name)

        return markup.with_links(text, relinked)
