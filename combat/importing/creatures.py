"""A creature that has been read, and is not stored yet."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.files.rows import complaints
from campaign.files.text import quoted, squash, tidy
from combat.models import Attack, Creature
from combat.models.creatures import MAX_ATTACKS
from rules.limits import MAX_STEP

UNNAMED = gettext_noop("Unnamed creature")


def bestiary_key(name: str) -> str:
    return tidy(name).casefold()


@dataclass(frozen=True)
class NamedPower:
    name: str
    step: int | None = None
    effect_step: int | None = None
    kind: str = field(default="", compare=False)  # Once it is linked, empty means new to the catalogue.


@dataclass(frozen=True)
class Mention:
    """A name in a book's list. Only the catalogue can tell what its number means, or if it is a power."""

    name: str
    kind: str = ""  # As the list's heading has it.
    step: int | None = None
    rank: int | None = None
    is_rolled: bool = False  # It can be played even if the catalogue lacks it.


@dataclass
class ImportedCreature:
    creature: Creature
    attacks: list[Attack] = field(default_factory=list)
    powers: list[NamedPower] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    ruleset: str = ""  # The edition whose layout it was in.
    remarks: list[str] = field(default_factory=list)
    given: set[str] = field(default_factory=set)  # The fields and lists that the file speaks of.
    lacks: str = ""  # Why it can only replace its namesake, and not stand alone.
    heading: str = ""  # The pasted line that was taken for its name.
    other_names: list[str] = field(default_factory=list)
    is_wanted: bool = True  # The GM can untick it in the preview.
    is_renamed: bool = False

    @property
    def is_unnamed(self) -> bool:
        return self.creature.name == UNNAMED

    def rename(self, name: str) -> None:
        if squash(self.heading) not in squash(name):
            self.creature.notes = f"{self.creature.notes}\n{self.heading}".strip()
        self.creature.name, self.is_renamed = name, True

    def faults_in_lists(self) -> list[str]:
        if max(len(self.attacks), len(self.powers)) > MAX_ATTACKS:
            return [
                _("it is over the limit of %(limit)s attacks, and as many powers.") % {"limit": MAX_ATTACKS}
            ]
        faults = [f"{quoted(attack)}: {fault}" for attack in self.attacks for fault in complaints(attack)]
        for power in self.powers:
            if any(
                step is not None and not 1 <= step <= MAX_STEP for step in (power.step, power.effect_step)
            ):
                faults.append(
                    _("%(name)s needs steps from 1 to %(limit)s.")
                    % {"name": quoted(power.name), "limit": MAX_STEP}
                )
        return faults
