"""A hero's weapons, armor, charms and karma, laid out for the sheet's controls."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters.actors.actor import Actor
from characters.actors.equipment import Equipment, Piece, Quiver
from characters.catalogue.labels import CHARACTERISTICS
from characters.models import Charm, Forging, Weapon
from rules.abilities.ability import Ability
from rules.abilities.karma_uses import KARMA_USES, gm_ticks_karma
from rules.abilities.schema import Aim
from rules.downtime.forging import piece_of
from rules.messages import Message
from rules.resolution.costs import spent_marks


@dataclass(frozen=True)
class WeaponRow:
    row: Weapon
    in_hand: bool
    is_two_handed: bool
    forged: int
    quiver: Quiver | None


@dataclass(frozen=True)
class ArmorRow:
    piece: Piece
    counts: bool


@dataclass(frozen=True)
class CharmRow:
    row: Charm
    blood: int
    use: Ability | None  # One that needs a target or a roll is offered with those.
    is_spent: bool


@dataclass(frozen=True)
class KarmaTick:
    key: str
    label: Message
    on: bool


def weapon_note(actor: Actor, attack: Ability) -> str:
    """What to show beside an attack."""
    left = actor.ammunition.get(attack.weapon)
    stowed = actor.equipment and actor.equipment.is_stowed(attack.weapon)
    notes = [_("stowed") if stowed else "", "" if left is None else _("%(left)d left") % {"left": left}]
    return ", ".join(filter(None, notes))


class GearView:
    def __init__(self, hero: Actor) -> None:
        assert hero.written
        assert hero.equipment
        self.hero, self.character = hero, hero.written
        self.equipment: Equipment = hero.equipment

    @property
    def weapons(self) -> list[WeaponRow]:
        pairs = zip(self.character.weapon_set.all(), self.equipment.hands.weapons, strict=True)
        return [
            WeaponRow(
                row, weapon.in_hand, weapon.hands > 1, weapon.forged, self.equipment.quivers.get(weapon.id)
            )
            for row, weapon in pairs
        ]

    @property
    def armor(self) -> list[ArmorRow]:
        return [ArmorRow(piece, self.equipment.counts(piece)) for piece in self.equipment.pieces]

    @property
    def charms(self) -> list[CharmRow]:
        return list(map(self._charm, self.character.charm_set.all()))

    def _charm(self, row: Charm) -> CharmRow:
        hero = self.hero
        assert hero.sheet
        ability = hero.profile.ability(str(row.pk))
        is_direct = ability and ability.is_used_on_a_turn and ability.definition.aim is Aim.SELF
        is_spent = bool(spent_marks(hero.state, str(row.pk)))
        return CharmRow(row, row.blood_cost(hero.sheet.charms), ability if is_direct else None, is_spent)

    @property
    def forgings(self) -> list[tuple[str, str, Forging]]:
        """Each with its piece and its figure. Those of a piece that has left the sheet are gone with it."""
        pieces = (
            (piece_of(self.hero.profile, str(row.piece)), row) for row in self.character.forging_set.all()
        )
        return [(piece.name, str(CHARACTERISTICS[row.figure]), row) for piece, row in pieces if piece]

    @property
    def karma_ticks(self) -> list[KarmaTick]:
        ticked = {row.use for row in self.character.karmause_set.all()}
        uses = KARMA_USES if gm_ticks_karma(self.equipment.rules) else {}
        return [KarmaTick(key, use.label, key in ticked) for key, use in uses.items()]
