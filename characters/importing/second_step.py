"""Heroes from Second Step. Its files hold choices and ranks, and leave the figures to the catalogue."""

import html
import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.files.sources import Unreadable
from campaign.files.text import quoted, squash, thousands, tidy, visible
from campaign.log.messages import term
from characters.catalogue.knacks import spellings, talent_before, unlisted
from characters.catalogue.names import name_key
from characters.importing.heroes import (
    DURABILITY,
    UNNAMED,
    Hero,
    ImportedItem,
    Kit,
    Known,
    ledger_line,
    whole,
)
from characters.models import Adjustment, Armor, Charm, Gear, Race, ThreadItem, Weapon
from rules.abilities.schema import Against, Aim
from rules.abilities.terms import Kind, Stat, Wielding
from rules.actors.attributes import ABBREVIATED
from rules.downtime.coins import Coins
from rules.editions.rulesets import ED1, ED3, ED4, Ruleset
from rules.messages import msg
from rules.progression import creation

_EDITIONS = {"ed4": ED4, "": ED4, "ed3": ED3, "ed10": ED1, "ed12c": ED1, "edcoption": ED1}
_WEAPONS = {
    "melee": Wielding.MELEE,
    "missile": Wielding.MISSILE,
    "thrown": Wielding.THROWN,
    "throwing": Wielding.THROWN,
}
_AMMUNITION = "missile"
_THREADS = {
    "phdef": Stat.PHYSICAL_DEFENSE,
    "mydef": Stat.SPELL_DEFENSE,
    "sodef": Stat.SOCIAL_DEFENSE,
    "wndth": Stat.WOUND_THRESHOLD,
    "myarm": Stat.MYSTIC_ARMOR,
    "dur": DURABILITY,
}
_PREFIX = re.compile(r"ED[0-9]+|EDC(?=[A-Z])|^iii")


class _Part:
    """An object of the file. Whatever is absent, or of another type, reads as empty."""

    def __init__(self, value: object) -> None:
        self.values: dict[str, Any] = (
            {k.casefold(): v for k, v in value.items()} if isinstance(value, dict) else {}
        )

    def __getitem__(self, key: str) -> str:
        value = self.values.get(key.casefold())
        return "" if value is None or isinstance(value, dict | list) else visible(str(value))

    def part(self, key: str) -> "_Part":
        return _Part(self.values.get(key.casefold()))

    def parts(self, key: str) -> list["_Part"]:
        value = self.values.get(key.casefold())
        return [_Part(item) for item in value if item] if isinstance(value, list) else []

    def number(self, key: str) -> int:
        return whole(
            self[key],
            _("%(key)s of %(part)s") % {"key": key, "part": quoted(self["ID"])} if self["ID"] else key,
        )

    def is_on(self, key: str) -> bool:
        return self[key].casefold() not in ("no", "false")

    @property
    def name(self) -> str:
        return _in_words(self["ID"])


def _in_words(squashed: str) -> str:
    """From "ED4ContestofWills" to "Contest of Wills"."""
    words = re.sub(r"(?<=[a-z\]])(?=[A-Z\[])", " ", _PREFIX.sub("", tidy(squashed)))
    return re.sub(r"(?<=[a-z]{3})(?<!ro)(of|(?<=d)and)(?= )", r" \1", words)


def _spell_name(squashed: str) -> str:
    return _in_words(re.sub(r"^[A-Z](?=[A-Z])", "", _PREFIX.sub("", squashed)))


def _plain(markup: str) -> str:
    import nh3

    broken = re.sub(r"(?i)<br ?/?>|</(?:div|p|li|h[1-6])>", "\n", markup)
    return re.sub(r"\n{3,}", "\n\n", html.unescape(nh3.clean(broken, tags=set()))).strip()


