"""What an attempt uses up, whether or not it works."""

from campaign.errors import Refused
from campaign.log.act import Act
from characters.beings import Being
from characters.models import Recovery
from combat.models import Deed
from combat.scene import Scene
from rules.abilities import Ability, Does, Kind
from rules.rolls import Roll


def pay_for_ability(act: Act, scene: Scene, actor: Being, ability: Ability, at: int) -> None:
    if ability.is_deed:
        count_deed(act, scene, actor, ability.key, takes_action=ability.mechanics.takes_action)
    if ability.kind is Kind.SPELL:
        for thread in actor.woven(ability.spell)[: ability.mechanics.threads]:
            act.ledger.archive(thread)
    if ability.mechanics.does is Does.RECOVER:
        act.ledger.create(Recovery(body=actor.body, at=at, by_resting=ability.kind is Kind.BASIC))


def count_deed(act: Act, scene: Scene, actor: Being, key: str, *, takes_action: bool) -> None:
    if scene.round and actor.id in scene.combatants:
        deed = Deed(
            combatant=scene.combatants[actor.id], round=scene.round, ability=key, takes_action=takes_action
        )
        act.ledger.create(deed)
        scene.deeds[actor.id].append(deed)


def require_karma(being: Being | None, points: int) -> None:
    if not points:
        return
    if not being or not being.body.karma:
        raise Refused("There is no karma left to spend.", "karma")
    if being.body.karma < points:
        raise Refused(f"That takes {points} karma, and only {being.body.karma} is left.", "karma")


def pay_for_roll(act: Act, scene: Scene, roller: Being, roll: Roll) -> None:
    if roll.pool.karma_die:
        act.ledger.add(roller.body, "karma", -1, scene.name(roller), roller.profile.karma)
    sources = {modifier.source for modifier in (*roll.pool.circumstances, *roll.pool.result_modifiers)}
    for effect in roller.effects:
        if effect.once and effect.name in sources:
            act.ledger.archive(effect)
