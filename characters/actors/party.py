"""Loading heroes, in the same number of queries however many there are."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from campaign.cache.values import cached, cached_value
from campaign.models import Campaign, Seat
from characters import models
from characters.actors.actor import Actor, load_bodies, load_state
from characters.actors.equipment import Equipment, equipment_of
from characters.actors.matrices import matrices_of
from characters.actors.traits import traits_of
from characters.catalogue.disciplines import is_by_versatility
from characters.catalogue.lookup import Catalogue
from characters.catalogue.names import name_key
from characters.models import Body, Character
from characters.models.sheets import HEROES, Bonus, Rank
from rules.abilities.build import Learned
from rules.abilities.terms import Kind, Scope, Stat
from rules.actors.attributes import Attribute
from rules.actors.characteristics import Lineage, Sheet
from rules.actors.from_sheet import derive
from rules.actors.profile import Profile
from rules.actors.state import Matrix, Status
from rules.dice.modifiers import Modifier
from rules.limits import MAX_ATTRIBUTE
from rules.messages import word

_TIMED = (models.Forging, models.Oath)


def _with_their_rows(characters: QuerySet[Character], clock: int) -> QuerySet[Character]:
    plain = (
        models.Weapon,
        models.Armor,
        models.Gear,
        models.Charm,
        models.Adjustment,
        models.Raise,
        models.Script,
        models.Potion,
        models.KarmaUse,
    )
    ranks: Any = Prefetch("ranks", models.ThreadRank.objects.unarchived())
    rows = [
        *(
            model.objects.select_related("ability")
            for model in (models.Talent, models.Skill, models.Knack, models.Spell)
        ),
        *(model.objects.all() for model in plain),
        *(model.objects.exclude(ends_at__lte=clock) for model in _TIMED),
        models.Training.objects.select_related("discipline"),
        models.ThreadItem.objects.prefetch_related(ranks),
    ]
    return characters.select_related("race").prefetch_related(
        *(Prefetch(f"{some.model._meta.model_name}_set", some.unarchived()) for some in rows)
    )


@dataclass(frozen=True)
class _Derived:
    written: Character
    sheet: Sheet
    profile: Profile
    matrices: tuple[Matrix, ...]
    equipment: Equipment
    identity: object = field(default_factory=object)


def load_party(campaign: Campaign) -> list[Actor]:
    """With each sheet's rows freshly loaded. Retired heroes too, since old fights still name them."""
    return _load(campaign, Character.objects.filter(HEROES, body__campaign=campaign))


def load_characters(campaign: Campaign) -> list[Actor]:
    """As `load_party`, with the GM's own."""
    return _load(campaign, Character.objects.filter(body__campaign=campaign))


def load_hero(campaign: Campaign, character: Character) -> Actor:
    return _load(campaign, Character.objects.filter(pk=character.pk))[0]


def _load(campaign: Campaign, characters: QuerySet[Character]) -> list[Actor]:
    catalogue = Catalogue(campaign)
    rows = _with_their_rows(characters.select_related("body", "seat"), campaign.clock)
    party = [_hero(campaign, one, _derive(catalogue, one)) for one in rows]
    load_state(campaign, party)
    return party


@cached
def characters_on_show(campaign: Campaign) -> list[Actor]:
    """For pages that only read. Everyone who looks between two changes gets the very same actors."""
    characters = characters_among(campaign, load_bodies(campaign, character_ids(campaign)))
    load_state(campaign, characters).read_all()
    return characters


def party_on_show(campaign: Campaign) -> list[Actor]:
    return [actor for actor in characters_on_show(campaign) if actor.is_hero]


def party_at_table(campaign: Campaign) -> list[Actor]:
    """As `load_party`, much faster. The sheets' rows are shared with other requests, so never write them."""
    return [actor for actor in characters_at_table(campaign) if actor.is_hero]


def characters_at_table(campaign: Campaign) -> list[Actor]:
    characters = characters_among(campaign, load_bodies(campaign, character_ids(campaign)))
    load_state(campaign, characters)
    return characters


