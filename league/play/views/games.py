"""A game's page, the games that wait for an organizer, and the changes that need no form."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.access import Audience, ClubRequest, allow
from league.models import Hanchan
from league.play.entry import entry_of
from league.play.games import as_seen, restore_game, void_game
from league.play.history import describe_win, history_of, may_return, undo_change
from league.play.rights import game_to_correct, may_correct, why_not_correct
from league.play.working import working_of
from league.requests import integer_in, posts_under_lock, reporting
from scoring.checks import describe_gap
from scoring.settlement import settle

GAMES_A_PAGE = 30


@allow(Audience.READERS)
def hanchan(request: ClubRequest, pk: int) -> HttpResponse:
    hanchan = get_object_or_404(Hanchan.objects.whole(), pk=pk)
    game, rules = entry_of(hanchan).game, hanchan.rules
    seats = list(hanchan.seats.all())
    names = [seat.member.name for seat in seats]
    context = {
        "hanchan": hanchan,
        "session": hanchan.session,
        "seats": seats,
        "working": working_of(game, settle(game, rules), rules),
        "wins": [(names[win.winner], describe_win(win, names)) for win in game.yakuman],
        "gap": describe_gap(game, rules) if hanchan.gap else "",
        "may_correct": may_correct(request.viewer, hanchan),
        "why_not_correct": why_not_correct(hanchan),
        "history": history_of(hanchan, request.viewer) if request.viewer.is_member else (),
    }
    return render(request, "play/hanchan.html", context)


@allow(Audience.ORGANIZERS)
def pending(request: ClubRequest) -> HttpResponse:
    waiting = Hanchan.objects.whole().waiting().order_by("-session__date", "-pk")
    page = Paginator(waiting, GAMES_A_PAGE).get_page(request.GET.get("page"))
    games = [(game, describe_gap(entry_of(game).game, game.rules)) for game in page]
    return render(request, "play/pending.html", {"page": page, "games": games})


@allow(Audience.MEMBERS)
@require_POST
@posts_under_lock
def void(request: ClubRequest, pk: int) -> HttpResponse:
    hanchan = game_to_correct(request, pk)
    with reporting(request, _("The game is voided. It can be restored.")):
        if hanchan.status != Hanchan.Status.VOIDED:
            _check_seen(request, hanchan)
        void_game(hanchan, request.viewer.account, request.POST.get("reason", "").replace("\0", "").strip())
    return redirect(hanchan)


@allow(Audience.MEMBERS)
@require_POST
@posts_under_lock
def restore(request: ClubRequest, pk: int) -> HttpResponse:
    hanchan = game_to_correct(request, pk)
    with reporting(request, _("The game is restored.")):
        if hanchan.status == Hanchan.Status.VOIDED:
            _check_seen(request, hanchan)
        restore_game(hanchan, request.viewer.account)
    return redirect(hanchan)


def _check_seen(request: ClubRequest, hanchan: Hanchan) -> None:
    """Whoever voids a game for its wrong score must not void the correction that came first."""
    as_seen(hanchan, integer_in(request.POST, "seen_revision") or hanchan.revision)


@allow(Audience.MEMBERS)
@require_POST
@posts_under_lock
def undo(request: ClubRequest, pk: int, number: int) -> HttpResponse:
    hanchan = game_to_correct(request, pk)
    earlier = get_object_or_404(hanchan.revisions, number=number - 1)
    seen = get_object_or_404(hanchan.revisions, number=integer_in(request.POST, "seen_revision"))
    if not may_return(request.viewer, seen.snapshot, earlier.snapshot):
        raise PermissionDenied
    with reporting(request, _("The change is undone.")):
        undo_change(hanchan, number, request.viewer.account, seen_revision=seen.number)
    return redirect(hanchan)
