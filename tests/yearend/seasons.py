"""A small season 2024 that is long over, and its pages."""

from league.models import Season
from tests.factories import make_session, play
from tests.race.helpers import set_season

STEPS, CLOSE, REOPEN, FEES = (f"/seasons/2024/{page}/" for page in ("year-end", "close", "reopen", "fees"))


def one_game_season(players):
    """One game makes all four eligible: +50, +10, −20 and −40."""
    set_season(2024, minimum_games=1)
    return play(make_session("2024-05-01"), players)


def season():
    return Season.of_year(2024)


def close(client, address=CLOSE):
    return client.post(address, {"seen": client.get(address).context["seen"]}, follow=True)
