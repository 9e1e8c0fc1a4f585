"""What the layouts with a row for each game share: blocks under headers, dates given once, rows of totals."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from league.sheets.reading.cells import is_absence, is_value, names_a_game, number_in
from league.sheets.reading.choices import IGNORE, ONE_PLAYER, Reading
from league.sheets.reading.columns import header_label
from league.sheets.reading.dates import date_in, heading_date, is_date
from league.sheets.reading.grid import Grid, Row, check_games
from league.sheets.reading.layouts.headers import Group, Header, read_header
from league.sheets.reading.layouts.titles import date_of_row, date_of_sheet, title_of
from league.sheets.reading.lines import Line, Table, value_in
from league.sheets.reading.sieve import Sieve
from league.sheets.reading.text import unguard
from league.sheets.reading.totals import is_figure, is_payment, is_total, labels_a_total
from rules.i18n import gettext as _

_RESULTS_WITHIN = 200  # rows
_SLIP = re.compile(r"[-+]?\d[\dA-Za-z,.]*|#[A-Z/0]+[!?]?")  # 3OOOO, or a formula's error
_TABLE = 4  # players at most


@dataclass(slots=True)
class Seat:
    """Where one player's part of a row is, and what the header already says about it."""

    columns: dict[str, int]  # by role
    known: dict[str, str]


@dataclass(slots=True)
class Block:
    top: Row
    header: Header
    seats: list[Seat]
    rows: list[Row] = field(default_factory=list)
    counter: int | None = None  # a column such as No., which numbers the rows without labelling the games


# A layout's part: the seats that the header's groups stand for. Fewer than three, and it is no header of that layout.
FindSeats = Callable[[list[Group]], list[Seat]]


def read_game_rows(grid: Grid, reading: Reading, find_seats: FindSeats) -> Table | None:
    blocks = list(_blocks(grid.rows, reading, find_seats))
    if not blocks:
        return None
    table = Table(grid.name)
    titles = [row for row in grid.rows[:_RESULTS_WITHIN] if row.number <= blocks[0].top.number]
    dated = "date" in blocks[0].header.shared
    walk = _Walk(table, date_of_sheet(grid, [] if dated else titles, table))
    for block in blocks:
        _settle_columns(block, reading, table)
        if block is not blocks[0]:
            walk.date = date_of_row(block.top) or heading_date(block.top.cell(0)) or walk.date
        walk.read(block)
    table.notes += walk.sieve.notes()
    return table if any(is_value(value_in(line.cells)) for line in table.lines) else None


def _blocks(rows: list[Row], reading: Reading, find_seats: FindSeats) -> Iterator[Block]:
    """A header may come again for each night, with that night's players."""
    block, has_results = None, False
    owners: set[str] = set()
    at = 0
    while at < len(rows) and (has_results or at < _RESULTS_WITHIN):
        row = rows[at]
        header = read_header(row, rows[at + 1] if at + 1 < len(rows) else None, reading)
        seats = find_seats(header.groups) if header else []
        named = {group.owner for group in header.groups} if header else set()
        # Among results, a row of remarks must not pass for new names.
        is_expected = not has_results or len(named & owners) > 1
        if header and len(seats) >= 3 and (is_expected or header.shared or _opens_night(rows, at)):
            if block and has_results:
                yield block
            block = Block(row, header, seats)
            at += header.height
            owners |= named
            continue
        if block:
            block.rows.append(row)
            has_results = has_results or _has_results(row)
        at += 1
    if block and has_results:
        yield block


def _opens_night(rows: list[Row], at: int) -> bool:
    above, row = rows[at - 1], rows[at]
    return above.number < row.number - 1 or bool(date_of_row(row) or (date_of_row(above) and not _has_results(above)))


def _has_results(row: Row) -> bool:
    return sum(map(is_value, row.cells)) >= 3


