"""How long an import keeps other writers waiting: `uv run python -m tests.benchmarks.import_lock`.

Each file is as large as the limits allow. It is imported, and then replaces itself.
"""

import csv
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from django.conf import settings

from tests.benchmarks.importing import START_CAMPAIGN, kaer, table

settings.configure()  # The limits' module marks texts for translation.

from campaign.files.sources import MAX_LISTED, MAX_NOTES, MAX_POWERS, MAX_RECORDS  # noqa: E402


def at_every_limit():
    header, row = table(1)
    attacks = "; ".join(["Bite 7/9"] * (MAX_LISTED // MAX_RECORDS - 1))
    notes = "Höhle " * (MAX_NOTES // MAX_RECORDS // 6)
    rows = (
        [f"Beast {n}", *row[1:-3], attacks, f"Power {n % MAX_POWERS} 8", notes] for n in range(MAX_RECORDS)
    )
    return [header, *rows]


FILES = {
    "Creatures": lambda: table(MAX_RECORDS),
    "At every limit": at_every_limit,
    "Talents": lambda: [["name", "strain"], *([f"Talent {n}", 1] for n in range(MAX_RECORDS))],
}


def longest_wait(folder, *arguments):
    longest = 0
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(Path(folder) / "kaer.sqlite3", 60)) as other:
        running = pool.submit(kaer, folder, *arguments)
        while not running.done():
            started = time.perf_counter()
            other.executescript("BEGIN IMMEDIATE; ROLLBACK")
            longest = max(longest, time.perf_counter() - started)
            time.sleep(0.02)
        running.result()
    return longest


def main():
    print(f"{'Seconds':16} {'new':>5} {'replace':>8}")
    with tempfile.TemporaryDirectory() as folder:
        kaer(folder, "manage", "migrate")
        for kind, rows in FILES.items():
            with (path := Path(folder) / "table").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows())
            kaer(folder, "manage", "shell", "-c", START_CAMPAIGN.format(name=kind))
            command = "import", path, "--campaign", kind, "--duplicates", "replace"
            print(f"{kind:16} {longest_wait(folder, *command):5.1f} {longest_wait(folder, *command):8.1f}")


if __name__ == "__main__":
    main()
