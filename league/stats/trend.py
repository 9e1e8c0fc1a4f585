"""The running total and the months that follow from a member's results day by day."""

from collections import Counter, defaultdict
from datetime import date
from itertools import accumulate

Days = dict[date, Counter[str]]


def running_total(days: Days) -> list[int]:
    return list(accumulate(figures["points"] for figures in days.values()))


def by_month(days: Days) -> list[tuple[date, Counter[str]]]:
    """Newest first, each under its first day."""
    months: Days = defaultdict(Counter)
    for day in reversed(days):
        months[day.replace(day=1)].update(days[day])
    return list(months.items())
