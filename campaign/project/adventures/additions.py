"""What a file would add to a campaign, and adding it. Nothing that is there already is changed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import models
from django.forms import ValidationError
from django.utils.translation import gettext as _

from campaign.campaigns import editing
from campaign.files.duplicates import Progress
from campaign.journal import markup
from campaign.journal.store import save_new
from campaign.log.messages import term
from campaign.models import Article, Campaign, Picture, Seat
from campaign.project.adventures.contents import CATALOGUE
from campaign.project.archive.contents import Model
from campaign.search.words import fold
from characters.actors.party import load_characters
from characters.models import Body, Character
from combat.display.roster import roster
from combat.encounters.services import seat_absent_heroes
from combat.encounters.state import EncounterState
from combat.models import Creature, Encounter, Map

_AT_ONCE = 200


@dataclass
class Incoming:
    gm: Seat
    rows: defaultdict[Model, list[Any]] = field(default_factory=lambda: defaultdict(list))
    pictures: list[tuple[Picture, Callable[[], bytes]]] = field(default_factory=list)  # Each with its WebP.
    warnings: list[str] = field(default_factory=list)

    @property
    def listed(self) -> dict[str, list[str]]:
        """For the preview."""
        groups = defaultdict[str, list[str]](list)
        for article in self.rows[Article]:
            groups[term(article.kind)].append(article.title)
        named: tuple[Model, ...] = (Encounter, Character, Creature, *CATALOGUE)
        for model in named:
            groups[str(model._meta.verbose_name)] += map(str, self.rows[model])
        groups[_("map")] = list(map(str, self.rows[Map]))
        groups[_("picture")] = [picture.name for picture, _webp in self.pictures]
        return {kind: names for kind, names in groups.items() if names}

    def rename_namesakes(
        self, kind: str, rows: Iterable[models.Model], name: str, taken: Iterable[str]
    ) -> dict[str, str]:
        """Links go by name, so none may be there twice. Returns the new titles for the old ones, folded."""
        present, renamed = set(map(fold, taken)), dict[str, str]()
        names = Counter([*present, *(fold(getattr(row, name)) for row in rows)])
        for row in (row for row in rows if fold(getattr(row, name)) in present):
            old = getattr(row, name)
            new = next(new for n in count(2) if not names[fold(new := f"{old[:90]} ({n})")])
            names[fold(new)] += 1
            setattr(row, name, new)
            renamed.setdefault(fold(old), new)
            renamed.setdefault(f"{kind}:{fold(old)}", f"{kind}:{new}")
            self.warnings.append(
                _("The campaign has “%(old)s” already, so this one becomes “%(new)s”.")
                % {"old": old, "new": new}
            )
        return renamed

    def relink(self, renamed: dict[str, str]) -> None:
        def relinked(title: str, words: str) -> tuple[str, str]:
            new = renamed.get(":".join(map(fold, title.split(":"))), renamed.get(fold(title)))
            return (new, words or title.rpartition(":")[2].strip()) if new else (title, words)

        for article in self.rows[Article] if renamed else ():
            article.text = markup.with_links(article.text, relinked)
            article.gm_text = markup.with_links(article.gm_text, relinked)

    def store(self, progress: Progress = lambda count: None, before: Callable[[], object] = bool) -> None:
        """The pictures' files come first, since they take too long to write with the campaign locked."""
        written: list[Picture] = []
        try:
            for picture, webp in self.pictures:
                try:
                    name = f"{picture.campaign_id}/{picture.pk}.webp"
                    picture.file = default_storage.save(name, ContentFile(webp()))
                    written.append(picture)
                except ValidationError as fault:
                    self.warnings += fault.messages
                progress(1)
            with editing(self.gm.campaign_id, public=False) as campaign:
                before()
                self._store_rows(campaign, written)
        except BaseException:
            for picture in written:
                default_storage.delete(picture.file.name)
            raise

    def _store_rows(self, campaign: Campaign, pictures: list[Picture]) -> None:
        save_new(self.rows[Article])
        self.rows[Picture] = pictures
        for model, rows in self.rows.items():
            if model is not Article:
                model._base_manager.bulk_create(rows, _AT_ONCE)
        own = {character.pk for character in self.rows[Character]}
        for actor in load_characters(campaign) if own else ():
            if actor.body.pk in own:
                Body.objects.filter(pk=actor.body.pk).update(karma=actor.profile.karma)
        for encounter in self.rows[Encounter]:
            seat_absent_heroes(EncounterState(campaign, encounter), encounter)
            # One that can't be loaded would have no page to repair it from.
            roster(EncounterState.of(campaign, encounter.pk), self.gm)
