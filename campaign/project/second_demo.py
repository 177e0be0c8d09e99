"""The second demo: an adventure at circle 6, with a mount, a companion, a spirit, a rival and a Horror."""

import tomllib
from importlib.resources import files
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.access import require_account
from campaign.actions.registry import perform
from campaign.campaigns import editing, start_campaign
from campaign.journal.store import save_new
from campaign.models import Article, Seat, User
from characters.builder.adepts import make_adept
from characters.models import Character
from combat.encounters.services import prepare
from combat.encounters.state import EncounterState
from combat.models import Encounter
from rules.editions.rulesets import ED4

_CIRCLE = 6
_HEROES = {
    "Urgha Dunrider": ("Ork", "Cavalryman"),
    "Brenna Thornfoot": ("Dwarf", "Beastmaster"),
    "Ilyrien Vael": ("Elf", "Elementalist"),
    "K'tessa Shivar": ("T'skrang", "Swordmaster"),
    "Dorn Keelbreaker": ("Troll", "Warrior"),
}
_SUMMONING = 24  # Typed, so that the spirit always comes, and stays for hours.
# One way between two cliffs of salt, salt crust on the near side, and a toll house whose inside is under fog.
_STROKES = (
    ("wall", 1, [(17, 0), (16, 3), (16, 6)]),
    ("wall", 1, [(16, 14), (17, 17), (16, 19)]),
    ("rough", 1, [(5, 3), (9, 4), (12, 2)]),
    ("rough", 1, [(8, 16), (12, 17)]),
    ("cover", 0, [(11, 7), (12, 7)]),
    ("cover", 0, [(11, 13), (11, 14)]),
    ("cover", 0, [(21, 14), (22, 14), (22, 15)]),
    ("wall", 0, [(24, 7), (22, 7), (22, 2), (28, 2), (28, 7), (26, 7)]),
    ("fog", 0, [(23, 3), (27, 3), (27, 4), (23, 4), (23, 5), (27, 5), (27, 6), (23, 6)]),
)
_LABELS = {"The salt bridge": (16, 8), "Salt crust": (8, 2), "Toll house": (25, 1), "Salt pillars": (16, 17)}
_PLACES = {
    "Urgha Dunrider": (5, 10),
    "Dorn Keelbreaker": (11, 10),
    "K'tessa Shivar": (11, 11),
    "Brenna Thornfoot": (10, 9),
    "Soot": (10, 8),
    "Ilyrien Vael": (9, 12),
    "Earth Elemental": (10, 12),
    "Kiln Dog 1": (18, 9),
    "Kiln Dog 2": (18, 10),
    "Kiln Dog 3": (18, 11),
    "Kiln Dog 4": (19, 10),
    "Maskel the Debtor": (22, 10),
    "Hollow Shepherd": (25, 5),
}


@require_POST
def load_second_demo_view(request: HttpRequest) -> HttpResponse:
    return redirect(load_second_demo(require_account(request.user)).campaign)


def load_second_demo(owner: User) -> Encounter:
    """Not in one transaction, which would bypass the cache and hold up other tables for seconds."""
    gm = start_campaign(owner, "The Salt Road (demo)", ED4.key)
    creatures = dict(gm.campaign.creatures.values_list("name", "pk"))

    def do(type: str, encounter: UUID | None = None, **values: object) -> None:
        perform(gm, {"action_id": uuid4(), "type": type, **values}, encounter, from_script=True)

    rider, beastmaster, elementalist, *_ = (_hero(gm, name, *origins) for name, origins in _HEROES.items())
    do("give_follower", actor=rider, creature=creatures["Dunmane Courser"], name="Ember", role="mount")
    do("mount", actor=rider)
    do("give_follower", actor=beastmaster, creature=creatures["Bracken Lynx"], name="Soot", role="companion")
    do("use", actor=elementalist, ability="Summon", subject="Earth Elemental", rating=4, roll=_SUMMONING)
    rival = make_adept(gm, "Human", "Nethermancer", _CIRCLE, name="Maskel the Debtor", seed=1)
    encounter = prepare(gm, "The toll at the salt bridge")
    do("join", encounter.pk, creature=creatures["Kiln Dog"], count=4, grouped=True)
    do("join", encounter.pk, returning=rival.pk, public_name="Toll keeper")
    do("join", encounter.pk, creature=creatures["Hollow Shepherd"], hidden=True)
    do("set_map", encounter.pk, width=30, height=20)
    for tool, brush, hexes in _STROKES:
        do("draw", encounter.pk, tool=tool, brush=brush, hexes=hexes)
    for text, at in _LABELS.items():
        do("draw", encounter.pk, tool="label", hexes=[at], text=text)
    state = EncounterState.of(gm.campaign, encounter.pk)
    for actor in state.listed:
        if place := _PLACES.get(state.name(actor)):
            do("move", encounter.pk, actor=actor.id, to=place)
    do("join", prepare(gm, "Salt thieves").pk, creature=creatures["Cloudpass Reaver"], count=2)
    _write_the_adventure(gm)
    return encounter


def _write_the_adventure(gm: Seat) -> None:
    entries = tomllib.loads((files("campaign.project") / "second_demo.toml").read_text(encoding="utf-8"))
    written: dict[str, Article] = {}
    for position, (title, fields) in enumerate(entries.items()):
        parent, name = written.get(fields.pop("inside", "")), fields.pop("figures", "")
        figures = name and Character.objects.get(seat=gm, name=name).pk
        written[title] = Article(
            campaign=gm.campaign,
            author=gm,
            title=title,
            parent=parent,
            position=position,
            figures=figures or None,
            **fields,
        )
    with editing(gm.campaign_id):
        save_new(list(written.values()))


def _hero(gm: Seat, name: str, race: str, discipline: str) -> UUID:
    seat = Seat.objects.create(campaign=gm.campaign, name=name)
    return make_adept(gm, race, discipline, _CIRCLE, name=name, seat=seat, seed=1).body_id
