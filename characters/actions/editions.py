"""Moving a campaign to another edition. No sheet is rewritten: each is read under the new rules."""

from copy import copy
from dataclasses import dataclass

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.errors import Conflict, Refused
from campaign.language.names import named
from campaign.log.changes import Follows
from campaign.log.messages import term, worded
from campaign.models import Campaign
from characters.actors.actor import Actor
from characters.actors.party import in_play, load_characters
from characters.catalogue.lookup import Catalogue
from characters.models.listed import Listed
from characters.sheets.page import SheetView
from rules.editions.rulesets import RULESETS
from rules.messages import Message, msg, word

EDITIONS = {key: ruleset for key, ruleset in RULESETS.items() if ruleset.uses_steps}


@dataclass(frozen=True)
class Consequences:
    hero: str
    changes: list[tuple[str, str, str]]  # What, before, after.
    strangers: list[str]  # Rows that the new edition's catalogue lacks. They keep their present figures.


def consequences(campaign: Campaign, edition: str) -> list[Consequences]:
    moved = copy(campaign)
    moved.ruleset, moved.house_rules = edition, {}
    catalogue = Catalogue(moved)
    found = []
    for hero, after in zip(in_play(load_characters(campaign)), in_play(load_characters(moved)), strict=True):
        then, now = _numbers(hero), _numbers(after)
        changes = [
            (label if label == then[key][0] else f"{then[key][0]} → {label}", then[key][1], value)
            for key, (label, value) in now.items()
            if key in then and then[key] != (label, value)
        ]
        strangers = [named(row.name) for row in _listed_rows(hero) if not catalogue.has(row)]
        found.append(Consequences(hero.name, changes, list(dict.fromkeys(strangers))))
    return found


def _numbers(hero: Actor) -> dict[str, tuple[str, str]]:
    sheet = SheetView(hero)
    numbers = {number.key: (number.label, number.value) for number in sheet.numbers}
    for item in (*sheet.attributes, *sheet.reflexes, *sheet.talents, *sheet.skills, *sheet.weapons):
        numbers[item.ability.key] = term(item.ability.name), worded(item.pool)
    for item in (*sheet.weapons, *(page.rollable for page in sheet.grimoire)):
        if item.effect_pool:
            label = _("%(ability)s, effect") % {"ability": term(item.ability.name)}
            numbers[f"{item.ability.key} effect"] = label, worded(item.effect_pool)
    return numbers


def _listed_rows(hero: Actor) -> list[Listed]:
    character = hero.character
    assert character
    rows: list[Listed] = [character.race] if character.race else []
    rows += [training.discipline for training in character.training_set.all()]
    for ranks in (character.talent_set, character.skill_set, character.spell_set):
        rows += [row.ability for row in ranks.all()]
    return rows


class EditionInput(Input):
    ruleset = serializers.ChoiceField(list(EDITIONS))


@action("change_edition", EditionInput)
def change_edition(act: Act, ruleset: str) -> None:
    if not act.rules.uses_steps:
        raise Refused(
            _("%(rules)s has no steps, so its sheets can't move to another ruleset.")
            % {"rules": term(act.rules.name)},
            "ruleset",
        )
    if ruleset == act.campaign.ruleset:
        raise Conflict(_("The campaign plays that edition already."), "ruleset")
    act.ledger.set(act.campaign, "ruleset", ruleset, word("The campaign"))
    act.ledger.set(act.campaign, "house_rules", {}, word("The campaign"))
    act.announce(msg("The campaign now plays {edition}", edition=Message(EDITIONS[ruleset].name)))
    for hero in load_characters(act.campaign):
        # What the new pool can't hold is kept, for a move back.
        body, room = hero.body, hero.profile.karma - hero.body.karma
        source, target = ("karma_set_aside", "karma") if room > 0 else ("karma", "karma_set_aside")
        taken = -act.ledger.add(body, source, -abs(room), "")
        if room:
            act.ledger.add(body, target, taken, "", follows=Follows.TAKEN)
