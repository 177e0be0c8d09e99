"""Writing a file's hero onto a sheet. A preview does the same, and rolls it back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, astuple, dataclass, replace
from functools import cached_property
from typing import TypeVar
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import CharField, Model, TextField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.exceptions import ValidationError

from campaign.actions.registry import perform
from campaign.cache.stamps import changing
from campaign.errors import Refused
from campaign.files.rows import complaints
from campaign.files.sources import Unreadable
from campaign.files.text import quoted, thousands, visible
from campaign.journal import pictures
from campaign.language.names import named
from campaign.log.messages import term
from campaign.models import Picture, Seat
from campaign.search.words import fold
from characters import models
from characters.actors.actor import Actor
from characters.actors.party import load_hero
from characters.catalogue.names import name_key
from characters.catalogue.secrecy import why_not_worn
from characters.importing.comparison import Comparison, compare
from characters.importing.heroes import DURABILITY, Hero
from characters.importing.lookup import Matcher
from characters.market.possessions import MAX_POTIONS
from characters.models.sheets import HEROES, Bonus, OnSheet
from characters.sheets.services import MAX_ROWS, enlist, give_starting_karma
from rules.abilities.terms import Kind, Stat
from rules.downtime.coins import MAX_COINS, money
from rules.editions.rulesets import RULESETS
from rules.limits import MAX_ATTRIBUTE, MAX_NOTE, MAX_RANK, MAX_TOTAL
from rules.messages import Message

Written = TypeVar("Written", bound=Model)
_MOST_THREAD_RANKS = MAX_RANK * MAX_ROWS  # In all.


@dataclass(frozen=True)
class Enlisted:
    file: Hero
    actor: Actor
    comparisons: list[Comparison]
    new_entries: list[str]

    @property
    def differences(self) -> list[Comparison]:
        return [comparison for comparison in self.comparisons if comparison.differs]

    @property
    def coins(self) -> Message:
        return money(self.file.coins)

    @property
    def legend_points(self) -> int:
        """Those left to spend."""
        return sum(row.amount for row in self.file.rows if isinstance(row, models.Legend))


Keeps = Callable[[Comparison], bool]


def rehearse(by: Seat, hero: Hero, keeps: Keeps) -> Enlisted:
    with transaction.atomic():
        with changing(by.campaign_id):
            enlisted = enlist_hero(by, replace(hero, portrait=b""), keeps)  # A file can't be rolled back.
        transaction.set_rollback(True)
    return enlisted


def enlist_hero(by: Seat, hero: Hero, keeps: Keeps, seat: Seat | None = None) -> Enlisted:
    """Call it in a transaction. `keeps` says where the file's figure is to stand, as an adjustment."""
    _check_size(hero)
    campaign, scribe = by.campaign, _Scribe(by, hero, seat)
    if hero.ruleset != campaign.ruleset:
        edition, played = term(RULESETS[hero.ruleset].name), term(campaign.rules.name)
        hero.remarks.insert(
            0,
            _(
                "This hero was made for %(edition)s, and the campaign plays %(played)s. Kaer derives "
                "by the campaign's rules."
            )
            % {"edition": edition, "played": played},
        )
    party = models.Character.objects.filter(HEROES).unarchived("body")
    if fold(hero.name) in map(fold, party.filter(body__campaign=campaign).values_list("name", flat=True)):
        hero.remarks.insert(
            0,
            _("The party already has a hero named %(name)s. This makes a second.")
            % {"name": quoted(hero.name)},
        )
    character = scribe.write_sheet()
    comparisons = compare(load_hero(campaign, character), hero.stored, scribe.steps)
    for comparison in filter(keeps, comparisons):
        for adjustment in comparison.adjustments(f"From {hero.program}"):
            scribe.add(adjustment)
    scribe.save()
    scribe.write_state()
    scribe.write_purse()
    scribe.write_mounts()
    scribe.write_notes()
    scribe.write_portrait()
    new_entries = [entry.name for entry in scribe.matcher.added.values()]
    return Enlisted(hero, load_hero(campaign, character), comparisons, new_entries)


