from uuid import UUID

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict
from characters.access import require_control
from combat.actions.inputs import state_of
from combat.resolution.narrator import Narrator
from combat.resolution.run import Run
from rules.messages import msg, name_of
from rules.resolution.costs import spent_marks
from rules.resolution.events import Ended


class CharmInput(Input):
    actor = Id()
    charm = Id()


@action("recharge", CharmInput, for_players=True)
def recharge(act: Act, actor: UUID, charm: UUID) -> None:
    state = state_of(act)
    wearer = require_control(act.seat, state.find(act.seat, actor, "actor"))
    if not (marks := spent_marks(state[wearer], str(charm))):
        raise Conflict(_("That charm is not spent."), "charm")
    act.entry.actor = actor
    Narrator(act, state).headline(wearer, msg("{name} recharges {charm}", charm=name_of(marks[0].name)))
    act.against_the_rules(msg("There is no time to recharge it in a fight.") if state.is_running else None)
    Run(act, state).play(first=[Ended(wearer.id, mark, quietly=True) for mark in marks])
