"""Which of a file's sheets hold its games."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from datetime import date
from itertools import groupby

from league.people.names import name_key
from league.sheets.reading.choices import Ambiguous, Reading
from league.sheets.reading.games import SheetGame
from league.sheets.reading.grid import Grid, TooManyGames, check_games
from league.sheets.reading.layouts import read_table
from league.sheets.reading.lines import Remark, Table
from league.sheets.reading.units import unit_of
from rules.i18n import gettext as _
from rules.refusal import Refusal

_SUMMARY = re.compile(
    "集計|合計|累計|総合|通算|まとめ|順位|ランキング|見本|記入例|summary|total|standings|ranking|template"
)


def read_tables(grids: list[Grid], reading: Reading, table_totals: Collection[int], notes: list[Remark]) -> list[Table]:
    if reading.worksheets and any(grid.name for grid in grids):
        return [read_table(grid, reading) for grid in _chosen(grids, reading.worksheets)]
    grids = [grid for grid in grids if grid.rows or grid.fault]
    if not grids:
        raise Refusal(_("The file is empty."))
    tables, causes, games = [], {}, 0
    for grid in [grid for grid in grids if not grid.hidden] or grids:
        try:
            tables.append(read_table(grid, reading))
        except TooManyGames:
            raise
        except Refusal as refusal:
            causes[grid.name] = refusal
        else:
            games += len({line.game for line in tables[-1].lines} - {None})
            check_games(games)
    if not tables:
        raise next(iter(causes.values()))
    tables = [table for table in tables if _holds_games(table, table_totals)] or tables
    tables = [table for table in tables if not _SUMMARY.search(name_key(table.worksheet))] or tables
    read = {table.worksheet for table in tables}
    message = _("This worksheet was left out: it is hidden, a summary, or has no games that could be read.")
    notes += [Remark(grid.rows[0].number, message, grid.name) for grid in grids if grid.name not in read]
    return tables


def _chosen(grids: list[Grid], names: Collection[str]) -> list[Grid]:
    held = [grid.name for grid in grids]
    for name in names:
        if name not in held:
            message = _("The workbook has no worksheet “%(name)s”. It has: %(names)s.")
            raise Ambiguous(message % {"name": name[:40], "names": ", ".join(held)}, "worksheets", held)
    return [grid for grid in grids if grid.name in names]


def _holds_games(table: Table, table_totals: Collection[int]) -> bool:
    if any("date" in line.cells for line in table.lines):
        return True
    games = groupby(table.lines, lambda line: line.game or line.cells.get("game"))
    return any(unit_of(list(lines), table_totals) for _game, lines in games)


def check_said_once(games: list[SheetGame], worksheets: Collection[str]) -> None:
    """A copy of a worksheet, or a summary with a row for each night, would count that night twice."""
    nights: dict[tuple[date, str], Counter[str]] = defaultdict(Counter)
    for game in games:
        for name, facts in zip(game.names, game.game.seats, strict=True):
            nights[game.heading.date, game.heading.worksheet][name] += facts.score or facts.points or 0
    seen: dict[Hashable, str] = {}
    for (day, worksheet), sums in nights.items():
        if (other := seen.setdefault((day, frozenset(sums.items())), worksheet)) != worksheet:
            message = _("The worksheets “%(one)s” and “%(other)s” both hold the results of %(date)s.")
            raise Ambiguous(message % {"one": other, "other": worksheet, "date": day}, "worksheets", worksheets)
