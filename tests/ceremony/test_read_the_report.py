from league.models import FeePayment, Season
from scoring.game import WonBy, YakumanWin
from tests.ceremony.seasons import one_game_season
from tests.factories import make_session, play
from tests.race.helpers import text_of

URL = "/seasons/2025/report/"


def test_the_report_counts_only_the_games_of_the_race(as_member, players):
    win = [YakumanWin(0, ("daisangen",), WonBy.RON, 1)]
    play(make_session("2025-06-01"), players, (60000, 20000, 15000, 5000), yakuman=win)
    play(make_session("2025-06-02", in_race=False), players, (70000, 15000, 10000, 5000), yakuman=win)
    play(make_session("2025-03-31"), players, (80000, 10000, 6000, 4000), yakuman=win)
    one_game_season(players, prizes={"first": "米", "booby": ""})
    text = text_of(as_member.get(URL))
    assert "Hanchan 2 Days played 2 Players 4 Yakuman 1 Best score 60,000" in text
    assert "1 佐藤 2 1.00 100.0%" in text
    assert "Yakuman of the year June 1 佐藤" in text
    assert "The course of the race" in text
    assert (text.count("Prize:"), "Prize: 米" in text, "Provisional" in text) == (1, True, False)


def test_an_open_season_is_provisional(as_member, players):
    one_game_season(players, close=False)
    assert "Provisional" in as_member.get(URL).text


def test_the_report_is_the_same_whoever_has_paid(as_organizer, players):
    one_game_season(players)
    before = text_of(as_organizer.get(URL))
    FeePayment.objects.create(season=Season.of_year(2025), member=players[0])
    assert text_of(as_organizer.get(URL)) == before
