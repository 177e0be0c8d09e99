"""The forecast's own process. It plays the batches that come in on its input, and ends when that closes."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from rules.errors import RuleError
from rules.forecast.fights import Simulation
from rules.forecast.lineup import Lineup
from rules.forecast.tally import Tally
from rules.messages import Message

_SIMULATIONS_KEPT = 8


@dataclass(frozen=True)
class Batch:
    key: str  # Stands for the lineup.
    lineup: Lineup
    fights: range
    seconds: float  # It stops early after this long, with at least one fight played.


def play(simulation: Simulation, batch: Batch) -> Tally:
    tally, deadline = Tally(), monotonic() + batch.seconds
    for number in batch.fights:
        simulation.play(number, tally)
        if monotonic() >= deadline:
            break
    return tally


def _reply(simulation: Simulation, batch: Batch) -> Tally | Message:
    """Or why the rules refuse to go on."""
    try:
        return play(simulation, batch)
    except RuleError as error:
        return error.message


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches this process too, and needs no traceback.
    if hasattr(os, "nice"):
        os.nice(5)  # The live table comes first.
    simulations: dict[str, Simulation] = {}
    with suppress(EOFError, OSError), open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        while True:
            batch: Batch = pickle.load(sys.stdin.buffer)
            simulations[batch.key] = (
                simulations.pop(batch.key) if batch.key in simulations else Simulation(batch.lineup)
            )
            simulations = dict(list(simulations.items())[-_SIMULATIONS_KEPT:])
            pickle.dump(_reply(simulations[batch.key], batch), replies)
            replies.flush()