def character_ids(campaign: Campaign) -> frozenset[UUID]:
    return frozenset(_characters(campaign))


def seat_of_character(campaign: Campaign, body_id: UUID) -> Seat | None:
    """None for a creature's body."""
    character = _characters(campaign).get(body_id)
    return character.seat if character else None


def characters_among(campaign: Campaign, bodies: Mapping[UUID, Body]) -> list[Actor]:
    """Their effects, threads and recoveries are left to `load_state`."""
    characters = _characters(campaign)
    ids = frozenset(characters)
    # The sheets outlast the clock, until a forged bonus or an oath runs out.
    run_out = bisect_right(cached_value(campaign, (_ends, ids), lambda: _ends(ids)), campaign.clock)
    derived = cached_value(campaign, (_derive_all, ids, run_out), lambda: _derive_all(campaign, ids))
    return [
        _hero(campaign, _own_copy(characters[pk], body), derived[pk])
        for pk, body in bodies.items()
        if pk in derived
    ]


@cached
def _characters(campaign: Campaign) -> dict[UUID, Character]:
    # Neither this nor `_derive_all` may join the bodies, not even to sort: every blow writes that table.
    rows = Character.objects.filter(seat__campaign=campaign).select_related("seat").order_by()
    return {row.pk: row for row in rows}


def _ends(ids: frozenset[UUID]) -> list[int]:
    rows = (model.objects.unarchived().filter(character__in=ids) for model in _TIMED)
    return sorted(end for some in rows for end in some.values_list("ends_at", flat=True) if end is not None)


def _derive_all(campaign: Campaign, ids: frozenset[UUID]) -> dict[UUID, _Derived]:
    catalogue, rows = Catalogue(campaign), Character.objects.filter(pk__in=ids).order_by()
    return {row.pk: _derive(catalogue, row) for row in _with_their_rows(rows, campaign.clock)}


def _own_copy(shared: Character, body: Body) -> Character:
    character = copy(shared)
    character.body, character.seat = body, copy(shared.seat)
    return character


def in_play(party: list[Actor]) -> list[Actor]:
    return [hero for hero in party if not hero.body.archived]


def living(party: list[Actor]) -> list[Actor]:
    return [hero for hero in in_play(party) if hero.state.status is not Status.DEAD]


def _derive(catalogue: Catalogue, character: Character) -> _Derived:
    equipment = equipment_of(catalogue, character)
    sheet = sheet_of(catalogue, character, equipment)
    talents = character.talent_set.all()
    matrices = tuple(one for row in talents for one in matrices_of(row, catalogue.current(row.ability)))
    return _Derived(character, sheet, derive(sheet, catalogue.campaign.rules), matrices, equipment)


def _hero(campaign: Campaign, character: Character, derived: _Derived) -> Actor:
    return Actor(
        campaign,
        character.body,
        character.name,
        character.known_as,
        derived.profile,
        character,
        list(derived.matrices),
        derived.sheet,
        derived.written,
        derived.identity,
        derived.equipment,
        derived.equipment.ammunition,
    )


