import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from league.backup.databases import live_database_files
from tests.backup.files import database_of, full_disk, games_in
from tests.factories import play


def test_a_backup_taken_while_games_are_entered_holds_only_whole_games(game, players, tmp_path):
    enough = Event()

    def enter_games():
        while not enough.is_set():
            play(game.session, players)
        connection.close()

    counts = []
    with ThreadPoolExecutor() as pool:
        phone = pool.submit(enter_games)
        try:
            while len(set(counts)) < 4 and not phone.done():
                call_command("backup", tmp_path / "club.zip")
                with database_of(tmp_path / "club.zip") as database:
                    games, seats, revisions = (
                        database.execute(f"SELECT count(*) FROM league_{table}").fetchone()[0]
                        for table in ("hanchan", "seat", "revision")
                    )
                assert (seats, revisions) == (4 * games, games)
                counts.append(games)
        finally:
            enough.set()
        phone.result()
    assert counts == sorted(counts)


def test_only_its_owner_can_read_it(backup):
    assert os.name == "nt" or backup.stat().st_mode & 0o777 == 0o600


def test_a_failure_leaves_the_earlier_file_and_nothing_else(backup, data, monkeypatch):
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)
    assert games_in(backup) == 1
    assert (set(backup.parent.iterdir()) - {backup.parent / "unpacked"}, list(data.iterdir())) == ({backup, data}, [])


def test_it_will_not_write_over_the_clubs_own_files(data, tmp_path):
    (tmp_path / "link.zip").symlink_to(data / "secret_key")
    for path in (*live_database_files(), data / ".." / "data" / "secret_key", tmp_path / "link.zip"):
        with pytest.raises(CommandError, match="the club's own data"):
            call_command("backup", path)


@pytest.mark.parametrize(("name", "cause"), [(".", "is not a file"), ("nowhere/club.zip", "No such file")])
def test_a_bad_place_is_named(tmp_path, name, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("backup", tmp_path / name)


@pytest.mark.parametrize(
    ("arguments", "saved"), [((), 0), (("--plan", "sessions", "zero"), 0), (("sessions", "0001"), 1)]
)
def test_migrate_takes_a_backup_unless_it_has_nothing_to_change(game, data, arguments, saved):
    call_command("migrate", *arguments, verbosity=0)
    assert [games_in(path) for path in data.glob("backups/before-upgrade-*.zip")] == [1] * saved
