"""Whether a point of karma goes into a roll."""

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Refused
from rules.actors.state import ActorState
from rules.dice.rolls import Karma, Pool
from rules.editions.options import KarmaOn
from rules.messages import msg

_ONLY_ON = {
    KarmaOn.TALENTS: msg(
        "Under these rules, karma is spent only on talents, and not on those by Versatility."
    ),
    KarmaOn.DISCIPLINE_TALENTS: msg("Under these rules, karma is spent on discipline talents only."),
}


def require_karma(actor: ActorState | None, points: int) -> None:
    if not points:
        return
    if not actor or not actor.karma:
        raise Refused(_("There is no karma left to spend."), "karma")
    if actor.karma < points:
        words = _("That takes %(points)d karma, and only %(left)d is left.")
        raise Refused(words % {"points": points, "left": actor.karma}, "karma")


def wants_karma(act: Act, roller: ActorState | None, pool: Pool, *, asked: bool) -> bool:
    """By choice, or because the talent requires it."""
    if pool.karma is Karma.REQUIRED and roller:
        act.against_the_rules(None if roller.karma else msg("That talent requires karma, and none is left."))
        return asked or roller.karma > 0
    if asked and pool.karma is Karma.FORBIDDEN:
        act.against_the_rules(_ONLY_ON.get(act.rules.karma_on))
    return asked
