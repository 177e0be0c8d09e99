"""Markdown with [[links]], buttons, passages to read aloud and pictures. HTML in it stays text."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import nh3
from cachetools import LRUCache, cached
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.journal.picture_names import PICTURE, name_in
from campaign.journal.subjects import ENTRY, KINDS
from campaign.models.journal import MAX_TITLE
from campaign.search.words import fold

_LONGEST = 2 * MAX_TITLE  # A title can have its kind before it.
_LINK = re.compile(rf"\[\[([^\[\]\n|]{{1,{_LONGEST}}}?)(?:\\?\|([^\[\]\n]{{1,{_LONGEST}}}))?\]\]")
_ALOUD = re.compile(r"\[!(?:read[- ]?)?aloud\][+-]?\s*", re.IGNORECASE)  # As Obsidian marks a callout.
_KIND = re.compile(rf"^(?:{'|'.join((ENTRY, *KINDS))}):(?=\S)")
_QUOTE = re.compile(r"^ {0,3}> ?")
_SPECIAL = re.compile(r"([\\`*_\[\]<>#|~&!])")
_GAPS = {"heading_close": ": "} | dict.fromkeys(
    ("softbreak", "hardbreak", "paragraph_close", "td_close", "th_close"), " "
)
_MAX_CELLS = 50_000
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"button"},
    attributes={
        "a": {"href", "title", "data-card"},
        "button": {"type", "hx-post", "hx-vals", "disabled"},
        "img": {"src", "alt"},
        "ol": {"start"},
    },
    allowed_classes={"a": {"unwritten"}, "blockquote": {"aloud"}, "span": {"warning"}},
    url_schemes={"http", "https", "mailto"},
)


@dataclass(frozen=True)
class Button:
    label: str
    action: dict[str, object] | None = None  # Without one, it has been used.
    is_faulty: bool = False  # The label then says why.


@dataclass(frozen=True)
class Target:
    address: str
    name: str = ""  # Of what exists.
    card: str = ""  # Its address.
    button: Button | None = None  # It stands after the link.


@dataclass(frozen=True)
class Surroundings:
    """What one reader's links, pictures and buttons lead to."""

    target_of: Callable[[str], Target | None]
    pictures: Mapping[str, str]
    button_for: Callable[[str, str], Button | None] = lambda title, words: None
    button_for_passage: Callable[[str], Button | None] = lambda passage: None


def render(text: str, surroundings: Surroundings) -> SafeString:
    html = _WITH_TABLES.renderer.render(_parse(text), _WITH_TABLES.options, {"around": surroundings})
    return mark_safe(_CLEANER.clean(html))


def links_in(text: str) -> set[str]:
    return {token.info for token in _inline(text) if token.type == "journal_link"}


def may_link_to(text: str) -> set[str]:
    """Quicker than `links_in`, but with those in code too."""
    return {link[1] for link in _LINK.finditer(text)}


def spans_of_links(text: str) -> Iterator[tuple[str, str, range]]:
    """Each one's title, words and place. A token has no place, so the parser is given it for a title."""
    drawn = links_in(_LINK.sub(lambda link: link[0].replace(f"[[{link[1]}", f"[[{link.start()}", 1), text))
    links = (link for link in _LINK.finditer(text) if str(link.start()) in drawn)
    return ((link[1], link[2] or "", range(*link.span())) for link in links)


def with_links(text: str, changed: Callable[[str, str], tuple[str, str]]) -> str:
    """`changed` gives each link's title and words anew."""

    def written(link: re.Match[str]) -> str:
        was = link[1].strip(), (link[2] or "").strip()
        title, words = changed(*was)
        in_a_table = text.startswith("|", text.rfind("\n", 0, link.start()) + 1)
        bar = "\\|" if in_a_table else "|"
        return link[0] if (title, words) == was else f"[[{title}{bar * bool(words)}{words}]]"

    return _LINK.sub(written, text)


def pictures_in(text: str) -> set[str]:
    return {token.info for token in _inline(text) if token.type == "picture"}


def plain(text: str) -> str:
    """The words without their markup, for an excerpt."""
    parts = (part for block in _parse(text) for part in block.children or [block])
    return " ".join("".join(part.content or _GAPS.get(part.type, "") for part in parts).split())


