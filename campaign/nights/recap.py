"""Drafting a recap. It reads the log as an onlooker, so no secret can get into it."""

from collections.abc import Iterator
from uuid import UUID

from campaign.access import onlooker
from campaign.calendars import game_time
from campaign.journal.markup import literally
from campaign.log.cards import Card
from campaign.log.lines import Tone
from campaign.models import Campaign, Night
from campaign.nights.gathering import Fight, Gathered
from campaign.yes_or_no import USUAL_QUESTION
from rules.limits import MAX_NOTE

_STORY = ("travel", "rest", "new_day", "show_handout", "finish_quest", "open_scene")
_DEEDS = ("use", "attack")


def draft(campaign: Campaign, night: Night) -> str:
    gathered = Gathered(night, onlooker(campaign))
    opening = f"It began on {game_time(night.clock, campaign)}."
    if gathered.present:
        opening += f" At the table: {', '.join(gathered.present)}."
    blocks = [literally(opening), *_events(gathered), *_best_roll(gathered.of_type(*_DEEDS, "roll"))]
    if gathered.awards:
        blocks += ["## Rewards", "\n".join(map(_reward, gathered.awards))]
    return "\n\n".join(blocks)[: MAX_NOTE // 2]  # Leaves the GM room to write.


def _events(gathered: Gathered) -> Iterator[str]:
    story = {card.id for card in gathered.of_type(*_STORY)}
    deeds = {card.id for card in gathered.of_type(*_DEEDS)}
    fight_from = {fight.cards[0].id: fight for fight in gathered.fights}
    in_fights = {card.id for fight in gathered.fights for card in fight.cards}
    after_a_fight = False
    for card in gathered.cards:
        if card.id not in in_fights and (asked := _question(card)):
            yield asked
        if fight := fight_from.get(card.id):
            yield from _fight(fight, deeds)
            after_a_fight = True
        told = card.title if card.id in story else "" if card.id in in_fights else _turning_points(card)
        if told:
            yield from ["## Afterwards"] * after_a_fight
            yield f"{literally(told)}."
            after_a_fight = False


def _fight(fight: Fight, deeds: set[UUID]) -> Iterator[str]:
    yield f"## A fight of {fight.rounds} round{'s' * (fight.rounds != 1)}"
    if fight.report.outcome:
        yield literally(fight.report.outcome)
    # Only a plain deed keeps its title: that of a correction or a ruling would show the GM's hand.
    moments = [
        f"- Round {card.round}: {literally(f'{card.title}. {told}' if card.id in deeds else told)}."
        for card in fight.cards
        if (told := _turning_points(card))
    ]
    if moments:
        yield "\n".join(moments)


def _question(card: Card) -> str:
    """The usual question says nothing of the story."""
    answers = [line.text for line in card.lines if line.yes_or_no and USUAL_QUESTION not in card.title]
    return f"{literally(card.title)} **{literally(answers[0])}**" if answers else ""


def _turning_points(card: Card) -> str:
    return ". ".join(line.text for line in card.lines if line.tone is Tone.GRAVE)


def _best_roll(cards: list[Card]) -> Iterator[str]:
    """Among the heroes', which are the only dice that an onlooker sees."""
    rolls = [(line.roll.total, line.text, card.title) for card in cards for line in card.lines if line.roll]
    if rolls:
        total, what, title = max(rolls)
        yield "## Roll of the night"
        yield f"**{total}** for {literally(what)} ({literally(title)})."


def _reward(card: Card) -> str:
    lines = (f"\n  - {literally(line.text)}" for line in card.lines)
    return f"- {literally(card.title)}{''.join(lines)}"
