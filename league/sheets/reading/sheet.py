"""A whole file, read."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date

from league.people.names import name_key
from league.sheets.reading import cells, terms
from league.sheets.reading.choices import Reading
from league.sheets.reading.dates import read_dates
from league.sheets.reading.games import Heading, Identify, SheetChips, SheetGame, read_chips, read_game
from league.sheets.reading.grid import read_grid
from league.sheets.reading.layouts import read_table
from league.sheets.reading.lines import CellReader, Line, Remark, list_remarks
from rules.i18n import gettext as _
from rules.numbers import write_number
from rules.refusal import Refusal

MAX_GAMES = 20_000
USUAL_TOTALS = (100_000, 105_000, 120_000)


@dataclass(slots=True)
class Sheet:
    ignored_columns: list[str]
    notes: list[Remark]
    # How the file was in fact read. A field that played no part is None; `columns` has every header with its role.
    reading: Reading = field(default_factory=Reading)
    worksheets: tuple[str, ...] = ()  # all that a workbook has, read or not
    games: list[SheetGame] = field(default_factory=list)
    chip_counts: list[SheetChips] = field(default_factory=list)
    invalid: list[list[Remark]] = field(default_factory=list)  # the problems of each game that could not be read

    sessions: dict[tuple[date, int], terms.SessionTerms] = field(default_factory=dict)
    versions: dict[tuple[str, str], terms.NamedRules] = field(default_factory=dict)  # by key and version
    seasons: list[tuple[Heading, terms.SeasonTerms]] = field(default_factory=list)
    stand_ins: set[str] = field(default_factory=set)


def read_sheet(
    data: bytes,
    identify: Identify = name_key,
    reading: Reading | None = None,
    table_totals: Collection[int] = USUAL_TOTALS,
) -> Sheet:
    """A problem with one game is listed in the sheet; one that touches the whole file is refused.

    `table_totals` are those of the rules that the games may have been played under. They tell what the values are.
    """
    reading = reading or Reading()
    table = read_table(read_grid(data))
    first_rows: dict[str, int] = {}
    for line in table.lines:
        first_rows.setdefault(line.cells.get("date", ""), line.row)
    dates = read_dates(first_rows, reading.date_order)

    sheet = Sheet(table.ignored_columns, table.notes, replace(reading, layout="long"))
    headed = []
    for lines in _group(table.lines, dates):
        reader = CellReader()
        heading = _read_heading(reader, lines, dates)
        headed.append((heading, lines))
        found = (read_chips if "night_chips" in lines[0].cells else read_game)(reader, heading, lines, identify)
        if reader.problems:
            sheet.invalid.append(reader.problems)
        elif isinstance(found, SheetGame):
            sheet.games.append(found)
        else:
            sheet.chip_counts.append(found)
    _read_terms(sheet, headed)
    return sheet


def _group(lines: list[Line], dates: dict[str, date]) -> list[list[Line]]:
    """The lines of each game and of each night's chip count, wherever in the file they are."""
    games, counts = defaultdict(list), defaultdict(list)
    for line in lines:
        text = line.cells.get("date", "")
        if "night_chips" in line.cells:
            counts[dates.get(text, text), line.cells.get("session_number")].append(line)
        else:
            games[dates.get(text, text), cells.read_label(line.cells.get("game", ""))].append(line)
    if len(games) > MAX_GAMES:
        raise Refusal(_("The file has more than %(limit)s games. Split it.") % {"limit": write_number(MAX_GAMES)})
    return [*games.values(), *counts.values()]


def _read_heading(reader: CellReader, lines: list[Line], dates: dict[str, date]) -> Heading:
    def read_date(text: str) -> date:
        if text not in dates:
            raise Refusal(_("“%(text)s” is not a date. Write it like 2025-04-05.") % {"text": text[:40]})
        return dates[text]

    reader.problems += [Remark(line.row, line.fault) for line in lines if line.fault]
    first = lines[0]
    return Heading(
        row=first.row,
        date=reader.required(first, "date", read_date) or date.min,
        label="" if "night_chips" in first.cells else reader.required(first, "game", cells.read_label) or "",
        session=reader.shared(lines, "session_number", cells.read_count) or 1,
        rules_key=reader.shared(lines, "rules", terms.read_key) or "",
        rules_version=reader.shared(lines, "rules_version", cells.read_label) or "",
    )


def _read_terms(sheet: Sheet, headed: list[tuple[Heading, list[Line]]]) -> None:
    """Terms are said once and hold for many games, so they are read even from a game that is left out."""
    reader = CellReader()
    sessions: dict[tuple[date, int], list[Line]] = defaultdict(list)
    versions: dict[tuple[str, str], list[Line]] = defaultdict(list)
    for heading, lines in headed:
        sessions[heading.date, heading.session] += lines
        versions[heading.version] += lines
        if season := reader.shared(lines, "season_settings", terms.read_season):
            sheet.seasons.append((heading, season))
        for line in lines:
            if reader.optional(line, "stand_in", cells.read_flag):
                sheet.stand_ins.add(line.cells.get("player", ""))
    sheet.sessions = {key: terms.read_session(reader, lines) for key, lines in sessions.items()}
    for key, lines in versions.items():
        if rules := reader.shared(lines, "rules_settings", terms.read_rules):
            sheet.versions[key] = rules
    if reader.problems:
        raise Refusal(list_remarks([*reader.problems, *(each for game in sheet.invalid for each in game)]))
