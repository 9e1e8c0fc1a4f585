"""Sessions and their score sheets."""

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from league.access import Audience, ClubRequest, allow
from league.models import Hanchan, Season, Session
from league.models.club import writing
from league.models.race import season_year
from league.play.forms.session import SessionForm
from league.play.sessions import save_session, session_on
from league.play.sheet import Sheet
from league.requests import posted
from rules.refusal import Refusal

SESSIONS_A_PAGE = 50


@allow(Audience.READERS)
def tonight(request: ClubRequest) -> HttpResponse:
    return _show(request, session_on(request.club.tonight()))


@allow(Audience.READERS)
def session(request: ClubRequest, pk: int) -> HttpResponse:
    return _show(request, get_object_or_404(Session.objects.select_related("rule_set__current"), pk=pk))


def _show(request: ClubRequest, session: Session) -> HttpResponse:
    others = Session.objects.exclude(pk=session.pk)
    context = {
        "session": session,
        "sheet": Sheet(session),
        "same_day": others.filter(date=session.date),
        "previous": others.filter(date__lt=session.date).first(),
        "is_tonight": session.date == request.club.tonight(),
    }
    return render(request, "play/session.html", context)


@allow(Audience.READERS)
def sessions(request: ClubRequest) -> HttpResponse:
    listed = Session.objects.prefetch_related("rule_set").annotate(
        counted=Count("games", filter=Q(games__status=Hanchan.Status.COUNTED)),
        pending=Count("games", filter=Q(games__status=Hanchan.Status.PENDING)),
    )
    page = Paginator(listed.order_by("-date", "-id"), SESSIONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "play/sessions.html", {"page": page})


@allow(Audience.MEMBERS)
def new_session(request: ClubRequest) -> HttpResponse:
    day = request.club.tonight()
    return _edit(request, Session(date=day, rule_set=Season.of_year(season_year(day)).rule_set))


@allow(Audience.ORGANIZERS)
def edit_session(request: ClubRequest, pk: int) -> HttpResponse:
    return _edit(request, get_object_or_404(Session, pk=pk))


def _edit(request: ClubRequest, session: Session) -> HttpResponse:
    form = SessionForm(posted(request), instance=session)
    differences = []
    if form.is_valid():
        try:
            differences = _save_unless_points_change(request, session)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if not differences:
                return redirect(session)
    return render(request, "play/session_form.html", {"form": form, "session": session, "differences": differences})


def _save_unless_points_change(request: ClubRequest, session: Session) -> list[tuple[str, int, int]]:
    """Games are settled again only once the user has seen the difference: each name, before and after."""
    with writing():
        before = {column.member: column.total for column in Sheet(session).columns}
        save_session(session, request.viewer.account)
        after = {column.member: column.total for column in Sheet(session).columns}
        if before == after or request.POST.getlist("shown") == [str(total) for total in after.values()]:
            return []
        transaction.set_rollback(True)
    return [(member.name, before[member], after[member]) for member in after]
