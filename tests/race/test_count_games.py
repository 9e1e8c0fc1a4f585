from datetime import datetime
from unittest.mock import patch

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from league.models import Member, Season
from league.play.chips import count_chips
from league.play.games import void_game
from league.race import awards
from scoring.game import SeatFacts, WonBy, YakumanWin
from tests.factories import make_members, make_session, play
from tests.race.helpers import race, set_season, text_of


def points(year=2025):
    return {row.name: row.points / 1000 for row in race(year).standings}


def test_a_season_runs_from_1_april_to_31_march(players):
    for day in ("2025-03-31", "2025-04-01", "2026-03-31", "2026-04-01"):
        play(make_session(day), players)
    assert [race(year).standings[0].games for year in (2024, 2025, 2026)] == [1, 2, 1]


@pytest.mark.parametrize(
    ("moment", "year"),
    [("2026-03-31T22:00", 2025), ("2026-04-01T01:30", 2025), ("2026-04-01T05:59", 2025), ("2026-04-01T06:00", 2026)],
)
def test_a_year_keeps_its_last_night(as_member, players, moment, year):
    with patch("django.utils.timezone.now", return_value=datetime.fromisoformat(f"{moment}+09:00")):
        play(make_session(), players)
        assert as_member.get("/").context["season"].year == year
    assert points(year)["佐藤"] == 50


def test_voided_pending_friendly_and_three_player_games_do_not_count(players):
    win = {"yakuman": [YakumanWin(0, ("kokushi",))]}
    session = make_session("2025-05-01")
    void_game(play(session, players, **win), None)
    play(session, players, (41000, 30000, 20000, 10000), pending=True, **win)
    play(make_session("2025-05-02", in_race=False), players, **win)
    play(make_session("2025-05-03", "sanma"), players[:3], (50000, 35000, 20000), **win)
    assert race().standings == []
    play(session, players, (41000, 30000, 20000, 10000), gap_reason="Nobody could find it")
    best = race().standings[0]
    assert (best.games, best.points, best.yakuman_points) == (1, 51000, 0)


def test_the_twentieth_game_makes_a_member_eligible_and_owe_the_fee(players):
    session = make_session("2025-05-01")
    for _ in range(19):
        play(session, players)
    assert race().ranked == race().owing_fee == []
    play(session, [*players[:3], *make_members("山田")])
    assert [row.name for row in race().owing_fee] == ["佐藤", "田中", "鈴木"]
    set_season(fee=0)
    assert race().owing_fee == []


def test_a_stand_in_with_the_best_total_on_25_games_has_no_rank_award_or_fee(as_outsider, players):
    Member.objects.filter(name="佐藤").update(stand_in=True)
    session = make_session("2025-05-01")
    for _ in range(25):
        play(session, players, yakuman=[YakumanWin(0, ("kokushi",))])
    assert [(row.rank, row.name) for row in race().standings] == [(1, "鈴木"), (2, "田中"), (3, "伊藤"), (None, "佐藤")]
    text = text_of(as_outsider.get("/seasons/2025/awards/"))
    assert "佐藤" not in text
    assert "¥6,000" in text


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("kokushi", 1),
        ("kazoe", 0.5),
        *[(key, 1.5) for key in ("suuankou_tanki", "kokushi_13", "daisuushii", "junsei_chuuren")],
        ("tsuuiisou daisangen", 2),
        ("tsuuiisou suuankou_tanki", 2.5),
    ],
)
def test_yakuman_points_add_up_over_a_hand(players, keys, expected):
    play(make_session("2025-05-01"), players, yakuman=[YakumanWin(0, tuple(keys.split()), WonBy.UNKNOWN)])
    assert [row.yakuman_points / 1000 for row in race().standings] == [expected, 0, 0, 0]


def test_a_season_has_its_own_weights_which_the_next_copies(players):
    set_season(yakuman_weights={"kokushi": 0, "suuankou": 3000})
    wins = [YakumanWin(0, (key,)) for key in ("kokushi", "suuankou", "daisangen")]
    play(make_session("2026-05-01"), players, yakuman=wins)
    assert race(2026).standings[0].yakuman_points == 4000


def test_a_penalty_counts_and_shugi_does_not_under_dame(players):
    seats = (SeatFacts(40000, penalty=-20000), 30000, 20000, 10000)
    play(make_session("2025-05-01"), players, seats, yakuman=[YakumanWin(0, ("kokushi",))])
    assert points() == {"佐藤": 30, "鈴木": 10, "田中": -20, "伊藤": -40}


def test_chips_of_games_and_of_the_night_and_shugi_count_where_the_rules_say(players):
    session = make_session("2025-05-01", "kandaimae")
    seats = (SeatFacts(40000, chips=1), SeatFacts(30000, chips=-1), 20000, 10000)
    play(session, players, seats, yakuman=[YakumanWin(0, ("kokushi",), WonBy.RON, 3)])
    count_chips(session, {players[1].pk: 3, players[2].pk: -3})
    count_chips(make_session("2025-05-02", "kandaimae", in_race=False), {players[1].pk: 9, players[2].pk: -9})
    assert points() == {"佐藤": 72, "鈴木": 14, "田中": -26, "伊藤": -60}


def test_a_win_is_game_points_above_zero_or_by_a_setting_the_top_two(players):
    seats = (SeatFacts(61000, penalty=-90000), 20000, 10000, 9000)  # second ends on exactly 0
    play(make_session("2025-05-01"), players, seats)
    assert {row.name for row in race().standings if row.wins} == {"佐藤"}
    set_season(win_rate=Season.WinRate.TOP_TWO)
    assert {row.name for row in race().standings if row.wins} == {"佐藤", "鈴木"}


def test_a_season_can_switch_most_played_off(as_member, players):
    set_season(minimum_games=1, most_played=False)
    play(make_session("2025-05-01"), players)
    assert "Most played Nobody Not given this season." in text_of(as_member.get("/seasons/2025/awards/"))


NAMES = ("A", "B", "C", "D", "E")
GAMES = st.tuples(
    st.sampled_from(["2025-04-01", "2026-03-31"]),
    st.permutations(NAMES),
    st.sampled_from([(40000, 30000, 20000, 10000), (25000,) * 4, (-1500, 30500, 30500, 40500)]),
    st.sampled_from([(), (YakumanWin(1, ("kokushi",)),)]),
)


def standings_after(names, games):
    with transaction.atomic():
        members = dict(zip(names, make_members(*names), strict=True))
        set_season(minimum_games=2)
        for day, table, scores, yakuman in games:
            play(make_session(day), [members[name] for name in table[:4]], scores, yakuman=yakuman)
        result = race()
        transaction.set_rollback(True)
    rows = [(row.rank, row.name, row.games, row.points, row.yakuman_points) for row in result.standings]
    return rows, [[row.name for row in result.rows_of(result.outcome(award).winners)] for award in awards.AWARDS]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(GAMES, min_size=2, max_size=6), st.data())
def test_the_order_of_entry_never_changes_the_standings(club, games, data):
    shuffled = data.draw(st.permutations(NAMES)), data.draw(st.permutations(games))
    assert standings_after(*shuffled) == standings_after(NAMES, games)
