"""Between fights, the party meets one of the GM's characters, and can move its attitude."""

from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.errors import Conflict, Refused
from characters.access import played_hero
from characters.actions.heroes import HeroInput
from characters.actors.actor import Actor
from characters.actors.party import characters_at_table
from rules.actors.attitudes import Attitude
from rules.messages import msg


def _own_character(act: Act, character_id: UUID) -> Actor:
    who = played_hero(act.seat, characters_at_table(act.campaign), character_id)
    if who.is_hero:
        raise Refused(_("Choose one of your own characters."), "actor")
    act.entry.actor = character_id
    return who


class MeetInput(HeroInput):
    on = serializers.BooleanField(help_text="Whether the party can see it, and talk with it.")


@action("meet", MeetInput)
def meet(act: Act, actor: UUID, on: bool) -> None:
    who = _own_character(act, actor)
    if not act.ledger.set(who.body, "is_present", on, who.name):
        raise Conflict(_("That is so already."), "on")
    act.entry.reveals = on
    if on:
        act.title(
            msg("The party meets {name}", name=who.name), msg("The party meets {name}", name=who.public_name)
        )
    else:
        act.title(
            msg("The party leaves {name}", name=who.name),
            msg("The party leaves {name}", name=who.public_name),
        )


class AttitudeInput(HeroInput):
    attitude = serializers.ChoiceField([one.name.lower() for one in Attitude])


@action("set_attitude", AttitudeInput)
def set_attitude(act: Act, actor: UUID, attitude: str) -> None:
    """The usual one. What talking has won counts on top of it, for as long as that lasts."""
    who, chosen = _own_character(act, actor), Attitude[attitude.upper()]
    act.ledger.set(who.body, "attitude", chosen.value, who.name)
    act.title(msg("{name}'s attitude is now {attitude}", name=who.name, attitude=chosen.called))
