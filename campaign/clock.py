"""The GM moves game time on."""

from rest_framework import serializers

from campaign.log.act import Act
from campaign.log.actions import Input, action
from rules.time import DAY, MINUTE, clock_in_words, next_dawn, span_in_words


class TimeInput(Input):
    minutes = serializers.IntegerField(min_value=1, max_value=366 * DAY // MINUTE)


def move_clock(act: Act, seconds: int) -> None:
    act.ledger.add(act.campaign, "clock", seconds, "Game time")


@action("pass_time", TimeInput)
def pass_time(act: Act, minutes: int) -> None:
    _warn_in_a_fight(act)
    move_clock(act, minutes * MINUTE)
    act.announce(f"{span_in_words(minutes * MINUTE)} later: {clock_in_words(act.campaign.clock)}")


@action("new_day")
def new_day(act: Act) -> None:
    _warn_in_a_fight(act)
    move_clock(act, next_dawn(act.campaign.clock) - act.campaign.clock)
    act.announce(f"A new day: {clock_in_words(act.campaign.clock)}")


def _warn_in_a_fight(act: Act) -> None:
    if act.campaign.fight:
        act.warn("A fight is running, and its effects age with the clock.")
