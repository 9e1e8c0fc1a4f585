"""Everything that one win brings in, for the calculator. Seats are winds: 0 is East, the dealer."""

from dataclasses import dataclass, replace

from rules.numbers import POINT
from rules.values import Rules
from scoring.game import YakumanWin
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
    shugi_chips: list[int]  # the part of the shugi that is handed over as whole chips
    yakuman: tuple[str, ...]  # as the log would hold them, a counted one included


def bill_for(win: Win, honba: int, rules: Rules) -> Bill:
    check_win(win, 0, honba, rules)
    check_calls(win)

    logged = logged_yakuman(win, rules)
    chips_alone = replace(rules, shugi_ron=0, shugi_tsumo=0, chip_value=POINT)
    return Bill(
        value=sum(payments(win, 0, 0, rules)),
        scores=payments(win, 0, honba, rules),
        chips=[win.chips if seat != win.winner and win.discarder in (None, seat) else 0 for seat in SEATS],
        shugi=_shugi_paid(logged, rules),
        shugi_chips=[paid // POINT for paid in _shugi_paid(logged, chips_alone)],
        yakuman=logged.keys if logged else (),
    )


def _shugi_paid(win: YakumanWin | None, rules: Rules) -> list[int]:
    return [max(0, -gain) for gain in shugi_of(win, rules)] if win else [0] * len(SEATS)
