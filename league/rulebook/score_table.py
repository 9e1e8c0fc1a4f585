"""The score table, from the same arithmetic that pays a hand."""

from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.numbers import write_number
from rules.values import Rules
from scoring.payments import FU, Win, can_occur, limit_name, payments

DEALER, NON_DEALER, DISCARDER = 0, 1, 2
HAN_WITH_FU = range(1, 5)
LIMIT_HAN = range(5, 14)  # the last stands for any more


@dataclass(frozen=True)
class Cell:
    """A figure is empty where no hand is won that way."""

    ron: str
    tsumo: str
    limit: str


def cell(win: Win, rules: Rules) -> Cell:
    ron = payments(replace(win, discarder=DISCARDER), DEALER, 0, rules)[DISCARDER]
    from_dealer, *_others, from_each = map(write_number, payments(win, DEALER, 0, rules))
    tsumo = _("%(score)s all") % {"score": from_each} if win.winner == DEALER else f"{from_each}/{from_dealer}"
    return Cell(
        write_number(ron) if can_occur(win.han, win.fu, tsumo=False) else "",
        tsumo if can_occur(win.han, win.fu, tsumo=True) else "",
        limit_name(win, rules),
    )


def fu_tables(rules: Rules) -> list[tuple[str, list[tuple[int, list[Cell]]]]]:
    """For a non-dealer and for the dealer: a row for each fu, with a cell for 1 to 4 han."""
    winners = ((pgettext("rule book", "Non-dealer"), NON_DEALER), (pgettext("rule book", "Dealer"), DEALER))
    return [
        (title, [(fu, [cell(Win(seat, han=han, fu=fu), rules) for han in HAN_WITH_FU]) for fu in FU])
        for title, seat in winners
    ]


def limit_rows(rules: Rules) -> list[tuple[str, str, list[Cell]]]:
    """Each limit's name and han, and what it pays a non-dealer and the dealer."""

    def cells(han: int, *yakuman: str) -> list[Cell]:
        return [cell(Win(seat, han=han, yakuman=yakuman), rules) for seat in (NON_DEALER, DEALER)]

    rows = []
    for name, run in groupby(LIMIT_HAN, key=lambda han: limit_name(Win(DEALER, han=han), rules)):
        span = list(run)
        rows.append((name, _han_span(span[0], span[-1]), cells(span[0])))
    return [*rows, (pgettext("rule book", "Yakuman"), "", cells(LIMIT_HAN[-1], "kokushi"))]


def _han_span(first: int, last: int) -> str:
    if last == LIMIT_HAN[-1]:
        return _("%(han)d han or more") % {"han": first}
    if first == last:
        return _("%(han)d han") % {"han": first}
    return _("%(first)d–%(last)d han") % {"first": first, "last": last}
