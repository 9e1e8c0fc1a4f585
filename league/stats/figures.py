"""Each member's counts and sums over a period: what the measures are made from."""

from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import Aggregate, Count, Max, Min, Q, Sum

from league.models import Season
from league.stats.period import PLAYED_ORDER, Period

Figures = dict[str, int]  # one that no game gives, such as a best score where none was kept, is absent

SCORED = Q(score__isnull=False)
SEATED = SCORED & Q(hanchan__seats_known=True)
STREAKS = ("top_streak", "top_two_streak", "not_last_streak", "last_streak")


def figures_of(period: Period, names: Collection[str]) -> dict[int, Figures]:
    """By member, for everyone with a game. Only the named figures are worked out."""
    sums = {name: total for name, total in _sums(period).items() if name in {"games", *names}}
    rows = period.seats().values_list("member").annotate(**{f"_{name}": total for name, total in sums.items()})
    figures: dict[int, Figures] = {
        member: {name: value for name, value in zip(sums, values, strict=True) if value is not None}
        for member, *values in rows
    }
    for source in (_night_chips, _yakuman, _streaks):
        for member, name, amount in source(period, names):
            if member in figures:
                figures[member][name] = figures[member].get(name, 0) + amount
    return figures


def _sums(period: Period) -> dict[str, Aggregate]:
    def games(where: Q) -> Count:
        return Count("place", filter=where)

    top_two = Q(place__lte=2)
    return {
        "games": Count("*"),
        "points": Sum("race_points"),
        "places": Sum("place"),
        **{f"place_{place}": games(Q(place=place)) for place in range(1, period.players + 1)},
        "top_two": games(top_two),
        "not_last": games(Q(place__lt=period.players)),
        "wins": games(top_two if period.season.win_rate == Season.WinRate.TOP_TWO else Q(game_points__gt=0)),
        "scored": Count("score"),
        "busts": games(Q(busted=True)),
        "scores": Sum("score"),
        "best_score": Max("score"),
        "worst_score": Min("score"),
        "chips": Sum("chips"),
        "shugi": Sum("shugi"),
        "seated": games(SEATED),
        **{f"games_at_{wind}": games(SEATED & Q(wind=wind)) for wind in range(period.players)},
        **{f"places_at_{wind}": Sum("place", filter=SEATED & Q(wind=wind)) for wind in range(period.players)},
    }


def _night_chips(period: Period, names: Collection[str]) -> Iterator[tuple[int, str, int]]:
    if "points" in names or "chips" in names:
        counts = period.night_chips().values_list("member").annotate(Sum("race_points"), Sum("chips"))
        for member, points, chips in counts:
            yield member, "points", points
            yield member, "chips", chips


def _yakuman(period: Period, names: Collection[str]) -> Iterator[tuple[int, str, int]]:
    if "yakuman" in names or "yakuman_points" in names:
        for member, keys in period.yakuman().values_list("seat__member", "keys"):
            yield member, "yakuman", 1
            yield member, "yakuman_points", period.season.yakuman_points(keys)


def _streaks(period: Period, names: Collection[str]) -> Iterator[tuple[int, str, int]]:
    if wanted := [name for name in STREAKS if name in names]:
        seats = period.seats().order_by("member_id", *PLAYED_ORDER).values_list("member", "place")
        for member, games in groupby(seats, itemgetter(0)):
            for name, run in streaks_in([place for _member, place in games], period.players, wanted).items():
                yield member, name, run


def streaks_in(places: list[int], last: int, names: Collection[str] = STREAKS) -> Figures:
    kept_by = dict(zip(STREAKS, ([1], [1, 2], range(1, last), [last]), strict=True))
    return {name: longest_run(places, kept_by[name]) for name in names}


def longest_run(places: list[int], among: Collection[int]) -> int:
    """
    >>> longest_run([1, 2, 4, 2, 1, 1, 3], among=[1, 2])
    3
    """
    longest = run = 0
    for place in places:
        run = run + 1 if place in among else 0
        if run > longest:
            longest = run
    return longest
