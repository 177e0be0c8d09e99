"""All that a page shows of the table, for one viewer. The state itself never reaches a template."""

from collections.abc import Mapping
from functools import cached_property
from uuid import UUID

from django.http import HttpRequest

from campaign.log.messages import worded
from campaign.log.visibility import Card, News
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.models import Ability
from combat.display.amendment import Amendment, amendment_for
from combat.display.groups import GroupPanel, LikeFoes, group_panel, like_foes
from combat.display.habits import ShownHabit, habits_of
from combat.display.map import MapView, ShownArea
from combat.display.panel import Panel, panel_for
from combat.display.questions import ShownQuestion, questions, waiting_for
from combat.display.riding import RidingButton, riding_buttons
from combat.display.roster import Row, public_roster, roster, row_for
from combat.display.spirits import ShownSpirit, shown_spirits
from combat.encounters import turn_order
from combat.encounters.state import EncounterState
from combat.models import Combatant, Encounter
from rules.abilities.schema import Aim
from rules.abilities.terms import Kind
from rules.actors.state import Status
from rules.messages import msg
from rules.resolution import extra_attacks
from rules.resolution.state import Region

# After these, the page goes back to whoever's turn it is.
_TURN_ACTIONS = {
    "use",
    "group_attack",
    "end_turn",
    "hold",
    "take_turn",
    "flee",
    "next_round",
    "initiative",
    "start",
    "remove",
}
_PASSING = ("end_turn", "move", "draw")  # They would crowd the rolls out of the log.
_MAPS_OFFERED = 50


def choices_in(request: HttpRequest, state: EncounterState) -> dict[str, str]:
    """What the viewer has picked on the page. Every request brings it along."""
    sent = request.POST if request.method == "POST" else request.GET
    chosen = {
        name: str(sent.get(name, ""))
        for name in ("pick", "using", "amend", "unfolded", "area", "wide", "measure")
    }
    chosen["ticked"] = " ".join([sent.get("ticked_for", ""), *sent.getlist("boosts")])
    done = request.POST.get("type")
    if done in _TURN_ACTIONS and (state.is_running or done == "remove"):
        chosen["pick"] = ""
    if done in ("use", "group_attack", "end_turn", "hold", "flee"):
        chosen |= {"using": "", "area": "", "wide": "", "ticked": ""}
    return chosen


