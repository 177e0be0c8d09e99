"""Drafting a recap. It reads the log as an onlooker, so no secret can get into it."""

from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.access import onlooker
from campaign.actions.yes_or_no import asks_the_usual
from campaign.journal.markup import literally
from campaign.log.lines import Tone
from campaign.log.visibility import Card
from campaign.models import Campaign, Night
from campaign.nights.summary import Fight, Gathered
from rules.limits import MAX_NOTE

_STORY = ("travel", "rest", "new_day", "show_handout", "finish_quest", "open_scene")
_DEEDS = ("use", "attack", "group_attack")
SUMMARY = "summary"  # Begins the key of a passage whose words can change.

Drafted = Iterator[tuple[str, str]]  # Each passage's key and text.


def draft(campaign: Campaign, night: Night) -> dict[str, str]:
    passages, room = {}, MAX_NOTE // 2  # Leaves the GM room to write.
    for key, text in _passages(Gathered(night, onlooker(campaign))):
        if (room := room - len(text)) < 0:
            break
        passages[key] = text
    return passages


def _passages(gathered: Gathered) -> Drafted:
    opening = _("It began on %(date)s.") % {"date": gathered.began}
    if gathered.present:
        opening += " " + _("At the table: %(names)s.") % {"names": ", ".join(gathered.present)}
    yield f"{SUMMARY} opening", literally(opening)
    yield from _events(gathered)
    yield from _best_roll(gathered.of_type(*_DEEDS, "roll"))
    if gathered.awards:
        yield "rewards", "## " + _("Rewards")
        yield from ((f"reward {card.id}", _reward(card)) for card in gathered.awards)


def _events(gathered: Gathered) -> Drafted:
    story = {card.id for card in gathered.of_type(*_STORY)}
    deeds = {card.id for card in gathered.of_type(*_DEEDS)}
    fight_from = {fight.cards[0].id: fight for fight in gathered.fights}
    in_fights = {card.id for fight in gathered.fights for card in fight.cards}
    questions = _own_questions(gathered) - in_fights
    fight_before = None
    for card in gathered.cards:
        if card.id in questions and (asked := _question(card)):
            yield f"question {card.id}", asked
        if fight := fight_from.get(card.id):
            yield from _fight(fight, deeds)
            fight_before = fight
        told = card.title if card.id in story else "" if card.id in in_fights else _turning_points(card)
        if told:
            if fight_before:
                yield f"after {fight_before.encounter}", "## " + _("Afterwards")
            yield f"event {card.id}", f"{literally(told)}."
            fight_before = None


def _fight(fight: Fight, deeds: set[UUID]) -> Drafted:
    heading = ngettext("A fight of %(count)s round", "A fight of %(count)s rounds", fight.rounds)
    yield f"{SUMMARY} fight {fight.encounter}", "## " + heading % {"count": fight.rounds}
    if fight.outcome:
        yield f"{SUMMARY} outcome {fight.encounter}", literally(fight.outcome)
    for card in fight.cards:
        if told := _turning_points(card):
            # Only a plain deed keeps its title: that of a correction or a ruling would show the GM's hand.
            moment = f"{card.title}. {told}" if card.id in deeds else told
            item = _("Round %(round)s: %(moment)s.") % {"round": card.round, "moment": literally(moment)}
            yield f"moment {card.id}", f"- {item}"


def _own_questions(gathered: Gathered) -> set[UUID]:
    """The usual question says nothing of the story."""
    asked = gathered.viewer.campaign.entries.filter(gathered.stretch, type="yes_or_no").only(
        "titles", "campaign"
    )
    return {entry.pk for entry in asked if not asks_the_usual(entry.called.public)}


def _question(card: Card) -> str:
    answers = [line.text for line in card.lines if line.yes_or_no]
    return f"{literally(card.title)} **{literally(answers[0])}**" if answers else ""


def _turning_points(card: Card) -> str:
    return ". ".join(line.text for line in card.lines if line.tone is Tone.GRAVE)


def _best_roll(cards: list[Card]) -> Drafted:
    """Among the heroes', which are the only dice that an onlooker sees."""
    rolls = [(line.roll.total, line.text, card.title) for card in cards for line in card.lines if line.roll]
    if rolls:
        total, what, title = max(rolls)
        yield "roll", "## " + _("Roll of the night")
        parts = {"total": total, "what": literally(what), "title": literally(title)}
        yield f"{SUMMARY} roll", _("**%(total)s** for %(what)s (%(title)s).") % parts


def _reward(card: Card) -> str:
    lines = (f"\n  - {literally(line.text)}" for line in card.lines)
    return f"- {literally(card.title)}{''.join(lines)}"
