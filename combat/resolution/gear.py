"""Words for what happens to a hero's gear."""

from characters.actors.actor import Actor
from rules.abilities.build import Weapon
from rules.abilities.operations import FORGES
from rules.abilities.terms import Stat
from rules.downtime.forging import Piece
from rules.messages import Message, msg, name_of
from rules.resolution.events import Gained

_FEW = 3


def shattered(bearer: Actor) -> Message:
    shield = bearer.equipment and bearer.equipment.shield
    if not shield:
        return msg("{name}'s shield shatters")
    return msg("{name}'s {shield} shatters", shield=name_of(shield.row.name))


def runs_low(shooter: Actor, weapon_id: str) -> bool:
    """Until then, the count beside the weapon is enough."""
    return shooter.ammunition[weapon_id] <= _FEW


def shots_left(shooter: Actor, weapon_id: str) -> Message:
    weapon = next(weapon.called for weapon in shooter.profile.weapons if weapon.id == weapon_id)
    return msg("{name}'s {weapon}: {left} left", weapon=weapon, left=shooter.ammunition[weapon_id])


def forged(piece: Piece, event: Gained) -> Message:
    if isinstance(piece, Weapon):
        step = piece.damage_step + piece.forged + event.amount
        return msg("{name}'s {weapon} now has damage step {step}", weapon=piece.called, step=step)
    figure = FORGES[event.how]
    rating = piece.ratings[figure] + piece.forged.get(figure, 0) + event.amount
    return msg(
        "{name}'s {armor} now has {figure} {rating}",
        armor=name_of(piece.name),
        figure=Message(Stat(figure).label),
        rating=rating,
    )
