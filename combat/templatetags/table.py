from typing import Any

from django import template

from campaign.access import require_gm
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.sheets.page import SheetView
from combat.access import KEPT
from combat.display.sheet_table import SheetTable
from combat.display.table import Table, choices_in
from combat.encounters.state import state_on_show
from combat.models import Encounter
from rules.resolution.state import Phase

register = template.Library()
_URGENCY = (Phase.RUNNING, Phase.PAUSED, Phase.PREPARED, Phase.ENDED)


@register.simple_tag(takes_context=True)
def table_for(context: Any, seat: Seat, hero: Actor | None = None) -> Table:
    """The running fight, or else the party, for the lower apps' pages."""
    state = state_on_show(seat.campaign, seat.campaign.fight)
    chosen = choices_in(context["request"], state)
    return SheetTable(state, seat, chosen, state.actors[hero.id]) if hero else Table(state, seat, chosen)


@register.simple_tag
def sheet_at(table: SheetTable, hero: Actor) -> SheetView:
    return SheetView(hero, table.own_state)


@register.simple_tag
def encounters_of(gm: Seat) -> dict[str, list[Encounter]]:
    encounters = sorted(
        require_gm(gm).campaign.encounters.filter(KEPT), key=lambda e: _URGENCY.index(e.state)
    )
    ended = [encounter for encounter in encounters if encounter.state is Phase.ENDED]
    return {"open": encounters[: len(encounters) - len(ended)], "ended": ended}
