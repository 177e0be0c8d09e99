"""A zip of Markdown files, as Obsidian keeps them. Each becomes an entry for the GM alone."""

import posixpath
import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from itertools import starmap
from pathlib import PurePosixPath
from typing import IO
from urllib.parse import unquote
from zipfile import ZipFile, ZipInfo

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from campaign.files.sources import MAX_RECORDS, Findings, Source, Unreadable
from campaign.files.text import quoted, thousands, tidy
from campaign.journal import markup, pictures
from campaign.journal.picture_names import PICTURE, name_in
from campaign.models import Article, Picture, Seat
from campaign.models.journal import MAX_TAGS, MAX_TITLE, tags_in
from campaign.project.adventures.additions import Incoming
from campaign.project.adventures.note_text import IS_PICTURE, Note, read_note, with_titles
from campaign.project.archive.members import is_note, members_of
from campaign.project.archive.reader import opened
from campaign.search.words import fold
from rules.limits import MAX_NOTE

MAX_PICTURES = 1000
_DEEPEST = 10  # Folders that a link names, unless it names them all.
_UTF8_NAME = 0x800
_KINDS = {kind: kind for kind in ("person", "place", "quest", "handout")} | {
    "npc": "person",
    "location": "place",
}
_NOT_IN_A_TITLE = str.maketrans("[]|", "() ")


def read_notes(file: IO[bytes], gm: Seat) -> Incoming:
    archive, incoming = opened(file), Incoming(gm)
    members = {path_of(path, member): member for path, member in sorted(members_of(archive).items())}
    root = posixpath.commonpath([posixpath.dirname(path) for path in members])
    members = {path.removeprefix(root).lstrip("/"): member for path, member in members.items()}
    notes = _read(archive, {path: member for path, member in members.items() if is_note(path)})
    vault = _Vault(notes, [path for path in members if IS_PICTURE.search(path)])
    entries = list(gm.campaign.articles.unarchived().values_list("title", "text", "gm_text"))
    present = set(starmap(_as_it_reads, entries))
    written = {path: vault.article(path, gm) for path in notes}
    fresh = {
        path: one
        for path, one in written.items()
        if _as_it_reads(one.title, one.text, one.gm_text) not in present
    }
    if not fresh:
        raise Unreadable(_("The journal has all of these notes already."))
    if same := len(notes) - len(fresh):
        incoming.warnings.append(
            _("Notes that the journal has already, and that are left out: %(count)d.") % {"count": same}
        )
    webp = lru_cache(8)(partial(_redrawn, archive))
    placed = set()
    for path, article in fresh.items():
        for picture, found_at in vault.pictures(path, article, incoming.warnings):
            incoming.pictures.append((picture, partial(webp, members[found_at])))
            placed.add(found_at)
    if len(incoming.pictures) > MAX_PICTURES:
        raise Unreadable(
            _("The notes place over %(most)s pictures. Split the zip.") % {"most": thousands(MAX_PICTURES)}
        )
    if others := [path for path in members if path not in notes and path not in placed]:
        incoming.warnings.append(
            _("Left out, being neither notes nor pictures in one (%(count)d): %(names)s")
            % {"count": len(others), "names": ", ".join(others[:20])}
        )
    incoming.rows[Article] = list(fresh.values())
    incoming.relink(
        incoming.rename_namesakes("entry", incoming.rows[Article], "title", (row[0] for row in entries))
    )
    return incoming


def _as_it_reads(title: str, *texts: str) -> tuple[str, ...]:
    """Without the number that an earlier import may have given a namesake, and so its links."""
    unlinked = (markup.with_links(text, lambda to, words: (words or to, "")) for text in texts)
    return re.sub(r" \(\d+\)$", "", title), *unlinked


