"""A row for each player in each game: the results file itself."""

from itertools import groupby

from league.sheets.reading.choices import IGNORE, ONE_PLAYER, Reading
from league.sheets.reading.columns import column_of, header_key, header_label
from league.sheets.reading.grid import HEADER_WITHIN, Grid, Row
from league.sheets.reading.layouts.titles import date_of_row, date_of_sheet, title_of
from league.sheets.reading.lines import Line, Remark, Table
from league.sheets.reading.sieve import Sieve
from league.sheets.reading.text import unguard
from league.sheets.reading.totals import is_total
from rules.i18n import gettext as _
from rules.refusal import Refusal


def read(grid: Grid, reading: Reading) -> Table | None:
    start = next((at for at, row in enumerate(grid.rows[:HEADER_WITHIN]) if _is_header(row, reading)), None)
    if start is None:
        return None
    header, body = grid.rows[start], grid.rows[start + 1 :]
    columns = _columns(header, reading, grid.name)
    table = Table(grid.name)
    filled = {at for row in body for at, text in enumerate(row.cells) if text}
    for at, text in enumerate(header.cells):
        if text or at in filled:
            table.columns.setdefault(header_label(text, at), columns.get(at, IGNORE))
    dated = "date" in columns.values()
    above = {"date": day} if not dated and (day := date_of_sheet(grid, grid.rows[:start], table)) else {}
    found: list[tuple[Line, str]] = []  # each with the word that makes it a total
    titles: dict[int, tuple[int, str]] = {}  # by the row of the results below
    title = None
    for row in body:
        if row.cells == header.cells:  # repeated for each page or night
            continue
        cells = {columns[at]: unguard(text) for at, text in enumerate(row.cells) if text and at in columns}
        if word := _word_for_total(row, cells, "seat" in columns.values()):
            found.append((Line(row.number, {key: text for key, text in cells.items() if not is_total(text)}), word))
            continue
        if not dated and (sum(map(bool, row.cells)) == 1 or not cells) and (day := date_of_row(row)):
            cells = {"date": day}
        # A date, a game or a table is given once for a block, on its first row or on a row of its own.
        if cells.get("date", above.get("date")) != above.get("date"):
            above = {"date": cells["date"]}
        above |= {column: cells[column] for column in ("game", "table") if column in cells}
        if "date" in cells:
            title = None
        if cells.keys() - {"date", "game", "table"}:
            if title:
                titles[row.number], title = title, None
            too_wide = not grid.name and any(row.cells[len(header.cells) :])
            fault = _("It has more cells than the header. Quote values that hold a comma.") if too_wide else ""
            found.append((Line(row.number, above | cells, fault, grid.name), ""))
        elif "date" not in cells and (text := title_of(row)):
            title = row.number, text
    _keep_games(found, titles, table)
    if "game" not in columns.values():
        _part_by_seats(table.lines)
    return table


def _keep_games(found: list[tuple[Line, str]], titles: dict[int, tuple[int, str]], table: Table) -> None:
    sieve = Sieve(table.worksheet)
    runs = groupby(found, lambda each: (each[1], *(each[0].cells.get(key, "") for key in ("date", "game", "table"))))
    for (word, date, label, _table), run in runs:
        lines = [line for line, _word in run]
        for title in filter(None, (titles.get(line.row) for line in lines)):
            sieve.pass_title(*title)
        if word:
            sieve.take_total(lines[0].row, word, lines)
        elif lines[0].cells.keys() & {"seat", "night_chips"}:  # which no total has
            sieve.take_game(date, lines)
            table.lines += lines
        elif sieve.admits(lines[0].row, label, date, lines, dated=True):
            table.lines += lines
    table.notes += sieve.notes()


def _roles(header: Row, reading: Reading) -> list[str | None]:
    return [
        reading.columns.get(header_label(text, at)) or column_of(text) for at, text in enumerate(header.cells[:200])
    ]


def _is_header(row: Row, reading: Reading) -> bool:
    roles = _roles(row, reading)
    found = set(roles) & {"date", "game", "seat", "player", "score", "points"}
    # Standings have a name, a count of games and points. Several name columns are the seats of one game.
    return len(found) >= 3 and found != {"player", "game", "points"} and 0 < roles.count("player") < 3


def _word_for_total(row: Row, cells: dict[str, str], has_seats: bool) -> str:
    if "night_chips" in cells or ("seat" in cells and "player" in cells and not is_total(cells["seat"])):
        return ""
    return next(filter(is_total, row.cells if has_seats or "player" not in cells else cells.values()), "")


def _part_by_seats(lines: list[Line]) -> None:
    """Without a game column, a game ends where a seat comes round again."""
    seats: set[str | None] = set()
    first = None
    for line in lines:
        if first is None or line.cells.get("seat") in seats or line.cells.get("date") != first.cells.get("date"):
            first, seats = line, set()
        seats.add(line.cells.get("seat"))
        line.game = first.row


def _columns(header: Row, reading: Reading, worksheet: str) -> dict[int, str]:
    """Column names by position. The user's choice wins, then a column's own name, then another spelling of it."""

    def refuse(problem: str) -> Refusal:
        return Refusal(Remark(header.number, problem, worksheet))

    claims: dict[str, list[tuple[int, int]]] = {}
    for at, column in enumerate(_roles(header, reading)):
        if column and column not in (IGNORE, ONE_PLAYER):
            text = header.cells[at]
            weight = 0 if header_label(text, at) in reading.columns else 1 + (header_key(column) != header_key(text))
            claims.setdefault(column, []).append((weight, at))
    found = {}
    for column, claim in claims.items():
        (weight, at), *others = sorted(claim)
        if others and others[0][0] == weight:
            message = _("Both “%(one)s” and “%(other)s” would be the column %(column)s. Rename one.")
            raise refuse(message % {"one": header.cells[at], "other": header.cells[others[0][1]], "column": column})
        found[column] = at
    needed = ("seat" if "seat" in found else "game", "points" if "points" in found else "score")
    if missing := [column for column in needed if column not in found]:
        raise refuse(_("The header lacks these columns: %(columns)s.") % {"columns": ", ".join(missing)})
    return {at: column for column, at in found.items()}
