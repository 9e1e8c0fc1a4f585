"""The other machine is a real process on SQLite. Under DATABASE_URL these also move a club between the two kinds."""

from urllib.request import Request

import pytest
from django.core.management import call_command

from tests.backup.files import every_row, games_in, without_the_seats_page
from tests.club.processes import MANAGE, finish, new_browser, read, started
from tests.factories import CASES


def test_a_club_moves_there_and_back_and_its_members_stay_signed_in(as_member, game, tmp_path):
    there, file, before = tmp_path / "new laptop", tmp_path / "club.zip", every_row()
    call_command("backup", file)
    assert finish(*MANAGE, "restore", file, NENKAN_DATA=there).stdout == "Restored Test club. Members: 4. Hanchan: 1.\n"
    with started("serve", "--port", "0", NENKAN_DATA=there) as server:
        address = server.greeting.partition("running at ")[2].split()[0]
        cookie = {"Cookie": f"sessionid={as_member.cookies['sessionid'].value}"}
        assert "佐藤" in read(new_browser(), Request(address, headers=cookie))
        refused = finish(*MANAGE, "restore", file, NENKAN_DATA=there)
        assert (refused.returncode, "Stop it, then restore" in refused.stderr) == (1, True)
        assert finish(*MANAGE, "backup", tmp_path / "back.zip", NENKAN_DATA=there).returncode == 0
        assert finish(*MANAGE, "import_results", CASES / "race.csv", NENKAN_DATA=there).returncode == 0
    assert games_in(there / "backups" / "latest.zip") == 105
    assert [games_in(path) for path in there.glob("backups/daily-*.zip")] == [1]
    call_command("flush", interactive=False)
    call_command("restore", tmp_path / "back.zip")
    assert every_row() == before


@pytest.mark.parametrize("spoil", [lambda old: b"notes" * 100, without_the_seats_page], ids=["all", "part"])
def test_a_damaged_database_spoils_no_backup_and_is_set_aside_by_a_restore(backup, tmp_path, spoil):
    database = tmp_path / "laptop" / "nenkan.sqlite3"
    call_command("backup", tmp_path / "later.zip")
    assert finish(*MANAGE, "restore", tmp_path / "later.zip", NENKAN_DATA=database.parent).returncode == 0
    database.write_bytes(damaged := spoil(database.read_bytes()))
    refused = finish(*MANAGE, "backup", backup, NENKAN_DATA=database.parent)
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    done = finish(*MANAGE, "restore", backup, NENKAN_DATA=database.parent)
    assert (done.stderr, "Hanchan: 1." in done.stdout) == ("", True)
    assert [path.read_bytes() for path in database.parent.glob("backups/*-damaged/nenkan.sqlite3")] == [damaged]
