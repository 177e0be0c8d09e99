"""The starter bestiary. Each campaign gets its own copy, to change as its GM likes."""

from typing import Any
from uuid import UUID

from campaign.models import Campaign
from characters.catalogue.lookup import Catalogue
from characters.models import Ability
from combat.creatures.fitting import Block, blocks_in, fitted, has_circles
from combat.creatures.spirits import spirit_blocks
from combat.models import Attack, Creature, Power
from combat.models.creatures import POWER_KINDS
from rules.actors.attributes import Attribute
from rules.editions.rulesets import Ruleset

# Lists in the data file, by the fields that they fill.
_LISTS = {
    "steps": [f"{attribute}_step" for attribute in Attribute],
    "defenses": ["physical_defense", "spell_defense", "social_defense"],
    "armor": ["physical_armor", "mystic_armor"],
}


def starter_blocks(rules: Ruleset) -> dict[str, Block]:
    if not rules.uses_steps:
        return {}
    blocks = blocks_in("bestiary.toml") | (blocks_in("bestiary-full.toml") if has_circles(rules) else {})
    return {name: fitted(block, rules) for name, block in blocks.items()} | spirit_blocks(rules)


def stock_bestiary(campaign: Campaign, **signal: Any) -> None:
    if blocks := starter_blocks(campaign.rules):
        add_creatures(campaign, blocks, starter=True)


def lacking(campaign: Campaign) -> dict[str, Block]:
    """One that the GM has deleted is not lacking: it can be taken back."""
    names = Creature.with_deleted.filter(campaign=campaign).values_list("name", flat=True)
    held = {name.casefold() for name in names}
    return {name: one for name, one in starter_blocks(campaign.rules).items() if name.casefold() not in held}


def restock(campaign: Campaign) -> list[Creature]:
    """Kaer's older creatures also gain their challenge, unless the GM has changed them."""
    blocks = starter_blocks(campaign.rules)
    unrated = list(campaign.creatures.filter(starter=True, challenge=None, name__in=blocks))
    for creature in unrated:
        creature.challenge = blocks[creature.name].get("challenge")
    Creature.objects.bulk_update(unrated, ["challenge"])
    return add_creatures(campaign, lacking(campaign), starter=True)


def add_creatures(campaign: Campaign, blocks: dict[str, Block], *, starter: bool) -> list[Creature]:
    catalogue = Catalogue(campaign)
    creatures, attacks, powers = [], [], []
    for name, block in blocks.items():
        fields = {key: value for key, value in block.items() if key not in (*_LISTS, "attacks", "powers")}
        for key, names in _LISTS.items():
            fields |= zip(names, block[key], strict=True)
        creature = Creature(campaign=campaign, name=name, starter=starter, **fields)
        creatures.append(creature)
        for position, (attack, (step, damage)) in enumerate(block["attacks"].items()):
            attacks.append(
                Attack(
                    creature=creature, name=attack, attack_step=step, damage_step=damage, position=position
                )
            )
        for power, written in block.get("powers", {}).items():
            steps = dict(written)
            # An edition that has a talent of that name lacks the power, and would misread its number.
            kinds = [steps.pop("only_as")] if "only_as" in steps else POWER_KINDS
            found = (catalogue.named(Ability, power, kind) for kind in kinds)
            if ability := next(filter(None, found), None):
                powers.append(Power(creature=creature, ability=ability, **steps))
    Creature.objects.bulk_create(creatures)
    Attack.objects.bulk_create(attacks)
    Power.objects.bulk_create(powers)
    return creatures


def abilities_held(campaign: Campaign) -> list[UUID]:
    """Those of the campaign's own that a creature has."""
    return list(Power.objects.filter(ability__campaign=campaign).values_list("ability", flat=True).distinct())
