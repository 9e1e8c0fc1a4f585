"""The operations on a game in play. One phone keeps the score, and each of its requests says what it last saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import NAMESPACE_OID, UUID, uuid5

from django.utils import timezone
from django.utils.translation import gettext as _

from league.access import Viewer
from league.models import LiveGame, LiveSeat, Session
from league.models.club import writing
from league.people.picker import picked_members
from league.play.sessions import opened
from rules.refusal import Refusal
from scoring.outcome import table_after
from scoring.payments import SEATS
from scoring.table import Next, may_riichi

MAX_FINES = 9  # of one player in one hand


class Stale(Refusal):
    """The phone has not seen the table as it is now."""


@dataclass(frozen=True, slots=True)
class Phone:
    key: str
    viewer: Viewer
    seen: int | None = None  # the revision on its screen

    @property
    def owner(self) -> str:
        return str(self.viewer.account or "")


def start_game(session: Session, choices: Sequence[str], phone: Phone, token: UUID) -> LiveGame:
    """`session` may be unsaved. Four who are already at a live table get that table."""
    with writing():
        if already := LiveGame.objects.filter(token=token).first():
            return already
        session = opened(session, phone.viewer.account)
        session.check_open()
        if session.rules.players != len(SEATS):
            raise Refusal(_("The live table is for four players. Enter this game’s final scores instead."))
        players = _four_players(choices)
        for game in session.live_games.running().prefetch_related("seats"):
            if {seat.member_id for seat in game.seats.all()} == set(players):
                return game
        game = LiveGame.objects.create(
            session=session, rule_version=session.rule_set.version, token=token, phone=phone.key, keeper=phone.owner
        )
        seat_players(game, choices)
        return game


def _four_players(choices: Sequence[str]) -> tuple[int, ...]:
    if len(choices) != len(SEATS) or not all(choices):
        raise Refusal(_("Choose a player for each of the four seats."))
    players = picked_members(choices)
    if len(set(players)) != len(SEATS):
        raise Refusal(_("The same player is in two seats."))
    return players


def change(pk: int, phone: Phone, request: object, operation: Callable[[LiveGame], None]) -> None:
    """Run `operation` on the game as `phone` saw it, once however often the same `request` arrives."""
    identity = uuid5(NAMESPACE_OID, repr((phone.key, phone.seen, request)))
    with writing():
        game = LiveGame.objects.whole().get(pk=pk)
        if game.last_request != identity:
            _check_seen(game, phone)
            operation(game)
            game.revision, game.last_request = game.revision + 1, identity
            game.save()


def _check_seen(game: LiveGame, phone: Phone) -> None:
    if game.hanchan is None and game.phone != phone.key:
        raise Stale(_("Not saved: the score is now kept on the phone of %(name)s.") % {"name": game.keeper})
    if game.revision != phone.seen:
        raise Stale(_("Not saved: the table changed after this phone last saw it. Check the hands, then try again."))


def check_running(game: LiveGame) -> None:
    if not game.is_running:
        raise Stale(_("Not saved: this table is no longer in play."))


def take_over(pk: int, phone: Phone) -> None:
    with writing():
        game = LiveGame.objects.get(pk=pk)
        if game.hanchan_id is None and (game.abandoned or game.phone != phone.key):
            game.phone, game.keeper, game.abandoned = phone.key, phone.owner, False
            game.revision, game.last_request = game.revision + 1, None
            game.save()


def set_sticks(pk: int, phone: Phone, kind: str, seat: int, count: int) -> None:
    """A player's `riichi` or `fines` in this hand. Saying it twice changes nothing, so it makes no revision."""
    if seat not in SEATS or count > (1 if kind == "riichi" else MAX_FINES):
        raise Refusal(_("A player cannot put in that many sticks in one hand."))
    with writing():
        game = LiveGame.objects.whole().get(pk=pk)
        check_running(game)
        _check_seen(game, phone)
        rules = game.rule_version.rules
        table = table_after(game.read_hands(), rules)
        if table.next == Next.OVER:
            raise Refusal(_("The game is already over."))
        if kind == "riichi" and count and not may_riichi(table, seat, rules):
            raise Refusal(_("Under these rules a riichi needs 1,000."))
        setattr(game, kind, sorted([other for other in getattr(game, kind) if other != seat] + [seat] * count))
        game.save()


def seat_players(game: LiveGame, choices: Sequence[str]) -> None:
    """The hands stay with their winds."""
    check_running(game)
    players = _four_players(choices)
    game.seats.all().delete()
    LiveSeat.objects.bulk_create(LiveSeat(game=game, wind=wind, member_id=pk) for wind, pk in enumerate(players))


def undo_hand(game: LiveGame) -> None:
    """Back to the moment before the last hand's result, with its sticks on the table."""
    check_running(game)
    last = game.hands.last()
    if last is None:
        raise Refusal(_("There is no hand to undo."))
    game.riichi, game.fines, game.plays_on = last.hand.riichi, last.hand.fines, False
    last.delete()


def play_on(game: LiveGame) -> None:
    check_running(game)
    game.plays_on = True


def restart_clock(game: LiveGame) -> None:
    check_running(game)
    if game.hands.exists():
        raise Refusal(_("The clock can be started again only before the first hand ends."))
    game.started_at = timezone.now()


def abandon(game: LiveGame) -> None:
    """Its hands stay, so that taking it over brings it back."""
    check_running(game)
    game.abandoned = True
