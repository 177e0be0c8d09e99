"""One Markdown file as Obsidian keeps it: properties, tags, comments, and its ways of writing a link."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import yaml
from markdown_it import MarkdownIt

from campaign.files.text import tidy
from campaign.journal import markup
from campaign.journal.picture_names import PICTURE
from campaign.search.words import fold

_PROPERTIES = re.compile(r"\A\s*---[ \t]*\n(.{0,20000}?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_CODE = r"^```+[^`\n]*$.*?(?:^```|\Z)|^~~~.*?^~~~|(?<!`)(?P<ticks>`{1,9})(?!`)[^\n]+?(?<!`)(?P=ticks)(?!`)"
_COMMENT = re.compile(
    rf"{_CODE}|%%(?P<own>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z)", re.DOTALL | re.MULTILINE
)
_TAG = re.compile(rf"{_CODE}|(?<!\S)#(?P<tag>\d*[^\W\d][\w/-]*)", re.DOTALL | re.MULTILINE)
_TO_A_FILE = re.compile(
    r"!?\[([^\[\]\n|]{1,100})\]\(<?((?:[^:()\n|\[\]]|\([^:()\n|\[\]]{0,50}\)){1,300}?\.md)"
    r"(?:#[^()\n]{0,100})?>?\)",
    re.IGNORECASE,
)
# A type can be “gm-only” or “secret|wide”. Any folded one is secret too, but a passage to read aloud.
_SECRET_TYPE = r"(?:secret|gm|dm|spoiler|hidden|geheim|spielleit|sl\b)"
_SECRET_CALLOUT = re.compile(
    rf"\[!(?:{_SECRET_TYPE}[^\]\n]{{0,100}}\][+-]?|(?!read[- ]aloud)[^\]\n]{{1,100}}\]-) *", re.IGNORECASE
)
# In the first line or the text of an admonition, which is a plugin's callout in a block of code.
_SECRET_IN_ADMONITION = re.compile(
    rf"(?:\A|[`~] {{0,9}})ad-{_SECRET_TYPE}|^[ >]*collapse:(?! *(?:open|none))|%%|<!--",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED = re.compile(r"^(?:[ \t]*> ?)+", re.MULTILINE)
_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["inline", "code"])
_TEMPLATE_FIELD = re.compile(r"\{\{[^{}\n]*\}\}")  # One that was never filled in is no YAML.
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]{1,40}$", re.MULTILINE)
IS_PICTURE = re.compile(r"\.(?:png|jpe?g|jfif|webp|gif)$", re.IGNORECASE)


@dataclass(frozen=True)
class Note:
    text: str
    hidden: str  # What Obsidian doesn't show in the text: comments, folded callouts and other properties.
    tags: list[str]
    aliases: list[str]
    kind: str


def read_note(written: str) -> Note:
    text = written.replace("\r\n", "\n").replace("\r", "\n")
    properties: dict[str, list[str]] = {}
    hidden = []
    if found := _PROPERTIES.match(text):
        text, properties = text[found.end() :], _properties(found[1] or "")
        if found[1] and (not properties or properties.keys() - {"tags", "tag", "aliases", "alias"}):
            hidden.append(found[1].strip())

    def take_out(match: re.Match[str]) -> str:
        if (comment := match["own"] if match["html"] is None else match["html"]) is None:
            return match[0]
        hidden.append(comment.strip())
        return ""

    text = _COMMENT.sub(take_out, text)
    text, callouts = _without_secret_callouts(text)
    text, admonitions = _without_secret_admonitions(text)
    hidden += callouts + admonitions
    text = _BLOCK_ID.sub("", text).strip()

    def values(*names: str) -> list[str]:
        return [value for name in names for value in properties.get(name, ())]

    tags = [*values("tags", "tag"), *(one["tag"] for one in _TAG.finditer(text) if one["tag"])]
    kind = fold(next(iter(values("type", "kind")), ""))
    return Note(text, "\n\n".join(filter(None, hidden)), tags, values("aliases", "alias"), kind)


def _without_secret_callouts(text: str) -> tuple[str, list[str]]:
    """The parser says where each ends, since they nest, and a line can lack its mark.

    One that the parser takes for part of another, or for code, is still meant as a secret.
    """
    lines, callouts = text.split("\n"), []
    tokens = _BLOCKS.parse(text) if _SECRET_CALLOUT.search(text) else []
    quotes = (token.map for token in tokens if token.type == "blockquote_open" and token.map)
    ends = {line: end for first, end in quotes for line in range(first, end)}  # Of the innermost.
    for first, line in enumerate(lines if tokens else ()):
        mark = _SECRET_CALLOUT.search(line)
        if mark and line[: mark.start()].rstrip().endswith(">"):
            unquoted = (at for at in range(first + 1, len(lines)) if not _QUOTED.match(lines[at]))
            end = ends.get(first) or next(unquoted, len(lines))
            rest = _QUOTED.sub("", "\n".join(lines[first + 1 : end]))
            callouts.append(f"{line[mark.end() :]}\n{rest}".strip())
            lines[first:end] = ["\0"] * (end - first)
    return re.sub(r"\0(?:\n\0)*", "", "\n".join(lines)), callouts


def _without_secret_admonitions(text: str) -> tuple[str, list[str]]:
    """An open one goes whole too, if a comment or a secret one is inside it."""
    lines, admonitions, gone = text.split("\n"), [], set[int]()
    for token in _BLOCKS.parse(text) if "ad-" in text.lower() else ():
        kind = token.info.strip().lower() if token.type == "fence" else ""
        if token.map and kind.startswith("ad-") and _SECRET_IN_ADMONITION.search(f"{kind}\n{token.content}"):
            admonitions.append(token.content.strip())
            gone.update(range(*token.map))
    return "\n".join(line for at, line in enumerate(lines) if at not in gone), admonitions


def _properties(written: str) -> dict[str, list[str]]:
    """Those that can't be read stay in the GM's part as they were written."""
    try:
        read: Any = yaml.load(_TEMPLATE_FIELD.sub("", written), yaml.BaseLoader)  # Every value stays text.
    except (yaml.YAMLError, RecursionError):
        return {}
    return {
        fold(str(name)): [
            _as_text(one) for one in (value if isinstance(value, list) else [value]) if isinstance(one, str)
        ]
        for name, value in (read.items() if isinstance(read, dict) else ())
    }


def _as_text(value: str) -> str:
    """YAML can spell out a NUL, or an emoji's two halves."""
    return tidy(value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def with_titles(text: str, title_of: Callable[[str], str | None]) -> str:
    """Each link leads by its note's title, whether it named a path, a heading or an alias."""

    def relinked(target: str, words: str) -> tuple[str, str]:
        path, _, heading = target.partition("#")
        if IS_PICTURE.search(path):
            return target, words
        name = re.sub(r"\.md$", "", path.strip().rpartition("/")[2], flags=re.IGNORECASE)
        title = title_of(path.strip()) or (name if heading or "/" in path else None) or target
        shown = name or heading.lstrip("^")
        return title, words or (shown if fold(title) not in (fold(shown), fold(target)) else "")

    def unembedded(picture: re.Match[str]) -> str:
        return (
            picture[0][1:]
            if picture["bare"] and not IS_PICTURE.search(picture["bare"].strip("\\ "))
            else picture[0]
        )

    text = _TO_A_FILE.sub(lambda link: f"[[{unquote(link[2])}|{link[1]}]]", PICTURE.sub(unembedded, text))
    return markup.with_links(text, relinked)
