"""The GM's form for a thread item and its ranks."""

from itertools import groupby, pairwise
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.models import Campaign
from characters.editing import MAX_ROWS, save_changed, strike_out
from characters.forms import RowForm
from characters.models import Character, ThreadItem, ThreadRank, Weapon
from rules.limits import MAX_RANK

_RANK_FIELDS = ("price", "applies_to", "test_name", "amount", "key_knowledge", "description")


class ItemForm(RowForm):
    remove = forms.BooleanField(label="Take it off the sheet", required=False)

    class Meta(RowForm.Meta):
        model = ThreadItem
        fields = ["name", "weapon", "woven"]
        labels = {"woven": "Ranks woven so far"}


class ItemEditor:
    def __init__(self, campaign: Campaign, data: QueryDict | None, character: Character, item: ThreadItem):
        self.item = item
        self.form = ItemForm(data, instance=item, campaign=campaign)
        weapon: Any = self.form.fields["weapon"]
        weapon.queryset = Weapon.objects.filter(character=character, archived=0)
        if item._state.adding:
            del self.form.fields["remove"]
        ranks = ThreadRank.objects.filter(item=item.pk)
        formset: Any = forms.modelformset_factory(
            ThreadRank,
            RowForm,
            fields=_RANK_FIELDS,
            labels={"applies_to": "Bonus to", "description": "Other powers"},
            extra=int(item._state.adding),
            can_delete=True,
            max_num=MAX_ROWS,
            validate_max=True,
        )
        shown = ranks if data else ranks.filter(archived=0)
        self.ranks = formset(data, queryset=shown, prefix="rank", form_kwargs={"campaign": campaign})
        for above, form in pairwise(self.ranks.initial_forms):
            if form.instance.rank == above.instance.rank:
                form.fields["price"].widget.attrs["data-same-rank"] = True

    def _kept(self) -> list[list[Any]]:
        """The rows of each rank. An import gives a rank one row for each of its bonuses."""
        filled = (form for form in self.ranks if form.has_changed() or not form.instance._state.adding)
        kept = (form for form in filled if not form.cleaned_data.get("DELETE"))
        return [list(rows) for _, rows in groupby(kept, lambda form: form.instance.rank or form.prefix)]

    def is_valid(self) -> bool:
        if not all([self.form.is_valid(), self.ranks.is_valid()]):
            return False
        if self.item.woven > (count := len(self._kept())):
            self.form.add_error("woven", f"The item has {count} rank{'s' * (count != 1)}.")
        if count > MAX_RANK:
            self.form.add_error("name", f"An item has at most {MAX_RANK} ranks.")
        return not self.form.errors

    def save(self) -> None:
        save_changed(self.item, self.form.changed_data)
        if self.form.cleaned_data.get("remove"):
            strike_out(self.item)
        for form in self.ranks.deleted_forms:
            if not form.instance._state.adding:
                strike_out(form.instance)
        # Ranks are numbered by their order, so there can be no gap that a thread could never cross.
        for number, rows in enumerate(self._kept(), 1):
            for form in rows:
                form.instance.item, form.instance.rank = self.item, number
                save_changed(form.instance, [*form.changed_data, "rank"])
