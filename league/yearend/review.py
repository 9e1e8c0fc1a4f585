"""What deserves a look before a season is closed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.models import Hanchan, LiveGame, Member, Session
from league.race.awards import AWARDS
from league.race.board import Card, cards_of
from league.race.ranking import Standing
from league.race.standings import Race
from league.race.wording import write_names
from league.yearend.closing import sessions_of
from league.yearend.duplicates import twin_games, twin_members
from rules.numbers import write_number, write_points

MAX_SHOWN = 50
NEARLY = 2  # games short of the minimum

Found = TypeVar("Found")


@dataclass(frozen=True, slots=True)
class Finding:
    title: str
    detail: str
    url: str  # where it is mended


@dataclass(frozen=True, slots=True)
class Check:
    key: str
    title: str
    advice: str
    count: int
    findings: list[Finding]  # the first `MAX_SHOWN`


def review(race: Race) -> list[Check]:
    return [
        _check(
            "pending",
            pgettext("review", "Pending games"),
            _("They count only once you correct them or accept the gap."),
            _games(pending_games(race)),
            _game,
        ),
        _check(
            "live",
            _("Live tables still in play"),
            _("Their games count only once they are finished and saved."),
            list(running_tables(race).select_related("session")),
            lambda table: Finding(str(table.session), table.keeper, table.get_absolute_url()),
        ),
        _check(
            "gaps",
            _("Accepted gaps"),
            _("These games count although their scores do not add up."),
            _games(_games_of(race).filter(status=Hanchan.Status.COUNTED).exclude(gap=0)),
            _game,
        ),
        _twin_games(race),
        _check(
            "twin-members",
            _("Likely duplicate members"),
            _("Their names are close and they never shared a table. If they are one person, merge them."),
            twin_members(race.by_member),
            lambda pair: _pair(race, pair),
        ),
        _check(
            "short",
            _("One or two games short"),
            _("They get no rank and no award. Is one of their games missing?"),
            [row for row in race.standings if not row.stand_in and 0 < race.season.minimum_games - row.games <= NEARLY],
            lambda row: _short(race, row),
        ),
        _check(
            "shared",
            _("Shared awards"),
            _("Each winner gets the award, so you may need another prize."),
            [card for card in cards_of(race, *AWARDS) if len(card.winners) > 1],
            lambda card: _shared(race, card),
        ),
        _check(
            "outside",
            _("Sessions outside the race"),
            _("Their games do not count. Edit a session to bring it in."),
            list(sessions_of(race.season).filter(in_race=False)),
            _session,
        ),
    ]


def pending_games(race: Race) -> QuerySet[Hanchan]:
    return _games_of(race).filter(status=Hanchan.Status.PENDING)


def running_tables(race: Race) -> QuerySet[LiveGame]:
    return LiveGame.objects.running().filter(session__in=sessions_of(race.season).filter(in_race=True))


def _check(key: str, title: str, advice: str, found: Sequence[Found], word: Callable[[Found], Finding]) -> Check:
    return Check(key, title, advice, len(found), [word(each) for each in found[:MAX_SHOWN]])


def _games_of(race: Race) -> QuerySet[Hanchan]:
    return Hanchan.objects.filter(session__in=sessions_of(race.season).filter(in_race=True))


def _games(games: QuerySet[Hanchan]) -> list[Hanchan]:
    return list(games.select_related("session").order_by("session__date", "pk"))


def _name(game: Hanchan) -> str:
    return f"{date_format(game.session.date)} · {game}"


def _game(game: Hanchan) -> Finding:
    gap = _("Out by %(gap)s") % {"gap": write_number(game.gap, plus=True)}
    return Finding(_name(game), f"{gap} · {game.gap_reason}" if game.gap_reason else gap, game.get_absolute_url())


def _twin_games(race: Race) -> Check:
    pairs = [(run[0], later) for run in twin_games(race.season) for later in run[1:]]
    games = Hanchan.objects.select_related("session").in_bulk({pk for pair in pairs[:MAX_SHOWN] for pk in pair})

    def word(pair: tuple[int, int]) -> Finding:
        first, later = games[pair[0]], games[pair[1]]
        return Finding(_name(later), _("The same as %(game)s") % {"game": _name(first)}, later.get_absolute_url())

    advice = _("The same players and scores, on one date or the next. Void a game that was entered twice.")
    return _check("twin-games", _("Likely duplicate games"), advice, pairs, word)


def _pair(race: Race, pair: tuple[Member, Member]) -> Finding:
    games = {member: row.games if (row := race.by_member.get(member.pk)) else 0 for member in pair}
    kept, gone = sorted(pair, key=lambda member: -games[member])
    detail = _("Hanchan this season: %(one)d and %(other)d") % {"one": games[kept], "other": games[gone]}
    return Finding(f"{kept} / {gone}", detail, reverse("merge", args=[kept.pk, gone.pk]))


def _short(race: Race, row: Standing) -> Finding:
    facts = {"games": row.games, "minimum": race.season.minimum_games, "points": write_points(row.points)}
    url = f"{reverse('member', args=[row.member])}?season={race.season.year}"
    return Finding(row.name, _("%(games)d of %(minimum)d hanchan · %(points)s") % facts, url)


def _shared(race: Race, card: Card) -> Finding:
    return Finding(card.name, write_names(card.winners), reverse("awards", args=[race.season.year]))


def _session(session: Session) -> Finding:
    return Finding(str(session), "", reverse("edit_session", args=[session.pk]))
