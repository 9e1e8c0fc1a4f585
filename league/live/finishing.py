"""From the hands to an ordinary hanchan, through the same operations as the entry form."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _

from league.access import Viewer
from league.live.keeping import check_running
from league.models import Hanchan, LiveGame
from league.play.entry import Entry, entry_of
from league.play.games import AboutStoredGame, correct_game, enter_game
from league.play.rights import may_correct, why_not_correct
from league.play.sessions import opened
from rules.refusal import Refusal
from scoring.game import Game, SeatFacts
from scoring.hands import Hand
from scoring.outcome import game_of

Fact = TypeVar("Fact")


class TypedMeanwhile(AboutStoredGame):
    """The form got a game of these four, with other scores, while the table was in play."""


def finish(game: LiveGame, viewer: Viewer, answer: str = "") -> None:
    """`answer` says whether a game that is already stored is the `same` one or a `separate` one."""
    check_running(game)
    if not game.hands.exists():
        raise Refusal(_("No hand has been recorded, so there is no game to save."))
    players = tuple(seat.member_id for seat in game.seats.all())
    entry = Entry(players, game_of(game.read_hands(), game.rule_version.rules))
    typed = None if answer == "separate" else _typed_meanwhile(game, entry)
    if typed is None:
        session, version = opened(game.session, viewer.account), game.rule_version
        game.hanchan = enter_game(
            session, entry, viewer.account, even_if_duplicate=answer == "separate", rule_version=version
        )
    elif answer == "same" or entry_of(typed).outcome == entry.outcome:
        game.hanchan = _complete(typed, entry, viewer)
    else:
        message = _("%(game)s was entered for these four players meanwhile, with other scores. Is it this game?")
        raise TypedMeanwhile(message % {"game": typed}, typed)
    game.session = game.hanchan.session
    game.riichi, game.fines = [], []


def _typed_meanwhile(game: LiveGame, entry: Entry) -> Hanchan | None:
    since = Hanchan.objects.whole().filter(
        session__date=game.session.date, entered_at__gte=game.started_at, seats__member=entry.players[0], live=None
    )
    theirs = [
        hanchan
        for hanchan in since.exclude(status=Hanchan.Status.VOIDED).order_by("pk")
        if set(entry_of(hanchan).players) == set(entry.players)
    ]
    return min(theirs, key=lambda hanchan: entry_of(hanchan).outcome != entry.outcome, default=None)


def _complete(typed: Hanchan, entry: Entry, viewer: Viewer) -> Hanchan:
    """The table knows the seats and the scores, and fills in whatever else the form left blank."""
    stored = _reseated(entry_of(typed), entry.players)
    blank = Game((SeatFacts(),) * len(entry.players))
    return _correct(typed, Entry(entry.players, _merged(stored, blank, entry.game)), viewer)


def follows_hands(hanchan: Hanchan, game: LiveGame) -> bool:
    """False once the scores have been corrected in the form."""
    return entry_of(hanchan).game.scores == game_of(game.read_hands(), game.rule_version.rules).scores


def correct_from_hands(game: LiveGame, hands: Sequence[Hand], viewer: Viewer) -> None:
    hanchan, rules = Hanchan.objects.whole().get(live=game), game.rule_version.rules
    _check_may_correct(viewer, hanchan)
    if not follows_hands(hanchan, game):
        raise Refusal(_("The scores were corrected in the form, so the hands can no longer change them."))
    if not hands:
        raise Refusal(_("A game needs at least one hand. Void the game instead."))
    stored = entry_of(hanchan)
    merged = _merged(stored.game, game_of(game.read_hands(), rules), game_of(hands, rules))
    correct_game(hanchan, Entry(stored.players, merged), viewer.account, seen_revision=hanchan.revision)


def _correct(hanchan: Hanchan, entry: Entry, viewer: Viewer) -> Hanchan:
    if entry_of(hanchan).same_facts(entry):
        return hanchan
    _check_may_correct(viewer, hanchan)
    return correct_game(hanchan, entry, viewer.account, seen_revision=hanchan.revision)


def _check_may_correct(viewer: Viewer, hanchan: Hanchan) -> None:
    if not may_correct(viewer, hanchan):
        raise Refusal(why_not_correct(hanchan))


def _merged(stored: Game, old: Game, new: Game) -> Game:
    """`new`, but for what someone set in the form: whatever, scores aside, `stored` has other than `old`."""

    def kept(stored: Fact, old: Fact, new: Fact) -> Fact:
        return new if stored == old else stored

    games = (stored, old, new)
    chips = kept(*([seat.chips for seat in game.seats] for game in games))
    seats = []
    for wind, (typed, was, now) in enumerate(zip(*(game.seats for game in games), strict=True)):
        fined = now if typed.penalty == was.penalty else typed
        seats.append(
            SeatFacts(
                now.score,
                chips=chips[wind],
                penalty=fined.penalty,
                penalty_reason=fined.penalty_reason,
                busted_by=None if (now.score or 0) > 0 else kept(typed.busted_by, was.busted_by, now.busted_by),
                yakitori=kept(typed.yakitori, was.yakitori, now.yakitori),
            )
        )
    return Game(tuple(seats), new.sticks, kept(stored.yakuman, old.yakuman, new.yakuman))


def _reseated(entry: Entry, players: tuple[int, ...]) -> Game:
    def moved(wind: int | None) -> int | None:
        return None if wind is None else players.index(entry.players[wind])

    seats = (entry.game.seats[entry.players.index(player)] for player in players)
    wins = (
        replace(
            win, winner=players.index(entry.players[win.winner]), discarder=moved(win.discarder), pao=moved(win.pao)
        )
        for win in entry.game.yakuman
    )
    return Game(tuple(replace(seat, busted_by=moved(seat.busted_by)) for seat in seats), yakuman=tuple(wins))
