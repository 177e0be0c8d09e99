"""One character as Kaer's own JSON, out and in again."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from campaign.files.rows import own_fields
from campaign.files.sources import Unreadable
from campaign.files.text import quoted, visible
from campaign.models import Seat
from characters import models
from characters.actions.purses import purse_of
from characters.actors.actor import Actor
from characters.advancement.thread_items import known_items
from characters.catalogue.lookup import Catalogue
from characters.importing.heroes import Facts, Hero, ImportedItem, ImportedTimed, Kit, Known
from characters.market.possessions import mounts_of
from characters.models.downtime import Timed
from characters.models.listed import Listed
from characters.models.sheets import OnSheet
from rules.abilities.terms import Kind, Stat
from rules.actors.attitudes import Attitude
from rules.actors.attributes import Attribute
from rules.downtime.coins import Coins
from rules.editions.rulesets import RULESETS
from rules.limits import MAX_RANK

FORMAT, VERSION = "kaer-character", 1
MAX_SECONDS = 2**40
_LISTS: dict[str, type[OnSheet]] = {
    "gear": models.Gear,
    "potions": models.Potion,
    "charms": models.Charm,
    "scripts": models.Script,
    "adjustments": models.Adjustment,
    "karma_uses": models.KarmaUse,
    "legend": models.Legend,
    "notes": models.Note,
}


@dataclass
class _Ability:
    kind: Literal["talent", "skill", "knack", "spell"]
    name: str
    rank: int = 1
    speciality: str = ""
    step: int | None = None
    holds: str = ""
    entry: Facts = field(default_factory=dict)
    also_holds: Annotated[list[str], msgspec.Meta(max_length=MAX_RANK)] = field(default_factory=list)


@dataclass
class _ThreadItem:
    name: str
    woven: int = 0
    weapon: int | None = None  # Its place among the weapons.
    ranks: list[Facts] = field(default_factory=list)


@dataclass
class _Timed:
    """A forged bonus or an oath. Another campaign has another clock."""

    facts: Facts
    seconds_left: Annotated[int, msgspec.Meta(gt=0, le=MAX_SECONDS)] | None = None
    piece: int = -1  # Its place among the weapons, and then the armor.


@dataclass
class _Document:
    format: str
    version: int
    name: str
    ruleset: str
    attributes: dict[Attribute, int]
    raises: dict[Attribute, int] = field(default_factory=dict)
    race: str = ""
    spare_points: int = 0
    disciplines: list[tuple[str, int]] = field(default_factory=list)
    origins: dict[str, Facts] = field(default_factory=dict)
    abilities: list[_Ability] = field(default_factory=list)
    weapons: list[Facts] = field(default_factory=list)
    armor: list[Facts] = field(default_factory=list)
    thread_items: list[_ThreadItem] = field(default_factory=list)
    forgings: list[_Timed] = field(default_factory=list)
    oaths: list[_Timed] = field(default_factory=list)
    mounts: list[str] = field(default_factory=list)  # Those from a market, by the ware's name.
    attitude: Attitude = Attitude.NEUTRAL
    lists: dict[str, list[Facts]] = field(default_factory=dict)
    coins: Coins = field(default_factory=Coins)
    damage: int = 0
    wounds: int = 0
    karma: int | None = None


def _facts(row: Model) -> Facts:
    return model_to_dict(row, own_fields(type(row)))


def character_json(viewer: Seat, hero: Actor) -> bytes:
    character, catalogue = hero.written, Catalogue(hero.campaign)
    assert character
    assert hero.sheet
    origins: list[Listed] = [row.discipline for row in character.training_set.all()]
    weapons = list(character.weapon_set.all())
    places: dict[object, int] = {
        row.pk: place for place, row in enumerate((*weapons, *character.armor_set.all()))
    }

    def timed(row: Timed, piece: int = -1) -> _Timed:
        return _Timed(_facts(row), row.ends_at and row.ends_at - hero.campaign.clock, piece)

    document = _Document(
        FORMAT,
        VERSION,
        character.name,
        hero.campaign.ruleset,
        attributes=dict(hero.sheet.attributes),
        raises={name: value - getattr(character, name) for name, value in hero.sheet.attributes.items()},
        race=character.race.name if character.race else "",
        spare_points=character.spare_points,
        disciplines=[(row.discipline.name, row.circle) for row in character.training_set.all()],
        origins={row.name: _own_entry(catalogue, row) for row in (*filter(None, [character.race]), *origins)},
        abilities=_abilities(catalogue, hero, character),
        weapons=list(map(_facts, weapons)),
        armor=list(map(_facts, character.armor_set.all())),
        thread_items=[
            _ThreadItem(
                item.row.name,
                item.row.woven,
                places.get(item.row.weapon_id),
                [_facts(row) for rank in item.ranks for row in rank.rows],
            )
            for item in known_items(viewer, character)
        ],
        forgings=[
            timed(row, places[row.piece]) for row in character.forging_set.all() if row.piece in places
        ],
        oaths=list(map(timed, character.oath_set.all())),
        mounts=[mount.profile.sold_as for mount in mounts_of(hero)],
        attitude=Attitude.NEUTRAL if hero.is_hero else Attitude(hero.body.attitude),
        lists={
            name: list(map(_facts, model._default_manager.unarchived().filter(character=character)))
            for name, model in _LISTS.items()
        },
        coins=purse_of(character),
        damage=hero.body.damage,
        wounds=hero.body.wounds,
        karma=hero.body.karma,
    )
    figures = {stat.value: figure.value for stat, figure in hero.profile.stats.items()}
    return msgspec.json.format(msgspec.json.encode(msgspec.to_builtins(document) | figures))


def _own_entry(catalogue: Catalogue, row: Listed) -> Facts:
    """Every installation has the entries that Kaer ships."""
    current = catalogue.current(row)
    return _facts(current) if current.campaign_id else {}


def _abilities(catalogue: Catalogue, hero: Actor, character: models.Character) -> list[_Ability]:
    spells = {str(row.ability_id): row.ability for row in character.spell_set.all()}
    found = [_Ability("spell", spell.name, entry=_own_entry(catalogue, spell)) for spell in spells.values()]
    for knack in character.knack_set.all():
        found.append(_Ability("knack", knack.ability.name, entry=_own_entry(catalogue, knack.ability)))
    for row in (*character.talent_set.all(), *character.skill_set.all()):
        rolled = hero.profile.ability(str(row.pk))
        held = [str(row.holds), *row.also_holds] if isinstance(row, models.Talent) else [""]
        holds, *also_holds = (str(spells.get(spell, "")) for spell in held)
        found.append(
            _Ability(
                "talent" if isinstance(row, models.Talent) else "skill",
                row.ability.name,
                row.rank,
                row.speciality,
                rolled.step.value if rolled and rolled.step else None,
                holds,
                _own_entry(catalogue, row.ability),
                also_holds,
            )
        )
    return found


def hero_in_kaer_json(whole: dict[str, Any]) -> Hero:
    if whole.get("version") != VERSION:
        raise Unreadable(
            _("The file is version %(version)s. This Kaer reads version %(latest)s.")
            % {"version": quoted(whole.get("version")), "latest": VERSION}
        )
    try:
        file = msgspec.convert(whole, _Document)
    except msgspec.ValidationError as error:
        raise Unreadable(_("The character file is damaged: %(error)s.") % {"error": error}) from error
    if file.ruleset not in RULESETS or len(file.attributes) < len(Attribute):
        raise Unreadable(_("The character file lacks an attribute, or a ruleset that Kaer knows."))
    hero = Hero("Kaer", visible(file.name), file.ruleset, visible(file.race), raises=file.raises)
    hero.attributes = {name: value - file.raises.get(name, 0) for name, value in file.attributes.items()}
    hero.spare_points, hero.coins = file.spare_points, file.coins
    hero.damage, hero.wounds, hero.karma = file.damage, file.wounds, file.karma
    hero.disciplines = [(visible(name), circle) for name, circle in file.disciplines]
    hero.origins = {
        name: _only(models.Race if name == file.race else models.Discipline, facts)
        for name, facts in file.origins.items()
    }
    hero.known = [
        Known(
            Kind(a.kind),
            visible(a.name),
            a.rank,
            a.speciality,
            a.step,
            a.holds,
            _only(models.Ability, a.entry),
            also_holds=a.also_holds,
        )
        for a in file.abilities
    ]
    hero.stored = {stat: whole[stat] for stat in Stat if type(whole.get(stat)) is int}
    weapons = [Kit(models.Weapon, str(f.get("name", "")), _only(models.Weapon, f)) for f in file.weapons]
    hero.kit = [
        *weapons,
        *(Kit(models.Armor, str(f.get("name", "")), _only(models.Armor, f)) for f in file.armor),
    ]
    hero.timed = [
        ImportedTimed(
            model(**_only(model, one.facts)), one.seconds_left, dict(enumerate(hero.kit)).get(one.piece)
        )
        for model, rows in ((models.Forging, file.forgings), (models.Oath, file.oaths))
        for one in rows
    ]
    hero.mounts, hero.attitude = list(map(visible, file.mounts)), file.attitude
    for item in file.thread_items:
        ranks = [models.ThreadRank(**_only(models.ThreadRank, facts)) for facts in item.ranks]
        weapon = dict(enumerate(weapons)).get(-1 if item.weapon is None else item.weapon)
        hero.relics.append(ImportedItem(models.ThreadItem(name=item.name, woven=item.woven), ranks, weapon))
    hero.rows = [
        model(**_only(model, facts)) for name, model in _LISTS.items() for facts in file.lists.get(name, [])
    ]
    return hero


def _only(model: type[Model], facts: Facts) -> Facts:
    kept = {}
    for own in (own for own in model._meta.fields if own.name in facts and own.name in own_fields(model)):
        try:
            kept[own.name] = own.to_python(facts[own.name])
        except (ValidationError, ArithmeticError) as error:
            raise Unreadable(
                _("The character file has %(value)s for %(field)s.")
                % {"value": quoted(facts[own.name]), "field": own.name}
            ) from error
    return {name: value for name, value in kept.items() if value is not None}