def hero_in_second_step(document: object) -> Hero:
    file = _Part(document)
    basic, edition = file.part("Basic"), file.part("Options")["Edition"]
    if not (rules := _EDITIONS.get(edition.casefold())):
        raise Unreadable(
            _("The file is for the edition %(edition)s, which Kaer doesn't know.")
            % {"edition": quoted(edition)}
        )
    hero = Hero("Second Step", tidy(basic["Name"]) or UNNAMED, rules.key, _in_words(file["Race"]))
    for key in (key for key in basic.values if key != "name"):
        if len(basic[key]) > 200_000:
            raise Unreadable(_("The character's %(key)s is too long for a sheet's notes.") % {"key": key})
        hero.note("Log" if key == "logtext" else key.title(), visible(_plain(basic[key])))
    _attributes(file, hero, rules)
    disciplines = sorted(file.parts("Disciplines"), key=lambda part: part.number("Order"))
    hero.disciplines = [(part.name, part.number("Circle") or 1) for part in disciplines]
    _abilities(file, hero)
    for item in file.parts("Equipment"):
        _equipment(item, hero)
    _legend(file, hero, rules)
    _the_rest(file, hero)
    hero.damage, hero.wounds = file.number("Damage"), file.number("Wounds")
    return hero


def _attributes(file: _Part, hero: Hero, rules: Ruleset) -> None:
    """The file has the points that an attribute cost, and neither its value nor its race's."""
    race = Race.objects.filter(campaign=None, ruleset=rules.key, key=name_key(hero.race)).first()
    if not race:
        raise Unreadable(
            _("Kaer has no race %(race)s to work out the attributes from.") % {"race": quoted(hero.race)}
        )
    assert rules.creation
    # The option is what Second Step itself counts from.
    stating = [part for part in (file.part("Options"), file) if part["AttributePoints"]]
    left = stating[0].number("AttributePoints") if stating else rules.creation.points
    for short, attribute in ABBREVIATED.items():
        part = file.part("Attributes").part(short)
        if not part.values:
            raise Unreadable(
                _("The character has no %(attribute)s. Is the file complete?")
                % {"attribute": term(attribute.title())}
            )
        cost = part.number("Buildpoints")
        if (change := creation.bought_for(rules.creation, cost)) is None:
            raise Unreadable(
                _("%(attribute)s cost %(cost)s points, which buys no value in %(edition)s.")
                % {"attribute": term(attribute.title()), "cost": cost, "edition": term(rules.name)}
            )
        hero.attributes[attribute] = getattr(race, attribute) + change
        hero.raises[attribute] = part.number("Increases")
        left -= cost
    hero.spare_points = max(0, left) if rules.creation.from_race_values else 0


def _abilities(file: _Part, hero: Hero) -> None:
    by_uid = {}
    for kind, key in ((Kind.TALENT, "Talents"), (Kind.SKILL, "Skills")):
        for part in (part for part in file.parts(key) if part.number("Rank") > 0):
            name, speciality = part.name, "" if squash(part["Name"]) == "notselected" else tidy(part["Name"])
            if name.startswith("Thread Weaving "):
                name, speciality = "Thread Weaving", name.removeprefix("Thread Weaving ").strip("[]()")
            facts = {
                "attribute": ABBREVIATED.get(part["Attribute"][:3].casefold(), ""),
                "against": Against.GM,
            }
            step, holds = part.number("Step") or None, _spell_name(part["Spell"])
            spelt_out = name.replace("Read Write", "Read and Write")
            hero.known.append(Known(kind, spelt_out, part.number("Rank"), speciality, step, holds, facts))
            by_uid[squash(part["UID"]) or None] = f"{spelt_out} ({speciality})" if speciality else spelt_out
    hero.known += _knacks(file, [known.name for known in hero.known if known.kind is Kind.TALENT])
    unknown = {"aim": Aim.ANYONE, "against": Against.SPELL_DEFENSE}
    hero.known += [Known(Kind.SPELL, _spell_name(part["ID"]), facts=unknown) for part in file.parts("Spells")]
    for magic in file.parts("Magic"):
        threads = magic.parts("Threads") if magic.is_on("Applicable") else []
        for thread in threads:
            applies_to, talent = (
                _THREADS.get(squash(thread["Target"]), ""),
                by_uid.get(squash(thread["Target"]), ""),
            )
            bonus = {"applies_to": applies_to, "test_name": talent, "amount": thread.number("Rank")}
            if applies_to or talent:
                hero.rows.append(Adjustment(name=magic.name, **bonus))
            else:
                hero.set_aside(
                    gettext_noop("Threads"), f"{magic.name}, rank {thread['Rank']} to {thread['Target']}"
                )
        hero.set_aside(gettext_noop("Magic"), not threads and magic.name)


