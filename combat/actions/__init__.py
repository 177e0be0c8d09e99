from combat.actions import (
    amending,
    answering,
    arrivals,
    creatures,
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
    "creatures",
    "fights",
    "initiative",
    "potions",
    "rulings",
    "stances",
    "turns",
    "using",
]
