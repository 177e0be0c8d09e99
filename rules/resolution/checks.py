"""What an attempt rolls, and against what. The procedure and the odds on the buttons both ask here."""

from msgspec.structs import replace

from rules.abilities import conditions
from rules.abilities.ability import Ability
from rules.abilities.build import Armor
from rules.abilities.effects import modifiers
from rules.abilities.keys import key_of
from rules.abilities.operations import Damage, Heal
from rules.abilities.parts import PartKind
from rules.abilities.schema import ATTRIBUTE_STEPS, DEFENSES, Against
from rules.abilities.terms import TALENTS, Kind, Resisted, Scope, Stat, Tally
from rules.actors.state import ActorState, Check, effect_of, test_of
from rules.dice.modifiers import Figure, Modifier
from rules.downtime import forging
from rules.messages import Text, msg, word
from rules.resolution import marks, tags
from rules.resolution.attempts import Attempt, Casting, Target
from rules.resolution.questions import Option
from rules.resolution.state import State

RULING = word("GM's ruling")
SITUATION = word("Situation")
EXTRA_SUCCESSES = word("Extra successes")


def option_for(actor: ActorState, check: Check, key: str, name: Text) -> Option:
    used_up = tuple(effect.id for effect in actor.used_up_by(check))
    more = sum(one.amount for one in modifiers(actor.reaching(check), PartKind.SUCCESSES))
    return Option(key, name, actor.pool(check), used_up, successes=more)


def user_of(state: State, attempt: Attempt) -> ActorState:
    assert attempt.actor
    return state.actors[attempt.actor].holding(attempt.boosts)


def _against(state: State, attempt: Attempt, check: Check, targets: tuple[Target, ...]) -> Check:
    """What counts against one foe doesn't count in a roll against several."""
    facing = tags.facing(state, attempt.actor, targets[0].who) if len(targets) == 1 else ()
    definition = attempt.ability.definition
    own: tuple[str, ...] = () if attempt.cause else (definition.against,)
    if attempt.is_nested and attempt.ability.kind is Kind.ATTACK:  # A counter.
        own += ("extra_attack",)
    return replace(check, tags=(*check.tags, *definition.tags, *own, *attempt.cause, *facing))


def test_check(state: State, attempt: Attempt) -> Check:
    check = _against(state, attempt, test_of(attempt.ability), attempt.targets)
    step = check.step.plus(
        Modifier(SITUATION, attempt.rulings.step_modifier, passing=True), *attempt.modifiers
    )
    if check.scope is Scope.ATTACK and len(attempt.targets) == 1:
        target = attempt.whom[0]
        step = step.plus(
            *state.actors[target].steps_for(Scope.ATTACKERS, tags.aimed_at(state, attempt, target))
        )
    if check.scope is Scope.CASTING:
        step = step.plus(*_hindrances(state, attempt))
    if attempt.actor and len(attempt.targets) == 1 and (victim := state.actors[attempt.whom[0]]).effects:
        step = step.plus(*marks.steps_against(state.actors[attempt.actor], victim))
    if attempt.casting is Casting.FOREIGN_GRIMOIRE or (
        attempt.casting is Casting.GRIMOIRE and not state.ruleset.attunes_grimoires
    ):
        step = step.plus(Modifier(word("Grimoire"), -2, passing=True))
    picked = tuple(map(key_of, filter(None, attempt.circumstances)))
    # Whoever picks a bonus that counts against one person says that this is that person.
    parts = (
        (part for _, part in user_of(state, attempt).parts if key_of(part.what) in picked) if picked else ()
    )
    whom = (condition for part in parts for condition in part.when if conditions.foe_named_by(condition))
    return replace(check, step=step, keys=(*check.keys, *picked), tags=(*check.tags, *whom))


def _hindrances(state: State, attempt: Attempt) -> list[Modifier]:
    """Each source counts once, however many of the targets it covers, and the caster too."""
    own = {name for name, part in user_of(state, attempt).parts if part.what == Tally.CASTERS}
    found = {
        one.source: one
        for who in attempt.whom
        for one in state.actors[who].steps_for(Tally.CASTERS, tags.aimed_at(state, attempt, who))
    }
    return [one for source, one in found.items() if source not in own]


