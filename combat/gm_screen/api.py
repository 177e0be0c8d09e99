from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.access import seat_in
from characters.actors.party import load_party
from characters.requested_tests import Call, calls_on


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view()
def calls(request: Request, id: UUID) -> Response:
    """The rolls that the caller can give with `answer_test`, and their unread whispers."""
    seat = seat_in(request.user, id)
    return Response(
        {
            "calls": [_described(call) for call in calls_on(seat, load_party(seat.campaign))],
            "whispers": seat.whispers.unarchived().filter(read=False).values("id", "text"),
        }
    )


def _described(call: Call) -> dict[str, object]:
    options = [{"ability": str(o.name), "dice": o.pool.written} for o in call.options if o.pool]
    return {
        "id": call.id,
        "hero": call.hero,
        "test": call.title,
        "difficulty": call.difficulty,
        "options": options,
    }
