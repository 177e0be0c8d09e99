"""Loading heroes, in the same number of queries however many there are."""

from collections import defaultdict

from django.db.models import Prefetch

from campaign.models import Campaign
from characters.beings import Being, load_state
from characters.models import Adjustment, Armor, Character, Gear, Skill, Spell, Talent, Weapon
from rules import fighters
from rules.abilities import Does, Scope, Stat
from rules.attributes import Attribute
from rules.figures import Modifier
from rules.heroes import Sheet, derive

_ROWS = [
    *(model.objects.select_related("ability") for model in (Talent, Skill, Spell)),
    *(model.objects.all() for model in (Weapon, Armor, Gear, Adjustment)),
]


def load_party(campaign: Campaign) -> list[Being]:
    """Retired heroes too, since old fights still name them."""
    characters = (
        Character.objects.filter(body__campaign=campaign)
        .select_related("body", "seat", "race", "discipline")
        .prefetch_related(
            *(Prefetch(f"{rows.model._meta.model_name}_set", rows.filter(archived=0)) for rows in _ROWS)
        )
    )
    party = [_hero(campaign, character) for character in characters]
    load_state(campaign, party)
    return party


def in_play(party: list[Being]) -> list[Being]:
    return [hero for hero in party if not hero.body.archived]


def _hero(campaign: Campaign, character: Character) -> Being:
    profile = derive(_sheet(character), campaign.rules)
    matrices = [talent for talent in character.talent_set.all() if talent.ability.does == Does.MATRIX]
    return Being(campaign, character.body, character.name, character.name, profile, character, matrices)


def _sheet(character: Character) -> Sheet:
    ranks = [*character.talent_set.all(), *character.skill_set.all()]
    spells = {spell.ability_id: spell.ability for spell in character.spell_set.all()}
    return Sheet(
        attributes={attribute: getattr(character, attribute) for attribute in Attribute},
        ranks=tuple(row.ability.learned(row.pk, row.rank, row.speciality) for row in ranks),
        spells=tuple(spell.learned() for spell in spells.values()),
        weapons=tuple(
            fighters.Weapon(
                str(row.pk), row.name, row.damage_step, Does(row.kind), row.forged, row.spell_defense
            )
            for row in character.weapon_set.all()
        ),
        modifiers=_modifiers(character),
        movement_modifier=character.race.movement if character.race else 0,
    )


def _modifiers(character: Character) -> dict[str, tuple[Modifier, ...]]:
    found: dict[str, tuple[Modifier, ...]] = defaultdict(tuple)

    def add(what: str, source: object, amount: int) -> None:
        found[what] += (Modifier(str(source), amount),)

    if race := character.race:
        add(Stat.PHYSICAL_DEFENSE, race, race.physical_defense_bonus)
        add(Stat.PHYSICAL_ARMOR, race, race.physical_armor_bonus)
        add(Stat.WOUND_THRESHOLD, race, race.wound_threshold_bonus)
    for armor in character.armor_set.all():
        if armor.worn:
            add(Stat.PHYSICAL_ARMOR, armor, armor.physical_armor)
            add(Stat.MYSTIC_ARMOR, armor, armor.mystic_armor)
            add(Scope.INITIATIVE, armor, -armor.initiative_penalty)
    for gear in character.gear_set.all():
        add(Stat.MYSTIC_ARMOR, gear, gear.mystic_armor if gear.quantity else 0)
    for adjustment in character.adjustment_set.all():
        add(adjustment.applies_to, adjustment, adjustment.amount)
    return found
