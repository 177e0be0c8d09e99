"""The vocabulary's values in a GM's words.

The grammar is made once, so every text is lazy, and a heading is translated as it is drawn. Short texts have
a context: they must fit those around them.
"""

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.log.messages import term, worded
from characters.ability_editor.phrases import Noun
from characters.ability_editor.pieces import Options
from rules.abilities import conditions
from rules.abilities.amounts import Amount, Duration
from rules.abilities.part_summary import COUNTS
from rules.abilities.terms import Stat
from rules.actors.attributes import Attribute
from rules.messages import Message, msg, word

_worded, _term = lazy(worded, str), lazy(term, str)

VERBS: Options = {
    word("Usual"): {
        "modify": pgettext_lazy("editor", "change"),
        "damage": pgettext_lazy("editor", "deal damage"),
        "heal": pgettext_lazy("editor", "heal"),
        "condition": pgettext_lazy("editor", "give a condition to"),
        "test": pgettext_lazy("editor", "call for a test"),
        "note": pgettext_lazy("editor", "say"),
    },
    word("With effects inside"): {
        "if": pgettext_lazy("editor", "if"),
        "choose": pgettext_lazy("editor", "let the user choose"),
        "repeat": pgettext_lazy("editor", "repeat"),
        "grant": pgettext_lazy("editor", "grant an ability"),
        "effect_test": pgettext_lazy("editor", "roll the effect step"),
        "attack": pgettext_lazy("editor", "give an attack"),
    },
    word("Rarer"): {
        "die": pgettext_lazy("editor", "add a die"),
        "karma": pgettext_lazy("editor", "allow karma"),
        "substitute": pgettext_lazy("editor", "lend its step"),
        "recover": pgettext_lazy("editor", "give a recovery test"),
        "feed": pgettext_lazy("editor", "gain karma"),
        "ease": pgettext_lazy("editor", "ease its own penalty"),
        "cancel": pgettext_lazy("editor", "cancel what it answers"),
        "end": pgettext_lazy("editor", "end"),
        "difficulty": _("set a difficulty for others"),
        "summon": pgettext_lazy("editor", "summon a spirit"),
        "bargain": pgettext_lazy("editor", "win a spirit's services"),
        "banish": pgettext_lazy("editor", "banish a spirit"),
        "provide": pgettext_lazy("editor", "serve as"),
        "handler": pgettext_lazy("editor", "do something special"),
    },
}
TERMS: dict[type, dict[str, StrOrPromise]] = {
    Amount: {
        "base": pgettext_lazy("editor", "flat"),
        "per_rank": pgettext_lazy("editor", "for each rank"),
        "per_success": pgettext_lazy("editor", "for each success"),
        "per_circle": pgettext_lazy("editor", "for each circle"),
        "result": pgettext_lazy("editor", "the result"),
        "margin": _("the margin of the result"),
        "effect_step": pgettext_lazy("editor", "the effect step"),
        "at_most_rank": pgettext_lazy("editor", "at most the rank"),
        "negative": pgettext_lazy("editor", "taken as a penalty"),
    },
    Duration: {
        "base": pgettext_lazy("editor", "flat"),
        "per_rank": pgettext_lazy("editor", "for each rank"),
        "per_success": pgettext_lazy("editor", "for each success"),
        "result": _("as many as the result"),
        "margin": _("as many as the result's margin"),
        "or_while_wounded": _("while its wound is open"),
    },
}
UNITS = {
    "rounds": pgettext_lazy("editor", "rounds"),
    "minutes": pgettext_lazy("editor", "minutes"),
    "hours": pgettext_lazy("editor", "hours"),
    "days": pgettext_lazy("editor", "days"),
    "weeks": pgettext_lazy("editor", "weeks"),
    "months": pgettext_lazy("editor", "months"),
}
NOUNS = {
    "effect": Noun(
        _("Add another effect"),
        _("Remove this effect"),
        _("Move this effect up"),
    ),
    "option": Noun(
        _("Add another option"),
        _("Remove this option"),
        _("Move this option up"),
        pgettext_lazy("editor", "option"),
    ),
    "purchase": Noun(
        _("Add another purchase"),
        _("Remove this purchase"),
        _("Move this purchase up"),
        pgettext_lazy("editor", "purchase"),
    ),
    "condition": Noun(
        pgettext_lazy("editor", "Add another condition"),
        pgettext_lazy("editor", "Remove this condition"),
    ),
    "kind": Noun(
        _("Add another kind"),
        _("Remove this kind"),
    ),
    "name": Noun(
        _("Add another name"),
        _("Remove this name"),
    ),
}

STATES = {tag: _worded(label) for tag, label in conditions.STATES.items()}
_OF_A_DEED = {
    tag: _worded(label) for tag, label in conditions.TAGS.items() if conditions.is_of_the_attempt(tag)
}
_OTHER_TAGS = {t: _worded(label) for t, label in conditions.TAGS.items() if t not in STATES | _OF_A_DEED}
TAGS: Options = {
    word("What is done"): _OF_A_DEED,
    word("How things stand"): _OTHER_TAGS,
    word("Someone's state"): STATES,
}

