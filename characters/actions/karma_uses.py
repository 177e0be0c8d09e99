"""The GM says where else a hero's discipline allows karma."""

from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.errors import Conflict, Refused
from characters.access import played_character
from characters.actions.heroes import HeroInput
from characters.actors.party import characters_at_table
from characters.models import KarmaUse
from rules.abilities.karma_uses import KARMA_USES, gm_ticks_karma
from rules.messages import msg


class KarmaUseInput(HeroInput):
    use = serializers.ChoiceField(list(KARMA_USES))
    on = serializers.BooleanField()


@action("allow_karma", KarmaUseInput)
def allow_karma(act: Act, actor: UUID, use: str, on: bool) -> None:
    hero = played_character(act, characters_at_table(act.campaign), actor)
    if not gm_ticks_karma(act.rules):
        raise Refused(_("These rules say themselves where karma is spent."))
    ticked = list(KarmaUse.objects.unarchived().filter(character=actor, use=use))
    if bool(ticked) == on:
        raise Conflict(_("That is the rule already."), "on")
    act.entry.actor = actor
    rolls = KARMA_USES[use].label
    if on:
        act.ledger.create(KarmaUse(character_id=actor, use=use))
        act.announce(msg("{name} may spend karma on: {rolls}", name=hero.name, rolls=rolls))
    else:
        for row in ticked:
            act.ledger.archive(row)
        act.announce(msg("{name} may no longer spend karma on: {rolls}", name=hero.name, rolls=rolls))
