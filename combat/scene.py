"""Everyone who can act or be acted on: the party, and the creatures of one encounter if there is one."""

from collections import Counter, defaultdict
from functools import cached_property
from uuid import UUID

from django.db.models import Q

from campaign.errors import Refused
from campaign.memo import Memo
from campaign.models import Campaign, Seat
from characters.beings import Being, load_state
from characters.models import Wait
from characters.party import party_at_table, party_on_show
from combat.copies import beings_for
from combat.models import Combatant, Deed, Encounter, Turn

_FIGHTING, _FLED, _REMOVED = (Combatant.Presence[name].value for name in ("FIGHTING", "FLED", "REMOVED"))
_ON_SHOW = Memo["Scene"](8)


class Scene:
    def __init__(
        self,
        campaign: Campaign,
        encounter: Encounter | None,
        *,
        party: list[Being] | None = None,
        round: int | None = None,
    ) -> None:
        """`round` looks back at an earlier round, for amending what happened in it."""
        self.campaign = campaign
        self._own_party = party is None
        self.encounter = encounter
        self.round = encounter.round if encounter and round is None else round or 0
        self.beings = {hero.id: hero for hero in (party_at_table(campaign) if party is None else party)}
        self.combatants: dict[str, Combatant] = {}
        self.turns: dict[str, Turn] = {}
        self.deeds: dict[str, list[Deed]] = defaultdict(list)
        if encounter:
            self._load_fight(encounter)

    @classmethod
    def of(cls, campaign: Campaign, encounter_id: UUID | None, round: int | None = None) -> "Scene":
        encounter = campaign.encounters.get(pk=encounter_id) if encounter_id else None
        return cls(campaign, encounter, round=round)

    @classmethod
    def on_show(
        cls, campaign: Campaign, encounter_id: UUID | None, party: list[Being] | None = None
    ) -> "Scene":
        """For pages that only read. A fight changes only with the log, and then `party_on_show` does too."""
        party = party_on_show(campaign) if party is None else party

        def load() -> Scene:
            return cls(
                campaign, campaign.encounters.get(pk=encounter_id) if encounter_id else None, party=party
            )

        return _ON_SHOW.once((tuple(party), encounter_id), load) if party else load()

    def _load_fight(self, encounter: Encounter) -> None:
        rows = list(encounter.combatants.select_related("body"))
        self.combatants = {str(row.body_id): row for row in rows}
        copies = beings_for(self.campaign, [row.body for row in rows if str(row.body_id) not in self.beings])
        load_state(
            self.campaign, copies, beside=next(iter(self.beings.values()), None) if self._own_party else None
        )
        self.beings |= {copy.id: copy for copy in copies}
        self.turn_to(self.round)

    def turn_to(self, round: int) -> None:
        self.round = round
        body_of = {row.pk: body for body, row in self.combatants.items()}
        this_round = Q(combatant__encounter=self.encounter, round=round, archived=0)
        self.deeds.clear()
        self.turns = {body_of[turn.combatant_id]: turn for turn in Turn.objects.filter(this_round)}
        for deed in Deed.objects.filter(this_round):
            self.deeds[body_of[deed.combatant_id]].append(deed)

    @property
    def is_running(self) -> bool:
        return self.encounter is not None and self.encounter.pk == self.campaign.fight

    @cached_property
    def waits(self) -> list[Wait]:
        here = Q(entry__encounter=None) | Q(entry__encounter=self.encounter.pk if self.encounter else None)
        return list(
            self.campaign.waits.filter(here, archived=0).select_related("entry").defer("entry__changes")
        )

    def as_it_is_now(self) -> "Scene":
        """Rows are changed in place, but the list of waits has to be read again."""
        self.__dict__.pop("waits", None)
        return self

    def presence(self, being: Being) -> str | None:
        """None for a hero who is not in this fight."""
        combatant = self.combatants.get(being.id)
        if being.body.archived or (combatant and combatant.archived and not being.character):
            return _REMOVED
        return combatant.presence if combatant and not combatant.archived else None

    def is_fighting(self, being: Being) -> bool:
        return self.presence(being) == _FIGHTING

    def side(self, being: Being) -> str:
        return Combatant.Side.PARTY if being.character else self.combatants[being.id].side

    @property
    def listed(self) -> list[Being]:
        """The encounter's combatants as they joined, or with no encounter, the party."""
        if not self.encounter:
            return [hero for hero in self.beings.values() if not hero.body.archived]
        beings = (self.beings[body] for body in self.combatants)
        return [being for being in beings if self.presence(being) not in (None, _REMOVED)]

    def is_public(self, being: Being) -> bool:
        """Whether the players know that it is there."""
        if being.character:
            return True
        combatant = self.combatants[being.id]
        in_view = self.presence(being) in (_FIGHTING, _FLED)
        return in_view and combatant.seen and not combatant.hidden and self.round > 0

    def knows_of(self, viewer: Seat, being: Being) -> bool:
        return viewer.is_gm or self.is_public(being)

    def find(self, viewer: Seat, being_id: UUID | str, field: str) -> Being:
        """To a player, a hidden creature is the same as none."""
        being = self.beings.get(str(being_id))
        if not being or not self.knows_of(viewer, being) or being.body.archived:
            raise Refused("There is no such combatant here.", field)
        return being

    @cached_property
    def _namesakes(self) -> Counter[tuple[str, bool]]:
        counts = Counter[tuple[str, bool]]()
        for body, combatant in self.combatants.items():
            if not combatant.archived and not self.beings[body].character:
                counts[self.beings[body].public_name, False] += 1
                counts[self.beings[body].public_name, True] += combatant.seen
        return counts

    def recount(self) -> None:
        """After someone joins or is first seen."""
        self.__dict__.pop("_namesakes", None)

    def _numbered(self, being: Being, name: str, *, seen_only: bool) -> str:
        # A lone "Ghoul 1" would tell the players that there are more.
        if being.character:
            return name
        number = self.combatants[being.id].number
        return f"{name} {number}" if number > 1 or self._namesakes[being.public_name, seen_only] > 1 else name

    def name(self, being: Being) -> str:
        return self._numbered(being, being.name, seen_only=False)

    def public_name(self, being: Being) -> str | None:
        return self._numbered(being, being.public_name, seen_only=True) if self.is_public(being) else None

    def name_for(self, viewer: Seat, being: Being) -> str:
        return self.name(being) if viewer.is_gm else self.public_name(being) or ""

    def has_done(self, being: Being, ability_key: str) -> bool:
        return any(deed.ability == ability_key for deed in self.deeds[being.id])

    def actions_left(self, being: Being) -> int:
        if any(stance.loses_action for stance in being.held_stances):
            return 0
        return max(0, being.profile.actions - sum(deed.takes_action for deed in self.deeds[being.id]))
