"""What the latest day of play did to the standings."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Sum

from league.models import NightChips, Seat
from league.race.ranking import Standing, rank_season
from league.race.standings import Race


@dataclass(frozen=True, slots=True)
class Movement:
    day: date
    gains: dict[int, int]  # in points, of those who were there
    ranks_before: dict[int, int | None]

    def climb(self, row: Standing) -> int | None:
        """Ranks gained. None unless the member was ranked both before and after."""
        before = self.ranks_before.get(row.member)
        return before - row.rank if before and row.rank else None


def latest_movement(race: Race) -> Movement | None:
    """None for a season that is closed or has no games."""
    if not race.last_played:
        return None
    season, day = race.season, max(race.last_played.values())
    # Naming who played lets the database go straight to their seats of that day.
    there = [member for member, last in race.last_played.items() if last == day]
    that_day = Seat.objects.filter(season.in_race, member__in=there, date=day)
    chips = NightChips.objects.filter(season.in_race, session__date__gte=day)
    gains, games = Counter[int](), Counter[int]()
    for member, count, points in that_day.values_list("member").annotate(games=Count("*"), points=Sum("race_points")):
        gains[member], games[member] = points, count
    for member, points in chips.values_list("member", "race_points"):
        gains[member] += points
    before = [
        Standing(row.member, row.name, row.games - games[row.member], row.points - gains[row.member])
        for row in race.ranked
        if row.games > games[row.member]
    ]
    return Movement(day, dict(gains), {row.member: row.rank for row in rank_season(before, season.minimum_games)})
