"""Backing up and restoring, through the real command."""

import json
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from campaign.backups import automatic, databases
from campaign.backups.files import unpack
from tests.factories import CampaignFactory
from tests.hosting.installation import Installation, contents

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('combat', '9999_later', '2099-01-01')"
)


@pytest.fixture(scope="module")
def backup(saved_today, tmp_path_factory):
    played = Installation(saved_today, tmp_path_factory.mktemp("backed-up"))
    played.succeeds("backup", played.folder / "kaer.zip")
    return played.folder / "kaer.zip"


def test_a_backup_restores_into_an_empty_folder_and_the_campaign_is_identical(played, backup, tmp_path):
    assert "replaced" not in played.succeeds("restore", backup, KAER_DATA_DIR=tmp_path / "empty")
    assert any(name.startswith("uploads/") for name in contents(tmp_path / "empty"))
    assert contents(tmp_path / "empty") == contents(played.data)
    assert (tmp_path / "empty/secret-key").read_text() == (played.data / "secret-key").read_text()
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in (backup, *(tmp_path / "empty").rglob("*"))} == {0}


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege on Windows")
def test_a_restore_works_where_the_backups_folder_is_a_link(played, backup, tmp_path):
    for name in ("linked", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "linked/backups").symlink_to(tmp_path / "elsewhere")
    played.succeeds("restore", backup, KAER_DATA_DIR=tmp_path / "linked")
    assert contents(tmp_path / "linked") == contents(played.data)


def test_a_restore_renews_the_stamps_that_a_running_kaers_cache_goes_by(played, backup):
    def stamps():
        with closing(sqlite3.connect(played.data / "kaer.sqlite3")) as database:
            return {row[0] for row in database.execute("SELECT revisions FROM campaign_campaign")}

    before = stamps()
    played.succeeds("restore", backup)
    assert stamps().isdisjoint(before)


@pytest.mark.operation
def test_both_work_while_a_game_is_on(played, tmp_path):
    with played.server() as server, ThreadPoolExecutor() as pool:
        backing_up = pool.submit(played.succeeds, "backup", tmp_path / "during.zip")
        acknowledged = []
        while not backing_up.done() and len(acknowledged) < 150:
            acknowledged.append(played.hurt(server)["entry"])
            time.sleep(0.05)
        backing_up.result()
        played.act(server, "rename_campaign", name="After the backup")
        (played.data / "uploads/later.png").write_text("later")

        set_aside = played.succeeds("restore", tmp_path / "during.zip").split("replaced is in ")[1].strip()
        assert "After the backup" not in played.page(server, "/", played.phone_cookie)
        assert not (played.data / "uploads/later.png").exists()
        # One moment's state: the hero has the damage of just those hits that the log has.
        logged = str(played.api(server, f"/api{played.facts['home']}log/?limit=200"))
        hero = played.api(server, f"/api/characters/{played.facts['wound']['hero']}/")
        assert hero["damage"] == 4 + sum(entry in logged for entry in acknowledged)

        played.succeeds("restore", set_aside)
        assert "After the backup" in played.page(server, "/")
        assert (played.data / "uploads/later.png").read_text() == "later"


@pytest.mark.parametrize(
    "damage",
    [
        lambda sound: b"torn " * 2000,
        lambda sound: sound[:47] + b"\xff" + sound[48:],
        lambda sound: sound.replace(b"CREATE TABLE", b"CREATE \xffABLE"),
    ],
    ids=["all", "header", "schema"],
)
def test_a_restore_sets_a_damaged_database_aside(played, backup, damage):
    sound, database = contents(played.data), played.data / "kaer.sqlite3"
    database.write_bytes(damaged := damage(database.read_bytes()))
    assert "Check who has access" in played.succeeds("restore", backup)
    assert contents(played.data) == sound
    assert next(played.data.glob("backups/damaged-*/kaer.sqlite3")).read_bytes() == damaged


def test_no_write_falls_between_what_a_restore_sets_aside_and_what_it_puts_in(played, backup, tmp_path):
    with played.server() as server, ThreadPoolExecutor() as pool:
        restoring, acknowledged = pool.submit(played.succeeds, "restore", backup), []
        while not restoring.done() and len(acknowledged) < 2000:
            acknowledged.append(played.act(server, "roll_dice", step=4)["entry"].replace("-", ""))
    assert "restart" not in restoring.result()
    (set_aside,) = played.data.glob("backups/before-restore-*.zip")
    with closing(sqlite3.connect(ZipFile(set_aside).extract("kaer.sqlite3", tmp_path))) as database:
        before = database.execute("SELECT id FROM campaign_entry").fetchall()
    assert set(acknowledged) <= {entry for (entry,) in before + played.sql("SELECT id FROM campaign_entry")}


