"""A link's card, and suggestions for one that is being typed."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import seat_in
from campaign.journal.directory import EVERY_KIND
from campaign.journal.subjects import ENTRY, LINKABLE, Subject
from campaign.journal.visibility import Reader
from campaign.log.messages import term
from campaign.search.query import MAX_QUERY
from campaign.views.live_page import frame
from campaign.views.previews import reader_in


def card_context(reader: Reader, subject: Subject) -> dict[str, Any]:
    shown = {"subject": subject, "address": reader.address_of(subject)}
    if subject.kind == ENTRY:
        (heading,) = reader.headings([reader.find(subject.id)])
        return shown | {"card": "campaign/journal/entry_card.html", "heading": heading}
    kind = LINKABLE[subject.kind]
    return shown | {"card": kind.card} | kind.facts(reader.viewer, subject.id)


@require_safe
@never_cache
def card(request: HttpRequest, campaign_id: UUID, subject_id: UUID) -> HttpResponse:
    _, reader = reader_in(request, campaign_id)
    if not (subject := reader.directory.find(str(subject_id))):
        raise Http404
    return render(request, "campaign/journal/card.html", frame(reader.viewer) | card_context(reader, subject))


@require_safe
@never_cache
def suggestions(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    directory = Reader(seat_in(request.user, campaign_id)).directory
    kinds = [
        kind for kind in dict.fromkeys(request.GET.get("kinds", "").split()) if kind in EVERY_KIND
    ] or EVERY_KIND
    found = [
        {"name": one.name, "kind": term(directory.kind_of(one)), "title": directory.spelling(one, kinds)}
        for one in directory.suggest(request.GET.get("q", "")[:MAX_QUERY], kinds)
    ]
    return JsonResponse({"suggestions": found})
