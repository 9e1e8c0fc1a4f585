"""How a hand at a table of four ended, and whether it could have ended so."""

from dataclasses import dataclass
from enum import StrEnum

from rules.choices import AbortiveDraws, Chombo, Nagashi, SeveralRons
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.values import Rules
from rules.yakuman import name_of
from scoring.checks import check_yakuman
from scoring.game import WonBy, YakumanWin
from scoring.payments import SEATS, YAKUMAN, Win, basic_points, check_value
from scoring.winning import seat_problem
from scoring.yaku import YAKU_BY_KEY

MAX_HAND_CHIPS = 99


class Result(StrEnum):
    RON = "ron"
    TSUMO = "tsumo"
    EXHAUSTIVE = "exhaustive"
    NAGASHI = "nagashi_mangan"
    CHOMBO = "chombo"
    NINE_TERMINALS = "nine_terminals"
    FOUR_WINDS = "four_winds"
    FOUR_RIICHI = "four_riichi"
    FOUR_KANS = "four_kans"
    TRIPLE_RON = "triple_ron"


ABORTIVE = (Result.NINE_TERMINALS, Result.FOUR_WINDS, Result.FOUR_RIICHI, Result.FOUR_KANS)


@dataclass(frozen=True, slots=True)
class Hand:
    result: Result
    wins: tuple[Win, ...] = ()
    riichi: tuple[int, ...] = ()  # those who put in a stick: not one whose riichi discard was ronned
    fines: tuple[int, ...] = ()  # a seat once for each false call
    tenpai: tuple[int, ...] = ()
    nagashi: tuple[int, ...] = ()
    offender: int | None = None


def results_under(rules: Rules) -> list[Result]:
    lacking = {
        Result.NAGASHI: rules.nagashi == Nagashi.NONE,
        Result.CHOMBO: rules.chombo == Chombo.NONE,
        Result.TRIPLE_RON: rules.several_rons != SeveralRons.TWO,
    } | dict.fromkeys(ABORTIVE, rules.abortive_draws == AbortiveDraws.NONE)
    return [result for result in Result if not lacking.get(result)]


def most_rons(rules: Rules) -> int:
    return {SeveralRons.FIRST_ONLY: 1, SeveralRons.TWO: 2, SeveralRons.ALL: 3}[rules.several_rons]


def shows_tenpai(result: Result, rules: Rules) -> bool:
    return result == Result.EXHAUSTIVE or (result == Result.NAGASHI and rules.nagashi == Nagashi.DRAW)


def logged_yakuman(win: Win, rules: Rules) -> YakumanWin | None:
    """The win as the yakuman log holds it, if it belongs there."""
    if not win.yakuman and basic_points(win, rules) < YAKUMAN:
        return None
    pao = win.pao if any(key in rules.pao for key in win.yakuman) else None
    won_by = WonBy.TSUMO if win.discarder is None else WonBy.RON
    return YakumanWin(win.winner, win.yakuman or ("kazoe",), won_by, win.discarder, pao)


def check_hand(hand: Hand, dealer: int, honba: int, rules: Rules) -> None:
    if hand.result not in results_under(rules):
        raise Refusal(_("A hand cannot end that way under these rules."))
    winners = tuple(win.winner for win in hand.wins)
    for seats in (winners, hand.riichi, hand.tenpai, hand.nagashi, tuple(set(hand.fines))):
        if len(set(seats).intersection(SEATS)) != len(seats):
            raise Refusal(_("Choose each player once, from the four at the table."))
    if hand.result in (Result.RON, Result.TSUMO):
        _check_wins(hand, dealer, honba, rules)
    elif hand.wins:
        raise Refusal(_("A hand that ended that way has no winner."))
    if (hand.result == Result.NAGASHI) != bool(hand.nagashi):
        raise Refusal(_("Choose who made the nagashi mangan."))
    if (hand.result == Result.CHOMBO) != (hand.offender in SEATS):
        raise Refusal(_("Choose who made the chombo."))
    if hand.result == Result.FOUR_RIICHI and len(hand.riichi) < len(SEATS):
        raise Refusal(_("That draw needs a riichi from all four."))


def _check_wins(hand: Hand, dealer: int, honba: int, rules: Rules) -> None:
    if not hand.wins:
        raise Refusal(_("Choose who won."))
    most = most_rons(rules) if hand.result == Result.RON else 1
    if len(hand.wins) > most:
        raise Refusal(_("Under these rules at most %(count)d can win on one tile.") % {"count": most})
    discarders = {win.discarder for win in hand.wins}
    if discarders not in ([{seat} for seat in SEATS] if hand.result == Result.RON else [{None}]):
        raise Refusal(_("A ron has one discarder, and a tsumo has none."))
    for win in hand.wins:
        check_win(win, dealer, honba, rules)
        if win.chips and not rules.chips:
            raise Refusal(_("These rules have no chips."))
        if not 0 <= win.chips <= MAX_HAND_CHIPS:
            raise Refusal(_("A hand's chips go from 0 to %(limit)d.") % {"limit": MAX_HAND_CHIPS})


def check_win(win: Win, dealer: int, honba: int, rules: Rules) -> None:
    if not {win.discarder, win.pao, win.kan_feeder} <= {None, *SEATS} - {win.winner}:
        raise Refusal(_("The winner cannot be the one who pays."))
    check_value(win, honba, rules)
    if logged := logged_yakuman(win, rules):
        check_yakuman(logged, rules)
    for key in win.yakuman:
        if problem := seat_problem(key, is_dealer=win.winner == dealer):
            raise Refusal(problem % {"yaku": name_of(key)})


def check_calls(win: Win) -> None:
    """For a win as it is entered. Replaying leaves it out, so that it cannot refuse a stored game."""
    for key in win.yakuman:
        if not YAKU_BY_KEY[key].han_open and (win.pao, win.kan_feeder) != (None, None):
            raise Refusal(_("%(yaku)s is a closed hand, so it has no pao and no called kan.") % {"yaku": name_of(key)})
