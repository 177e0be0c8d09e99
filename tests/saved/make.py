"""Save a played data folder and archive for later versions to open: `uv run python -m tests.saved.make`.

Run it once for each release, and never change or remove an earlier release's file.
"""

import json
import os
import shutil
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path
from random import Random

import django

HERE = Path(__file__).parent
ARCHIVE, VETERANS = "campaign.kaer.zip", "veterans.kaer.zip"


def play_every_action(owner):
    """A seventh-circle campaign, whose log has each kind of entry that this version writes."""
    from campaign.project.demo import load_demo
    from tests.evenings import INPUTS, Evening, furnish
    from tests.game import Game

    game = Game(encounter=load_demo(owner))
    furnish(game)
    evening = Evening(game, Random(1))
    for type in sorted(INPUTS) * 5:
        if type not in evening.done:
            evening.attempt(type)
    print(f"{len(evening.done)} of {len(INPUTS)} types of action were played")
    return game


def play_in(folder, *, in_full):
    """Fills `folder/data`, archives the campaign, and writes the API's answers to `facts.json`."""
    for name in [name for name in os.environ if name.startswith("KAER_")]:
        del os.environ[name]
    os.environ["KAER_KEEP_BACKUPS"] = "0"
    os.environ.update(KAER_DATA_DIR=str(folder / "data"), DJANGO_SETTINGS_MODULE="campaign.project.settings")
    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from knox.models import AuthToken

    from campaign.project.archive.pack import pack
    from tests.played import play, play_without_steps

    call_command("migrate", verbosity=0)
    game = play()
    owner, home = game.gm.user, f"/campaigns/{game.campaign.pk}/"
    owner.username, owner.is_superuser = "ines", True
    owner.save()
    without_steps = play_without_steps(owner)
    gm, phone = Client(headers={"host": "localhost"}), Client()
    gm.force_login(owner)
    phone.force_login(game.seat("Ardis").user)
    addresses = [
        *(f"/api/{noun}/" for noun in ("campaigns", "characters", "creatures", "encounters")),
        *(f"/api{home}{what}/" for what in ("log", "calls")),
        f"/api/encounters/{game.at}/",
    ]
    games = {ARCHIVE: game}
    if in_full:
        veterans = games[VETERANS] = play_every_action(owner)
        addresses += [
            f"/api/campaigns/{veterans.campaign.pk}/log/",
            f"/api/encounters/{veterans.encounter.pk}/",
        ]
    rows = game.encounter, game["Thom"].character, without_steps, game.article, game.article.pictures.get()
    pages = [row.get_absolute_url() for row in rows]
    facts = {
        "token": AuthToken.objects.create(owner)[1],
        "sessions": [client.cookies[settings.SESSION_COOKIE_NAME].value for client in (gm, phone)],
        "home": home,
        "encounter": game.at,
        "wound": {"entry": game.wound.pk, "hero": game["Thom"].id},
        "pages": [home, f"{home}log/", f"{home}deleted/", *pages],
        "answers": {address: gm.get(address).json() for address in addresses},
    }
    (folder / "facts.json").write_text(json.dumps(facts, default=str), encoding="utf-8")
    for name, played in games.items():
        with (folder / name).open("wb") as archive:
            pack(played.campaign.pk, archive)
    connection.cursor().execute("VACUUM")
    connection.close()


def main():
    target = Path(sys.argv[1]) if sys.argv[1:] else HERE / f"data-{version('kaer')}.tar.xz"
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[2:]:  # An empty database that is migrated already.
            (Path(folder) / "data").mkdir()
            shutil.copy(sys.argv[2], Path(folder) / "data/kaer.sqlite3")
        play_in(Path(folder), in_full=not sys.argv[1:])
        with tarfile.open(target, "x:xz") as saved:
            for path in sorted(Path(folder).iterdir()):
                saved.add(path, path.name)
    print(f"{target}: {target.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
