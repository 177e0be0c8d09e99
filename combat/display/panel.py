"""What one hero or creature can do now, and to whom."""

from dataclasses import dataclass

from campaign.models import Seat
from characters.beings import Being
from characters.vocabulary import describe
from combat import aims, legality, order
from combat.scene import Scene
from rules.abilities import DEFENSES, SUPPORTING, Ability, Aim, Does, Kind, Stat
from rules.rolls import Pool


@dataclass(frozen=True)
class Choice:
    ability: Ability
    pool: Pool | None
    effect_pool: Pool | None
    objection: str | None

    @property
    def summary(self) -> str:
        return describe(self.ability.mechanics)


@dataclass(frozen=True)
class Mark:
    """One button: a target, or a thing that someone holds."""

    target: str
    label: str
    subject: str = ""
    note: str = ""
    likely: bool = True


@dataclass(frozen=True)
class Panel:
    actor_id: str
    choices: list[Choice]
    more: list[Choice]
    chosen: Choice
    marks: list[Mark]
    objection: str | None
    actions_left: int
    moment: str

    @property
    def at_beings(self) -> bool:
        return self.chosen.ability.mechanics.aim in (Aim.FOE, Aim.ALLY)

    @property
    def likely_marks(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.likely]

    @property
    def other_marks(self) -> list[Mark]:
        return [mark for mark in self.marks if not mark.likely]


def panel_for(scene: Scene, viewer: Seat, actor: Being, key: str) -> Panel:
    offered = [
        _choice(scene, actor, ability)
        for ability in actor.profile.abilities
        if _offered(actor, ability, viewer)
    ]
    choices = [choice for choice in offered if _comes_first(scene, actor, choice)]
    choices.sort(key=lambda choice: _urgency(choice.ability))
    more = [choice for choice in offered if choice not in choices]
    chosen = next((choice for choice in offered if choice.ability.key == key), None)
    chosen = (
        chosen or next((choice for choice in choices if not choice.objection), None) or (choices or more)[0]
    )
    objections = legality.objections(scene, actor, chosen.ability)
    return Panel(
        actor_id=actor.id,
        choices=choices,
        more=more,
        chosen=chosen,
        marks=marks_for(scene, viewer, actor, chosen.ability),
        objection=objections[0] if objections else None,
        actions_left=scene.actions_left(actor),
        moment=order.moment(scene, viewer, actor),
    )


def _offered(actor: Being, ability: Ability, viewer: Seat) -> bool:
    if ability.mechanics.does is Does.STAND:
        return actor.body.knocked_down or len(actor.profile.abilities) == 1
    if ability.mechanics.does is Does.ATTUNE:
        return bool(actor.matrices) and not actor.holds(ability.spell)
    # A player has the plain rolls on the sheet.
    return ability.mechanics.does not in SUPPORTING and (viewer.is_gm or ability.is_deed)


def _choice(scene: Scene, actor: Being, ability: Ability) -> Choice:
    fighter = actor.fighter
    objection = legality.why_not_ready(scene, actor, ability)
    if ability.is_deed:
        objection = objection or legality.why_not_used(scene, actor, ability)
    return Choice(ability, fighter.test_pool(ability), fighter.effect_pool(ability), objection)


def _comes_first(scene: Scene, actor: Being, choice: Choice) -> bool:
    """A fight's likely moves are in view. The rest is one tap further."""
    ability, does = choice.ability, choice.ability.mechanics.does
    if ability.spell:
        return does is not Does.ATTUNE and not legality.why_not_ready(scene, actor, ability)
    if ability.kind is Kind.BASIC:
        return does is Does.STAND
    pastime = does in (Does.NOTHING, Does.FORGE, Does.LEARN_SPELL, Does.LEARN_SCRIPT)
    return not (pastime and scene.encounter and actor.character)


def _urgency(ability: Ability) -> tuple[bool, bool, bool]:
    is_spell = ability.kind is Kind.SPELL
    return (
        ability.mechanics.does is not Does.STAND,
        not (is_spell and ability.mechanics.threads),
        not is_spell,
    )


def marks_for(scene: Scene, viewer: Seat, actor: Being | None, ability: Ability) -> list[Mark]:
    aim = ability.mechanics.aim
    if actor and aim in aims.AT_THINGS:
        return [
            Mark(
                thing.holder.id,
                thing.subject.name,
                thing.subject.id,
                "" if aim in (Aim.MATRIX, Aim.SPELL) else scene.name_for(viewer, thing.holder),
            )
            for thing in aims.things(scene, viewer, actor, ability)
        ]
    if actor and aim is Aim.SELF:
        return []
    return [
        Mark(
            being.id,
            scene.name_for(viewer, being),
            note=_note(viewer, being, ability),
            likely=_likely(scene, actor, being, aim),
        )
        for being in aims.within_reach(scene, viewer)
        if being is not actor or aim is Aim.ALLY
    ]


def _likely(scene: Scene, actor: Being | None, target: Being, aim: Aim) -> bool:
    if not actor:
        return True
    same_side = scene.side(actor) == scene.side(target)
    return same_side if aim is Aim.ALLY else not same_side and target.can_act


def _note(viewer: Seat, target: Being, ability: Ability) -> str:
    fighter, against = target.fighter, ability.mechanics.against
    if viewer.is_gm and against in DEFENSES and target.can_act:
        return f"against {fighter.stat(Stat(against)).value}"
    return fighter.health_in_words
