from django import template

from campaign.access import require_gm
from campaign.models import Seat
from combat.awards.suggestion import unrewarded
from combat.display.roster import Row
from combat.forecast.matchup import Matchup
from combat.models import Copy, Encounter
from combat.scene import Scene

register = template.Library()


@register.simple_tag
def fights_to_reward(gm: Seat) -> int:
    return unrewarded(require_gm(gm).campaign).count()


@register.inclusion_tag("combat/forecast.html")
def forecast(gm: Seat, encounter: Encounter) -> dict[str, Matchup]:
    return {"matchup": Matchup(Scene(require_gm(gm).campaign, encounter))}


@register.simple_tag
def portraits_for(viewer: Seat, rows: list[Row]) -> dict[str, str]:
    """A row's id → its portrait. The rows are already only those that the viewer knows of."""
    campaign = viewer.campaign
    portraits = {str(p.sitter): p.get_absolute_url() for p in campaign.pictures.filter(article=None)}
    if not portraits:
        return {}
    # A copy keeps no tie to the bestiary but its names.
    creatures = campaign.creatures.filter(pk__in=portraits).values_list("pk", "name", "public_name")
    by_names = {(name, public_name or name): portraits[str(pk)] for pk, name, public_name in creatures}
    copies = Copy.objects.filter(pk__in=[row.id for row in rows]).values_list("pk", "name", "public_name")
    portraits |= {str(pk): by_names.get((name, public_name), "") for pk, name, public_name in copies}
    return {row.id: portraits.get(row.id, "") for row in rows}


@register.simple_tag
def portrait_of(portraits: dict[str, str], row_id: str) -> str:
    return portraits.get(row_id, "")