def _settle_columns(block: Block, reading: Reading, table: Table) -> None:
    """What a header leaves open, the cells below it tell: a column of dates, or of remarks and not of results."""
    header = block.header
    filled: dict[int, list[str]] = {}
    for row in block.rows:
        for at, text in enumerate(row.cells):
            if text:
                filled.setdefault(at, []).append(text)
    header.labels += [header_label("", at) for at in range(len(header.labels), max(filled, default=0) + 1)]
    block.seats = [
        seat
        for seat in block.seats
        if "player" in seat.columns
        or any(
            header.labels[at] in reading.columns or any(map(_is_meant_as_value, filled.get(at, ())))
            for at in seat.columns.values()
        )
    ]
    roles = {at: role for seat in block.seats for role, at in seat.columns.items()}
    sample = list(islice(filter(_has_results, block.rows), 20))
    for at in sorted(filled):
        if at in roles:
            break
        if at not in header.shared.values() and header.labels[at] not in reading.columns:
            beside_results = [text for row in sample if (text := row.cell(at))]
            if beside_results and sum(bool(date_in(text)) for text in beside_results) * 2 >= len(beside_results):
                header.shared.setdefault("date", at)
            elif not block.top.cell(at):
                header.shared.setdefault("game", at)
            elif block.counter is None and any(map(names_a_game, beside_results[:2])):
                block.counter = at
    roles |= {at: role for role, at in header.shared.items()}
    roles |= {
        at: ONE_PLAYER
        for group in header.groups
        if (at := group.columns.get(ONE_PLAYER, -1)) in roles and roles[at] != "player"
    }
    for at in sorted(filled.keys() | roles.keys()):
        table.columns.setdefault(header.labels[at], roles.get(at, IGNORE))


def _is_meant_as_value(text: str) -> bool:
    return is_value(text) or bool(_SLIP.fullmatch(text))


class _Walk:
    def __init__(self, table: Table, date: str) -> None:
        self.table = table
        self.date = date
        self.sieve = Sieve(table.worksheet)
        self._games = 0

    def read(self, block: Block) -> None:
        seat_at = {at: number for number, seat in enumerate(block.seats) for at in seat.columns.values()}
        for row in block.rows:
            filled = [at for at, text in enumerate(row.cells) if text]
            seats = [block.seats[number] for number in sorted({seat_at[at] for at in filled if at in seat_at})]
            lines = [line for seat in seats if (line := self._line(row, seat))]
            shared = {role: unguard(text) for role, at in block.header.shared.items() if (text := row.cell(at))}
            margin = [row.cells[at] for at in filled if at < min(seats[0].columns.values())] if seats else []
            date = shared.get("date", "")
            margin += [date, shared.get("game", "")]
            if word := next(filter(is_total, margin), ""):
                self.sieve.take_total(row.number, word, lines)
            elif word := next(filter(is_figure, margin), ""):
                self.sieve.leave_out(row.number, word)
            elif any(is_value(value_in(line.cells)) for line in lines) or len(lines) >= 3:
                if self._add_game(row, _label(row, block, shared), lines, shared):
                    continue
            elif day := date_of_row(row):
                self.date = day
                continue
            elif lines:
                self.sieve.leave_out(row.number)
            elif any(map(str.isdigit, date)):
                self.date = date
            else:
                self.sieve.pass_title(row.number, title_of(row))
            if is_date(date) or is_value(date):  # a night may open with a row that is no game
                self.date = date

    def _line(self, row: Row, seat: Seat) -> Line | None:
        cells = {
            role: unguard(text) for role, at in seat.columns.items() if (text := row.cell(at)) and not is_absence(text)
        }
        # A formula beside a blank score gives 0.
        has_points = "points" in cells and ("score" not in seat.columns or number_in(cells["points"]) != 0)
        if not ("player" in cells or "score" in cells or has_points):
            return None
        return Line(row.number_of(min(seat.columns.values())), seat.known | cells, worksheet=self.table.worksheet)

    def _add_game(self, row: Row, label: str, lines: list[Line], shared: dict[str, str]) -> bool:
        date = shared.get("date", self.date)
        played = [line for line in lines if number_in(value_in(line.cells)) != 0]
        if not played:  # a row of formulas that waits for its game
            self.sieve.leave_out(row.number)
            return False
        if "date" in shared:
            self.sieve.forget_title()
        if not self.sieve.admits(row.number, label, date, lines, dated="date" in shared):
            return False
        if len(lines) > _TABLE == len(played):
            lines = played
            self.table.notes.append(lines[0].remark(_("Four others have a result, so 0 was read as sitting out.")))
        self.date = date
        self._games += 1
        check_games(self._games)
        for line in lines[: _TABLE * 5]:  # enough to be refused for it
            line.cells |= shared | ({"date": date} if date else {})
            line.game = self._games
            self.table.lines.append(line)
        return True


def _label(row: Row, block: Block, shared: dict[str, str]) -> str:
    """What the row calls itself. A total often has its word in the column of the dates."""
    date = shared.get("date", "")
    if labels_a_total(date) or is_payment(date):
        return date
    counted = "" if block.counter is None else row.cell(block.counter)
    return shared.get("game") or shared.get("table") or counted or ("" if any(map(str.isdigit, date)) else date)
