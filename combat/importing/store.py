"""Putting creatures that have been read into a bestiary."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.files.duplicates import BATCH, Clash, Duplicates, Progress, clashes
from campaign.files.rows import keep_absent, own_fields
from campaign.files.sources import Unreadable
from campaign.files.text import quoted, thousands
from campaign.models import Campaign
from characters.catalogue.lookup import Catalogue
from characters.catalogue.names import name_key
from characters.models import Ability
from combat.importing.creatures import ImportedCreature, NamedPower, bestiary_key
from combat.models import Attack, Creature, Power
from combat.models.creatures import POWER_KINDS
from rules.abilities.schema import Against
from rules.abilities.terms import Kind
from rules.limits import MAX_NOTE

_FIGURES = own_fields(Creature)


def names_in(campaign: Campaign) -> dict[str, UUID]:
    return {bestiary_key(name): pk for name, pk in campaign.creatures.values_list("name", "pk")}


def clashes_of(campaign: Campaign | None, beasts: Sequence[ImportedCreature]) -> list[Clash]:
    keys = (beast.creature.pk if beast.is_unnamed else bestiary_key(beast.creature.name) for beast in beasts)
    return list(clashes(keys, names_in(campaign) if campaign else ()))


def store_beasts(
    campaign: Campaign, beasts: Sequence[ImportedCreature], duplicates: Duplicates, progress: Progress
) -> int:
    """Call it with the campaign locked. Returns how many were stored."""
    chosen = list(beasts)
    if duplicates is Duplicates.SKIP:
        chosen = [
            beast for beast, clash in zip(beasts, clashes_of(campaign, beasts), strict=True) if not clash
        ]
    elif duplicates is Duplicates.REPLACE:
        chosen = list(
            {b.creature.pk if b.is_unnamed else bestiary_key(b.creature.name): b for b in beasts}.values()
        )
    progress(len(beasts) - len(chosen))
    powers, taken = _Powers(campaign), names_in(campaign) if duplicates is Duplicates.REPLACE else {}
    for start in range(0, len(chosen), BATCH):
        batch = chosen[start : start + BATCH]
        _merge(batch, taken)
        _store(campaign, batch, powers)
        progress(len(batch))
    return len(chosen)


def _merge(beasts: Sequence[ImportedCreature], taken: dict[str, UUID]) -> None:
    """Each takes its namesake's id, which keeps the portrait, and what the file doesn't give."""
    ids = [None if beast.is_unnamed else taken.get(bestiary_key(beast.creature.name)) for beast in beasts]
    namesakes = Creature.objects.in_bulk(list(filter(None, ids)))
    for beast, pk in zip(beasts, ids, strict=True):
        new = beast.creature
        if pk:
            # Without its public name, the players would read the real one.
            new.pk, new.public_name = pk, new.public_name or namesakes[pk].public_name
            keep_absent(new, namesakes[pk], beast.given | {"name", "public_name"})
            if len(new.notes) > MAX_NOTE:
                raise Unreadable(
                    _("%(name)s: its notes would pass %(limit)s characters.")
                    % {"name": quoted(new), "limit": thousands(MAX_NOTE)}
                )
        elif beast.lacks:
            raise Unreadable(
                _("%(name)s can only replace the creature of its name, since %(lacks)s")
                % {"name": quoted(new), "lacks": beast.lacks}
            )


class _Powers:
    def __init__(self, campaign: Campaign) -> None:
        self.catalogue = Catalogue(campaign)
        self.known: dict[tuple[str, str], Ability] = {}
        self.unsaved: list[Ability] = []

    def row(self, creature: Creature, power: NamedPower) -> Power:
        key = name_key(power.name, Kind.POWER), power.kind
        if key not in self.known:
            kinds = [power.kind] if power.kind else POWER_KINDS
            listed = (self.catalogue.named(Ability, power.name, kind) for kind in kinds)
            self.known[key] = next(filter(None, listed), None) or self._invent(power.name)
        return Power(
            creature=creature, ability=self.known[key], step=power.step, effect_step=power.effect_step
        )

    def _invent(self, name: str) -> Ability:
        made = placeholder(self.catalogue.campaign, name)
        self.unsaved.append(made)
        return made


def placeholder(campaign: Campaign, name: str) -> Ability:
    """It is rolled, and the GM reads the result."""
    key = name_key(name, Kind.POWER)
    return Ability(
        campaign=campaign, name=name, key=key, kind=Kind.POWER, against=Against.GM, confirmed=False
    )


def _store(campaign: Campaign, beasts: Sequence[ImportedCreature], powers: _Powers) -> None:
    creatures, attacks, rows = [beast.creature for beast in beasts], [], []
    # A file that lists only spells, say, adds them to the powers that a creature has.
    added_to = [beast.creature.pk for beast in beasts if beast.powers and "powers" not in beast.given]
    held = set(Power.objects.filter(creature__in=added_to).values_list("creature", "ability__key"))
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
            elif (creature.pk, power.ability.key) not in held:
                rows.append(power)
    Attack.objects.filter(creature__in=[b.creature.pk for b in beasts if "attacks" in b.given]).delete()
    Power.objects.filter(creature__in=[b.creature.pk for b in beasts if "powers" in b.given]).delete()
    Ability.objects.bulk_create(powers.unsaved)
    powers.unsaved.clear()
    Creature.objects.bulk_create(
        creatures, update_conflicts=True, unique_fields=["id"], update_fields=[*_FIGURES, "words", "starter"]
    )
    Attack.objects.bulk_create(attacks)
    Power.objects.bulk_create(rows)
