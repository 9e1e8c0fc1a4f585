"""A member's total, day by day."""

from collections import Counter
from datetime import date
from itertools import accumulate

from django.db.models import Sum

from league.stats.period import Period


def running_total(period: Period) -> dict[date, int]:
    points = Counter(dict(period.seats().values_list("date").annotate(Sum("race_points"))))
    points.update(dict(period.night_chips().values_list("session__date").annotate(Sum("race_points"))))
    days = sorted(points)
    return dict(zip(days, accumulate(points[day] for day in days), strict=True))
