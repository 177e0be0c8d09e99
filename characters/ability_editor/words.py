"""The vocabulary in a GM's words. Each struct is lines of phrases, one for each of its fields.

A bare string is a phrase that is folded away until it is added.
"""

from collections.abc import Mapping
from typing import Any

from characters.ability_editor.phrases import Phrase
from rules.abilities import conditions
from rules.abilities import operations as ops
from rules.abilities.amounts import Amount, Duration
from rules.abilities.part_summary import COUNTS
from rules.abilities.schema import Definition, Extra
from rules.abilities.terms import Kind, Stat
from rules.actors.attributes import Attribute
from rules.limits import MAX_DIFFICULTY, MAX_STEP

Line = Mapping[str, Phrase | str]

VERBS = {
    "Usual": {
        "modify": "change",
        "damage": "deal damage",
        "heal": "heal",
        "condition": "give a condition to",
        "test": "call for a test",
        "note": "say",
    },
    "With effects inside": {
        "if": "if",
        "choose": "let the user choose",
        "repeat": "repeat",
        "grant": "grant an ability",
        "effect_test": "roll the effect step",
        "attack": "give an attack",
    },
    "Rarer": {
        "die": "add a die",
        "karma": "allow karma",
        "substitute": "lend its step",
        "recover": "give a recovery test",
        "feed": "gain karma",
        "ease": "ease its own penalty",
        "cancel": "cancel what it answers",
        "end": "end",
        "difficulty": "set a difficulty for others",
        "summon": "summon a spirit",
        "bargain": "win a spirit's services",
        "banish": "banish a spirit",
        "provide": "serve as",
        "handler": "do something special",
    },
}
TERMS: dict[type, dict[str, str]] = {
    Amount: {
        "base": "flat",
        "per_rank": "for each rank",
        "per_success": "for each success",
        "per_circle": "for each circle",
        "result": "the result",
        "margin": "the margin of the result",
        "effect_step": "the effect step",
        "at_most_rank": "at most the rank",
        "negative": "taken as a penalty",
    },
    Duration: {
        "base": "flat",
        "per_rank": "for each rank",
        "per_success": "for each success",
        "result": "as many as the result",
        "margin": "as many as the result's margin",
        "or_while_wounded": "while its wound is open",
    },
}
UNITS = {unit: unit for unit in ("rounds", "minutes", "hours", "days", "weeks", "months")}

_STATES = {tag: str(label) for tag, label in conditions.STATES.items()}
_OF_A_DEED = {tag: str(label) for tag, label in conditions.TAGS.items() if conditions.is_of_the_attempt(tag)}
_OTHER_TAGS = {t: str(label) for t, label in conditions.TAGS.items() if t not in _STATES | _OF_A_DEED}
TAGS = {"What is done": _OF_A_DEED, "How things stand": _OTHER_TAGS, "Someone's state": _STATES}

A_TEST = "the test named"
ROLLS = {
    "tests": "tests",
    "all": "all rolls",
    "actions": "action tests",
    "talents": "talents' tests",
    "attack": "attack tests",
    "damage": "damage rolls",
    "casting": "casting tests",
    "effect": "effect rolls",
    "initiative": "initiative",
    "knockdown": "knockdown tests",
    "recovery": "recovery tests",
    "attackers": "attackers' tests",
}
_STATS = {stat.value: stat.label for stat in Stat}
_COUNTS = {str(key): str(label) for key, label in COUNTS.items()}
CHANGED = {"Rolls": ROLLS, "Figures": _STATS, "Counts": _COUNTS}

