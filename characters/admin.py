from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.forms import ModelForm, model_to_dict
from django.http import HttpRequest

from campaign.admin_site import CampaignAdmin, OwnCampaigns, workshop
from characters.models import Ability


class AbilityForm(ModelForm[Ability]):
    def clean_kind(self) -> str:
        return str(self._unchanged("kind", "Sheets and creatures rely on its kind."))

    def clean_campaign(self) -> Any:
        return self._unchanged("campaign", "It belongs to its campaign.")

    def _unchanged(self, name: str, why: str) -> Any:
        if not self.instance._state.adding and name in self.changed_data:
            raise ValidationError(f"{why} Use “Save as new” for a copy.")
        return self.cleaned_data[name]


@admin.register(Ability, site=workshop)
class AbilityAdmin(CampaignAdmin[Ability]):
    form = AbilityForm
    change_list_template = "admin/ability_list.html"
    list_display = ["name", "kind", "summary", "campaign"]
    list_filter = [("campaign", OwnCampaigns), "kind"]
    search_fields = ["name"]
    fieldsets = [
        (None, {"fields": [("name", "kind"), "campaign", "attribute", "circle", "takes_action"]}),
        ("The roll", {"fields": ["aim", ("against", "difficulty")]}),
        (
            "On a success",
            {
                "fields": [
                    "does",
                    "amount",
                    ("applies_to", "test_name"),
                    "rounds",
                    "once",
                    "resisted",
                    "outcome",
                ]
            },
        ),
        ("Spells only", {"fields": [("threads", "weaving_difficulty", "reattuning_difficulty")]}),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().changelist_view(request, {"shipped": Ability.objects.filter(campaign=None)})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        initial = super().get_changeform_initial_data(request)
        try:
            pattern = Ability.objects.get(campaign=None, pk=request.GET.get("like", ""))
        except (Ability.DoesNotExist, ValidationError):
            return initial
        return model_to_dict(pattern) | initial | {"name": ""}
