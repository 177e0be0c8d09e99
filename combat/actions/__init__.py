from combat.actions import (
    amending,
    answering,
    arrivals,
    fights,
    initiative,
    potions,
    rulings,
    stances,
    turns,
    using,
)

__all__ = [
    "amending",
    "answering",
    "arrivals",
    "fights",
    "initiative",
    "potions",
    "rulings",
    "stances",
    "turns",
    "using",
]