def literally(text: str) -> str:
    """Markdown that shows a name just as it was typed."""
    return _SPECIAL.sub(r"\\\1", " ".join(text.split()))


def _inline(text: str) -> Iterator[Token]:
    return (token for block in _parse(text) for token in block.children or ())


def _weight(blocks: list[Token]) -> int:
    return sum(1 + len(block.children or ()) + len(block.content) // 100 for block in blocks) + 10


# An open page is drawn again after every roll. By weight, since one text can have 150,000 tokens.
@cached(LRUCache(200_000, _weight), lock=Lock())
def _parse(text: str) -> list[Token]:
    # Short rows are padded to the widest, so a few lines could ask for millions of cells.
    lines = text.splitlines() or [""]
    too_wide = max(line.count("|") for line in lines) * len(lines) > _MAX_CELLS
    return (_WITHOUT_TABLES if too_wide else _WITH_TABLES).parse(text)


def _read_link(state: StateInline, silent: bool) -> bool:
    found = _LINK.match(state.src, state.pos, state.posMax)
    if not found or not found[1].strip():
        return False
    if not silent:
        token = state.push("journal_link", "", 0)
        token.info, token.content = found[1].strip(), (found[2] or _KIND.sub("", found[1])).strip()
        token.meta["words"] = (found[2] or "").strip()
    state.pos = found.end()
    return True


def _read_picture(state: StateInline, silent: bool) -> bool:
    found = PICTURE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("picture", "", 0)
        token.info, token.content = name_in(found), found["caption"] or ""
    state.pos = found.end()
    return True


def _mark_passages(state: StateCore) -> None:
    lines, tokens = state.src.split("\n"), state.tokens
    for quote, paragraph, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        opens = (quote.type, paragraph.type) == ("blockquote_open", "paragraph_open")
        if opens and quote.map and not quote.level and (mark := _ALOUD.match(inline.content)):
            inline.content = inline.content[mark.end() :]
            quoted = (_QUOTE.sub("", line) for line in lines[slice(*quote.map)])
            quote.meta["passage"] = _ALOUD.sub("", "\n".join(quoted), count=1)


def _draw_quote(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    if "passage" not in (meta := tokens[index].meta):
        return "<blockquote>"
    return f'<blockquote class="aloud">{_drawn(env["around"].button_for_passage(meta["passage"]))}'


def _drawn(button: Button | None) -> str:
    if not button:
        return ""
    if button.is_faulty:
        return format_html('<span class="warning">{}</span>', button.label)
    if not button.action:
        return format_html('<button type="button" disabled>{}</button>', button.label)
    values = json.dumps(button.action, default=str)
    return format_html('<button type="button" hx-post="" hx-vals="{}">{}</button>', values, button.label)


def _draw_link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token, around = tokens[index], env["around"]
    target, words = around.target_of(token.info), token.meta["words"]
    if target and target.name:
        # A link keeps its own letter case, to fit its sentence.
        called = words or (token.info if fold(token.info) == fold(target.name) else target.name)
        link = format_html('<a href="{}" data-card="{}">{}</a>', target.address, target.card, called)
        return link + _drawn(target.button)
    if button := around.button_for(token.info, words):
        return _drawn(button)
    if not target:
        return escape(token.content)
    return format_html(
        '<a class="unwritten" title="{}" href="{}">{}</a>',
        _("Not written yet"),
        target.address,
        token.content,
    )


def _draw_picture(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Only the article's own: a picture from elsewhere would ask another host."""
    token = tokens[index]
    address = env["around"].pictures.get(token.info)
    return (
        format_html('<img src="{}" alt="{}">', address, token.content) if address else escape(token.content)
    )


def _parser() -> MarkdownIt:
    # A reference would let one long address be repeated thousands of times.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
    parser.disable(["reference", "image"]).inline.ruler.before("link", "journal_link", _read_link)
    parser.inline.ruler.before("link", "picture", _read_picture)
    parser.core.ruler.before("inline", "passages", _mark_passages)
    parser.add_render_rule("blockquote_open", _draw_quote)
    parser.add_render_rule("journal_link", _draw_link)
    parser.add_render_rule("picture", _draw_picture)
    return parser


_WITHOUT_TABLES = _parser()
_WITH_TABLES = _parser().enable("table")