def test_a_restore_gives_up_on_a_database_that_another_program_keeps_locked(played, backup, monkeypatch):
    monkeypatch.setattr(databases, "_WAIT_FOR_LOCK", 0.1)
    source, target = ZipFile(backup).extract("kaer.sqlite3", played.folder), played.data / "kaer.sqlite3"
    with closing(sqlite3.connect(target)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            databases.replace_file(source, target, first=lambda: pytest.fail("it went on without the lock"))


def test_a_database_stays_if_it_cant_be_set_aside(played, backup):
    def full_disk():
        raise OSError("No space left on device")

    played.sql("UPDATE campaign_campaign SET name = 'Since the backup'")
    before, source = contents(played.data), ZipFile(backup).extract("kaer.sqlite3", played.folder)
    with pytest.raises(OSError, match="No space"):
        databases.replace_file(source, played.data / "kaer.sqlite3", first=full_disk)
    assert contents(played.data) == before


def rewritten(backup, target, changes):
    with ZipFile(backup) as source, ZipFile(target, "w") as copy:
        for name, content in ({name: source.read(name) for name in source.namelist()} | changes).items():
            if content is not None:
                copy.writestr(name, content)
    return target


def manifest(**changes):
    written = {"format": 1, "made": "2026-01-01T00:00:00Z", "files": ["kaer.sqlite3", "secret-key"]}
    return {"kaer-backup.json": json.dumps(written | changes)}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"kaer-backup.json": None}, "not a Kaer backup"),
        ({"kaer-backup.json": "[]"}, "damaged"),
        ({"kaer.sqlite3": None}, "lacks kaer.sqlite3"),
        ({"kaer.sqlite3": "torn " * 2000}, "not a database"),
        ({"kaer.sqlite3": ""}, "database is empty"),
        ({"secret-key": ""}, "secret key"),
        (manifest(format=2, files=None), "newer version"),
        (manifest(files=["kaer.sqlite3", "secret-key", "uploads/map.png"]), "lacks uploads/map.png"),
        (manifest(files=["kaer.sqlite3", "secret-key", "uploads/../x"]) | {"uploads/../x": ""}, "no place"),
    ],
)
def test_an_unsound_backup_is_refused(db, backup, tmp_path, changes, words):
    with pytest.raises(CommandError, match=words):
        unpack(rewritten(backup, tmp_path / "bad.zip", changes), tmp_path)


def test_a_refused_restore_or_backup_changes_nothing(played, backup, tmp_path):
    before, flipped = contents(played.data), bytearray(backup.read_bytes())
    flipped[5000] ^= 0xFF
    (tmp_path / "flipped.zip").write_bytes(flipped)
    for words, *command in (
        ("is damaged", "restore", tmp_path / "flipped.zip"),
        ("not a backup to write over", "backup", played.data / "kaer.sqlite3"),
    ):
        failed = played.kaer(*command)
        assert (failed.returncode, failed.stderr.count("\n"), words in failed.stderr) == (1, 1, True), (
            failed.stderr
        )
    assert contents(played.data) == before


@pytest.mark.operation
def test_data_from_a_newer_version_is_refused_until_an_older_backup_is_restored(played, backup):
    played.sql(FROM_THE_FUTURE)
    for command in (["--host", "127.0.0.1", "--port", "0", "--no-browser"], ["manage", "clearsessions"]):
        refusal = played.kaer(*command).stderr
        assert refusal == "kaer: this data is from a newer version of Kaer. Upgrade Kaer to open it.\n"
    set_aside = played.succeeds("restore", backup).split("replaced is in ")[1].strip()
    assert "newer version" in played.kaer("restore", set_aside).stderr


def test_an_upgrade_backs_up_first_and_that_backup_is_migrated_when_restored(played, tmp_path):
    played.sql("DROP TABLE django_session")  # As it was before that app's migration.
    played.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert len(played.succeeds("token", "ines").split()) == 1
    (automatic_backup,) = played.data.glob("backups/before-upgrade-*.zip")
    with closing(sqlite3.connect(ZipFile(automatic_backup).extract("kaer.sqlite3", tmp_path))) as database:
        assert not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchall()
    played.succeeds("restore", automatic_backup)
    assert played.sql("SELECT count(*) FROM django_session") == [(0,)]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Kaer backs up by itself on SQLite only")
def test_one_backup_a_day_is_made_and_the_stated_number_kept(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.KAER_KEEP_BACKUPS = tmp_path, 2
    CampaignFactory()
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups/before-restore-2020.zip").touch()
    days = [timezone.now() + timedelta(days=n) for n in (0, 1, 2, 2)]
    for day in days:
        monkeypatch.setattr(timezone, "now", lambda day=day: day)
        automatic.daily()
    kept = sorted(path.name[:16] for path in (tmp_path / "backups").iterdir())
    assert kept == ["before-restore-2", *(f"daily-{day:%Y-%m-%d}" for day in days[1:3])]


@pytest.mark.operation
def test_a_running_kaer_makes_the_days_backup(played):
    with played.server(KAER_KEEP_BACKUPS=""):
        for _ in range(600):
            if made := list(played.data.glob("backups/daily-*.zip")):
                break
            time.sleep(0.1)
    assert len(made) == 1


def test_a_forgotten_password_is_reset(played):
    before = played.sql("SELECT password FROM campaign_user WHERE username = 'ines'")
    assert "too short" in played.kaer("password", "ines", typed="short\n").stderr
    played.succeeds("password", "ines", typed="drowned-lantern\n")
    ((after,),) = played.sql("SELECT password FROM campaign_user WHERE username = 'ines'")
    assert [(after,)] != before
    assert PBKDF2PasswordHasher().verify("drowned-lantern", after)
