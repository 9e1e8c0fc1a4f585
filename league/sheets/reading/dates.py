"""A column of dates. Which number is the day is settled for the whole column, never cell by cell."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta

from league.people.names import clean_name
from league.sheets.reading.choices import Ambiguous
from rules.i18n import gettext as _

ORDERS = ("ymd", "dmy", "mdy")

_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_WEEKDAY_OR_TIME = re.compile(
    r"\(\w{1,3}\)|[月火水木金土日]曜日?|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,]?"
    r"|[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|jst|[-+]\d\d:?\d\d)?$"
)
_THREE_PARTS = re.compile(r"([a-z]+|\d+)[-/., ]+([a-z]+|\d+)[-/., ]+(\d+)\.?", re.ASCII)


class UnsettledDates(Ambiguous):
    """The user must say in which order the dates are written."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "date_order")


def read_dates(rows: Mapping[str, int], order: str | None = None) -> dict[str, date]:
    """The date for each text that has one. `rows` gives the row on which each text is first found."""
    readings = {text: found for text in rows if (found := _readings(text))}
    orders = [order] if order else list(ORDERS)
    for text, found in readings.items():
        fitting = [each for each in orders if each in found]
        if not fitting and not order:
            message = _("Row %(row)d: “%(text)s” has its day and month in another order than the dates above it.")
            raise UnsettledDates(message % {"row": rows[text], "text": text})
        orders = fitting or orders
    for text, found in readings.items():
        if len(days := sorted({found[each] for each in orders if each in found})) > 1:
            message = _("Row %(row)d: the date “%(text)s” could be %(one)s or %(other)s: day and month are unclear.")
            raise UnsettledDates(message % {"row": rows[text], "text": text, "one": days[0], "other": days[1]})
    return {text: found[orders[0]] for text, found in readings.items() if orders[0] in found}


def _readings(cell: str) -> dict[str, date]:
    """What the cell would mean in a column of each order."""
    text = _WEEKDAY_OR_TIME.sub("", unicodedata.normalize("NFKC", clean_name(cell[:100])).lower()).strip()
    if serial := re.fullmatch(r"([2-7]\d{4})(\.\d+)?", text):
        return dict.fromkeys(ORDERS, _SPREADSHEET_EPOCH + timedelta(int(serial[1])))
    text = re.sub(rf"^({'|'.join(_ERAS)}) ?(\d\d?|元)", _western_year, text)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    match = _THREE_PARTS.fullmatch(re.sub(r"[年月日−ー‐–]|(?<=\d)(st|nd|rd|th)\b", " ", text).strip())
    if not match:
        return {}
    parts = match.groups()
    if "年" in text or (parts[0].isdigit() and len(parts[0]) == 4):
        certain = "ymd"
    else:
        certain = "mdy" if parts[0].isalpha() else "dmy" if parts[1].isalpha() else ""
    found = {}
    for order in ORDERS:
        with suppress(ValueError):
            found[order] = _date(**dict(zip(certain or order, parts, strict=True)))
    return found


def _western_year(era: re.Match[str]) -> str:
    return str(_ERAS[era[1]] + (1 if era[2] == "元" else int(era[2])))


def _date(y: str, m: str, d: str) -> date:
    if len(y) not in (2, 4) or len(d) > 2 or (m.isdigit() and len(m) > 2):
        raise ValueError(y, m, d)
    year = int(y) if len(y) == 4 else int(y) + (2000 if int(y) < 70 else 1900)
    return date(year, _MONTHS.index(m[:3]) + 1 if m.isalpha() else int(m), int(d))
