import errno
import subprocess

import pytest
from django.core.management import CommandError

from league.models import Club
from league.play.games import void_game
from tests.club.processes import MANAGE, environment
from tests.factories import make_members, make_session, play
from tests.sheets.commands import as_bytes, game, rows_of, run

pytestmark = pytest.mark.usefixtures("club")


def exported(*flags):
    return rows_of(run("export_results", *flags).out)


def test_a_row_has_the_place_and_the_points_in_pt(players):
    play(make_session("2025-05-01", "tenhou"), players, (35200, 30000, 20000, 14800))
    first = exported("--season=2025")[0]
    columns = ("date", "game", "seat", "player", "score", "place", "points", "rules")
    assert [first[column] for column in columns] == ["2025-05-01", "1", "1", "佐藤", "35200", "1", "45.2", "tenhou"]


def test_the_default_is_the_current_season_and_all_is_every_one(players):
    for day in ("2020-03-31", "2020-04-01", None):
        play(make_session(day), players)
    assert {row["date"] for row in exported()} == {str(Club.load().tonight())}
    assert {row["date"] for row in exported("--season=2019")} == {"2020-03-31"}
    assert len(exported("--all")) == 12


def test_a_season_with_only_a_voided_game_gives_a_header_and_a_warning(players):
    void_game(play(make_session("2025-05-01"), players), None)
    printed = run("export_results", "--season=2025")
    assert printed.out.startswith("\ufeffdate,game,seat,player,score,")
    assert rows_of(printed.out) == []
    assert "Season 2025 has no games" in printed.err


def test_no_name_or_title_becomes_a_formula_or_a_number():
    play(make_session(title="@SUM(A1)"), make_members("=1+1", "<b>太郎</b>", "007", "-x"))
    rows = exported()
    assert [row["player"] for row in rows] == ["'=1+1", "<b>太郎</b>", "'007", "'-x"]
    assert (rows[0]["session_title"], rows[3]["points"]) == ("'@SUM(A1)", "-40")


def test_output_goes_to_the_file(players, tmp_path):
    play(make_session(), players)
    assert run("export_results", "--format=csv", "--output", tmp_path / "out.csv") == ("", "")
    assert (tmp_path / "out.csv").read_bytes() == run("export_results").out.encode()


def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own(tmp_path):
    usual, old, new = (tmp_path / name for name in ("usual", "old.csv", "new.csv"))
    usual.touch()
    old.touch(0o400)
    for path in (old, new):
        run("export_results", "--output", path)
    assert (old.stat().st_mode & 0o777, new.stat().st_mode) == (0o400, usual.stat().st_mode)


def test_a_folder_that_is_missing_and_a_year_out_of_range_are_refused(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        run("export_results", "--output", tmp_path / "gone" / "out.csv")
    with pytest.raises(CommandError, match="There is no season 25"):
        run("export_results", "--season=25")


def test_csv_is_utf_8_with_a_mark_whatever_the_terminal(tmp_path):
    def printed(*arguments):
        variables = environment(NENKAN_DATA=tmp_path / "new", PYTHONIOENCODING="cp932")
        return subprocess.run([*MANAGE, *arguments], env=variables, capture_output=True, check=True).stdout

    (tmp_path / "in.csv").write_bytes(as_bytes(game(player=("𠮷田", "鈴木", "田中", "伊藤"))))
    printed("import_results", tmp_path / "in.csv")
    for command in ("export_results", "standings"):
        text = printed(command, "--season=2025", "--format=csv").decode()
        assert (text[0], rows_of(text)[0]["player"]) == ("\ufeff", "𠮷田")


def test_a_full_disk_leaves_the_earlier_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "out.csv").write_text("earlier")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(CommandError, match="No space left"):
        run("export_results", "--output", tmp_path / "out.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_workbook_needs_one_season_and_somewhere_to_go():
    with pytest.raises(CommandError, match="holds one season"):
        run("export_results", "--all", "--format=xlsx")
    with pytest.raises(CommandError, match="Name a file with --output"):
        run("export_results", "--format=xlsx")


def test_more_games_than_an_import_takes_come_with_advice(players, monkeypatch):
    monkeypatch.setattr("league.management.commands.export_results.MAX_GAMES", 1)
    play(make_session("2024-05-01"), players)
    assert run("export_results", "--all").err == ""
    play(make_session("2025-05-01"), players)
    assert "one season at a time" in run("export_results", "--all").err
