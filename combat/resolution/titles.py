"""What an attempt is called, for a reader who knows these names."""

from characters.actors.effects import Naming
from rules.abilities.ability import PRINTED_ATTACK
from rules.abilities.operations import Cancel
from rules.abilities.schema import Aim
from rules.abilities.terms import Kind
from rules.messages import Argument, Message, Text, msg, name_of
from rules.resolution.attempts import Attempt, Target


def _thing(target: Target, aim: Aim) -> Text:
    if not target.name or aim is Aim.MATRIX:
        return ""
    if aim in (Aim.SCRIPT, Aim.SPIRIT) or target.thing.startswith(PRINTED_ATTACK):
        return target.name
    return Message(target.name) if aim is Aim.EFFECT else name_of(target.name)


def title_of(attempt: Attempt, name: Naming) -> Message | None:
    ability, called = attempt.ability, attempt.ability.called
    others = [name(who) for who in (*attempt.whom, *attempt.further) if who != attempt.actor]
    known = tuple(filter(None, others))
    if attempt.effect and ability.definition.aim is Aim.AREA:  # The GM may yet say who is in the zone.
        return msg("{ability} goes on", ability=called) if known else None
    if not attempt.actor:
        return msg("{ability}: {targets}", ability=called, targets=known) if known else None
    if not (actor := name(attempt.actor)):
        return None
    targets: Argument = known
    thing = _thing(attempt.targets[0], ability.definition.aim) if attempt.targets else ""
    if thing and all(others):
        targets = msg("{name}'s {thing}", name=known[0], thing=thing) if known else thing
    if ability.kind in (Kind.BASIC, Kind.OPTION) or (ability.spell and ability.kind is not Kind.SPELL):
        return msg("{name}: {ability}", name=actor, ability=called)
    if attempt.is_nested and (not others or ability.definition.first(Cancel)):
        return msg("{name}: {ability}", name=actor, ability=called)
    if attempt.is_nested:
        return msg(
            "{name} strikes back at {targets} with {ability}", name=actor, targets=targets, ability=called
        )
    patterns = {
        Kind.ATTACK: (msg("{name} attacks {targets} with {ability}"), msg("{name} attacks with {ability}")),
        Kind.SPELL: (msg("{name} casts {ability} on {targets}"), msg("{name} casts {ability}")),
    }
    aimed, unaimed = patterns.get(
        ability.kind, (msg("{name} uses {ability} on {targets}"), msg("{name} uses {ability}"))
    )
    return Message(
        (aimed if targets else unaimed).key, {"name": actor, "ability": called, "targets": targets}
    )
