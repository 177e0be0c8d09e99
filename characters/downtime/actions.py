"""The GM grants days, and the players plan them. `combat/actions/downtime.py` carries the plans out."""

from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaign.actions.clock import MAX_DAYS
from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Conflict, Refused
from characters.access import played_hero
from characters.actions.heroes import HeroInput
from characters.actors.party import in_play, load_party
from characters.advancement.actions import BuyInput, offered
from characters.advancement.legend import shortfall
from characters.downtime.schedule import MAX_STEPS, Trial, in_days
from characters.models import Plan
from characters.models.worded import as_stored
from rules.messages import Message, msg, word

LOGGED_HERE = ("grant_downtime", "finish_downtime", "swear_oath", "end_oath")


class GrantInput(Input):
    days = WholeNumber(
        0,
        MAX_DAYS,
        required=True,
        allow_null=False,
        help_text="0 calls it off.",
        error_messages=dict.fromkeys(("invalid", "null"), gettext_lazy("Give the days as a whole number.")),
    )


@action("grant_downtime", GrantInput)
def grant_downtime(act: Act, days: int) -> None:
    if not act.ledger.set(act.campaign, "downtime", days, word("The campaign")):
        raise Conflict(_("So many days are granted already.") if days else _("Give one day or more."), "days")
    act.announce(
        msg("The party has {days} of downtime", days=in_days(days))
        if days
        else msg("The downtime is called off")
    )


def _trial(act: Act, hero_id: UUID) -> Trial:
    party = in_play(load_party(act.campaign))
    act.entry.actor = hero_id
    return Trial(act.seat, played_hero(act.seat, party, hero_id), party)


def _add(act: Act, trial: Trial, row: Plan, called: Message, obstacle: Message | None) -> None:
    if len(trial.steps) >= MAX_STEPS:
        raise Refused(_("A plan has %(most)d steps at most.") % {"most": MAX_STEPS})
    act.against_the_rules(obstacle)
    row.character, row.title, row.by_the_gm = trial.schedule.character, str(called), bool(obstacle)
    row.worded_title = as_stored(called)
    act.ledger.create(row)
    # A plan is not yet news for the table's log.
    act.title(msg("{hero} plans: {step}", hero=trial.hero.name, step=called))
    act.stirs_table = True


@action("plan_training", BuyInput, for_players=True)
def plan_training(act: Act, actor: UUID, purchase: str, speciality: str, price: int | None = None) -> None:
    trial = _trial(act, actor)
    wanted = offered(trial.schedule.offers(speciality), purchase, price)
    if not wanted.effort:
        raise Refused(_("That takes no training. Buy it at once."), "purchase")
    act.against_the_rules(shortfall(wanted.price, trial.schedule.points - trial.cost.points))
    _add(
        act, trial, Plan(subject=wanted.subject, speciality=wanted.speciality), wanted.called, wanted.obstacle
    )


class ForgingInput(HeroInput):
    work = serializers.CharField(
        max_length=60,
        help_text="`forge:<a weapon's id>`, `forge_physical:<armor's id>` or `forge_mystic:<armor's id>`.",
        error_messages={"blank": gettext_lazy("Choose from the list first.")},
    )


@action("plan_forging", ForgingInput, for_players=True)
def plan_forging(act: Act, actor: UUID, work: str) -> None:
    trial = _trial(act, actor)
    if not (wanted := trial.schedule.work.get(work)):
        raise Refused(_("%(hero)s can't forge that.") % {"hero": trial.hero.name}, "work")
    _add(act, trial, Plan(subject=wanted.handler, piece=wanted.piece.id), wanted.called, wanted.obstacle)


class StepInput(HeroInput):
    step = Id()


@action("drop_step", StepInput, for_players=True)
def drop_step(act: Act, actor: UUID, step: UUID) -> None:
    trial = _trial(act, actor)
    if not (dropped := next((one for one in trial.steps if one.row.pk == step), None)):
        raise Conflict(_("That is no longer planned."), "step")
    # The GM allowed it for the plan as it stood.
    if allowed := next(
        (one for one in trial.steps[trial.steps.index(dropped) + 1 :] if one.row.by_the_gm), None
    ):
        act.against_the_rules(
            msg("The GM has allowed {step} after this, so drop that first.", step=allowed.called)
        )
    act.ledger.archive(dropped.row)
    act.title(msg("{hero} no longer plans: {step}", hero=trial.hero.name, step=dropped.called))
    act.stirs_table = True
