from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class Memo(Generic[Value]):
    """Keeps results in this process. A key must name all that its value depends on, so none goes stale."""

    def __init__(self, size: int) -> None:
        self._values = LRUCache[Hashable, Value](size)
        self._lock = Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.get(key)

    def keep(self, key: Hashable, value: Value) -> Value:
        with self._lock:
            self._values[key] = value
        return value