def sheet_of(catalogue: Catalogue, character: Character, equipment: Equipment) -> Sheet:
    race = catalogue.current(character.race) if character.race else None
    trained = [(catalogue.current(row.discipline), row.circle) for row in character.training_set.all()]
    raised = Counter(row.attribute for row in character.raise_set.all())
    # A spell is known by the id that its page holds, which outlasts a correction or a change of edition.
    spells = {row.ability.key: row.ability for row in character.spell_set.all()}
    talents = {row.ability.key for row in character.talent_set.all()}

    def learned(row: Rank) -> Learned:
        ability = catalogue.current(row.ability)
        offers = [discipline.offers.get(ability.key) for discipline, _ in trained]
        own = any(offer and offer.kind == "discipline" for offer in offers)
        foreign = is_by_versatility(ability.key, talents, (discipline for discipline, _ in trained))
        return replace(
            ability.learned(row.pk, row.rank, row.speciality), of_discipline=own, by_versatility=foreign
        )

    ranks = tuple(map(learned, [*character.talent_set.all(), *character.skill_set.all()]))
    # A charm that has no bonus of its own does what the catalogue's charm of that name does.
    named = (
        (row, catalogue.named(models.Ability, row.name, Kind.CHARM)) for row in character.charm_set.all()
    )
    charms = tuple(listed.learned(row.pk) for row, listed in named if listed and not row.amount)
    return Sheet(
        attributes={name: min(MAX_ATTRIBUTE, getattr(character, name) + raised[name]) for name in Attribute},
        ranks=ranks,
        spells=tuple(catalogue.current(spell).learned(spell.pk) for spell in spells.values()),
        weapons=equipment.hands.weapons,
        armor=tuple(piece.to_forge for piece in equipment.pieces),
        knacks=tuple(catalogue.current(row.ability).learned(row.pk) for row in character.knack_set.all()),
        charms=charms,
        traits=traits_of(catalogue, character, race, trained),
        has_shield=equipment.has_shield,
        shatter_threshold=equipment.shield.shatter_threshold if equipment.shield else None,
        shield_name=equipment.shield.row.name if equipment.shield else "",
        modifiers=_modifiers(character, race, ranks, charms, equipment),
        lineage=race.lineage if race else Lineage(),
        paths=tuple(discipline.path(circle) for discipline, circle in trained),
        spare_points=character.spare_points,
    )


def bonus_names(ranks: Iterable[Learned]) -> dict[str, str]:
    """By key, so that a bonus to Silent Walk reaches Stealthy Stride."""
    return {name_key(name): name for learned in ranks for name in learned.bonus_names}


def _modifiers(
    character: Character,
    race: models.Race | None,
    ranks: Iterable[Learned],
    charms: tuple[Learned, ...],
    equipment: Equipment,
) -> dict[str, tuple[Modifier, ...]]:
    found: dict[str, tuple[Modifier, ...]] = defaultdict(tuple)

    talents = bonus_names(ranks)

    def target(bonus: Bonus) -> str:
        return bonus.applies_to or talents.get(name_key(bonus.test_name), bonus.target)

    def add(what: str, source: object, amount: int) -> None:
        if amount:
            found[what] += (Modifier(str(source), amount),)

    if race:
        add(Stat.PHYSICAL_DEFENSE, race, race.physical_defense_bonus)
        add(Stat.PHYSICAL_ARMOR, race, race.physical_armor_bonus)
        add(Stat.WOUND_THRESHOLD, race, race.wound_threshold_bonus)
    for armor in equipment.armor:
        for stat in (Stat.PHYSICAL_ARMOR, Stat.MYSTIC_ARMOR, Stat.PHYSICAL_DEFENSE, Stat.SPELL_DEFENSE):
            add(stat, armor, getattr(armor, stat))
        add(Scope.INITIATIVE, armor, -armor.initiative_penalty)
    for piece in filter(equipment.counts, equipment.pieces):
        for figure, amount in piece.forged.items():
            add(figure, word("Forged"), amount)
    for oath in character.oath_set.all():
        add(Stat.UNCONSCIOUSNESS, oath, -oath.blood_damage)
        add(Stat.DEATH, oath, -oath.blood_damage)
    for gear in character.gear_set.all():
        add(Stat.MYSTIC_ARMOR, gear, gear.mystic_armor if gear.quantity else 0)
    for charm in character.charm_set.all():
        add(target(charm), charm, charm.amount)
        blood = charm.blood_cost(charms)
        add(Stat.UNCONSCIOUSNESS, charm, -blood)
        add(Stat.DEATH, charm, -blood)
    for item in character.threaditem_set.all():
        for rank in (rank for rank in item.ranks.all() if rank.rank <= item.woven):
            for_weapon = item.weapon_id and rank.applies_to in (Scope.ATTACK, Scope.DAMAGE)
            add(
                f"{rank.target}:{item.weapon_id}" if for_weapon else target(rank),
                f"{item}, rank {rank.rank}",
                rank.amount,
            )
    for adjustment in character.adjustment_set.all():
        add(target(adjustment), adjustment, adjustment.amount)
    return found
