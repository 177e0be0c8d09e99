"""How far a request has got. It is kept in files: the request's transaction is not visible to others yet."""

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from campaign.models import Seat

_SECONDS_KEPT = 120


class Meter:
    def __init__(self, seat: Seat) -> None:
        self.key = str(seat.pk)
        self.cache = FileBasedCache(str(settings.DATA_DIR / "progress"), {"TIMEOUT": _SECONDS_KEPT})
        self.doing, self.done, self.total = "", 0, 0

    def begin(self, doing: str, total: int = 0) -> None:
        self.doing, self.done, self.total = doing, 0, total

    def __call__(self, count: int) -> None:
        self.done += count
        self.cache.set(self.key, {"doing": self.doing, "done": self.done, "total": self.total})

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *exception: object) -> None:
        self.cache.delete(self.key)

    @property
    def reading(self) -> dict[str, object]:
        return dict(self.cache.get(self.key, {}))
