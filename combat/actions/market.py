"""What the market needs of the table: the Haggle test, and mounts."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.dispatch import receiver
from django.utils.translation import gettext as _
from msgspec import structs
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import TypedRoll
from campaign.errors import Refused
from characters.actions.heroes import HeroInput
from characters.actors.actor import Actor
from characters.market.deals import customer_for
from characters.market.possessions import mount_bought, mount_sold
from characters.models import GearType, Haggle
from combat.actions.followers import require_room
from combat.actions.inputs import state_outside_turns
from combat.actions.riding import see_to_riders
from combat.creatures.bestiary import add_creatures, starter_blocks
from combat.creatures.followers import new_follower
from combat.models import Creature
from combat.resolution.dice_source import DiceSource
from combat.resolution.karma import require_karma, wants_karma
from combat.resolution.run import Run
from rules.dice.rolls import Typed
from rules.downtime.prices import PERCENT_A_HAGGLE
from rules.downtime.time import day_of
from rules.messages import msg
from rules.resolution import checks, events, procedure
from rules.resolution.attempts import Attempt, Rulings
from rules.resolution.questions import Purpose


class HaggleInput(HeroInput):
    roll = TypedRoll()
    karma = serializers.BooleanField(required=False)


@action("haggle", HaggleInput, for_players=True)
def haggle(act: Act, actor: UUID, roll: Typed | None = None, karma: bool = False) -> None:
    customer = customer_for(act, actor)
    hero, market, talent = customer.hero, customer.market, customer.haggling
    if not market.social_defense:
        raise Refused(_("This market's prices are fixed."))
    if not talent:
        raise Refused(_("%(hero)s doesn't know how to haggle.") % {"hero": hero.name})
    act.announce(msg("{hero} haggles", hero=hero.name))
    act.against_the_rules(customer.why_not_haggle)
    state = state_outside_turns(act)
    test = structs.replace(
        talent, definition=structs.replace(talent.definition, effects=(), takes_action=False)
    )
    rulings = Rulings(difficulty=market.social_defense)
    attempt = Attempt(test, hero.id, id=str(act.entry.pk), at=act.campaign.clock, rulings=rulings)
    pool, now = checks.test_option(state.for_rules, attempt).pool, state.for_rules.actors[hero.id]
    assert pool
    spends = {Purpose.TEST} if wants_karma(act, now, pool, asked=karma) else set()
    require_karma(now, len(spends))
    act.may_wait = False  # The price follows at once.
    dice = DiceSource({} if roll is None else {Purpose.TEST: roll}, spends)
    outcome = Run(act, state, dice).play(procedure.begin(attempt))
    won = any(isinstance(event, events.Judged) and event.successes for event in outcome.events)
    if won:
        act.tell(msg("The next deal is {percent}% better", percent=customer.percent + PERCENT_A_HAGGLE))
    else:
        act.tell(msg("The merchant will haggle no more today."))
    act.ledger.create(
        Haggle(character=customer.character, market=market, day=day_of(act.campaign.clock), won=won)
    )


@receiver(mount_bought)
def lead_away(act: Act, master: Actor, ware: GearType, **signal: Any) -> None:
    state = state_outside_turns(act)
    master = state.actors[master.id]
    require_room(state, master)
    block = _creature_for(act, ware).stat_block()
    block = replace(
        block,
        role=Creature.Category.MOUNT.value,
        sold_as=ware.name,
        notes=ware.notes,
        movement=ware.movement or block.movement,
        other_movement=block.other_movement | ({"flight": ware.flight} if ware.flight else {}),
    )
    new_follower(act, state, master, ware.name[:90], block)


def _creature_for(act: Act, ware: GearType) -> Creature:
    """A campaign from before one of Kaer's own creatures gains it now."""
    own = Creature.with_deleted.filter(campaign=act.campaign, name__iexact=ware.creature)
    if creature := own.filter(deleted=None).first() or own.first():
        return creature
    if block := starter_blocks(act.rules).get(ware.creature):
        return add_creatures(act.campaign, {ware.creature: block}, starter=True)[0]
    raise Refused(_("The bestiary lacks the creature that the catalogue names for this mount."), "ware")


@receiver(mount_sold)
def take_back(act: Act, mount_id: UUID, **signal: Any) -> None:
    state = state_outside_turns(act)
    act.ledger.archive(state.actors[str(mount_id)].body)
    see_to_riders(act, state)
