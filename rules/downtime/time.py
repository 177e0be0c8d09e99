"""Game time is a count of seconds from the first dawn. A day runs from dawn to dawn."""

from dataclasses import dataclass, replace

from rules.messages import Message, msg

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
SLEEP = 8 * HOUR
_DAWN = 6 * HOUR


@dataclass(frozen=True)
class Month:
    name: str
    days: int


@dataclass(frozen=True)
class Date:
    year: int
    month: int  # Its place in the calendar, from 0.
    day: int


@dataclass(frozen=True)
class Calendar:
    months: tuple[Month, ...]
    era: str = ""
    first_day: int = 0  # Of the campaign, in days since the start of year 0.

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def date_at(self, clock: int) -> Date:
        year, day = divmod(self.first_day + clock // DAY, self.year_length)
        month = 0
        while day >= self.months[month].days:
            day -= self.months[month].days
            month += 1
        return Date(year, month, day + 1)

    def set_to(self, date: Date, clock: int) -> "Calendar":
        """The same months, counted so that the clock stands at this date."""
        earlier_months = sum(month.days for month in self.months[: date.month])
        days = date.year * self.year_length + earlier_months + date.day - 1
        return replace(self, first_day=days - clock // DAY)

    def day_at(self, clock: int) -> Message:
        date = self.date_at(clock)
        month = self.months[date.month].name
        if self.era:
            return msg("{day} {month} {year} {era}", day=date.day, month=month, year=date.year, era=self.era)
        return msg("{day} {month} {year}", day=date.day, month=month, year=date.year)


def day_of(clock: int) -> int:
    return clock // DAY + 1


def next_dawn(clock: int) -> int:
    return day_of(clock) * DAY


def moment(clock: int, calendar: Calendar | None = None) -> Message:
    """The day and the time of day."""
    hours, seconds = divmod((clock + _DAWN) % DAY, HOUR)
    day = calendar.day_at(clock) if calendar else msg("Day {number}", number=day_of(clock))
    return msg("{day}, {hours}:{minutes}", day=day, hours=f"{hours:02d}", minutes=f"{seconds // MINUTE:02d}")


def span(seconds: int) -> Message:
    """In its two largest units."""
    days, seconds = divmod(seconds, DAY)
    hours, seconds = divmod(seconds, HOUR)
    minutes, seconds = divmod(seconds, MINUTE)
    units = (
        msg("{count} d", count=days),
        msg("{count} h", count=hours),
        msg("{count} min", count=minutes),
        msg("{count} s", count=seconds),
    )
    larger, *smaller = [unit for unit in units if unit.args["count"]] or [units[-1]]
    return msg("{larger} {smaller}", larger=larger, smaller=smaller[0]) if smaller else larger
