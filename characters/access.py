from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.access import Visitor, campaigns_run_by, seats_of
from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.actors.party import in_play, seat_of_character
from characters.models import Character
from characters.sheets.secrecy import is_on_the_phones

_IN_PLAY = Character.objects.unarchived("body").select_related("body", "seat")


def characters_of(user: Visitor) -> QuerySet[Character]:
    return _IN_PLAY.filter(Q(seat__in=seats_of(user)) | Q(body__campaign__in=campaigns_run_by(user)))


def seat_for_sheet(user: Visitor, character_id: UUID) -> Seat:
    """A sheet is open to its player and the GM. To the players, the GM's own don't exist."""
    seat = get_object_or_404(seats_of(user), campaign__bodies=character_id, campaign__bodies__archived=0)
    holder = seat_of_character(seat.campaign, character_id)
    if not holder or (holder.is_gm and not seat.is_gm):
        raise Http404
    if not seat.is_gm and holder != seat:
        raise PermissionDenied(_("That is another player's sheet."))
    return seat


def own_character(user: Visitor, character_id: UUID) -> tuple[Seat, Character]:
    return seat_for_sheet(user, character_id), get_object_or_404(_IN_PLAY, pk=character_id)


def require_player(seat: Seat) -> Seat:
    if seat.is_display:
        raise PermissionDenied(_("The table display only watches."))
    return seat


def require_control(seat: Seat, actor: Actor) -> Actor:
    if not actor.is_played_by(seat):
        raise PermissionDenied(_("You don't play %(name)s.") % {"name": actor.public_name})
    return actor


def played_hero(seat: Seat, party: list[Actor], hero_id: UUID) -> Actor:
    for hero in in_play(party):
        if hero.body.pk == hero_id and (hero.is_hero or seat.is_gm):
            return require_control(seat, hero)
    raise Refused(_("There is no such hero in this campaign."), "actor")


def played_character(act: Act, characters: list[Actor], character_id: UUID) -> Actor:
    """For an action on one sheet. If that is one of the GM's own, the whole entry is secret."""
    actor = played_hero(act.seat, characters, character_id)
    assert actor.character
    if not actor.is_hero:
        act.is_secret, act.stirs_table = True, is_on_the_phones(actor.character)
    return actor
