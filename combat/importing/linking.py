"""Finding what a file names in the campaign's catalogue, so that it works at once."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.files.text import squash
from campaign.language.names import named
from campaign.models import Campaign
from characters.catalogue.lookup import Catalogue
from characters.catalogue.shipped import has_only_figures
from characters.importing.german import in_english
from characters.models import Ability
from combat.importing.creatures import ImportedCreature, Mention, NamedPower
from combat.models import Creature, Power
from combat.models.creatures import MAX_ATTACKS, POWER_KINDS
from rules.abilities.operations import Provide
from rules.abilities.schema import Trigger
from rules.abilities.terms import Kind
from rules.limits import MAX_STEP

_SPECIALITY = re.compile(r" ?[\[(].*")
_NAMED = 12  # In one remark.


class Linker:
    """Without a campaign, nothing is known, and only what has a step to roll is taken."""

    def __init__(self, campaign: Campaign | None) -> None:
        self.catalogue = Catalogue(campaign) if campaign else None
        self._found: dict[tuple[str, str], Ability | None] = {}

    def find(self, name: str, kind: str = "") -> Ability | None:
        """Of a power and a talent of one name, `kind` says which, unless only the other applies itself."""
        if (name, kind) not in self._found:
            found = filter(None, self._candidates(name, kind))
            self._found[name, kind] = min(found, key=has_only_figures, default=None)
        return self._found[name, kind]

    def _candidates(self, name: str, kind: str) -> Iterator[Ability | None]:
        if not self.catalogue:
            return
        kinds = [Kind.SPELL] if kind == Kind.SPELL else sorted(POWER_KINDS, key=lambda one: one != kind)
        plain = _SPECIALITY.sub("", name)
        english = (*in_english("talent", plain), *in_english("spell", plain))
        for spelling in dict.fromkeys((name, plain, plain.removesuffix("s"), *english)):
            yield from (self.catalogue.named(Ability, spelling, one) for one in kinds)

    def link(self, beast: ImportedCreature) -> None:
        """Turns its mentions into powers. Those that can't be are in the notes already."""
        beast.powers = [self._as_listed(power) for power in beast.powers]
        unknown, stepless = [], []
        for mention in beast.mentions:
            ability = self._meant_by(mention)
            if not ability:
                if mention.is_rolled and mention.step and mention.step <= MAX_STEP:
                    beast.powers.append(NamedPower(mention.name, mention.step))
                else:
                    unknown.append(mention.name)
            elif ability.definition.first(Provide):
                continue  # A creature needs no matrix and no ritual.
            elif power := self._playable(beast, ability, mention):
                beast.powers.append(power)
            else:
                stepless.append(mention.name)
        if beast.mentions:
            once = list({(power.name, power.kind): power for power in reversed(beast.powers)}.values())[::-1]
            beast.powers = once[:MAX_ATTACKS]
            why = _("Over the limit of %(limit)s powers, so only in the notes: %(names)s")
            _remark(beast, why, (named(p.name) for p in once[MAX_ATTACKS:]))
        if self.catalogue:
            _remark(beast, _("Not in the catalogue, so only in the notes: %(names)s"), unknown)
            _remark(beast, _("Without the number that it needs, so only in the notes: %(names)s"), stepless)

    def _as_listed(self, power: NamedPower) -> NamedPower:
        ability = self.find(power.name, power.kind)
        return replace(
            power, name=ability.name if ability else power.name, kind=ability.kind if ability else ""
        )

    def _meant_by(self, mention: Mention) -> Ability | None:
        """A bare word among the powers is not taken for a spell or talent that happens to have its name."""
        ability = self.find(mention.name, mention.kind)
        is_bare = not (mention.step or mention.rank or mention.kind in (Kind.SPELL, Kind.TALENT))
        return None if ability and is_bare and ability.kind != Kind.POWER else ability

    def _playable(self, beast: ImportedCreature, ability: Ability, mention: Mention) -> NamedPower | None:
        step = _step_of(mention, ability, beast.creature) or self._take_over(beast, ability)
        if step and step > MAX_STEP:
            return None
        lacking = Power(ability=ability, step=step).lacks(beast.creature)
        if step and set(lacking) == {"effect_step"}:
            beast.remarks.append(
                _("%(ability)s has no effect step, so it rolls its own step for that too.")
                % {"ability": named(ability)}
            )
            return NamedPower(ability.name, step, step, ability.kind)
        return None if lacking else NamedPower(ability.name, step, kind=ability.kind)

    def _take_over(self, beast: ImportedCreature, maneuver: Ability) -> int | None:
        """A maneuver that delivers a poison has the poison's step, and is then the only way that it comes."""
        for power in beast.powers:
            if _delivers(maneuver, {squash(power.name)}):
                beast.powers.remove(power)
                beast.remarks.append(
                    _("%(maneuver)s delivers its %(name)s, and stands in for it.")
                    % {"maneuver": named(maneuver), "name": named(power.name)}
                )
                return power.step
        return None

    def delivers(self, mention: Mention, powers: set[str]) -> bool:
        ability = self.find(mention.name, mention.kind)
        return bool(ability and _delivers(ability, powers))


def _delivers(maneuver: Ability, powers: set[str]) -> bool:
    definition = maneuver.definition
    is_a_maneuver = definition.rated and definition.trigger is Trigger.EXTRA_SUCCESS
    return is_a_maneuver and not powers.isdisjoint(definition.tags)


def _step_of(mention: Mention, ability: Ability, creature: Creature) -> int | None:
    definition = ability.definition
    if mention.rank and definition.rated and definition.trigger is Trigger.ALWAYS:
        return mention.rank
    if mention.step or not mention.rank:
        return mention.step or None
    attribute = getattr(creature, f"{ability.attribute}_step") if ability.attribute else 0
    return mention.rank + (0 if definition.rated else attribute or 0)


def _remark(beast: ImportedCreature, why: str, names: Iterable[str]) -> None:
    if listed := list(dict.fromkeys(names)):
        more = "…" if listed[_NAMED:] else "."
        beast.remarks.append(why % {"names": ", ".join(listed[:_NAMED]) + more, "limit": MAX_ATTACKS})
