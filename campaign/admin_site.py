"""The admin is the GM's workshop. It shows only the campaigns that they run."""

from contextlib import nullcontext
from functools import wraps
from typing import Any, TypeVar

from django.contrib import admin
from django.db import transaction
from django.db.models import ForeignKey, Model, QuerySet
from django.forms import ModelChoiceField, ModelForm
from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy

from campaign.access import campaigns_run_by, may_use_the_admin, seats_of
from campaign.cache.stamps import WRITTEN, changing, revise, tables
from campaign.models import Campaign, Seat
from campaign.submissions.stale import MergingForm

Owned = TypeVar("Owned", bound=Model)
_FILTER = "campaign__id__exact"


def _gm_seats(request: HttpRequest) -> QuerySet[Seat]:
    return seats_of(request.user).filter(role=Seat.Role.GM).order_by("-campaign__created")


def _named_seat(request: HttpRequest) -> Seat | None:
    """The admin spans campaigns. A page belongs to that of its row, or else to the one in its address."""
    named = request.get_full_path()
    if (match := request.resolver_match) and "object_id" in match.kwargs:
        model_admin = match.func.model_admin  # type: ignore[attr-defined]
        if row := model_admin.get_object(request, match.kwargs["object_id"]):
            named = str(row.campaign_id)
    return next((seat for seat in _gm_seats(request) if str(seat.campaign_id) in named), None)


def seat_for(request: HttpRequest) -> Seat | None:
    return _named_seat(request) or _gm_seats(request).first()


class Workshop(admin.AdminSite):
    site_header = site_title = "Kaer"
    index_title = gettext_lazy("Workshop")
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return may_use_the_admin(request.user)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def revising(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            with transaction.atomic() if request.method == "POST" else nullcontext():
                with tables(WRITTEN) as written:
                    response = view(request, *args, **kwargs)
                if written:  # Only a change to one row takes its campaign's lock.
                    revise(campaigns_run_by(request.user))
            return response

        return super().admin_view(revising, cacheable)

    def get_urls(self) -> list[Any]:
        # "View on site" looks up any row of any campaign by its id, and no picker uses autocomplete.
        unwanted = ("view_on_site", "autocomplete")
        return [url for url in super().get_urls() if getattr(url, "name", None) not in unwanted]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """The seat gives the page its campaign's navigation."""
        seat = seat_for(request)
        return super().each_context(request) | {"seat": seat, "campaign": seat and seat.campaign}


workshop = Workshop(name="admin")


class OpenToGMs:
    """Django's model permissions are not used: a GM may do anything within their own campaigns."""

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_use_the_admin(request.user)

    has_view_permission = has_add_permission = has_module_permission
    has_change_permission = has_delete_permission = has_module_permission


class OwnCampaigns(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(campaigns_run_by(request.user).values_list("pk", "name"))


class WorkshopForm(MergingForm, ModelForm[Any]):
    pass


class CampaignAdmin(OpenToGMs, admin.ModelAdmin[Owned]):
    """For a model with a `campaign`."""

    form = WorkshopForm
    save_as = True
    view_on_site = False
    show_facets = admin.ShowFacets.NEVER

    def get_list_display(self, request: HttpRequest) -> Any:
        columns = super().get_list_display(request)
        return [name for name in columns if name != "campaign" or _FILTER not in request.GET]

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """Saving leads back to the same campaign's list, also from the catalogue or a search."""
        kept = super().get_preserved_filters(request)
        if not kept and (seat := _named_seat(request)):
            return urlencode({"_changelist_filters": f"{_FILTER}={seat.campaign_id}"})
        return kept

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        seat = _named_seat(request)
        with changing(seat.campaign_id) if seat and request.method == "POST" else nullcontext():
            return super().change_view(request, object_id, *args, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Owned]:
        return super().get_queryset(request).filter(campaign__in=campaigns_run_by(request.user))

    def formfield_for_foreignkey(
        self, db_field: ForeignKey[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> ModelChoiceField[Any] | None:
        if db_field.related_model is Campaign:
            own = campaigns_run_by(request.user)
            kwargs |= {"queryset": own, "required": True, "empty_label": None}
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Coming from one campaign's list, a new row belongs to that campaign."""
        filters = QueryDict(request.GET.get("_changelist_filters"))
        return {
            "campaign": filters.get(_FILTER),
            **super().get_changeform_initial_data(request),
        }