A_TEST = pgettext_lazy("editor", "the test named")
ROLLS = {
    "tests": pgettext_lazy("editor", "tests"),
    "all": pgettext_lazy("editor", "all rolls"),
    "actions": pgettext_lazy("editor", "action tests"),
    "talents": pgettext_lazy("editor", "talents' tests"),
    "attack": pgettext_lazy("editor", "attack tests"),
    "damage": pgettext_lazy("editor", "damage rolls"),
    "casting": pgettext_lazy("editor", "casting tests"),
    "effect": pgettext_lazy("editor", "effect rolls"),
    "initiative": pgettext_lazy("editor", "initiative"),
    "knockdown": pgettext_lazy("editor", "knockdown tests"),
    "recovery": pgettext_lazy("editor", "recovery tests"),
    "attackers": pgettext_lazy("editor", "attackers' tests"),
}
_STATS = {stat.value: _term(stat.label) for stat in Stat}
_COUNTS = {str(key): _worded(label) for key, label in COUNTS.items()}
CHANGED: Options = {word("Rolls"): ROLLS, word("Figures"): _STATS, word("Counts"): _COUNTS}

ATTRIBUTES = {attribute.value: _term(attribute.title()) for attribute in Attribute}
TRIGGERS = {
    "turn": pgettext_lazy("editor", "on the user's turn"),
    "always": pgettext_lazy("editor", "always"),
    "declared": pgettext_lazy("editor", "if declared before initiative"),
    "roll": _("when put into a roll"),
    "hit": _("when the user is hit"),
    "damaged": _("as damage lands on the user"),
    "struck": _("on whoever lands a blow"),
    "acts": _("when the user attacks or casts at a foe"),
    "hits": _("when the user's attack hits"),
    "harms": _("when the user's attack does harm"),
    "dying": pgettext_lazy("editor", "at the death rating"),
    "foe_tests": _("when a foe makes a test"),
    "extra_success": _("when bought with extra successes"),
    "opening": _("when a foe buys it with extra successes"),
    "situation": _("while the GM has it switched on"),
}
AIMS = {
    "self": pgettext_lazy("editor", "the user"),
    "foe": pgettext_lazy("editor", "a foe"),
    "ally": pgettext_lazy("editor", "an ally"),
    "anyone": pgettext_lazy("editor", "anyone"),
    "area": _("whoever is in an area"),
    "adjacent": pgettext_lazy("editor", "whoever is adjacent"),
    "foes": pgettext_lazy("editor", "all foes in sight"),
    "weapon": pgettext_lazy("editor", "a weapon"),
    "melee_weapon": pgettext_lazy("editor", "a melee weapon"),
    "armor": pgettext_lazy("editor", "a piece of armor"),
    "effect": pgettext_lazy("editor", "a running effect"),
    "matrix": pgettext_lazy("editor", "a matrix"),
    "spell": pgettext_lazy("editor", "a spell to learn"),
    "script": pgettext_lazy("editor", "a script to learn"),
    "spirit": pgettext_lazy("editor", "a spirit to summon"),
}
AGAINST: dict[str, StrOrPromise] = {
    "nothing": pgettext_lazy("editor", "nothing"),
    **_STATS,
    "number": pgettext_lazy("editor", "a fixed difficulty"),
    "gm": _("a difficulty that the GM sets"),
    "trigger": _("the result that it answers"),
    **{
        key: _worded(msg("the target's {attribute} step", attribute=Message(key.title())))
        for key in ATTRIBUTES
    },
    "weapon_damage": pgettext_lazy("editor", "the weapon's damage step"),
    "weapon_spell_defense": pgettext_lazy("editor", "the weapon's Spell Defense"),
    "effect_rank": _("the rank of the effect's magic"),
    "weaving": _("the target's thread weaving step"),
    "summoned": _("the Spell Defense of the spirit to summon"),
    "forged": _("what has been forged so far"),
    "armor_ratings": _("the piece's two ratings together"),
}
ARMORS = {
    None: pgettext_lazy("editor", "the ability's usual armor"),
    "physical_armor": pgettext_lazy("editor", "physical armor"),
    "mystic_armor": pgettext_lazy("editor", "mystic armor"),
    "none": pgettext_lazy("editor", "no armor"),
    "strain": _("no armor, and never wounding"),
}
WHOM = {
    "target": pgettext_lazy("editor", "the target"),
    "user": pgettext_lazy("editor", "the user"),
    "allies": pgettext_lazy("editor", "the user's allies"),
    "mount": _("the mount that the user rides"),
    "animals": _("the user's mounts and companions"),
    "rider": pgettext_lazy("editor", "the target's rider"),
}
