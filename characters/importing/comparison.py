"""The figures that a file stores, beside those that Kaer derives."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.files.text import untranslated
from campaign.language.names import named
from campaign.log.messages import term
from characters.actors.actor import Actor
from characters.catalogue import labels
from characters.models import Adjustment
from rules.abilities.basic import RECOVERY_KEY
from rules.abilities.terms import Scope, Stat
from rules.actors.characteristics import Trait
from rules.limits import MAX_STEP
from rules.messages import Message

_MOST_ADJUSTMENTS = 10  # For one figure. Each holds a bounded amount.


@dataclass(frozen=True)
class Comparison:
    label: str  # In English, since an adjustment stores it.
    stored: int
    derived: int
    reasons: tuple[Message, ...]
    applies_to: str = ""  # Empty for a talent or skill, which goes by its label.

    @property
    def key(self) -> str:
        return self.applies_to or f"test:{self.label}"

    @property
    def called(self) -> str:
        return term(self.label) if self.applies_to else named(self.label)

    @property
    def differs(self) -> bool:
        return self.stored != self.derived

    def adjustments(self, name: str) -> Iterator[Adjustment]:
        gap = self.stored - self.derived
        for _ in range(_MOST_ADJUSTMENTS):
            if amount := max(-MAX_STEP, min(MAX_STEP, gap)):
                test_name = "" if self.applies_to else self.label
                yield Adjustment(name=name, applies_to=self.applies_to, test_name=test_name, amount=amount)
                gap -= amount


def compare(hero: Actor, stored: dict[str, int], steps: dict[str, int]) -> list[Comparison]:
    """`steps` goes by the id of a talent's or skill's row."""
    profile, recovery = hero.profile, hero.profile.ability(RECOVERY_KEY)
    assert recovery
    assert recovery.step
    figures = {Scope.INITIATIVE: profile.initiative, Scope.RECOVERY: recovery.step}
    derived: dict[str, tuple[int, tuple[Message, ...]]] = {
        **{stat: (profile.stats[stat].value, profile.stats[stat].explained) for stat in Stat},
        **{scope: (figure.value, figure.explained) for scope, figure in figures.items()},
        # The editors round one test every other day up to one.
        Trait.RECOVERY_TESTS: (int(profile.recovery_tests + 0.5), profile.explained["recovery_tests"]),
        Trait.KARMA: (profile.karma, profile.explained["karma"]),
    }
    word = hero.campaign.rules.word
    with untranslated():
        names = {what: word(str(labels.CHARACTERISTICS[what])) for what in stored}
    found = [
        Comparison(names[what], value, *derived[what], applies_to=str(what)) for what, value in stored.items()
    ]
    by_name: dict[str, Comparison] = {}  # An adjustment reaches every rank of its name, so one is compared.
    for ability in profile.abilities:
        if ability.key in steps and ability.step:
            step = ability.step
            by_name.setdefault(
                ability.name, Comparison(ability.name, steps[ability.key], step.value, step.explained)
            )
    return [*found, *by_name.values()]
