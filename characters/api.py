from functools import cache, cached_property
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers, viewsets
from rest_framework.generics import get_object_or_404

from campaign.access import require_gm, seat_in
from campaign.actions.registry import perform
from campaign.api.fields import Id, MemberCampaign
from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.language.names import named
from campaign.models import Seat
from characters.access import characters_of, own_character, require_player
from characters.actors.actor import AVOID_BLOW, Actor
from characters.actors.party import load_characters
from characters.catalogue.lookup import by_any_name
from characters.catalogue.names import name_key
from characters.catalogue.secrecy import abilities_for, why_not_worn
from characters.models import Character, Discipline, Race
from characters.models.listed import Listed
from characters.models.sheets import Bonus, OnSheet
from characters.sheets.approval import change_to_approve
from characters.sheets.bonuses import checked_talent
from characters.sheets.parts import PARTS, Part, already_held, held_twice
from characters.sheets.secrecy import announce_sheet
from characters.sheets.services import (
    BOUGHT_FIELDS,
    MAX_ROWS,
    enlist,
    give_starting_karma,
    may_write_figures,
    require_free_entry,
    save_changed,
    seats_for_new,
    strike_out,
)
from rules.abilities.terms import Stat
from rules.actors.attributes import Attribute
from rules.actors.state import ActorState

_LISTS = {part.noun if part.noun in ("armor", "gear") else f"{part.noun}s": part for part in PARTS}
_BY_NAME = ("ability", "discipline")  # Catalogue rows, which the API gives as "name".


def by_name(rows: QuerySet[Any], name: str, field: str) -> Listed:
    row: Listed | None = rows.filter(key__endswith=name_key(name)).first() or by_any_name(rows, name)
    if not row:
        raise Refused(_("This campaign's catalogue has no “%(name)s”.") % {"name": name}, field)
    return row


class LiveRows(serializers.ListSerializer[Any]):
    def to_representation(self, data: Any) -> Any:
        return super().to_representation(data.unarchived())


@cache
def _row_serializer(name: str) -> Any:
    """A list of rows, with the fields of the editor's form. Catalogue rows go by name."""
    part = _LISTS[name]
    declared: dict[str, Any] = {"id": Id(required=False)}
    if part.fields[0] in _BY_NAME:
        declared["name"] = serializers.CharField(source=part.fields[0])
    names = ["id", *("name" if field in _BY_NAME else field for field in part.fields)]
    meta = type("Meta", (), {"model": part.model, "fields": names, "list_serializer_class": LiveRows})
    return type(
        f"{part.model.__name__}Serializer", (serializers.ModelSerializer,), {**declared, "Meta": meta}
    )


def _rows_field(name: str) -> Any:
    source = f"{_LISTS[name].name}_set"
    return _row_serializer(name)(many=True, required=False, max_length=MAX_ROWS, source=source)


class AttributesSerializer(serializers.ModelSerializer[Character]):
    class Meta:
        model = Character
        fields = [attribute.value for attribute in Attribute]


class CharacterSerializer(serializers.ModelSerializer[Character]):
    """Replies also carry the derived characteristics, the health, and each ability with its key."""

    id = Id(source="pk", read_only=True)
    campaign = MemberCampaign(source="body.campaign")
    seat = Id(source="seat_id", required=False)
    race = serializers.CharField(required=False, allow_null=True)
    attributes = AttributesSerializer(source="*", required=False)

    class Meta:
        model = Character
        fields = [
            "id",
            "campaign",
            "seat",
            "name",
            "public_name",
            "race",
            "attributes",
            "spare_points",
            "dodging",
        ]

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {name: _rows_field(name) for name in _LISTS}

    def create(self, validated_data: dict[str, Any]) -> Character:
        campaign = validated_data.pop("body")["campaign"]
        seat = require_player(seat_in(self.context["request"].user, campaign.pk))
        if not campaign.rules.uses_steps:
            raise Refused(_("This campaign has no steps. Write its heroes on its own page."), "campaign")
        return self._write(require_free_entry(seat), validated_data)

    def update(self, instance: Character, validated_data: dict[str, Any]) -> Character:
        if validated_data.pop("body", {}).get("campaign", instance.body.campaign) != instance.body.campaign:
            raise Refused(_("A character stays in its campaign."), "campaign")
        seat, character = own_character(self.context["request"].user, instance.pk)
        return self._write(seat, validated_data, character)

    def _write(self, by: Seat, values: dict[str, Any], character: Character | None = None) -> Character:
        lists = {name: values.pop(f"{part.name}_set", None) for name, part in _LISTS.items()}
        if values.get("race"):
            values["race"] = by_name(Race.open_to(by.campaign), values["race"], "race")
        if "seat_id" in values:
            _check_seat(by, values["seat_id"], character)
        if not may_write_figures(by):
            bought = [name for name, part in _LISTS.items() if part.bought and lists[name] is not None]
            if bought or values.keys() & set(BOUGHT_FIELDS):
                raise PermissionDenied(
                    _("The GM approves purchases here, so ranks and attributes are bought, not written.")
                )
        is_new = character is None
        with editing(by.campaign_id, public=False):
            if character:
                for name, value in values.items():
                    setattr(character, name, value)
                save_changed(character, [name.removesuffix("_id") for name in values])
                if "dodging" in values:
                    character.body.habits.create(ability=AVOID_BLOW, choice=values["dodging"])
                announce_sheet(character)
            else:
                character = enlist(by, Character(**values))
            for name, rows in lists.items():
                if rows is not None:
                    _replace_rows(by, character, name, rows)
            if is_new:
                give_starting_karma(by.campaign, character)
        return character

    @cached_property
    def _heroes(self) -> dict[str, Actor]:
        return {}

    def to_representation(self, instance: Character) -> dict[str, Any]:
        if str(instance.pk) not in self._heroes:
            self._heroes.update({hero.id: hero for hero in load_characters(instance.body.campaign)})
        hero = self._heroes[str(instance.pk)]
        played = {
            "ruleset": hero.campaign.ruleset,
            "dodging": hero.habits[AVOID_BLOW],
            **numbers_of(hero, hero.state),
        }
        return {**super().to_representation(instance), **played}


