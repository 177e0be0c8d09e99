"""Putting spells into matrices."""

from campaign.log.act import Act
from characters.beings import Being
from characters.models import Talent


def attune(act: Act, caster: Being, spells: dict[Talent, str]) -> None:
    for matrix, spell in spells.items():
        act.ledger.set(matrix, "holds", spell or None, f"{caster.name}'s matrix")
    # Threads are woven into a matrix, and go when their spell leaves it.
    for thread in caster.threads:
        if not thread.archived and not caster.holds(str(thread.spell)):
            act.ledger.archive(thread)
    held = ", ".join(spell.name for spell in caster.spells if caster.holds(spell.key)) or "nothing"
    act.say(f"The matrices hold {held}", f"The matrices hold {held}")
