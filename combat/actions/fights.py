"""Starting, pausing and ending a fight."""

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.clock import move_clock
from campaign.actions.context import Act
from campaign.actions.house_rules import NameInput
from campaign.actions.registry import Input, action
from campaign.errors import Conflict
from campaign.log.ledger import Ledger
from campaign.log.messages import worded
from campaign.log.reversals import OBJECTIONS, standing
from combat.actions.initiative import begin_round, roll_for_the_rest
from combat.actions.inputs import fight_of, round_of
from combat.actions.riding import see_to_riders
from combat.encounters import suspend
from combat.encounters.followers import seat_followers
from combat.encounters.services import seat_absent_heroes
from combat.encounters.state import EncounterState
from combat.encounters.visibility import show_newcomers
from combat.map.placement import place_newcomers
from combat.models import Encounter
from combat.resolution.run import Run, awaited
from rules.messages import msg, word
from rules.resolution import rounds
from rules.resolution.state import Phase


class StartInput(Input):
    roll_all = serializers.BooleanField(required=False, help_text="Also roll everyone's initiative.")


@action("start", StartInput)
def start(act: Act, roll_all: bool = False) -> None:
    """Start a prepared fight, or resume a paused or ended one."""
    state, encounter = fight_of(act)
    if state.is_running:
        raise Conflict(_("This fight is already running."))
    if act.campaign.fight:
        act.warn(msg("“{fight}” is paused.", fight=str(act.campaign.encounters.get(pk=act.campaign.fight))))
    suspend.suspend_others(act, state, encounter)
    suspend.resume(act, state, encounter)
    act.ledger.set(act.campaign, "fight", encounter.pk, word("The running fight"))
    act.ledger.set(encounter, "ended", False, encounter.name)
    if encounter.round:
        act.title(msg("{fight} resumes", fight=str(encounter)), msg("The fight resumes"))
        seat_followers(act, state)  # It also shows whoever is new to the players.
        see_to_riders(act, state)
        return
    seat_absent_heroes(state, encounter)
    begin_round(act, state, encounter, roll_all=False)
    place_newcomers(act, state)
    show_newcomers(act, state)
    act.title(msg("{fight} begins", fight=str(encounter)), msg("A fight begins"))
    see_to_riders(act, state)
    if roll_all:
        roll_for_the_rest(act, state, encounter, {})


@action("pause")
def pause(act: Act) -> None:
    state, encounter = fight_of(act)
    if not state.is_running:
        raise Conflict(_("This fight is not running."))
    act.ledger.set(act.campaign, "fight", None, word("The running fight"))
    act.title(msg("{fight} is paused", fight=str(encounter)), msg("The fight is paused"))


@action("end_fight")
def end_fight(act: Act) -> None:
    state, encounter = round_of(act)
    if encounter.state is Phase.ENDED:
        raise Conflict(_("This fight has already ended."))
    act.title(msg("{fight} ends", fight=str(encounter)), msg("The fight ends"))
    if state.is_running:
        act.may_wait = False  # Nobody is asked anything once the fight is over.
        Run(act, state).play(tuple(reversed([*rounds.as_the_fight_ends(state.for_rules, str(act.entry.pk))])))
    act.ledger.set(encounter, "ended", True, encounter.name)
    if state.is_running:
        act.ledger.set(act.campaign, "fight", None, word("The running fight"))
        move_clock(act, act.rules.round_seconds)
        for actor in state.listed:
            act.ledger.set(actor.body, "fought_until", act.campaign.clock, state.name(actor))
    _clear_the_field(act, state, encounter)


@action("rename_encounter", NameInput)
def rename(act: Act, name: str) -> None:
    _state, encounter = fight_of(act)
    act.title(msg("{fight} is now called {name}", fight=str(encounter), name=name))
    act.ledger.set(encounter, "name", name, word("The encounter"))


@action("discard")
def discard(act: Act) -> None:
    state, encounter = fight_of(act)
    if state.is_running:
        raise Conflict(_("Pause or end the fight first."))
    act.title(msg("{fight} is put away", fight=str(encounter)))
    if encounter.state is Phase.PAUSED:
        act.stirs_table = True
        _clear_the_field(act, state, encounter)
    act.ledger.archive(encounter)


def _clear_the_field(act: Act, state: EncounterState, encounter: Encounter) -> None:
    for wait in state.waits:
        if wait.entry.encounter:
            act.ledger.archive(wait)
            if (first := awaited(state, wait)[0].stack[0]).attempt.request:
                Run(act, state).play((first,))  # It was rolled, and waited only on what might change it.
                continue
            act.warn(
                msg(
                    "“{title}” was still waiting for a roll, and goes no further.", title=wait.entry.called.gm
                )
            )
    suspend.clear(act, state, encounter)


def _refuse_a_fight_without_its_start(act: Act, ledger: Ledger) -> None:
    """Resuming sets a fight running, but only its first start gives it a round and shows the foes."""
    if not (fight := act.campaign.fight):
        return
    starts = list(standing(act.campaign).filter(type="start", encounter=fight))
    undone = (one.entry for one in act.reversals if one.undone and one.entry.type == "start")
    lost_its_first = starts and any(
        one.encounter == fight and one.number < starts[0].number for one in undone
    )
    if not (lost_its_first or Encounter.objects.filter(pk=fight, round=0).exists()):
        return
    resumed = starts[-1] if starts else None
    if resumed and resumed not in (one.entry for one in act.reversals):
        raise Conflict(
            _("Undo the later start first: “%(later)s”.") % {"later": worded(resumed.called.gm)}, "entry"
        )
    raise Conflict(_("Redo the fight's start first."), "entry")


OBJECTIONS.append(_refuse_a_fight_without_its_start)
