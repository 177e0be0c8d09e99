"""The GM gives a character a mount or an animal companion, and takes it away."""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Refused
from characters.actors.actor import Actor
from combat.actions.inputs import CombatantInput, state_outside_turns
from combat.actions.riding import see_to_riders
from combat.creatures.followers import new_follower
from combat.encounters.followers import followers_of
from combat.encounters.state import EncounterState
from combat.models import Creature
from rules.messages import Message, msg

MAX_FOLLOWERS = 12
_MOUNT, _COMPANION = Creature.Category.MOUNT.value, Creature.Category.COMPANION.value


class FollowerInput(Input):
    actor = Id(help_text="The character whom it follows.")
    creature = Id()
    name = serializers.CharField(required=False, allow_blank=True, max_length=90)
    role = serializers.ChoiceField(
        [_MOUNT, _COMPANION], required=False, allow_blank=True, help_text="By default, by its category."
    )


@action("give_follower", FollowerInput)
def give_follower(act: Act, actor: UUID, creature: UUID, name: str = "", role: str = "") -> None:
    state = state_outside_turns(act)
    master = state.find(act.seat, actor, "actor")
    if not master.character:
        raise Refused(_("Only a character can have a mount or a companion."), "actor")
    require_room(state, master)
    if not (kind := act.campaign.creatures.filter(pk=creature).first()):
        raise Refused(_("Choose a creature from this campaign's bestiary."), "creature")
    block = replace(kind.stat_block(), role=role or (_MOUNT if kind.category == _MOUNT else _COMPANION))
    follower = new_follower(act, state, master, name or (kind.public_name or kind.name)[:90], block)
    _headline(act, master, msg("{name} now follows {master}", name=follower.name, master=master.name))


def require_room(state: EncounterState, master: Actor) -> None:
    if len(followers_of(state, master)) >= MAX_FOLLOWERS:
        raise Refused(_("A character has at most %(count)d followers.") % {"count": MAX_FOLLOWERS}, "actor")


@action("take_follower", CombatantInput)
def take_follower(act: Act, target: UUID) -> None:
    state = state_outside_turns(act)
    follower = state.find(act.seat, target, "target")
    if not (master := follower.master):
        raise Refused(_("%(name)s follows nobody.") % {"name": state.name(follower)}, "target")
    _headline(act, master, msg("{name} no longer follows {master}", name=follower.name, master=master.name))
    act.ledger.archive(follower.body)
    see_to_riders(act, state)


def _headline(act: Act, master: Actor, words: Message) -> None:
    act.title(words, words if master.owner else None)
    act.stirs_table |= bool(act.campaign.fight)
