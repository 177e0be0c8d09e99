"""Django's database sessions, looked up by a prepared query."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.prepared import prepared


@prepared
def _stored(key: str | None, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data", flat=True)


class SessionStore(db.SessionStore):  # The class's name salts the stored data.
    def load(self) -> dict[str, Any]:
        stored = _stored(self.session_key, timezone.now())
        return self.decode(stored[0]) if stored else super().load()
