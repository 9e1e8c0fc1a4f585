"""The organizers' year end: its page of steps, closing, reopening and the fee list."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.access import Audience, ClubRequest, allow
from league.models import Closing
from league.race.awards import AWARDS
from league.race.board import cards_of
from league.race.seasons import season_menu, season_or_404
from league.race.standings import Race
from league.requests import integer_in, posted
from league.yearend.changes import changes_between, record_of
from league.yearend.closing import close_season, fingerprint, reopen_season
from league.yearend.fees import FeeList, mark_fee
from league.yearend.forms import PrizesForm, ReopenForm
from league.yearend.prizes import WITH_PRIZES
from league.yearend.review import pending_games, review, running_tables
from rules.refusal import Refusal


@allow(Audience.ORGANIZERS)
def year_end(request: ClubRequest, year: int) -> HttpResponse:
    season = season_or_404(year)
    form = PrizesForm(season, posted(request))
    if form.save():
        if "close" in request.POST:
            return redirect("close_season", year)
        messages.success(request, _("The prizes are saved."))
        return redirect("year_end", year)
    race = Race(season)
    context = {
        "season": season,
        "years": season_menu(request, year),
        "checks": [] if season.closing else review(race),
        "form": form,
        "prizes": list(zip(form.notes(), cards_of(race, *WITH_PRIZES), strict=True)),
        "record": record_of(season),
        "fees": FeeList(race),
    }
    return render(request, "yearend/page.html", context)


@allow(Audience.ORGANIZERS)
def close(request: ClubRequest, year: int) -> HttpResponse:
    season = season_or_404(year)
    if request.method == "POST":
        try:
            close_season(year, request.viewer.account, seen=request.POST.get("seen", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("close_season", year)
        messages.success(request, _("%(season)s is closed. Its standings and awards are final.") % {"season": season})
        return redirect("year_end", year)
    if season.closing:
        return redirect("year_end", year)
    race, previous = Race(season), Closing.objects.filter(season__year=year).last()
    context = {
        "season": season,
        "race": race,
        "cards": cards_of(race, *AWARDS),
        "seen": fingerprint(race),
        "begun": request.club.tonight() >= season.first_day,
        "early": request.club.tonight() <= season.last_day,
        "pending": pending_games(race).count(),
        "running": running_tables(race),
        "changes": changes_between(Race(season, previous), race) if previous else None,
    }
    return render(request, "yearend/close.html", context)


@allow(Audience.ORGANIZERS)
def reopen(request: ClubRequest, year: int) -> HttpResponse:
    season, form = season_or_404(year), ReopenForm(posted(request))
    if form.is_valid():
        try:
            reopen_season(year, request.viewer.account, form.cleaned_data["reason"], integer_in(request.POST, "seen"))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("%(season)s is open again.") % {"season": season})
            return redirect("year_end", year)
    elif not form.is_bound and not season.closing:
        return redirect("year_end", year)
    return render(request, "yearend/reopen.html", {"season": season, "form": form})


@allow(Audience.ORGANIZERS)
def fees(request: ClubRequest, year: int) -> HttpResponse:
    season = season_or_404(year)
    if request.method != "POST":
        return render(request, "yearend/fees.html", {"season": season, "fees": FeeList(Race(season))})
    paid = "paid" in request.POST
    try:
        mark_fee(year, integer_in(request.POST, "paid" if paid else "unpaid") or 0, paid, request.viewer.account)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("fees", year)
