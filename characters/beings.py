"""A hero or creature with its stored state loaded, ready to hand to the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Q

from campaign.models import Campaign, Seat
from characters.models import Body, Character, Effect, Recovery, Talent, Thread
from rules import recovery
from rules.abilities import Ability, Kind
from rules.effects import in_force
from rules.fighters import Fighter, Profile, Status
from rules.time import DAY, span_in_words


@dataclass(eq=False)
class Being:
    campaign: Campaign
    body: Body
    name: str
    public_name: str
    profile: Profile
    character: Character | None = None
    matrices: list[Talent] = field(default_factory=list)
    effect_rows: list[Effect] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)
    recoveries: list[Recovery] = field(default_factory=list)

    @property
    def id(self) -> str:
        return str(self.body.pk)

    @property
    def seat(self) -> Seat | None:
        return self.character.seat if self.character else None

    def is_played_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.seat == seat

    @property
    def effects(self) -> list[Effect]:
        clock = self.campaign.clock
        return [e for e in self.effect_rows if not e.archived and (e.ends_at is None or e.ends_at > clock)]

    @property
    def fighter(self) -> Fighter:
        effects = in_force(effect.rule for effect in self.effects)
        return Fighter(self.campaign.rules, self.profile, self.body.damage, self.body.knocked_down, effects)

    @property
    def can_act(self) -> bool:
        return self.fighter.status is Status.ACTIVE

    @property
    def spells(self) -> list[Ability]:
        return [ability for ability in self.profile.abilities if ability.kind is Kind.SPELL]

    def holds(self, spell: str) -> bool:
        """Creatures need no matrices."""
        return not self.character or any(str(matrix.holds) == spell for matrix in self.matrices)

    def woven(self, spell: str) -> list[Thread]:
        return [thread for thread in self.threads if str(thread.spell) == spell and not thread.archived]

    @property
    def recovery_tests_left(self) -> int:
        made_at = [test.at for test in self.recoveries]
        return recovery.tests_left(self.profile.recovery_tests, made_at, self.campaign.clock)

    def why_not_recover(self, *, by_resting: bool) -> str | None:
        if not self.character and not self.campaign.rules.creatures_recover:
            return "Creatures don't recover under these rules."
        if not self.recovery_tests_left:
            return f"{self.name} has no recovery test left today."
        seconds = recovery.seconds_until_ready(
            self.campaign.clock,
            last_test=max((test.at for test in self.recoveries if test.by_resting), default=None),
            fainted_in_fight_until=None if self.can_act else self.body.fought_until,
        )
        if by_resting and seconds:
            return f"{self.name} must rest for another {span_in_words(seconds)} before a recovery test."
        return None


def load_state(campaign: Campaign, beings: Iterable[Being]) -> None:
    by_body = {being.body.pk: being for being in beings}
    live = Q(body__in=by_body, archived=0)
    for effect in Effect.objects.filter(live, Q(ends_at=None) | Q(ends_at__gt=campaign.clock)):
        by_body[effect.body_id].effect_rows.append(effect)
    for thread in Thread.objects.filter(live):
        by_body[thread.body_id].threads.append(thread)
    for test in Recovery.objects.filter(live, at__gte=max(0, campaign.clock - 2 * DAY)):
        by_body[test.body_id].recoveries.append(test)
