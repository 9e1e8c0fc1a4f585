from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpResponse
from django.shortcuts import render
from django.views.i18n import set_language

from league.access import Audience, ClubRequest, allow
from league.models.race import season_year

sign_in = allow(Audience.ANYONE)(LoginView.as_view(template_name="club/sign_in.html"))
sign_out = allow(Audience.ANYONE)(LogoutView.as_view())
language = allow(Audience.ANYONE)(set_language)


@allow(Audience.READERS)
def more(request: ClubRequest) -> HttpResponse:
    return render(request, "club/more.html", {"year": season_year(request.club.tonight())})


@allow(Audience.ANYONE)
def health(request: ClubRequest) -> HttpResponse:
    """The middleware has read the database by now."""
    return HttpResponse("ok", content_type="text/plain")
