"""The standings and awards as their pages show them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.race.awards import BOOBY, MOST_PLAYED, YAKUMAN_KING, Award
from league.race.ranking import Standing
from league.race.standings import Race
from league.race.wording import explain, write_ratio
from rules.numbers import in_points, write_number, write_points

Line = dict[str, Any]


def lines_of(race: Race, me: int | None) -> dict[str, list[Line]]:
    """The lines of each part of the standings. All are worded here, since a template is slow for a thousand."""
    address = reverse("member", args=[0]).replace("/0/", "/%d/") + f"?season={race.season.year}"
    played, needed = _("%(games)s played · avg. place %(place)s"), _("%(games)s more to go")
    badges, tenths, minimum = _badges(race), race.has_tenths, race.season.minimum_games
    parts: dict[str, list[Line]] = {"ranked": [], "short": [], "stand_ins": []}
    for row in race.standings:
        part = "ranked" if row.rank else "stand_ins" if row.stand_in else "short"
        if part == "short":
            detail = needed % {"games": minimum - row.games}
        elif row.member == me and (above := race.above(row)):
            gap = write_number(in_points(above.points - row.points))
            detail = _("%(games)s played · %(gap)s to rank %(rank)s") % {
                "games": row.games,
                "gap": gap,
                "rank": above.rank,
            }
        else:
            detail = played % {"games": row.games, "place": write_ratio(row.place_sum, row.games, "0.01")}
        parts[part].append(
            {
                "url": address % row.member,
                "me": row.member == me,
                "rank": str(row.rank),
                "name": row.name,
                "badges": badges.get(row.member, ()),
                "detail": detail,
                "games": str(row.games),
                "points": write_points(row.points, tenths=tenths),
                "minus": row.points < 0,
            }
        )
    return parts


def _badges(race: Race) -> dict[int, list[str]]:
    labels = {
        YAKUMAN_KING: _("Yakuman King"),
        MOST_PLAYED: pgettext("badge", "Most played"),
        BOOBY: pgettext("badge", "Booby"),
    }
    badges = defaultdict(list)
    for award, label in labels.items():
        for member in race.outcome(award).winners:
            badges[member].append(label)
    return badges


_TILES = {"yakuman_king": "役", "booby": "次", "most_played": "多", "best_top_rate": "首", "best_win_rate": "勝"}


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    tile: str
    position: int
    winners: list[Standing]
    reason: str


def cards_of(race: Race, *awards: Award) -> list[Card]:
    cards = []
    for award in awards:
        outcome = race.outcome(award)
        winners, reason = race.rows_of(outcome.winners), explain(award, outcome, race)
        cards.append(Card(_(award.name), _TILES.get(award.key, ""), award.position, winners, reason))
    return cards
