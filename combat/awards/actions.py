"""Legend points for the whole party, in one entry."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Conflict, Refused
from campaign.log.lines import Tone
from campaign.log.reversals import only_once
from characters.actors.party import living, load_party, party_at_table
from characters.models import Character, Legend
from characters.models.sheets import HEROES
from characters.models.worded import as_stored
from combat.awards.suggestion import share_of, suggest, unrewarded
from combat.models import Reward
from rules.messages import msg

MAX_AWARD = 10_000_000


class OwnAmount(WholeNumber):
    """Left blank, the hero gets the same as the others, or if dead, nothing."""

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return super().validate_empty_values(None if isinstance(data, str) and not data.strip() else data)


class FightsInput(Input):
    fights = serializers.ListField(child=Id(), max_length=100, default=list)


class AwardInput(FightsInput):
    each = WholeNumber(0, MAX_AWARD, help_text="For every living hero.")
    amounts = serializers.DictField(
        child=OwnAmount(0, MAX_AWARD), required=False, help_text="A hero's id → their own amount."
    )
    reason = serializers.CharField(required=False, allow_blank=True, max_length=200)
    as_suggested = serializers.BooleanField(
        required=False, help_text="In place of `fights` and `each`: what the Awards page suggests."
    )


@action("award_legend", AwardInput)
def award_legend(
    act: Act,
    fights: list[UUID],
    each: int | None = None,
    amounts: dict[str, int | None] | None = None,
    reason: str = "",
    as_suggested: bool = False,
) -> None:
    if as_suggested:
        fights, each = _suggested(act)
    if Reward.objects.unarchived().filter(encounter__campaign=act.campaign, encounter__in=fights).exists():
        raise Conflict(_("The award for that fight is settled already."), "fights")
    party = Character.objects.unarchived("body").filter(HEROES, body__campaign=act.campaign)
    heroes = {str(hero.pk): hero for hero in party}
    own = {key: amount for key, amount in (amounts or {}).items() if amount is not None}
    if not own.keys() <= heroes.keys():
        raise Refused(_("One of these heroes is not in the party."), "amounts")
    due = {hero.id: each for hero in living(party_at_table(act.campaign))} | own
    earned = {hero: amount for key, hero in heroes.items() if (amount := due.get(key))}
    if not earned:
        raise Refused(_("Say how many legend points each hero gets."), "each")
    why = reason or msg("An award")
    for hero, amount in earned.items():
        act.ledger.create(
            Legend(character=hero, amount=amount, reason=str(why), worded_reason=as_stored(why))
        )
        act.tell(msg("{hero}: {amount}", hero=str(hero), amount=f"{amount:,}"), Tone.SUCCESS)
    _settle(act, fights)
    act.announce(msg("Legend points: {reason}", reason=reason) if reason else msg("Legend points"))


def _suggested(act: Act) -> tuple[list[UUID], int]:
    party = load_party(act.campaign)
    spoils = suggest(act.campaign, party)
    if not (each := share_of(spoils, party)):
        raise Refused(_("No ended fight awaits legend points for a foe that fell or fled."), "as_suggested")
    return [fight.encounter.pk for fight in spoils], each


@action("forgo_award", FightsInput)
def forgo_award(act: Act, fights: list[UUID]) -> None:
    if not (settled := _settle(act, fights)):
        raise Refused(_("No such fight awaits an award."), "fights")
    act.title(msg("No legend points for {fights}", fights=tuple(settled)))


def _settle(act: Act, fights: list[UUID]) -> list[str]:
    encounters = list(unrewarded(act.campaign).filter(pk__in=fights))
    act.ledger.create(*(Reward(encounter=encounter) for encounter in encounters))
    return [encounter.name for encounter in encounters]


only_once(Reward, "encounter")
