"""What this app offers to the campaign's search and portraits."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.journal.portraits import Sitter, offers_sitters
from campaign.language.names import every_name, named
from campaign.models import Seat
from campaign.search.query import Finding, Query, searchable
from characters.models import (
    Ability,
    Armor,
    Character,
    Charm,
    FreeSheet,
    Gear,
    Note,
    Potion,
    Skill,
    Spell,
    Talent,
    ThreadItem,
    Weapon,
)
from characters.models.sheets import HEROES, OnSheet

_ON_SHEETS: list[tuple[type[OnSheet], str, str]] = [
    (Weapon, "name", gettext_noop("weapon")),
    (Armor, "name", gettext_noop("armor")),
    (Gear, "name", gettext_noop("gear")),
    (Potion, "name", gettext_noop("potion")),
    (Charm, "name", gettext_noop("charm")),
    (ThreadItem, "name", gettext_noop("thread item")),
    (Talent, "ability__name", gettext_noop("talent")),
    (Skill, "ability__name", gettext_noop("skill")),
    (Spell, "ability__name", gettext_noop("spell")),
    (Note, "text", gettext_noop("note")),
]


def _heroes(viewer: Seat) -> QuerySet[Character]:
    """For the GM, their own characters too."""
    characters = Character.objects.unarchived("body").filter(body__campaign=viewer.campaign_id)
    return characters if viewer.is_gm else characters.filter(HEROES)


def _open_sheets(viewer: Seat) -> QuerySet[Character]:
    return _heroes(viewer) if viewer.is_gm else _heroes(viewer).filter(seat=viewer.pk)


@offers_sitters
def heroes_to_portray(viewer: Seat) -> Iterator[Sitter]:
    for hero in _heroes(viewer).select_related("seat").order_by("-seat__role", "body__created"):
        group = _("The GM's characters") if hero.seat.is_gm else _("Heroes")
        yield Sitter(hero.pk, hero.name, group, may_change=viewer.is_gm or hero.seat_id == viewer.pk)


@searchable
def search_heroes(viewer: Seat, query: Query) -> Iterator[Finding]:
    for hero in _heroes(viewer).select_related("race", "seat").prefetch_related("training_set__discipline"):
        trained = (
            f"{every_name(row.discipline)} {row.circle}"
            for row in hero.training_set.all()
            if not row.archived
        )
        if query.is_in(hero.name, every_name(hero.race or ""), *trained):
            own = viewer.is_gm or hero.seat_id == viewer.pk
            address = hero.get_absolute_url() if own else reverse("campaign_home", args=[viewer.campaign_id])
            yield Finding(
                gettext_noop("character") if hero.seat.is_gm else gettext_noop("hero"),
                hero.name,
                address,
                hero.calling,
            )


@searchable
def search_sheets(viewer: Seat, query: Query) -> Iterator[Finding]:
    heroes = _open_sheets(viewer).in_bulk()
    for model, field, kind in _ON_SHEETS:
        rows = model._default_manager.unarchived().filter(character__in=heroes)
        for owner, text in rows.values_list("character", field).iterator():
            if not query.is_in(text if model is Note else every_name(text)):
                continue
            hero = heroes[owner]
            if model is Note:
                yield Finding(
                    kind,
                    _("A note of %(hero)s's") % {"hero": hero},
                    hero.get_absolute_url(),
                    query.excerpt(text),
                )
            else:
                yield Finding(
                    kind, named(text), hero.get_absolute_url(), _("On %(hero)s's sheet") % {"hero": hero}
                )


@searchable
def search_free_sheets(viewer: Seat, query: Query) -> Iterator[Finding]:
    sheets = FreeSheet.objects.unarchived().filter(seat__campaign=viewer.campaign_id)
    for sheet in sheets if viewer.is_gm else sheets.filter(seat=viewer.pk):
        text = " ".join((sheet.concept, sheet.descriptors, sheet.gear, sheet.conditions))
        if query.is_in(sheet.name, text):
            yield Finding("hero", sheet.name, sheet.get_absolute_url(), query.excerpt(text))


@searchable
def search_stash(viewer: Seat, query: Query) -> Iterator[Finding]:
    for loot in viewer.campaign.loot.unarchived().filter(quantity__gt=0):
        if query.is_in(every_name(loot.name)):
            yield Finding(
                "gear",
                named(loot.name),
                reverse("treasure", args=[loot.campaign_id]),
                _("In the party stash"),
            )


@searchable
def search_own_abilities(viewer: Seat, query: Query) -> Iterator[Finding]:
    """Those that the GM has written, which may be a creature's secret."""
    if viewer.is_gm:
        for pk, name, kind in Ability.objects.filter(campaign=viewer.campaign).values_list(
            "pk", "name", "kind"
        ):
            if query.is_in(every_name(name)):
                yield Finding(kind, named(name), reverse("edit_ability", args=[viewer.campaign_id, pk]))
