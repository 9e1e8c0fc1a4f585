import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Alias, Member
from league.people.likeness import close_pairs
from league.play.games import void_game
from tests.factories import make_members, make_session, play
from tests.live.phones import AtTable
from tests.race.helpers import set_season
from tests.yearend.seasons import STEPS, one_game_season

OVER = (41000, 30000, 20000, 10000)


def found(client, key):
    (check,) = (check for check in client.get(STEPS).context["checks"] if check.key == key)
    return check.findings


def links(client, key):
    return [finding.url for finding in found(client, key)]


def test_a_tidy_season_has_only_its_ties_to_look_at(as_organizer, players):
    one_game_season(players)
    assert [check.key for check in as_organizer.get(STEPS).context["checks"] if check.count] == ["shared"]


def test_a_live_table_in_play_is_listed_and_named_before_closing(as_organizer, players):
    session = make_session()
    table = AtTable.started(as_organizer, session, players)
    year = f"/seasons/{session.year}/"
    for page in ("year-end/", "close/"):
        assert f'href="/live/{table.pk}/"' in as_organizer.get(year + page).text


def test_pending_games_and_accepted_gaps_of_this_season_are_listed(as_organizer, players):
    night = make_session("2024-05-01")
    pending, accepted = play(night, players, OVER, pending=True), play(night, players, OVER, gap_reason="棒が多い")
    void_game(play(night, players, OVER, pending=True), None)
    play(make_session("2025-04-01"), players, OVER, pending=True)
    assert links(as_organizer, "pending") == [pending.get_absolute_url()]
    assert links(as_organizer, "gaps") == [accepted.get_absolute_url()]
    assert found(as_organizer, "gaps")[0].detail == "Out by +1,000 · 棒が多い"


@pytest.mark.parametrize(
    ("first", "second", "listed"),
    [
        ("2024-05-01", "2024-05-01", True),
        ("2024-05-01", "2024-05-02", True),
        ("2024-05-01", "2024-05-03", False),
        ("2025-03-31", "2025-04-01", True),
        ("2025-04-01", "2025-04-01", False),
    ],
)
def test_a_game_is_a_duplicate_within_a_day_whatever_the_seats(as_organizer, players, first, second, listed):
    play(make_session(first), players)
    again = play(make_session(second, title="again"), players[::-1], (10000, 20000, 30000, 40000))
    assert links(as_organizer, "twin-games") == [again.get_absolute_url()] * listed


def test_other_winners_and_voided_games_are_no_duplicates(as_organizer, players):
    night = one_game_season(players).session
    play(night, players[::-1])
    void_game(play(night, players), None)
    assert found(as_organizer, "twin-games") == []


@pytest.mark.parametrize(
    ("one", "other", "close"),
    [
        ("髙橋", "高橋", True),
        ("サトウ", "さとうさん", True),
        ("田中", "田中 太郎", True),
        ("Tanaka", "tanakka", True),
        ("たかはし", "たかばし", True),
        ("K.Sato", "k sato", True),
        ("佐藤", "加藤", False),
        ("佐藤太郎", "佐藤次郎", False),
        ("さとう", "かとう", False),
        ("林", "林田", False),
        ("player1", "player12", False),
        ("player1", "player2", False),
        ("🀄", "🐱", False),
    ],
)
def test_which_names_are_close(one, other, close):
    assert close_pairs({1: [one], 2: [other]}) == ({(1, 2)} if close else set())


def test_close_members_lead_to_a_merge_unless_they_shared_a_table(as_organizer, players):
    one_game_season(players)
    sato, suzuki, tanaka, _ito = players
    read_alike, by_alias, rival, *_never_played = make_members("左東", "たなかさん", "鈴木一郎", "髙木", "高木")
    Member.objects.filter(pk__in=[sato.pk, read_alike.pk]).update(reading="さとう")
    Alias.objects.create(member=tanaka, name="タナカ")
    play(make_session("2023-05-01"), [suzuki, rival, *players[2:]])
    assert links(as_organizer, "twin-members") == [
        f"/people/{sato.pk}/merge/{read_alike.pk}/",
        f"/people/{tanaka.pk}/merge/{by_alias.pk}/",
    ]


@pytest.mark.parametrize(("minimum", "short"), [(1, 0), (2, 3), (3, 3), (4, 0)])
def test_those_one_or_two_games_short_are_listed_but_no_stand_in(as_organizer, players, minimum, short):
    one_game_season(players)
    Member.objects.filter(pk=players[0].pk).update(stand_in=True)
    set_season(2024, minimum_games=minimum)
    assert len(found(as_organizer, "short")) == short


def test_shared_awards_and_sessions_outside_the_race_are_listed(as_organizer, players):
    one_game_season(players)
    party = make_session("2024-12-01", in_race=False)
    assert [(each.title, each.detail) for each in found(as_organizer, "shared")] == [
        ("Most played", "伊藤, 佐藤, 田中, 鈴木"),
        ("Best win rate", "佐藤, 鈴木"),
    ]
    assert links(as_organizer, "outside") == [f"/sessions/{party.pk}/edit/"]


def test_more_findings_take_no_more_queries(as_organizer, players):
    set_season(2024, minimum_games=1)
    counts = []
    for day, name in (("2024-05-01", "佐藤さん"), ("2024-06-01", "田中さん"), ("2024-07-01", "鈴木さん")):
        night = make_session(day)
        make_members(name)
        for details in ({"pending": True}, {"gap_reason": "?"}, {"gap_reason": "?"}):
            play(night, players, OVER, **details)
        with CaptureQueriesContext(connection) as queries:
            as_organizer.get(STEPS)
        counts.append(len(queries))
    assert counts[1] == counts[2]
