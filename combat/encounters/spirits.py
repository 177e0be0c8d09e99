"""Which spirit a summoning calls, and whose spirits are present."""

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.log.messages import worded
from campaign.models import Campaign
from characters.actors.actor import Actor
from combat.creatures.bestiary import add_creatures
from combat.creatures.spirits import SpiritKind, spirit_blocks, spirit_kinds
from combat.encounters.followers import followers_of
from combat.encounters.state import EncounterState
from combat.models import Creature
from rules.abilities.ability import Ability
from rules.abilities.terms import Stat
from rules.actors.spirits import at_rating, kinds_summoned_by
from rules.messages import msg
from rules.resolution.attempts import Attempt, Target
from rules.resolution.summoning import highest_rating, terms_of

MAX_SPIRITS = 6


def kinds_for(state: EncounterState, actor: Actor, ability: Ability) -> list[SpiritKind]:
    kinds = spirit_kinds(state.campaign)
    if only := terms_of(ability).creature.casefold():
        return [kind for kind in kinds if kind.name.casefold() == only]
    own = kinds_summoned_by(actor.profile.tags)
    return [kind for kind in kinds if kind.summoned_as in own]


def spirits_of(state: EncounterState, master: Actor) -> list[Actor]:
    return list(filter(is_summoned, followers_of(state, master)))


def is_summoned(actor: Actor) -> bool:
    return actor.body.leaves_at is not None or bool(actor.master and actor.profile.strength_rating)


def called(act: Act, state: EncounterState, attempt: Attempt, subject: str, rating: int | None) -> Target:
    """An amendment keeps what it doesn't name."""
    assert attempt.actor
    user, ability = state.actors[attempt.actor], attempt.ability
    earlier = next(iter(attempt.targets), Target(user.id))
    kinds, wanted = kinds_for(state, user, ability), (subject or earlier.thing).casefold()
    named = [kind for kind in kinds if wanted in (kind.key.casefold(), kind.public_name.casefold())]
    if not (kind := next(iter(named if wanted or kinds[1:] else kinds), None)):
        raise Refused(
            _("Choose a spirit that %(ability)s can call.") % {"ability": worded(ability.called)}, "subject"
        )
    if len(spirits_of(state, user)) >= MAX_SPIRITS:
        act.against_the_rules(msg("A summoner keeps {count} spirits at most.", count=MAX_SPIRITS))
    creature, rating = _creature(act.campaign, kind), rating or earlier.rating or highest_rating(ability)
    block = at_rating(creature.stat_block(), rating)
    name = f"{kind.public_name} (SR {rating})" if user.owner else kind.public_name
    return Target(
        user.id, str(creature.pk), name, rating=rating, defense=block.stats.get(Stat.SPELL_DEFENSE, 0)
    )


def _creature(campaign: Campaign, kind: SpiritKind) -> Creature:
    """Stocking the bestiary is no part of the game, so it stays out of the log."""
    if block := spirit_blocks(campaign.rules).get(kind.key):
        return add_creatures(campaign, {kind.key: block}, starter=True)[0]
    return campaign.creatures.get(pk=kind.key)
