from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from league.access import Audience, ClubRequest, allow
from league.models import Hanchan
from league.race.awards import BEST_TOP_RATE, BEST_WIN_RATE, BOOBY, FIRST, MOST_PLAYED, SECOND, THIRD, YAKUMAN_KING
from league.race.board import cards_of, lines_of
from league.race.seasons import current_year, season_menu, season_or_404
from league.race.standings import Race
from league.race.yakuman_log import log_lines, yakuman_of

LOG_PAGE_SIZE = 30


@allow(Audience.READERS)
def home(request: ClubRequest) -> HttpResponse:
    return _standings_page(request, current_year(request))


@allow(Audience.READERS)
def standings(request: ClubRequest, year: int) -> HttpResponse:
    return _standings_page(request, year)


def _standings_page(request: ClubRequest, year: int) -> HttpResponse:
    race, me = Race(season_or_404(year)), request.viewer.member
    context = _about(request, race)
    context.update(lines_of(race, me.pk if me else None))
    context["earlier"] = next((other for other in context["years"] if other < year), None)
    return render(request, "race/standings.html", context)


@allow(Audience.READERS)
def awards(request: ClubRequest, year: int) -> HttpResponse:
    race = Race(season_or_404(year))
    owing = race.owing_fee
    context = _about(request, race) | {
        "podium": cards_of(race, FIRST, SECOND, THIRD),
        "prizes": cards_of(race, YAKUMAN_KING, BOOBY, MOST_PLAYED),
        "rates": cards_of(race, BEST_TOP_RATE, BEST_WIN_RATE),
        "owing": owing,
        "fund": len(owing) * race.season.fee,
    }
    return render(request, "race/awards.html", context)


def _about(request: ClubRequest, race: Race) -> dict[str, Any]:
    season = race.season
    pending = Hanchan.objects.filter(
        status=Hanchan.Status.PENDING, session__in_race=True, session__date__range=(season.first_day, season.last_day)
    )
    return {
        "race": race,
        "season": season,
        "years": season_menu(request, season.year),
        "running": season.year >= current_year(request),
        "pending": list(pending.order_by("session__date", "number").values_list("pk", flat=True)),
    }


@allow(Audience.READERS)
def yakuman(request: ClubRequest) -> HttpResponse:
    season = season_or_404(year) if (year := request.GET.get("season")) else None
    page = Paginator(yakuman_of(season), LOG_PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"season": season, "years": season_menu(request), "page": page, "lines": log_lines(page)}
    return render(request, "race/yakuman.html", context)
