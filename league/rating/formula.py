"""The rating's arithmetic, as `docs/race.md` gives it. Free of Django."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

R = 1_000_000  # ratings are integers, in millionths
START = 1500 * R
PLACE_POINTS = {4: (30, 10, -10, -30), 3: (30, 0, -30)}
SETTLED_AFTER = 400  # games; the games correction falls no further


@dataclass(slots=True)
class Rating:
    value: int = START
    games: int = 0
    best: int = START
    last_change: int = 0


def rate(games: Iterable[Sequence[tuple[int, int]]], stand_ins: Collection[int] = ()) -> dict[int, Rating]:
    """Each member's rating after `games`, which are in order of play and hold a (member, place) for each seat.

    >>> {member: rating.value // R for member, rating in rate([[(7, 1), (8, 2), (9, 3)]], stand_ins=[9]).items()}
    {7: 1530, 8: 1500}
    """
    ratings: dict[int, Rating] = defaultdict(Rating)
    for seats in games:
        members, places = zip(*seats, strict=True)
        table = [Rating() if member in stand_ins else ratings[member] for member in members]
        size, total = len(table), sum([rating.value for rating in table])
        for rating, points in zip(table, _place_points(places), strict=True):
            # (1 - games / 500) * (points + (total / size - value) / 40), with one division, rounded half up.
            weight = 500 - min(rating.games, SETTLED_AFTER)
            change = (weight * (40 * size * points + total - size * rating.value) + 10_000 * size) // (20_000 * size)
            rating.value += change
            rating.games += 1
            rating.last_change = change
            if rating.value > rating.best:
                rating.best = rating.value
    return dict(ratings)


@cache
def _place_points(places: tuple[int, ...]) -> tuple[int, ...]:
    """Players who tie share the points of the places that they cover.

    >>> [points // R for points in _place_points((1, 4, 1, 3))]
    [20, -30, 20, -10]
    """
    points = list(zip(sorted(places), PLACE_POINTS[len(places)], strict=True))
    return tuple(R * sum(each for at, each in points if at == place) // places.count(place) for place in places)
