"""What an ability can be aimed at. The pages offer these, and the actions accept no others."""

from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.log.messages import worded
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.catalogue.secrecy import abilities_for
from combat.encounters.spirits import kinds_for
from combat.encounters.state import EncounterState
from combat.encounters.visibility import in_view
from rules.abilities.ability import Ability
from rules.abilities.schema import AT_WEAPONS, Aim
from rules.abilities.terms import Kind
from rules.downtime.forging import pieces_for
from rules.messages import Message, msg, name_of
from rules.resolution.attempts import Target
from rules.resolution.legality import why_not_hold

_CHOOSE = {
    Aim.WEAPON: msg("Choose the weapon for {ability}."),
    Aim.MELEE_WEAPON: msg("Choose the melee weapon for {ability}."),
    Aim.ARMOR: msg("Choose the armor for {ability}."),
    Aim.EFFECT: msg("Choose the effect for {ability}."),
    Aim.MATRIX: msg("Choose the matrix for {ability}."),
    Aim.SPELL: msg("Choose the spell for {ability}."),
    Aim.SPIRIT: msg("Choose the spirit for {ability}."),
}


def within_reach(state: EncounterState, viewer: Seat, user: Actor | None = None) -> list[Actor]:
    """As they joined, so that a target's button stays where it was from round to round."""
    actors = filter(state.is_fighting, state.listed) if state.encounter else state.listed
    known = list(actors) if viewer.is_gm else in_view(state, actors)
    # A character of the GM's is played from its sheet too, where it is listed nowhere.
    return [user, *known] if user and user.character and not user.owner and user not in known else known


def find_all(act: Act, state: EncounterState, ids: list[UUID], *, needed: bool = True) -> list[Actor]:
    if needed and not ids:
        raise Refused(_("Choose a target."), "target")
    return [state.find(act.seat, actor_id, "target") for actor_id in ids]


def things(state: EncounterState, viewer: Seat, actor: Actor, ability: Ability) -> list[Target]:
    aim = ability.definition.aim
    if aim in (*AT_WEAPONS, Aim.ARMOR):
        return list(_pieces(state, viewer, actor, ability))
    if aim is Aim.EFFECT:
        return [
            Target(who.id, e.id, e.name)
            for who in within_reach(state, viewer, actor)
            for e in state[who].effects
            if e.rank
        ]
    if aim is Aim.MATRIX:
        names = {spell.key: worded(name_of(spell.name)) for spell in actor.spells}
        return [
            Target(
                actor.id,
                matrix.id,
                _("Matrix %(number)d (%(spell)s)")
                % {"number": number, "spell": names.get(matrix.holds, _("empty"))},
            )
            for number, matrix in enumerate(actor.matrices, 1)
            if viewer.is_gm or not why_not_hold(state[actor], matrix, ability.spell)
        ]
    if aim is Aim.SPIRIT:
        return [Target(actor.id, kind.key, kind.public_name) for kind in kinds_for(state, actor, ability)]
    if aim is Aim.SPELL and actor.character:
        spells = abilities_for(viewer).filter(kind=Kind.SPELL)
        unknown = spells.exclude(pk__in=[spell.key for spell in actor.spells])
        return [Target(actor.id, str(spell.pk), spell.name) for spell in unknown]
    return []


def find_thing(
    state: EncounterState, viewer: Seat, actor: Actor, ability: Ability, subject: str, holders: list[Actor]
) -> Target:
    """Where only someone is named, a weapon is their first."""
    aim = ability.definition.aim
    if aim is Aim.SCRIPT:
        if not subject:
            raise Refused(_("Name the script."), "subject")
        return Target(actor.id, subject, subject)
    is_first = not subject and holders and aim in AT_WEAPONS
    for thing in things(state, viewer, actor, ability):
        if (is_first or thing.thing == subject) and (not holders or state.actors[thing.who] in holders):
            return thing
    raise Refused(worded(Message(_CHOOSE[aim].key, {"ability": ability.called})), "subject")


def _pieces(state: EncounterState, viewer: Seat, actor: Actor, ability: Ability) -> Iterator[Target]:
    definition = ability.definition
    for who in within_reach(state, viewer, actor):
        # A creature's claws can be enchanted by its own side, but never forged.
        own_side = viewer.is_gm and state.side(who) == state.side(actor) and not definition.forges
        is_open = who.character and (who.is_hero or viewer.is_gm)
        for piece in (
            pieces_for(state.campaign.rules, definition.aim, who.profile) if is_open or own_side else ()
        ):
            yield Target(who.id, piece.id, piece.name)
