"""`[[Cult leader|the innkeeper]]` is only “the innkeeper” to someone who can't read that entry.

`[[encounter:The wedding]]` is only its name, and a button is nothing at all.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from campaign.adventures.buttons import BUTTONS
from campaign.journal.merge import places_kept
from campaign.journal.subjects import ENTRY, SECRET_KINDS

# Laxer than the link itself, so that one that is too long, unclosed or has brackets tells nothing either.
_INSIDE = r"(?:\[\[[^\[\]\n]*+\]\]|\[[^\[\]\n]*+\]|[^\]\n|])"
_WRAPPED = r"[^\[\]\n]*+(?:\n[^\[\]\n]++)++(?=\]\])"
_HIDING = re.compile(
    rf"\[\[(?P<button>\s*(?:{'|'.join(BUTTONS)})\s*:(?:{_WRAPPED}|{_INSIDE}*+))"
    rf"(?:\||{_INSIDE})*+\]{{0,2}}"
    r"|\[\[(?P<title>(?:[^\[\]|]|\[[^\[\]|]*\])++)\|(?:(?P<words>(?:[^\[\]]|\[[^\[\]]*\])*+)\]\])?"
    rf"|\[\[(?P<kinded>\s*(?:{'|'.join((ENTRY, *SECRET_KINDS))})\s*:(?P<name>[^\[\]\n|]*+))\]{{0,2}}",
    re.IGNORECASE,
)
_OPEN_LINK = re.compile(r"\[\[[^\[\]|]*\|$")
_SIZED_PICTURE = re.compile(r"!\[\[[^|]+\.(?:png|jpe?g|webp|gif)\|\d+(?:x\d+)?\]\]", re.IGNORECASE)
IsKnown = Callable[[str], bool]


def without_hidden_titles(text: str, is_known: IsKnown) -> str:
    return _HIDING.sub(lambda link: _words(link) if _is_hidden(link, is_known) else link[0], text)


def with_buttons_as_text(typed: str, is_known: IsKnown) -> str:
    """Or a player's would look like the GM's own."""
    return _HIDING.sub(
        lambda link: (
            link[0].replace("[[", "[\\[") if link["button"] and _is_hidden(link, is_known) else link[0]
        ),
        typed,
    )


def _words(link: re.Match[str]) -> str:
    return (link["words"] or link["name"] or "").strip()


def _title(link: re.Match[str]) -> str:
    return link["button"] or link["title"] or link["kinded"]


def _is_hidden(link: re.Match[str], is_known: IsKnown) -> bool:
    is_picture = link.start() and _SIZED_PICTURE.fullmatch(link.string, link.start() - 1, link.end())
    return not (is_picture or is_known(_title(link).removesuffix("\\")))


def with_hidden_titles(edited: str, stored: str, is_known: IsKnown) -> str:
    """Puts each link back around what an edit of the text without them has left of its words."""
    hidden = list(_hidden(stored, is_known))
    if not hidden:
        return edited
    shown = without_hidden_titles(stored, is_known)
    # A form trims its text, and with it the lines between the text and a button at either end.
    if shown.strip() and edited == edited.strip():
        edited = shown[: len(shown) - len(shown.lstrip())] + edited + shown[len(shown.rstrip()) :]
    if edited.strip() == shown.strip():
        return stored
    moved = places_kept(shown, edited)
    kept = sorted(moved)
    parts, done = [], 0
    for start, link in hidden:
        words = _words(link)
        left = [
            (moved[at], word[0])
            for word in re.finditer(r"\w+", words)
            if (at := start + word.start()) in moved
        ]
        if not words:
            # After the last words before it that the edit has left.
            was = kept[bisect_right(kept, start) - 1] if kept and kept[0] <= start else 0
            is_unchanged = edited.startswith(shown[was:start], moved.get(was, 0))
            same = (
                start - was
                if is_unchanged
                else len(re.split(r"\s", shown[was : was + 100])[0]) * (was in moved)
            )
            at = end = max(done, moved.get(was, 0) + same)
        elif start in moved and edited.startswith(words, moved[start]):
            at, end = moved[start], moved[start] + len(words)
        elif left:
            at, end = left[0][0], left[-1][0] + len(left[-1][1])
        else:
            at = edited.find(words, done) if edited.count(words) == 1 else -1
            end = at + len(words)
        now = edited[at:end]
        is_plain = now == words or not re.search(r"[\[\]|\n]", now)
        is_linked_anew = words and _OPEN_LINK.search(edited, max(0, at - 200), max(0, at))
        if at >= done and is_plain and not is_linked_anew:
            parts += [edited[done:at], link[0] if now == words else f"[[{_title(link)}|{now}]]"]
            done = end
    return "".join(parts) + edited[done:]


def _hidden(text: str, is_known: IsKnown) -> Iterator[tuple[int, re.Match[str]]]:
    """Each link, and where its words stand once the titles are gone."""
    gone = 0
    for link in _HIDING.finditer(text):
        if _is_hidden(link, is_known):
            yield link.start() - gone, link
            gone += len(link[0]) - len(_words(link))