def test_option(state: State, attempt: Attempt) -> Option:
    ability = attempt.ability
    option = option_for(user_of(state, attempt), test_check(state, attempt), ability.key, ability.called)
    if not (extra := attempt.rulings.result_modifier):
        return option
    assert option.pool
    pool = replace(option.pool, result_modifiers=(*option.pool.result_modifiers, Modifier(SITUATION, extra)))
    return Option(option.key, option.name, pool, option.uses_up, successes=option.successes)


def bought_steps(attempt: Attempt) -> list[Modifier]:
    return [Modifier(one.source, one.by, passing=True) for one in attempt.bought if one.buys == "effect"]


def lasting_effect_step(attempt: Attempt) -> Figure | None:
    """For later rolls, which the user no longer makes."""
    step = attempt.ability.effect_step
    put_in = ((boost.name, part) for boost in attempt.boosts for part in boost.parts if part.what == "effect")
    return step and step.plus(*bought_steps(attempt), *modifiers(put_in, PartKind.ADD))


def effect_option(state: State, attempt: Attempt) -> Option:
    ability = attempt.ability
    assert ability.effect_step
    step, definition = ability.effect_step.plus(*bought_steps(attempt)), ability.definition
    name = (
        msg("Damage")
        if definition.first(Damage)
        else msg("Healing")
        if definition.first(Heal)
        else msg("Effect")
    )
    if definition.first(Damage) and len(attempt.hit) == 1:
        target = state.actors[attempt.hit[0].who]
        step = step.plus(*target.steps_for(Tally.SUFFERED, tags.aimed_at(state, attempt, attempt.hit[0].who)))
    if not attempt.actor:
        return Option(ability.key, name, state.ruleset.pool(step))
    step = step.plus(Modifier(EXTRA_SUCCESSES, _steps_for_successes(state, attempt), passing=True))
    check = _against(state, attempt, replace(effect_of(ability), step=step), attempt.hit)
    lenders = (one for one in attempt.boosts if one.definition.can_stand_in_for("damage", ability.gear))
    if any(TALENTS in one.tags for one in lenders):
        check = replace(check, keys=(*check.keys, TALENTS))
    return option_for(user_of(state, attempt), check, ability.key, name)


def _steps_for_successes(state: State, attempt: Attempt) -> int:
    """A spell has bought its own, so only a hard target changes those."""
    hit = (one.who for one in attempt.hit if state.actors[one.who].parts)
    softer = min(
        (state.actors[who].tally(Tally.SUCCESS_STEPS, tags.aimed_at(state, attempt, who)) for who in hit),
        default=0,
    )
    if attempt.ability.is_blow:
        return attempt.extra_successes * max(0, state.ruleset.steps_an_extra_success + softer)
    is_bought = any(one.buys == "effect" and one.source == EXTRA_SUCCESSES for one in attempt.bought)
    return attempt.extra_successes * softer * is_bought


def difficulty_of(state: State, attempt: Attempt, target: Target | None) -> Figure | None:
    definition, ruled = attempt.ability.definition, attempt.rulings.difficulty
    usual = usual_difficulty(state, attempt, target, definition.against)
    if usual and (definition.harder or definition.each_further):
        further = definition.each_further * len(attempt.targets[1:])
        usual = usual.plus(
            Modifier(attempt.ability.name, definition.harder), Modifier(word("Further targets"), further)
        )
    if usual and definition.by_region and (region := state.region.modifier("sensing")):
        usual = usual.plus(region)
    if ruled is None:
        return usual
    return usual.set_to(ruled, RULING) if usual else Figure(word("Difficulty"), ruled)


def usual_difficulty(
    state: State, attempt: Attempt, target: Target | None, against: Against
) -> Figure | None:
    fixed = attempt.ability.definition.difficulty
    if against is Against.TRIGGER:
        return attempt.against
    if against is Against.NUMBER and fixed:
        return Figure(word("Difficulty"), fixed)
    if not target:
        return None
    if against is Against.SUMMONED:
        return Figure(state.ruleset.word(Stat.SPELL_DEFENSE.label), target.defense or 1)
    actor = state.actors[target.who]
    if against in ATTRIBUTE_STEPS:
        step = attribute_roll(actor, against).step
        return Figure(against.title(), max(step.value if step else 0, fixed or 0))
    if against is Against.WEAVING:
        weavings = (
            one.step for one in actor.profile.abilities if one.definition.handled_by("weave") and one.step
        )
        return max(weavings, key=lambda step: step.value, default=None)
    if against not in DEFENSES:
        return _of_thing(actor, target.thing, against)
    defense = Stat(against)
    return actor.stat(defense, tags.aimed_at(state, attempt, target.who)) if actor.has(defense) else None


