"""How members have done at the same table."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count, F, Q, Sum

from league.stats.period import Period


@dataclass(frozen=True, slots=True)
class Meetings:
    """From the member's side. A shared place is neither above nor below."""

    member: int
    opponent: int
    games: int
    above: int
    below: int
    lead: int  # the member's game points less the opponent's


def meetings_of(period: Period, members: Collection[int]) -> list[Meetings]:
    """Each of `members` with everyone they have played."""
    pairs = (
        period.seats()
        .filter(member__in=members)
        .alias(theirs=F("hanchan__seats__place"))
        .values_list("member", "hanchan__seats__member")
        .annotate(
            games=Count("*"),
            above=Count("place", filter=Q(place__lt=F("theirs"))),
            below=Count("place", filter=Q(place__gt=F("theirs"))),
            lead=Sum(F("game_points") - F("hanchan__seats__game_points")),
        )
    )
    return [Meetings(*pair) for pair in pairs if pair[0] != pair[1]]


def opponents_of(period: Period, member: int) -> list[Meetings]:
    """The most often met first."""
    return sorted(meetings_of(period, [member]), key=lambda met: (-met.games, met.opponent))
