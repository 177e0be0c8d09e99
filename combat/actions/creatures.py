"""Hiding a creature, revealing it, and changing its side."""

from uuid import UUID

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.errors import Refused
from characters.actors.actor import Actor
from combat.actions.inputs import CombatantInput, fight_of, find_combatant
from combat.encounters.state import EncounterState
from combat.encounters.visibility import reveal, with_mount
from combat.models import Combatant
from combat.resolution.narrator import Narrator
from rules.messages import msg


def _creature(act: Act, target: UUID) -> tuple[EncounterState, Actor]:
    state, _encounter = fight_of(act)
    actor = find_combatant(act, state, target, "target")
    if actor.owner:
        raise Refused(_("That is for creatures, not heroes."), "target")
    return state, actor


@action("hide", CombatantInput)
def hide(act: Act, target: UUID) -> None:
    state, actor = _creature(act, target)
    Narrator(act, state, unseen=()).headline(actor, msg("{name} is out of sight"))
    for one in with_mount(state, actor):
        act.ledger.set(state.combatants[one.id], "hidden", True, state.name(one))


@action("reveal", CombatantInput)
def reveal_creature(act: Act, target: UUID) -> None:
    state, actor = _creature(act, target)
    reveal(act, state, actor)
    Narrator(act, state, unseen=()).headline(actor, msg("{name} appears"))


@action("change_side", CombatantInput)
def change_side(act: Act, target: UUID) -> None:
    state, actor = _creature(act, target)
    if actor.master:
        raise Refused(_("A follower is on its master's side."), "target")
    side = Combatant.Side.PARTY if state.side(actor) == Combatant.Side.FOES else Combatant.Side.FOES
    Narrator(act, state, unseen=()).headline(
        actor,
        msg("{name} sides with the party")
        if side == Combatant.Side.PARTY
        else msg("{name} sides with the foes"),
    )
    act.ledger.set(state.combatants[actor.id], "side", side.value, state.name(actor))
