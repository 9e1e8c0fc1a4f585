"""A member's results day by day, and the running total and the months that follow from them."""

from collections import Counter, defaultdict
from datetime import date
from itertools import accumulate

from django.db.models import Count, Sum

from league.stats.period import Period

Days = dict[date, Counter[str]]


def days_of(period: Period) -> Days:
    """Those with a game or a chip count, oldest first."""
    days: Days = defaultdict(Counter)
    played = period.seats().values_list("date").annotate(Count("place"), Sum("race_points"), Sum("place"))
    for day, games, points, places in played:
        days[day].update(games=games, points=points, places=places)
    for day, points in period.night_chips().values_list("session__date").annotate(Sum("race_points")):
        days[day]["points"] += points
    return dict(sorted(days.items()))


def running_total(days: Days) -> list[int]:
    return list(accumulate(figures["points"] for figures in days.values()))


def by_month(days: Days) -> list[tuple[date, Counter[str]]]:
    """Newest first, each under its first day."""
    months: Days = defaultdict(Counter)
    for day in reversed(days):
        months[day.replace(day=1)].update(days[day])
    return list(months.items())
