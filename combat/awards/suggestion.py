"""Legend points suggested from the foes that the party has overcome."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Campaign
from characters.actors.actor import Actor
from characters.actors.party import living
from combat.encounters.state import EncounterState
from combat.models import Combatant, Encounter, Reward
from rules.progression.awards import worth_of_foe

MAX_FIGHTS = 10


@dataclass(frozen=True)
class Foe:
    name: str
    fled: bool
    worth: int
    estimated: bool


@dataclass(frozen=True)
class Award:
    encounter: Encounter
    foes: list[tuple[Foe, int]]

    @property
    def total(self) -> int:
        return sum(foe.worth * count for foe, count in self.foes)


def unrewarded(campaign: Campaign) -> QuerySet[Encounter]:
    rewarded = Reward.objects.unarchived().filter(encounter__campaign=campaign).values("encounter")
    return campaign.encounters.unarchived().filter(ended=True).exclude(pk__in=rewarded)


def party_circle(party: list[Actor]) -> int:
    circles = [hero.profile.circle for hero in living(party)]
    return round(sum(circles) / len(circles)) if circles else 1


def suggest(campaign: Campaign, party: list[Actor]) -> list[Award]:
    circle = party_circle(party)
    return [
        Award(encounter, list(_overcome(EncounterState(campaign, encounter, party=party), circle).items()))
        for encounter in unrewarded(campaign)[:MAX_FIGHTS]
    ]


def share_of(spoils: list[Award], party: list[Actor]) -> int:
    """For each living hero, rounded up."""
    return -(-sum(fight.total for fight in spoils) // len(alive)) if (alive := living(party)) else 0


def _overcome(state: EncounterState, circle: int) -> Counter[Foe]:
    foes = Counter[Foe]()
    # By their places, since a rival who was overcome may have been retired since.
    for who, place in state.combatants.items():
        actor, fled = state.actors[who], place.presence == Combatant.Presence.FLED
        if actor.master or place.archived or place.presence == Combatant.Presence.REMOVED:
            continue
        if state.side(actor) == Combatant.Side.FOES and (fled or not actor.can_act):
            stated, own_circle = _own_worth(actor)
            worth = worth_of_foe(stated, own_circle or circle, fled=fled)
            foes[Foe(actor.name, fled, worth, stated is None and not actor.character)] += 1
    return foes


def _own_worth(foe: Actor) -> tuple[int | None, int | None]:
    """Its legend points, and its circle or challenge, where it has them."""
    if foe.character:
        return None, foe.profile.circle
    block = foe.body.copy.stat_block
    return block.get("legend_points"), block.get("challenge")
