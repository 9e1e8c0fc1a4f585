"""Results posted in a chat: names with their scores on one line, or on the lines of one message."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from league.people.names import clean_name
from league.sheets.reading.cells import names_a_game
from league.sheets.reading.choices import Reading
from league.sheets.reading.columns import column_of
from league.sheets.reading.dates import date_in, heading_date, hour_of_day, is_date, may_name_another_day
from league.sheets.reading.grid import Grid, check_games
from league.sheets.reading.layouts.chat_pairs import Pair, read_pairs, sure_names
from league.sheets.reading.layouts.titles import date_of_sheet
from league.sheets.reading.lines import Line, Table
from league.sheets.reading.sieve import Sieve
from league.sheets.reading.totals import is_total, labels_a_total
from rules.i18n import gettext as _

_LONGEST = 400  # characters of a line that may be a result
_LOOK_AHEAD = 500  # lines from which names are learnt before the first game is read
_STAMP = re.compile(
    r"\[?(?:(?P<date>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}),? )?(?P<before>午前|午後)?(?P<hour>\d\d?):\d\d(?::\d\d)?"
    r"(?: ?(?P<after>[ap]m)\b)?(?:\t[^\t]*\t|(?:\]| -) [^:]{1,40}: |\]?\s)",
    re.IGNORECASE,
)
_LEADING_DATE = re.compile(r"(?:\d{4}[-/.年])?\d\d?[-/月]\d\d?日?(?:[-/]\d{2,4})?(?:\(.\))?(?=[\s,;])")
_ROW_OF_VALUES = re.compile(r"\d(?:[\t;]+|,(?!\d{3}\b),*)[-+−▲△]?\d")  # a table's: all but the first would be lost
_NO_GAME = re.compile(r"合計|累計|通算|総合|トータル|収支|チップ|\b(totals?|standings|chips)\b", re.IGNORECASE)
_SENTENCE = re.compile(r"(?!の)[ぁ-ゖ]|\?")
_OF_A_NIGHT = re.compile(r"\d回|例会|の分|結果|results")
_WORD = re.compile(r"\w(?:[\w/:-]*\w)?")
_CORRECTION = re.compile(r"訂正|修正|\bcorrect(ion|ed)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Said:
    row: int
    text: str
    date: str
    hour: int | None
    message: int  # the row on which it starts


def read(grid: Grid, reading: Reading) -> Table | None:
    table = Table(grid.name)
    said = list(_lines(grid, date_of_sheet(grid, [], table)))
    names = {name for each in said[:_LOOK_AHEAD] for name in sure_names(each.text, read_pairs(each.text))}
    sieve = Sieve(grid.name)
    games, date = 0, ""
    mentions = deque(each for each in said if may_name_another_day(each.text, each.date))
    for first, heading, found in _results(said, names):
        lead = heading.partition(found[0].name)[0]
        words = _WORD.findall(lead)
        label = next(filter(names_a_game, words), " ".join(words))
        lines = _game_lines(first, heading, found, grid.name, games + 1)
        if len(lines) < 3 or _NO_GAME.search(lead + found[0].name):
            sieve.leave_out(first.row, " ".join(words))
        elif sieve.admits(first.row, label, first.date, lines, dated=first.date != date):
            games, date = games + 1, first.date
            check_games(games)
            table.lines += lines
            for row, text in _other_days(mentions, first, lead):
                sieve.doubt_date(row, text)
    table.notes += sieve.notes()
    return table if games else None


def _other_days(mentions: deque[_Said], game: _Said, lead: str) -> Iterator[tuple[int, str]]:
    """Takes the lines down to this game. An app's export is full of talk of dates, so there only the nearest count."""
    while mentions and mentions[0].row <= game.row:
        each = mentions.popleft()
        if each is game:
            if may_name_another_day(lead, game.date):
                yield each.row, lead.strip()
        elif each.date == game.date and (game.hour is None or game.row - each.row <= 2):
            yield each.row, each.text


def _game_lines(first: _Said, heading: str, found: list[Pair], worksheet: str, game: int) -> list[Line]:
    sticks = next((pair.value for pair in found if column_of(pair.name) == "sticks"), "")
    pairs = [pair for pair in found if column_of(pair.name) != "sticks" and not is_total(pair.name)]
    corrects = _CORRECTION.search(heading)
    fault = _("This corrects an earlier message. Keep only the right result, without that word.") if corrects else ""
    has_seats = all(pair.wind for pair in pairs)
    lines = []
    for pair in pairs:
        cells = {"date": first.date, "player": pair.name, "score": pair.value, "sticks": sticks}
        cells["seat"] = pair.wind if has_seats else ""
        filled = {column: text for column, text in cells.items() if text}
        lines.append(Line(first.row, filled, fault, worksheet, game, first.hour))
    return lines


def _lines(grid: Grid, date: str) -> Iterator[_Said]:
    """Without their times and senders."""
    rows = (
        enumerate(grid.text_lines, 1) if grid.text_lines else ((row.number, "\t".join(row.cells)) for row in grid.rows)
    )
    hour, message = None, 0
    stamped = False
    for number, raw in rows:
        text = "\t".join(map(clean_name, unicodedata.normalize("NFKC", raw[:_LONGEST]).split("\t"))).strip()
        if stamp := _STAMP.match(text):
            date, text = stamp["date"] or date, text[stamp.end() :]
            stamped, hour, message = True, hour_of_day(stamp), number
        elif not text:
            message = number
        elif day := _heading_date(text, alone=stamped):
            date, text, hour, message = day, "", None, number
        elif (leading := _LEADING_DATE.match(text)) and len(read_pairs(text[leading.end() :])) >= 3:
            date, text = leading[0], text[leading.end() :]
        if text := text.strip('" '):
            yield _Said(number, text, date, hour, message)


def _heading_date(text: str, alone: bool) -> str:
    """“11/18 定例会” and “第3回 11/18” head a night, and “合宿は11/25です” does not.

    An app's export has its dates `alone` on a line.
    """
    text = text.strip("【】[]<>■●#=-,; ")
    if is_date(text):
        return date_in(text) or text
    if alone or not (day := heading_date(text)):
        return ""
    before, _day, after = text.lower().partition(day)
    rest = f"{before} {after}"
    is_title = (re.search(r"\d{4}", day) or _OF_A_NIGHT.search(rest)) and not _SENTENCE.search(rest)
    is_of_total = any(map(labels_a_total, _WORD.findall(after)[:1]))
    return day if (is_title or not before) and len(read_pairs(rest)) < 2 and not is_of_total else ""


def _results(said: list[_Said], names: set[str]) -> Iterator[tuple[_Said, str, list[Pair]]]:
    """Each run of two or more names with values: its first line, the words that introduce it, and the pairs."""
    run: list[Pair] = []
    first = previous = None
    heading = ""
    for each in said:
        pairs = read_pairs(each.text, names)
        if len(pairs) < 3 and _ROW_OF_VALUES.search(each.text):
            pairs = []
        names |= sure_names(each.text, pairs)
        same_message = previous is not None and previous.message == each.message
        continues = same_message and 0 < len(pairs) < 3 and all(pair.name != pairs[0].name for pair in run[:4])
        if first and run and not continues:
            if len(run) > 1:
                yield first, heading, run
            run = []
        if pairs and not run:
            first, heading = each, each.text
            if previous and same_message and len(pairs) < 3 and not read_pairs(previous.text):
                heading = f"{previous.text} {each.text}"
        if len(pairs) >= 3:
            yield each, heading, pairs
        else:
            run += pairs
        previous = each
    if first and len(run) > 1:
        yield first, heading, run
