"""The dice that anyone can borrow for one roll, whatever their campaign plays."""

from dataclasses import replace

from rules.dice.steps import classic_dice
from rules.editions.rulesets import ED1, ED3, ED4
from rules.messages import word

EDITIONS = {
    edition.key: edition
    for edition in (
        replace(ED1, name=word("First and Second Edition")),
        replace(ED1, key="classic", name=word("Classic, with 2D12"), dice=classic_dice),
        ED3,
        ED4,
    )
}