class Table:
    regions = tuple(region.value for region in Region)

    def __init__(self, state: EncounterState, viewer: Seat, chosen: Mapping[str, str]) -> None:
        self._state = state
        self._viewer = viewer
        self._active = turn_order.active_for(state, viewer)
        self._picked = state.actors.get(chosen.get("pick", "")) if viewer.is_gm else None
        if self._picked not in state.listed:
            self._picked = None
        self._actor = self._picked or self._active if viewer.is_gm else None
        self._ticked = chosen.get("ticked", "").split()
        self.chosen = {name: value for name, value in chosen.items() if name != "ticked"}
        self.unfolded = chosen.get("unfolded", "").split()  # A folded panel is not rendered.
        self.round = state.round
        self.is_running = state.is_running
        self.settled = turn_order.settled_for(state, viewer)
        self.round_is_over = self.settled and not self._active
        self.moment = turn_order.moment(state, viewer)

    @cached_property
    def rows(self) -> list[Row]:
        return roster(self._state, self._viewer)

    @property
    def order(self) -> tuple[Row, ...]:
        return tuple(self.rows) if self._viewer.is_gm else self._state.once(public_roster)

    @cached_property
    def active(self) -> Row | None:
        return next((row for row in self.order if row.active), None)

    @cached_property
    def up_next(self) -> Row | None:
        """Among those whom the viewer sees."""
        waiting = (row for row in self.order if row.turn == "open" and row.status is Status.ACTIVE)
        return next((row for row in waiting if not row.active), None) if self.active else None

    @property
    def absent_heroes(self) -> list[Actor]:
        """Those of the party who have no place in the running fight."""
        state = self._state
        if not (self.is_running and self._viewer.is_gm):
            return []
        listed = set(state.listed)
        heroes = (one for one in state.actors.values() if one.is_hero and state.is_with_the_party(one))
        return [hero for hero in heroes if hero not in listed and state[hero].status is not Status.DEAD]

    @property
    def met(self) -> list[str]:
        state = self._state
        return [state.name_for(self._viewer, one) for one in state.actors.values() if state.is_met(one)]

    @property
    def reserves(self) -> list[Row]:
        return [row for row in self.rows if row.presence == "reserve"]

    @property
    def own_characters(self) -> list[tuple[Actor, str]]:
        """Those of the GM's that could join, with their health."""
        state, listed = self._state, set(self._state.listed)
        own = (one for one in state.actors.values() if one.character and not (one.owner or one.body.archived))
        return [(one, state[one].health_in_words) for one in own if self._viewer.is_gm and one not in listed]

    @property
    def unrolled(self) -> list[Row]:
        return [row for row in self.rows if row.must_roll]

    @property
    def targets(self) -> list[Row]:
        return [row for row in self.rows if row.presence in (None, "fighting")]

    @cached_property
    def actor(self) -> Row | None:
        return row_for(self._state, self._viewer, self._actor, self._active) if self._actor else None

    @property
    def next_move(self) -> str:
        """Names the roll that someone may type dice for ahead of their turn."""
        return f"{self.round}.{len(self._state.deeds[self._actor.id])}" if self._actor else ""

    @property
    def picked(self) -> bool:
        return self._picked is not None

    @property
    def picked_id(self) -> str:
        return self._picked.id if self._picked else ""

    @cached_property
    def panel(self) -> Panel | None:
        if not self._actor:
            return None
        whose, _, key = self.chosen.get("using", "").partition("/")
        if whose != self._actor.id:
            out_of_turn = (
                ()
                if self._actor is self._active
                else extra_attacks.out_of_turn(self._state.for_rules, self._actor.id)
            )
            key = next((attack.key for attack in out_of_turn), "")
        is_current = self._ticked[:2] == [self.next_move, self._actor.id] and self._ticked[2:]
        ticked = {self._ticked[2]: self._ticked[3:]} if is_current else None
        return self._panel_for(self._actor, key, ticked)

    def _panel_for(self, actor: Actor, key: str, ticked: dict[str, list[str]] | None) -> Panel:
        return panel_for(self._state, self._viewer, actor, key, ticked=ticked)

    @property
    def shows_moves(self) -> bool:
        return not self.group

    @cached_property
    def map(self) -> MapView | None:
        if not (field := self._state.field_for(self._viewer)):
            return None
        rows = self.rows if self._viewer.is_gm else []
        return MapView(self._state, self._viewer, field, rows, self.chosen, self._actor)

    @cached_property
    def area(self) -> ShownArea | None:
        """Where the chosen move would fall, once it is placed."""
        if not (self.places_an_area and self.map and self.panel):
            return None
        return self.map.preview(self.panel.chosen.ability)

    @cached_property
    def places_an_area(self) -> bool:
        panel = self.panel if self.map and self.map.own_token and self.shows_moves else None
        return bool(panel and panel.chosen.ability.definition.aim is Aim.AREA)

    @property
    def earlier_maps(self) -> list[Encounter]:
        campaign = self._viewer.campaign
        return (
            list(campaign.encounters.exclude(map=None).select_related("map")[:_MAPS_OFFERED])
            if self._viewer.is_gm
            else []
        )

    @cached_property
    def group(self) -> GroupPanel | None:
        """On a group's turn. Picking a member shows that one's own panel instead."""
        if self._picked or not (self._viewer.is_gm and self._active and self.is_running):
            return None
        whose, _, key = self.chosen.get("using", "").partition("/")
        return group_panel(self._state, self._viewer, self._active, key if whose == self._active.id else "")

    @property
    def like_foes(self) -> list[LikeFoes]:
        return self._state.once(like_foes) if self._viewer.is_gm and self._state.open_fight else []

    @cached_property
    def riding(self) -> list[RidingButton]:
        return list(riding_buttons(self._state, self._viewer, self._actor)) if self._actor else []

    @cached_property
    def habits(self) -> tuple[ShownHabit, ...]:
        return habits_of(self._state[self._actor]) if self._actor else ()

    @property
    def spirits(self) -> list[ShownSpirit]:
        return shown_spirits(self._state, self._actor) if self._actor else []

    @property
    def named_tests(self) -> list[str]:
        """Tests such as climbing, which an effect helps but the sheet has no button for."""
        if not self._actor:
            return []
        names = dict.fromkeys(part.what for _, part in self._state[self._actor].parts if part.names_a_test)
        return [name for name in names if not self._actor.profile.named(name)]

    @property
    def _played(self) -> list[Actor]:
        return self._state.listed if self._viewer.is_gm else []

    @cached_property
    def openings(self) -> list[tuple[str, str, str]]:
        """Who may attack out of turn now, among those that the viewer plays, and what picks it."""
        state, found = self._state, []
        for actor in self._played:
            for attack in extra_attacks.out_of_turn(state.for_rules, actor.id)[:1]:
                words = msg("{name} may attack now: {ability}", name=state.name(actor), ability=attack.called)
                found.append((worded(words), actor.id, f"{actor.id}/{attack.key}"))
        return found

    @cached_property
    def questions(self) -> list[ShownQuestion]:
        return questions(self._state, self._viewer)

    @property
    def has_waits(self) -> bool:
        """No key then starts the next round, since R also answers a question."""
        return self._viewer.is_gm and bool(self._state.waits)

    @cached_property
    def waiting_for(self) -> list[str]:
        return waiting_for(self._state)

    @cached_property
    def amendment(self) -> Amendment | None:
        entry = self.chosen.get("amend")
        return amendment_for(self._viewer, entry) if entry and self._viewer.is_gm else None

    @property
    def _news_of(self) -> UUID | None:
        """The fight whose log the page shows, or None for the campaign's."""
        return self._state.encounter.pk if self._state.encounter else None

    @cached_property
    def _news(self) -> News:
        return News(self._viewer, self._news_of, round=self.round, passing=_PASSING)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._news.cards

    @property
    def latest(self) -> Card | None:
        return next((card for card in self.cards if not (card.is_minor or card.undone)), None)

    @property
    def latest_in_round(self) -> UUID | None:
        """The entry that "undo the turn" and "undo the round" start from."""
        return self._news.last_done[0] if self.round else None

    @property
    def latest_on_the_map(self) -> UUID | None:
        """For the map's own Undo, since the log beside it leaves these out. It stops at any other action."""
        entry, type = self._news.last_done
        return entry if type in ("move", "draw") else None

    @property
    def own_combatant(self) -> Combatant | None:
        return self._state.combatants.get(self._actor.id) if self._actor and self._viewer.is_gm else None

    @cached_property
    def conditions(self) -> list[Ability]:
        return (
            list(Ability.open_to(self._state.campaign).filter(kind=Kind.CONDITION))
            if self._viewer.is_gm
            else []
        )
