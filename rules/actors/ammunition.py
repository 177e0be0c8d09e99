"""Telling by their names which of a hero's gear a weapon shoots."""

import re

# The first that is in the weapon's name counts, since a crossbow is no bow.
_SHOT_FROM = {
    "crossbow|armbrust": r"\b(bolt|quarrel)s?$|bolzen$",
    "bow|bogen": r"\barrows?$|pfeile?$",
    "sling|schleuder": r"(^|sling ?)stones?$|\bbullets?$|(^|schleuder)steine?$|kugeln?$",
    "blowgun|blasrohr": r"\bdarts?$|blowgun needles?$|blasrohr\w+$",
}
# The quantity of these is not a number of shots.
_BUNDLE = r"\d|\b(quiver|case|bundle|sheaf|pouch|bag)|köcher|bündel|beutel"


def shoots(weapon: str, gear: str) -> bool:
    gear = gear.strip().casefold()
    shot = next((shot for kind, shot in _SHOT_FROM.items() if re.search(kind, weapon.casefold())), None)
    return bool(shot and re.search(shot, gear) and not re.search(_BUNDLE, gear))
