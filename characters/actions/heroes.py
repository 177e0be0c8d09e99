"""Actions that roll nothing and concern only heroes."""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.clock import let_time_pass
from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Refused
from campaign.log.reversals import BOUNDS
from characters.access import played_character
from characters.actions.debts import noting_debts
from characters.actions.karma import keeping_to_the_pool
from characters.actors.party import in_play, load_characters, load_party
from characters.actors.store import Store
from rules.downtime.time import span
from rules.messages import msg
from rules.resolution import legality
from rules.resolution.matrices import attuned, held_in_words

BOUNDS.extend([keeping_to_the_pool, noting_debts])


class HeroInput(Input):
    actor = Id()


class MeditateInput(HeroInput):
    matrices = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        allow_empty=False,
        help_text="A matrix's id → the key of its spell, or an empty string.",
    )


@action("meditate", MeditateInput, for_players=True)
def meditate(act: Act, actor: UUID, matrices: dict[str, str]) -> None:
    hero = played_character(act, load_characters(act.campaign), actor)
    own = {matrix.id: matrix for matrix in hero.matrices}
    grimoire = {spell.key for spell in hero.spells}
    if not matrices.keys() <= own.keys() or not set(matrices.values()) <= {"", *grimoire}:
        raise Refused(
            _("Choose from %(name)s's own matrices and grimoire.") % {"name": hero.name}, "matrices"
        )
    if "reattuning" not in hero.state.tags and all(
        own[key].holds == spell for key, spell in matrices.items()
    ):
        raise Refused(_("The matrices hold those spells already."), "matrices")
    act.entry.actor = actor
    act.announce(msg("{name} meditates for {span}", name=hero.name, span=span(act.rules.meditation_seconds)))
    act.against_the_rules(msg("There is no time to meditate in a fight.") if act.campaign.fight else None)
    act.against_the_rules(legality.why_not_awake(hero.state))
    after = replace(
        hero.state, matrices=tuple(replace(m, holds=matrices.get(m.id, m.holds)) for m in own.values())
    )
    for reason in dict.fromkeys(
        legality.why_not_hold(after, own[key], spell) for key, spell in matrices.items()
    ):
        act.against_the_rules(reason)
    store = Store(act, {hero.id: hero})
    for event in attuned(hero.state, hero.id, matrices):
        store.keep(event)
    act.tell(held_in_words(hero.state))
    if hero.is_hero:  # The party's clock would tell of the GM's own.
        let_time_pass(act, act.rules.meditation_seconds)


@action("refill_karma")
def refill_karma(act: Act) -> None:
    act.announce(msg("The party's karma is refilled"))
    for hero in in_play(load_party(act.campaign)):
        pool = hero.profile.karma
        act.ledger.add(hero.body, "karma", pool, hero.name, pool)


@action("retire", HeroInput)
def retire(act: Act, actor: UUID) -> None:
    hero = played_character(act, load_characters(act.campaign), actor)
    if hero.is_hero:
        act.announce(msg("{name} leaves the party", name=hero.name))
    else:
        act.title(msg("{name} is retired", name=hero.name))
    act.ledger.archive(hero.body)
