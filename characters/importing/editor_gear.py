"""Weapons, armor, gear and thread items in the Character Editor's XML."""

from collections import Counter
from itertools import pairwise

from characters.importing.editor_nodes import Node
from characters.importing.german import in_english
from characters.importing.heroes import Facts, Hero, Kit, Relic
from characters.models import Armor, Charm, Gear, ThreadItem, ThreadRank, Weapon
from rules.abilities import Does, Scope, Stat
from rules.characteristics import Trait
from rules.coins import Coins
from rules.rulesets import ED4

TAGS = ("WEAPON", "ITEM", "MAGICITEM", "PATTERNITEM", "BLOODCHARMITEM", "COINS", "THREADITEM")
DEFENSES = {"physical": Stat.PHYSICAL_DEFENSE, "spell": Stat.SPELL_DEFENSE, "social": Stat.SOCIAL_DEFENSE}
_WEAPON_KINDS = {"melee weapon": Does.MELEE, "missile weapon": Does.MISSILE, "throwing weapon": Does.THROWN}
_PLAIN_BONUSES = {
    "INITIATIVE": Scope.INITIATIVE,
    "RECOVERYTEST": Trait.RECOVERY_TESTS,
    "MAXKARMA": Trait.KARMA,
}
_GEMS = ("earth", "water", "fire", "air", "orichalcum", "gem50", "gem100", "gem200", "gem500", "gem1000")
Target = tuple[str, str]  # A characteristic, or else a talent.


def read_gear(root: Node, hero: Hero) -> None:
    for node in root.one("PROTECTION").all("ARMOR", "SHIELD"):
        if not node.is_generated and node.word("name") not in ("natural armor", "natürliche rüstung"):
            figures = _armor(node, hero) | {"weight": node.amount("weight"), "worn": node.in_use}
            hero.kit.append(Kit(Armor, node["name"], figures))
    for node in (node for node in root.all(*TAGS) if not node.is_generated):
        if node.tag == "WEAPON":
            hero.kit.append(_weapon(node))
        elif node.tag == "THREADITEM":
            _thread_item(node, hero)
        elif node.tag == "COINS":
            hero.coins += Coins(node.number("gold"), node.number("silver"), node.number("copper"))
            hero.set_aside(
                "Other coins", ", ".join(f"{node[gem]} {gem}" for gem in _GEMS if node.number(gem))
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


def _armor(node: Node, hero: Hero) -> Facts:
    figures = {
        "physical_armor": node.number("physicalarmor"),
        "mystic_armor": node.number("mysticarmor"),
        "initiative_penalty": node.number("penalty"),
    }
    # Before Fourth Edition these two only make armor harder to defeat.
    as_defense = hero.ruleset == ED4.key
    return figures | {
        "physical_defense": node.number("physicaldeflectionbonus") * as_defense,
        "spell_defense": node.number("mysticdeflectionbonus") * as_defense,
    }


def _weapon(node: Node) -> Kit:
    damage = node.number("damagestep")
    forged = max(0, min(damage, node.number("timesforged")))
    given = {"damage_step": damage - forged, "forged": forged, "weight": node.amount("weight")}
    if kind := _WEAPON_KINDS.get(node.word("kind")):
        given["kind"] = kind
    # Old files count ranges in hexes and new ones in yards, so the catalogue's come first.
    ranges = {
        "short_range": node.number("shortrange") or None,
        "long_range": node.number("longrange") or None,
    }
    guessed = ranges | {"kind": Does.MISSILE if ranges["long_range"] else Does.MELEE}
    name = node["name"] or "Weapon"
    return Kit(Weapon, name, given, {} if kind is Does.MELEE else guessed, aliases=in_english("weapon", name))


def _thread_item(node: Node, hero: Hero) -> None:
    ranks = list(node.all("THREADRANK"))
    relic = Relic(ThreadItem(name=node["name"] or "Thread item", woven=node.number("weaventhreadrank")))
    if weapon := next((weapon for rank in ranks for weapon in rank.all("WEAPON")), None):
        relic.weapon = _weapon(weapon)
        relic.weapon.given["spell_defense"] = node.number("spelldefense") or 2
        hero.kit.append(relic.weapon)
    gains = _gains([_bonuses(rank, hero, weapon) for rank in ranks])
    for number, (rank, gained) in enumerate(zip(ranks, gains, strict=True), 1):
        words = {"description": rank["effect"], "key_knowledge": rank["keyknowledge"]}
        revealed, price = number <= relic.item.woven, rank.number("lpcost")
        # A row holds one bonus. The rank's first row carries its price and its words.
        for (applies_to, test_name), amount in gained.items() or [(("", ""), 0)]:
            bonus = {"applies_to": applies_to, "test_name": test_name, "amount": amount}
            relic.ranks.append(ThreadRank(rank=number, price=price, revealed=revealed, **bonus, **words))
            price, words = 0, {}
    hero.note(relic.item.name, node.one("DESCRIPTION").text)
    hero.relics.append(relic)


def _bonuses(rank: Node, hero: Hero, first_weapon: Node | None) -> Counter[Target]:
    found = Counter[Target]()
    for node in rank.all():
        bonus = node.number("bonus", 1)
        if node.tag == "DEFENSE":
            found[DEFENSES.get(node.word("kind"), Stat.PHYSICAL_DEFENSE), ""] += bonus
        elif node.tag == "TALENT":
            name = in_english("talent", node["name"])[0]
            found["", f"{name} ({node.speciality})" if node.speciality else name] += bonus
        elif node.tag == "WEAPON" and first_weapon:
            found[Scope.DAMAGE, ""] = node.number("damagestep") - first_weapon.number("damagestep")
        elif node.tag in ("ARMOR", "SHIELD"):
            figures = _armor(node, hero)
            found[Scope.INITIATIVE, ""] -= figures.pop("initiative_penalty")
            found.update({(stat, ""): value for stat, value in figures.items()})
        elif node.tag in _PLAIN_BONUSES:
            found[_PLAIN_BONUSES[node.tag], ""] += bonus
    return found


def _gains(listed: list[Counter[Target]]) -> list[dict[Target, int]]:
    """What each rank adds. Newer files repeat the running totals at each rank, and older ones don't."""
    stated = [bonuses for bonuses in listed if bonuses]
    running = all(set(lower) <= set(higher) for lower, higher in pairwise(stated))
    gains, so_far = [], Counter[Target]()
    for bonuses in listed:
        gained = {target: amount - so_far[target] * running for target, amount in bonuses.items()}
        gains.append({target: amount for target, amount in gained.items() if amount})
        so_far = bonuses or so_far
    return gains
