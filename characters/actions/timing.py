"""When time is taken back or put back, what began after it keeps the span that it had left."""

from collections import defaultdict

from django.db.models import F
from django.db.models.functions import Coalesce, Greatest

from campaign.actions.context import Act
from campaign.log.changes import read_changes
from campaign.log.ledger import Ledger
from campaign.log.reversals import CONSEQUENCES
from campaign.models import Campaign
from characters.models import Body, Effect, Forging, Oath, Recovery

_TIMES = {Effect: "ends_at", Forging: "ends_at", Oath: "ends_at", Body: "leaves_at", Recovery: "at"}
_PLACE = Coalesce("amends__number", "parent__amends__number", "parent__number", "number")


def _follow_the_clock(act: Act, ledger: Ledger) -> None:
    for reversal in act.reversals:
        changes = read_changes(reversal.entry.changes)
        if seconds := sum(change.amount or 0 for change in changes if change.field == "clock"):
            _shift(_made_after(act.campaign, reversal.entry.number), -seconds if reversal.undone else seconds)


def _made_after(campaign: Campaign, number: int) -> dict[str, set[str]]:
    """Ids by model. Also by entries that are undone, since they can be redone."""
    made = defaultdict(set)
    later = campaign.entries.filter(number__gt=number).alias(place=_PLACE).filter(place__gt=number)
    for stored in later.values_list("changes", flat=True).iterator():
        for change in read_changes(stored):
            if change.field == "archived" and change.amount == -1:
                made[change.model].add(change.id)
    return made


def _shift(made: dict[str, set[str]], seconds: int) -> None:
    for model, field in _TIMES.items():
        rows = model._default_manager.filter(pk__in=made[model._meta.label], **{f"{field}__isnull": False})
        rows.update(**{field: Greatest(F(field) + seconds, 0)})
    for effect in Effect.objects.filter(pk__in=made[Effect._meta.label], data__has_key="repeats"):
        effect.data["began_at"] = effect.rule.began_at + seconds
        if due := effect.rule.due:
            effect.data["due"] = [at + seconds for at in due]
        effect.save(update_fields=["data"])


CONSEQUENCES.append(_follow_the_clock)