_ATTRIBUTES = {attribute.value: attribute.title() for attribute in Attribute}
_TRIGGERS = {
    "turn": "on the user's turn",
    "always": "always",
    "declared": "if declared before initiative",
    "roll": "when put into a roll",
    "hit": "when the user is hit",
    "damaged": "as damage lands on the user",
    "struck": "on whoever lands a blow",
    "acts": "when the user attacks or casts at a foe",
    "hits": "when the user's attack hits",
    "harms": "when the user's attack does harm",
    "dying": "at the death rating",
    "foe_tests": "when a foe makes a test",
    "extra_success": "when bought with extra successes",
    "opening": "when a foe buys it with extra successes",
    "situation": "while the GM has it switched on",
}
_AIMS = {
    "self": "the user",
    "foe": "a foe",
    "ally": "an ally",
    "anyone": "anyone",
    "area": "whoever is in an area",
    "adjacent": "whoever is adjacent",
    "foes": "all foes in sight",
    "weapon": "a weapon",
    "melee_weapon": "a melee weapon",
    "armor": "a piece of armor",
    "effect": "a running effect",
    "matrix": "a matrix",
    "spell": "a spell to learn",
    "script": "a script to learn",
    "spirit": "a spirit to summon",
}
_AGAINST = {
    "nothing": "nothing",
    **_STATS,
    "number": "a fixed difficulty",
    "gm": "a difficulty that the GM sets",
    "trigger": "the result that it answers",
    **{key: f"the target's {label} step" for key, label in _ATTRIBUTES.items()},
    "weapon_damage": "the weapon's damage step",
    "weapon_spell_defense": "the weapon's Spell Defense",
    "effect_rank": "the rank of the effect's magic",
    "weaving": "the target's thread weaving step",
    "summoned": "the Spell Defense of the spirit to summon",
    "forged": "what has been forged so far",
    "armor_ratings": "the piece's two ratings together",
}
_ARMORS = {
    None: "the ability's usual armor",
    "physical_armor": "physical armor",
    "mystic_armor": "mystic armor",
    "none": "no armor",
    "strain": "no armor, and never wounding",
}
_WHOM = {
    "target": "the target",
    "user": "the user",
    "allies": "the user's allies",
    "mount": "the mount that the user rides",
    "animals": "the user's mounts and companions",
    "rider": "the target's rider",
}
_RANKS = Amount(per_rank=1)
_A_DIFFICULTY = (1, MAX_DIFFICULTY)


def _shown(text: str, labels: Mapping[Any, str] | None = None, **more: Any) -> Phrase:
    return Phrase(text, labels or {}, shown=True, **more)


def _is_used(known: Mapping[str, Any]) -> bool:
    """Nobody uses a condition: the GM imposes it."""
    return bool(known["kind"] != Kind.CONDITION)


def _is_a_spell(known: Mapping[str, Any]) -> bool:
    return bool(known["kind"] == Kind.SPELL)


def _what(text: str, usual: Mapping[str, Mapping[str, str]]) -> Phrase:
    labels = {key: label for group in CHANGED.values() for key, label in group.items()}
    return _shown(text, labels, usual=usual, other=A_TEST)


_ONLY_IF = "only if {}"
_USES = Phrase("{} times a round", hint="0 is no limit.")
_LASTING: Line = {
    "on": Phrase("on {}", _WHOM, start="user"),
    "lasts": _shown("for {}", {None: "as long as the ability lasts"}),
    "once": "for one roll only",
    "kept": "while the user concentrates",
    "secret": "known only to the GM",
    "until": Phrase(
        "until its bearer {}",
        {
            "hurt": "is hurt",
            "wounded": "is wounded",
            "attacked": "is attacked",
            "attacks": "attacks",
            "": "sees it run out",
        },
        start="hurt",
    ),
}

