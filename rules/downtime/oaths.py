"""Blood oaths. Their figures are recalled, but for the pledge's and the group's."""

from dataclasses import dataclass

from rules.abilities.effects import Effect
from rules.abilities.parts import Part, PartKind
from rules.abilities.terms import Tally
from rules.downtime.time import DAY
from rules.messages import Message, msg, word

YEAR_AND_A_DAY = 366 * DAY


@dataclass(frozen=True)
class Terms:
    name: str
    damage: int  # For a year and a day,
    lasting: int = 0  # and for good.

    @property
    def called(self) -> Message:
        parts = (
            msg("{blood} blood for a year and a day", blood=self.damage),
            msg("{blood} blood for good", blood=self.lasting),
        )
        return msg(
            "{oath}: {terms}", oath=Message(self.name), terms=tuple(one for one in parts if one.args["blood"])
        )


OATHS = {
    "peace": Terms(word("Blood peace"), 2),
    "promise": Terms(word("Blood promise"), 4),
    "sworn": Terms(word("Blood sworn"), 2, lasting=2),
    "pledge": Terms(word("Training pledge"), 3),
    "group": Terms(word("Group pattern"), 0, lasting=2),
}


def blood_wound(effect_id: str, clock: int) -> Effect:
    """It costs steps as any wound does, and nothing but time heals it."""
    wound = Part(PartKind.ADD, Tally.FELT_WOUNDS, 1, stacks=True)
    return Effect(word("Blood wound"), (wound,), effect_id, ends_at=clock + YEAR_AND_A_DAY)
