"""Correcting the catalogue and adding to it, for one campaign."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.utils import NestedObjects
from django.core.exceptions import ValidationError
from django.db import router
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.admin_site import CampaignAdmin, OwnCampaigns, WorkshopForm, seat_for, workshop
from campaign.language.names import every_name
from campaign.search.words import has_words
from characters.models import Ability, ArmorType, Character, Discipline, GearType, Race, WeaponType
from characters.models.listed import Listed
from characters.models.sheets import OnSheet

Row = TypeVar("Row", bound=Listed)
_SOURCE: tuple[Any, dict[str, list[str]]] = (_("Your source"), {"fields": ["confirmed", "page", "notes"]})


class ListedForm(WorkshopForm):
    def clean(self) -> dict[str, Any] | None:
        for name in {"campaign", "kind"} & set(self.changed_data):
            if not self.instance._state.adding:
                self.add_error(
                    name, gettext("Sheets and creatures rely on this. Use “Save as new” for a copy.")
                )
        return super().clean()


def _holder(row: Any) -> str:
    if isinstance(row, Character):
        if row.body.archived:
            return gettext("%(hero)s, a deleted hero, is of this race") % {"hero": row}
        return gettext("%(hero)s is of this race") % {"hero": row}
    words, holder = gettext("%(holder)s has %(row)s"), getattr(row, "creature", row._meta.verbose_name)
    if isinstance(row, OnSheet):
        holder = row.character
        if row.archived or row.character.body.archived:
            words = gettext("%(holder)s had %(row)s, which an undo can bring back")
    return words % {"holder": holder, "row": row}


class ListedAdmin(CampaignAdmin[Row]):
    form = ListedForm
    change_form_template = "admin/listed_form.html"
    delete_confirmation_template = "admin/listed_deletion.html"
    list_display = ["name", "summary", "page", "campaign"]
    list_filter = [("campaign", OwnCampaigns)]
    search_fields = ["name", "notes"]

    @admin.display(description=_("summary"))
    def summary(self, row: Any) -> str:
        return str(row.summary)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        rows = queryset.values_list("pk", *self.search_fields)
        found = (pk for pk, name, notes in rows if has_words(f"{every_name(name)} {notes}", search_term))
        return queryset.filter(pk__in=list(found)) if search_term else queryset, False

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        own = [name for name in self.get_fields(request, obj) if name not in _SOURCE[1]["fields"]]
        return [(None, {"fields": own}), _SOURCE]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django names the rows in the way, such as “Climbing 3”, and not whose they are."""
        deleted, counts, permissions, _ = super().get_deleted_objects(objs, request)
        collector = NestedObjects(router.db_for_write(self.model))
        collector.collect(objs)
        return deleted, counts, permissions, sorted(set(map(_holder, collector.protected)))

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """`?like=` starts from a shipped row. Saved under the same name, it is a correction."""
        initial = super().get_changeform_initial_data(request)
        try:
            pattern = self.model._default_manager.get(campaign=None, pk=request.GET.get("like", ""))
        except (self.model.DoesNotExist, ValidationError):
            return initial
        return model_to_dict(pattern) | initial


workshop.register([Race, Discipline, WeaponType, ArmorType, GearType], ListedAdmin)


@admin.register(Ability, site=workshop)
class AbilityAdmin(ListedAdmin[Ability]):
    list_display = ["name", "kind", "summary", "page", "campaign"]
    list_filter = [("campaign", OwnCampaigns), "kind"]

    # The list and deleting are the admin's. Writing is the editor's.
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        seat = seat_for(request)
        return redirect("new_ability", seat.campaign_id) if seat else redirect("home")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (row := self.get_object(request, object_id)):
            raise Http404
        return redirect("edit_ability", row.campaign_id, row.pk)
