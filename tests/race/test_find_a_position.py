"""A member's page finds their rank with less work than the standings, and the two must agree."""

import random

import pytest

from league.models import Member
from league.play.chips import count_chips
from league.race.position import Position, position_of
from league.yearend.closing import close_season
from tests.factories import make_members, make_session, play
from tests.race.helpers import chip_session, race, set_season


@pytest.mark.parametrize("seed", range(8))
def test_each_position_is_that_of_the_standings(club, seed):
    dice, (absent, *members) = random.Random(seed), make_members(*"ABCDEFG")
    Member.objects.filter(pk=dice.choice(members).pk).update(stand_in=True)
    set_season(2024, minimum_games=3)
    night, friendly = chip_session("2024-05-01"), make_session("2024-05-02", in_race=False)
    for session in [night] * 6 + [friendly]:
        play(session, table := dice.sample(members, 4))
    count_chips(night, {table[0].pk: -40, table[3].pk: 40})

    for close in (False, True):
        if close:
            close_season(2024, None)
        whole = race(2024)
        expected = {
            row.member: Position(row.rank, len(whole.ranked), 3 - row.games, row.stand_in) for row in whole.standings
        }
        assert {member: position_of(whole.season, member) for member in expected} == expected
        assert position_of(whole.season, absent.pk) is None
