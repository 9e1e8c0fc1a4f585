"""Small seasons with known results."""

from league.yearend.closing import close_season
from tests.factories import make_session, play
from tests.race.helpers import set_season


def one_game_season(players, year=2025, close=True, **settings):
    """`players` finish in their order."""
    play(make_session(f"{year}-05-10"), players)
    set_season(year, minimum_games=1, **settings)
    if close:
        close_season(year, None)


def shared_first_season(players):
    """The first two of `players` share first place."""
    first, second, *others = players
    play(make_session("2025-05-03"), [second, first, *others])
    one_game_season(players)
