"""What the GM's page offers for groups."""

from dataclasses import dataclass
from statistics import mode

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.log.messages import worded
from campaign.models import Seat
from characters.actors.actor import Actor
from combat.display.marks import Mark, Marks
from combat.display.moves import Choice
from combat.display.panel import ranges_for
from combat.encounters import groups, turn_order
from combat.encounters.state import EncounterState
from combat.map.aim import Aiming
from rules.abilities.ability import Ability
from rules.resolution.groups import attackers, is_an_attack


@dataclass(frozen=True)
class GroupPanel:
    actor_id: str
    name: str
    ready: list[str]  # By name.
    staying_hidden: int
    appear: bool
    choices: list[Choice]
    chosen: Choice | None  # None while their attacks wait for answers.
    marks: list[Mark]
    ranges: list[tuple[str, str]]
    moment: str

    @property
    def likely_marks(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.likely]


@dataclass(frozen=True)
class LikeFoes:
    name: str
    ids: list[str]
    names: list[tuple[str, str]]  # By id.
    are_one_group: bool


def group_panel(state: EncounterState, gm: Seat, active: Actor, key: str) -> GroupPanel | None:
    """None where fewer than two are left to attack: the last has its own panel."""
    members = groups.members(state, active)
    if not members[1:]:
        return None
    now, ids = state.for_rules, [one.id for one in members]
    attacks = filter(is_an_attack, state[active].able.abilities)
    ready = {attack.key: (attack, who) for attack in attacks if (who := attackers(now, ids, attack.key))}
    hidden = [one for one in members if state.is_fighting(one) and not state.is_public(one)]
    is_shared = any(who[1:] or (active in hidden and who != [active.id]) for _attack, who in ready.values())
    if not (is_shared or state[active].is_busy):
        return None
    attack, who = ready.get(key) or next(iter(ready.values()), (None, []))
    first = state.actors[who[0]] if who else active
    usual = {key: _most_usual(state, *pair) for key, pair in ready.items()}
    choices = [Choice(one, state[usual[one.key]]) for one, _who in ready.values()]
    marks = Marks(state, gm, usual[attack.key], attack).all if attack else []
    return GroupPanel(
        actor_id=active.id,
        name=worded(groups.name(state, groups.fighting_with(state, active))),
        ready=[_name(state, state.actors[one], usual[attack.key], attack) for one in who] if attack else [],
        staying_hidden=sum(one.id not in who and state[one].can_act for one in hidden) if who else 0,
        appear=bool(who) and first in hidden,
        choices=choices,
        chosen=next((choice for choice in choices if choice.ability is attack), None),
        marks=[_for_all(state, gm, mark, attack, who) for mark in marks if mark.target not in ids],
        ranges=ranges_for(state, gm, first, attack) if attack else [],
        moment=turn_order.moment(state, gm, active),
    )


def _for_all(state: EncounterState, gm: Seat, mark: Mark, attack: Ability | None, who: list[str]) -> Mark:
    """On a map, it says how many of them reach the target."""
    if not (attack and mark.likely and state.field_for(gm)):
        return mark
    aimings = (Aiming.of(state, gm, one) for one in who)
    near = sum(not (aiming and aiming.why_not_at(attack, mark.target)) for aiming in aimings)
    note = _("%(count)d within reach") % {"count": near}
    return replace(mark, note=note, is_out_of_reach=not near)


def _step(state: EncounterState, actor: Actor, attack: Ability) -> int | None:
    pool = state[actor].test_pool(attack)
    return pool.step.value if pool and pool.step else None


def _most_usual(state: EncounterState, attack: Ability, who: list[str]) -> Actor:
    """The first with the step that most of them have. The panel shows its figures."""
    steps = {one: _step(state, state.actors[one], attack) for one in who}
    most = mode(steps.values())
    return next(state.actors[one] for one, step in steps.items() if step == most)


def _name(state: EncounterState, actor: Actor, usual: Actor, attack: Ability) -> str:
    if (step := _step(state, actor, attack)) == _step(state, usual, attack):
        return state.name(actor)
    return _("%(name)s (step %(step)s)") % {"name": state.name(actor), "step": step}


def like_foes(state: EncounterState) -> list[LikeFoes]:
    return [
        LikeFoes(
            worded(groups.name(state, kind)),
            [one.id for one in kind],
            [(one.id, state.name(one)) for one in kind],
            groups.members(state, kind[0]) == kind,
        )
        for kind in groups.kinds(state)
    ]
