from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Hanchan, NightChips, Revision, Seat, Session, Yakuman
from league.people.merging import merge_members
from league.play.chips import count_chips
from league.play.games import correct_game, void_game
from league.yearend.closing import close_season
from scoring.game import SeatFacts, WonBy, YakumanWin
from tests.factories import CASES, make_entry, make_members, make_session, play
from tests.faults.rules import revise_rules
from tests.faults.servers import verify

DAISANGEN = YakumanWin(0, ("daisangen",), WonBy.TSUMO)


@pytest.fixture
def game(players):
    """A corrected game with a yakuman, on a night with chips, in an open season; and a closed season before it."""
    revise_rules(chips=True, chip_value=1000)
    play(make_session("2023-05-01"), players)
    close_season(2023, None)
    game = play(make_session("2024-05-01"), players, (41000, 29000, 20000, 10000))
    count_chips(game.session, {players[0].pk: 3, players[1].pk: -3})
    return correct_game(game, make_entry(players, yakuman=[DAISANGEN]), None, seen_revision=1)


def test_a_sound_club_has_no_difference_and_is_only_read(game, players, as_admin):
    void_game(play(game.session, players), None)
    play(game.session, players, (41000, 30000, 20000, 10000), pending=True)
    play(game.session, players, (41000, 30000, 20000, 10000), gap_reason="A stick was lost")
    play(game.session, players, [SeatFacts(points=points) for points in (46000, 8000, -18000, -36000)])
    call_command("import_results", CASES / "sheets/clean.csv")
    revise_rules(uma=(30000, 10000, -10000, -30000))
    merge_members(players[0].pk, make_members("さとう")[0].pk, as_admin.account)
    with CaptureQueriesContext(connection) as queries:
        assert verify() == "Games checked: 18. Differences: 0.\n"
    assert [each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))] == []


def test_the_chips_of_someone_merged_after_closing_are_no_difference(players, as_admin):
    (watcher,) = make_members("見学")
    revise_rules(chips=True, chip_value=1000, chips_and_shugi_in_race=True)
    count_chips(play(make_session("2023-05-01"), players).session, {watcher.pk: 2, players[1].pk: -2})
    close_season(2023, None)
    merge_members(watcher.pk, players[0].pk, as_admin.account)
    assert "Differences: 0" in verify()


def winner():
    return Seat.objects.filter(hanchan__session__date="2024-05-01", wind=0)


def games():
    return Hanchan.objects.filter(session__date="2024-05-01")


def chips():
    return NightChips.objects.filter(chips=3)


DAMAGE = {
    "佐藤 game_points is stored as 50100, but works out as 50000": lambda: winner().update(game_points=50100),
    "佐藤 race_points is stored as 1,": lambda: winner().update(race_points=1),
    "佐藤 chip_points is stored as 1,": lambda: winner().update(chip_points=1),
    "佐藤 place is stored as 2,": lambda: winner().update(place=2),
    "佐藤 busted is stored as True": lambda: winner().update(busted=True),
    "佐藤 date is stored as 2024-05-02": lambda: winner().update(date=date(2024, 5, 2)),
    "佐藤 table_size is stored as 3": lambda: winner().update(table_size=3),
    "佐藤 counted is stored as False": lambda: winner().update(counted=False, race_year=None),
    "佐藤 race_year is stored as 2025": lambda: winner().update(race_year=2025),
    "佐藤 shugi is stored as": lambda: Yakuman.objects.all().delete(),
    "gap is stored as 0, but works out as 100": lambda: winner().update(score=40100),
    "status is stored as pending": lambda: games().update(status="pending"),
    "revision’s status is stored as counted": lambda: games().update(status="voided"),
    "It cannot be settled again": lambda: winner().delete(),
    "differ from its latest revision": lambda: winner().update(member=make_members("別人")[0]),
    "does not hold revisions 1 to 2": lambda: Revision.objects.filter(number=2).delete(),
    "It cannot be settled again: 'yakuman'": lambda: Revision.objects.filter(number=2).update(snapshot={}),
    "Chips: sum is stored as 1": lambda: chips().update(chips=4),
    "Chips: 佐藤 chip_points is stored as 7": lambda: chips().update(chip_points=7),
    "Chips: 佐藤 race_points is stored as 7": lambda: chips().update(race_points=7),
    "Chips: 佐藤 race_year is stored as None": lambda: chips().update(race_year=None),
    "It is locked, but its season is open": lambda: Session.objects.update(locked=True),
    "Its season is closed, but it is not locked": lambda: Session.objects.update(locked=False),
    "Season 2023: 佐藤 games is stored as 1, but works out as 0": lambda: Hanchan.objects.earliest("pk").delete(),
    "Season 2023: 佐藤 points is stored as 50000": lambda: Seat.objects.filter(race_year=2023).update(race_points=0),
}


@pytest.mark.parametrize("report", DAMAGE)
def test_planted_damage_is_reported_and_fails_the_command(game, report):
    DAMAGE[report]()
    with pytest.raises(CommandError, match=r"Differences: [1-9]"):
        call_command("verify", stdout=(out := StringIO()))
    assert report in out.getvalue()


def test_a_database_that_needs_an_upgrade_is_left_alone(game):
    connection.cursor().execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    with pytest.raises(CommandError, match="earlier version"):
        verify()
