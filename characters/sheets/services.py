"""Writing a sheet. The forms and the API both save through here, with the campaign locked."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from campaign.models import Campaign, Logged, Seat
from characters.actors.party import load_hero
from characters.catalogue.lookup import Catalogue
from characters.models import Body, Character
from characters.sheets.secrecy import announce_sheet
from rules.actors.attributes import Attribute
from rules.editions.options import KarmaPool

hero_enlisted = Signal()

BOUGHT_FIELDS = ("race", "spare_points", *Attribute)
MAX_ROWS = 200  # Of each kind, on one sheet.


def player_seats(by: Seat) -> QuerySet[Seat]:
    return by.campaign.seats.filter(role=Seat.Role.PLAYER)


def seats_for_new(by: Seat) -> QuerySet[Seat]:
    """A character at the GM's seat is the GM's own."""
    return by.campaign.seats.filter(Q(role=Seat.Role.PLAYER) | Q(pk=by.pk)) if by.is_gm else player_seats(by)


def seat_label(seat: Seat) -> str:
    return _("The GM's: secret from the players") if seat.is_gm else seat.name


def may_write_figures(by: Seat) -> bool:
    """Where purchases need approval, the editor must not be a way round it."""
    return by.is_gm or not by.campaign.approves_purchases


def require_free_entry(by: Seat) -> Seat:
    if not may_write_figures(by):
        raise PermissionDenied(
            _("The GM approves what goes onto a sheet here. Use the builder, or ask the GM.")
        )
    return by


def enlist(by: Seat, character: Character) -> Character:
    """A player's new hero is their own. The GM's gets a seat of its own, unless one was chosen."""
    if not by.is_gm:
        character.seat = by
    elif not character.seat_id:
        character.seat = Seat.objects.create(campaign=by.campaign, name=character.name)
    character.body = Body.objects.create(campaign=by.campaign)
    character.save(force_insert=True)
    if not character.seat.is_gm:
        hero_enlisted.send(Character, character=character)
    announce_sheet(character)
    return character


def give_starting_karma(campaign: Campaign, character: Character) -> None:
    """Once the sheet is whole, since the pool can depend on the race, the circle and a talent."""
    pool = load_hero(campaign, character).profile.karma
    race = Catalogue(campaign).current(character.race) if character.race else None
    by_race = race.karma_start if race and campaign.rules.karma_pool is KarmaPool.BY_RACE else None
    Body.objects.filter(pk=character.pk).update(karma=min(pool, by_race or pool))


def save_changed(row: Model, changed: Collection[str]) -> None:
    """Writing only what was edited keeps what an action or another editor changed meanwhile."""
    if row._state.adding:
        row.save(force_insert=True)
    else:
        row.save(update_fields=[field.name for field in row._meta.fields if field.name in changed])


def strike_out(row: Logged) -> None:
    row.archived += 1
    row.save(update_fields=["archived"])
