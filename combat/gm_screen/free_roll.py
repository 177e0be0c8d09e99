"""The GM rolls any step or dice, for nobody in particular."""

from typing import Any

from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import TypedRoll
from campaign.log.lines import EVERYONE, Line, Open, Tone
from combat.actions.inputs import state_of
from rules.dice.modifiers import Figure
from rules.dice.rolls import Typed
from rules.editions.step_dice import EDITIONS
from rules.messages import Message, Text, msg, word
from rules.web.queries import PoolQuery, pool_of


class EditionQuery(PoolQuery):
    edition = serializers.ChoiceField(
        list(EDITIONS), required=False, allow_blank=True, help_text="In place of the campaign's own dice."
    )


class RollDiceInput(Input, EditionQuery):
    about = serializers.CharField(required=False, allow_blank=True, max_length=100)
    roll = TypedRoll()
    secret = serializers.BooleanField(required=False)


@action("roll_dice", RollDiceInput)
def roll_dice(
    act: Act,
    edition: str = "",
    about: str = "",
    difficulty: int | None = None,
    roll: Typed | None = None,
    secret: bool = False,
    **dice: Any,
) -> None:
    state_of(act)
    rules = EDITIONS.get(edition, act.rules)
    pool = pool_of(rules, **dice)
    made = act.roll(pool, roll, "roll")

    def openly(words: Text) -> Text | None:
        return None if secret else words

    title = _title(about, rules.name if edition else "")
    act.title(title, openly(title))
    act.lines.append(Line(str(pool.dice), openly(str(pool.dice)), roll=made, open=Open.DICE))
    if difficulty:
        reading, against = rules.read(made, difficulty), Figure(word("Difficulty"), difficulty)
        words, tone = reading.called, Tone.SUCCESS if reading.succeeded else Tone.FAILURE
        act.lines.append(Line(words, openly(words), tone, difficulty=against, difficulty_known_to=EVERYONE))


def _title(about: str, edition: str) -> Text:
    if about and edition:
        return msg("The GM rolls for {about} ({edition})", about=about, edition=Message(edition))
    if about:
        return msg("The GM rolls for {about}", about=about)
    return msg("The GM rolls ({edition})", edition=Message(edition)) if edition else msg("The GM rolls")
