"""What the players see of a map. A change that leaves this alone doesn't wake their phones."""

from campaign.access import onlooker
from campaign.models import Campaign
from combat.encounters.state import EncounterState
from combat.encounters.visibility import in_view


def tokens_in_view(state: EncounterState) -> dict[str, object]:
    field = state.field_for(onlooker(state.campaign))
    tokens, actors = field.tokens if field else {}, state.for_rules.actors
    return {who: (one.at, one.height, one.size, actors[who].is_surrounded) for who, one in tokens.items()}


def running_map(campaign: Campaign) -> object:
    state = EncounterState.of(campaign, campaign.fight) if campaign.fight else None
    if not (state and state.ground):
        return None
    statuses = {one.id: state[one].status for one in in_view(state, state.listed)}
    return state.ground.drawing(for_gm=False), tokens_in_view(state), statuses
