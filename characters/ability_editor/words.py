"""The vocabulary in a GM's words. Each struct is lines of phrases, one for each of its fields.

A bare string is a phrase that is folded away until it is added. The grammar is made once, so every text is
lazy, and a heading is translated as it is drawn. Short texts have a context: they must fit those around them.
"""

from collections.abc import Mapping
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.log.messages import term, worded
from characters.ability_editor.phrases import Noun, Phrase
from characters.ability_editor.pieces import Options
from rules.abilities import conditions
from rules.abilities import operations as ops
from rules.abilities.amounts import Amount, Duration
from rules.abilities.part_summary import COUNTS
from rules.abilities.schema import Definition, Extra
from rules.abilities.terms import Kind, Stat
from rules.actors.attributes import Attribute
from rules.limits import MAX_DIFFICULTY, MAX_STEP
from rules.messages import Message, msg, word

Line = Mapping[str, Phrase | StrOrPromise]

_worded, _term = lazy(worded, str), lazy(term, str)
_ALONE = "{value}"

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

_STATES = {tag: _worded(label) for tag, label in conditions.STATES.items()}
_OF_A_DEED = {
    tag: _worded(label) for tag, label in conditions.TAGS.items() if conditions.is_of_the_attempt(tag)
}
_OTHER_TAGS = {t: _worded(label) for t, label in conditions.TAGS.items() if t not in _STATES | _OF_A_DEED}
TAGS: Options = {
    word("What is done"): _OF_A_DEED,
    word("How things stand"): _OTHER_TAGS,
    word("Someone's state"): _STATES,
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

_ATTRIBUTES = {attribute.value: _term(attribute.title()) for attribute in Attribute}
_TRIGGERS = {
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
_AIMS = {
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
_AGAINST: dict[str, StrOrPromise] = {
    "nothing": pgettext_lazy("editor", "nothing"),
    **_STATS,
    "number": pgettext_lazy("editor", "a fixed difficulty"),
    "gm": _("a difficulty that the GM sets"),
    "trigger": _("the result that it answers"),
    **{
        key: _worded(msg("the target's {attribute} step", attribute=Message(key.title())))
        for key in _ATTRIBUTES
    },
    "weapon_damage": pgettext_lazy("editor", "the weapon's damage step"),
    "weapon_spell_defense": pgettext_lazy("editor", "the weapon's Spell Defense"),
    "effect_rank": _("the rank of the effect's magic"),
    "weaving": _("the target's thread weaving step"),
    "summoned": _("the Spell Defense of the spirit to summon"),
    "forged": _("what has been forged so far"),
    "armor_ratings": _("the piece's two ratings together"),
}
_ARMORS = {
    None: pgettext_lazy("editor", "the ability's usual armor"),
    "physical_armor": pgettext_lazy("editor", "physical armor"),
    "mystic_armor": pgettext_lazy("editor", "mystic armor"),
    "none": pgettext_lazy("editor", "no armor"),
    "strain": _("no armor, and never wounding"),
}
_WHOM = {
    "target": pgettext_lazy("editor", "the target"),
    "user": pgettext_lazy("editor", "the user"),
    "allies": pgettext_lazy("editor", "the user's allies"),
    "mount": _("the mount that the user rides"),
    "animals": _("the user's mounts and companions"),
    "rider": pgettext_lazy("editor", "the target's rider"),
}
_RANKS = Amount(per_rank=1)
_A_DIFFICULTY = (1, MAX_DIFFICULTY)


def _shown(text: StrOrPromise, labels: Mapping[Any, StrOrPromise] | None = None, **more: Any) -> Phrase:
    return Phrase(text, labels or {}, shown=True, **more)


def _is_used(known: Mapping[str, Any]) -> bool:
    """Nobody uses a condition: the GM imposes it."""
    return bool(known["kind"] != Kind.CONDITION)


def _is_a_spell(known: Mapping[str, Any]) -> bool:
    return bool(known["kind"] == Kind.SPELL)


def _what(text: StrOrPromise, usual: Options) -> Phrase:
    labels = {key: label for group in CHANGED.values() for key, label in group.items()}
    return _shown(text, labels, usual=usual, other=A_TEST)


_ONLY_IF = pgettext_lazy("editor", "only if {condition}")
_USES = Phrase(
    pgettext_lazy("editor", "{number} times a round"), hint=pgettext_lazy("editor", "0 is no limit.")
)
_LASTING: Line = {
    "on": Phrase(pgettext_lazy("editor", "on {whom}"), _WHOM, start="user"),
    "lasts": _shown(pgettext_lazy("editor", "for {duration}"), {None: _("as long as the ability lasts")}),
    "once": pgettext_lazy("editor", "for one roll only"),
    "kept": pgettext_lazy("editor", "while the user concentrates"),
    "secret": _("known only to the GM"),
    "until": Phrase(
        pgettext_lazy("editor", "until its bearer {event}"),
        {
            "hurt": pgettext_lazy("editor", "is hurt"),
            "wounded": pgettext_lazy("editor", "is wounded"),
            "attacked": pgettext_lazy("editor", "is attacked"),
            "attacks": pgettext_lazy("editor", "attacks"),
            "": pgettext_lazy("editor", "sees it run out"),
        },
        start="hurt",
    ),
}

_DEFINITION: tuple[Line, ...] = (
    {
        "trigger": Phrase(pgettext_lazy("editor", "It acts {trigger}"), _TRIGGERS, _is_used),
        "aim": Phrase(pgettext_lazy("editor", "aimed at {target}"), _AIMS, _is_used),
        "price": Phrase(
            pgettext_lazy("editor", "for {number} extra successes"),
            shown=lambda it: it["trigger"] in ("extra_success", "opening"),
        ),
        "when": _ONLY_IF,
        "targets": Phrase(pgettext_lazy("editor", "with up to {number} targets"), start=_RANKS),
        "uses": _USES,
        "group": _("never together with another of the group {group}"),
        "anytime": _("also out of turn, and while surprised"),
        "usually_on": _("left on until its user says otherwise"),
        "concentration": _("for as long as the user concentrates"),
        "secret": pgettext_lazy("editor", "unknown to the players"),
        "serves": Phrase(
            pgettext_lazy("editor", "for {whom}"),
            {
                "user": pgettext_lazy("editor", "the user"),
                "mount": pgettext_lazy("editor", "the user's mount"),
                "both": _("the user and the mount"),
            },
            start="both",
        ),
        "radius": Phrase(
            pgettext_lazy("editor", "within {radius} yards"), shown=lambda it: it["aim"] == "area"
        ),
        "divided": _("with its ranks divided among the user's animals"),
    },
    {
        "against": Phrase(pgettext_lazy("editor", "It is rolled against {difficulty}"), _AGAINST, _is_used),
        "difficulty": Phrase(
            pgettext_lazy("editor", "of at least {difficulty}"),
            shown=lambda it: it["against"] == "number",
            limits=_A_DIFFICULTY,
        ),
        "talent": Phrase(
            _("with the rank of the talent {talent}"), shown=lambda it: it["kind"] == Kind.KNACK
        ),
        "step_bonus": Phrase(
            pgettext_lazy("editor", "with {number} steps more"), start=1, limits=(-MAX_STEP, MAX_STEP)
        ),
        "guarded": _("adding the weapon's size or the shield's deflection"),
        "harder": Phrase(pgettext_lazy("editor", "made harder by {amount}"), start=1),
        "by_region": _("made harder by the astral region"),
        "highest": _("the highest among its targets"),
        "each_further": Phrase(_("{amount} harder for each further target"), start=1),
        "successes_needed": Phrase(
            pgettext_lazy("editor", "needing {number} successes"), start=2, limits=(1, 10)
        ),
        "one_more_when": _("needing one more success if {condition}"),
        "tags": Phrase(
            pgettext_lazy("editor", "counting as {tags}"),
            shown=lambda it: it["against"] == "physical_defense" and not _is_a_spell(it),
            usual=TAGS,
            other=pgettext_lazy("editor", "the tag"),
            noun="kind",
            hint=_("Only an attack or a spell can be dodged."),
        ),
        "counts_as": Phrase(_("also known as a test of {name}"), noun="name"),
        "unrolled": _("working with no roll at all"),
        "rated": _("with a creature's number for it as its rank"),
    },
    {
        "takes_action": Phrase(
            pgettext_lazy("editor", "It takes {action}"),
            {True: pgettext_lazy("editor", "the action"), False: pgettext_lazy("editor", "no action")},
            _is_used,
        ),
        "strain": Phrase(
            pgettext_lazy("editor", "and {strain} strain"), shown=_is_used, limits=(0, MAX_STEP)
        ),
        "threads": Phrase(
            pgettext_lazy("editor", "and {threads} threads"), shown=_is_a_spell, start=1, limits=(0, 20)
        ),
        "threads_each": pgettext_lazy("editor", "for each target"),
        "weaving_difficulty": Phrase(
            pgettext_lazy("editor", "woven against {difficulty}"), shown=_is_a_spell, limits=_A_DIFFICULTY
        ),
        "reattuning_difficulty": Phrase(
            pgettext_lazy("editor", "reattuned against {difficulty}"), shown=_is_a_spell, limits=_A_DIFFICULTY
        ),
        "blood_damage": Phrase(
            pgettext_lazy("editor", "and {number} blood damage"),
            shown=lambda it: it["kind"] == Kind.CHARM,
            start=1,
        ),
        "requires_karma": _("and a point of karma, with its die"),
        "karma": Phrase(_("and {karma} karma, with no die"), start=1),
        "free_when": pgettext_lazy("editor", "but no karma if {condition}"),
        "recovery_test": pgettext_lazy("editor", "and a recovery test"),
        "charged": pgettext_lazy("editor", "and its one charge"),
    },
    {"on_use": pgettext_lazy("editor", "Before the roll: {effects}")},
    {"effects": _shown(pgettext_lazy("editor", "What it does: {effects}"))},
    {"on_failure": pgettext_lazy("editor", "On a failure: {effects}")},
    {
        "lasts": _shown(
            pgettext_lazy("editor", "The ability lasts {duration}"),
            {None: pgettext_lazy("editor", "until it is ended")},
            hint=_("Rounds count after the present one, so 0 is this round."),
        )
    },
    {
        "amount": _shown(
            pgettext_lazy("editor", "Its own amount is {amount}"),
            hint=_("Damage and healing add this to the effect step."),
        ),
        "resisted": Phrase(_("its damage is reduced by {armor}"), _ARMORS, start="mystic_armor"),
        "has_effect_step": _("it has an effect step to roll"),
        "effect_attribute": Phrase(
            _("its effect step rests on {attribute}"),
            {None: pgettext_lazy("editor", "its own step"), **_ATTRIBUTES},
            start="willpower",
        ),
        "left": _("it leaves to the GM: {text}"),
        "for_followers": _("what is left concerns a mount, a companion or a spirit"),
        "source": Phrase(
            pgettext_lazy("editor", "its figures are {source}"),
            {
                "": pgettext_lazy("editor", "from the book"),
                "borrowed": pgettext_lazy("editor", "borrowed from another edition"),
                "recalled": pgettext_lazy("editor", "recalled"),
            },
        ),
    },
    {"extra_successes": Phrase(_("Each extra success buys one of: {purchases}"), noun="purchase")},
    {"buys": Phrase(_("It buys for the spell that it is put into: {purchases}"), noun="purchase")},
    {"extra_threads": Phrase(_("Each extra thread buys one of: {purchases}"), noun="purchase")},
)

SENTENCES: dict[type, tuple[Line, ...]] = {
    Definition: _DEFINITION,
    Extra: (
        {
            "buys": _shown(
                _ALONE,
                {
                    "duration": pgettext_lazy("editor", "a longer duration"),
                    "effect": pgettext_lazy("editor", "a higher effect step"),
                    "amount": pgettext_lazy("editor", "a greater amount"),
                    "targets": pgettext_lazy("editor", "more targets"),
                    "range": pgettext_lazy("editor", "more yards of range"),
                    "area": pgettext_lazy("editor", "more yards of area"),
                    "minutes": _("minutes in place of rounds"),
                    "successes": pgettext_lazy("editor", "more successes"),
                    "other": pgettext_lazy("editor", "something else"),
                },
                start="duration",
            ),
            "by": Phrase(pgettext_lazy("editor", "by {amount}"), shown=lambda it: it["buys"] != "minutes"),
            "what": Phrase(
                pgettext_lazy("editor", "namely {what}"),
                shown=lambda it: it["buys"] == "other",
                usual={"": {"": pgettext_lazy("editor", "whatever it changes")}, **CHANGED},
                other=pgettext_lazy("editor", "in words"),
            ),
        },
    ),
    ops.Modify: (
        {
            "what": _what(_ALONE, CHANGED),
            "how": _shown(
                _ALONE,
                {
                    "add": pgettext_lazy("editor", "by"),
                    "result": pgettext_lazy("editor", "in the result, by"),
                    "successes": pgettext_lazy("editor", "in successes, by"),
                    "replace": pgettext_lazy("editor", "to"),
                    "halve": pgettext_lazy("editor", "to half"),
                },
            ),
            "amount": Phrase(
                _ALONE,
                {None: pgettext_lazy("editor", "the ability's own amount")},
                lambda it: it["how"] != "halve",
                start=-1,
            ),
            **_LASTING,
            "when": _ONLY_IF,
            "versus": Phrase(
                pgettext_lazy("editor", "only against {whom}"),
                {
                    True: pgettext_lazy("editor", "the target"),
                    "user": pgettext_lazy("editor", "the user"),
                    "others": pgettext_lazy("editor", "all but the user"),
                    False: pgettext_lazy("editor", "anyone"),
                },
                start=True,
            ),
            "strain": Phrase(pgettext_lazy("editor", "at {strain} strain a roll"), start=1),
            "stacks": _("adding up when it is used again"),
            "per_lead": _("for each success of a lead in initiative"),
            "on_top_of": Phrase(
                _("on top of the bearer's {attribute} step"),
                {None: pgettext_lazy("editor", "no"), **_ATTRIBUTES},
                start="dexterity",
            ),
        },
    ),
    ops.AddDie: (
        {
            "step": _shown(pgettext_lazy("editor", "of step {step}"), start=4),
            "karma": Phrase(
                _("or karma dice, up to {karma}"),
                {None: pgettext_lazy("editor", "none")},
                start=_RANKS,
                hint=_("With step 0."),
            ),
            "what": _what(pgettext_lazy("editor", "to {what}"), {word("Rolls"): ROLLS}),
            **_LASTING,
            "when": _ONLY_IF,
        },
    ),
    ops.AllowKarma: (
        {
            "what": _what(pgettext_lazy("editor", "on {what}"), {word("Rolls"): ROLLS}),
            **_LASTING,
            "when": _ONLY_IF,
        },
    ),
    ops.Condition: (
        {
            "state": _shown(
                pgettext_lazy("editor", "the target {state}"),
                usual={"": {"": pgettext_lazy("editor", "marked with its name"), **_STATES}},
            ),
            **_LASTING,
            "for_the_user": _("only for the user's abilities, and with no penalty"),
        },
    ),
    ops.SetDifficulty: ({"amount": _shown(pgettext_lazy("editor", "of {amount}")), **_LASTING},),
    ops.Repeat: (
        {
            "every": _shown(
                pgettext_lazy("editor", "every {interval}"), {None: pgettext_lazy("editor", "round")}
            ),
            "times": Phrase(
                pgettext_lazy("editor", "{number} times"),
                shown=lambda it: it["every"] is not None,
                hint=_("0 is for as long as it lasts."),
            ),
            "after": Phrase(
                pgettext_lazy("editor", "the first time after {wait}"),
                {None: pgettext_lazy("editor", "the usual wait")},
                start=Duration(1),
            ),
            "grows": Phrase(_("with {number} more damage steps each time"), start=1),
            **_LASTING,
        },
        {"effects": pgettext_lazy("editor", "Each time: {effects}")},
    ),
    ops.Grant: (
        {
            "trigger": _shown(pgettext_lazy("editor", "that acts {trigger}"), _TRIGGERS),
            "aim": _shown(pgettext_lazy("editor", "aimed at {target}"), _AIMS),
            "step": _shown(
                pgettext_lazy("editor", "rolling {step}"),
                {
                    "none": pgettext_lazy("editor", "nothing"),
                    "own": pgettext_lazy("editor", "this ability's step"),
                    "effect": pgettext_lazy("editor", "its effect step"),
                },
            ),
            "against": Phrase(
                pgettext_lazy("editor", "against {difficulty}"), _AGAINST, lambda it: it["step"] != "none"
            ),
            **_LASTING,
            "when": _ONLY_IF,
            "uses": _USES,
            "strain": Phrase(pgettext_lazy("editor", "at {strain} strain a use"), start=1),
            "takes_action": pgettext_lazy("editor", "taking the action"),
            "harder": Phrase(pgettext_lazy("editor", "made harder by {amount}"), start=1),
            "highest": _("against the highest among its targets"),
        },
        {"effects": pgettext_lazy("editor", "Which does: {effects}")},
    ),
    ops.Substitute: (
        {
            "what": _shown(
                pgettext_lazy("editor", "to {what}"),
                ROLLS | {"weaving": pgettext_lazy("editor", "thread weaving")} | _ATTRIBUTES,
                start="attack",
            ),
            "weapons": _ONLY_IF,
            "whole": _("in place of the weapon's share too"),
        },
    ),
    ops.Damage: (
        {
            "step": _shown(
                pgettext_lazy("editor", "of step {step}"),
                {None: pgettext_lazy("editor", "the ability's effect step")},
            ),
            "resisted": _shown(
                pgettext_lazy("editor", "reduced by {armor}"), _ARMORS, start="physical_armor"
            ),
            "points": Phrase(
                pgettext_lazy("editor", "unrolled, {points} points"),
                {
                    None: pgettext_lazy("editor", "no fixed"),
                    "threshold": pgettext_lazy("editor", "a wound threshold's"),
                    "death": pgettext_lazy("editor", "a death rating's"),
                    "taken": pgettext_lazy("editor", "the blow's"),
                },
                start=1,
            ),
            "wounds": Phrase(
                pgettext_lazy("editor", "with exactly {wounds} wounds"),
                {None: pgettext_lazy("editor", "the usual")},
                start=1,
            ),
            "on": Phrase(pgettext_lazy("editor", "to {whom}"), _WHOM, start="user"),
        },
    ),
    ops.Heal: (
        {
            "by": _shown(
                _ALONE,
                {
                    "effect": _("a roll of the effect step"),
                    "result": pgettext_lazy("editor", "the result"),
                    "recovery": pgettext_lazy("editor", "the result, less wounds"),
                    "margin": _("the result, less the difficulty"),
                },
            ),
            "wounds": Phrase(pgettext_lazy("editor", "or instead close {wounds} wounds"), start=1),
            "moves": Phrase(
                pgettext_lazy("editor", "moving the damage {where}"),
                {
                    "to_user": pgettext_lazy("editor", "to the user"),
                    "to_target": pgettext_lazy("editor", "to the target"),
                    "": pgettext_lazy("editor", "nowhere"),
                },
                start="to_user",
            ),
            "can_wound": pgettext_lazy("editor", "where it can wound"),
        },
    ),
    ops.Feed: (
        {
            "amount": _shown(pgettext_lazy("editor", "of {amount}")),
            "drains": pgettext_lazy("editor", "which the target loses"),
        },
    ),
    ops.Ease: (
        {
            "by": _shown(
                pgettext_lazy("editor", "by {amount}"),
                hint=_("Below 0, it grows. After a passed test, it counts for each success."),
            )
        },
    ),
    ops.Recover: (
        {
            "bonus": _shown(pgettext_lazy("editor", "with {number} steps more")),
            "costs": _shown(
                pgettext_lazy("editor", "which {cost}"),
                {
                    "test": pgettext_lazy("editor", "uses one up"),
                    "if_any": _("uses one up, if any is left"),
                    "nothing": pgettext_lazy("editor", "is free"),
                },
            ),
            "alone": pgettext_lazy("editor", "rolling only those steps"),
        },
    ),
    ops.Test: (
        {
            "roll": _shown(
                pgettext_lazy("editor", "of {attribute}"),
                {None: pgettext_lazy("editor", "knockdown"), **_ATTRIBUTES},
                start="willpower",
            ),
            "against": _shown(
                pgettext_lazy("editor", "against {difficulty}"),
                {
                    "step": pgettext_lazy("editor", "the ability's step"),
                    "effect_step": pgettext_lazy("editor", "its effect step"),
                    "result": pgettext_lazy("editor", "its result"),
                    "damage": pgettext_lazy("editor", "the damage"),
                    "over_threshold": _("the damage over the wound threshold"),
                    "value_step": _("the step of its result, read as a value"),
                    "toughness": pgettext_lazy("editor", "the target's Toughness step"),
                    "wound": _("what a wound calls for"),
                    "number": pgettext_lazy("editor", "a fixed difficulty"),
                },
            ),
            "harder": Phrase(
                pgettext_lazy("editor", "plus {amount}"), shown=lambda it: it["against"] == "number", start=1
            ),
            "on": Phrase(pgettext_lazy("editor", "made by {whom}"), _WHOM, start="user"),
        },
        {"on_success": pgettext_lazy("editor", "If it succeeds: {effects}")},
        {
            "on_failure": Phrase(
                pgettext_lazy("editor", "If it fails: {effects}"), shown=lambda it: it["roll"] is not None
            )
        },
    ),
    ops.EffectTest: (
        {"against": _shown(pgettext_lazy("editor", "against {difficulty}"), _AGAINST)},
        {"effects": pgettext_lazy("editor", "With that roll: {effects}")},
    ),
    ops.If: (
        {
            "successes_needed": _shown(_("it has {number} or more successes"), start=2),
            "when": pgettext_lazy("editor", "and {condition}"),
            "penalty_reaches": Phrase(
                _("and its penalty has piled up to {number} times the Toughness step"), start=1
            ),
        },
        {"effects": _shown(pgettext_lazy("editor", "Then: {effects}"))},
        {"otherwise": pgettext_lazy("editor", "Otherwise: {effects}")},
    ),
    ops.Choose: ({"options": Phrase(pgettext_lazy("editor", "one of: {options}"), noun="option")},),
    ops.Alternative: (
        {"name": pgettext_lazy("editor", "The option {name}")},
        {"effects": pgettext_lazy("editor", "Which does: {effects}")},
    ),
    ops.End: (
        {
            "what": _shown(
                _ALONE,
                {
                    "subject": _("the effect that it is aimed at"),
                    "itself": pgettext_lazy("editor", "itself"),
                    "tagged": _("the target's effects of one kind"),
                    "knocked_down": pgettext_lazy("editor", "being knocked down"),
                    "concentration": pgettext_lazy("editor", "the target's concentration"),
                    "threads": pgettext_lazy("editor", "the target's woven threads"),
                },
            ),
            "tag": Phrase(
                pgettext_lazy("editor", "namely {tag}"),
                shown=lambda it: it["what"] == "tagged",
                usual={"": {"": pgettext_lazy("editor", "no kind")}, **TAGS},
                other=pgettext_lazy("editor", "the tag"),
            ),
        },
    ),
    ops.Cancel: (
        {
            "points": Phrase(
                _("only by taking {points} off the damage"),
                {None: pgettext_lazy("editor", "all")},
                start=_RANKS,
            ),
            "dice": Phrase(
                _("only by turning {dice} dice to 1"),
                {None: pgettext_lazy("editor", "no")},
                start=Amount(per_success=1),
            ),
        },
    ),
    ops.ExtraAttack: (
        {
            "step": _shown(
                pgettext_lazy("editor", "with {step}"),
                {
                    "own": pgettext_lazy("editor", "this ability's step"),
                    "usual": pgettext_lazy("editor", "the usual step"),
                    "same_total": pgettext_lazy("editor", "the same result"),
                },
            ),
            "weapons": pgettext_lazy("editor", "with a weapon if {condition}"),
            "against": Phrase(
                pgettext_lazy("editor", "against {difficulty}"), _AGAINST, start="spell_defense"
            ),
            "when": _ONLY_IF,
            "after": _("after a deed this round where {condition}"),
            "same": Phrase(
                pgettext_lazy("editor", "sharing with that deed {what}"),
                {
                    "weapon": pgettext_lazy("editor", "the weapon"),
                    "target": pgettext_lazy("editor", "the target"),
                    "other_weapon": pgettext_lazy("editor", "no weapon"),
                    "": pgettext_lazy("editor", "nothing"),
                },
                start="weapon",
            ),
            "out_of_turn": pgettext_lazy("editor", "even out of turn"),
            "alone": _("with no other extra attack in that round"),
            "successes_needed": Phrase(pgettext_lazy("editor", "needing {number} successes"), start=2),
            "series": Phrase(
                _("in a series of up to {number}"), {None: pgettext_lazy("editor", "one")}, start=_RANKS
            ),
            "damage": Phrase(pgettext_lazy("editor", "with {number} more damage steps"), start=1),
            "harmless": pgettext_lazy("editor", "dealing no damage"),
        },
        {"on_use": pgettext_lazy("editor", "Before the attack: {effects}")},
        {"effects": pgettext_lazy("editor", "On a hit: {effects}")},
    ),
    ops.Note: (
        {
            "text": Phrase(
                _ALONE, hint=_("{result}, {successes}, {rank} and {amount} stand for those numbers.")
            ),
            "amount": Phrase(pgettext_lazy("editor", "where the amount is {amount}"), start=_RANKS),
        },
    ),
    ops.Summon: (
        {
            "most": _shown(_("of a Strength Rating up to {number}")),
            "lasts": _shown(
                pgettext_lazy("editor", "for {duration}"), {None: _("as long as the ability lasts")}
            ),
            "creature": Phrase(
                pgettext_lazy("editor", "always the one named {creature}"), hint=_("As the bestiary has it.")
            ),
            "services": Phrase(
                pgettext_lazy("editor", "owing {services} services"),
                start=1,
                hint=pgettext_lazy("editor", "0 counts none."),
            ),
            "ritual": _("but not during a fight"),
        },
    ),
    ops.Bargain: ({"services": _shown(pgettext_lazy("editor", "{services} in all"))},),
    ops.Banish: ({},),
    ops.Provide: (
        {
            "what": _shown(
                _ALONE,
                {
                    "matrix": pgettext_lazy("editor", "a spell matrix"),
                    "shared_matrix": pgettext_lazy("editor", "a shared matrix"),
                    "durability": pgettext_lazy("editor", "Durability"),
                    "ritual": pgettext_lazy("editor", "the karma ritual"),
                },
                start="matrix",
            )
        },
    ),
    ops.Handler: (
        {
            "name": _shown(
                _ALONE,
                {
                    "forge": pgettext_lazy("editor", "improve a weapon's damage"),
                    "forge_physical": _("improve a piece's Physical Armor"),
                    "forge_mystic": _("improve a piece's Mystic Armor"),
                    "small_favor": pgettext_lazy("editor", "ask a small favor"),
                    "large_favor": pgettext_lazy("editor", "ask a large favor"),
                    "learn_spell": _("add a spell to the grimoire"),
                    "learn_script": pgettext_lazy("editor", "learn a script"),
                    "warp": _("expose the target to raw magic"),
                    "tighten": _("make an effect harder to dispel, by the ability's own amount"),
                    "weave": pgettext_lazy("editor", "weave a thread"),
                    "attune": pgettext_lazy("editor", "attune a matrix"),
                },
                start="forge",
            )
        },
    ),
}
