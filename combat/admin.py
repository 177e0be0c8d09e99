from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.access import campaigns_run_by
from campaign.admin_site import CampaignAdmin, OpenToGMs, OwnCampaigns, WorkshopForm, seat_for, workshop
from campaign.language.names import every_name, named
from campaign.log.messages import worded
from campaign.submissions.stale import MergingFormSet
from characters.catalogue.lookup import in_reading_order
from characters.models import Ability
from combat.creatures.challenges import TIER_CHOICES
from combat.creatures.finding import find_creatures
from combat.deleted import delete_creatures
from combat.importing.labels import is_none
from combat.models import Attack, Creature, Power
from combat.models.creatures import GROWTH, MAX_ATTACKS, NUMBER_OR_NONE, POWER_KINDS
from rules.abilities.conditions import IMMUNITIES
from rules.abilities.schema import Trigger
from rules.abilities.terms import Kind
from rules.actors.attributes import Attribute
from rules.actors.from_stat_block import WAYS
from rules.limits import MAX_STEP

_GROUPS: dict[str, Any] = {
    Kind.POWER: _("Powers"),
    "rated": _("Rated powers"),
    Trigger.EXTRA_SUCCESS: _("Special maneuvers"),
    Trigger.OPENING: _("Special maneuvers for its opponents"),
    Kind.TALENT: _("Talents"),
    Kind.SPELL: _("Spells"),
}
_IMMUNITIES = {
    "fear": _("Fear"),
    "poison": _("Poison"),
    "disease": _("Disease"),
    "illusion": _("Illusion"),
    "fire": _("Fire"),
    "cold": _("Cold"),
    "electricity": _("Electricity"),
}


class NumberOrNA(forms.IntegerField):
    """It can't be left empty, since an oversight would make the creature immune."""

    def to_python(self, value: Any) -> int | None:
        return None if is_none(str(value or "")) else super().to_python(value)

    def clean(self, value: Any) -> Any:
        if not str(value or "").strip():
            raise forms.ValidationError(gettext("Type a number, or NA if the book has none."))
        return super().clean(value)


