"""A hero's standing in each of their disciplines, and the talents that a circle gives for nothing."""

from dataclasses import dataclass

from characters.advancement.ranks import Ranks
from characters.catalogue import disciplines
from characters.catalogue.lookup import Catalogue
from characters.models import Ability, Discipline, Talent, Training
from characters.models.origins import Offer
from rules.editions.options import Advancement
from rules.messages import msg, name_of
from rules.progression.advancement import Need, Taught, needs_for_circle


@dataclass(frozen=True)
class CircleProgress:
    training: Training
    discipline: Discipline
    taught: list[tuple[Ability, Offer]]
    needs: list[Need]


def standings(catalogue: Catalogue, rules: Advancement, held: Ranks) -> list[CircleProgress]:
    ranks = {row.ability.key: row.rank for row in sorted(held.talents, key=lambda t: t.rank)}
    found = []
    for training in held.trainings:
        discipline = catalogue.current(training.discipline)
        taught = disciplines.talents_of(catalogue, discipline, training.circle)
        talents = [Taught(t.name, o.circle, o.kind == "discipline", ranks.get(t.key, 0)) for t, o in taught]
        needs = needs_for_circle(rules, training.circle + 1, talents)
        found.append(CircleProgress(training, discipline, taught, needs))
    return found


def give_free_talents(catalogue: Catalogue, held: Ranks, discipline: Discipline, circle: int) -> None:
    """They have the rank of the circle (a ruling). A later free matrix replaces an earlier one."""
    known = {row.ability.key: row for row in held.talents}
    taught = disciplines.talents_of(catalogue, discipline, circle)
    free = [(talent, offer) for talent, offer in taught if offer.kind == "free"]
    matrices = [known[t.key] for t, o in free if t.is_matrix and t.key in known and o.circle < circle]
    for talent, offer in free:
        if row := known.get(talent.key):
            held.raise_by(max(0, circle - row.rank), row, "rank", talent.name)
        elif offer.circle == circle:
            gift = Talent(character=held.character, ability=talent, rank=circle)
            if talent.is_matrix and matrices:
                gift.holds = matrices[-1].holds
                held.strike_out(matrices.pop())
            held.add(gift)
            held.tell(msg("{talent} comes free", talent=name_of(talent.name)))
