"""Who sits where: starting a live table, and putting its seats right."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.access import Audience, ClubRequest, allow
from league.live.keeping import change, seat_players, start_game
from league.live.rights import phone_of
from league.live.views.table import game_at
from league.models import LiveGame, Session
from league.people.picker import picker_choices
from league.play.views.entry import session_for, starting_players
from league.requests import integer_in, posts_under_lock
from rules.refusal import Refusal
from scoring.payments import SEATS


class TokenForm(forms.Form):
    token = forms.UUIDField()


@allow(Audience.MEMBERS)
@posts_under_lock
def start(request: ClubRequest) -> HttpResponse:
    session, form = session_for(request), TokenForm(request.POST)
    token: UUID = form.cleaned_data["token"] if form.is_valid() else uuid4()
    players = [] if request.method == "POST" else starting_players(request, session)
    return _save_or_show(
        request,
        session,
        players,
        lambda choices: start_game(session, choices, phone_of(request), token),
        {"token": token},
    )


@allow(Audience.MEMBERS)
def seats(request: ClubRequest, pk: int) -> HttpResponse:
    game = game_at(pk)

    def save(choices: list[str]) -> LiveGame:
        change(pk, phone_of(request), choices, lambda game: seat_players(game, choices))
        return game

    return _save_or_show(request, game.session, [seat.member_id for seat in game.seats.all()], save, {"game": game})


def _save_or_show(
    request: ClubRequest,
    session: Session,
    players: list[int],
    save: Callable[[list[str]], LiveGame],
    context: dict[str, Any],
) -> HttpResponse:
    chosen, dealer = [str(player) for player in players], 0
    if request.method == "POST":
        chosen, dealer = request.POST.getlist("player"), (integer_in(request.POST, "dealer") or 0) % len(SEATS)
        try:
            return redirect(save(chosen[dealer:] + chosen[:dealer]))
        except Refusal as refusal:
            context["refusal"] = refusal
    context |= {
        "session": session,
        "chosen": (chosen + [""] * len(SEATS))[: len(SEATS)],
        "dealer": dealer,
        "choices": [(str(choice.id), choice.name) for choice in picker_choices(session, players)],
    }
    return render(request, "live/seats.html", context)
