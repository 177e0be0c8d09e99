"""The table as a hero's or a follower's own page shows it."""

from collections.abc import Mapping
from functools import cached_property
from uuid import UUID

from campaign.log.visibility import Card
from campaign.models import Seat
from characters.actors.actor import Actor
from combat.display.other_sheets import OtherSheet, address_of, played_with
from combat.display.panel import TILES_ON_A_PHONE, Panel, panel_for
from combat.display.questions import ShownQuestion, initiative_question
from combat.display.roster import row_for
from combat.display.table import Table
from combat.encounters import turn_order
from combat.encounters.state import EncounterState
from rules.actors.state import ActorState


class SheetTable(Table):
    def __init__(self, state: EncounterState, viewer: Seat, chosen: Mapping[str, str], hero: Actor) -> None:
        super().__init__(state, viewer, chosen)
        self._actor = self._hero = hero

    def _panel_for(self, actor: Actor, key: str, ticked: dict[str, list[str]] | None) -> Panel:
        return panel_for(
            self._state, self._viewer, actor, key, limit=self._tiles, on_sheet=True, ticked=ticked
        )

    @property
    def _played(self) -> list[Actor]:
        return [self._hero]

    @property
    def _news_of(self) -> UUID | None:
        return None

    @property
    def is_left_out(self) -> bool:
        return self.is_running and not self._state.is_fighting(self._hero)

    @property
    def own_state(self) -> ActorState:
        """With what only the fight knows, such as being surrounded."""
        return self._state[self._hero]

    @cached_property
    def own_moment(self) -> str:
        return turn_order.moment(self._state, self._viewer, self._actor)

    @property
    def has_the_turn(self) -> bool:
        """The players' marker can rest on someone who is done."""
        return bool(self.actor and self.actor.active and self.actor.turn == "open")

    @property
    def may_act(self) -> bool:
        return self.has_the_turn or bool(self.openings)

    @property
    def shows_moves(self) -> bool:
        """A question comes first, and out of turn the moves are there on asking."""
        is_planning = self.chosen.get("using", "").startswith(self._hero.id)
        return not self.own_question and (self.may_act or is_planning or not self.is_running)

    @property
    def _tiles(self) -> int:
        """A row or two make way for the roll that was just made."""
        if self.met and not self.has_just_rolled:
            return TILES_ON_A_PHONE + 2  # One target leaves room for the interaction tests.
        if not (self.has_just_rolled and self.is_running):
            return TILES_ON_A_PHONE
        return TILES_ON_A_PHONE - (2 if self._state[self._hero].actions_left else 4)

    @cached_property
    def has_just_rolled(self) -> bool:
        has_begun = not self.is_running or (self.may_act and self._state.deeds[self._hero.id])
        return bool(has_begun and self.latest and self.latest is self.own_card)

    @cached_property
    def declaring(self) -> Panel | None:
        """That of whoever is asked for initiative, who need not be the one on the page."""
        question = self.own_question
        roller = self._state.actors.get(question.roller_id or "") if question else None
        is_initiative = question and question.action["type"] == "initiative"
        return panel_for(self._state, self._viewer, roller, "") if roller and is_initiative else None

    @cached_property
    def own_question(self) -> ShownQuestion | None:
        """One phone answers for all of its seat's, whichever of them it shows."""
        actors = dict.fromkeys([self._hero, *self._at_the_seat])
        own = (question for actor in actors for question in self.questions if question.roller_id == actor.id)
        unrolled = (initiative_question(self._state, actor) for actor in actors)
        return next(own, None) or next(filter(None, unrolled), None)

    @cached_property
    def _at_the_seat(self) -> list[Actor]:
        return played_with(self._state, self._hero)

    @cached_property
    def others(self) -> list[OtherSheet]:
        return [
            OtherSheet(row_for(self._state, self._viewer, one, self._active), address_of(one))
            for one in self._at_the_seat
            if one is not self._hero
        ]

    @cached_property
    def own_card(self) -> Card | None:
        """The last thing that the hero did or rolled for, while it is still news."""
        return self._news.last_by(self._hero.body.pk)