def _check_seat(by: Seat, seat_id: UUID, character: Character | None) -> None:
    open_seats = seats_for_new(by) if by.is_gm else seats_for_new(by).filter(pk=by.pk)
    if not (seat := open_seats.filter(pk=seat_id).first()):
        raise Refused(_("Choose a player's seat in this campaign."), "seat")
    if character and character.seat.is_gm != seat.is_gm:
        raise Refused(_("A character passes to or from the GM by the hand_over action."), "seat")


def numbers_of(actor: Actor, now: ActorState) -> dict[str, Any]:
    body = actor.body
    pools = [(a, now.test_pool(a), now.effect_pool(a)) for a in actor.profile.abilities]
    return {
        **{stat.value: now.stat(stat).value if stat in actor.profile.stats else None for stat in Stat},
        **{name: getattr(body, name) for name in ("damage", "stun", "wounds", "karma", "knocked_down")},
        "status": now.status,
        "movement": now.movement and now.movement.value,
        "recovery_tests_left": actor.recovery_tests_left,
        "matrices": {matrix.id: matrix.holds or None for matrix in actor.matrices},
        "in_hand": [weapon.id for weapon in actor.profile.weapons if weapon.in_hand],
        "ammunition": actor.ammunition,
        "abilities": [
            {
                "key": ability.key,
                "name": ability.name,
                "step": pool.step.value if pool and pool.step else None,
                "dice": pool.written if pool else None,
                "effect_step": effect.step.value if effect and effect.step else None,
            }
            for ability, pool, effect in pools
        ],
    }


def _replace_rows(by: Seat, character: Character, name: str, wanted: list[dict[str, Any]]) -> None:
    """A row with an id is changed, one without is added, and one left out is struck out."""
    part = _LISTS[name]
    present = {row.pk: row for row in part.model._default_manager.unarchived().filter(character=character)}
    if part.gm_only and (present or wanted):
        require_gm(by)
    twice_before, written = held_twice(present.values()), []
    for values in wanted:
        row_id = values.pop("id", None)
        if row_id and row_id not in present:
            raise Refused(_("This sheet has no row %(row)s.") % {"row": row_id}, name)
        row = present.pop(row_id) if row_id else part.model(character=character)
        bonus_before = isinstance(row, Bonus) and (row.applies_to, row.test_name)
        if "ability" in values:
            values["ability"] = by_name(abilities_for(by).filter(kind=part.name), values["ability"], name)
        if "discipline" in values:
            values["discipline"] = by_name(Discipline.open_to(by.campaign), values["discipline"], name)
        for field, value in values.items():
            setattr(row, field, value)
        # A PATCH makes every field optional, also those that a new row needs.
        needed = [
            f.name for f in row._meta.fields if f.name in part.fields and not (f.blank or f.has_default())
        ]
        if not row_id and (missing := [field for field in needed if field not in values]):
            raise Refused(
                _("A new row needs: %(fields)s.") % {"fields": ", ".join(missing).replace("ability", "name")},
                name,
            )
        if isinstance(row, Bonus) and (row.applies_to, row.test_name) != bonus_before:
            row.test_name = values["test_name"] = _checked_talent(by, character, row, name)
        if secret := why_not_worn(by, row):
            raise Refused(secret, name)
        _refuse_if_it_needs_approval(by, part, row)
        save_changed(row, values)
        written.append(row)
    for row in present.values():
        _refuse_if_it_needs_approval(by, part, row, removes=True)
        strike_out(row)
    for row in held_twice(written):
        if row not in twice_before:
            raise Refused(already_held(row), name)


def _checked_talent(by: Seat, character: Character, bonus: Bonus, name: str) -> str:
    try:
        return checked_talent(by.campaign, character, bonus.applies_to, bonus.test_name)
    except Refused as refusal:
        raise Refused(str(refusal), name) from refusal


def _refuse_if_it_needs_approval(by: Seat, part: Part, row: OnSheet, *, removes: bool = False) -> None:
    if change_to_approve(by, part, row, removes=removes):
        raise PermissionDenied(
            _("The GM approves changes to %(row)s. Ask for them in the sheet's editor.") % {"row": named(row)}
        )


class CharacterViewSet(viewsets.ModelViewSet[Character]):
    """Deleting one is the `retire` action, which `undo` takes back."""

    serializer_class = CharacterSerializer
    lookup_value_regex = "[0-9a-fA-F-]{36}"

    def get_queryset(self) -> QuerySet[Character]:
        return characters_of(self.request.user).select_related("body__campaign", "race")

    def get_object(self) -> Character:
        named = get_object_or_404(Character.objects.all(), pk=self.kwargs["pk"])
        return own_character(self.request.user, named.pk)[1]

    def perform_destroy(self, instance: Character) -> None:
        seat = seat_in(self.request.user, instance.body.campaign_id)
        perform(seat, {"action_id": uuid4(), "type": "retire", "actor": instance.pk})
