from typing import cast

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.models import Campaign, GMInvitation, Seat, User


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


class AccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}


class OwnerForm(AccountForm):
    def save(self, commit: bool = True) -> User:
        self.instance.is_superuser = self.instance.is_staff = True
        return super().save(commit)


class GMInvitationForm(forms.ModelForm[GMInvitation]):
    class Meta:
        model = GMInvitation
        fields = ["name"]


class CampaignForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["name", "ruleset"]


class SeatForm(forms.ModelForm[Seat]):
    role = forms.ChoiceField(label=gettext_lazy("Role"))

    class Meta:
        model = Seat
        fields = ["name", "role"]
        widgets = {"name": forms.TextInput({"pattern": r".*\S.*"})}

    def __init__(self, data: QueryDict | None, by: Seat) -> None:
        super().__init__(data, instance=Seat(campaign=by.campaign))
        roles = [choice for choice in Seat.Role.choices if choice[0] != Seat.Role.GM]
        cast(forms.ChoiceField, self.fields["role"]).choices = (
            roles + [(Seat.Role.GM, _("Second GM"))] * by.is_first_gm
        )

    def save(self, commit: bool = True) -> Seat:
        self.instance.is_second_gm = self.instance.is_gm
        return super().save(commit)
