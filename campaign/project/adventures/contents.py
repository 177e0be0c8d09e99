"""What travels with an adventure: what is inside it and what it links to, as it was before it was played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.db.models import Q

from campaign.adventures.chapters import inside
from campaign.journal import markup
from campaign.journal.subjects import ENTRY
from campaign.journal.visibility import Reader
from campaign.log.changes import Key, read_changes
from campaign.log.reversals import standing
from campaign.models import Article, Campaign, Picture, Seat
from campaign.project.archive.contents import Model, archived, fields_of
from characters import models as sheets
from characters.catalogue.lookup import Catalogue
from characters.models import Body, Character, ThreadItem, ThreadRank
from characters.models.listed import Listed
from characters.models.sheets import HEROES
from combat.models import Attack, Combatant, Copy, Creature, Encounter, Map, Power, Stroke
from rules.abilities.terms import Kind

CAMPAIGN, GM = UUID(int=1), UUID(int=2)  # In place of the ids of the two rows that every campaign has.
_ON_A_SHEET: tuple[Model, ...] = (
    *(sheets.Training, sheets.Raise, sheets.Talent, sheets.Skill, sheets.Spell, sheets.Knack, sheets.Script),
    *(sheets.Weapon, sheets.Armor, sheets.Gear, sheets.Charm, sheets.Potion, ThreadItem),
    *(sheets.Adjustment, sheets.KarmaUse, sheets.Note),
)
CATALOGUE: tuple[Model, ...] = tuple(model for model in archived() if issubclass(model, Listed))
TRAVELLING: tuple[Model, ...] = (
    *CATALOGUE,
    *(Creature, Attack, Power, Body, Copy, Character, sheets.Habit),
    *_ON_A_SHEET,
    *(ThreadRank, Article, Picture, Map, Stroke, Encounter, Combatant),
)
# What play has done to a row stays behind. A field that is left out gets its default.
LEFT_BEHIND: dict[Model, tuple[str, ...]] = {
    Article: ("audience", "readers_edit", "done", "words", "gm_words"),
    Body: tuple(
        field.attname
        for field in Body._meta.fields
        if field.name not in ("id", "campaign", "attitude", "karma")
    ),
    Creature: ("deleted",),
    Encounter: ("round", "settled_round", "ended", "knocked_down"),
    Combatant: ("seen",),
}
_OF_ITS_OWN_TABLE = (Article.Kind.RECAP, Article.Kind.ADVENTURE, Article.Kind.CHAPTER)
Values = dict[str, Any]


class Contents:
    def __init__(self, gm: Seat, adventure: Article) -> None:
        self.campaign, self.rows = gm.campaign, defaultdict[Model, dict[UUID, Values]](dict)
        self._before_play: dict[Key, Any] = {}
        linked = self._add_entries(Reader(gm), adventure)
        bodies = self._add_encounters(linked["encounter"]) | linked["character"]
        self._add_bodies(bodies)
        names = {
            copy["name"] for copy in self.rows[Copy].values()
        }  # A copy keeps no other tie to the bestiary.
        creatures = self._add(Creature, Q(pk__in=linked["creature"]) | Q(name__in=names), deleted=None)
        self._add(Attack, creature__in=creatures)
        self._add(Power, creature__in=creatures)
        maps_pictures = [row["picture_id"] for row in self.rows[Map].values()]
        self._add(
            Picture,
            Q(article__in=list(self.rows[Article]))
            | Q(sitter__in=creatures | bodies)
            | Q(pk__in=maps_pictures),
        )
        named = {value for rows in self.rows.values() for row in rows.values() for value in _ids_in(row)}
        catalogue = Catalogue(self.campaign)  # A charm keeps no tie to it but its name.
        charms = (
            catalogue.named(sheets.Ability, row["name"], Kind.CHARM)
            for row in self.rows[sheets.Charm].values()
        )
        named |= {charm.pk for charm in charms if charm}
        for model in CATALOGUE:
            own = set(model._base_manager.filter(Q(campaign=self.campaign)).values_list("pk", flat=True))
            self._add(model, pk__in=own & (named | linked["item"] | linked["ability"]))
        self._cut_loose_ends()

    def _add(self, model: Model, *where: Q, **lookups: Any) -> set[UUID]:
        rows = model._base_manager.filter(*where, **lookups, **{archived()[model]: self.campaign.pk})
        names = [field.attname for field in fields_of(model)]
        added = set()
        for row in rows.order_by("created" if "created" in names else "pk").values(*names):
            pk = row[model._meta.pk.attname]
            row |= {
                n: self._before_play[key]
                for n in names
                if (key := (model._meta.label, str(pk), n)) in self._before_play
            }
            if not row.pop("archived", 0) or model is Body:
                self.rows[model][pk] = {
                    n: value for n, value in row.items() if n not in LEFT_BEHIND.get(model, ())
                }
                added.add(pk)
        return added

    def _add_entries(self, reader: Reader, adventure: Article) -> defaultdict[str, set[UUID]]:
        """Returns the ids of what they link to, by kind. Outside it, only a table brings other entries."""
        by_the_gm = reader.articles.filter(author__role=Seat.Role.GM)
        own = {adventure.pk, *inside(self.campaign, adventure.pk)}
        linked, waiting = (
            defaultdict[str, set[UUID]](set),
            self._add(Article, pk__in=by_the_gm.filter(pk__in=own).exclude(kind=Article.Kind.RECAP)),
        )
        while waiting:
            entries = set()
            for row in map(self.rows[Article].__getitem__, waiting):
                titles = (
                    markup.links_in(row["text"])
                    | markup.links_in(row["gm_text"])
                    | {str(row["figures"] or "")}
                )
                for subject in filter(None, map(reader.directory.find, titles)):
                    if subject.kind != ENTRY:
                        linked[subject.kind].add(subject.id)
                    elif row["id"] in own or row["kind"] == Article.Kind.TABLE:
                        entries.add(subject.id)
            outside = by_the_gm.filter(pk__in=entries - self.rows[Article].keys()).exclude(
                kind__in=_OF_ITS_OWN_TABLE
            )
            waiting = self._add(Article, pk__in=outside)
        return linked

    def _add_encounters(self, ids: Iterable[UUID]) -> set[UUID]:
        """Returns the bodies in them."""
        for pk in ids:
            self._before_play |= dict(reversed(list(_changes_in_play(self.campaign, pk))))
        encounters = self._add(Encounter, pk__in=ids)
        maps = self._add(Map, pk__in=[row["map_id"] for row in self.rows[Encounter].values()])
        self._add(Stroke, map__in=maps)
        heroes = Character.objects.filter(HEROES, body__campaign=self.campaign).values("pk")
        self._add(Combatant, ~Q(body__in=heroes), ~Q(body__copy__master__in=heroes), encounter__in=encounters)
        places = self.rows[Combatant]
        self.rows[Combatant] = {
            pk: row for pk, row in places.items() if row["presence"] != Combatant.Presence.REMOVED
        }
        return {row["body_id"] for row in self.rows[Combatant].values()}

    def _add_bodies(self, bodies: set[UUID]) -> None:
        bodies = self._add(Body, Q(pk__in=bodies) | Q(copy__master__in=bodies, archived=0))
        self._add(Copy, body__in=bodies)
        self._add(sheets.Habit, body__in=bodies)
        characters = self._add(Character, body__in=bodies)
        for model in _ON_A_SHEET:
            self._add(model, character__in=characters)
        self._add(ThreadRank, item__in=list(self.rows[ThreadItem]))

    def _cut_loose_ends(self) -> None:
        for model, rows in list(self.rows.items()):
            for field in (field for field in fields_of(model) if isinstance(field.related_model, type)):
                target: Any = field.related_model
                for row in rows.values():
                    if target in (Campaign, Seat):
                        row[field.attname] = CAMPAIGN if target is Campaign else GM
                    elif field.null and target not in CATALOGUE and row[field.attname]:
                        is_there = UUID(str(row[field.attname])) in self.rows.get(target, ())
                        row[field.attname] = row[field.attname] if is_there else None


def _ids_in(row: Values) -> Iterator[UUID]:
    return (value for value in row.values() if isinstance(value, UUID))


def _changes_in_play(campaign: Campaign, encounter_id: UUID) -> Iterator[tuple[Key, Any]]:
    """Who was hidden, where tokens stood, what lay under fog: the value before each change, oldest first."""
    if not (start := standing(campaign).filter(type="start", encounter=encounter_id).first()):
        return
    laid_out = {model._meta.label for model in (Encounter, Combatant, Map, Stroke)}
    since = campaign.entries.filter(encounter=encounter_id, number__gte=start.number)
    for changes in since.values_list("changes", flat=True).iterator():
        for change in read_changes(changes):
            is_known = change.amount is None or change.before is not None
            if change.model in laid_out and change.field != "name" and is_known:
                yield change.key, change.before
