"""Putting creatures that have been read into a bestiary."""

from collections.abc import Sequence
from uuid import UUID

from campaign.files.duplicates import BATCH, Clash, Duplicates, Progress, clashes
from campaign.files.rows import own_fields
from campaign.files.text import tidy
from campaign.models import Campaign
from characters.catalogue import Catalogue
from characters.models import Ability
from characters.names import name_key
from combat.importing.beasts import Beast, NamedPower
from combat.models import Attack, Creature, Power
from combat.models.creatures import POWER_KINDS
from rules.abilities import Against, Kind

_FIGURES = own_fields(Creature)


def _key(name: str) -> str:
    return tidy(name).casefold()


def _taken(campaign: Campaign) -> dict[str, UUID]:
    return {_key(name): pk for name, pk in campaign.creatures.values_list("name", "pk")}


def clashes_of(campaign: Campaign | None, beasts: Sequence[Beast]) -> list[Clash]:
    keys = (beast.creature.pk if beast.is_unnamed else _key(beast.creature.name) for beast in beasts)
    return list(clashes(keys, _taken(campaign) if campaign else ()))


def store_beasts(
    campaign: Campaign, beasts: Sequence[Beast], duplicates: Duplicates, progress: Progress
) -> int:
    """Call it with the campaign locked. Returns how many were stored."""
    chosen = list(beasts)
    if duplicates is Duplicates.SKIP:
        chosen = [
            beast for beast, clash in zip(beasts, clashes_of(campaign, beasts), strict=True) if not clash
        ]
    elif duplicates is Duplicates.REPLACE:
        chosen = list({b.creature.pk if b.is_unnamed else _key(b.creature.name): b for b in beasts}.values())
        taken, disguises = _taken(campaign), dict(campaign.creatures.values_list("pk", "public_name"))
        for beast in (beast for beast in chosen if not beast.is_unnamed):
            # Under the old id, it keeps its portrait.
            beast.creature.pk = taken.get(_key(beast.creature.name), beast.creature.pk)
            # No stat block has one, and without it the players would read the real name.
            beast.creature.public_name = beast.creature.public_name or disguises.get(beast.creature.pk, "")
    progress(len(beasts) - len(chosen))
    powers = _Powers(campaign)
    for start in range(0, len(chosen), BATCH):
        batch = chosen[start : start + BATCH]
        _store(campaign, batch, powers)
        progress(len(batch))
    return len(chosen)


class _Powers:
    def __init__(self, campaign: Campaign) -> None:
        self.catalogue = Catalogue(campaign)
        self.known: dict[str, Ability] = {}
        self.unsaved: list[Ability] = []

    def row(self, creature: Creature, power: NamedPower) -> Power:
        if (key := name_key(power.name, Kind.POWER)) not in self.known:
            listed = (self.catalogue.named(Ability, power.name, kind) for kind in POWER_KINDS)
            self.known[key] = next(filter(None, listed), None) or self._invent(power.name, key)
        return Power(
            creature=creature, ability=self.known[key], step=power.step, effect_step=power.effect_step
        )

    def _invent(self, name: str, key: str) -> Ability:
        """It is rolled, and the GM reads the result."""
        campaign = self.catalogue.campaign
        self.unsaved.append(
            Ability(
                campaign=campaign, name=name, key=key, kind=Kind.POWER, against=Against.GM, confirmed=False
            )
        )
        return self.unsaved[-1]


def _store(campaign: Campaign, beasts: Sequence[Beast], powers: _Powers) -> None:
    creatures, attacks, rows = [beast.creature for beast in beasts], [], []
    for beast in beasts:
        creature = beast.creature
        creature.campaign = campaign
        for position, attack in enumerate(beast.attacks):
            attack.creature, attack.position = creature, position
        attacks += beast.attacks
        for named in beast.powers:
            power = powers.row(creature, named)
            if power.lacks(creature):
                creature.notes = f"{creature.notes}\n{named.name} lacks a step to roll.".strip()
            else:
                rows.append(power)
    Attack.objects.filter(creature__in=creatures).delete()
    Power.objects.filter(creature__in=creatures).delete()
    Ability.objects.bulk_create(powers.unsaved)
    powers.unsaved.clear()
    Creature.objects.bulk_create(
        creatures, update_conflicts=True, unique_fields=["id"], update_fields=[*_FIGURES, "words", "starter"]
    )
    Attack.objects.bulk_create(attacks)
    Power.objects.bulk_create(rows)
