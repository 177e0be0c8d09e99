"""Reading an adventure's file for one campaign."""

from functools import partial
from typing import IO, Any
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.files.sources import Unreadable
from campaign.journal import visibility
from campaign.log.messages import term
from campaign.models import Article, Campaign, Picture, Seat
from campaign.project.adventures.additions import Incoming
from campaign.project.adventures.contents import CAMPAIGN, CATALOGUE, GM, LEFT_BEHIND, TRAVELLING
from campaign.project.archive.contents import Model, picture_name
from campaign.project.archive.ids import Renaming
from campaign.project.archive.members import ADVENTURE_MANIFEST
from campaign.project.archive.reader import Reader
from campaign.project.archive.validation import Validator
from campaign.search.words import fold
from characters.models import Body, Character
from combat.models import Combatant, Copy, Creature, Encounter, Map
from rules.editions.rulesets import RULESETS

_LAST_GROUP = 2**31 - 1  # A group has the number of the log entry that made it, and no log gets this far.


def read_adventure(file: IO[bytes], gm: Seat) -> Incoming:
    reader, ids, incoming, campaign = Reader(file, ADVENTURE_MANIFEST), Renaming(), Incoming(gm), gm.campaign
    _check(reader, incoming)
    ids.stand_in(Campaign, CAMPAIGN, campaign.pk)
    ids.stand_in(Seat, GM, gm.pk)
    present = _admit(reader, ids, incoming)
    validator = Validator(ids)
    for model in TRAVELLING:
        for values in reader.rows(model):
            if present & {values.get(name) for name in ("id", "creature_id", "sitter")}:
                continue
            left = (*LEFT_BEHIND.get(model, ()), "archived")
            row = validator.row(model, {name: value for name, value in values.items() if name not in left})
            if not isinstance(row, Picture):
                incoming.rows[model].append(row)
            elif picture_name(values["id"]) in reader.members:
                incoming.pictures.append((row, partial(_webp, reader, values["id"])))
    _make_ready(incoming)
    _rename(incoming)
    return incoming


def _webp(reader: Reader, picture_id: str) -> bytes:
    with reader.picture(picture_id) as member:
        return member.read()


def _check(reader: Reader, incoming: Incoming) -> None:
    held = {label for label, count in reader.counts.items() if count}
    if Article._meta.label not in held or held - {model._meta.label for model in TRAVELLING}:
        raise ValueError("it holds no entries, or more than an adventure does")
    own, written_for = incoming.gm.campaign.rules, RULESETS.get(reader.ruleset)
    if not own.uses_steps and held - {Article._meta.label, Picture._meta.label}:
        raise Unreadable(
            _("The adventure has figures in steps, and %(rules)s has none.") % {"rules": term(own.name)}
        )
    if written_for and written_for.key != own.key:
        incoming.warnings.append(
            _(
                "It was written for %(theirs)s. Creatures keep their figures. Sheets are read by %(ours)s, "
                "which can change their health and karma, so look them over."
            )
            % {"theirs": term(written_for.name), "ours": term(own.name)}
        )


def _admit(reader: Reader, ids: Renaming, incoming: Incoming) -> set[str]:
    """Returns the ids of the creatures and catalogue entries that the campaign has by name already."""
    present, names = set(), []
    for model in TRAVELLING:
        known = _known(model, incoming.gm.campaign) if reader.counts.get(model._meta.label) else {}
        for values in reader.rows(model):
            old = values[model._meta.pk.attname]
            if known and (pk := known.get(values.get("key") or fold(values["name"]))):
                ids.stand_in(model, UUID(old), pk)
                present.add(old)
                names.append(values["name"])
            else:
                ids.admit(model, UUID(old))
    if names:
        incoming.warnings.append(
            _("The campaign keeps its own %(names)s. Those in the encounters have the adventure's figures.")
            % {"names": ", ".join(names)}
        )
    return present


def _known(model: Any, campaign: Campaign) -> dict[str, UUID]:
    if model is Creature:
        return {fold(name): pk for name, pk in campaign.creatures.values_list("name", "pk")}
    return dict(model.open_to(campaign).values_list("key", "pk")) if model in CATALOGUE else {}


def _make_ready(incoming: Incoming) -> None:
    rows = incoming.rows
    karma = {copy.pk: copy.stat_block.get("karma", 0) for copy in rows[Copy]}
    for body in rows[Body]:
        body.karma = karma.get(body.pk, 0)
    groups, joined = dict[int, int](), dict[UUID, int]()
    for place in sorted(rows[Combatant], key=lambda place: place.joined):
        place.joined = joined[place.encounter_id] = joined.get(place.encounter_id, 0) + 1
        place.group = place.group and groups.setdefault(place.group, _LAST_GROUP - len(groups))
    with_files = {picture.pk for picture, _webp in incoming.pictures}
    for one in (one for one in rows[Map] if one.picture_id not in with_files):
        one.picture_id = one.fit = None


def _rename(incoming: Incoming) -> None:
    campaign, rows = incoming.gm.campaign, incoming.rows
    entries = campaign.articles.unarchived()
    adventures = set(map(fold, entries.filter(kind=Article.Kind.ADVENTURE).values_list("title", flat=True)))
    for one in rows[Article]:
        if one.kind == Article.Kind.ADVENTURE and fold(one.title) in adventures:
            raise Unreadable(
                _("This campaign has “%(title)s” already. To have both, rename that one first.")
                % {"title": one}
            )
    characters = Character.objects.unarchived("body").filter(body__campaign=campaign)
    kinds: tuple[tuple[str, Model, str, Any], ...] = (
        ("encounter", Encounter, "name", campaign.encounters.unarchived()),
        ("character", Character, "name", characters),
        ("entry", Article, "title", entries),
    )
    renamed: dict[str, str] = {}
    for kind, model, name, present in kinds:
        for row in rows[model]:  # A bare name means the later of these kinds, renamed or not.
            renamed.pop(fold(getattr(row, name)), None)
        renamed |= incoming.rename_namesakes(kind, rows[model], name, present.values_list(name, flat=True))
    directory, titles = visibility.Reader(incoming.gm).directory, {fold(one.title) for one in rows[Article]}
    for kind, model in (("creature", Creature), ("encounter", Encounter), ("character", Character)):
        for name in {row.name for row in rows[model] if fold(row.name) not in titles}:
            if (other := directory.find(name)) and other.kind != kind:
                renamed.setdefault(fold(name), f"{kind}:{name}")
    incoming.relink(renamed)
