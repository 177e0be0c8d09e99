"""The campaign's own months, and the date in them."""

import re
from dataclasses import astuple
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.log.messages import worded
from campaign.models import Calendar, Campaign
from campaign.submissions.stale import MergingForm
from rules.downtime import time
from rules.messages import Message

MAX_MONTHS = 60
MAX_MONTH_DAYS = 400
MAX_MONTH_NAME = 40


def _suggested() -> time.Calendar:
    """A start for the GM's own months, which are then what somebody wrote."""
    moons = _(
        "First Moon, Second Moon, Third Moon, Fourth Moon, Fifth Moon, Sixth Moon, "
        "Seventh Moon, Eighth Moon, Ninth Moon, Tenth Moon, Eleventh Moon, Twelfth Moon"
    )
    months = (time.Month(name, 30) for name in moons.split(", "))
    return time.Calendar((*months, time.Month(_("Year's End"), 5)), "", 365)


def calendar_of(campaign: Campaign) -> time.Calendar | None:
    return campaign.calendar.rule if hasattr(campaign, "calendar") else None


def moment_in(campaign: Campaign, clock: int) -> Message:
    return time.moment(clock, calendar_of(campaign))


def game_time(clock: int, campaign: Campaign) -> str:
    return worded(moment_in(campaign, clock))


class CalendarForm(MergingForm, forms.Form):
    months = forms.CharField(
        label=gettext_lazy("Months"),
        max_length=MAX_MONTHS * (MAX_MONTH_NAME + 10),
        widget=forms.Textarea({"rows": 13}),
        help_text=gettext_lazy("One a line: its name, then its number of days."),
    )
    day = forms.IntegerField(label=gettext_lazy("Today is day"), min_value=1)
    month = forms.CharField(
        label=gettext_lazy("of the month"),
        max_length=MAX_MONTH_NAME,
        help_text=gettext_lazy("Its name or number."),
    )
    year = forms.IntegerField(label=gettext_lazy("in the year"), min_value=-99_999, max_value=99_999)
    era = forms.CharField(
        label=gettext_lazy("Era"), max_length=20, required=False, help_text=gettext_lazy("Follows the year.")
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        calendar = calendar_of(campaign) or _suggested()
        today = calendar.date_at(campaign.clock)
        initial = {
            "months": "\n".join(f"{month.name} {month.days}" for month in calendar.months),
            "day": today.day,
            "month": calendar.months[today.month].name,
            "year": today.year,
            "era": calendar.era,
        }
        super().__init__(data, initial=initial)

    def clean_months(self) -> tuple[time.Month, ...]:
        lines = [line.strip() for line in self.cleaned_data["months"].splitlines() if line.strip()]
        if len(lines) > MAX_MONTHS:
            raise forms.ValidationError(_("A year has at most %(most)s months.") % {"most": MAX_MONTHS})
        return tuple(map(_month, lines))

    def clean(self) -> None:
        values = self.cleaned_data
        if not {"months", "month", "day"} <= values.keys():
            return
        places = {str(place + 1): place for place in range(len(values["months"]))}
        places |= {month.name.casefold(): place for place, month in enumerate(values["months"])}
        place = places.get(values["month"].casefold())
        if place is None:
            self.add_error("month", _("“%(name)s” is not among the months.") % {"name": values["month"]})
        elif values["day"] > (month := values["months"][place]).days:
            self.add_error(
                "day", _("%(month)s has %(days)s days.") % {"month": month.name, "days": month.days}
            )
        else:
            values["month"] = place

    def save(self, campaign: Campaign) -> None:
        values = self.cleaned_data
        today = time.Date(values["year"], values["month"], values["day"])
        calendar = time.Calendar(values["months"], values["era"]).set_to(today, campaign.clock)
        months = list(map(astuple, calendar.months))
        stored = {"months": months, "era": calendar.era, "first_day": calendar.first_day}
        Calendar.objects.update_or_create(campaign=campaign, defaults=stored)


def _month(line: str) -> time.Month:
    parts = re.fullmatch(rf"(.{{1,{MAX_MONTH_NAME}}}?)[\s,:]+([0-9]{{1,3}})", line)
    if not parts or not 1 <= int(parts[2]) <= MAX_MONTH_DAYS:
        raise forms.ValidationError(
            _(
                "“%(line)s” needs a name of up to %(letters)s characters "
                "and 1 to %(days)s days, like “Frostmoon 30”."
            )
            % {"line": line[:60], "letters": MAX_MONTH_NAME, "days": MAX_MONTH_DAYS}
        )
    return time.Month(parts[1], int(parts[2]))
