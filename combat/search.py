"""What this app offers to the campaign's search, portraits and recaps."""

from collections.abc import Iterator
from functools import reduce
from itertools import starmap
from typing import Any
from uuid import UUID

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.journal.portraits import Sitter, offers_sitters
from campaign.log.messages import term
from campaign.models import Campaign, Picture, Seat
from campaign.nights.records import FightReport, reports_fights
from campaign.search.query import PER_SOURCE, Finding, Query, searchable
from characters.actors.actor import Actor
from characters.models import Character
from combat.access import KEPT
from combat.creatures.finding import best_matches, find_creatures
from combat.encounters.state import EncounterState
from combat.encounters.visibility import in_view, met_by_players
from combat.models import Combatant, Creature
from rules.messages import Message, Text, msg, word

_OVERCOME = word("Overcome: {foes}.")
_FLED = word("Fled: {foes}.")
_STANDING = word("Still standing: {foes}.")


@offers_sitters
def creatures_to_portray(viewer: Seat) -> Iterator[Sitter]:
    """Players know a creature once they have seen one in a fight, and by the name that it had there."""
    creatures = Creature.objects.filter(campaign=viewer.campaign_id)
    if viewer.is_gm:
        return (
            Sitter(pk, name, _("Creatures"), may_change=True)
            for pk, name in creatures.values_list("pk", "name")
        )
    met = met_by_players().filter(encounter__campaign=viewer.campaign_id)
    known = set(met.values_list("body__copy__name", "body__copy__public_name"))
    return (
        Sitter(pk, public_name or name, _("Creatures"), may_change=False)
        for pk, name, public_name in creatures.values_list("pk", "name", "public_name")
        if (name, public_name or name) in known
    )


@offers_sitters
def gm_characters_to_portray(viewer: Seat) -> Iterator[Sitter]:
    """As the players know them: among the creatures."""
    if not viewer.is_gm:
        own = Character.objects.unarchived("body").filter(
            seat__campaign=viewer.campaign_id, seat__role=Seat.Role.GM
        )
        for character in own.filter(pk__in=met_by_players().values("body")).select_related("seat"):
            yield Sitter(character.pk, character.known_as, _("Creatures"), may_change=False)


@receiver(post_delete, sender=Creature)
def _remove_portrait(instance: Creature, **signal: Any) -> None:
    Picture.objects.filter(sitter=instance.pk).delete()


@searchable
def search_creatures(viewer: Seat, query: Query) -> Iterator[Finding]:
    if viewer.is_gm:
        found = find_creatures(viewer.campaign.creatures.all(), query.typed)
        for creature in best_matches(found, query.typed, PER_SOURCE + 1):
            address = reverse("admin:combat_creature_change", args=[creature.pk])
            yield Finding("creature", creature.name, address, query.excerpt(creature.notes))


@searchable
def search_encounters(viewer: Seat, query: Query) -> Iterator[Finding]:
    """The GM's name for a fight can give its surprise away."""
    if viewer.is_gm:
        for encounter in viewer.campaign.encounters.filter(KEPT):
            if query.is_in(encounter.name):
                yield Finding(
                    "encounter", encounter.name, encounter.get_absolute_url(), term(encounter.state)
                )


@reports_fights
def report_fight(campaign: Campaign, encounter_id: UUID) -> FightReport:
    state = EncounterState.of(campaign, encounter_id)
    return FightReport(str(state.encounter), _outcome(state, for_gm=True), _outcome(state, for_gm=False))


def _outcome(state: EncounterState, *, for_gm: bool) -> Text:
    fates: dict[str, dict[str, list[Actor]]] = {_OVERCOME: {}, _FLED: {}, _STANDING: {}}
    for actor in filter(state.is_public, state.listed) if for_gm else in_view(state, state.listed):
        if state.side(actor) == Combatant.Side.FOES:
            fled = state.presence(actor) == Combatant.Presence.FLED
            fate = _FLED if fled else _STANDING if actor.can_act else _OVERCOME
            fates[fate].setdefault(actor.name if for_gm else actor.public_name, []).append(actor)

    def counted(kind: str, alike: list[Actor]) -> str:
        if alike[1:]:
            return f"{kind} × {len(alike)}"
        return state.name(alike[0]) if for_gm else state.public_name(alike[0]) or ""

    said: list[Text] = [
        Message(fate, {"foes": tuple(starmap(counted, kinds.items()))})
        for fate, kinds in fates.items()
        if kinds
    ]
    return reduce(lambda first, rest: msg("{first} {rest}", first=first, rest=rest), said) if said else ""
