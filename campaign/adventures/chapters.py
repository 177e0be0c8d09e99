"""Entries inside entries, and an adventure's chapters. All of it is the GM's alone."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Max, QuerySet

from campaign.cache.values import cached
from campaign.models import Article, Campaign


@dataclass(frozen=True)
class Progress:
    adventure: Article
    chapter: Article  # The first that isn't ticked off.
    number: int
    count: int


def children_of(article: Article) -> QuerySet[Article]:
    return article.children.unarchived().order_by("position", "created")


def chapters_of(adventure: Article) -> QuerySet[Article]:
    return children_of(adventure).filter(kind=Article.Kind.CHAPTER)


def last_place_in(parent: UUID) -> int:
    last: int = Article.objects.filter(parent=parent).aggregate(last=Max("position", default=0))["last"]
    return last + 1


def inside(campaign: Campaign, article_id: UUID) -> set[UUID]:
    """At any depth."""
    children = defaultdict(list)
    for pk, parent in campaign.articles.unarchived().exclude(parent=None).values_list("pk", "parent"):
        children[parent].append(pk)
    found, waiting = set[UUID](), [article_id]
    while waiting:
        found.update(fresh := children.pop(waiting.pop(), []))
        waiting += fresh
    return found


@cached
def present_chapter(campaign: Campaign) -> Progress | None:
    """Of the adventure that the GM chose, or else of the oldest that has one left."""
    open_chapters = campaign.articles.unarchived("", "parent").filter(
        kind=Article.Kind.CHAPTER, done=False, parent__kind=Article.Kind.ADVENTURE
    )
    begun = campaign.articles.filter(pk__in=open_chapters.values("parent")).only("title", "campaign")
    if not (adventure := min(begun, key=lambda one: one.pk != campaign.adventure, default=None)):
        return None
    chapters = list(chapters_of(adventure).only("title", "campaign", "done", "parent"))
    at = next((at for at, chapter in enumerate(chapters) if not chapter.done), 0)
    return Progress(adventure, chapters[at], at + 1, len(chapters)) if chapters else None
