"""Heroes from the Earthdawn Character Editor: Third and Fourth Edition, in English and German."""

import base64
import re
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.translation import gettext as _

from campaign.files.sources import Unreadable
from campaign.files.text import quoted, thousands, untranslated
from campaign.journal.pictures import PORTRAIT_SIDE, redraw
from campaign.language.names import named
from campaign.log.messages import term
from characters.catalogue.columns import Does
from characters.catalogue.knacks import unlisted
from characters.importing import editor_gear
from characters.importing.editor_nodes import Node, parse
from characters.importing.german import in_english
from characters.importing.heroes import UNNAMED, Facts, Hero, Known, ledger_line
from characters.models import Script
from characters.sheets.services import MAX_ROWS
from rules.abilities.schema import Against, Aim
from rules.abilities.terms import Kind, Resisted, Scope, Stat
from rules.actors.attributes import ABBREVIATED, Attribute
from rules.actors.characteristics import Trait
from rules.editions.rulesets import ED3, ED4
from rules.messages import msg

_EDITIONS = {"": ED3, "ed3": ED3, "ed4": ED4}
_TALENTS = ("DISZIPLINETALENT", "OPTIONALTALENT", "FREETALENT")
_READ = {
    *editor_gear.TAGS,
    *("APPEARANCE", "ATTRIBUTE", "DEFENSE", "PROTECTION", "HEALTH", "INITIATIVE", "KARMA", "EXPERIENCE"),
    *("DISCIPLINE", "SKILL", "OPENSPELL", "LANGUAGE", "DESCRIPTION", "COMMENT", "PORTRAIT"),
}
_DERIVED = {"MOVEMENT", "CARRYING", "RACEABILITES", "CALCULATEDLEGENDPOINTS"}


def hero_in_xml(text: str) -> Hero:
    root = parse(text)
    if root.tag != "EDCHARACTER":
        raise Unreadable(
            _("The XML holds %(tag)s, not a character from the Character Editor.") % {"tag": quoted(root.tag)}
        )
    if not (edition := _EDITIONS.get(root.folded("rulesetversion"))):
        raise Unreadable(
            _("The file is for the rules %(rules)s. Kaer reads ED3 and ED4.")
            % {"rules": quoted(root["rulesetversion"])}
        )
    hero = Hero("Character Editor", root["name"] or UNNAMED, edition.key)
    _person(root, hero)
    _portrait(root.one("PORTRAIT"), hero)
    _attributes(root, hero)
    for node in root.all("DISCIPLINE"):
        _discipline(node, hero)
    hero.known += [*_ranks(root, hero, Kind.SKILL, "SKILL"), *map(_spell, root.all("OPENSPELL"))]
    editor_gear.read_gear(root, hero)
    _state(root, hero)
    _legend(root.one("EXPERIENCE"), hero)
    for node in (node for node in root.all() if node.tag not in _READ | _DERIVED):
        hero.set_aside(node.tag.title(), node.in_words)
    return hero


def _person(root: Node, hero: Hero) -> None:
    looks = root.one("APPEARANCE")
    hero.race = in_english("race", looks["race"])[0]
    hero.note("Player", root["player"])
    told = (name for name in looks.values if name != "race" and looks[name] not in ("", "0", "0.0"))
    hero.note("Looks", ", ".join(f"{name} {looks[name]}" for name in told))
    for node in root.all("DESCRIPTION", "COMMENT"):
        hero.note(node.tag.title(), node.text)
    languages = list(root.all("LANGUAGE"))
    hero.note("Speaks", ", ".join(n["language"] for n in languages if n.folded("speak") not in ("", "no")))
    hero.rows += [Script(name=n["language"]) for n in languages if n.folded("readwrite") not in ("", "no")]


def _portrait(node: Node, hero: Hero) -> None:
    try:
        if picture := base64.b64decode(node.text):
            hero.portrait = redraw(SimpleUploadedFile("portrait", picture), PORTRAIT_SIDE).webp
    except (ValueError, ValidationError):
        hero.remarks.append(_("The portrait is damaged or too large, and is left out."))


