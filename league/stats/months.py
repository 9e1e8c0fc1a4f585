"""Results by calendar month."""

from calendar import monthrange
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import CharField, Count, Sum
from django.db.models.functions import Cast, Left

from league.stats.figures import Figures
from league.stats.period import Period


@dataclass(frozen=True, slots=True)
class Month:
    start: date
    period: Period  # the part of the whole period that falls in it
    figures: dict[int, Figures]

    @property
    def games(self) -> int:
        return sum(own["games"] for own in self.figures.values()) // self.period.players


def months_of(period: Period) -> list[Month]:
    """Those with a game or a chip count, newest first."""
    figures: dict[str, dict[int, Figures]] = defaultdict(lambda: defaultdict(Counter))
    seats = period.seats().values_list(_month("date"), "member")
    for month, member, games, points, places in seats.annotate(Count("place"), Sum("race_points"), Sum("place")):
        figures[month][member] = {"games": games, "points": points, "places": places}
    counts = period.night_chips().values_list(_month("session__date"), "member").annotate(Sum("race_points"))
    for month, member, points in counts:
        figures[month][member]["points"] += points
    return [_within(period, date.fromisoformat(f"{key}-01"), figures[key]) for key in sorted(figures, reverse=True)]


def _month(day: str) -> Left:
    # On SQLite, Django's TruncMonth calls back into Python for every row.
    return Left(Cast(day, CharField()), len("2025-04"))


def _within(period: Period, start: date, figures: dict[int, Figures]) -> Month:
    end = start.replace(day=monthrange(start.year, start.month)[1])
    part = replace(period, first=max(start, period.first or start), last=min(end, period.last or end))
    return Month(start, part, dict(figures))