def _check_size(hero: Hero) -> None:
    kinds = {
        Kind.TALENT: _("talents"),
        Kind.SKILL: _("skills"),
        Kind.KNACK: _("knacks"),
        Kind.SPELL: _("spells"),
    }
    rows = Counter[type[Model]](type(row) for row in hero.rows if not isinstance(row, models.Legend))
    rows.update(kit.model for kit in hero.kit)
    for what, count in (
        *((kinds[kind], count) for kind, count in Counter(known.kind for known in hero.known).items()),
        *((_("%(kind)s rows") % {"kind": model._meta.verbose_name}, count) for model, count in rows.items()),
        (_("disciplines"), len(hero.disciplines)),
        (_("thread items"), len(hero.relics)),
        (_("forged bonuses and oaths"), len(hero.timed)),
        (_("mounts"), len(hero.mounts)),
        (_("ranks of a thread item"), max((len(imported.ranks) for imported in hero.relics), default=0)),
    ):
        if count > MAX_ROWS:
            raise Unreadable(
                _("The hero has %(count)s %(what)s. A sheet's limit is %(limit)s.")
                % {"count": thousands(count), "what": what, "limit": MAX_ROWS}
            )
    if len(hero.rows) > 25 * MAX_ROWS:
        raise Unreadable(
            _("The hero's ledger is over the limit of %(limit)s lines.") % {"limit": thousands(25 * MAX_ROWS)}
        )
    if sum(len(imported.ranks) for imported in hero.relics) > _MOST_THREAD_RANKS:
        raise Unreadable(
            _("The hero's thread items are over the limit of %(limit)s ranks.")
            % {"limit": thousands(_MOST_THREAD_RANKS)}
        )
    if not all(0 <= raises < MAX_ATTRIBUTE for raises in hero.raises.values()):
        raise Unreadable(
            _("An attribute is raised by less than 0, or past %(limit)s.") % {"limit": MAX_ATTRIBUTE}
        )
    if not all(0 <= count <= MAX_TOTAL * 10 for count in (hero.damage, hero.wounds)):
        raise Unreadable(
            _("Damage and wounds must be from 0 to %(limit)s.") % {"limit": thousands(MAX_TOTAL * 10)}
        )


