"""Everything that one win brings in, for the calculator. Seats are winds: 0 is East, the dealer."""

from dataclasses import dataclass

from rules.values import Rules
from scoring.hands import check_calls, check_win, logged_yakuman
from scoring.payments import SEATS, Win, payments
from scoring.shugi import shugi_of


@dataclass(frozen=True, slots=True)
class Bill:
    """The lists hold what each seat pays."""

    value: int  # without honba
    scores: list[int]
    chips: list[int]
    shugi: list[int]
    yakuman: tuple[str, ...]  # as the log would hold them, a counted one included


def bill_for(win: Win, honba: int, rules: Rules) -> Bill:
    check_win(win, 0, honba, rules)
    check_calls(win)

    gains = [0] * len(SEATS)
    if logged := logged_yakuman(win, rules):
        gains = shugi_of(logged, rules)
    return Bill(
        value=sum(payments(win, 0, 0, rules)),
        scores=payments(win, 0, honba, rules),
        chips=[win.chips if seat != win.winner and win.discarder in (None, seat) else 0 for seat in SEATS],
        shugi=[max(0, -gain) for gain in gains],
        yakuman=logged.keys if logged else (),
    )
