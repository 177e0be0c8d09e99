"""The bestiary as a spreadsheet, in and out."""

import re
from collections.abc import Iterator

from campaign.files.cells import number
from campaign.files.rows import own_fields
from campaign.files.sources import Findings
from campaign.files.tables import Layout, Record
from campaign.files.text import quoted, squash, tidy
from campaign.models import Campaign
from combat.importing import weaponry
from combat.importing.beasts import Beast, NamedPower
from combat.importing.labels import items_in
from combat.models import Attack, Creature, Power
from combat.models.creatures import MAX_ATTACKS
from rules.abilities import Resisted
from rules.attributes import ABBREVIATED, Attribute

_FIELDS = own_fields(Creature)
_ONE_ATTACK = ("attack_name", "attack_step", "damage_step")
CREATURES = Layout(
    "creatures",
    "Creatures",
    Creature,
    (*_FIELDS[:-1], "attacks", "powers", _FIELDS[-1]),
    telltales=("death", "wound_threshold", "social_defense", "initiative_step"),
    aliases={short: f"{attribute}_step" for short, attribute in ABBREVIATED.items()}
    | {name: name for name in _ONE_ATTACK}
    | {
        "creature": "name",
        "mystic defense": "spell_defense",
        "armor": "physical_armor",
        "death rating": "death",
        "unconsciousness rating": "unconsciousness",
        "number of attacks": "actions",
        "attack": "attack_step",
        "damage": "damage_step",
    },
    example={"name": "Marsh Strider", "category": "beast", "movement": 40, "actions": 1}
    | dict(zip((f"{attribute}_step" for attribute in Attribute), (7, 6, 6, 5, 4, 3), strict=True))
    | {"initiative_step": 7, "knockdown_step": 6, "physical_defense": 9, "spell_defense": 6}
    | {"social_defense": 6, "physical_armor": 2, "mystic_armor": 1, "wound_threshold": 9}
    | {"unconsciousness": 26, "death": 33, "attacks": "Beak 9/10; Kick 8/8", "powers": "Snare 8"}
    | {"notes": "An example. Replace this row with your own."},
)
# "Touch 9/10 (mystic armor)", "Snare 8", "Grave Chill 8/10", "Knit Flesh -/6".
_ITEM = re.compile(
    r"(?P<name>.{1,100}?)(?::? (?P<step>[0-9]{1,4}|-)"
    r"(?: ?/ ?(?P<second>[0-9]{1,4})(?: \((?P<armor>[\w ]+)\))?)?)?"
)
_ARMORS = {squash(armor): armor for armor in Resisted}


def beast_from(record: Record, findings: Findings) -> Beast:
    beast = Beast(record.row)
    try:
        beast.attacks = [*_one_attack(record.cells), *map(_attack, _items(record.cells.get("attacks", "")))]
        beast.powers = list(map(_power, _items(record.cells.get("powers", ""))))
        faults = beast.faults_in_lists()
    except ValueError as error:
        faults = [str(error)]
    if faults:
        findings.fault(f"{record.place}: {' '.join(faults)}")
    return beast


def _items(cell: str) -> list[str]:
    if len(cell) > 150 * MAX_ATTACKS:
        raise ValueError(f"it is over the limit of {MAX_ATTACKS} attacks, and as many powers.")
    return [item for item in _parted(tidy(cell.replace("\n", ";"))) if squash(item)]


def _parted(text: str) -> list[str]:
    """Commas part the items only where each ends in a step, since a name can have one too."""
    parts = [part.strip() for part in text.split(";")]
    by_commas = [item for part in parts for item in items_in(part)]
    return by_commas if all(item[-1] in "0123456789)" for item in by_commas) else parts


def _one_attack(cells: dict[str, str]) -> Iterator[Attack]:
    name, *steps = (tidy(cells.get(column, "")) for column in _ONE_ATTACK)
    if any(squash(step) not in ("", "na") for step in steps):
        try:
            attack, damage = (int(number(step)) for step in steps)
        except ValueError as error:
            raise ValueError("an attack needs an attack step and a damage step, as numbers.") from error
        yield Attack(name=name or "Attack", attack_step=attack, damage_step=damage)


def _attack(item: str) -> Attack:
    match = _ITEM.fullmatch(item)
    if match and match["second"] and match["step"] != "-":
        armor = _ARMORS.get(squash(match["armor"] or Resisted.PHYSICAL))
        if armor:
            step, damage = int(match["step"]), int(match["second"])
            return Attack(name=match["name"], attack_step=step, damage_step=damage, resisted=armor)
    if attack := weaponry.with_both_steps(item):
        return attack
    raise ValueError(f"{quoted(item)} should be a name, an attack step and a damage step, like “Bite 7/9”.")


def _power(item: str) -> NamedPower:
    if not (match := _ITEM.fullmatch(item)):
        raise ValueError(f"{quoted(item)} should be a power's name and its step, like “Snare 8”.")
    step, effect = (
        int(digits) if digits and digits != "-" else None for digits in match.group("step", "second")
    )
    return NamedPower(match["name"], step, effect)


def bestiary_rows(campaign: Campaign) -> Iterator[list[object]]:
    for creature in campaign.creatures.prefetch_related("attacks", "powers__ability").iterator(500):
        lists = {
            "attacks": "; ".join(map(_attack_in_words, creature.attacks.all())),
            "powers": "; ".join(map(_power_in_words, creature.powers.all())),
        }
        yield [lists[name] if name in lists else getattr(creature, name) for name in CREATURES.columns]


def _attack_in_words(attack: Attack) -> str:
    armor = "" if attack.resisted == Resisted.PHYSICAL else f" ({attack.resisted.replace('_', ' ')})"
    return f"{attack.name.replace(';', ',')} {attack.attack_step}/{attack.damage_step}{armor}"


def _power_in_words(power: Power) -> str:
    name = power.ability.name.replace(";", ",")
    if power.effect_step:
        return f"{name} {power.step or '-'}/{power.effect_step}"
    return f"{name} {power.step or '-'}" if power.step or name[-1].isdigit() else name
