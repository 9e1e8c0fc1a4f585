"""The ways in which clubs lay out their sheets. A layout gives a `Table`, or None for a grid that is not its own."""

from collections.abc import Callable

from league.sheets.reading.choices import Reading
from league.sheets.reading.date_parts import join_date_parts
from league.sheets.reading.dates import title_year
from league.sheets.reading.grid import Grid
from league.sheets.reading.layouts import by_seat, chat, games_across, long, wide
from league.sheets.reading.lines import Table
from league.sheets.reading.shorthand import fill_dittos, join_signed_columns
from rules.i18n import gettext as _
from rules.refusal import Refusal

# Tried in this order, the most particular first. Each has its label in `choices`.
LAYOUTS: dict[str, Callable[[Grid, Reading], Table | None]] = {
    "long": long.read,
    "by_seat": by_seat.read,
    "games_across": games_across.read,
    "wide": wide.read,
    "chat": chat.read,
}


def read_table(grid: Grid, reading: Reading) -> Table:
    grid = join_date_parts(join_signed_columns(fill_dittos(grid)), reading)
    for key, layout in LAYOUTS.items():
        if reading.layout in (None, key) and (table := layout(grid, reading)):
            if grid.fault and key != "chat":
                break
            table.layout = key
            first = table.lines[0].row if table.lines else 0
            titles = [text for row in grid.rows[:10] if row.number < first for text in row.cells[:20]]
            table.year = title_year([grid.name, *titles])
            return table
    if reading.layout:
        message = _("No games were found in the chosen layout.")
    else:
        message = _(
            "No header row with results below it was found, nor a line like “佐藤 352 鈴木 284 田中 221 伊藤 143”. "
            "Head the columns with the players' names, or with date, game, seat, player and score."
        )
    raise Refusal(grid.fault or (f"[{grid.name}] {message}" if grid.name else message))
