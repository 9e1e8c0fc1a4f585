"""Rows that sum up the games, and whether they agree with them."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from league.people.names import name_key
from league.sheets.reading.cells import number_in
from league.sheets.reading.columns import header_key
from league.sheets.reading.lines import Line, Remark, value_in
from rules.i18n import gettext as _
from rules.numbers import write_number

EVERYONE = ""
_TOTAL = re.compile(
    r"(grand|sub|running|night|day|season)?totals?|sum|.{0,12}(合計|小計|総計|累計|トータル)(点|pt)?|[日月年総]?計|通算|総合"
)
_TOTAL_LABEL = re.compile(r"(?<![会時])計$|[合小総累]計|トータル|総得点|total")
_PAYMENT = re.compile(
    r"\D{0,6}(祝儀|賞|焼き?鳥|ヤキトリ|罰符|チョンボ|ペナルティー?|繰り?越し?|持ち?越し?)|前[回月]まで"
)
_STRETCHES = 40  # enough for a month
_FIGURE = re.compile(
    r"(平均|最高|最低|average|avg).{0,6}|.{0,6}(率|順位|着順|回数)|(半荘|対局|試合|ゲーム|参加)数|[1-4][位着]|トップ|ラス"
    r"|収支|精算|場代|チップ.{0,3}|祝儀|rank|place|games|chips|balance|mean|max|min"
)
_key_of = lru_cache(4096)(name_key)


@lru_cache(4096)
def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(header_key(label)))


@lru_cache(4096)
def is_figure(label: str) -> bool:
    """Whether it heads something else that is worked out from the games, such as an average."""
    return bool(_FIGURE.fullmatch(header_key(label)))


def may_be_name(figure: str) -> bool:
    return header_key(figure) in ("max", "min")


@lru_cache(4096)
def labels_a_total(label: str) -> bool:
    """Looser than `is_total`, for a cell that cannot be somebody's name.

    >>> [labels_a_total(label) for label in ("4/12計", "April total", "会計")]
    [True, True, False]
    """
    return is_total(label) or bool(_TOTAL_LABEL.search(header_key(label)))


@lru_cache(4096)
def is_payment(label: str) -> bool:
    """Whether it labels points that changed hands outside a game, or that were brought forward."""
    return bool(_PAYMENT.fullmatch(header_key(label)))


@dataclass(slots=True)
class _Sums:
    """Of some games, by player."""

    values: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    games: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    def add(self, key: str, value: Decimal, games: int = 1) -> None:
        self.values[key] += value
        self.games[key] += games

    def most_games(self, keys: Iterable[str]) -> int:
        return max(self.games[key] for key in keys)


class Tally:
    """A total may be of the games since the last total, of the date, of the last few dates, or of the whole sheet."""

    def __init__(self, worksheet: str) -> None:
        self._worksheet = worksheet
        self._sheet, self._night, self._recent = _Sums(), _Sums(), _Sums()
        self._stretches = deque([_Sums()], _STRETCHES)  # the latest first; a new date or a total ends one
        self._date = ""
        self._just_stated = False
        self._doubts: list[tuple[int, str, Decimal, Decimal]] = []

    def add(self, date: str, lines: Iterable[Line]) -> None:
        if date != self._date or self._just_stated:
            self._stretches.appendleft(_Sums())
        if date != self._date:
            self._date, self._night = date, _Sums()
        if self._just_stated:
            self._just_stated, self._recent = False, _Sums()
        values = _by_player(lines)
        values[EVERYONE] = sum(values.values(), Decimal())
        for sums in (self._sheet, self._night, self._recent, self._stretches[0]):
            for key, value in values.items():
                sums.add(key, value)

    def games_summed(self, lines: Iterable[Line], far_back: bool) -> int:
        """Of how many games these are the exact sums, or 0. The further back one looks, the likelier is chance."""
        if len(stated := _by_player(lines)) < 3:
            return 0
        return max(
            sums.most_games(stated) if all(sums.values[key] == value for key, value in stated.items()) else 0
            for sums in self._spans(stated if far_back or self._just_stated else ())
        )

    def is_near(self, lines: Iterable[Line]) -> bool:
        """Whether these are the sums of several games but for a slip: half are right, and the rest within 5%."""
        if len(stated := _by_player(lines)) < 3:
            return False
        size = sum(map(abs, stated.values()))
        for sums in self._spans(()):
            slips = [abs(value - sums.values[key]) for key, value in stated.items() if value != sums.values[key]]
            if len(slips) * 2 <= len(stated) and sum(slips) * 20 <= size and sums.most_games(stated) > 1:
                return True
        return False

    def _spans(self, far_back_for: Collection[str]) -> Iterator[_Sums]:
        yield from (self._sheet, self._night, self._recent)
        running = _Sums()
        for stretch in self._stretches if far_back_for else ():
            for key in far_back_for:
                running.add(key, stretch.values[key], stretch.games[key])
            yield running

    def state(self, lines: Sequence[Line]) -> None:
        self._just_stated = True
        for line in () if self.games_summed(lines, far_back=True) else lines:
            name, value = line.cells.get("player", EVERYONE), number_in(value_in(line.cells))
            key = name_key(name)
            if value is not None and all(value != sums.values[key] for sums in self._spans(())):
                self._doubts.append((line.row, name, value, self._recent.values[key]))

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
            if stated != (whole := self._sheet.values[name_key(name)])
        ]


def _by_player(lines: Iterable[Line]) -> dict[str, Decimal]:
    values: dict[str, Decimal] = defaultdict(Decimal)
    for line in lines:
        if (value := number_in(value_in(line.cells))) is not None:
            values[_key_of(line.cells.get("player", EVERYONE))] += value
    return values


def _write(number: Decimal) -> str:
    return write_number(number.normalize(), decimals="f")
