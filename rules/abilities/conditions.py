"""Conditions are tags. One holds if it is there; `a|b` if either is; and `not:` turns either around.

`other:` before a tag asks about the foe, and `is:` before a name about an effect of that name.
"""

from collections.abc import Collection, Iterable

from rules.messages import Message, Text, msg

NOT, OTHER, IS, WEAPON, LEAD = "not:", "other:", "is:", "weapon:", "lead:"
IMMUNE = "immune:"
OWN_ANIMAL = "other:own_animal"
IN_THE_SADDLE = frozenset({"mounted", "charging"})
IMMUNITIES = ("fear", "poison", "disease", "illusion", "fire", "cold", "electricity")

# What an effect can make someone, besides its own name.
STATES = {
    "knocked_down": msg("knocked down"),
    "blindsided": msg("blindsided"),
    "surprised": msg("surprised"),
    "stuns": msg("attacking to stun"),
    "topples": msg("attacking to knock down"),
    "shatters": msg("attacking a shield"),
    "harried": msg("harried"),
    "grappled": msg("grappled"),
    "aggressive": msg("attacking aggressively"),
    "darkness_partial": msg("in partial darkness"),
    "darkness_full": msg("in full darkness"),
    "wounds_stay": msg("sleep heals no wound"),
    "low_light": msg("sees in partial darkness"),
    "heat_sight": msg("sees in natural darkness"),
    "helpless": msg("unable to act"),
    "cant_dodge": msg("unable to dodge"),
    "always_dodges": msg("able to dodge the unseen"),
    "alert": msg("alert"),
    "fearless": msg("fearless"),
    "flying": msg("flying"),
    "charging": msg("charging"),
    "holding_threads": msg("holding threads"),
    "concentrating": msg("concentrating"),
    "without_poison": msg("without poison"),
    "reattuning": msg("reattuning"),
    "grimoire": msg("attuned to a grimoire"),
    "ignores_range": msg("ignoring range"),
    "ignores_cover": msg("ignoring cover"),
    "marked": msg("marked by a Horror"),
    "cowed": msg("cowed"),
}
_OF_AN_ATTEMPT = {
    "attack": msg("an attack"),
    "extra_attack": msg("an extra attack"),
    "spell": msg("a spell"),
    "hostile": msg("hostile"),
    "fear": msg("fear"),
    "poison": msg("poison"),
    "disease": msg("disease"),
    "detection": msg("detection"),
    "taming": msg("taming"),
    "hold": msg("a hold"),
    "falling": msg("a fall"),
    "illusion": msg("an illusion"),
    "fire": msg("fire"),
    "cold": msg("cold"),
    "electricity": msg("electricity"),
    "air": msg("air"),
    "earth": msg("earth"),
    "water": msg("water"),
    "wood": msg("wood"),
    "close": msg("close combat"),
    "ranged": msg("ranged combat"),
    "melee": msg("melee"),
    "unarmed": msg("unarmed"),
    "missile": msg("missile"),
    "thrown": msg("thrown"),
}
TAGS = STATES | {
    # Of an actor.
    "horror": msg("a Horror"),
    "construct": msg("a construct"),
    "undead": msg("undead"),
    "spirit": msg("a spirit"),
    "beast": msg("a beast"),
    "mount": msg("a mount"),
    "companion": msg("an animal companion"),
    "marked_by_user": msg("marked by the user"),
    "own_animal": msg("the user's mount or companion"),
    "mounted": msg("mounted"),
    "braced": msg("set against a charge"),
    "wounded": msg("wounded"),
    "armed": msg("with a melee weapon"),
    "shield": msg("with a shield"),
    "second_weapon": msg("with a second weapon"),
    "acted": msg("done with the round's action"),
    "has_attacked": msg("after an attack this round"),
    "has_missed": msg("after a miss this round"),
    "first_round": msg("in the fight's first round"),
    # Of an attempt, or of the one that is answered.
    **_OF_AN_ATTEMPT,
    "physical_defense": msg("aimed at the body"),
    "spell_defense": msg("aimed at the pattern"),
    "social_defense": msg("aimed at the nerve"),
    "knockdown": msg("a knockdown test"),
    "initiative": msg("an initiative test"),
    "hit": msg("a hit"),
    "extra_success": msg("an extra success"),
    "extraordinary": msg("four successes"),
    # Of what its damage did.
    "harmed": msg("it did harm"),
    "wound": msg("it left a wound"),
    "pathetic": msg("a Pathetic result"),
    "fumbled": msg("all its dice show 1"),
    "exploded": msg("with an exploded damage die"),
    # Of the user against the foe, by initiative.
    "twice_as_fast": msg("twice as fast as the target"),
    "faster": msg("faster than the target"),
    "much_faster": msg("faster than the target by three successes"),
}


def holds(when: Iterable[str], tags: Collection[str]) -> bool:
    return all(_holds(condition, tags) for condition in when)


def _holds(condition: str, tags: Collection[str]) -> bool:
    if condition.startswith(NOT):
        return not _holds(condition.removeprefix(NOT), tags)
    return any(tag in tags for tag in condition.split("|"))


def unmet(when: Iterable[str], tags: Collection[str]) -> list[str]:
    return [condition for condition in when if not _holds(condition, tags)]


def foe_named_by(condition: str) -> str | None:
    """The id in one that the engine wrote, for an effect against a single foe."""
    condition = condition.removeprefix(NOT)
    rest = condition.removeprefix(OTHER)
    return rest if rest != condition and rest not in TAGS and not {":", "|"} & set(rest) else None


def is_about_another(condition: str) -> bool:
    return OTHER in condition or "fast" in condition


def is_of_the_attempt(condition: str) -> bool:
    """It asks what is used, and not how things stand."""
    tags = condition.removeprefix(NOT).split("|")
    return all(tag in _OF_AN_ATTEMPT or tag.startswith(WEAPON) for tag in tags)


def check(conditions: Iterable[str]) -> None:
    for condition in conditions:
        for tag in condition.removeprefix(NOT).split("|"):
            if (bare := tag.removeprefix(OTHER)) not in TAGS and not bare.startswith((IS, WEAPON)):
                raise ValueError(f"“{tag}” is no tag. Choose from: {', '.join(TAGS)}")


def in_words(condition: str) -> Text:
    if condition.startswith(NOT + OTHER) and "|" not in condition:
        return msg("the target is not {condition}", condition=in_words(condition.removeprefix(NOT + OTHER)))
    if condition.startswith(NOT):
        return msg("not {condition}", condition=in_words(condition.removeprefix(NOT)))
    first, _, rest = condition.partition("|")
    if rest:
        return msg("{one} or {other}", one=in_words(first), other=in_words(rest))
    if condition.startswith(OTHER):
        return msg("the target is {condition}", condition=in_words(condition.removeprefix(OTHER)))
    return TAGS.get(condition) or msg("under {effect}", effect=Message(condition.removeprefix(IS)))
