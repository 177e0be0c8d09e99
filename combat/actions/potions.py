from uuid import UUID

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id
from campaign.errors import Refused
from characters import models
from characters.access import require_control
from characters.actions.piles import change_quantity
from characters.catalogue.lookup import Catalogue
from characters.models import Potion
from combat.actions.inputs import TimelyInput, state_of
from combat.encounters import turn_order
from combat.resolution.run import Run
from rules.abilities.ability import Ability
from rules.abilities.potions import Dose
from rules.abilities.schema import Definition
from rules.abilities.terms import Kind
from rules.actors.state import ActorState
from rules.resolution import legality
from rules.resolution.attempts import Attempt, Target


class PotionInput(TimelyInput):
    actor = Id()
    potion = Id()
    target = Id(required=False, help_text="Who drinks it, if not its owner.")


@action("drink", PotionInput, for_players=True)
def drink(act: Act, actor: UUID, potion: UUID, target: UUID | None = None, seen: str = "") -> None:
    state = state_of(act)
    owner = require_control(act.seat, state.find(act.seat, actor, "actor"))
    drinker = state.find(act.seat, target, "target") if target else owner
    flasks = owner.character.potion_set.unarchived().filter(quantity__gt=0) if owner.character else None
    flask = flasks.filter(pk=potion).first() if flasks else None
    if not flask:
        raise Refused(_("%(name)s has no such potion left.") % {"name": state.name(owner)}, "potion")
    turn_order.refuse_if_stale(state, act.seat, seen, owner)
    ability = _as_ability(act, flask, state[drinker])
    if ability.definition.recovery_test and drinker is not owner:
        raise Refused(_("That costs a recovery test, so only its owner can use it."), "target")
    attempt = Attempt(ability, owner.id, (Target(drinker.id),))
    for reason in legality.objections(state.for_rules, attempt):
        act.against_the_rules(reason)
    Run(act, state).start(attempt)
    act.entry.replay = None  # An amendment would not use the flask up, so a mistake is undone.
    change_quantity(act, flask, -1)


def _as_ability(act: Act, flask: Potion, drinker: ActorState) -> Ability:
    """One with no figures of its own does what the catalogue's condition of its name does."""
    effects = tuple(Dose(flask.recovery_steps, flask.heals_wounds).effects_on(drinker, act.campaign.clock))
    listed = None if effects else Catalogue(act.campaign).named(models.Ability, flask.name, Kind.CONDITION)
    definition = replace(listed.definition, takes_action=True) if listed else Definition(effects=effects)
    return Ability(str(flask.pk), flask.name, Kind.CONDITION, definition)
