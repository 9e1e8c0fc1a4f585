from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from league.access import Audience, ClubRequest, allow
from league.models import Member
from league.people.merging import merged_into
from league.race.seasons import current_year, season_menu, season_or_404
from league.race.standings import Race
from league.race.wording import write_ratio
from rules.numbers import POINT

GAMES_PAGE_SIZE = 20


@allow(Audience.READERS)
def member(request: ClubRequest, pk: int) -> HttpResponse:
    if kept := merged_into(pk):
        return redirect(kept)
    member = get_object_or_404(Member, pk=pk)
    season = season_or_404(request.GET.get("season") or current_year(request))
    race = Race(season)
    standing = race.by_member.get(member.pk)
    seats = (
        member.seats.filter(counted=True, date__lte=season.last_day)
        .select_related("hanchan__session")
        .order_by("-date", "-hanchan__session_id", "-hanchan__number")
    )
    page = Paginator(seats, GAMES_PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "member": member,
        "season": season,
        "years": season_menu(request, season.year),
        "standing": standing,
        "eligible": len(race.ranked),
        "needed": season.minimum_games - (standing.games if standing else 0),
        "average_place": standing and write_ratio(standing.place_sum, standing.games, "0.01"),
        "page": page,
        "tenths": any(seat.race_points % POINT for seat in page),
    }
    return render(request, "stats/member.html", context)


@allow(Audience.READERS)
def rankings(request: ClubRequest) -> HttpResponse:
    return redirect("standings", current_year(request))
