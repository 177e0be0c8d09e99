"""The bestiary as a spreadsheet, and an encounter on paper. Both are the GM's alone."""

from dataclasses import dataclass, field
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import gm_seat_in, require_gm
from campaign.files.downloads import csv_download
from campaign.log.messages import term
from campaign.views.live_page import frame
from characters.actors.actor import Actor
from characters.sheets.page import Rollable
from combat.access import own_encounter
from combat.display.map import MapView
from combat.display.roster import roster
from combat.encounters.state import EncounterState
from combat.importing.table import CREATURES, bestiary_rows
from rules.abilities.ability import Ability
from rules.abilities.schema import Trigger
from rules.abilities.terms import Kind, Resisted
from rules.actors.attributes import Attribute
from rules.actors.state import ActorState

_ON_THE_BLOCK = (Kind.ATTACK, Kind.POWER, Kind.SPELL, Kind.TALENT)
_ALSO_SHOWN = ("spellcasting", "effect")
_ARMORS = {
    Resisted.MYSTIC: _("against mystic armor"),
    Resisted.NONE: _("ignores armor"),
    Resisted.STRAIN: _("ignores armor, never wounds"),
}
_OLD_COPIES_NOTES = 600  # Characters. Copies made by version 0.1.0 kept no more.


@dataclass
class PrintedBlock:
    """The numbers that several copies of one creature share."""

    actor: Actor
    names: list[str] = field(default_factory=list)

    @property
    def attribute_steps(self) -> dict[str, int]:
        rolls = {term(name.title())[:3].upper(): self.actor.profile.ability(name) for name in Attribute}
        return {name: roll.step.value for name, roll in rolls.items() if roll and roll.step}

    @property
    def rolls(self) -> list[tuple[Rollable, str]]:
        """As they are when unhurt: the table above has the wounds and effects."""
        fresh = ActorState(self.actor.campaign.rules, self.actor.profile)
        shown = filter(_is_on_the_block, fresh.profile.abilities)
        return [
            (Rollable(a, fresh.test_pool(a), fresh.effect_pool(a), fresh.ruleset, _rating(a)), _armor_met(a))
            for a in shown
        ]

    @property
    def notes(self) -> str:
        notes = self.actor.profile.notes
        return f"{notes}…" if len(notes) == _OLD_COPIES_NOTES else notes


def _is_on_the_block(ability: Ability) -> bool:
    is_a_step_of_a_spell = any(map(ability.definition.handled_by, ("weave", "attune")))
    return (ability.kind in _ON_THE_BLOCK and not is_a_step_of_a_spell) or ability.key in _ALSO_SHOWN


def _rating(ability: Ability) -> int | None:
    """Of a power that is never rolled, such as Resist Pain."""
    return (
        ability.user_rank
        if ability.definition.rated and ability.definition.trigger is Trigger.ALWAYS
        else None
    )


def _armor_met(ability: Ability) -> str:
    """Physical armor goes without saying."""
    return str(_ARMORS.get(ability.resisted, "")) if ability.resisted else ""


@require_safe
def creatures_csv(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_seat_in(request.user, campaign_id).campaign
    return csv_download(f"{campaign} creatures", CREATURES.columns, bestiary_rows(campaign))


@require_safe
@never_cache
def print_encounter(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, encounter = own_encounter(request.user, encounter_id)
    state = EncounterState(require_gm(seat).campaign, encounter)
    blocks: dict[str, PrintedBlock] = {}
    for actor in (actor for actor in state.listed if not actor.is_hero):
        key = actor.id if actor.character else f"{actor.name}{actor.body.copy.stat_block}"
        blocks.setdefault(key, PrintedBlock(actor)).names.append(state.name(actor))
    listed, field = roster(state, seat), state.field_for(seat)
    rows = [(row, state.actors[row.id], state.for_rules.actors[row.id].stats) for row in listed]
    drawn = MapView(state, seat, field, listed, {}) if field else None
    context = {"encounter": encounter, "rows": rows, "blocks": blocks.values(), "map": drawn}
    return render(request, "print/encounter.html", frame(seat) | context)
