"""A member's page adds up their games itself, and the rankings ask the database."""

from dataclasses import replace

import pytest

from league.models import Season
from league.stats.career import Career
from league.stats.figures import figures_of
from league.stats.measures import measures_of
from league.stats.period import Period


@pytest.mark.parametrize("win_rate", Season.WinRate)
@pytest.mark.parametrize("race_only", [True, False])
def test_a_members_page_and_the_rankings_agree_on_every_measure(race_only, win_rate, players, games):
    season = Season.of_year(2025)
    season.win_rate = win_rate
    period = Period(season, race_only, players=4)
    for player in players:
        own = Career(replace(period, member=player.pk)).figures()
        for measure in measures_of(period).values():
            assert measure.of(own) == measure.of(figures_of(period, measure.needs)[player.pk]), measure.key
