from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.adventures.chapters import chapters_of, children_of, inside
from campaign.journal.subjects import ENTRY
from campaign.journal.visibility import Reader
from campaign.models import Article
from campaign.models.journal import tags_in
from campaign.search.words import fold
from campaign.views.links import card_context
from campaign.views.live_page import go_to, live_page
from campaign.views.previews import preview_frame, reader_in
from rules.actors.attitudes import Attitude

JOURNAL_PAGE = 48
_MAX_CHILDREN = 200  # On their parent's page. The filter lists them all.
_TABS = {
    Article.Kind.PERSON: _("People"),
    Article.Kind.PLACE: _("Places"),
    Article.Kind.QUEST: _("Quests"),
    Article.Kind.HANDOUT: _("Handouts"),
    Article.Kind.NOTE: _("Notes"),
    Article.Kind.RECAP: _("Recaps"),
}
_GMS_TABS = {
    Article.Kind.ADVENTURE: _("Adventures"),
    Article.Kind.TABLE: pgettext_lazy("random ones", "Tables"),
}


def journal(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, reader = reader_in(request, campaign_id)
    kind = kind_asked_for(request)

    def context() -> dict[str, Any]:
        articles, filters = reader.articles.defer("words", "gm_words", "gm_text"), dict[str, Any]()
        if reader.viewer.is_gm:
            articles, filters = _filtered(request, reader, articles)
        ids = _in_order(articles.filter(kind=kind) if kind else articles, kind)
        page: Page[Any] = Paginator(ids, JOURNAL_PAGE).get_page(request.GET.get("page"))
        by_id = articles.in_bulk(list(page))
        page.object_list = [by_id[pk] for pk in page if pk in by_id]
        tabs = {**_TABS, **(_GMS_TABS if reader.viewer.is_gm else {})}
        tab = {"kind": kind, "tabs": tabs, "page": page, "headings": reader.headings(page)}
        return preview_frame(seat, reader) | tab | filters

    return live_page(request, seat, "campaign/journal/index.html", context)


def _in_order(articles: QuerySet[Article], kind: str) -> list[UUID]:
    """Sorted here, since SQLite would put Äxte after Zwerge."""
    if not kind or kind == Article.Kind.RECAP:
        return list(articles.reverse().values_list("pk", flat=True))
    rows = articles.values_list("done", "title", "pk")
    is_quest = kind == Article.Kind.QUEST
    return [row[2] for row in sorted(rows, key=lambda row: (is_quest and row[0], fold(row[1])))]


def _filtered(
    request: HttpRequest, reader: Reader, articles: QuerySet[Article]
) -> tuple[QuerySet[Article], dict[str, Any]]:
    tagged = {
        typed: tags_in(typed) for typed in articles.order_by().values_list("tags", flat=True).distinct()
    }
    if tag := request.GET.get("tag", ""):
        articles = articles.filter(tags__in=[typed for typed, tags in tagged.items() if tag in tags])
    if parent := reader.directory.find(request.GET.get("inside", ""), [ENTRY]):
        articles = articles.filter(pk__in=inside(reader.viewer.campaign, parent.id))
    parents = reader.articles.filter(pk__in=reader.articles.values("parent"))
    return articles, {
        "tag": tag,
        "tags": sorted({tag for tags in tagged.values() for tag in tags}),
        "parent": parent,
        "parents": sorted(parents.values_list("pk", "title"), key=lambda row: fold(row[1])),
    }


def article(request: HttpRequest, campaign_id: UUID, article_id: UUID) -> HttpResponse:
    seat, reader = reader_in(request, campaign_id)
    is_there = reader.articles.filter(pk=article_id).exists
    if not is_there() and not reader.previewing:
        raise Http404

    def context() -> dict[str, Any]:
        found = reader.articles.filter(pk=article_id).first()
        return preview_frame(seat, reader) | (_article_context(reader, found) if found else {})

    response = live_page(request, seat, "campaign/journal/article.html", context)
    if request.method == "POST" and not is_there():
        messages.info(request, _("The entry is removed. The GM can undo that in the log."))
        return go_to(request, reverse("journal", args=[campaign_id]))
    return response


def _article_context(reader: Reader, found: Article) -> dict[str, Any]:
    context: dict[str, Any] = {"article": reader.read(found), "backlinks": reader.backlinks(found)}
    if reader.viewer.is_gm:
        context["readers"] = found.readers.all()
        context["showings"] = found.showings.unarchived().select_related("seat")
        context |= _relatives(reader, found) | (
            _person(reader, found) if found.kind == Article.Kind.PERSON else {}
        )
    return context


def _relatives(reader: Reader, found: Article) -> dict[str, Any]:
    children = children_of(found).only("title", "kind", "done", "campaign", "parent")
    parent = reader.articles.filter(children=found).first()
    is_chapter = parent and found.kind == Article.Kind.CHAPTER
    siblings = list(chapters_of(parent)) if parent and is_chapter else [found]
    at = siblings.index(found)
    chapters = (
        children.filter(kind=Article.Kind.CHAPTER)
        if found.kind == Article.Kind.ADVENTURE
        else children.none()
    )
    return {
        "parent": parent,
        "number": at + 1 if is_chapter else None,
        "next": next(iter(siblings[at + 1 :]), None),
        "chapters": chapters,
        "children": children.exclude(pk__in=chapters)[:_MAX_CHILDREN],
    }


def _person(reader: Reader, found: Article) -> dict[str, Any]:
    subject = reader.directory.find(str(found.figures)) if found.figures else None
    has_its_own = subject and subject.kind == "character"
    attitudes = [] if has_its_own else sorted(Attitude, reverse=True)
    return {"attitude": found.attitude, "attitudes": attitudes} | (
        card_context(reader, subject) if subject else {}
    )


def kind_asked_for(request: HttpRequest) -> str:
    kind = request.GET.get("kind", "")
    return kind if kind in Article.Kind.values else ""
