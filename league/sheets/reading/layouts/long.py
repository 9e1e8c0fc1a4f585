"""A row for each player in each game: the results file itself."""

from league.people.names import clean_name, name_key
from league.sheets.reading.columns import column_of, header_key
from league.sheets.reading.grid import Row
from league.sheets.reading.lines import Line, Remark, Table
from league.sheets.reading.text import unguard
from rules.i18n import gettext as _
from rules.refusal import Refusal

_HEADER_WITHIN = 50  # rows
_TOTALS = {"total", "totals", "subtotal", "sum", "合計", "小計", "総計", "計"}


def read(grid: list[Row]) -> Table | None:
    start = next((index for index, row in enumerate(grid[:_HEADER_WITHIN]) if _is_header(row)), None)
    if start is None:
        return None
    header, body = grid[start], grid[start + 1 :]
    columns = _columns(header)
    table = Table(ignored_columns=_ignored(header, body, columns))
    above: dict[str, str] = {}
    for row in body:
        if row.cells == header.cells:  # repeated for each page or night
            continue
        cells = {columns[at]: unguard(text) for at, text in enumerate(row.cells) if text and at in columns}
        if _is_total(row, cells):
            table.notes.append(Remark(row.number, _("A row of totals was left out.")))
            continue
        # A date or a game is given once for a block, on its first row or on a row of its own.
        if cells.get("date", above.get("date")) != above.get("date"):
            above = {"date": cells["date"]}
        if "game" in cells:
            above["game"] = cells["game"]
        if cells.keys() - {"date", "game"}:
            too_wide = any(row.cells[len(header.cells) :])
            fault = _("It has more cells than the header. Quote values that hold a comma.") if too_wide else ""
            table.lines.append(Line(row.number, above | cells, fault))
    return table


def _is_header(row: Row) -> bool:
    return len(set(map(column_of, row.cells[:200])) & {"date", "game", "seat", "player", "score", "points"}) >= 3


def _is_total(row: Row, cells: dict[str, str]) -> bool:
    if "night_chips" in cells or ("seat" in cells and "player" in cells and name_key(cells["seat"]) not in _TOTALS):
        return False
    return any(header_key(text) in _TOTALS for text in row.cells)


def _columns(header: Row) -> dict[int, str]:
    """Column names by position. A column's own name wins over another spelling of it."""
    exact = set(map(header_key, header.cells))
    found: dict[str, int] = {}
    for at, text in enumerate(header.cells):
        column = column_of(text)
        if column is None or (header_key(column) in exact and header_key(column) != header_key(text)):
            continue
        if column in found:
            message = _("Row %(row)d: both “%(one)s” and “%(other)s” would be the column %(column)s. Rename one.")
            raise Refusal(
                message % {"row": header.number, "one": header.cells[found[column]], "other": text, "column": column}
            )
        found[column] = at
    needed = ("date", "game", "seat", "player", "points" if "points" in found else "score")
    if missing := [column for column in needed if column not in found]:
        message = _("Row %(row)d: the header lacks these columns: %(columns)s.")
        raise Refusal(message % {"row": header.number, "columns": ", ".join(missing)})
    return {at: column for column, at in found.items()}


def _ignored(header: Row, body: list[Row], columns: dict[int, str]) -> list[str]:
    filled = {at for row in body for at, text in enumerate(row.cells) if text}
    return [
        clean_name(text)[:60] or _("column %(number)d") % {"number": at + 1}
        for at, text in enumerate(header.cells)
        if at not in columns and (text or at in filled)
    ]
