"""A random table, from lines as people type or paste them."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rules.errors import RuleError
from rules.messages import msg

MAX_RESULTS = 1000
_SMALLEST_DIE = 4
_NUMBERS = r"(?P<low>\d{1,6})(?: ?[-–—] ?(?P<high>\d{1,6}))?"
# A space alone is no separator: "3 wolves" and "2-5 wolves" are results.
_LEADING = re.compile(rf"{_NUMBERS} *(?P<mark>[:;|\t]|[.,)](?!\d)|[-–—] )\s*(?P<text>\S.*)")
_SPACED = re.compile(rf"{_NUMBERS}(?P<mark> )\s*(?P<text>\S.*)")
_TRAILING = re.compile(rf"(?P<text>.*\S) ?(?P<mark>[\t;|]) *{_NUMBERS}")
_LAST_CELL = re.compile(r", *([-–—\d]+)$")
_BULLET = re.compile(r"^[-*+•]\s+")
_NO_RESULT = re.compile(r"#+ .*|```\w*|[-|:\s=]*")
_QUOTED_CELL = re.compile(r'(?:^|(?<=[\t;,]))"([^"]*)"(?=[\t;,]|$)')
_POINT_ZERO = re.compile(r"^(\d+)\.0+(?=[\t;])")  # As a spreadsheet can write a whole number.
_COLUMN = r"(?:1?[dw](?:\d+|%)|roll|die|dice|weight|chance|wurf|würfel|gewicht)"
_HEADER = re.compile(rf"{_COLUMN}(?: ?[:;,|\t].*| +\w+)?|\w+ ?[;,|\t] ?{_COLUMN}", re.IGNORECASE)
_DICE_OF = re.compile(
    r"1?[dw]\d+ +\w+", re.IGNORECASE
)  # "D6 wolves" is a result, unless a die's faces follow.


@dataclass(frozen=True)
class Result:
    weight: int
    text: str


def read_table(typed: str) -> list[Result]:
    """Numbers are weights, unless they count up as a die's faces do."""
    lines = [_BULLET.sub("", line.strip().strip("|").strip()) for line in typed.splitlines()]
    lines = [_POINT_ZERO.sub(r"\1", _QUOTED_CELL.sub(r"\1", line)) for line in lines]
    lines = [line for line in lines if not _NO_RESULT.fullmatch(line)]
    if not lines:
        raise RuleError(msg("Write one result on each line."))
    if len(lines) > MAX_RESULTS:
        raise RuleError(msg("A table has at most {most} results.", most=f"{MAX_RESULTS:,}"))
    header = next((at for at, line in enumerate(lines[:2]) if _HEADER.fullmatch(line)), -1)
    if header >= 0 and "," in lines[header]:  # Only then is the number after a last comma a cell.
        lines = [_LAST_CELL.sub(r"\t\1", line) if not _numbered(line) else line for line in lines]
    if by_faces := _by_faces(lines[header + 1 :]):
        return by_faces
    if header >= 0 and lines[header + 1 :] and not _DICE_OF.fullmatch(lines[header]):
        if not (odd := next((line for line in lines[header + 1 :] if not _numbered(line)), None)):
            lines = lines[header + 1 :]
        elif "\t" in lines[header]:
            raise RuleError(msg("“{line}” has no whole number for its weight.", line=odd[:40]))
    return [_weighed(line) for line in lines]


def total_of(results: list[Result]) -> int:
    return sum(result.weight for result in results)


def result_for(results: list[Result], face: int) -> Result:
    """Of a die with as many faces as the weights add up to."""
    return results[bisect_left(list(accumulate(result.weight for result in results)), face)]


def _numbered(line: str) -> re.Match[str] | None:
    return _LEADING.fullmatch(line) or _TRAILING.fullmatch(line)


def _faces(line: re.Match[str]) -> range:
    low, high = (
        100 if written == "00" else int(written) for written in (line["low"], line["high"] or line["low"])
    )
    return range(low, high + 1)


def _by_faces(lines: list[str]) -> list[Result]:
    read = [_numbered(line) or _SPACED.fullmatch(line) for line in lines]
    rows = [row for row in (read if read and read[0] else read[1:]) if row]  # The first line can be a title.
    faces = list(map(_faces, rows))
    in_a_row = all(faces) and all(one.stop == other.start for one, other in pairwise(faces))
    is_a_list = all(row["mark"] in ".)" for row in rows)
    if not rows[1:]:
        return []
    if None in read[1:] or not in_a_row:
        if faces[0].start == 1 and any(row["high"] for row in rows) and faces[1].start == faces[0].stop:
            raise RuleError(
                msg("The lines count a die's faces, but one has no number, or the numbers have a gap.")
            )
        return []
    if not (is_a_list or any(row["high"] for row in rows) or len(rows) >= _SMALLEST_DIE):
        return []
    if faces[0].start > 1:
        raise RuleError(
            msg(
                "The numbers start at {first}, as the sum of several dice does. "
                "Give each line a weight in their place, as in “3: A lost mule”.",
                first=faces[0].start,
            )
        )
    return [Result(len(covered), row["text"]) for covered, row in zip(faces, rows, strict=True)]


def _weighed(line: str) -> Result:
    if not (row := _numbered(line)):
        return Result(1, line)
    if row["high"]:
        raise RuleError(
            msg(
                "“{line}” has a range, but the lines' numbers don't count up from 1 without a gap.",
                line=line[:40],
            )
        )
    if not (weight := 1 if row["mark"] in ".)" else int(row["low"])):
        raise RuleError(msg("“{line}” has the weight 0, so it would never come up.", line=line[:40]))
    return Result(weight, row["text"])
