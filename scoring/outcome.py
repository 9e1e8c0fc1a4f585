"""From the hands of a game to its history, and to the facts that the entry form would hand in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.choices import Chombo
from rules.i18n import gettext as _
from rules.values import Rules
from scoring.checks import check_game
from scoring.game import Game, SeatFacts
from scoring.hands import Hand, logged_yakuman
from scoring.payments import SEATS, Win, payments
from scoring.table import Table, after, wins_of


@dataclass(frozen=True, slots=True)
class Step:
    before: Table
    hand: Hand
    after: Table
    wins: tuple[Win, ...]  # with a nagashi mangan where that is a win

    @property
    def changes(self) -> tuple[int, ...]:
        return tuple(new - old for old, new in zip(self.before.scores, self.after.scores, strict=True))


def replay(hands: Iterable[Hand], rules: Rules) -> list[Step]:
    """Refuses hands that cannot have been played, or whose game could not be saved."""
    steps = steps_of(hands, rules)
    check_game(_game(steps, rules), rules)
    return steps


def game_of(hands: Iterable[Hand], rules: Rules) -> Game:
    """The game if it ends after these hands.

    >>> from scoring.hands import Result
    >>> game_of([Hand(Result.RON, (Win(1, discarder=2, han=3),))], Rules()).scores
    (25000, 28900, 21100, 25000)
    """
    return _game(replay(hands, rules), rules)


def table_after(hands: Iterable[Hand], rules: Rules) -> Table:
    return _last_table(replay(hands, rules), rules)


def steps_of(hands: Iterable[Hand], rules: Rules) -> list[Step]:
    steps, table = [], Table.start(rules)
    for hand in hands:
        steps.append(Step(table, hand, after(table, hand, rules), tuple(wins_of(hand, table.dealer, rules))))
        table = steps[-1].after
    return steps


def _last_table(steps: Sequence[Step], rules: Rules) -> Table:
    return steps[-1].after if steps else Table.start(rules)


def _game(steps: Sequence[Step], rules: Rules) -> Game:
    table = _last_table(steps, rules)
    wins = [win for step in steps for win in step.wins]
    chips = _chips(wins, rules)
    seats = []
    for seat, score in enumerate(table.scores):
        chombos = sum(step.hand.offender == seat for step in steps) if rules.chombo == Chombo.PENALTY else 0
        penalty = -chombos * rules.chombo_penalty
        seats.append(
            SeatFacts(
                score,
                chips=chips[seat],
                penalty=penalty,
                penalty_reason=_("Chombo ×%(count)d") % {"count": chombos} if penalty else "",
                busted_by=_buster(seat, steps[-1], rules) if steps and rules.is_bust(score) else None,
                yakitori=bool(rules.yakitori) and all(win.winner != seat for win in wins),
            )
        )
    return Game(tuple(seats), table.sticks, tuple(filter(None, (logged_yakuman(win, rules) for win in wins))))


def _chips(wins: Iterable[Win], rules: Rules) -> list[int]:
    chips = [0] * len(SEATS)
    for win in wins:
        logged = logged_yakuman(win, rules)
        # Shugi takes the place of chips, so a counted yakuman that pays none keeps them.
        if not logged or ("kazoe" in logged.keys and not rules.kazoe_pays_shugi):
            for payer in SEATS if win.discarder is None else (win.discarder,):
                chips[payer] -= win.chips
                chips[win.winner] += win.chips
    return chips


def _buster(seat: int, last: Step, rules: Rules) -> int | None:
    """The first winner whom they paid. Nobody busts a player who goes out on a draw, a stick or a chombo."""
    paid = (win.winner for win in last.wins if payments(win, last.before.dealer, 0, rules)[seat])
    return next(paid, None)