_DEFINITION: tuple[Line, ...] = (
    {
        "trigger": Phrase("It acts {}", _TRIGGERS, _is_used),
        "aim": Phrase("aimed at {}", _AIMS, _is_used),
        "price": Phrase(
            "for {} extra successes", shown=lambda it: it["trigger"] in ("extra_success", "opening")
        ),
        "when": _ONLY_IF,
        "targets": Phrase("with up to {} targets", start=_RANKS),
        "uses": _USES,
        "group": "never together with another of the group {}",
        "anytime": "also out of turn, and while surprised",
        "usually_on": "left on until its user says otherwise",
        "concentration": "for as long as the user concentrates",
        "secret": "unknown to the players",
        "serves": Phrase(
            "for {}",
            {"user": "the user", "mount": "the user's mount", "both": "the user and the mount"},
            start="both",
        ),
        "radius": Phrase("within {} yards", shown=lambda it: it["aim"] == "area"),
        "divided": "with its ranks divided among the user's animals",
    },
    {
        "against": Phrase("It is rolled against {}", _AGAINST, _is_used),
        "difficulty": Phrase(
            "of at least {}", shown=lambda it: it["against"] == "number", limits=_A_DIFFICULTY
        ),
        "talent": Phrase("with the rank of the talent {}", shown=lambda it: it["kind"] == Kind.KNACK),
        "step_bonus": Phrase("with {} steps more", start=1, limits=(-MAX_STEP, MAX_STEP)),
        "guarded": "adding the weapon's size or the shield's deflection",
        "harder": Phrase("made harder by {}", start=1),
        "by_region": "made harder by the astral region",
        "highest": "the highest among its targets",
        "each_further": Phrase("{} harder for each further target", start=1),
        "successes_needed": Phrase("needing {} successes", start=2, limits=(1, 10)),
        "one_more_when": "needing one more success if {}",
        "tags": Phrase(
            "counting as {}",
            shown=lambda it: it["against"] == "physical_defense" and not _is_a_spell(it),
            usual=TAGS,
            other="the tag",
            noun="kind",
            hint="Only an attack or a spell can be dodged.",
        ),
        "counts_as": Phrase("also known as a test of {}", noun="name"),
        "unrolled": "working with no roll at all",
        "rated": "with a creature's number for it as its rank",
    },
    {
        "takes_action": Phrase("It takes {}", {True: "the action", False: "no action"}, _is_used),
        "strain": Phrase("and {} strain", shown=_is_used, limits=(0, MAX_STEP)),
        "threads": Phrase("and {} threads", shown=_is_a_spell, start=1, limits=(0, 20)),
        "threads_each": "for each target",
        "weaving_difficulty": Phrase("woven against {}", shown=_is_a_spell, limits=_A_DIFFICULTY),
        "reattuning_difficulty": Phrase("reattuned against {}", shown=_is_a_spell, limits=_A_DIFFICULTY),
        "blood_damage": Phrase("and {} blood damage", shown=lambda it: it["kind"] == Kind.CHARM, start=1),
        "requires_karma": "and a point of karma, with its die",
        "karma": Phrase("and {} karma, with no die", start=1),
        "free_when": "but no karma if {}",
        "recovery_test": "and a recovery test",
        "charged": "and its one charge",
    },
    {"on_use": "Before the roll: {}"},
    {"effects": _shown("What it does: {}")},
    {"on_failure": "On a failure: {}"},
    {
        "lasts": _shown(
            "The ability lasts {}",
            {None: "until it is ended"},
            hint="Rounds count after the present one, so 0 is this round.",
        )
    },
    {
        "amount": _shown("Its own amount is {}", hint="Damage and healing add this to the effect step."),
        "resisted": Phrase("its damage is reduced by {}", _ARMORS, start="mystic_armor"),
        "has_effect_step": "it has an effect step to roll",
        "effect_attribute": Phrase(
            "its effect step rests on {}", {None: "its own step", **_ATTRIBUTES}, start="willpower"
        ),
        "left": "it leaves to the GM: {}",
        "for_followers": "what is left concerns a mount, a companion or a spirit",
        "source": Phrase(
            "its figures are {}",
            {"": "from the book", "borrowed": "borrowed from another edition", "recalled": "recalled"},
        ),
    },
    {"extra_successes": Phrase("Each extra success buys one of: {}", noun="purchase")},
    {"buys": Phrase("It buys for the spell that it is put into: {}", noun="purchase")},
    {"extra_threads": Phrase("Each extra thread buys one of: {}", noun="purchase")},
)

