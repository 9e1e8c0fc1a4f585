"""Two members' seasons side by side, and as they would be together."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Sum

from league.models import Member, Season, Yakuman

Tally = Counter[tuple[str, int, int]]  # by what is counted, the season's year and the size of the table


@dataclass(frozen=True, slots=True)
class Record:
    games: int
    points: int
    yakuman: int
    eligible: bool


@dataclass(frozen=True, slots=True)
class SeasonPreview:
    season: Season
    gone: Record
    kept: Record
    together: Record


def preview_seasons(gone: Member, kept: Member) -> list[SeasonPreview]:
    """The races that either has a part in, the latest first."""
    of_gone, of_kept = _tally(gone), _tally(kept)
    of_both = of_gone.copy()
    of_both.update(of_kept)  # unlike `+`, this keeps a negative sum
    seasons = Season.objects.select_related("rule_set__current").filter(year__in={year for _, year, _ in of_both})
    return [
        SeasonPreview(each, _record(of_gone, each, gone), _record(of_kept, each, kept), _record(of_both, each, kept))
        for each in seasons
    ]


def _tally(member: Member) -> Tally:
    seats = member.seats.exclude(race_year=None).order_by().values_list("race_year", "table_size")
    chips = member.night_chips.exclude(race_year=None).values_list("race_year", "table_size")
    hands = Yakuman.objects.filter(seat__member=member, seat__race_year__isnull=False).order_by()
    tally: Tally = Counter()
    for what, rows in (
        ("games", seats.annotate(amount=Count("*"))),
        ("points", seats.annotate(amount=Sum("race_points"))),
        ("points", chips.annotate(amount=Sum("race_points"))),
        ("yakuman", hands.values_list("seat__race_year", "seat__table_size").annotate(amount=Count("*"))),
    ):
        for year, table_size, total in rows:
            tally[what, year, table_size] += total
    return tally


def _record(tally: Tally, season: Season, member: Member) -> Record:
    games, points, yakuman = (tally[what, season.year, season.players] for what in ("games", "points", "yakuman"))
    return Record(games, points, yakuman, eligible=games >= max(season.minimum_games, 1) and not member.stand_in)