def attribute_roll(actor: ActorState, attribute: str) -> Ability:
    """A stat block without attributes has the step that it recovers by."""
    own = actor.profile.ability(attribute) or actor.profile.ability(Scope.RECOVERY)
    assert own
    return own


def _of_thing(holder: ActorState, thing: str, against: Against) -> Figure | None:
    """The thing can be gone by the time a waiting roll is made."""
    weapon = next((weapon for weapon in holder.profile.weapons if weapon.id == thing), None)
    if weapon and against is Against.WEAPON_DAMAGE:
        return Figure(word("Damage step"), weapon.damage_step).plus(Modifier(word("Forged"), weapon.forged))
    piece = forging.piece_of(holder.profile, thing)
    if piece and against is Against.FORGED:
        return Figure(word("Forged"), forging.forged(piece), floor=0)
    if isinstance(piece, Armor) and against is Against.ARMOR_RATINGS:
        ratings = Figure(word("Armor ratings"), sum(piece.ratings.values()), floor=0)
        return ratings.plus(Modifier(word("Forged"), forging.forged(piece)))
    if weapon and against is Against.WEAPON_SPELL_DEFENSE:
        return Figure(word("The weapon's Spell Defense"), weapon.spell_defense)
    effect = next((effect for effect in holder.effects if effect.id == thing and effect.rank), None)
    if effect and against is Against.EFFECT_RANK:
        return Figure(word("The rank of its magic"), holder.ruleset.dispel_difficulty(effect.rank)).plus(
            Modifier(word("Tightened"), effect.tightened)
        )
    return None


def immunity(state: State, attempt: Attempt, target: Target) -> str | None:
    """The tag of the attempt that the target is proof against."""
    known = () if target.who == attempt.actor else state.actors[target.who].tags
    proof = (
        tag
        for tag in attempt.ability.definition.tags
        if conditions.IMMUNE + tag in known or (tag == "fear" and "fearless" in known)
    )
    return next(proof, None)


def is_immune(state: State, attempt: Attempt, target: Target) -> bool:
    """It is proof against it; or it lacks the defense, and the GM has put no difficulty in its place."""
    against, actor = attempt.ability.definition.against, state.actors[target.who]
    lacks_it = against in DEFENSES and attempt.rulings.difficulty is None and not actor.has(Stat(against))
    return lacks_it or bool(immunity(state, attempt, target))


def more_successes(state: State, attempt: Attempt, target: str | None) -> int:
    """What a success gains, less what it needs on top of the usual."""
    assert attempt.actor
    definition, user = attempt.ability.definition, state.actors[attempt.actor]
    more = attempt.bonus + attempt.extra("successes")
    if attempt.casting is Casting.GRIMOIRE and attempt.ability.kind is Kind.SPELL and "grimoire" in user.tags:
        more += 1
    if definition.one_more_when:
        known = {*user.tags, *attempt.cause, *tags.facing(state, attempt.actor, target)}
        more -= conditions.holds(definition.one_more_when, known)
    if target and definition.against in DEFENSES:
        more -= state.actors[target].tally(Tally.SUCCESSES_NEEDED, tags.aimed_at(state, attempt, target))
    return more


def resisted_by(state: State, attempt: Attempt, target: Target, usual: Resisted) -> Resisted:
    """A strong hit can defeat armor."""
    ability, needed = attempt.ability, state.ruleset.defeats_armor_at
    can_pierce = ability.is_blow or (ability.kind is Kind.SPELL and state.ruleset.strong_casting)
    if needed is None or not can_pierce or attempt.effect or usual is Resisted.STRAIN:
        return usual
    if attempt.actor:
        known = (*ability.gear, *tags.facing(state, attempt.actor, target.who))
        needed -= user_of(state, attempt).tally(Tally.PIERCING, known)
    return Resisted.NONE if target.successes >= needed else usual


def is_meant_to(state: State, attempt: Attempt, how: str) -> bool:
    """Whether a blow “stuns”, “topples” or “shatters”, in place of harming."""
    return bool(attempt.actor and attempt.ability.is_blow and how in user_of(state, attempt).tags)
