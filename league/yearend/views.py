from django.http import HttpResponse
from django.shortcuts import render

from league.access import Audience, ClubRequest, allow
from league.race.seasons import season_or_404


@allow(Audience.ORGANIZERS)
def year_end(request: ClubRequest, year: int) -> HttpResponse:
    return render(request, "yearend/page.html", {"season": season_or_404(year)})
