"""Reading what someone typed for real dice: a total (17) or faces (8>2 6)."""

import re
import unicodedata

from rules.dice.rolls import Typed
from rules.errors import RuleError
from rules.messages import msg

_CHAIN = re.compile(r"[0-9]{1,6}(>[0-9]{1,6})*")


def parse_typed(text: str) -> Typed:
    plain = re.sub(r"\s*>\s*", ">", unicodedata.normalize("NFKC", text))
    chains = re.findall(r"[^\s,;+]+", plain)
    if not chains:
        raise RuleError(msg("Type the total of the dice, like 17, or their faces, like 8>2 6."))
    if not all(_CHAIN.fullmatch(chain) for chain in chains):
        raise RuleError(
            msg("“{text}” is no roll. Type a total of 1 or more, or faces like 8>2 6.", text=text.strip())
        )
    faces = tuple(tuple(map(int, chain.split(">"))) for chain in chains)
    return faces[0][0] if len(faces) == 1 and len(faces[0]) == 1 else faces