SENTENCES: dict[type, tuple[Line, ...]] = {
    Definition: _DEFINITION,
    Extra: (
        {
            "buys": _shown(
                "{}",
                {
                    "duration": "a longer duration",
                    "effect": "a higher effect step",
                    "amount": "a greater amount",
                    "targets": "more targets",
                    "range": "more yards of range",
                    "area": "more yards of area",
                    "minutes": "minutes in place of rounds",
                    "successes": "more successes",
                    "other": "something else",
                },
                start="duration",
            ),
            "by": Phrase("by {}", shown=lambda it: it["buys"] != "minutes"),
            "what": Phrase(
                "namely {}",
                shown=lambda it: it["buys"] == "other",
                usual={"": {"": "whatever it changes"}, **CHANGED},
                other="in words",
            ),
        },
    ),
    ops.Modify: (
        {
            "what": _what("{}", CHANGED),
            "how": _shown(
                "{}",
                {
                    "add": "by",
                    "result": "in the result, by",
                    "successes": "in successes, by",
                    "replace": "to",
                    "halve": "to half",
                },
            ),
            "amount": Phrase(
                "{}", {None: "the ability's own amount"}, lambda it: it["how"] != "halve", start=-1
            ),
            **_LASTING,
            "when": _ONLY_IF,
            "versus": Phrase(
                "only against {}",
                {True: "the target", "user": "the user", "others": "all but the user", False: "anyone"},
                start=True,
            ),
            "strain": Phrase("at {} strain a roll", start=1),
            "stacks": "adding up when it is used again",
            "per_lead": "for each success of a lead in initiative",
            "on_top_of": Phrase(
                "on top of the bearer's {} step", {None: "no", **_ATTRIBUTES}, start="dexterity"
            ),
        },
    ),
    ops.AddDie: (
        {
            "step": _shown("of step {}", start=4),
            "karma": Phrase("or karma dice, up to {}", {None: "none"}, start=_RANKS, hint="With step 0."),
            "what": _what("to {}", {"Rolls": ROLLS}),
            **_LASTING,
            "when": _ONLY_IF,
        },
    ),
    ops.AllowKarma: ({"what": _what("on {}", {"Rolls": ROLLS}), **_LASTING, "when": _ONLY_IF},),
    ops.Condition: (
        {
            "state": _shown("the target {}", usual={"": {"": "marked with its name", **_STATES}}),
            **_LASTING,
            "for_the_user": "only for the user's abilities, and with no penalty",
        },
    ),
    ops.SetDifficulty: ({"amount": _shown("of {}"), **_LASTING},),
    ops.Repeat: (
        {
            "every": _shown("every {}", {None: "round"}),
            "times": Phrase(
                "{} times", shown=lambda it: it["every"] is not None, hint="0 is for as long as it lasts."
            ),
            "after": Phrase("the first time after {}", {None: "the usual wait"}, start=Duration(1)),
            "grows": Phrase("with {} more damage steps each time", start=1),
            **_LASTING,
        },
        {"effects": "Each time: {}"},
    ),
    ops.Grant: (
        {
            "trigger": _shown("that acts {}", _TRIGGERS),
            "aim": _shown("aimed at {}", _AIMS),
            "step": _shown(
                "rolling {}", {"none": "nothing", "own": "this ability's step", "effect": "its effect step"}
            ),
            "against": Phrase("against {}", _AGAINST, lambda it: it["step"] != "none"),
            **_LASTING,
            "when": _ONLY_IF,
            "uses": _USES,
            "strain": Phrase("at {} strain a use", start=1),
            "takes_action": "taking the action",
            "harder": Phrase("made harder by {}", start=1),
            "highest": "against the highest among its targets",
        },
        {"effects": "Which does: {}"},
    ),
    ops.Substitute: (
        {
            "what": _shown(
                "to {}",
                ROLLS | {"weaving": "thread weaving"} | _ATTRIBUTES,
                start="attack",
            ),
            "weapons": _ONLY_IF,
            "whole": "in place of the weapon's share too",
        },
    ),
    ops.Damage: (
        {
            "step": _shown("of step {}", {None: "the ability's effect step"}),
            "resisted": _shown("reduced by {}", _ARMORS, start="physical_armor"),
            "points": Phrase(
                "unrolled, {} points",
                {
                    None: "no fixed",
                    "threshold": "a wound threshold's",
                    "death": "a death rating's",
                    "taken": "the blow's",
                },
                start=1,
            ),
            "wounds": Phrase("with exactly {} wounds", {None: "the usual"}, start=1),
            "on": Phrase("to {}", _WHOM, start="user"),
        },
    ),
    ops.Heal: (
        {
            "by": _shown(
                "{}",
                {
                    "effect": "a roll of the effect step",
                    "result": "the result",
                    "recovery": "the result, less wounds",
                    "margin": "the result, less the difficulty",
                },
            ),
            "wounds": Phrase("or instead close {} wounds", start=1),
            "moves": Phrase(
                "moving the damage {}",
                {"to_user": "to the user", "to_target": "to the target", "": "nowhere"},
                start="to_user",
            ),
            "can_wound": "where it can wound",
        },
    ),
    ops.Feed: ({"amount": _shown("of {}"), "drains": "which the target loses"},),
    ops.Ease: (
        {"by": _shown("by {}", hint="Below 0, it grows. After a passed test, it counts for each success.")},
    ),
    ops.Recover: (
        {
            "bonus": _shown("with {} steps more"),
            "costs": _shown(
                "which {}",
                {"test": "uses one up", "if_any": "uses one up, if any is left", "nothing": "is free"},
            ),
            "alone": "rolling only those steps",
        },
    ),
    ops.Test: (
        {
            "roll": _shown("of {}", {None: "knockdown", **_ATTRIBUTES}, start="willpower"),
            "against": _shown(
                "against {}",
                {
                    "step": "the ability's step",
                    "effect_step": "its effect step",
                    "result": "its result",
                    "damage": "the damage",
                    "over_threshold": "the damage over the wound threshold",
                    "value_step": "the step of its result, read as a value",
                    "toughness": "the target's Toughness step",
                    "wound": "what a wound calls for",
                    "number": "a fixed difficulty",
                },
            ),
            "harder": Phrase("plus {}", shown=lambda it: it["against"] == "number", start=1),
            "on": Phrase("made by {}", _WHOM, start="user"),
        },
        {"on_success": "If it succeeds: {}"},
        {"on_failure": Phrase("If it fails: {}", shown=lambda it: it["roll"] is not None)},
    ),
    ops.EffectTest: ({"against": _shown("against {}", _AGAINST)}, {"effects": "With that roll: {}"}),
    ops.If: (
        {
            "successes_needed": _shown("it has {} or more successes", start=2),
            "when": "and {}",
            "penalty_reaches": Phrase("and its penalty has piled up to {} times the Toughness step", start=1),
        },
        {"effects": _shown("Then: {}")},
        {"otherwise": "Otherwise: {}"},
    ),
    ops.Choose: ({"options": Phrase("one of: {}", noun="option")},),
    ops.Alternative: ({"name": "The option {}"}, {"effects": "Which does: {}"}),
    ops.End: (
        {
            "what": _shown(
                "{}",
                {
                    "subject": "the effect that it is aimed at",
                    "itself": "itself",
                    "tagged": "the target's effects of one kind",
                    "knocked_down": "being knocked down",
                    "concentration": "the target's concentration",
                    "threads": "the target's woven threads",
                },
            ),
            "tag": Phrase(
                "namely {}",
                shown=lambda it: it["what"] == "tagged",
                usual={"": {"": "no kind"}, **TAGS},
                other="the tag",
            ),
        },
    ),
    ops.Cancel: (
        {
            "points": Phrase("only by taking {} off the damage", {None: "all"}, start=_RANKS),
            "dice": Phrase("only by turning {} dice to 1", {None: "no"}, start=Amount(per_success=1)),
        },
    ),
    ops.ExtraAttack: (
        {
            "step": _shown(
                "with {}",
                {"own": "this ability's step", "usual": "the usual step", "same_total": "the same result"},
            ),
            "weapons": "with a weapon if {}",
            "against": Phrase("against {}", _AGAINST, start="spell_defense"),
            "when": _ONLY_IF,
            "after": "after a deed this round where {}",
            "same": Phrase(
                "sharing with that deed {}",
                {"weapon": "the weapon", "target": "the target", "other_weapon": "no weapon", "": "nothing"},
                start="weapon",
            ),
            "out_of_turn": "even out of turn",
            "alone": "with no other extra attack in that round",
            "successes_needed": Phrase("needing {} successes", start=2),
            "series": Phrase("in a series of up to {}", {None: "one"}, start=_RANKS),
            "damage": Phrase("with {} more damage steps", start=1),
            "harmless": "dealing no damage",
        },
        {"on_use": "Before the attack: {}"},
        {"effects": "On a hit: {}"},
    ),
    ops.Note: (
        {
            "text": Phrase("{}", hint="{result}, {successes}, {rank} and {amount} stand for those numbers."),
            "amount": Phrase("where the amount is {}", start=_RANKS),
        },
    ),
    ops.Summon: (
        {
            "most": _shown("of a Strength Rating up to {}"),
            "lasts": _shown("for {}", {None: "as long as the ability lasts"}),
            "creature": Phrase("always the one named {}", hint="As the bestiary has it."),
            "services": Phrase("owing {} services", start=1, hint="0 counts none."),
            "ritual": "but not during a fight",
        },
    ),
    ops.Bargain: ({"services": _shown("{} in all")},),
    ops.Banish: ({},),
    ops.Provide: (
        {
            "what": _shown(
                "{}",
                {
                    "matrix": "a spell matrix",
                    "shared_matrix": "a shared matrix",
                    "durability": "Durability",
                    "ritual": "the karma ritual",
                },
                start="matrix",
            )
        },
    ),
    ops.Handler: (
        {
            "name": _shown(
                "{}",
                {
                    "forge": "improve a weapon's damage",
                    "forge_physical": "improve a piece's Physical Armor",
                    "forge_mystic": "improve a piece's Mystic Armor",
                    "small_favor": "ask a small favor",
                    "large_favor": "ask a large favor",
                    "learn_spell": "add a spell to the grimoire",
                    "learn_script": "learn a script",
                    "warp": "expose the target to raw magic",
                    "tighten": "make an effect harder to dispel, by the ability's own amount",
                    "weave": "weave a thread",
                    "attune": "attune a matrix",
                },
                start="forge",
            )
        },
    ),
}
