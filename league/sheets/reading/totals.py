"""Rows that sum up the games, and whether they agree with them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from league.people.names import name_key
from league.sheets.reading.cells import number_in
from league.sheets.reading.columns import header_key
from league.sheets.reading.lines import Remark
from rules.i18n import gettext as _
from rules.numbers import write_number

EVERYONE = ""
_TOTAL = re.compile(
    r"(grand|sub|running|night|day|season)?totals?|sum|.{0,12}(合計|小計|総計|累計|トータル)(点|pt)?|[日月年総]?計|通算|総合"
)
_FIGURE = re.compile(
    r"(平均|最高|最低|average|avg).{0,6}|.{0,6}(率|順位|着順|回数)|(半荘|対局|試合|ゲーム|参加)数|[1-4][位着]|トップ|ラス"
    r"|収支|精算|場代|チップ.{0,3}|祝儀|rank|place|games|chips|balance|mean|max|min"
)


@lru_cache(4096)
def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(header_key(label)))


@lru_cache(4096)
def is_figure(label: str) -> bool:
    """Whether it heads something else that is worked out from the games, such as an average."""
    return bool(_FIGURE.fullmatch(header_key(label)))


def may_be_name(figure: str) -> bool:
    return header_key(figure) in ("max", "min")


class Tally:
    """A total may be of the games since the last total, of the date, of those so far, or of the whole sheet."""

    def __init__(self, worksheet: str) -> None:
        self._worksheet = worksheet
        self._sheet: dict[str, Decimal] = defaultdict(Decimal)
        self._night: dict[str, Decimal] = defaultdict(Decimal)
        self._recent: dict[str, Decimal] = defaultdict(Decimal)
        self._date = ""
        self._just_stated = False
        self._doubts: list[tuple[int, str, Decimal, Decimal]] = []

    def add(self, date: str, name: str, text: str) -> None:
        if date != self._date:
            self._date = date
            self._night.clear()
        if self._just_stated:
            self._just_stated = False
            self._recent.clear()
        if value := number_in(text):
            for key in (name_key(name), EVERYONE):
                for sums in (self._sheet, self._night, self._recent):
                    sums[key] += value

    def is_sum(self, stated: Mapping[str, str]) -> bool:
        return any(
            all(number_in(text) == sums.get(name_key(name), 0) for name, text in stated.items())
            for sums in (self._sheet, self._night)
        )

    def state(self, row: int, name: str, text: str) -> None:
        self._just_stated = True
        key, value = name_key(name), number_in(text)
        if value is not None and value not in (self._sheet[key], self._night[key], self._recent[key]):
            self._doubts.append((row, name, value, self._recent[key]))

    def disagreements(self) -> list[Remark]:
        message = _("The total for %(name)s is %(stated)s, but the games add up to %(sum)s. The games are used.")
        return [
            Remark(
                row,
                message
                % {"name": name[:40] or _("all players"), "stated": _write(stated), "sum": _write(found or whole)},
                self._worksheet,
            )
            for row, name, stated, found in self._doubts
            if stated != (whole := self._sheet[name_key(name)])
        ]


def _write(number: Decimal) -> str:
    return write_number(number.normalize(), decimals="f")
