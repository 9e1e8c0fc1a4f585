"""Yakuman shugi: the gift that goes with a yakuman, beside the score."""

from collections.abc import Iterable

from rules.numbers import TENTH
from rules.values import Rules
from rules.yakuman import DOUBLE_FORMS
from scoring.game import WonBy, YakumanWin


def yakuman_multiple(keys: Iterable[str], rules: Rules) -> int:
    return sum(2 if rules.double_yakuman and key in DOUBLE_FORMS else 1 for key in keys)


def shugi_of(win: YakumanWin, rules: Rules) -> list[int]:
    """What each seat gains from one yakuman."""
    gains = [0] * rules.players
    if win.won_by == WonBy.UNKNOWN or ("kazoe" in win.keys and not rules.kazoe_pays_shugi):
        return gains

    multiple = yakuman_multiple(win.keys, rules)
    if win.discarder is None:
        payers = [seat for seat in range(rules.players) if seat != win.winner]
        due = rules.shugi_tsumo + rules.shugi_tsumo_chips * rules.chip_value
    else:
        payers = [win.discarder]
        due = rules.shugi_ron + rules.shugi_ron_chips * rules.chip_value
    if rules.shugi_multiplies:
        due *= multiple

    for payer in payers:
        gains[payer] -= due
        gains[win.winner] += due
        if win.pao is not None:
            # The liable player takes over the yakuman with pao: all of it on a tsumo, half on a ron.
            liable = yakuman_multiple((key for key in win.keys if key in rules.pao), rules)
            parts = multiple if win.discarder is None else 2 * multiple
            taken_over = -(-due * liable // (parts * TENTH)) * TENTH
            gains[payer] += taken_over
            gains[win.pao] -= taken_over
    return gains
