"""Storing what a hero holds, and saying what changed."""

from copy import copy
from dataclasses import replace

from campaign.actions.context import Act
from characters.actors.actor import Actor
from characters.actors.equipment import Equipment
from characters.actors.party import load_hero
from rules.abilities.ability import Ability
from rules.abilities.terms import Kind
from rules.actors.hands import Hands, gear_tags
from rules.messages import Message, msg, name_of
from rules.resolution.state import State


def draw_for(act: Act, attacker: Actor, attack: Ability) -> None:
    """An attack draws its own weapon, so that nobody has to tap twice."""
    if equipment := _drawn(attacker, attack):
        words = hold(act, attacker, equipment.hands)
        act.say(words, words if attacker.owner else None)


def as_if_drawn(state: State, attacker: Actor, attack: Ability) -> State:
    """For offering a Shield Bash with the sword whose drawing will bring the shield back."""
    if not (equipment := _drawn(attacker, attack)):
        return state
    now, tags = state.actors[attacker.id], gear_tags(equipment.hands.weapons, has_shield=equipment.has_shield)
    return state.with_actor(attacker.id, replace(now, profile=replace(now.profile, tags=tags)))


def _drawn(attacker: Actor, attack: Ability) -> Equipment | None:
    """None if the attack has nothing to draw."""
    equipment = attacker.equipment
    if not equipment or attack.kind is not Kind.ATTACK or attack.needs_second_weapon:
        return None
    return equipment.drawing(attack.weapon) if equipment.is_stowed(attack.weapon) else None


def hold(act: Act, hero: Actor, hands: Hands) -> Message:
    """Every weapon is written, so that undoing an earlier change can't leave three hands full."""
    assert hero.written
    assert hero.character
    assert hero.equipment
    before, held = hero.equipment, {weapon.id for weapon in hands.held}
    for row in hero.written.weapon_set.all():
        act.ledger.set(copy(row), "in_hand", str(row.pk) in held, "")
    now = load_hero(act.campaign, hero.character)
    assert now.equipment
    hero.take_sheet_of(now)
    return _changes(hero.name, before, now.equipment)


def _changes(name: str, before: Equipment, after: Equipment) -> Message:
    was, now = _in_use(before), _in_use(after)
    taken = tuple(name_of(thing) for key, thing in now.items() if key not in was)
    stowed = tuple(name_of(thing) for key, thing in was.items() if key not in now)
    if taken and stowed:
        return msg("{name} stows {stowed} and takes up {taken}", name=name, stowed=stowed, taken=taken)
    if taken:
        return msg("{name} takes up {taken}", name=name, taken=taken)
    return msg("{name} stows {stowed}", name=name, stowed=stowed or msg("a shield"))  # It had no hand.


def _in_use(equipment: Equipment) -> dict[str, str]:
    weapons = {weapon.id: weapon.name for weapon in equipment.hands.held}
    return weapons | {str(row.pk): row.name for row in equipment.armor}
