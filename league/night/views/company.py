"""Who came, and where they sit."""

import re
import secrets
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.access import Audience, ClubRequest, allow
from league.night.attendance import mark_attendance
from league.night.forms import TableLimitForm
from league.night.polling import render_live
from league.night.rights import session_to_run
from league.night.tables import Room, draw_tables, limit_tables
from league.people.picker import NEWCOMER, picker_choices
from league.requests import posted, posts_under_lock
from rules.refusal import Refusal


@allow(Audience.MEMBERS)
@posts_under_lock
def attendance(request: ClubRequest, pk: int | None = None) -> HttpResponse:
    """The form says whom it first showed as here, so that only its own changes are applied."""
    session = session_to_run(request, pk)
    choices = picker_choices(session)
    ticked = shown = [str(choice.id) for choice in choices if choice.here]
    refusal = None
    if request.method == "POST":
        ticked, shown = request.POST.getlist("here"), list(map(str, _ids(request.POST.get("shown", ""))))
        arrived = [choice for choice in ticked if choice not in shown]
        gone = [int(choice) for choice in shown if choice not in ticked]
        try:
            if arrived or gone:
                session = mark_attendance(session, arrived, gone, request.viewer.account)
        except Refusal as error:
            refusal = error
        else:
            if not session.pk:
                return redirect("tonight")
            return redirect("tables", session.pk) if "draw" in request.POST else redirect(session)
    context = {
        "session": session,
        "choices": [(choice, str(choice.id) in ticked) for choice in choices],
        "newcomers": [choice.removeprefix(NEWCOMER) for choice in ticked if choice.startswith(NEWCOMER)],
        "shown": " ".join(shown),
        "refusal": refusal,
    }
    return render(request, "night/attendance.html", context)


@allow(Audience.MEMBERS)
def tables(request: ClubRequest, pk: int) -> HttpResponse:
    session = session_to_run(request, pk)
    form = TableLimitForm(posted(request), initial={"limit": session.table_limit})
    if form.is_valid():
        limit_tables(session, form.cleaned_data["limit"])
        messages.success(request, _("The number of tables is saved. It holds from the next draw."))
        return redirect("tables", pk)

    def context() -> dict[str, Any]:
        return {"room": Room(session), "form": form}

    return render_live(request, session, "night/tables.html", "night/tables_live.html", context)


@allow(Audience.MEMBERS)
@require_POST
@posts_under_lock
def draw(request: ClubRequest, pk: int) -> HttpResponse:
    session = session_to_run(request, pk)
    again = _ids(" ".join(request.POST.getlist("again")))
    try:
        draw_tables(session, request.POST.get("seen", ""), secrets.randbits(64), again)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    return redirect("tables", pk)


def _ids(text: str) -> list[int]:
    return [int(word) for word in text.split()[:1000] if re.fullmatch(r"[0-9]{1,9}", word)]
