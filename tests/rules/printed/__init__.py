"""The tables as they are printed, kept apart from the engine's own data."""

import csv
from pathlib import Path


def printed(name):
    return list(csv.DictReader(Path(__file__).with_name(f"{name}.csv").read_text().splitlines()))
