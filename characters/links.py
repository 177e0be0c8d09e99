"""What the journal can link to in this app."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.urls import reverse

from campaign.journal.renames import keep_links_to
from campaign.journal.subjects import LINKABLE, Kind, Subject
from campaign.language.names import named, spellings_of
from campaign.models import Campaign, Seat
from characters.actors.party import characters_on_show
from characters.catalogue.secrecy import secret_abilities
from characters.catalogue.tabs import TABS
from characters.models import Ability, ArmorType, Character, GearType, ThreadItem, WeaponType
from characters.models.listed import Listed
from characters.models.sheets import HEROES
from characters.templatetags.members import members_for

_WARES = (WeaponType, ArmorType, GearType)


def _characters(campaign: Campaign, *, heroes: bool) -> Iterator[Subject]:
    rows = Character.objects.unarchived("body").filter(HEROES if heroes else ~HEROES, body__campaign=campaign)
    home = reverse("campaign_home", args=[campaign.pk]) if heroes else ""
    for pk, name in rows.values_list("pk", "name"):
        yield Subject("hero" if heroes else "character", pk, name, reverse("sheet", args=[pk]), home)


def _member(viewer: Seat, pk: UUID) -> dict[str, Any]:
    actors = [actor for actor in characters_on_show(viewer.campaign) if actor.body.pk == pk]
    return {"members": members_for(viewer, actors)}


def _listed(kind: str, models: tuple[type[Listed], ...], campaign: Campaign) -> Iterator[Subject]:
    """Players know what their catalogue shows."""
    secret = secret_abilities(campaign)
    for key, tab in TABS.items():
        page = reverse("catalogue", args=[campaign.pk, key])
        for pk, name in tab.rows(campaign).values_list("pk", "name") if tab.model in models else ():
            address = f"{page}?{urlencode({'search': name})}"
            # The reader's own name for it comes first, and a link can use any.
            for called in dict.fromkeys([named(name), *spellings_of(name)]):
                yield Subject(kind, pk, called, address, "" if tab.gm_only or pk in secret else address)


def _items(campaign: Campaign) -> Iterator[Subject]:
    yield from _listed("item", _WARES, campaign)
    owned = ThreadItem.objects.unarchived("", "character__body").filter(character__body__campaign=campaign)
    for pk, name, owner in owned.values_list("pk", "name", "character"):
        yield Subject("item", pk, name, reverse("thread_item", args=[owner, pk]))


def _row(models: tuple[Any, ...], viewer: Seat, pk: UUID) -> dict[str, Any]:
    return {"row": next((row for model in models for row in model.objects.filter(pk=pk)), None)}


_MEMBER, _ROW = "characters/cards/member.html", "characters/cards/listed.html"
LINKABLE["hero"] = Kind(partial(_characters, heroes=True), _MEMBER, _member)
LINKABLE["character"] = Kind(partial(_characters, heroes=False), _MEMBER, _member)
LINKABLE["item"] = Kind(_items, _ROW, partial(_row, (*_WARES, ThreadItem)))
LINKABLE["ability"] = Kind(partial(_listed, "ability", (Ability,)), _ROW, partial(_row, (Ability,)))
keep_links_to(Character, "body__campaign")
keep_links_to(ThreadItem, "character__body__campaign")
for _model in (Ability, *_WARES):
    keep_links_to(_model)
