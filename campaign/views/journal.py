from typing import Any
from uuid import UUID, uuid5

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.access import seat_in
from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.folding import fold
from campaign.forms import posted
from campaign.journal.forms import ArticleForm
from campaign.journal.reading import Reader
from campaign.journal.writing import write
from campaign.models import Article, Seat, Showing
from campaign.models.journal import MAX_TITLE
from campaign.views.live_page import frame, go_to, live_page
from campaign.views.previews import preview_frame, reader_in

JOURNAL_PAGE = 48
_SHELVES = {
    Article.Kind.PERSON: "People",
    Article.Kind.PLACE: "Places",
    Article.Kind.QUEST: "Quests",
    Article.Kind.HANDOUT: "Handouts",
    Article.Kind.NOTE: "Notes",
    Article.Kind.RECAP: "Recaps",
}


def journal(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, reader = reader_in(request, campaign_id)
    kind = _kind_asked_for(request)

    def context() -> dict[str, Any]:
        articles = reader.articles.defer("words", "gm_words", "gm_text").reverse()
        if kind:
            articles = articles.filter(kind=kind)
        if kind and kind != Article.Kind.RECAP:
            articles = articles.order_by("done", Lower("title"), "created")
        page = Paginator(articles, JOURNAL_PAGE).get_page(request.GET.get("page"))
        shelf = {"kind": kind, "shelves": _SHELVES, "page": page, "headings": reader.headings(page)}
        return preview_frame(seat, reader) | shelf

    return live_page(request, seat, "campaign/journal/index.html", context)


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
        messages.info(request, "The entry is removed. The GM can undo that in the log.")
        return go_to(request, reverse("journal", args=[campaign_id]))
    return response


def _article_context(reader: Reader, found: Article) -> dict[str, Any]:
    context: dict[str, Any] = {"article": reader.read(found), "backlinks": reader.backlinks(found)}
    if reader.viewer.is_gm:
        context["readers"] = found.readers.all()
        context["showings"] = found.showings.filter(archived=0).select_related("seat")
    return context


@never_cache
def edit_article(request: HttpRequest, campaign_id: UUID, article_id: UUID | None = None) -> HttpResponse:
    seat = seat_in(request.user, campaign_id)
    reader = Reader(seat)
    if article_id and request.POST and not reader.articles.filter(pk=article_id).exists():
        return _rescue(request, seat, reader)
    if article_id:
        edited = reader.find(article_id)
    else:
        title, kind = request.GET.get("title", "")[:MAX_TITLE], _kind_asked_for(request) or Article.Kind.NOTE
        edited = Article(campaign=seat.campaign, author=seat, title=title, kind=kind)
    if seat.is_display or not reader.may_edit(edited):
        raise PermissionDenied("Only its author or the GM can edit this entry.")
    form = ArticleForm(posted(request), request.FILES or None, reader, edited, is_new=not article_id)
    if form.is_valid():
        try:
            return _save(request, reader, edited, form, is_new=not article_id)
        except Refused as refusal:
            form.add_error(refusal.field, str(refusal))
    back = edited.get_absolute_url() if article_id else reverse("journal", args=[campaign_id])
    context = {"form": form, "is_new": not article_id, "back": back, "lost_files": bool(request.FILES)}
    return render(request, "campaign/journal/editor.html", frame(seat) | context)


def _rescue(request: HttpRequest, seat: Seat, reader: Reader) -> HttpResponse:
    """The entry was removed or closed while its form was open. What was typed can become a new one."""
    blank = Article(campaign=seat.campaign, author=seat)
    form = ArticleForm(None, None, reader, blank, is_new=True)
    form.initial.update({name: request.POST.get(name, "") for name in ("title", "text", "gm_text")})
    context = {
        "form": form,
        "is_new": True,
        "rescued": True,
        "back": reverse("journal", args=[seat.campaign_id]),
    }
    return render(request, "campaign/journal/editor.html", frame(seat) | context, status=404)


def _save(
    request: HttpRequest, reader: Reader, edited: Article, form: ArticleForm, *, is_new: bool
) -> HttpResponse:
    if is_new:
        # Derived, so that a form can't name somebody else's article.
        edited.pk = uuid5(reader.viewer.pk, str(form.cleaned_data["draft"]))
    old_title = fold(edited.title)
    for remark in write(reader.viewer, edited, form.cleaned_data["was"], form.version, form.picture_changes):
        messages.info(request, remark)
    renamed = not is_new and old_title != fold(form.cleaned_data["title"])
    if renamed and (linking := reader.backlinks(edited)):
        titles = ", ".join(heading.title for heading in linking[:10])
        messages.info(request, f"These still link to its old title, “{edited.title}”: {titles}.")
    return redirect(edited)


@require_POST
def put_away(request: HttpRequest, campaign_id: UUID, article_id: UUID) -> HttpResponse:
    """A player closes a handout that was pushed to their phone."""
    seat = seat_in(request.user, campaign_id)
    with editing(campaign_id, public=False):
        Showing.objects.filter(seat=seat, article=article_id).update(seen=True)
    return HttpResponse(status=204)


def _kind_asked_for(request: HttpRequest) -> str:
    kind = request.GET.get("kind", "")
    return kind if kind in Article.Kind.values else ""
