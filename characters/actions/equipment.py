"""Drawing and stowing, wearing, mending, and counting ammunition."""

from copy import copy
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id, WholeNumber
from campaign.errors import Conflict, Refused
from campaign.language.names import named
from characters.access import played_character
from characters.actions.heroes import HeroInput
from characters.actors.actor import Actor
from characters.actors.ammunition import recount
from characters.actors.equipment import Equipment, Piece
from characters.actors.party import characters_at_table
from characters.actors.wielding import hold
from characters.models.sheets import MAX_AMMUNITION
from rules.actors.hands import Hands
from rules.messages import Text, msg, name_of
from rules.resolution import legality


class ItemInput(HeroInput):
    item = Id(help_text="A weapon, armor or shield on the hero's sheet.")


class EquipInput(ItemInput):
    on = serializers.BooleanField(help_text="In hand or worn.")


class AmmunitionInput(ItemInput):
    count = WholeNumber(0, MAX_AMMUNITION, help_text="Without one, it is no longer counted.")


def _equipped(act: Act, actor: UUID) -> tuple[Actor, Equipment]:
    hero = played_character(act, characters_at_table(act.campaign), actor)
    assert hero.equipment
    act.entry.actor = actor
    return hero, hero.equipment


def _piece(hero: Actor, equipment: Equipment, item: UUID) -> Piece:
    if piece := next((piece for piece in equipment.pieces if piece.row.pk == item), None):
        return piece
    raise Refused(_("That is not on %(name)s's sheet.") % {"name": hero.name}, "item")


@action("equip", EquipInput, for_players=True)
def equip(act: Act, actor: UUID, item: UUID, on: bool) -> None:
    hero, equipment = _equipped(act, actor)
    if not act.rules.counts_hands:
        raise Refused(
            _("Under these rules, every weapon is at hand. Armor is changed in the sheet's editor.")
        )
    hands = equipment.hands
    if weapon := next((weapon for weapon in hands.weapons if weapon.id == str(item)), None):
        if weapon.in_hand == on:
            already = _("%(item)s is in hand already.") if on else _("%(item)s is stowed already.")
            raise Conflict(already % {"item": named(weapon.name)}, "on")
        hands = hands.drawing(weapon.id) if on else hands.stowing(weapon.id)
    else:
        hands = _wear(act, equipment, _piece(hero, equipment, item), on=on)
    act.announce(hold(act, hero, hands))
    act.against_the_rules(legality.why_not_awake(hero.state))


def _wear(act: Act, equipment: Equipment, piece: Piece, *, on: bool) -> Hands:
    if on and piece.row.shattered:
        raise Refused(
            _("%(item)s is shattered, and must be mended first.") % {"item": named(piece.row)}, "item"
        )
    if equipment.counts(piece) if on else not piece.row.worn:
        already = _("%(item)s is worn already.") if on else _("%(item)s is stowed already.")
        raise Conflict(already % {"item": named(piece.row)}, "on")
    act.ledger.set(copy(piece.row), "worn", on, piece.row.name)
    if not (on and piece.is_shield):
        return equipment.hands
    for other in equipment.pieces:
        if other.is_shield and other.row.worn and other is not piece:
            act.ledger.set(copy(other.row), "worn", False, other.row.name)
    return equipment.hands.raising_shield()


@action("mend", ItemInput)
def mend(act: Act, actor: UUID, item: UUID) -> None:
    hero, equipment = _equipped(act, actor)
    shield = _piece(hero, equipment, item).row
    if not act.ledger.set(copy(shield), "shattered", False, shield.name):
        raise Conflict(_("%(item)s is whole.") % {"item": named(shield)}, "item")
    act.announce(msg("{name}'s {shield} is mended", name=hero.name, shield=name_of(shield.name)))


@action("count_ammunition", AmmunitionInput, for_players=True)
def count_ammunition(act: Act, actor: UUID, item: UUID, count: int | None = None) -> None:
    hero, equipment = _equipped(act, actor)
    if not act.rules.counts_ammunition:
        raise Refused(_("Under these rules, ammunition is not counted."))
    if not (quiver := equipment.quivers.get(str(item))):
        raise Refused(_("Choose one of %(name)s's missile or thrown weapons.") % {"name": hero.name}, "item")
    if count == quiver.left:
        raise Conflict(_("That is the count already."), "count")
    if count is None and sum(pile.quantity for pile in quiver.piles) > 1:
        shoots = _("%(weapon)s shoots the %(ammunition)s in the gear. Type how many.")
        raise Refused(
            shoots % {"weapon": named(quiver.weapon), "ammunition": named(quiver.piles[0])}, "count"
        )
    recount(act.ledger, quiver, count)
    names: dict[str, Text] = {"name": hero.name, "weapon": name_of(quiver.weapon.name)}
    if count is None:
        act.announce(msg("{name} stops counting ammunition for {weapon}", **names))
    else:
        act.announce(msg("{name}'s ammunition for {weapon} is now {left}", left=count, **names))