def _equipment(item: _Part, hero: Hero) -> None:
    kind, name = item["Type"].casefold(), item.name or "Item"
    count = item.number("Count") if item["Count"] else 1
    if kind == "valuable" and squash(name) in ("gold", "silver", "copper"):
        hero.coins += Coins(**{squash(name): count})
    elif kind != _AMMUNITION and (wielded := _WEAPONS.get(kind.removesuffix(" weapon"))):
        hero.kit.append(Kit(Weapon, name, {"kind": wielded, "forged": item.number("Forged")}))
        hero.note(name, count > 1 and f"{count} of them")
    elif kind in ("armor", "shield"):
        forged = {"physical_armor": item.number("PhForge"), "mystic_armor": item.number("MyForge")}
        aliases = [f"{name} {kind}", name.removesuffix(" Armor")]
        hero.kit.append(Kit(Armor, name, {"worn": item.is_on("InUse")}, forged=forged, aliases=aliases))
    elif kind == "thread item":
        hero.relics.append(ImportedItem(ThreadItem(name=name, woven=item.number("Rank"))))
        hero.remarks.append(_("The file doesn't say what the ranks of %(name)s do.") % {"name": name})
    elif kind == "blood charm" and item.is_on("InUse"):
        hero.rows.append(Charm(name=name))
        hero.remarks.append(
            _("The file doesn't give the blood damage of %(name)s. Enter it on the sheet.") % {"name": name}
        )
    else:
        hero.rows.append(Gear(name=name, quantity=count))


def _knacks(file: _Part, talents: list[str]) -> Iterator[Known]:
    for part in (part for part in file.parts("Knacks") if part.name):
        name, *aliases = spellings(part.name, talents)
        facts = {
            "attribute": ABBREVIATED.get(part["Attribute"][:3].casefold(), ""),
            "against": Against.GM,
            **unlisted(talent_before(part.name, talents)),
        }
        yield Known(Kind.KNACK, name, facts=facts, aliases=aliases)


def _legend(file: _Part, hero: Hero, rules: Ruleset) -> None:
    if not (earned := file.number("LegendPoints")):
        return
    assert rules.advancement
    bought = (
        part for key in ("Talents", "Skills", "Equipment", "Knacks", "MiscSpent") for part in file.parts(key)
    )
    spent = sum(part.number("Cost") for part in bought if part["Cost"][:1].isdigit())
    spent += sum(sum(rules.advancement.attribute_prices[:raises]) for raises in hero.raises.values())
    hero.rows.append(ledger_line(earned, msg("Earned before the import")))
    if spent:
        hero.rows.append(ledger_line(-min(earned, spent), msg("Spent before the import")))
    hero.remarks.append(
        _(
            "The file has no unspent legend points. The prices that it lists come to %(spent)s of "
            "%(earned)s; spells, paths and threads may have cost more."
        )
        % {"spent": thousands(spent), "earned": thousands(earned)}
    )


def _the_rest(file: _Part, hero: Hero) -> None:
    ranked = {squash(part.name) for part in file.parts("Talents")}
    chosen = (
        option.name for part in file.parts("Disciplines") for option in part.parts("OptionalTalentsChosen")
    )
    hero.set_aside(
        gettext_noop("Talents chosen but without a rank"),
        ", ".join(n for n in chosen if squash(n) not in ranked),
    )
    hero.set_aside(
        gettext_noop("Paths"), ", ".join(f"{path.name} {path['Rank']}" for path in file.parts("Paths"))
    )
    questor = file.part("Questor")
    devotions = (f"{_in_words(part['devotionID'])} {part['devotionRank']}" for part in questor.parts("Ranks"))
    if questor["Doctrine"]:
        hero.set_aside(
            gettext_noop("Questor"),
            ", ".join([f"{_in_words(questor['Doctrine'])} {questor['Rank']}", *devotions]),
        )
    own = {part["ID"]: part["Name"] for part in file.part("Homebrew").parts("Effects")}
    active = (own.get(part["ID"]) or part.name for part in file.parts("Effects") if part.is_on("Active"))
    hero.set_aside(gettext_noop("Running effects"), ", ".join(active))
    options = file.part("Options")
    hero.set_aside(
        gettext_noop("House rules"),
        ", ".join(f"{key} {options[key]}" for key in options.values if key != "edition"),
    )
