"""The date of a night's sheet, which its tab or its title gives."""

import re
from collections.abc import Iterable

from league.sheets.reading.dates import date_in, may_be_same_day
from league.sheets.reading.grid import Grid, Row
from league.sheets.reading.lines import Remark, Table
from rules.i18n import gettext as _


def date_of_row(row: Row) -> str:
    return date_in(" ".join(filter(None, row.cells[:50])))


def date_of_sheet(grid: Grid, titles: Iterable[Row], table: Table) -> str:
    """The tab wins: a worksheet that was copied from last week's often keeps its title."""
    tab = date_in(re.sub(r"^(0[1-9]|1[0-2])([0-3]\d)$", r"\1月\2日", grid.name))
    row, title = next(((row, day) for row in reversed(list(titles)) if (day := date_of_row(row))), (None, ""))
    if row and tab and not may_be_same_day(tab, title):
        message = _("The title says %(title)s, but the worksheet's name says %(tab)s, which is used.")
        table.notes.append(Remark(row.number, message % {"title": title, "tab": tab}, grid.name))
    return tab or title
