import io
import json

import pytest
from django.core.management import CommandError, call_command

from league.models import Season
from tests.factories import CASES, make_members, make_session, play
from tests.race.helpers import set_season

pytestmark = pytest.mark.usefixtures("club")


def run(*args):
    out = io.StringIO()
    call_command(*args, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_the_worked_season_gives_its_standings_and_awards():
    run("import_results", str(CASES / "race.csv"))
    printed = {name: json.loads(run(name, "--season=2025", "--format=json")) for name in ("standings", "awards")}
    assert printed == json.loads((CASES / "race.json").read_text(encoding="utf-8"))
    table = run("awards", "--season=2025")
    assert "Yakuman King       中村  Level with 伊藤 on 2 yakuman pt. Fewest hanchan decides: 20 against 63." in table
    assert "Fee: 7 × ¥2,000 = ¥14,000" in table


@pytest.fixture
def one_game(club):
    set_season(minimum_games=1)
    play(
        make_session("2025-05-01", "mleague"),
        make_members("佐々木", "=1+1", "ｻﾄｳ", "a,b"),
        (40200, 29800, 20000, 10000),
    )


def test_the_table_lines_up_with_japanese_names(one_game):
    assert run("standings", "--season=2025").splitlines()[1:] == [
        "Rank  Player  Games  Race points  Yakuman points",
        "   1  佐々木      1        +60.2               0",
        "   2  =1+1        1         +9.8               0",
        "   3  ｻﾄｳ         1        −20.0               0",
        "   4  a,b         1        −50.0               0",
    ]


def test_csv_has_points_in_pt_and_keeps_names_text(one_game):
    assert run("standings", "--season=2025", "--format=csv").splitlines() == [
        "\ufeffrank,player,games,points,yakuman_points",
        "1,佐々木,1,60.2,0",
        "2,'=1+1,1,9.8,0",
        "3,ｻﾄｳ,1,-20,0",
        '4,"a,b",1,-50,0',
    ]


def test_the_default_is_the_current_season(one_game, players):
    play(make_session(), players)
    assert json.loads(run("standings", "--format=json"))[0]["player"] == "佐藤"


def test_an_empty_season_has_no_winner_and_is_not_stored():
    assert json.loads(run("standings", "--format=json")) == []
    assert list(json.loads(run("awards", "--format=json")).values()) == [[]] * 9
    assert not Season.objects.exists()


@pytest.mark.parametrize("command", ["standings", "awards"])
@pytest.mark.parametrize("year", [0, 25, 10**30])
def test_a_year_out_of_range_is_refused(command, year):
    with pytest.raises(CommandError, match="Seasons go from 1950 to 2200"):
        run(command, f"--season={year}")
