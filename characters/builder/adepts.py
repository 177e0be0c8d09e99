"""A whole adept from a race, a discipline and a circle."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext

from campaign.campaigns import editing
from campaign.errors import Refused
from campaign.models import Seat
from characters.actors.party import load_hero
from characters.advancement.legend import legend_line, totals_of
from characters.builder.build import Build, Choices, Stage
from characters.builder.drafts import finish
from characters.builder.names import invent_name
from characters.builder.suggestions import pick_options, suggest, usual_ranks
from characters.catalogue.names import name_key
from characters.models import Body, Character, Discipline, Race, Raise
from characters.sheets.services import player_seats
from rules.actors.attributes import Attribute
from rules.limits import MAX_ATTRIBUTE, MAX_RANK
from rules.messages import msg
from rules.progression.advancement import attribute_price

Origin = TypeVar("Origin", Race, Discipline)
MAX_NAME = 100


def make_adept(
    gm: Seat,
    race: Race | str,
    discipline: Discipline | str,
    circle: int,
    *,
    name: str = "",
    seat: Seat | None = None,
    seed: int | str | None = None,
) -> Character:
    """The GM's own character, or with a player's `seat`, their hero.

    The race and the discipline are rows or names. A `seed` repeats the options, and the name if it is free.
    """
    for_player = _checked_seat(gm, seat) != gm
    if not gm.campaign.rules.creation:
        raise Refused(gettext("These rules have no circles to build by. Enter the character freely."))
    if not 1 <= circle <= MAX_RANK:
        raise Refused(gettext("Choose a circle from 1 to %(most)s.") % {"most": MAX_RANK}, "circle")
    if len(name := name.strip()) > MAX_NAME:
        raise Refused(gettext("A name has %(most)s characters at most.") % {"most": MAX_NAME}, "name")
    chance = Random(seed)
    with editing(gm.campaign_id, public=for_player):
        # The GM's own discipline can teach too little for its circle, which is no reason to refuse.
        build = Build(gm.campaign, Choices(gm.campaign.ruleset, circle=circle), waived=True)
        people = _named(build.races, race, "race")
        build.choices.race = people.key
        build.choices.discipline = _named(build.disciplines, discipline, "discipline").key
        choose_everything(build, chance)
        names = Character.objects.filter(body__campaign=gm.campaign_id).values_list("name", flat=True)
        build.choices.name = name or invent_name(people.name, chance, set(names))
        character = finish(gm, build, seat or gm)
        _raise_attributes(build, character)
        Body.objects.filter(pk=character.pk).update(karma=load_hero(gm.campaign, character).profile.karma)
    return Character.objects.get(pk=character.pk)


def choose_everything(build: Build, chance: Random) -> None:
    usual_ranks(build)
    pick_options(build, chance)
    build.choices.touched.add(Stage.TALENTS)
    suggest(build)


def _checked_seat(gm: Seat, seat: Seat | None) -> Seat:
    if not gm.is_gm:
        raise PermissionDenied(gettext("Only the GM makes an adept."))
    if seat and seat != gm and not player_seats(gm).filter(pk=seat.pk).exists():
        raise Refused(gettext("This campaign has no such seat."), "seat")
    return seat or gm


def _named(rows: Mapping[str, Origin], wanted: Origin | str, field: str) -> Origin:
    if row := rows.get(name_key(str(wanted))):
        return row
    raise Refused(gettext("This campaign's catalogue has no “%(name)s”.") % {"name": wanted}, field)


def _raise_attributes(build: Build, character: Character) -> None:
    """A point for each circle after the first, to the best three in turn, while the legend points last."""
    values, raised, spent = build.values, Counter[Attribute](), 0
    best = sorted(Attribute, key=lambda attribute: -build.bought[attribute])[:3]
    points = totals_of(character).current
    for attribute in (best * len(build.advancement.attribute_prices))[: build.circle - 1]:
        price = attribute_price(build.advancement, raised[attribute])
        if spent + price <= points and values[attribute] + raised[attribute] < MAX_ATTRIBUTE:
            raised[attribute] += 1
            spent += price
    if spent:
        Raise.objects.bulk_create(Raise(character=character, attribute=a) for a in raised.elements())
        legend_line(character, -spent, msg("Attributes")).save()
