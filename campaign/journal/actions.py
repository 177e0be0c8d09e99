"""What is done with an article in front of the table, and so belongs in the log."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused
from campaign.journal.visibility import Reader
from campaign.models import Article, Seat, Showing
from rules.messages import Message, msg


class ArticleInput(Input):
    article = Id()


class QuestInput(ArticleInput):
    done = serializers.BooleanField()


@action("show_handout", ArticleInput)
def show_handout(act: Act, article: UUID) -> None:
    """Push it to its readers' phones. One that was the GM's alone is first opened to everyone."""
    handout = find_article(act, article)
    if handout.audience == Article.Audience.GM:
        _share(act, handout)
    _take_down(act, handout)
    seats: list[Seat | None] = [*handout.readers.all()]
    if handout.audience == Article.Audience.ALL:
        seats = [*act.campaign.seats.filter(role=Seat.Role.PLAYER), None]
        clear_the_display(act)
    act.ledger.create(*(Showing(article=handout, seat=seat) for seat in seats))
    _tell(act, handout, msg("The GM shows “{title}”", title=str(handout)))


@action("hide_handout", ArticleInput)
def hide_handout(act: Act, article: UUID) -> None:
    handout = find_article(act, article)
    _take_down(act, handout)
    act.title(msg("“{title}” is taken off the screens", title=str(handout)))
    act.stirs_table = True


@action("publish", ArticleInput)
def publish(act: Act, article: UUID) -> None:
    published = find_article(act, article)
    if published.audience == Article.Audience.ALL:
        raise Conflict(_("Everyone can read “%(title)s” already.") % {"title": published}, "article")
    _share(act, published)
    _tell(act, published, msg("“{title}” is in the journal", title=str(published)))


@action("finish_quest", QuestInput)
def finish_quest(act: Act, article: UUID, done: bool) -> None:
    quest = find_article(act, article)
    if quest.kind != Article.Kind.QUEST:
        raise Refused(_("“%(title)s” is not a quest.") % {"title": quest}, "article")
    act.ledger.set(quest, "done", done, quest.title)
    if done:
        _tell(act, quest, msg("The quest “{title}” is done", title=str(quest)))
    else:
        _tell(act, quest, msg("The quest “{title}” is open again", title=str(quest)))


@action("remove_article", ArticleInput, for_players=True)
def remove_article(act: Act, article: UUID) -> None:
    removed = find_article(act, article)
    if not Reader(act.seat).may_manage(removed):
        raise PermissionDenied(_("Only its author or the GM can remove an entry."))
    act.ledger.archive(removed)
    act.title(msg("“{title}” is removed from the journal", title=str(removed)))
    act.stirs_table = removed.audience != Article.Audience.GM


def find_article(act: Act, article_id: UUID) -> Article:
    if article := Reader(act.seat).articles.filter(pk=article_id).first():
        return article
    raise Refused(_("The journal has no such entry."), "article")


def clear_the_display(act: Act) -> None:
    for earlier in Showing.objects.unarchived().filter(article__campaign=act.campaign, seat=None):
        act.ledger.archive(earlier)


def _share(act: Act, article: Article) -> None:
    act.ledger.set(article, "audience", Article.Audience.ALL.value, article.title)


def _take_down(act: Act, article: Article) -> None:
    for showing in article.showings.unarchived():
        act.ledger.archive(showing)


def _tell(act: Act, article: Article, title: Message) -> None:
    """The players' log is the same for all of them, so it names only what all of them can read."""
    act.title(title, title if article.audience == Article.Audience.ALL else None)
    act.entry.reveals = True
    act.stirs_table = article.audience != Article.Audience.GM
