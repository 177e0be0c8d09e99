"""Swearing blood oaths, and ending an oath or a forged bonus before its time."""

from uuid import UUID, uuid4

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import action
from campaign.api.fields import Id
from campaign.errors import Conflict
from characters.access import played_character
from characters.actions.heroes import HeroInput
from characters.actors.actor import Actor
from characters.actors.party import load_characters
from characters.actors.store import Store
from characters.market.possessions import why_no_blood
from characters.models import Oath
from rules.downtime.oaths import OATHS, YEAR_AND_A_DAY, blood_wound
from rules.messages import Message, msg
from rules.resolution.events import Affected


def _hero(act: Act, hero_id: UUID) -> Actor:
    act.entry.actor = hero_id
    return played_character(act, load_characters(act.campaign), hero_id)


class OathInput(HeroInput):
    kind = serializers.ChoiceField(list(OATHS))
    about = serializers.CharField(max_length=200, allow_blank=True, default="")


@action("swear_oath", OathInput, for_players=True)
def swear_oath(act: Act, actor: UUID, kind: str, about: str) -> None:
    hero, terms = _hero(act, actor), OATHS[kind]
    act.announce(msg("{hero} swears an oath: {oath}", hero=hero.name, oath=Message(terms.name)))
    act.against_the_rules(why_no_blood(hero, terms.damage + terms.lasting))
    for damage, ends_at in ((terms.damage, act.campaign.clock + YEAR_AND_A_DAY), (terms.lasting, None)):
        if damage:
            act.ledger.create(
                Oath(
                    character=hero.character,
                    name=terms.name,
                    about=about,
                    blood_damage=damage,
                    ends_at=ends_at,
                )
            )


class EndOathInput(HeroInput):
    oath = Id()
    broken = serializers.BooleanField(required=False, help_text="It leaves a blood wound.")


@action("end_oath", EndOathInput)
def end_oath(act: Act, actor: UUID, oath: UUID, broken: bool = False) -> None:
    hero = _hero(act, actor)
    assert hero.written
    if not (row := next((row for row in hero.written.oath_set.all() if row.pk == oath), None)):
        raise Conflict(_("That oath has ended already."), "oath")
    # An oath with lasting damage is two rows, made one after the other.
    rows = [one for one in hero.written.oath_set.all() if (one.name, one.about) == (row.name, row.about)]
    others = [one for one in rows if (one.ends_at is None) != (row.ends_at is None)]
    for ended in (row, *sorted(others, key=lambda one: abs(one.created - row.created))[:1]):
        act.ledger.archive(ended)
    if broken:
        act.announce(
            msg(
                "{hero} breaks an oath, and takes a blood wound: {oath}",
                hero=hero.name,
                oath=Message(row.name),
            )
        )
        Store(act, {hero.id: hero}).keep(Affected(hero.id, blood_wound(str(uuid4()), act.campaign.clock)))
    else:
        act.announce(msg("{hero} is released from an oath: {oath}", hero=hero.name, oath=Message(row.name)))


class EndForgingInput(HeroInput):
    forging = Id()


@action("end_forging", EndForgingInput)
def end_forging(act: Act, actor: UUID, forging: UUID) -> None:
    hero = _hero(act, actor)
    assert hero.written
    if not (row := next((row for row in hero.written.forging_set.all() if row.pk == forging), None)):
        raise Conflict(_("That bonus has ended already."), "forging")
    act.ledger.archive(row)
    act.announce(msg("{hero} loses a forged bonus", hero=hero.name))
