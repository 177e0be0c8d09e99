from random import SystemRandom

_random = SystemRandom()


def thrower(sides: int) -> int:
    """The server's dice. Everything else is handed this, or a test's script in its place."""
    return _random.randint(1, sides)
