"""Real games, replayed hand by hand to their published points."""

from pathlib import Path

from tests.factories import read_lines
from tests.reference.data import FOLDER, needs_data
from tests.scoring.tables import replay


@needs_data
def test_every_game_replays_to_its_published_points():
    games = read_lines(Path(FOLDER, "tables.jsonl"))
    assert games
    for game in games:
        published, found = replay(game)
        assert found == published, game["id"]
