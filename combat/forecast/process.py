"""Handing fights to the forecast's process, so that they never hold up the table.

It is a plain child on a pipe. Unlike a process pool, that starts the same way on every system,
imports no Django, and ends by itself when Kaer does, even if Kaer is killed.
"""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Semaphore

from django.utils.translation import gettext as _

import rules
from campaign.errors import Refused
from campaign.log.messages import worded
from rules.forecast.tally import Tally
from rules.forecast.worker import Batch
from rules.messages import Text, msg

MAX_AT_ONCE = 8  # Each holds a request's thread, and actions need the others.
_COMMAND = [sys.executable, "-P", "-c", "from rules.forecast.worker import serve; serve()"]
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Elsewhere, it lowers its own.


class Unavailable(Refused):
    status = 503


class Forecaster:
    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self.stopped = False
        # One thread owns the pipe, and serves in turn: a long forecast can't starve another GM's.
        self._queue = ThreadPoolExecutor(1, "forecast")
        self._places = Semaphore(MAX_AT_ONCE)

    def play(self, batch: Batch) -> Tally:
        if not self._places.acquire(blocking=False):
            raise Unavailable(
                _("Kaer plays at most %(most)d forecasts at once. Try again in a minute.")
                % {"most": MAX_AT_ONCE}
            )
        try:
            reply = self._queue.submit(self._play, batch).result()
        finally:
            self._places.release()
        if not isinstance(reply, Tally):
            raise Unavailable(worded(reply))
        return reply

    def stop(self) -> None:
        """Kaer is stopping, and would otherwise wait for a request that is in mid-forecast."""
        self.stopped = True
        if child := self.child:
            child.kill()

    def _play(self, batch: Batch) -> Tally | Text:
        """Or why not, unworded: this thread doesn't know the reader's language."""
        if self.stopped:
            return msg("Kaer is stopping.")
        if not self.child or self.child.poll() is not None:
            self._start()
        child = self.child
        assert child and child.stdin and child.stdout  # noqa: PT018
        try:
            child.stdin.write(pickle.dumps(batch))
            child.stdin.flush()
            reply: Tally | Text = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            child.kill()
            child.wait()
            return msg("The forecast's process ended unexpectedly. Try again.")
        return reply

    def _start(self) -> None:
        if self.child:
            with suppress(OSError), self.child:
                pass  # Closes its pipes.
        environment = os.environ | {"PYTHONPATH": str(Path(rules.__file__).parent.parent)}
        self.child = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            creationflags=_LOW_PRIORITY,
        )


forecaster = Forecaster()
