"""A whole file, read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache

from league.people.names import name_key
from league.sheets.reading import cells, terms
from league.sheets.reading.choices import IGNORE, Reading
from league.sheets.reading.dating import date_lines
from league.sheets.reading.files import read_grids
from league.sheets.reading.games import Heading, Identify, SheetChips, SheetGame, read_chips, read_game
from league.sheets.reading.grid import check_games
from league.sheets.reading.lines import CellReader, Line, Remark, list_remarks
from league.sheets.reading.units import apply_unit
from league.sheets.reading.worksheets import check_said_once, read_tables
from rules.i18n import gettext as _
from rules.refusal import Refusal

USUAL_TOTALS = (100_000, 105_000, 120_000)
USUAL_END_OF_NIGHT = 6  # o'clock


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
    night_ends_at: int = USUAL_END_OF_NIGHT,
) -> Sheet:
    """A problem with one game is listed in the sheet; one that touches the whole file is refused.

    `table_totals` are those of the rules that the games may have been played under. They tell what the values are.
    A game with a time before the hour `night_ends_at` belongs to the evening before.
    """
    reading = reading or Reading()
    identify = cache(identify)
    grids = read_grids(data)
    notes: list[Remark] = []
    tables = read_tables(grids, reading, table_totals, notes)
    as_read = date_lines(tables, reading, night_ends_at, notes)
    games, counts = _group([line for table in tables for line in table.lines])
    columns = {header: role for table in tables for header, role in table.columns.items()}
    layouts = {table.layout for table in tables}
    as_read = replace(
        as_read,
        layout=tables[0].layout if len(layouts) == 1 else None,
        values=apply_unit(games, reading.values, table_totals, headed=layouts == {"long"}),
        worksheets=tuple(table.worksheet for table in tables if table.worksheet) or None,
        columns=columns,
    )
    sheet = Sheet(
        ignored_columns=[header for header, role in columns.items() if role == IGNORE],
        notes=notes + [note for table in tables for note in table.notes],
        reading=as_read,
        worksheets=tuple(grid.name for grid in grids if grid.name),
    )
    headed = []
    for lines in games + counts:
        reader = CellReader()
        heading = _read_heading(reader, lines)
        headed.append((heading, lines))
        found = (read_chips if "night_chips" in lines[0].cells else read_game)(reader, heading, lines, identify)
        if reader.problems:
            sheet.invalid.append([*reader.problems, *found.repeats])
        elif isinstance(found, SheetGame):
            sheet.games.append(found)
        else:
            sheet.chip_counts.append(found)
    if len(tables) > 1 and not reading.worksheets:
        check_said_once(sheet.games, sheet.worksheets)
    _read_terms(sheet, headed)
    return sheet


def _group(lines: list[Line]) -> tuple[list[list[Line]], list[list[Line]]]:
    """The lines of each game and of each night's chip count, wherever in their worksheet they are."""
    games: dict[Hashable, list[Line]] = defaultdict(list)
    counts = defaultdict(list)
    for line in lines:
        day = line.day or line.cells.get("date")
        if "table" in line.cells and "game" in line.cells:
            line.cells["game"] = "-".join(cells.read_label(line.cells[column]) for column in ("game", "table"))
        if "night_chips" in line.cells:
            counts[day, line.cells.get("session_number")].append(line)
        else:
            games[line.worksheet, line.game or (day, cells.read_label(line.cells.get("game", "")))].append(line)
    check_games(len(games))
    _label([lines[0] for lines in games.values()])
    return list(games.values()), list(counts.values())


def _label(firsts: list[Line]) -> None:
    """Tell each date's games apart. Only the games above count, so a sheet that has grown keeps its old labels."""
    played: Counter[date | None] = Counter()
    used: Counter[tuple[date | None, str]] = Counter()
    for line in firsts:
        played[line.day] += 1
        label = cells.read_label(line.cells.get("game", ""))
        if line.game and label in ("", cells.UNCOMPUTED):
            label = str(played[line.day])
        if label:
            used[line.day, label] += 1
            line.cells["game"] = label if (repeat := used[line.day, label]) == 1 else f"{label}#{repeat}"


def _read_heading(reader: CellReader, lines: list[Line]) -> Heading:
    first = lines[0]

    def read_date(text: str) -> date:
        if first.day is None:
            raise Refusal(_("“%(text)s” is not a date. Write it like 2025-04-05.") % {"text": text[:40]})
        return first.day

    reader.problems += dict.fromkeys(line.remark(line.fault) for line in lines if line.fault)
    return Heading(
        row=first.row,
        date=reader.required(first, "date", read_date) or date.min,
        label="" if "night_chips" in first.cells else reader.required(first, "game", cells.read_label) or "",
        session=reader.shared(lines, "session_number", cells.read_count) or 1,
        rules_key=reader.shared(lines, "rules", terms.read_key) or "",
        rules_version=reader.shared(lines, "rules_version", cells.read_label) or "",
        worksheet=first.worksheet,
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
