"""Heroes on paper, and as JSON."""

from functools import cached_property
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import gm_seat_in, onlooker
from campaign.files.downloads import download
from campaign.log.messages import term
from campaign.models import Seat
from campaign.views.live_page import frame
from characters.access import own_character
from characters.actions.purses import purse_of
from characters.actors.actor import Actor
from characters.actors.party import in_play, load_hero, load_party
from characters.advancement.legend import totals_of
from characters.advancement.thread_items import KnownItem, known_items
from characters.importing.kaer_json import character_json
from characters.market.possessions import mounts_of
from characters.sheets.page import Rollable, SheetView
from rules.abilities.terms import Kind
from rules.actors.state import ActorState


class PrintedSheet(SheetView):
    def __init__(self, hero: Actor) -> None:
        super().__init__(hero)
        # Paper outlasts wounds and spells, so it has the steps without them.
        self.state = ActorState(hero.campaign.rules, hero.profile)
        self.purse = purse_of(self.character)

    def _ranks(self, kind: Kind) -> list[Rollable]:
        """Also those that are never rolled, such as Durability."""
        assert self.hero.sheet
        return [self._by_key(rank.key, rank.rank) for rank in self.hero.sheet.ranks if rank.kind is kind]

    @property
    def ratings(self) -> dict[str, int]:
        word = self.hero.campaign.rules.word
        return {term(word(stat.label)): figure.value for stat, figure in self.hero.profile.stats.items()}

    @cached_property
    def legend(self) -> dict[str, int]:
        totals = totals_of(self.character)
        return {"current": totals.current, "earned": totals.lifetime}

    @property
    def relics(self) -> list[KnownItem]:
        """Paper goes to the player, so even the GM's print lacks the secret ranks."""
        return known_items(onlooker(self.hero.campaign), self.character)

    @property
    def mounts(self) -> list[Actor]:
        return mounts_of(self.hero)

    @cached_property
    def loose_rows(self) -> dict[str, list[object]]:
        return {
            "potions": list(self.character.potion_set.unarchived()),
            "scripts": list(self.character.script_set.unarchived()),
            "notes": list(self.character.note_set.unarchived()),
        }


def _printed(request: HttpRequest, seat: Seat, heroes: list[Actor], title: str) -> HttpResponse:
    sheets = [PrintedSheet(hero) for hero in heroes]
    return render(request, "print/sheets.html", frame(seat) | {"sheets": sheets, "title": title})


@require_safe
@never_cache
def print_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = own_character(request.user, character_id)
    return _printed(request, seat, [load_hero(seat.campaign, character)], character.name)


@require_safe
@never_cache
def print_party(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_seat_in(request.user, campaign_id)
    return _printed(request, gm, in_play(load_party(gm.campaign)), _("The party's sheets"))


@require_safe
def sheet_json(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = own_character(request.user, character_id)
    content = character_json(seat, load_hero(seat.campaign, character))
    return download(character.name, "json", "application/json", content)
