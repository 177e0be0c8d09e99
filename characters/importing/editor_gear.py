"""Weapons, armor, gear and thread items in the Character Editor's XML."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from django.utils.translation import gettext_noop

from campaign.files.text import tidy
from characters.importing.editor_nodes import Node
from characters.importing.german import in_english
from characters.importing.heroes import Facts, Hero, ImportedItem, Kit
from characters.models import Armor, Charm, Gear, ThreadItem, ThreadRank, Weapon
from rules.abilities.terms import Scope, Stat, Wielding
from rules.actors.characteristics import Trait
from rules.downtime.coins import Coins
from rules.editions.rulesets import ED4
from rules.limits import MAX_RANK
from rules.progression.advancement import talent_price

TAGS = ("WEAPON", "AMMUNITION", "ITEM", "MAGICITEM", "PATTERNITEM", "BLOODCHARMITEM", "COINS", "THREADITEM")
_DEFENSES = {
    "physical": Stat.PHYSICAL_DEFENSE,
    "mystic": Stat.SPELL_DEFENSE,
    "spell": Stat.SPELL_DEFENSE,
    "social": Stat.SOCIAL_DEFENSE,
}
_WEAPON_KINDS = {
    "melee weapon": Wielding.MELEE,
    "missile weapon": Wielding.MISSILE,
    "throwing weapon": Wielding.THROWN,
}
_COUNTED = {
    "INITIATIVE": Scope.INITIATIVE,
    "RECOVERYTEST": Trait.RECOVERY_TESTS,
    "MAXKARMA": Trait.KARMA,
}
_GEMS = ("earth", "water", "fire", "air", "orichalcum", "gem50", "gem100", "gem200", "gem500", "gem1000")
Target = tuple[str, str]  # A characteristic, or else a talent.


def read_gear(root: Node, hero: Hero) -> None:
    for node in root.one("PROTECTION").all("ARMOR", "SHIELD"):
        if not node.is_generated and node.folded("name") not in ("natural armor", "natürliche rüstung"):
            hero.kit.append(_piece(node, hero, worn=node.in_use))
    for node in (node for node in root.all(*TAGS) if not node.is_generated):
        if node.tag == "WEAPON":
            hero.kit.append(_weapon(node))
        elif node.tag == "THREADITEM":
            _thread_item(node, hero, in_totals=root["xsd-version"] not in ("", "1.0"))
        elif node.tag == "COINS":
            hero.coins += Coins(node.number("gold"), node.number("silver"), node.number("copper"))
            hero.set_aside(
                gettext_noop("Other coins"),
                ", ".join(f"{node[gem]} {gem}" for gem in _GEMS if node.number(gem)),
            )
        else:
            _item(node, hero)


def _item(node: Node, hero: Hero) -> None:
    name = node["name"] or "Item"
    if node.tag == "BLOODCHARMITEM" and node.in_use:
        hero.rows.append(Charm(name=name, blood_damage=node.number("blooddamage")))
    else:
        hero.rows.append(Gear(name=name, weight=node.amount("weight")))
    hero.note(name, " ".join(filter(None, [node["effect"], node.one("DESCRIPTION").text])))


def _defense(node: Node) -> Stat:
    return _DEFENSES.get(node.folded("kind"), Stat.PHYSICAL_DEFENSE)


def defenses(parent: Node) -> dict[Stat, int]:
    """A hero's or a shield's. There is an element for each; older files have one for all three."""
    found: dict[Stat, int] = {}
    for node in parent.all("DEFENSE"):
        found |= {stat: node.number(name) for name, stat in _DEFENSES.items() if node[name]}
        if node["value"]:
            found[_defense(node)] = node.number("value")
    return found


def _armor(node: Node, hero: Hero) -> Facts:
    adds = defenses(node)
    if not adds and hero.ruleset == ED4.key:  # In Third Edition these only make armor harder to defeat.
        adds[Stat.PHYSICAL_DEFENSE] = node.number("physicaldeflectionbonus")
        adds[Stat.SPELL_DEFENSE] = node.number("mysticdeflectionbonus")
    return {
        "physical_armor": node.number("physicalarmor"),
        "mystic_armor": node.number("mysticarmor"),
        "initiative_penalty": node.number("penalty"),
        "physical_defense": adds.get(Stat.PHYSICAL_DEFENSE, 0),
        "spell_defense": adds.get(Stat.SPELL_DEFENSE, 0),
    }


def _piece(node: Node, hero: Hero, *, worn: bool) -> Kit:
    figures = _armor(node, hero) | {"weight": node.amount("weight"), "worn": worn}
    return Kit(Armor, node["name"] or node.tag.title(), figures)


def _weapon(node: Node, item_kind: str = "") -> Kit:
    damage = node.number("damagestep")
    forged = max(0, min(damage, node.number("timesforged")))
    given = {"damage_step": damage - forged, "forged": forged, "weight": node.amount("weight")}
    if kind := _WEAPON_KINDS.get(node.folded("kind")) or _WEAPON_KINDS.get(item_kind):
        given["kind"] = kind
    # Old files count ranges in hexes and new ones in yards, so the catalogue's come first.
    ranges = {
        "short_range": node.number("shortrange") or None,
        "long_range": node.number("longrange") or None,
    }
    guessed = ranges | {"kind": Wielding.MISSILE if ranges["long_range"] else Wielding.MELEE}
    name = node["name"] or "Weapon"
    return Kit(
        Weapon, name, given, {} if kind is Wielding.MELEE else guessed, aliases=in_english("weapon", name)
    )


def _thread_item(node: Node, hero: Hero, *, in_totals: bool) -> None:
    ranks = list(node.all("THREADRANK"))
    imported = ImportedItem(
        ThreadItem(name=node["name"] or "Thread item", woven=node.number("weaventhreadrank"))
    )
    # What the item is without a thread. Older files describe a weapon only in its ranks.
    unwoven = list(node.all("ARMOR", "SHIELD"))
    hero.kit += [_piece(armor, hero, worn=node.in_use) for armor in unwoven]
    if weapon := next((weapon for holder in (node, *ranks) for weapon in holder.all("WEAPON")), None):
        imported.weapon = _weapon(weapon, node.folded("kind"))
        imported.weapon.given["spell_defense"] = node.number("spelldefense") or 2
        hero.kit.append(imported.weapon)
        unwoven.append(weapon)
    gains = _gains(unwoven, ranks, hero, in_totals=in_totals)
    for number, (rank, gained) in enumerate(zip(ranks, gains, strict=True), 1):
        words = {"description": _description(rank), "key_knowledge": rank["keyknowledge"]}
        revealed, price = number <= imported.item.woven, rank.number("lpcost") or _price(node, number)
        # A row holds one bonus. The rank's first row carries its price and its words.
        for (applies_to, test_name), amount in gained.items() or [(("", ""), 0)]:
            bonus = {"applies_to": applies_to, "test_name": test_name, "amount": amount}
            imported.ranks.append(ThreadRank(rank=number, price=price, revealed=revealed, **bonus, **words))
            price, words = 0, {}
    hero.note(imported.item.name, node.one("DESCRIPTION").text)
    hero.relics.append(imported)


def _price(item: Node, rank: int) -> int:
    """That of a talent of the circle that the item names."""
    circle = max(1, min(MAX_RANK, item.number("lpcostgrowth", 5)))
    return talent_price(min(MAX_RANK, rank), circle)


def _description(rank: Node) -> str:
    """With what the rank gives that is no bonus on a sheet."""
    parts = [rank["effect"], *(tidy(node.text) for node in rank.all("ABILITY"))]
    parts += [f"Spell: {tidy(node.text)}" for node in rank.all("SPELL")]
    parts += [f"Karma step +{node.number('count', 1)}" for node in rank.all("KARMASTEP")]
    return "; ".join(filter(None, [*parts, rank["deed"] and f"Deed: {rank['deed']}"]))


def _figures(node: Node, hero: Hero) -> dict[Target, int]:
    if node.tag == "WEAPON":
        return {(Scope.DAMAGE, ""): node.number("damagestep")}
    if node.tag in ("ARMOR", "SHIELD"):
        figures = _armor(node, hero)
        figures[Scope.INITIATIVE] = -figures.pop("initiative_penalty")
        return {(what, ""): value for what, value in figures.items()}
    if node.tag == "DEFENSE":
        return {(_defense(node), ""): node.number("bonus", 1)}
    if node.tag == "TALENT":
        name = in_english("talent", node["name"])[0]
        return {("", f"{name} ({node.speciality})" if node.speciality else name): node.number("bonus", 1)}
    if node.tag == "WOUND":
        return {(Stat.WOUND_THRESHOLD, ""): node.number("threshold")}
    return {(_COUNTED[node.tag], ""): node.number("count", 1)} if node.tag in _COUNTED else {}


def _stated(nodes: Iterable[Node], hero: Hero) -> Counter[tuple[str, Target]]:
    """By the element's tag too, since a shield's figure and a plain bonus are separate totals."""
    found = Counter[tuple[str, Target]]()
    for node in nodes:
        found.update({(node.tag, target): value for target, value in _figures(node, hero).items()})
    return found


def _gains(
    unwoven: list[Node], ranks: list[Node], hero: Hero, *, in_totals: bool
) -> Iterator[dict[Target, int]]:
    """What each rank adds. Ranks state totals, but the oldest files may list each bonus only once."""
    listed = [_stated(rank.all(), hero) for rank in ranks]
    in_totals |= all(set(lower) <= set(higher) for lower, higher in pairwise(filter(None, listed)))
    so_far = _stated(unwoven, hero)
    for stated in listed:
        gained = Counter[Target]()
        for (tag, target), value in stated.items():
            is_total = in_totals or tag in ("WEAPON", "ARMOR", "SHIELD")
            gained[target] += value - so_far[tag, target] if is_total else value
            so_far[tag, target] = value
        yield {target: amount for target, amount in gained.items() if amount}
