"""A hero with coins and legend points, under training by the book."""

from characters.actions.purses import purse_of
from characters.builder.adepts import make_adept
from characters.downtime.schedule import Trial
from characters.market.possessions import possessions
from characters.models import Talent
from characters.models.abilities import Ability
from tests.adventurer import KINDS, Adventurer


class Townsfolk(Adventurer):
    def __init__(self, ruleset="ed4", race="Dwarf", discipline="Warrior", circle=1, silver=1000, legend=0):
        super().__init__(ruleset, instant=False)
        self.character = make_adept(self.gm, race, discipline, circle, seed=1, seat=self.player)
        self.set_purse(silver)
        if legend != self.points:
            self.do(self.gm, "add_legend", amount=legend - self.points, reason="the first delve")

    def set_purse(self, silver):
        more = silver * 10 - purse_of(self.character).worth
        if more:
            holder = dict.fromkeys(("to", "giver"), str(self.character.pk))
            coins = dict(zip(("silver", "copper"), divmod(abs(more), 10), strict=True))
            self.do(self.gm, "find_coins" if more > 0 else "spend_coins", **coins, **holder)

    @property
    def silver(self):
        return purse_of(self.character).worth / 10

    def learn(self, name, rank):
        talent = Ability.open_to(self.campaign).get(kind="talent", name=name)
        Talent.objects.update_or_create(character=self.character, ability=talent, defaults={"rank": rank})
        self.do(self.gm, "rename_campaign", name=name)

    def shop(self, ware, by=None, **values):
        return self.do(by or self.player, "buy_ware", ware=ware, **values)

    def sell(self, name, **values):
        item = [one for one in possessions(self.hero) if one.name == name][-1]
        return self.do(self.player, "sell_ware", item=item.row.pk, **values)

    @property
    def trial(self):
        hero = self.hero
        return Trial(self.gm, hero, [hero])

    def plan(self, title, by=None):
        offers = self.trial.schedule.offers()
        found = (purchase for kind in KINDS.split() for purchase in getattr(offers, kind)())
        wanted = next(purchase for purchase in found if purchase.title.startswith(title))
        return self.do(by or self.player, "plan_training", purchase=wanted.key)

    def pass_days(self, days):
        self.do(self.gm, "grant_downtime", days=days)
        return self.do(self.gm, "finish_downtime")
