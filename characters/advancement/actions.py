"""Spending legend points, the GM's say in it, and the karma ritual."""

from typing import Any, TypeVar
from uuid import UUID

from django.utils.translation import gettext, gettext_lazy
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Conflict, Refused
from campaign.log.messages import worded
from campaign.log.series import as_a_step
from characters.access import played_character
from characters.actions.heroes import HeroInput
from characters.actors.actor import Actor
from characters.actors.party import load_characters
from characters.advancement.knacks import knacks_in_the_notes
from characters.advancement.legend import legend_points, pay, promised_by, shortfall, totals_of
from characters.advancement.purchases import Offers, Purchase, offers_to
from characters.advancement.ritual import ritual_terms
from characters.catalogue.lookup import Catalogue
from characters.market.deals import approve_deal, needs_approval
from characters.models import Character, Knack, Legend, Ritual, ThreadRank, Wish
from characters.models.worded import as_stored
from characters.sheets.approval import make_change
from characters.sheets.services import MAX_ROWS
from rules.downtime.time import day_of
from rules.messages import Message, msg, name_of, word

Row = TypeVar("Row", Legend, Wish)
_MOST_POINTS = 100_000_000
_SAY_WHAT_FOR = gettext_lazy("Say what it is for.")


def _hero(act: Act, hero_id: UUID) -> tuple[Actor, Character]:
    hero = played_character(act, load_characters(act.campaign), hero_id)
    assert hero.character
    act.entry.actor = hero_id
    return hero, hero.character


def _standing(act: Act, model: type[Row], pk: UUID, gone: str) -> Row:
    if row := model.objects.unarchived().filter(pk=pk, character__body__campaign=act.campaign).first():
        return row
    raise Conflict(gone)


class BuyInput(HeroInput):
    purchase = serializers.CharField(
        max_length=100,
        help_text="Like “attribute:strength:15” or “talent:<its id>:4”, with the new value or rank.",
        error_messages={"blank": gettext_lazy("Choose from the list first.")},
    )
    speciality = serializers.CharField(max_length=100, allow_blank=True, default="")
    price = serializers.IntegerField(required=False, help_text="If given, any other price is refused.")


@action("buy", BuyInput, for_players=True)
def buy(act: Act, actor: UUID, purchase: str, speciality: str, price: int | None = None) -> None:
    hero, character = _hero(act, actor)
    wanted = offered(offers_to(act.seat, hero, act, speciality), purchase, price)
    if wanted.effort and hero.is_hero and act.campaign.training_takes_time:
        act.against_the_rules(msg("That takes days. Plan it for the next downtime."))
    if needs_approval(act):
        _ask(act, character, wanted, speciality)
    else:
        _complete(act, character, wanted)


def offered(offers: Offers, key: str, price: int | None) -> Purchase:
    wanted = offers.find(key)
    if not wanted:
        raise Conflict(gettext("That is not on offer now. It may have been bought already."))
    if price not in (None, wanted.price):
        changed = gettext("The price is now %(price)s legend points. Look, then try again.")
        raise Conflict(changed % {"price": worded(f"{wanted.price:,}")})
    return wanted


def _complete(act: Act, character: Character, purchase: Purchase, wish: Wish | None = None) -> None:
    act.announce(msg("{hero} gains {purchase}", hero=str(character), purchase=purchase.called))
    act.against_the_rules(purchase.obstacle)
    with as_a_step(act, purchase.series, purchase.to):
        if wish:
            act.ledger.archive(wish)
        pay(act, character, purchase.price, purchase.called)
        purchase.make()


def _ask(act: Act, character: Character, purchase: Purchase, speciality: str) -> None:
    waiting = Wish.objects.unarchived().filter(character=character)
    if waiting.filter(purchase=purchase.key, speciality=speciality).exists():
        raise Conflict(gettext("That is waiting for the GM already."))
    if waiting.count() >= MAX_ROWS:
        raise Refused(gettext("%(most)d purchases are waiting for the GM already.") % {"most": MAX_ROWS})
    act.against_the_rules(purchase.obstacle)
    act.against_the_rules(shortfall(purchase.price, totals_of(character).current - promised_by(character)))
    act.announce(msg("{hero} asks the GM: {purchase}", hero=str(character), purchase=purchase.called))
    act.ledger.create(
        Wish(
            character=character,
            purchase=purchase.key,
            speciality=speciality,
            title=str(purchase.called),
            worded_title=as_stored(purchase.called),
            price=purchase.price,
        )
    )


@action("take_over_knacks", HeroInput)
def take_over_knacks(act: Act, actor: UUID) -> None:
    """They were paid for before the hero was imported. Only the GM, since a player can write any note."""
    hero, character = _hero(act, actor)
    assert hero.written
    if not (knacks := knacks_in_the_notes(Catalogue(act.campaign), hero.written)):
        raise Conflict(gettext("The notes name no knack that the catalogue has and the sheet lacks."))
    act.announce(msg("{hero} takes over knacks from the notes", hero=str(character)))
    act.tell(msg("{knacks}", knacks=tuple(name_of(knack.name) for knack in knacks)))
    act.ledger.create(*(Knack(character=character, ability=knack) for knack in knacks))


class WishInput(Input):
    wish = Id()


