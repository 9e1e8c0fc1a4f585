"""What a winning hand is worth at a table of four, and who pays it. Seats count from 0, the first dealer."""

from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.numbers import TENTH
from rules.refusal import Refusal
from rules.values import Rules
from scoring.shugi import yakuman_multiple

SEATS = range(4)
HONBA = 100  # from each of three players
MANGAN, YAKUMAN = 2000, 8000  # basic points
FU = (20, 25, *range(30, 120, 10))
MAX_HAN = 99
# From how many han, the basic points and the name.
LIMITS = (
    (13, YAKUMAN, gettext_noop("Counted Yakuman")),
    (11, 6000, gettext_noop("Sanbaiman")),
    (8, 4000, gettext_noop("Baiman")),
    (6, 3000, gettext_noop("Haneman")),
    (5, MANGAN, gettext_noop("Mangan")),
)


@dataclass(frozen=True, slots=True)
class Win:
    """Han and fu, or else yakuman."""

    winner: int
    discarder: int | None = None  # None for a tsumo
    han: int = 0
    fu: int = 30
    yakuman: tuple[str, ...] = ()
    pao: int | None = None
    kan_feeder: int | None = None  # of the called kan, where the hand was won on its replacement tile
    chips: int = 0  # from each payer


def can_occur(han: int, fu: int, *, tsumo: bool) -> bool:
    """20 fu is pinfu with tsumo, 25 fu is seven pairs, and a tsumo of 110 fu has two han. From 5 han any fu do."""
    if han >= 5:
        return han <= MAX_HAN
    fewest = {20: 2 if tsumo else 5, 25: 3 if tsumo else 2, 110: 2 if tsumo else 1}.get(fu, 1)
    return fu in FU and han >= fewest


def check_value(win: Win, honba: int, rules: Rules) -> None:
    if win.yakuman:
        return
    if not can_occur(win.han, win.fu, tsumo=win.discarder is None):
        raise Refusal(_("No hand won this way has %(han)d han and %(fu)d fu.") % {"han": win.han, "fu": win.fu})
    if win.han < fewest_han(honba, rules):
        raise Refusal(_("From %(honba)d honba a hand needs two han, dora aside.") % {"honba": rules.two_han_from_honba})


def fewest_han(honba: int, rules: Rules) -> int:
    return 2 if rules.two_han_minimum and honba >= rules.two_han_from_honba else 1


def basic_points(win: Win, rules: Rules) -> int:
    """
    >>> basic_points(Win(0, han=4, fu=30), Rules()), basic_points(Win(0, han=4, fu=30), Rules(kiriage=True))
    (1920, 2000)
    """
    if win.yakuman:
        return YAKUMAN * yakuman_multiple(win.yakuman, rules)
    for han, points, _name in LIMITS:
        if win.han >= han and (points < YAKUMAN or rules.kazoe):
            return points
    points = win.fu << (win.han + 2)
    return MANGAN if points >= (1920 if rules.kiriage else MANGAN) else points


def limit_name(win: Win, rules: Rules) -> str:
    """Empty for a hand below mangan, and for a yakuman, which has a name of its own."""
    points = 0 if win.yakuman else basic_points(win, rules)
    return next((_(name) for _han, limit, name in LIMITS if limit == points), "")


def payments(win: Win, dealer: int, honba: int, rules: Rules) -> list[int]:
    """What each seat pays the winner.

    >>> payments(Win(1, han=3, fu=30), dealer=0, honba=1, rules=Rules())
    [2100, 0, 1100, 1100]
    """
    with_pao = [key for key in win.yakuman if key in rules.pao and win.pao is not None]
    liable_points = YAKUMAN * yakuman_multiple(with_pao, rules)
    paid = _shares(basic_points(win, rules) - liable_points, win, dealer)
    answers_for_honba = win.discarder

    if win.pao is not None and with_pao:
        liable = _shares(liable_points, win, dealer)
        if win.discarder is not None:
            paid[win.discarder] += sum(liable) // 2
        paid[win.pao] += sum(liable) // (1 if win.discarder is None else 2)
        answers_for_honba = win.pao
    elif win.discarder is None and win.kan_feeder is not None and rules.feeder_pays:
        paid = [sum(paid) if seat == win.kan_feeder else 0 for seat in SEATS]
        answers_for_honba = win.kan_feeder

    for seat in SEATS:
        if seat != win.winner:
            paid[seat if answers_for_honba is None else answers_for_honba] += honba * HONBA
    return paid


def _shares(basic: int, win: Win, dealer: int) -> list[int]:
    def rounded(times: int) -> int:
        return -(-basic * times // TENTH) * TENTH

    if win.discarder is not None:
        return [rounded(6 if win.winner == dealer else 4) if seat == win.discarder else 0 for seat in SEATS]
    return [0 if seat == win.winner else rounded(2 if dealer in (seat, win.winner) else 1) for seat in SEATS]