class _Scribe:
    def __init__(self, by: Seat, hero: Hero, seat: Seat | None) -> None:
        self.by, self.hero = by, hero
        self.matcher = Matcher(by, hero)
        self.character = models.Character(name=hero.name, spare_points=hero.spare_points, **hero.attributes)
        if seat:
            self.character.seat = seat
        self.steps: dict[str, int] = {}
        self.test_names: dict[str, str] = {}  # From the file's name for a rank to the sheet's.
        self.disciplines: list[models.Discipline] = []
        self._unsaved: dict[type[Model], list[Model]] = defaultdict(list)

    def _checked(self, row: Written) -> Written:
        for own in row._meta.fields:
            if isinstance(own, CharField | TextField) and own.editable and own.max_length:
                text = visible(str(getattr(row, own.attname)))
                if len(text) > own.max_length:
                    self.hero.note("In full", text)
                    text = f"{text[: own.max_length - 1]}…"
                setattr(row, own.attname, text)
        if faults := complaints(row):
            raise Unreadable(f"{str(row._meta.verbose_name).capitalize()} {quoted(row)}: {' '.join(faults)}")
        return row

    def add(self, row: OnSheet) -> None:
        row.character = self.character
        if secret := why_not_worn(self.by, row):
            raise Unreadable(secret)
        if isinstance(row, models.Legend) and abs(row.amount) >= 2**31:
            raise Unreadable(
                _("%(amount)s legend points are more than a ledger's line holds.")
                % {"amount": thousands(row.amount)}
            )
        self._unsaved[type(row)].append(self._checked(row))

    def save(self) -> None:
        """A table at a time, since every campaign's rolls may be waiting."""
        for model, rows in self._unsaved.items():
            model._default_manager.bulk_create(rows)
        self._unsaved.clear()

    def write_sheet(self) -> models.Character:
        hero, entry = self.hero, self.matcher.entry
        if hero.race:
            self.character.race = entry(models.Race, [hero.race], hero.origins.get(hero.race, {}))
        enlist(self.by, self._checked(self.character))
        for attribute in Counter(hero.raises).elements():
            self.add(models.Raise(attribute=attribute))
        for name, circle in hero.disciplines:
            self.disciplines.append(entry(models.Discipline, [name], hero.origins.get(name, {})))
            self.add(models.Training(discipline=self.disciplines[-1], circle=circle))
            listed_to = max((offer.circle for offer in self.disciplines[-1].offers.values()), default=0)
            if 1 < listed_to < circle:
                hero.remarks.append(
                    _("The catalogue has %(name)s's bonuses only up to circle %(circle)s.")
                    % {"name": named(name), "circle": listed_to}
                )
        self._write_ranks(self._write_spells())
        self._write_kit()
        for row in hero.rows:
            for part in self._resolved(row):
                self.add(part)
        self.save()
        return self.character

    def _write_spells(self) -> dict[str, UUID]:
        pages: dict[str, UUID] = {}
        for known in (known for known in self.hero.known if known.kind is Kind.SPELL):
            spell = self.matcher.ability(known, 0)
            if spell.pk not in pages.values():
                self.add(models.Spell(ability=spell))
            pages[name_key(known.name)] = spell.pk
        return pages

    def _write_ranks(self, spells: dict[str, UUID]) -> None:
        repeats = Counter[str]()
        for knack in {
            self.matcher.ability(known, 0) for known in self.hero.known if known.kind is Kind.KNACK
        }:
            self.add(models.Knack(ability=knack))
        for known in (known for known in self.hero.known if known.kind in (Kind.TALENT, Kind.SKILL)):
            key = name_key(known.name, known.kind)
            ability = self.matcher.ability(known, repeats[key])
            repeats[key] += 1
            if known.rank > MAX_RANK:
                self.hero.remarks.append(
                    _("%(name)s has rank %(rank)s. Kaer's highest is %(limit)s.")
                    % {"name": named(known.name), "rank": known.rank, "limit": MAX_RANK}
                )
            values = {"ability": ability, "rank": min(known.rank, MAX_RANK), "speciality": known.speciality}
            held = {
                "holds": spells.get(name_key(known.holds)),
                "also_holds": [str(spells.get(name_key(name), "")) for name in known.also_holds],
            }
            row = models.Talent(**values, **held) if known.kind is Kind.TALENT else models.Skill(**values)
            self.add(row)
            if known.step:
                self.steps[str(row.pk)] = known.step
            for name in (known.name, *known.aliases):
                for spelling in (name, name + known.speciality):
                    self.test_names.setdefault(
                        name_key(spelling), ability.learned(None, 1, row.speciality).name
                    )

    def _write_kit(self) -> None:
        pieces = {id(kit): self.matcher.piece(kit) for kit in self.hero.kit}
        for piece in pieces.values():
            self.add(piece)
        for timed in self.hero.timed:
            timed.row.ends_at = timed.seconds_left and self.by.campaign.clock + timed.seconds_left
            if isinstance(timed.row, models.Forging):
                if not timed.piece:
                    raise Unreadable(_("A forged bonus names no weapon or armor of the hero's."))
                timed.row.piece = pieces[id(timed.piece)].pk
            self.add(timed.row)
        for imported in self.hero.relics:
            if isinstance(weapon := pieces.get(id(imported.weapon)), models.Weapon):
                imported.item.weapon = weapon
            self.add(imported.item)
            for rank in imported.ranks:
                rank.item = imported.item
                self._rename(rank)
                self._unsaved[models.ThreadRank].append(self._checked(rank))

    def _rename(self, bonus: Bonus) -> None:
        bonus.test_name = self.test_names.get(name_key(bonus.test_name), bonus.test_name)

    def _resolved(self, row: OnSheet) -> Iterator[OnSheet]:
        if isinstance(row, models.Adjustment) and row.applies_to == DURABILITY:
            for stat, rating in (
                (Stat.UNCONSCIOUSNESS, "durability_unconscious"),
                (Stat.DEATH, "durability_death"),
            ):
                each = max((getattr(discipline, rating) for discipline in self.disciplines), default=0)
                yield models.Adjustment(name=row.name, applies_to=stat, amount=each * row.amount)
            return
        if isinstance(row, Bonus):
            self._rename(row)
        if isinstance(row, models.Gear) and row.quantity <= MAX_POTIONS:
            potion = self.matcher.catalogue.called(models.GearType, row.name, models.GearType.Kind.POTION)
            row = models.Potion(quantity=row.quantity, **potion.figures()) if potion else row
        yield row

    def write_state(self) -> None:
        hero, campaign = self.hero, self.by.campaign
        body = models.Body.objects.filter(pk=self.character.pk)
        body.update(damage=hero.damage, wounds=hero.wounds, attitude=hero.attitude)
        if hero.karma is None:
            give_starting_karma(campaign, self.character)
        else:
            pool = load_hero(campaign, self.character).profile.karma
            body.update(karma=max(0, min(pool, hero.karma)))
            if hero.karma > pool:
                hero.remarks.append(
                    _("The file has %(karma)s karma, but the pool holds %(pool)s.")
                    % {"karma": hero.karma, "pool": pool}
                )

    def write_purse(self) -> None:
        """As an action of the GM's, since each line of a purse can be undone from the log."""
        coins = self.hero.coins
        if not all(0 <= count <= MAX_COINS for count in astuple(coins)):
            self.hero.set_aside(gettext_noop("Coins that no purse can start with"), coins)
        elif coins and self.character.seat.is_gm:  # The GM's own have no purse.
            self.hero.note("Coins", coins)
        elif coins:
            found = {"type": "find_coins", "to": str(self.character.pk), "reason": "Brought along"}
            perform(self._gm, {"action_id": uuid4(), **found, **asdict(coins)})

    @cached_property
    def _gm(self) -> Seat:
        return self.by if self.by.is_gm else self.by.campaign.seats.filter(role=Seat.Role.GM)[0]

    def write_mounts(self) -> None:
        for name in self.hero.mounts:
            ware = self.matcher.catalogue.named(models.GearType, name, models.GearType.Kind.MOUNT)
            given = {"type": "give_ware", "actor": self.character.pk, "ware": ware and ware.key}
            try:
                perform(self._gm, {"action_id": uuid4(), **given})
            except (Refused, ValidationError):
                self.hero.set_aside(gettext_noop("Mounts that this campaign can't give"), name)

    def write_notes(self) -> None:
        text = visible("\n".join(self.hero.notes))
        for start in range(0, len(text), MAX_NOTE):
            models.Note.objects.create(character=self.character, text=text[start : start + MAX_NOTE])

    def write_portrait(self) -> None:
        if self.hero.portrait:
            picture = Picture(campaign=self.by.campaign, sitter=self.character.pk, name="portrait")
            pictures.store(picture, pictures.Upload(picture.name, self.hero.portrait))
