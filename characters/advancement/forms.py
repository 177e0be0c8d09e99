"""The GM's form for a thread item and its ranks."""

from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy, ngettext

from campaign.language.names import named
from campaign.models import Seat
from characters.models import Character, ThreadItem, ThreadRank, Weapon
from characters.sheets.forms import RowForm, rows_formset
from characters.sheets.services import save_changed, strike_out
from rules.limits import MAX_RANK

_RANK_FIELDS = ("price", "applies_to", "test_name", "amount", "key_knowledge", "description")


class ItemForm(RowForm):
    remove = forms.BooleanField(label=gettext_lazy("Take it off the sheet"), required=False)

    class Meta(RowForm.Meta):
        model = ThreadItem
        fields = ["name", "weapon", "woven"]
        labels = {"woven": gettext_lazy("Ranks woven so far")}


class ItemEditor:
    def __init__(self, by: Seat, data: QueryDict | None, character: Character, item: ThreadItem):
        self.item, self.woven_before = item, item.woven
        self.form = ItemForm(data, instance=item, by=by, character=character)
        weapon: Any = self.form.fields["weapon"]
        # Without the weapon that has gone, saving would spread its bonuses to every attack.
        weapon.queryset = Weapon.objects.filter(Q(archived=0) | Q(pk=item.weapon_id), character=character)
        gone = gettext("%(weapon)s (off the sheet)")
        weapon.label_from_instance = lambda row: gone % {"weapon": named(row)} if row.archived else named(row)
        if item._state.adding:
            del self.form.fields["remove"]
        formset = rows_formset(
            ThreadRank,
            _RANK_FIELDS,
            labels={"applies_to": gettext("Bonus to"), "description": gettext("Other powers")},
            extra=int(item._state.adding),
        )
        self.ranks = formset(
            data,
            queryset=ThreadRank.objects.unarchived().filter(item=item.pk),
            prefix="rank",
            form_kwargs={"by": by, "character": character},
        )
        for above, form in pairwise(self.ranks.initial_forms):
            if form.instance.rank and form.instance.rank == above.instance.rank:
                form.fields["price"].widget.attrs["data-same-rank"] = True

    @cached_property
    def _deleted(self) -> list[ThreadRank]:
        return [form.instance for form in self.ranks.deleted_forms if not form.is_new]

    @cached_property
    def _kept(self) -> list[list[ThreadRank]]:
        """The rows of each rank, with any that another page has added. An imported rank can have several."""
        stored = (row for row in self.ranks.get_queryset() if row not in self._deleted)
        added = (form for form in self.ranks if form.is_new and form not in self.ranks.deleted_forms)
        return [
            *(list(rows) for _, rows in groupby(stored, lambda row: row.rank)),
            *([form.instance] for form in added if form.has_changed()),
        ]

    def is_valid(self) -> bool:
        if not all([self.form.is_valid(), self.ranks.is_valid()]):
            return False
        if "woven" not in self.form.changed_data:
            # The thread stays in the ranks that it was woven into, whatever their numbers become.
            self.item.woven = sum(0 < (rows[0].rank or 0) <= self.woven_before for rows in self._kept)
        if self.item.woven > (count := len(self._kept)):
            has = ngettext("The item has %(count)d rank.", "The item has %(count)d ranks.", count)
            self.form.add_error("woven", has % {"count": count})
        if count > MAX_RANK:
            self.form.add_error("name", gettext("An item has at most %(most)d ranks.") % {"most": MAX_RANK})
        return not self.form.errors

    def save(self) -> None:
        save_changed(self.item, [*self.form.changed_data, "woven"])
        if self.form.cleaned_data.get("remove"):
            strike_out(self.item)
        # Ranks are numbered by their order, so there can be no gap that a thread could never cross.
        for number, rows in enumerate(self._kept, 1):
            # A rank that loses the row with its price keeps the price.
            if not any(row.price for row in rows):
                rows[0].price = sum(row.price for row in self._deleted if row.rank == rows[0].rank)
            for row in rows:
                row.item, row.rank = self.item, number
                row.save()
        for row in self._deleted:
            strike_out(row)
