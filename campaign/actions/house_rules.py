"""The campaign's own settings. Each counts from now on, since the log stores outcomes."""

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.errors import Conflict, Refused
from rules.editions.house_rules import SWITCHES
from rules.editions.rulesets import RULESETS
from rules.messages import Message, msg


class HouseRuleInput(Input):
    switch = serializers.ChoiceField(list(SWITCHES))
    setting = serializers.CharField(max_length=20)


@action("house_rule", HouseRuleInput)
def set_house_rule(act: Act, switch: str, setting: str) -> None:
    chosen, campaign = SWITCHES[switch], act.campaign
    if setting not in chosen.settings:
        raise Refused(_("Choose one of: %(choices)s.") % {"choices": ", ".join(chosen.settings)}, "setting")
    if setting == chosen.setting_of(act.rules):
        raise Conflict(_("That is the rule already."), "setting")
    house_rules = {key: value for key, value in campaign.house_rules.items() if key != switch}
    if setting != chosen.setting_of(RULESETS[campaign.ruleset]):
        house_rules[switch] = setting
    act.ledger.set(campaign, "house_rules", house_rules, "The campaign")
    rule, choice = Message(chosen.label), Message(chosen.settings[setting].label)
    act.announce(msg("{rule}, from now on: {choice}", rule=rule, choice=choice))


class SwitchInput(Input):
    on = serializers.BooleanField()


@action("require_approval", SwitchInput)
def require_approval(act: Act, on: bool) -> None:
    act.ledger.set(act.campaign, "approves_purchases", on, "The campaign")
    if on:
        act.announce(msg("Purchases now wait for the GM's approval"))
    else:
        act.announce(msg("Purchases no longer wait for the GM's approval"))


@action("instant_training", SwitchInput)
def set_instant_training(act: Act, on: bool) -> None:
    act.ledger.set(act.campaign, "instant_training", on, "The campaign")
    act.announce(msg("Training is now instant and free") if on else msg("Training now takes days and silver"))


class NameInput(Input):
    name = serializers.CharField(max_length=100)


@action("rename_campaign", NameInput)
def rename_campaign(act: Act, name: str) -> None:
    act.ledger.set(act.campaign, "name", name, "The campaign")
    act.announce(msg("The campaign is now called {name}", name=name))
