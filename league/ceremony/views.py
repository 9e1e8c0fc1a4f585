from django.http import HttpResponse
from django.shortcuts import redirect

from league.access import Audience, ClubRequest, allow


@allow(Audience.READERS)
def ceremony(request: ClubRequest, year: int) -> HttpResponse:
    return redirect("awards", year)


certificates = season_report = ceremony


@allow(Audience.READERS)
def hall_of_fame(request: ClubRequest) -> HttpResponse:
    return redirect("home")
