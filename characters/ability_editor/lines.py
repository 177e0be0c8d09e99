"""Each struct of the vocabulary as lines of phrases, one for each of its fields.

A bare string is a phrase that is folded away until it is added.
"""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.ability_editor.phrases import Phrase
from characters.ability_editor.pieces import Options
from characters.ability_editor.words import (
    A_TEST,
    AGAINST,
    AIMS,
    ARMORS,
    ATTRIBUTES,
    CHANGED,
    ROLLS,
    STATES,
    TAGS,
    TRIGGERS,
    WHOM,
)
from rules.abilities import operations as ops
from rules.abilities.amounts import Amount, Duration
from rules.abilities.schema import Definition, Extra
from rules.abilities.terms import Kind
from rules.limits import MAX_DIFFICULTY, MAX_STEP
from rules.messages import word

Line = Mapping[str, Phrase | StrOrPromise]
_ALONE = "{value}"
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
    "on": Phrase(pgettext_lazy("editor", "on {whom}"), WHOM, start="user"),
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
        "trigger": Phrase(pgettext_lazy("editor", "It acts {trigger}"), TRIGGERS, _is_used),
        "aim": Phrase(pgettext_lazy("editor", "aimed at {target}"), AIMS, _is_used),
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
        "against": Phrase(pgettext_lazy("editor", "It is rolled against {difficulty}"), AGAINST, _is_used),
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
        "resisted": Phrase(_("its damage is reduced by {armor}"), ARMORS, start="mystic_armor"),
        "has_effect_step": _("it has an effect step to roll"),
        "effect_attribute": Phrase(
            _("its effect step rests on {attribute}"),
            {None: pgettext_lazy("editor", "its own step"), **ATTRIBUTES},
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
                {None: pgettext_lazy("editor", "no"), **ATTRIBUTES},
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
                usual={"": {"": pgettext_lazy("editor", "marked with its name"), **STATES}},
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
            "trigger": _shown(pgettext_lazy("editor", "that acts {trigger}"), TRIGGERS),
            "aim": _shown(pgettext_lazy("editor", "aimed at {target}"), AIMS),
            "step": _shown(
                pgettext_lazy("editor", "rolling {step}"),
                {
                    "none": pgettext_lazy("editor", "nothing"),
                    "own": pgettext_lazy("editor", "this ability's step"),
                    "effect": pgettext_lazy("editor", "its effect step"),
                },
            ),
            "against": Phrase(
                pgettext_lazy("editor", "against {difficulty}"), AGAINST, lambda it: it["step"] != "none"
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
                ROLLS | {"weaving": pgettext_lazy("editor", "thread weaving")} | ATTRIBUTES,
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
            "resisted": _shown(pgettext_lazy("editor", "reduced by {armor}"), ARMORS, start="physical_armor"),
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
            "on": Phrase(pgettext_lazy("editor", "to {whom}"), WHOM, start="user"),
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
                {None: pgettext_lazy("editor", "knockdown"), **ATTRIBUTES},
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
            "on": Phrase(pgettext_lazy("editor", "made by {whom}"), WHOM, start="user"),
        },
        {"on_success": pgettext_lazy("editor", "If it succeeds: {effects}")},
        {
            "on_failure": Phrase(
                pgettext_lazy("editor", "If it fails: {effects}"), shown=lambda it: it["roll"] is not None
            )
        },
    ),
    ops.EffectTest: (
        {"against": _shown(pgettext_lazy("editor", "against {difficulty}"), AGAINST)},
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
                pgettext_lazy("editor", "against {difficulty}"), AGAINST, start="spell_defense"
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
