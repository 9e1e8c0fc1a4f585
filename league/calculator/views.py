from django.http import HttpResponse
from django.shortcuts import render

from league.access import Audience, ClubRequest, allow


@allow(Audience.READERS)
def calculator(request: ClubRequest) -> HttpResponse:
    return render(request, "calculator/page.html")
