"""Getting on and off a mount, charging, setting against a charge, and falling from the saddle."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.ability import Ability
from rules.abilities.effects import Effect
from rules.abilities.operations import Condition, Damage, If, Note, Test
from rules.abilities.parts import Part, PartKind
from rules.abilities.schema import Definition
from rules.abilities.terms import Kind, Resisted, Scope, Wielding
from rules.actors.attributes import Attribute
from rules.actors.state import ActorState, Status
from rules.dice.modifiers import Modifier
from rules.messages import Message, msg, word
from rules.resolution import checks, tags
from rules.resolution.attempts import Attempt, Stage, Target, Task
from rules.resolution.durations import for_rounds
from rules.resolution.events import Affected, Ended, Event, Fell, Noted, Unseated
from rules.resolution.progress import Handling, Progress
from rules.resolution.state import State

FALL_STEP = 5
MOUNTED, CHARGING, BRACED = "mounted", "charging", "braced"
# A weapon has no length in the catalogue, and a stat block's has only its name.
_LANCE = re.compile(r"\blance|(?<!f)lanze", re.IGNORECASE)
_LONG = re.compile(rf"{_LANCE.pattern}|\bpike|\bpole|spear|speer|halberd|glaive|trident", re.IGNORECASE)
_NO_RIDERS = frozenset({"mount", "companion", "beast", "spirit"})
_FALL = Ability(
    "fall",
    word("A fall from the saddle"),
    Kind.CONDITION,
    Definition(tags=("falling",), resisted=Resisted.NONE),
    label=msg("A fall from the saddle"),
)
_STAYING_ON = Ability(
    "staying_on", word("The impact"), Kind.BASIC, Definition(tags=(CHARGING,)), label=msg("the impact")
)
_DROPS_IT = Note(word("The weapon is torn from the rider's hand"))


def mounts_for(state: State, who: str) -> list[str]:
    """One's own. The GM's creatures also ride any mount on their side that has no master."""
    rider = state.actors[who]
    if not state.ruleset.stances or rider.mount or _NO_RIDERS & rider.tags:
        return []
    return [
        other
        for other, mount in state.actors.items()
        if "mount" in mount.profile.tags
        and (mount.master == who or not (mount.master or rider.owner or mount.side != rider.side))
        and mount.is_beside(rider)
        and not state.rider_of(other)
    ]


def why_not_up(actor: ActorState) -> Message | None:
    """Nobody is in the saddle while either of the two is down."""
    if actor.can_act and not actor.knocked_down:
        return None
    return msg("{name} is down.", name=actor.name)


def mounted(who: str, mount: str, effect_id: str) -> Event:
    effect = Effect(word("Mounted"), (Part(PartKind.STATE, MOUNTED),), effect_id, mount=mount)
    return Affected(who, effect, quietly=True)


def dismounted(rider: ActorState, who: str) -> Iterator[Event]:
    """What holds only in the saddle ends with it."""
    for effect in rider.effects:
        stance = rider.profile.ability(effect.stance)
        if effect.mount or _gives(effect, CHARGING) or (stance and stance.needs_mount):
            yield Ended(who, effect, quietly=True)


def _gives(effect: Effect, state: str) -> bool:
    return Part(PartKind.STATE, state) in effect.parts


def ended(actor: ActorState, who: str, state: str) -> list[Event]:
    return [Ended(who, effect, quietly=True) for effect in actor.effects if _gives(effect, state)]


def charging(state: State, who: str, effect_id: str) -> Event:
    strength = Part(PartKind.ADD, Scope.DAMAGE, _mounts_strength(state, who), ("close", "not:extra_attack"))
    effect = Effect(word("Charging"), (Part(PartKind.STATE, CHARGING), strength), effect_id)
    return Affected(who, for_rounds(state, effect, 0, state.clock), quietly=True)


def _mounts_strength(state: State, rider: str) -> int:
    mount = state.mount_of(rider)
    step = checks.attribute_roll(state.actors[mount], Attribute.STRENGTH).step if mount else None
    return step.value if step else 0


def long_weapon(actor: ActorState) -> Ability | None:
    """The attack to set against a charge: with one in hand if possible, and then the deadliest."""
    weapons = [w for w in actor.profile.weapons if w.fits((Wielding.MELEE,)) and _LONG.search(w.name)]
    best = max(weapons, key=lambda w: (w.in_hand, w.damage_step + w.forged), default=None)
    return actor.profile.ability(best.id) if best else None


def braced(state: State, who: str, effect_id: str) -> Event:
    effect = Effect(word("Set against a charge"), (Part(PartKind.STATE, BRACED),), effect_id)
    return Affected(who, for_rounds(state, effect, 0, state.clock), quietly=True)


def _is_a_charge(state: State, attempt: Attempt) -> bool:
    ability = attempt.ability
    if not attempt.actor or attempt.is_nested or CHARGING not in state.actors[attempt.actor].tags:
        return False
    return ability.kind is Kind.ATTACK and "close" in ability.gear and not ability.is_extra_attack


def met_by_a_spear(progress: Progress, attempt: Attempt) -> list[Task]:
    """Whoever is set against it, and has the higher initiative, strikes first."""
    state, rider = progress.state, attempt.actor
    if not (rider and len(attempt.targets) == 1 and _is_a_charge(state, attempt)):
        return []
    who, foe = attempt.whom[0], state.actors[attempt.whom[0]]
    attack = long_weapon(foe) if BRACED in foe.tags and foe.can_act and not foe.is_stalled else None
    if not (attack and attack.effect_step and "faster" in tags.facing(state, who, rider)):
        return []
    unseats = If((Condition(state="knocked_down"),), successes_needed=2)
    strike = replace(
        attack,
        definition=replace(
            attack.definition, takes_action=False, effects=(*attack.definition.effects, unseats)
        ),
        effect_step=attack.effect_step.plus(Modifier(word("The charge"), _mounts_strength(state, rider))),
    )
    progress.emit(*ended(foe, who, BRACED))
    own = Attempt(strike, who, (Target(rider),), attempt.id, attempt.at, is_nested=True)
    return [Task(Stage.BEGIN, own), Task(Stage.CHARGE, attempt)]


def _ride_on(progress: Progress, task: Task) -> None:
    if _is_a_charge(progress.state, task.attempt):
        progress.push(Task(Stage.TEST, task.attempt))
    else:
        progress.emit(Noted(task.attempt.actor, msg("The charge is broken")))


def impact(state: State, attempt: Attempt) -> Iterator[Task]:
    """After a charge has hit, the rider's Strength is tested against the target's Toughness step."""
    if not _is_a_charge(state, attempt):
        return
    weapons = checks.user_of(state, attempt).profile.weapons
    weapon = next((one for one in weapons if one.id == attempt.ability.weapon), None)
    if not weapon:
        return
    loses = Condition(on="user", state="knocked_down") if _LANCE.search(weapon.name) else _DROPS_IT
    # A talent that went into the blow stands in for Strength unasked.
    helps = (b.key for b in attempt.boosts if b.definition.can_stand_in_for(Attribute.STRENGTH, (CHARGING,)))
    cause = replace(_STAYING_ON, key=next(helps, _STAYING_ON.key))
    own = Attempt(cause, attempt.actor, attempt.hit, attempt.id, attempt.at, is_nested=True, hit=attempt.hit)
    test = Test(Attribute.STRENGTH, "toughness", on_failure=(loses,), on="user")
    yield Task(Stage.EFFECTS, own, operations=(test,))


def falls(state: State, cause: str) -> tuple[list[Event], list[Task]]:
    """A rider falls when either of the two goes down, and gets off unhurt when the mount is gone."""
    events: list[Event] = []
    tasks: list[Task] = []
    for who, rider in state.actors.items():
        if not rider.mount:
            continue
        if not (mount := state.mount_of(who)):
            events += dismounted(rider, who)
        elif why_not_up(rider) or why_not_up(state.actors[mount]):
            events += [*dismounted(rider, who), Unseated(who), *[Fell(who)] * rider.can_fall]
            fall = Attempt(
                _FALL, None, (Target(who),), cause, state.clock, is_nested=True, hit=(Target(who),)
            )
            if rider.status is not Status.DEAD:
                tasks.append(Task(Stage.EFFECTS, fall, operations=(Damage(step=FALL_STEP),)))
    return events, tasks


def see_to_falls(progress: Progress, cause: Attempt | None) -> None:
    if progress.someone_is_down:
        events, tasks = falls(progress.state, cause.id if cause else "")
        progress.emit(*events)
        progress.push(*tasks)
        progress.someone_is_down = False


STAGES = {Stage.CHARGE: Handling(_ride_on)}
