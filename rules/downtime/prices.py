"""What a merchant asks and offers. Prices are in copper, and odd fractions go the merchant's way."""

from rules.downtime.coins import Coins

PERCENT_A_HAGGLE = 5
_WHOLE = 100


def asked(listed: int, level: int, haggled: int = 0) -> int:
    """`level` is in percent of the listed price. `haggled` counts the tests that were won."""
    return -(-listed * level * max(PERCENT_A_HAGGLE, _WHOLE - PERCENT_A_HAGGLE * haggled) // _WHOLE**2)


def offered(listed: int, level: int, share: int, haggled: int = 0) -> int:
    """`share` is in percent of what the merchant would ask, and no haggling gets more than that."""
    bargained = listed * level * share * (_WHOLE + PERCENT_A_HAGGLE * haggled) // _WHOLE**3
    return min(bargained, asked(listed, level))


def in_silver(copper: int) -> Coins:
    return Coins(0, *divmod(copper, 10))