def _attributes(root: Node, hero: Hero) -> None:
    for node in root.all("ATTRIBUTE"):
        if attribute := ABBREVIATED.get(node.folded("name")):
            raised = hero.raises[attribute] = node.number("lpincrease")
            stored = node.number("currentvalue")
            summed = node.number("racevalue") + node.number("generationvalue") + raised
            hero.attributes[attribute] = (stored or summed) - raised
            if stored and node["racevalue"] and stored != summed:
                hero.remarks.append(
                    _("%(attribute)s is stored as %(stored)s, but its parts make %(summed)s.")
                    % {"attribute": term(attribute.title()), "stored": stored, "summed": summed}
                )
    if lacking := [term(attribute.title()) for attribute in Attribute if attribute not in hero.attributes]:
        raise Unreadable(
            _("The character has no %(lacking)s. Is the file complete?") % {"lacking": ", ".join(lacking)}
        )


def _discipline(node: Node, hero: Hero) -> None:
    name = in_english("discipline", node["name"])[0]
    hero.disciplines.append((name, node.number("circle") or 1))
    hero.known += [*_ranks(node, hero, Kind.TALENT, *_TALENTS), *map(_spell, node.all("SPELL"))]
    for talent in node.all(*_TALENTS):
        if ratings := re.fullmatch(r"([0-9]{1,2})/([0-9]{1,2})", talent.speciality):
            hero.origins[name] = {"durability_death": ratings[1], "durability_unconscious": ratings[2]}
        own = unlisted(in_english(Kind.TALENT, talent["name"])[0])
        hero.known += [
            Known(Kind.KNACK, one["name"], facts=own) for one in talent.all("KNACK") if one["name"]
        ]
    hero.note(name, "; ".join(bonus["bonus"] for bonus in node.all("DISCIPLINEBONUS")))
    for other in node.all():
        if other.tag in ("KARMARITUAL", "HALFMAGIC"):
            hero.note("Karma ritual" if other.tag == "KARMARITUAL" else "Half-magic", other.text)
        elif other.tag not in (*_TALENTS, "SPELL", "DISCIPLINEBONUS"):
            hero.set_aside(other.tag.title(), other.in_words)


def _ranks(parent: Node, hero: Hero, kind: Kind, *tags: str) -> Iterator[Known]:
    for node in parent.all(*tags):
        stored = node.one("RANK")
        rank, step = stored.number("rank"), stored.number("step")
        name, *aliases = in_english(kind, node["name"])
        if not rank and (kind is Kind.SKILL or stored.number("bonus") <= 0):
            continue  # The editor lists what is untrained too.
        if not rank:
            hero.remarks.append(
                _("%(name)s comes only from a thread item. Kaer lists it at rank 1.") % {"name": named(name)}
            )
        if step and node.folded("isinitiative") == "yes":
            step -= min(0, node.number("bonus"))  # Kaer takes armor's penalty from initiative itself.
        facts = {
            "attribute": ABBREVIATED.get(node.folded("attribute"), ""),
            "strain": int(node["strain"]) if re.fullmatch("[0-9]{1,2}", node["strain"]) else 0,
            "takes_action": node.folded("action") in ("standard", "sustained"),
            "against": Against.GM,
        }
        speciality = "" if re.fullmatch(r"[0-9]+/[0-9]+|\(#\)", node.speciality) else node.speciality
        yield Known(kind, name, rank or 1, speciality, step or None, facts=facts, aliases=aliases)


