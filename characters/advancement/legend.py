"""A hero's legend point ledger."""

from dataclasses import dataclass

from django.db.models import Q, Sum

from campaign.actions.context import Act
from characters.models import Character, Legend
from characters.models.legend import MAX_REASON
from characters.models.worded import as_stored
from rules.messages import Message, Text, msg, plural


@dataclass(frozen=True)
class Totals:
    current: int  # Below nothing if an award was undone after it was spent.
    lifetime: int


def totals_of(character: Character) -> Totals:
    sums = (
        Legend.objects.unarchived()
        .filter(character=character)
        .aggregate(
            current=Sum("amount", default=0), lifetime=Sum("amount", filter=Q(amount__gt=0), default=0)
        )
    )
    return Totals(**sums)


def promised_by(character: Character) -> int:
    """What is held for the purchases that wait for the GM."""
    return int(character.wish_set.unarchived().aggregate(points=Sum("price", default=0))["points"])


def legend_points(count: int, *, signed: bool = False) -> Message:
    amount = f"{count:+,}" if signed else f"{count:,}"
    return plural("{amount} legend points", "{amount} legend points", abs(count), amount=amount)


def shortfall(price: int, points: int) -> Message | None:
    if price and price > points:
        return msg(
            "That costs {price}, and there are {left} to spend.",
            price=legend_points(price),
            left=f"{max(0, points):,}",
        )
    return None


def legend_line(character: Character, amount: int, reason: Text) -> Legend:
    return Legend(
        character=character, amount=amount, reason=str(reason)[:MAX_REASON], worded_reason=as_stored(reason)
    )


def debit(act: Act, character: Character, price: int, reason: Text) -> None:
    act.ledger.create(legend_line(character, -price, reason))


def pay(act: Act, character: Character, price: int, reason: Text) -> None:
    points = totals_of(character).current
    act.against_the_rules(shortfall(price, points))
    debit(act, character, price, reason)
    if price:
        spent, left = legend_points(price), f"{points - price:,}"
        act.say(
            msg("{points} spent, {left} left", points=spent, left=left), msg("{points} spent", points=spent)
        )
