"""The ways in which clubs lay out their sheets. A layout gives a `Table`, or None for a grid that is not its own."""

from collections.abc import Callable

from league.sheets.reading.grid import Row
from league.sheets.reading.layouts import long
from league.sheets.reading.lines import Table
from rules.i18n import gettext as _
from rules.refusal import Refusal

LAYOUTS: tuple[Callable[[list[Row]], Table | None], ...] = (long.read,)


def read_table(grid: list[Row]) -> Table:
    if not grid:
        raise Refusal(_("The file is empty."))
    for layout in LAYOUTS:
        if table := layout(grid):
            return table
    raise Refusal(_("No header row was found. A results file has the columns date, game, seat, player and score."))