class StepsForm(WorkshopForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if name.endswith("step"):
                field.widget.attrs |= {"data-hints": "step-hints", "min": 1, "max": MAX_STEP}
            if isinstance(field, NumberOrNA) and not self.is_new and self.initial[name] is None:
                self.initial[name] = "NA"
        if "notes" in self.fields:
            self.fields["notes"].widget.attrs["rows"] = 4


class CreatureForm(StepsForm):
    immunities = forms.MultipleChoiceField(
        label=_("Immune to"),
        choices=[(one, _IMMUNITIES[one]) for one in IMMUNITIES],
        widget=forms.CheckboxSelectMultiple(attrs={"class": "ticks"}),
        required=False,
    )


class SearchableSelect(forms.Select):
    """`static/js/picker.js` narrows the list as one types."""

    names: dict[Any, str] = {}  # By an option's value, for those that other languages call otherwise.

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if names := self.names.get(value):
            option["attrs"]["data-names"] = names
        return option

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        return format_html(
            '<span class="picker"><input type="search" autocomplete="off" data-narrows '
            'placeholder="{0}" aria-label="{0}">{1}</span>',
            _("Find a power, talent or spell"),
            super().render(*args, **kwargs),
        )


class InlineRows(MergingFormSet, forms.BaseInlineFormSet[Any, Creature, Any]):
    pass


class PowerRows(InlineRows):
    def clean(self) -> None:
        creature = self.instance
        for form in self.forms:
            if (
                form.is_valid()
                and form.cleaned_data
                and not form.cleaned_data["DELETE"]
                and creature.campaign_id
            ):
                ability = form.instance.ability
                if ability.campaign_id not in (None, creature.campaign_id):
                    form.add_error(
                        "ability",
                        gettext("%(power)s is not in %(campaign)s.")
                        % {"power": named(ability), "campaign": creature.campaign},
                    )
                for field, fault in form.instance.lacks(creature).items():
                    form.add_error(field, fault)


class Inline(OpenToGMs, admin.TabularInline[Any, Creature]):
    form = StepsForm
    formset = InlineRows
    max_num = MAX_ATTACKS
    extra = 0

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """A table's cells have no labels of their own."""
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field:
            field.widget.attrs["aria-label"] = field.label
        return field


class AttackInline(Inline):
    model = Attack

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 1


def _powers_offered(request: HttpRequest) -> list[Ability]:
    """Those of the page's own campaign, and any that its creatures have from another edition."""
    if not (seat := seat_for(request)):
        return []
    held = Power.objects.filter(creature__campaign=seat.campaign).values("ability")
    offered = (Ability.open_to(seat.campaign) | Ability.objects.filter(pk__in=held)).order_by("name")
    return in_reading_order(offered.filter(kind__in=POWER_KINDS))


def _by_kind(powers: list[Ability]) -> list[Any]:
    groups: dict[str, list[Any]] = {group: [] for group in _GROUPS}
    for row in powers:
        groups[_group_of(row)].append((row.pk, row.label_to_pick))
    return [("", "---------"), *((_GROUPS[group], rows) for group, rows in groups.items() if rows)]


def _group_of(ability: Ability) -> str:
    if ability.kind != Kind.POWER:
        return ability.kind
    if ability.definition.trigger in _GROUPS:
        return ability.definition.trigger
    return "rated" if ability.definition.rated else ability.kind


class PowerInline(Inline):
    model = Power
    formset = PowerRows

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        own = campaigns_run_by(request.user)
        held = Power.objects.filter(creature__campaign__in=own).values("ability")
        usable = Q(campaign__in=own) | Q(campaign=None, ruleset__in=own.values("ruleset")) | Q(pk__in=held)
        kwargs["queryset"] = Ability.objects.filter(usable, kind__in=POWER_KINDS)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name == "ability":
            # Shipped abilities have no admin page to view, change or delete them on.
            field.widget = SearchableSelect(field.widget.widget.attrs)
            powers = _powers_offered(request)
            field.widget.names = {row.pk: names for row in powers if (names := every_name(row)) != row.name}
            field.choices = _by_kind(powers)
        return field


class ByChallenge(admin.SimpleListFilter):
    title = _("challenge")
    parameter_name = "challenge"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return TIER_CHOICES

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return find_creatures(queryset, challenge=self.value() or "")


@admin.register(Creature, site=workshop)
class CreatureAdmin(CampaignAdmin[Creature]):
    form = CreatureForm
    inlines = [AttackInline, PowerInline]
    change_form_template = "admin/creature_form.html"
    change_list_template = "admin/creature_list.html"
    delete_confirmation_template = "admin/creature_deletion.html"
    list_display = [
        "name",
        "category",
        "challenge",
        "attack_steps",
        "defenses",
        "armor",
        "death",
        "source",
        "campaign",
    ]
    list_filter = [("campaign", OwnCampaigns), "category", ByChallenge, "starter"]
    search_fields = ["words"]
    fieldsets = [
        (None, {"fields": [("name", "public_name"), ("campaign", "category", "challenge")]}),
        (
            _("Attribute steps"),
            {"classes": ["block"], "fields": [tuple(f"{name}_step" for name in Attribute)]},
        ),
        (
            _("In a fight"),
            {
                "classes": ["block"],
                "fields": [
                    ("initiative_step", "knockdown_step", "actions", "karma", "karma_step"),
                    ("physical_defense", "spell_defense", "social_defense", "physical_armor", "mystic_armor"),
                    ("wound_threshold", "unconsciousness", "death", "recovery_tests", "legend_points"),
                    ("movement", *WAYS),
                    "immunities",
                ],
            },
        ),
        (
            _("A spirit that scales with its Strength Rating"),
            {
                "classes": ["block"],
                "fields": [("strength_rating", "summoned_as"), tuple(GROWTH.values())],
            },
        ),
        (
            _("Magic and notes"),
            {"classes": ["block"], "fields": [("spellcasting_step", "effect_step", "effect"), "notes"]},
        ),
    ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in NUMBER_OR_NONE:
            kwargs |= {"form_class": NumberOrNA, "widget": forms.TextInput}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Creature]:
        return super().get_queryset(request).prefetch_related("attacks")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return find_creatures(queryset, search_term), False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only the creatures go, since their attacks and powers wait for them to be taken back."""
        return [str(creature) for creature in objs], {gettext("creatures"): len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Creature) -> None:
        delete_creatures(Creature.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Creature]) -> None:
        delete_creatures(queryset)

    @admin.display(description=_("attack / damage"))
    def attack_steps(self, creature: Creature) -> str:
        return ", ".join(
            f"{attack} {attack.attack_step} / {attack.damage_step}" for attack in creature.attacks.all()
        )

    @admin.display(ordering="physical_defense", description=_("defenses"))
    def defenses(self, creature: Creature) -> str:
        defenses = creature.physical_defense, creature.spell_defense, creature.social_defense
        return " / ".join(str(defense or "–") for defense in defenses)

    @admin.display(ordering="physical_armor", description=_("armor"))
    def armor(self, creature: Creature) -> str:
        return f"{creature.physical_armor} / {creature.mystic_armor}"

    @admin.display(ordering="starter", description=_("numbers"))
    def source(self, creature: Creature) -> str:
        return gettext("Kaer's own, not official") if creature.starter else gettext("Yours")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["step_hints"] = {
            str(campaign.pk): {step: worded(campaign.rules.dice(step)) for step in range(1, MAX_STEP + 1)}
            for campaign in campaigns_run_by(request.user)
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        attacks = formsets[0]
        for position, row in enumerate(attacks.forms):
            row.instance.position = position
        super().save_related(request, form, formsets, change)
        for position, row in enumerate(attacks.initial_forms):
            Attack.objects.filter(pk=row.instance.pk).update(position=position)
        if form.has_changed() or any(rows.has_changed() for rows in formsets):
            Creature.objects.filter(pk=form.instance.pk).update(starter=False)
