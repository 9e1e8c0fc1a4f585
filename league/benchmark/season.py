"""A made-up season as results files, the same on every run. Its scores are drawn, since playing them out is slow."""

import csv
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from random import Random

from league.demo.names import names
from league.models.race import season_year
from league.sheets.reading.grid import MAX_GAMES

GAMES_A_NIGHT = 20  # and more, once every day of the season is taken
YAKUMAN_EVERY = 60


def write_season(folder: Path, members: int, hanchan: int, tonight: date) -> Iterator[Path]:
    """In as many files as the import's limit calls for."""
    rows = _rows(members, hanchan, tonight)
    for start in range(0, hanchan, MAX_GAMES):
        path = folder / f"from-{start}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(("date", "game", "seat", "player", "score", "yakuman"))
            writer.writerows(islice(rows, 4 * MAX_GAMES))
        yield path


def draw_hundreds(random: Random) -> list[int]:
    """Four final scores that add up. No two are equal, or the form would ask who dealt first."""
    near, far = random.randint(1, 80), random.randint(81, 240)
    return random.sample([250 + far, 250 + near, 250 - near, 250 - far], 4)


def _rows(members: int, hanchan: int, tonight: date) -> Iterator[tuple[object, ...]]:
    random, people = Random(1), [name for name, _reading in islice(names(), members)]
    first, nights = date(season_year(tonight), 4, 1), hanchan // GAMES_A_NIGHT + 1
    for game in range(hanchan):
        day = first + timedelta(days=(game * nights // hanchan) * (tonight - first).days // nights)
        for seat, (name, score) in enumerate(zip(random.sample(people, 4), draw_hundreds(random), strict=True), 1):
            yield day, game + 1, seat, name, 100 * score, "kokushi" if seat == 1 and game % YAKUMAN_EVERY == 0 else ""
