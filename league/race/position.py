"""Where one member stands, without the sums that a whole `Race` makes for the awards."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from league.models import Member, Season, Seat
from league.race.ranking import Standing, rank_season
from league.race.standings import Race, night_chip_points


@dataclass(frozen=True, slots=True)
class Position:
    rank: int | None
    eligible: int  # how many are ranked
    needed: int  # games, to be ranked
    stand_in: bool


def position_of(season: Season, member: int) -> Position | None:
    """None for a member with no game in the race."""
    if season.closing:
        race = Race(season)
        rows, own = race.standings, race.row_of(member)
    else:
        rows = rank_season(_games_and_points(season), season.minimum_games)
        own = next((row for row in rows if row.member == member), None)
    if own is None:
        return None
    return Position(own.rank, sum(bool(row.rank) for row in rows), season.minimum_games - own.games, own.stand_in)


def _games_and_points(season: Season) -> list[Standing]:
    seats = Seat.objects.filter(season.in_race).values_list("member")
    stand_ins = set(Member.objects.filter(stand_in=True).order_by().values_list("pk", flat=True))
    chips = night_chip_points(season)
    return [
        Standing(pk, "", games, points + chips.get(pk, 0), stand_in=pk in stand_ins)
        for pk, games, points in seats.annotate(games=Count("*"), points=Sum("race_points"))
    ]
