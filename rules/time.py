"""Game time is a count of seconds from the first dawn. A day runs from dawn to dawn."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
_DAWN = 6 * HOUR


def day_of(clock: int) -> int:
    return clock // DAY + 1


def next_dawn(clock: int) -> int:
    return day_of(clock) * DAY


def clock_in_words(clock: int) -> str:
    hours, seconds = divmod((clock + _DAWN) % DAY, HOUR)
    return f"Day {day_of(clock)}, {hours:02d}:{seconds // MINUTE:02d}"


def span_in_words(seconds: int) -> str:
    parts = []
    for size, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts[:2]) or "0 s"
