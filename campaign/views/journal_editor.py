"""Writing a journal entry, and going back to what it said before."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_seat_in, seat_in
from campaign.cache.stamps import changing
from campaign.errors import Refused
from campaign.forms import posted
from campaign.journal.forms import ArticleForm, UploadsForm
from campaign.journal.history import WRITTEN
from campaign.journal.services import restore
from campaign.journal.subjects import ENTRY
from campaign.journal.visibility import Reader
from campaign.models import Article
from campaign.models.journal import MAX_TITLE
from campaign.views.journal import kind_asked_for
from campaign.views.live_page import frame

HISTORY_PAGE = 10


@never_cache
def edit_article(request: HttpRequest, campaign_id: UUID, article_id: UUID | None = None) -> HttpResponse:
    reader = Reader(seat_in(request.user, campaign_id))
    if article_id and request.POST and not _is_open_to(reader, article_id):
        return _rescue(request, reader, article_id)
    edited = _edited(request, reader, article_id)
    if reader.viewer.is_display or not reader.may_edit(edited):
        raise PermissionDenied(_("Only its author or the GM can edit this entry."))
    uploads = UploadsForm(posted(request), request.FILES or None, reader.viewer)
    form = ArticleForm(posted(request), reader, edited)
    if uploads.is_valid():
        try:
            with changing(campaign_id):
                form = ArticleForm(request.POST, reader, _edited(request, reader, article_id))
                if form.is_valid():
                    return _save(request, form, uploads)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return _editor(request, form, uploads)


def _is_open_to(reader: Reader, article_id: UUID) -> bool:
    return any(map(reader.may_edit, reader.articles.filter(pk=article_id)))


def _edited(request: HttpRequest, reader: Reader, article_id: UUID | None) -> Article:
    if article_id:
        return reader.find(article_id)
    title, kind = request.GET.get("title", "")[:MAX_TITLE], kind_asked_for(request) or Article.Kind.NOTE
    new = Article(campaign=reader.viewer.campaign, author=reader.viewer, title=title, kind=kind)
    if reader.viewer.is_gm and (parent := reader.directory.find(request.GET.get("inside", ""), [ENTRY])):
        new.parent_id = parent.id
    return new


def _editor(request: HttpRequest, form: ArticleForm, uploads: UploadsForm, status: int = 200) -> HttpResponse:
    seat = form.reader.viewer
    context = {
        "form": form,
        "uploads": uploads,
        "back": reverse("journal", args=[seat.campaign_id])
        if form.is_new
        else form.article.get_absolute_url(),
        "lost_files": bool(request.FILES),
        "rescued": status != 200,
    }
    response = render(request, "campaign/journal/editor.html", frame(seat) | context, status=status)
    response["Kaer-Form"] = "true"  # Whatever its status, this page has the form: see static/js/forms.js.
    return response


def _rescue(request: HttpRequest, reader: Reader, article_id: UUID) -> HttpResponse:
    """The entry was removed or closed while its form was open. What was typed can become a new one."""
    form = ArticleForm(None, reader, _edited(request, reader, None))
    form.initial.update({name: request.POST.get(name, "") for name in WRITTEN})
    status = 403 if reader.articles.filter(pk=article_id).exists() else 404
    return _editor(request, form, UploadsForm(None, None, reader.viewer), status)


def _save(request: HttpRequest, form: ArticleForm, uploads: UploadsForm) -> HttpResponse:
    for remark in form.save(uploads):
        messages.info(request, remark)
    return redirect(form.article)


@require_safe
@never_cache
def article_history(request: HttpRequest, campaign_id: UUID, article_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    article = Reader(gm).find(article_id)
    page = Paginator(article.versions.reverse(), HISTORY_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaign/journal/history.html", frame(gm) | {"article": article, "page": page})


@require_POST
def restore_article(request: HttpRequest, campaign_id: UUID, article_id: UUID, number: int) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    with changing(campaign_id):
        version = get_object_or_404(Reader(gm).find(article_id).versions, number=number)
        for remark in [
            _("%(version)s is back. What it replaced is in the history.") % {"version": version},
            *restore(gm, version),
        ]:
            messages.info(request, remark)
    return redirect(version.article)
