"""The party, for the dashboard and the players' home."""

from dataclasses import dataclass

from django import template

from campaign.access import require_gm
from campaign.journal.portraits import portraits_in
from campaign.models import Seat
from characters.actions.purses import Holder, holders
from characters.actors.actor import Actor
from characters.actors.effects import ShownEffect, shown_effects
from characters.actors.followers import party_followers
from characters.actors.party import characters_on_show, in_play, party_on_show
from characters.sheets.followers import FollowerView
from characters.sheets.page import SheetView
from characters.sheets.services import player_seats
from rules.abilities.terms import Stat
from rules.actors.attitudes import Attitude
from rules.actors.attributes import Attribute
from rules.dice.modifiers import Figure
from rules.dice.rolls import Pool

register = template.Library()


@dataclass(frozen=True)
class Numbers:
    sheet: SheetView
    defenses: list[Figure]
    armors: list[Figure]
    perception: Pool | None


@dataclass(frozen=True)
class Follower:
    id: str
    name: str
    health: str
    sheet: FollowerView | None  # For whoever has its master's numbers.


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    calling: str
    portrait: str
    health: str
    effects: list[ShownEffect]
    numbers: Numbers | None  # For the GM, and for a player's own hero.
    followers: list[Follower]


@register.simple_tag
def members_for(viewer: Seat, party: list[Actor] | None = None) -> list[Member]:
    heroes = in_play(party_on_show(viewer.campaign) if party is None else party)
    portraits = portraits_in(viewer.campaign)
    followers = party_followers(viewer.campaign, on_show=True)
    return [_member(viewer, hero, portraits.get(hero.body.pk, ""), followers) for hero in heroes]


@register.simple_tag
def own_characters(gm: Seat) -> list[Member]:
    characters = characters_on_show(require_gm(gm).campaign)
    return members_for(gm, [actor for actor in characters if not actor.is_hero])


@register.simple_tag
def attitudes() -> list[Attitude]:
    return sorted(Attitude, reverse=True)


@register.simple_tag
def seats_to_hand_to(gm: Seat) -> list[Seat]:
    return list(player_seats(require_gm(gm)))


@register.simple_tag
def purses_for(viewer: Seat) -> list[Holder]:
    return [holder for holder in holders(viewer.campaign) if holder.is_open_to(viewer)]


@register.simple_tag
def portrait_of(viewer: Seat, hero: Actor) -> str:
    return portraits_in(viewer.campaign).get(hero.body.pk, "")


def _member(viewer: Seat, hero: Actor, portrait: str, followers: list[Actor]) -> Member:
    sheet = SheetView(hero)
    return Member(
        id=hero.id,
        name=hero.name,
        calling=sheet.character.calling,
        portrait=portrait,
        health=sheet.state.health_in_words,
        effects=shown_effects(hero, 0, for_gm=viewer.is_gm),
        numbers=_numbers(sheet) if hero.is_played_by(viewer) else None,
        followers=[
            Follower(
                one.id,
                one.name,
                one.state.health_in_words,
                FollowerView(one) if one.is_played_by(viewer) else None,
            )
            for one in followers
            if one.master and one.master.id == hero.id
        ],
    )


def _numbers(sheet: SheetView) -> Numbers:
    now = sheet.state
    perception = now.profile.ability(Attribute.PERCEPTION)
    return Numbers(
        sheet,
        defenses=[now.stat(s) for s in (Stat.PHYSICAL_DEFENSE, Stat.SPELL_DEFENSE, Stat.SOCIAL_DEFENSE)],
        armors=[now.stat(stat) for stat in (Stat.PHYSICAL_ARMOR, Stat.MYSTIC_ARMOR)],
        perception=now.test_pool(perception) if perception else None,
    )
