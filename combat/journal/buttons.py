"""What the buttons in a journal entry do. A label says all of it, whoever wrote the button."""

import re

from django.utils.translation import gettext as _

from campaign.adventures.buttons import ORDER_READERS, Order
from campaign.errors import Refused, blaming
from campaign.log.messages import term, worded
from characters.actors.party import in_play, party_on_show
from characters.requested_tests import named_test
from rules.dice.steps import parse_dice
from rules.downtime.coins import Coins, money

_NUMBER = r"\d{1,3}(?:[,. ']\d{3}){1,2}|\d{1,9}"
_AGAINST = r"(?:,? \(?(?:(?:against|gegen|vs\.?|versus|dn|difficulty):? ?)?(?P<difficulty>\d{1,3})\)?)?"
_OPENLY = r"(?P<openly>,? (?:openly|offen))?"
_TEST = re.compile(rf"(?P<test>[^\d]+?){_AGAINST}{_OPENLY}", re.IGNORECASE)
_DICE = r"\d{0,3}[dw]\d+(?: ?[-+−] ?(?:\d*[dw])?\d+)*"
_ROLL = re.compile(
    rf"(?:(?:(?:step|stufe) ?)?(?P<step>\d{{1,3}})|(?P<dice>{_DICE})){_AGAINST}{_OPENLY}", re.IGNORECASE
)
_METALS = {"g": "gold", "s": "silver", "c": "copper", "k": "copper"}
_COINS = re.compile(
    rf"(?<![\d,.])({_NUMBER}) ?(gold|sil[vb]er|copper|kupfer|[gsc]p)(?: (?:pieces?|coins?))?"
    r"(?:$|(?:,|,? [au]nd|;) | (?=\d))",
    re.IGNORECASE | re.ASCII,
)
_BROKEN_COINS = re.compile(r"\d ?(?:gold|sil[vb]er|copper|kupfer|[gsc]p)$", re.IGNORECASE)
_THINGS = re.compile(rf"(?:(?P<count>{_NUMBER}) ?[x×]? )?(?P<name>.*\S)")
_AWARD = re.compile(
    rf"({_NUMBER})(?: ?(?:legendenpunkte|legend points?|legend|lp|points))?(?: each)?", re.IGNORECASE
)


def _whole(written: str) -> int:
    return int(re.sub(r"\D", "", written))


def _labelled(label: str, words: str, *, openly: bool = False) -> str:
    label = _("%(what)s, openly") % {"what": label} if openly else label
    return f"{label}: {words}" if words else label


def _against(what: str, difficulty: str | None) -> str:
    return (
        _("%(what)s against %(difficulty)s") % {"what": what, "difficulty": difficulty}
        if difficulty
        else what
    )


def _test(written: str, words: str) -> Order:
    if not (read := _TEST.fullmatch(written)):
        raise Refused(_("Write a test as “Perception against 9”."))
    test, openly = read["test"], bool(read["openly"])
    label = _("Ask for %(test)s") % {"test": _against(term(test), read["difficulty"])}
    action = {"test": test, "difficulty": read["difficulty"], "about": words[:100], "secret": not openly}
    return Order(
        _labelled(label, words, openly=openly),
        {"type": "request_test", **action},
        check=lambda campaign: named_test(campaign, in_play(party_on_show(campaign)), test),
    )


def _roll(written: str, words: str) -> Order:
    if not (read := _ROLL.fullmatch(written)):
        raise Refused(_("Write a roll as “step 8” or “2D6+1”."))
    with blaming("button"):
        what = (
            worded(parse_dice(read["dice"])) if read["dice"] else _("step %(step)s") % {"step": read["step"]}
        )
    label, openly = _("Roll %(what)s") % {"what": _against(what, read["difficulty"])}, bool(read["openly"])
    dice = {"step": read["step"], "dice": read["dice"] or "", "difficulty": read["difficulty"]}
    action = {"type": "roll_dice", **dice, "about": words[:100], "secret": not openly}
    return Order(_labelled(label, words, openly=openly), action)


def _find(written: str, words: str) -> Order:
    coins = sum(
        (Coins(**{_METALS[metal[0].lower()]: _whole(count)}) for count, metal in _COINS.findall(written)),
        Coins(),
    )
    action: dict[str, object]
    if coins and not _COINS.sub("", written):
        what, action = worded(money(coins)), {"type": "find_coins", **vars(coins), "reason": words}
    elif coins or _BROKEN_COINS.search(written) or not (read := _THINGS.fullmatch(written)):
        raise Refused(_("A find is either whole coins, as “3 gold, 20 silver”, or one thing, as “2 Torch”."))
    else:
        count = _whole(read["count"] or "1")
        what = f"{count} × {read['name']}" if count != 1 else read["name"]
        action = {"type": "find_item", "name": read["name"], "quantity": count}
    return Order(_labelled(_("Hand out %(what)s") % {"what": what}, words), action, is_once_only=True)


def _award(written: str, words: str) -> Order:
    if written.casefold().removeprefix("for ").removeprefix("the ") in (
        "fight",
        "fights",
        "die kämpfe",
        "kämpfe",
    ):
        label = _("Award the legend points of the ended fights")
        return Order(_labelled(label, words), {"type": "award_legend", "as_suggested": True, "reason": words})
    if not (read := _AWARD.fullmatch(written)):
        raise Refused(_("Write an award as the legend points for each hero, or as “the fights”."))
    label = _("Award %(points)s legend points each") % {"points": worded(f"{_whole(read[1]):,}")}
    action = {"type": "award_legend", "each": _whole(read[1]), "reason": words}
    return Order(_labelled(label, words), action, is_once_only=True)


ORDER_READERS.update(test=_test, roll=_roll, find=_find, award=_award)