def _spell(node: Node) -> Known:
    def figure(name: str) -> int | None:
        match = re.match("[0-9]{1,2}", node[name])
        return int(match[0]) or None if match else None

    name, *aliases = in_english("spell", node["name"])
    weaving, difficulty = figure("weavingdifficulty"), figure("castingdifficulty")
    facts: Facts = {
        "circle": figure("circle") or 1,
        "threads": (weaving and figure("threads")) or 0,
        "weaving_difficulty": weaving,
        "reattuning_difficulty": figure("reattuningdifficulty"),
        "against": Against.NUMBER if difficulty else Against.SPELL_DEFENSE,
        "difficulty": difficulty,
        "aim": Aim.SELF if node.folded("range") in ("self", "selbst") else Aim.ANYONE,
        "range": node["range"][:50],
        "notes": " ".join(f"{what.title()}: {node[what]}." for what in ("effect", "duration") if node[what]),
    }
    if effect := re.fullmatch(
        r"wil\w* ?(?:\+ ?([0-9]{1,2}))?(?: ?/ ?(phys|myst)\w*)?", node.folded("effect")
    ):
        facts |= {"has_effect_step": True, "amount": int(effect[1] or 0)}
        if effect[2]:
            armor = Resisted.PHYSICAL if effect[2] == "phys" else Resisted.MYSTIC
            facts |= {"aim": Aim.FOE, "does": Does.DAMAGE, "resisted": armor}
    return Known(Kind.SPELL, name, facts=facts, aliases=aliases)


def _state(root: Node, hero: Hero) -> None:
    health, karma, protection = root.one("HEALTH"), root.one("KARMA"), root.one("PROTECTION")
    wounds, recovery = health.one("WOUNDS"), health.one("RECOVERY")
    places: dict[str, tuple[Node, str]] = {
        Stat.PHYSICAL_ARMOR: (protection, "physicalarmor"),
        Stat.MYSTIC_ARMOR: (protection, "mysticarmor"),
        Stat.WOUND_THRESHOLD: (wounds, "threshold"),
        Stat.UNCONSCIOUSNESS: (health.one("UNCONSCIOUSNESS"), "value"),
        Stat.DEATH: (health.one("DEATH"), "value"),
        Scope.INITIATIVE: (root.one("INITIATIVE"), "step"),
        Scope.RECOVERY: (recovery, "step"),
        Trait.RECOVERY_TESTS: (recovery, "testsperday"),
        Trait.KARMA: (karma, "max"),
    }
    # Only armor can be 0. Any other 0 is a figure that the editor never worked out.
    hero.stored = {stat: value for stat, value in editor_gear.defenses(root).items() if value}
    hero.stored |= {
        what: node.number(name)
        for what, (node, name) in places.items()
        if node.number(name) or (node is protection and node.values)
    }
    hero.damage, hero.wounds = health.number("damage"), wounds.number("normal") + wounds.number("blood")
    hero.karma = karma.number("current") if karma.values else None
    # The editor adds what thread items give to the unspent creation points.
    woven = (rank for imported in hero.relics for rank in imported.ranks if rank.rank <= imported.item.woven)
    from_threads = sum(rank.amount for rank in woven if rank.applies_to == Trait.KARMA)
    hero.spare_points = max(0, karma.number("maxmodificator") - from_threads)


def _legend(experience: Node, hero: Hero) -> None:
    lines = []
    for node in experience.all("LEGENDPOINTS"):
        reason = " ".join(filter(None, [node["comment"], node["when"] and f"({node['when']})"]))
        amount = node.number("value") * (-1 if node["type"] == "-" else 1)
        lines.append(ledger_line(amount, reason or msg("Before the import")))
    total, current = experience.number("totallegendpoints"), experience.number("currentlegendpoints")
    earned, left = sum(max(0, line.amount) for line in lines), sum(line.amount for line in lines)
    if earned and earned != total:
        hero.remarks.append(
            _("The ledger lists %(earned)s legend points earned, but the total is %(total)s.")
            % {"earned": thousands(earned), "total": thousands(total)}
        )
    if current < 0:
        hero.remarks.append(
            _("The hero has overspent by %(count)s legend points, and starts with none.")
            % {"count": thousands(-current)}
        )
    total, current = max(0, total or earned, current), max(0, current)
    if earned != total or left < current or len(lines) > MAX_ROWS:
        with untranslated():
            hero.note("Legend point ledger", "; ".join(str(line) for line in lines if line.amount))
        lines, left = [ledger_line(total, msg("Earned before the import"))], total
    spent = ledger_line(current - left, msg("Spent before the import"))
    hero.rows += [line for line in (*lines, spent) if line.amount]
