"""Age of Legend's roll at the table. Every campaign has it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rest_framework import serializers

from campaign.access import require_gm
from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import TypedRoll
from campaign.errors import blaming
from campaign.log.lines import Line, Tone
from campaign.log.messages import worded
from rules.dice import yes_or_no
from rules.dice.rolls import Typed
from rules.messages import Message, Text, msg
from rules.web.queries import YesOrNoQuery, checked, in_words

USUAL_QUESTION = msg("Do I get what I want?")


class YesOrNoInput(Input, YesOrNoQuery):
    question = serializers.CharField(required=False, allow_blank=True, max_length=200)
    roll = TypedRoll(help_text="Real dice: the D6, then the bonus dice, then the penalty dice.")
    secret = serializers.BooleanField(required=False)


@action("yes_or_no", YesOrNoInput, for_players=True)
def ask(
    act: Act, bonus: int, penalty: int, question: str = "", roll: Typed | None = None, secret: bool = False
) -> None:
    if secret:
        require_gm(act.seat)
    with blaming("roll"):
        thrown = (
            yes_or_no.throw(bonus, penalty, act.thrower)
            if roll is None
            else yes_or_no.take(bonus, penalty, roll)
        )
    title = msg("{asker}: {question}", asker=act.seat.called, question=question or USUAL_QUESTION)
    words = thrown.answer.called
    tone = Tone.SUCCESS if thrown.answer.is_yes else Tone.HARM
    act.entry.encounter = act.entry.encounter or act.campaign.fight
    act.title(title, None if secret else title)
    act.lines.append(Line(words, None if secret else words, tone, yes_or_no=thrown))


def asks_the_usual(title: Text) -> bool:
    if isinstance(title, Message):
        return title.args.get("question") == USUAL_QUESTION
    return title.endswith(str(USUAL_QUESTION))  # An older entry holds only its English.


@dataclass(frozen=True)
class Prospect:
    """The odds for the dice that are picked on a page, or why there are none."""

    yes: Fraction | None
    answers: dict[str, Fraction]
    faults: list[str]
    counts: range = range(yes_or_no.MAX_EXTRA_DICE + 1)
    usual_question: Message = USUAL_QUESTION


def prospect(sent: Any) -> Prospect:
    try:
        dice = checked(YesOrNoQuery, sent)
    except serializers.ValidationError as error:
        return Prospect(None, {}, in_words(error))
    answers = {worded(_called(str(answer))): chance for answer, chance in yes_or_no.chances(**dice).items()}
    return Prospect(yes_or_no.chance_of_yes(**dice), answers, [])


def _called(answer: str) -> Message:
    """The odds come by their English words, as the API gives them."""
    if Message(answer) in yes_or_no.WORDS.values() or not answer.endswith(", and"):
        return Message(answer)
    return msg("{answer}, and", answer=_called(answer.removesuffix(", and")))
