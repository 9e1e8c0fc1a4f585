from django.forms.models import model_to_dict

from league.models import Hanchan
from league.play.games import NewGame, record_games
from tests.factories import make_account, make_entry, make_session, play


def test_games_of_several_sessions_come_back_as_they_are_stored(players):
    begun, new = make_session("2025-05-01"), make_session("2025-05-02")
    play(begun, players)
    tables = [players[first:] + players[:first] for first in range(4)]
    games = [NewGame(session, make_entry(table)) for session, table in zip((begun, new) * 2, tables, strict=True)]

    recorded = record_games(games, make_account(players[0]))

    assert [(game.session, game.number) for game in recorded] == [(begun, 2), (new, 1), (begun, 3), (new, 2)]
    for game, table in zip(recorded, tables, strict=True):
        stored = Hanchan.objects.get(pk=game.pk)
        assert (model_to_dict(stored), stored.entered_at) == (model_to_dict(game), game.entered_at)
        assert [seat.member for seat in stored.seats.all()] == table
