"""Finding what an action names: the ability, what is put into it, and whom it is aimed at."""

from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.log.messages import worded
from characters.actors.actor import Actor
from combat.encounters.spirits import called
from combat.encounters.state import EncounterState
from combat.encounters.targets import find_all, find_thing
from rules.abilities.ability import Ability
from rules.abilities.operations import Damage, Heal
from rules.abilities.schema import AT_SEVERAL, AT_THINGS, FREE_ROLL, Aim, Trigger
from rules.abilities.terms import Kind, Wielding
from rules.actors.state import fits
from rules.messages import msg
from rules.resolution import legality
from rules.resolution.attempts import Attempt, Casting, Target

CLOSE, SHORT = "close", "short"


def ability_named(state: EncounterState, user: Actor, wanted: str) -> Ability:
    attacks = [ability for ability in user.profile.abilities if ability.kind is Kind.ATTACK]
    if found := state[user].able.named(wanted) if wanted else attacks:
        return found[0]
    if wanted:
        raise Refused(
            _("%(name)s has no “%(ability)s”.") % {"name": state.name(user), "ability": wanted}, "ability"
        )
    raise Refused(_("%(name)s has no attack.") % {"name": state.name(user)}, "ability")


def attack_through(state: EncounterState, user: Actor, talent: Ability, target: str) -> Ability | None:
    """A talent that gives an attack, or is put into one, stands for the first such attack that is open."""
    attacks = [ability for ability in user.profile.abilities if ability.kind is Kind.ATTACK]
    if talent.definition.trigger is Trigger.ROLL:
        return next((attack for attack in attacks if fits(talent, attack)), None)
    granted = [attack for attack in attacks if attack.granted and attack.key.startswith(talent.key)]
    is_open = (one for one in granted if not legality.why_not_ready(state.for_rules, user.id, one, target))
    return next(is_open, granted[0] if granted else None)


def roll_alone(ability: Ability, *, effect: bool) -> Ability:
    if not (ability.effect_step if effect else ability.step):
        raise Refused(
            _("%(ability)s has no such step to roll.") % {"ability": worded(ability.called)}, "ability"
        )
    if not effect:
        return ability.bare()
    label = (
        msg("{ability} damage", ability=ability.called)
        if ability.resisted
        else msg("{ability} effect", ability=ability.called)
    )
    if not (ability.resisted or Heal() in ability.definition.effects):
        roll = Ability(ability.key, str(label), Kind.BASIC, step=ability.effect_step, label=label)
        return replace(
            roll,
            tags=("effect",) * bool(ability.spell),
            karma=ability.effect_karma,
            strain=ability.effect_strain,
        )
    lands = Damage(ability.resisted) if ability.resisted else Heal()
    definition = replace(FREE_ROLL, aim=Aim.FOE, effects=(lands,))
    return replace(
        ability,
        name=str(label),
        label=label,
        kind=Kind.BASIC,
        definition=definition,
        step=None,
        strain=0,
        spell="",
        granted=None,
    )


def at_range(act: Act, user: Actor, attack: Ability, band: str) -> tuple[Ability, tuple[Ability, ...]]:
    """A stat block doesn't say which attacks are shot, so a range makes one so."""
    bands = {"": (), CLOSE: (), SHORT: (), **{one.key: (one,) for one in act.rules.ranges}}
    band = band.casefold()
    if attack.kind is not Kind.ATTACK:  # A phone sends its range along with whatever is rolled.
        return attack, ()
    if band not in bands:
        known = _(" or ").join(key for key in bands if key not in ("", CLOSE))
        raise Refused(_("Under these rules, a range is %(ranges)s.") % {"ranges": known}, "range")
    if not user.character and band not in ("", CLOSE):
        attack = replace(attack, gear=(attack.gear[0], *Wielding.MISSILE.tags))
    return attack, bands[band]


def cast_from(act: Act, user: Actor, ability: Ability, wanted: Casting) -> Casting:
    """A phone sends it along with whatever is rolled."""
    if not (ability.spell and user.profile.needs_matrices) or ability.definition.handled_by("attune"):
        return Casting.MATRIX
    if wanted is not Casting.MATRIX and not act.rules.strict_casting:
        raise Refused(_("Under these rules, a spell is cast from a matrix."), "casting")
    return wanted


def boosts_named(user: Actor, ability: Ability, names: list[str]) -> tuple[Ability, ...]:
    """A phone sends them along with whatever is rolled, so only an attack refuses one that doesn't fit."""
    boosts: dict[str, Ability] = {}
    for name in filter(None, names) if ability.is_deed else ():
        # A charm that can go into either roll is named alone for the first.
        named = (one for one in user.profile.named(name) if one.definition.trigger is Trigger.ROLL)
        boost = next((one for one in named if fits(one, ability)), None)
        if not boost and ability.kind is Kind.ATTACK:
            raise Refused(
                _("“%(boost)s” is no talent or charm of theirs that adds to this attack.") % {"boost": name},
                "boost",
            )
        if boost and boosts.setdefault(boost.rival_key, boost) is not boost:
            rival = boosts[boost.rival_key]
            raise Refused(
                _("Choose %(one)s or %(other)s, not both.")
                % {"one": worded(rival.called), "other": worded(boost.called)},
                "boost",
            )
    return tuple(boosts.values())


def aimed(
    act: Act,
    state: EncounterState,
    attempt: Attempt,
    target_ids: list[UUID],
    subject: str,
    rating: int | None = None,
) -> Attempt:
    """With no target, a spell or talent is aimed at someone whom the GM has only described."""
    definition, who = attempt.ability.definition, attempt.actor
    targets = find_all(act, state, target_ids, needed=not who)
    if who and definition.aim is Aim.SPIRIT:
        return replace(attempt, targets=(called(act, state, attempt, subject, rating),))
    if who and definition.aim in AT_THINGS:
        thing = find_thing(state, act.seat, state.actors[who], attempt.ability, subject, targets)
        return replace(attempt, targets=(thing,))
    if who and definition.aim is Aim.SELF:
        return replace(attempt, targets=(Target(who),))
    if who and definition.aim is Aim.FOES and not act.seat.is_gm:
        return replace(attempt, targets=())
    for target in targets:
        if state.encounter and not state.is_fighting(target):
            act.against_the_rules(msg("{name} is not in the fight.", name=state.name_for(act.seat, target)))
    ids = tuple(target.id for target in targets)
    most = len(ids) if definition.aim in AT_SEVERAL else attempt.ability.most_targets
    extras = (*definition.extra_successes, *(() if act.seat.is_gm else definition.extra_threads))
    if any(extra.buys == "targets" for extra in extras):
        return replace(attempt, targets=tuple(map(Target, ids[:most])), further=ids[most:])
    if who and len(targets) > most and not act.seat.is_gm:
        words = ngettext(
            "Only the GM can put one roll on several targets.",
            "It reaches %(count)d targets at most.",
            most,
        )
        raise Refused(words % {"count": most}, "target")
    return replace(attempt, targets=tuple(map(Target, ids)))