@action("approve_purchase", WishInput)
def approve_purchase(act: Act, wish: UUID) -> None:
    row = _standing(act, Wish, wish, gettext("That purchase is no longer waiting."))
    hero, character = _hero(act, row.character_id)
    if row.deal:
        approve_deal(act, row)
        return
    if row.change:
        act.announce(msg("Approved for {hero}: {wish}", hero=str(character), wish=row.called))
        act.ledger.archive(row)
        make_change(act, row)
        return
    wanted = offers_to(act.seat, hero, act, row.speciality).find(row.purchase)
    if not wanted or wanted.price != row.price:
        changed = gettext("The sheet has changed since %(hero)s asked. Decline it, and they can ask again.")
        raise Conflict(changed % {"hero": character})
    if wanted.obstacle:  # Each wish was judged alone, and an earlier one may have used the same place.
        raise Conflict(gettext("%(why)s Decline it, or buy it for them.") % {"why": worded(wanted.obstacle)})
    _complete(act, character, wanted, row)


@action("decline_purchase", WishInput, for_players=True)
def decline_purchase(act: Act, wish: UUID) -> None:
    """The GM declines it, or its player withdraws it."""
    row = _standing(act, Wish, wish, gettext("That purchase is no longer waiting."))
    _, character = _hero(act, row.character_id)
    if act.seat.is_gm:
        act.announce(msg("Declined for {hero}: {wish}", hero=str(character), wish=row.called))
    else:
        act.announce(msg("Withdrawn by {hero}: {wish}", hero=str(character), wish=row.called))
    act.ledger.archive(row)


class RitualInput(HeroInput):
    points = serializers.IntegerField(min_value=1, required=False, help_text="Without it, as many as can be.")


@action("karma_ritual", RitualInput, for_players=True)
def karma_ritual(act: Act, actor: UUID, points: int | None = None) -> None:
    hero, character = _hero(act, actor)
    terms = ritual_terms(act.campaign, hero, totals_of(character).current)
    if not terms:
        raise Refused(gettext("These rules have no karma ritual. The GM refills karma."))
    if not terms.room:
        raise Refused(worded(terms.obstacle) or gettext("The karma pool is full."))
    points = min(terms.room, points or terms.most or 1)
    too_many = msg("The ritual can give {most} karma at most.", most=terms.most)
    act.announce(msg("{hero} performs the karma ritual", hero=str(character)))
    act.against_the_rules(terms.obstacle or (too_many if points > terms.most else None))
    act.ledger.create(Ritual(character=character, day=day_of(act.campaign.clock)))
    act.ledger.add(hero.body, "karma", points, hero.name, hero.profile.karma)
    act.tell(msg("Karma +{points}", points=points))
    if terms.price:
        pay(act, character, points * terms.price, msg("Karma ritual, {points} karma", points=points))


class LineFields(serializers.Serializer[Any]):
    amount = WholeNumber(-_MOST_POINTS, _MOST_POINTS, required=True, allow_null=False)
    reason = serializers.CharField(max_length=200, error_messages={"blank": _SAY_WHAT_FOR})


class NewLineInput(HeroInput, LineFields):
    pass


@action("add_legend", NewLineInput)
def add_legend(act: Act, actor: UUID, amount: int, reason: str) -> None:
    _, character = _hero(act, actor)
    if not amount:
        raise Refused(gettext("Give the points earned, or with a minus sign, those spent."), "amount")
    points = legend_points(amount, signed=True)
    act.announce(msg("{hero}: {points} for {reason}", hero=str(character), points=points, reason=reason))
    act.ledger.create(Legend(character=character, amount=amount, reason=reason))


class CorrectedLineInput(Input, LineFields):
    line = Id()
    reason = serializers.CharField(
        max_length=200, allow_blank=True, help_text="Empty keeps a reason that Kaer wrote."
    )


@action("correct_legend", CorrectedLineInput)
def correct_legend(act: Act, line: UUID, amount: int, reason: str) -> None:
    """The row itself changes, so that undoing its award or purchase still takes all of it back."""
    row = _standing(act, Legend, line, gettext("The ledger no longer has that line."))
    _, character = _hero(act, row.character_id)
    if not reason and not isinstance(row.called, Message):
        raise Refused(str(_SAY_WHAT_FOR), "reason")
    reason = reason or row.reason
    if (row.amount, row.reason) == (amount, reason):
        raise Refused(gettext("The line reads so already."), "amount")
    act.announce(msg("{hero}'s ledger is corrected", hero=str(character)))
    act.tell(
        msg(
            "Was {old_amount} for {old_reason}, now {amount} for {reason}",
            old_amount=f"{row.amount:+,}",
            old_reason=row.called,
            amount=f"{amount:+,}",
            reason=row.called if reason == row.reason else reason,
        )
    )
    act.ledger.set(row, "amount", amount, word("The ledger line"))
    act.ledger.set(row, "reason", reason, word("The ledger line"))


class RevealInput(Input):
    rank = Id()


@action("reveal_rank", RevealInput)
def reveal_rank(act: Act, rank: UUID) -> None:
    ranks = ThreadRank.objects.unarchived("", "item")
    row = ranks.filter(pk=rank, item__character__body__campaign=act.campaign).first()
    secret = ranks.filter(item=row.item, rank=row.rank, revealed=False) if row else ()
    if not row or not secret:
        raise Conflict(gettext("That rank is revealed already, or has been removed."))
    _, character = _hero(act, row.item.character_id)
    # The knowledge itself goes on the hero's sheet, and is theirs to share.
    act.announce(
        msg(
            "{hero} learns the key to rank {rank} of {item}",
            hero=str(character),
            rank=row.rank,
            item=str(row.item),
        )
    )
    act.entry.reveals = True
    for bonus in secret:
        act.ledger.set(
            bonus, "revealed", True, msg("{name}, rank {number}", name=str(row.item), number=row.rank)
        )


LOGGED_HERE = (
    "buy",
    "take_over_knacks",
    "approve_purchase",
    "decline_purchase",
    "karma_ritual",
    "add_legend",
    "correct_legend",
    "reveal_rank",
)