def path_of(path: str, member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then takes them for the old DOS letters."""
    if not member.flag_bits & _UTF8_NAME:
        # They are those letters after all, or Python 3.12 has found the true name in an extra field.
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return tidy(path).lstrip("/")


def _read(archive: ZipFile, members: dict[str, ZipInfo]) -> dict[str, Note]:
    if len(members) > MAX_RECORDS:
        raise Unreadable(
            _("The zip is over the limit of %(most)s notes. Split it.") % {"most": thousands(MAX_RECORDS)}
        )
    notes, findings = {}, Findings()
    for path, member in members.items():
        fits = member.file_size <= 4 * MAX_NOTE
        text = Source(path, archive.read(member)).text if fits and member.file_size else ""
        if fits and len(text) <= MAX_NOTE:
            notes[path] = read_note(text)
        else:
            findings.fault(
                _("%(name)s is over the limit of %(most)s characters. Split it, or leave it out.")
                % {"name": quoted(path), "most": thousands(MAX_NOTE)}
            )
    findings.settle()
    return notes


def _redrawn(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as file:
        return pictures.redraw(UploadedFile(file, member.filename, size=member.file_size)).webp


class _Vault:
    """Obsidian finds a file beside the note that names it, by its path, or else by its name alone."""

    def __init__(self, notes: dict[str, Note], picture_paths: list[str]) -> None:
        self.notes, self.titles = notes, _titles(list(notes))
        self._paths = {fold(alias): path for path, note in notes.items() for alias in note.aliases}
        for path in sorted([*notes, *picture_paths], key=lambda path: -path.count("/")):
            parts = fold(path).split("/")
            self._paths |= {"/".join(parts[at:]): path for at in (0, *range(-min(len(parts), _DEEPEST), 0))}

    def _find(self, written: str, beside: str) -> str | None:
        near = posixpath.normpath(posixpath.join(posixpath.dirname(beside), written))
        names = (fold(name) for name in (near, written, posixpath.basename(written)))
        keys = (name + ending for name in names for ending in (".md", ".markdown", ""))
        return next((self._paths[key] for key in keys if key in self._paths), None) if written else beside

    def article(self, path: str, gm: Seat) -> Article:
        note = self.notes[path]

        def linked(text: str) -> str:
            return with_titles(text, lambda written: self.titles.get(self._find(written, path) or ""))

        tags = ", ".join(tags_in(",".join([*PurePosixPath(path).parts[:-1], *note.tags])))
        return Article(
            campaign=gm.campaign,
            author=gm,
            kind=_KINDS.get(note.kind, Article.Kind.NOTE),
            title=self.titles[path],
            text=linked(note.text),
            gm_text=linked(note.hidden),
            tags=tags if len(tags) <= MAX_TAGS else tags[:MAX_TAGS].rpartition(",")[0],
        )

    def pictures(self, path: str, article: Article, warnings: list[str]) -> list[tuple[Picture, str]]:
        found: dict[str, tuple[Picture, str]] = {}
        for text, gm_only in ((article.text, False), (article.gm_text, True)):
            for match in PICTURE.finditer(text):
                written = unquote((match["name"] or match["bare"] or "").partition(' "')[0].strip("<>\\ "))
                if not IS_PICTURE.search(at := self._find(written, path) or ""):
                    warnings.append(
                        _("%(note)s: the zip has no picture %(name)s.")
                        % {"note": article, "name": quoted(written)}
                    )
                elif name_in(match) not in found:
                    row = Picture(
                        campaign=article.campaign, article=article, name=name_in(match), gm_only=gm_only
                    )
                    found[row.name] = row, at
        if len(found) > pictures.MAX_IN_AN_ARTICLE:
            warnings.append(
                _("%(note)s keeps only its first %(most)d pictures.")
                % {"note": article, "most": pictures.MAX_IN_AN_ARTICLE}
            )
        return list(found.values())[: pictures.MAX_IN_AN_ARTICLE]


def _titles(paths: list[str]) -> dict[str, str]:
    """Notes of one name are told apart by their folders."""
    stems = {
        path: tidy(PurePosixPath(path).stem.translate(_NOT_IN_A_TITLE))[:MAX_TITLE] or "Note"
        for path in paths
    }
    alike, taken, titles = Counter(map(fold, stems.values())), Counter[str](), {}
    for path, stem in stems.items():
        folder = PurePosixPath(path).parent.name.translate(_NOT_IN_A_TITLE)
        title = f"{stem[:60]} ({folder[:30]})" if alike[fold(stem)] > 1 and folder else stem
        taken[fold(title)] += 1
        titles[path] = title if taken[fold(title)] == 1 else f"{title[:93]} {taken[fold(title)]}"
    return titles
