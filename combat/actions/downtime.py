"""The granted days pass, and every hero's plan is carried out as far as it goes, in one entry."""

from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.clock import now
from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict
from campaign.log.ledger import Ledger
from campaign.log.lines import Tone
from campaign.log.reversals import OBJECTIONS, is_undone, roots
from campaign.log.series import as_a_step
from characters.actions.purses import charge
from characters.actions.rest import rest_a_day, spend_days
from characters.actors.party import living, load_party
from characters.advancement.legend import debit
from characters.advancement.purchases import Purchase
from characters.downtime.forging import Work
from characters.downtime.page import latest_step
from characters.downtime.schedule import Schedule, Step, in_days
from combat.actions.inputs import state_outside_turns
from combat.resolution.run import Run
from rules.abilities.operations import Handler
from rules.downtime.coins import Coins
from rules.downtime.time import DAY
from rules.messages import msg, word
from rules.resolution import procedure
from rules.resolution.attempts import Attempt, Target


class FinishInput(Input):
    seen = Id(
        required=False,
        allow_null=True,
        help_text="The newest step that the caller saw. With a newer one, it is refused.",
    )


@action("finish_downtime", FinishInput)
def finish_downtime(act: Act, **shown: UUID | None) -> None:
    days, start = act.campaign.downtime, act.campaign.clock
    if not days:
        raise Conflict(_("Grant some days first."))
    if "seen" in shown and shown["seen"] != latest_step(act.campaign):
        raise Conflict(_("A plan has just changed. Look, then try again."))
    act.may_wait = False  # One entry holds it all, so the server rolls.
    party = living(load_party(act.campaign))
    spend_days(act, days * DAY, resting=True)
    last_forged = {}
    for hero in party:
        schedule = Schedule(act.seat, hero, party, act, start)
        for step in schedule.each_step():
            if step.waits:
                act.tell(msg("{hero} has yet to do: {step}", hero=hero.name, step=step.called))
                break
            _carry_out(act, schedule, step)
            if isinstance(step.what, Work):
                last_forged[hero.id] = step.ends_at
    # The days were rested before the forging took its strain.
    for hero in load_party(act.campaign) if last_forged else ():
        if last_forged.get(hero.id, act.campaign.clock) <= act.campaign.clock - DAY:
            rest_a_day(act, hero, act.campaign.clock - DAY)
    act.ledger.set(act.campaign, "downtime", 0, word("The campaign"))
    act.announce(msg("{days} of downtime, until {time}", days=in_days(days), time=now(act)))


def _refuse_out_of_order(act: Act, ledger: Ledger) -> None:
    """Each downtime rests on the ranks, and the plans, that the one before it left."""
    for entry in (one.entry for one in act.reversals if one.entry.type == "finish_downtime"):
        others = roots(act.campaign).filter(type=entry.type)
        if later := others.filter(Q(undone=False), number__gt=entry.number).last():
            raise Conflict(_("Undo the later downtime first: “%(later)s”.") % {"later": later}, "entry")
        missing = others.filter(Q(undone=True), number__lt=entry.number, reversals__number__gt=entry.number)
        if not is_undone(entry) and (earlier := missing.first()):
            raise Conflict(
                _("Redo the earlier downtime first: “%(earlier)s”.") % {"earlier": earlier}, "entry"
            )


OBJECTIONS.append(_refuse_out_of_order)


def _carry_out(act: Act, schedule: Schedule, step: Step) -> None:
    hero, what = schedule.hero.name, step.what
    if step.obstacle:
        act.tell(
            msg("{hero} drops {step}: {why}", hero=hero, step=step.called, why=step.obstacle), Tone.FAILURE
        )
        act.ledger.archive(step.row)
        return
    act.tell(msg("{hero}: {step} ({cost})", hero=hero, step=step.called, cost=step.cost.called), Tone.SUCCESS)
    if isinstance(what, Purchase):
        with as_a_step(act, what.series, what.to):
            act.ledger.set(step.row, "ready_at", step.ready_at, "")
            debit(act, schedule.character, what.price, what.called)
            charge(
                act,
                schedule.character,
                Coins(silver=step.cost.silver),
                msg("Training: {step}", step=what.called),
            )
            what.make()
    elif what:
        act.ledger.set(step.row, "ready_at", step.ready_at, "")
        _forge(act, what, step)


def _forge(act: Act, work: Work, step: Step) -> None:
    """The state is loaded anew, with the rank just trained and the bonus just forged."""
    state = state_outside_turns(act)
    talent = state.actors[work.smith.id].profile.ability(work.talent.key)
    assert talent
    chosen = replace(talent.definition, effects=(Handler(work.handler),))
    target = Target(work.holder.id, work.piece.id, work.piece.name)
    attempt = Attempt(
        replace(talent, definition=chosen), work.smith.id, (target,), str(step.row.pk), step.ends_at
    )
    Run(act, state).play(procedure.begin(attempt))
