"""What a smith can add to a weapon or to armor, and how long that takes."""

from math import ceil

from rules.abilities.ability import Ability
from rules.abilities.build import Armor, Weapon
from rules.abilities.schema import Aim
from rules.abilities.terms import Wielding
from rules.actors.profile import Profile
from rules.downtime.training import WEEK
from rules.editions.rulesets import Ruleset

Piece = Weapon | Armor


def pieces_for(ruleset: Ruleset, aim: Aim, holder: Profile) -> list[Piece]:
    if aim is Aim.ARMOR:
        return [piece for piece in holder.armor if ruleset.forges_by_size or not piece.is_shield]
    return [one for one in holder.weapons if aim is Aim.WEAPON or one.fits((Wielding.MELEE,))]


def piece_of(holder: Profile, piece_id: str) -> Piece | None:
    pieces: tuple[Piece, ...] = (*holder.weapons, *holder.armor)
    return next((piece for piece in pieces if piece.id == piece_id), None)


def forged(piece: Piece) -> int:
    return piece.forged if isinstance(piece, Weapon) else sum(piece.forged.values())


def gain(ruleset: Ruleset, talent: Ability, piece: Piece, figure: str, successes: int = 1) -> int:
    amount = talent.definition.amount
    limits = [talent.measure(amount, successes)]
    if amount.at_most_rank:
        limits.append(talent.user_rank - forged(piece))
    if amount.at_most_rank and ruleset.forges_by_size:
        if isinstance(piece, Armor):
            limits.append(ceil(piece.ratings[figure] / 2) - piece.forged.get(figure, 0))
        elif piece.size:
            limits.append(piece.size - piece.forged)
    return max(0, min(limits))


def days(ruleset: Ruleset, piece: Piece) -> int:
    size = piece.size if isinstance(piece, Weapon) else sum(piece.ratings.values())
    return size if size and ruleset.forges_by_size else WEEK
