"""What differs between two results of one season, and the record of its closings."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.models import Closing, Season
from league.race import ranking
from league.race.awards import AWARDS
from league.race.ranking import Standing
from league.race.standings import Race
from league.race.wording import write_names, write_value


@dataclass(frozen=True, slots=True)
class Change:
    subject: str
    before: str
    after: str


def changes_between(before: Race, after: Race) -> list[Change]:
    """The awards with other winners, then the members with another line in the standings."""
    changes = []
    for award in AWARDS:
        old, new = (race.rows_of(race.outcome(award).winners) for race in (before, after))
        if {row.member for row in old} != {row.member for row in new}:
            nobody = pgettext("award", "Nobody")
            changes.append(Change(_(award.name), write_names(old) or nobody, write_names(new) or nobody))
    for member, row in (after.by_member | before.by_member).items():
        was, now = before.by_member.get(member), after.by_member.get(member)
        if was != now and (lines := (_line(was), _line(now)))[0] != lines[1]:
            changes.append(Change((now or row).name, *lines))
    return changes


def record_of(season: Season) -> list[tuple[Closing, list[Change] | None]]:
    """Each closing, oldest first, with what it changed. The first has nothing to differ from."""
    closings = list(Closing.objects.filter(season__year=season.year))
    races = [Race(season, closing) for closing in closings]
    return [
        (closing, changes_between(races[index - 1], races[index]) if index else None)
        for index, closing in enumerate(closings)
    ]


def _line(row: Standing | None) -> str:
    if row is None:
        return _("Not in the standings")
    rank = _("Rank %(rank)s") % {"rank": row.rank} if row.rank else pgettext("standing", "Unranked")
    measures = [ranking.POINTS, ranking.MOST_GAMES] + [ranking.YAKUMAN_POINTS] * bool(row.yakuman_points)
    return " · ".join([rank, *(write_value(measure, row) for measure in measures)])
