"""The GM changes an action's target or a number: the same dice again, at the table as it then was."""

import dataclasses
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id, WholeNumber, reason_field
from campaign.errors import Conflict, Refused
from campaign.log.messages import worded
from campaign.log.reversals import in_the_place_of, is_undone, root_of, withdraw
from campaign.models import Entry
from characters.actors.wielding import draw_for
from combat.actions.inputs import Rolls, TargetsInput, has_a_dodge, rating_field, typed_rolls
from combat.actions.use_ability import require_reaction
from combat.encounters.choices import aimed
from combat.encounters.state import EncounterState
from combat.map.aim import Aiming
from combat.resolution.dice_source import DiceSource, Made
from combat.resolution.run import Replay, Run
from rules.dice.rolls import Typed
from rules.limits import MAX_DIFFICULTY, MAX_TOTAL
from rules.messages import msg
from rules.resolution.attempts import Attempt
from rules.resolution.questions import Purpose


class AmendInput(TargetsInput):
    entry = Id()
    subject = serializers.CharField(required=False, max_length=100)
    rating = rating_field()
    rolls = Rolls(required=False)
    difficulty = WholeNumber(1, MAX_DIFFICULTY)
    taken = WholeNumber(0, MAX_TOTAL, help_text="The damage after armor.")
    reaction = serializers.CharField(required=False, allow_blank=True, max_length=210)
    reason = reason_field()


def replay_of(root: Entry) -> tuple[Attempt, list[Made]]:
    """The attempt as it began, with all that was answered since."""
    replay = msgspec.convert(root.replay or {}, Replay)
    if not replay.attempt:
        raise Refused(
            _("“%(title)s” has no dice or targets to change. Undo it instead.")
            % {"title": worded(root.called.gm)},
            "entry",
        )
    for stored in root.answers.values_list("replay", flat=True):
        replay.answers += msgspec.convert(stored or {}, Replay).answers
    return replay.attempt, replay.answers


@action("amend", AmendInput)
@action("retarget", AmendInput)
def amend(
    act: Act,
    entry: UUID,
    targets: list[UUID],
    subject: str = "",
    rating: int | None = None,
    rolls: dict[str, Typed | None] | None = None,
    difficulty: int | None = None,
    taken: int | None = None,
    reaction: str = "",
    reason: str = "",
) -> None:
    root = root_of(act.campaign, entry)
    original, answers = replay_of(root)
    if is_undone(root):
        raise Conflict(
            _("“%(title)s” is undone. Redo it first.") % {"title": worded(root.called.gm)}, "entry"
        )
    withdraw(act, root)
    new = act.entry
    new.amends_id = root.amends_id or root.pk
    new.encounter, new.round, new.turn = root.encounter, root.round, root.turn
    with in_the_place_of(act, root.amends or root):
        state = EncounterState.of(act.campaign, root.encounter, root.round, act.ledger)
        typed, attempt = typed_rolls(rolls), _retargeted(act, state, original, targets, subject, rating)
        require_reaction(state, reaction)
        rulings = attempt.rulings
        rulings = replace(
            rulings,
            second_dodge=rulings.second_dodge or has_a_dodge(rolls),
            reaction=reaction or rulings.reaction,
        )
        rulings = rulings if difficulty is None else replace(rulings, difficulty=difficulty, openly=False)
        attempt = replace(attempt, rulings=rulings if taken is None else replace(rulings, taken=taken))
        if attempt == original and not typed:
            raise Refused(_("Choose another target, or type a number to change."))
        if not attempt.effect:  # Earlier time may have been undone since.
            attempt = replace(attempt, at=act.campaign.clock)
        was, was_seen = root.called, root.public_title and not root.reveals
        act.say(
            msg("Was: {title}", title=was.gm), msg("Was: {title}", title=was.public) if was_seen else None
        )
        act.give_reason(reason)
        real_dice = any(made.purpose is Purpose.TEST and made.roll and made.roll.typed for made in answers)
        dice = DiceSource(
            typed, kept=_kept(answers, original, attempt), real_dice=real_dice, reaction=reaction
        )
        if attempt.actor:  # The original's drawing was withdrawn with it.
            draw_for(act, state.actors[attempt.actor], attempt.ability)
        Run(act, state, dice).start(attempt)


def _retargeted(
    act: Act, state: EncounterState, attempt: Attempt, targets: list[UUID], subject: str, rating: int | None
) -> Attempt:
    if not (subject or rating) and (
        not targets or set(map(str, targets)) == {*attempt.whom, *attempt.further}
    ):
        return attempt
    # What was ruled for one target's defense and armor says nothing about another's.
    rulings = replace(attempt.rulings, difficulty=None, taken=None)
    attempt = replace(aimed(act, state, attempt, targets, subject, rating), rulings=rulings)
    aiming = Aiming.of(state, act.seat, attempt.actor)
    # A stat block has no ranges, so a creature's was the GM's choice.
    return aiming.at_its_range(attempt) if aiming and state.actors[aiming.who].character else attempt


def _kept(answers: list[Made], original: Attempt, attempt: Attempt) -> list[Made]:
    """An old target's knockdown dice pass to a new one. Their reaction and karma were their own choice."""
    spared = set(original.whom) - {attempt.actor, *attempt.whom}
    passed_on = [
        dataclasses.replace(made, roller=None)
        for made in answers
        if made.roller in spared
        and made.purpose is Purpose.KNOCKDOWN
        and made.roll
        and not made.roll.pool.karma_die
    ]
    return [*answers, *passed_on]
