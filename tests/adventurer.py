"""A new campaign under a full edition, with one player in it."""

from uuid import uuid4

from django.test import Client

from campaign.actions.registry import perform
from campaign.campaigns import start_campaign
from characters.actors.party import load_hero
from characters.advancement.legend import totals_of
from characters.advancement.purchases import offers_to
from characters.builder.drafts import finish
from characters.builder.ready_made import ready_made
from tests.factories import SeatFactory, UserFactory

WARRIOR, WIZARD = "Brakka Emberscar", "Ilwen Marrowlight"
KINDS = "circles disciplines talents new_talents skills new_skills attributes spells knacks threads"


class Adventurer:
    def __init__(self, ruleset, hero=None, legend=0, *, instant=True):
        self.gm = start_campaign(UserFactory(), "The Sunken Road", ruleset)
        self.campaign = self.gm.campaign
        if instant:
            perform(self.gm, {"action_id": uuid4(), "type": "instant_training", "on": True})
            self.campaign.refresh_from_db()
        self.player = SeatFactory(campaign=self.campaign, name="Sam")
        if hero:
            self.character = finish(self.player, ready_made()[hero].build(self.campaign))
        if legend:
            self.award = self.do(self.gm, "add_legend", amount=legend, reason="the first delve")

    def client(self, role):
        seats = {
            "gm": lambda: self.gm,
            "player": lambda: self.player,
            "other": lambda: SeatFactory(campaign=self.campaign),
            "display": lambda: SeatFactory(campaign=self.campaign, role="display"),
            "outsider": lambda: SeatFactory(gm=True),
        }
        client = Client()
        client.force_login(seats[role]().user)
        return client

    @property
    def hero(self):
        self.campaign.refresh_from_db()
        return load_hero(self.campaign, self.character)

    @property
    def points(self):
        return totals_of(self.character).current

    def rank(self, name):
        return next((learned.rank for learned in self.hero.sheet.ranks if learned.name == name), None)

    def do(self, seat, type, **values):
        return perform(seat, {"action_id": uuid4(), "type": type, "actor": self.character.pk, **values})

    def undo(self, entry):
        return self.do(self.gm, "undo", entry=entry.pk)

    def offer(self, title):
        """The first that matches, so a talent comes before the skill of its name."""
        offers = offers_to(self.gm, self.hero)
        found = (purchase for kind in KINDS.split() for purchase in getattr(offers, kind)())
        return next(purchase for purchase in found if purchase.title.startswith(title))

    def buy(self, title, by=None, **values):
        return self.do(by or self.player, "buy", purchase=self.offer(title).key, **values)
