"""Gold, silver and copper. Ten of each make one of the next."""

from dataclasses import astuple, dataclass

from rules.errors import RuleError
from rules.messages import Message, msg, plural

METALS = ("gold", "silver", "copper")
MAX_COINS = 1_000_000
_TEN = 10


@dataclass(frozen=True)
class Coins:
    gold: int = 0
    silver: int = 0
    copper: int = 0

    def __add__(self, other: "Coins") -> "Coins":
        return Coins(self.gold + other.gold, self.silver + other.silver, self.copper + other.copper)

    def __neg__(self) -> "Coins":
        return Coins(-self.gold, -self.silver, -self.copper)

    def __bool__(self) -> bool:
        return any(astuple(self))

    def __str__(self) -> str:
        return str(money(self))

    @property
    def worth(self) -> int:
        """In copper."""
        return (self.gold * _TEN + self.silver) * _TEN + self.copper


def money(coins: Coins) -> Message:
    sign = "+" if min(astuple(coins)) < 0 else ""  # Change that came back needs its sign too.
    gold, silver, copper = (f"{count:{sign},}".replace("-", "−") for count in astuple(coins))
    metals = (
        plural("{amount} gold", "{amount} gold", abs(coins.gold), amount=gold),
        plural("{amount} silver", "{amount} silver", abs(coins.silver), amount=silver),
        plural("{amount} copper", "{amount} copper", abs(coins.copper), amount=copper),
    )
    held = tuple(metal for metal in metals if metal.args["count"])
    return msg("{coins}", coins=held) if held else msg("no coins")


def split(coins: Coins, ways: int) -> list[Coins]:
    """No coin is cut or lost. Each odd one goes to the smallest share so far, the first among equals."""
    shares = [Coins(*(count // ways for count in astuple(coins)))] * ways
    for metal, count in zip(METALS, astuple(coins), strict=True):
        for _ in range(count % ways):
            poorest = min(range(ways), key=lambda share: shares[share].worth)
            shares[poorest] += Coins(**{metal: 1})
    return shares


def pay(purse: Coins, price: Coins) -> Coins:
    """What leaves the purse: the coins asked for if it has them, or else their worth, with change."""
    if price.worth > purse.worth:
        raise RuleError(
            msg("That takes {price}, and the purse holds {purse}.", price=money(price), purse=money(purse))
        )
    return purse + -with_change(purse + -price)


def with_change(coins: Coins) -> Coins:
    """The same worth with no count below 0, unless it is a debt."""
    if coins.worth < 0:
        return coins
    left = list(astuple(coins))
    for small in (2, 1):  # Break larger coins, on credit if need be.
        broken = max(0, -(left[small] // _TEN))
        left[small] += broken * _TEN
        left[small - 1] -= broken
    for large in (0, 1):  # Make up that credit with smaller ones.
        owed = max(0, -left[large])
        left[large] += owed
        left[large + 1] -= owed * _TEN
    return Coins(*left)
