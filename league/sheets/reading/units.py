"""Whether the values are full scores, hundreds or finished points. The games' totals tell."""

from collections import Counter
from collections.abc import Collection
from decimal import Decimal

from league.sheets.reading.cells import UNCOMPUTED, number_in
from league.sheets.reading.choices import Ambiguous, choices_of
from league.sheets.reading.lines import Line
from rules.i18n import gettext as _

_FACTORS = {"scores": 1, "hundreds": 100, "thousands": 1000}
_POINTS_GAP = 50  # pt; more than any oka
_MOST_POINTS = 300  # above it, values that sum to 0 are more likely a score's distance from the start


def unit_of(lines: list[Line], table_totals: Collection[int]) -> str | None:
    """What one game's values look like, even with a gap. None if they look like nothing."""
    values, column = _values(lines), _column(lines)
    if len(values) < 3 or any(column not in line.cells for line in lines):
        return None
    total = sum(values, Decimal())
    if abs(total) <= _POINTS_GAP and min(values) < 0 and max(values) <= _MOST_POINTS:
        return "points"
    for unit, factor in _FACTORS.items():
        # Points with a slip in them can sum to about 100, so thousands must come closer.
        slack = 20 if unit == "thousands" else 3
        if any(table > 0 and abs(total * factor - table) * slack <= table for table in table_totals):
            return None if (unit, column) == ("thousands", "points") else unit
    return None


def apply_unit(games: list[list[Line]], chosen: str | None, table_totals: Collection[int], headed: bool) -> str | None:
    """Rewrite the values as the results file has them, and give their unit. A game in another unit gets a fault.

    `headed` says that the header names the unit, which then holds where the totals tell nothing.
    """
    units: list[str] = []
    by_column: dict[str, list[list[Line]]] = {"score": [], "points": []}
    for lines in games:
        if "rules_version" not in lines[0].cells:  # an export, which is exact whatever its games sum to
            by_column[_column(lines)].append(lines)
    for column, alike in by_column.items():
        if not alike:
            continue
        looks = [unit_of(lines, table_totals) for lines in alike]
        unit = (None if units else chosen) or _usual(alike, looks, column, headed)
        units.append(unit)
        for lines, look in zip(alike, looks, strict=True):
            if look not in (None, unit):
                labels = choices_of("values")
                message = _("This game looks like “%(look)s”, but the file is read as “%(unit)s”.")
                lines[0].fault = lines[0].fault or message % {"look": labels[look or ""], "unit": labels[unit]}
            for line in lines:
                _rewrite(line.cells, column, unit)
    return units[0] if units else None


def _column(lines: list[Line]) -> str:
    return "score" if any("score" in line.cells for line in lines) or "points" not in lines[0].cells else "points"


def _values(lines: list[Line]) -> list[Decimal]:
    """Empty unless every line has a number."""
    column = _column(lines)
    values = [value for line in lines if (value := number_in(line.cells.get(column, ""))) is not None]
    return values if len(values) == len(lines) else []


def _usual(games: list[list[Line]], looks: list[str | None], column: str, headed: bool) -> str:
    if votes := Counter(filter(None, looks)):
        return max(choices_of("values"), key=lambda unit: votes[unit])
    readable = next((lines for lines in games if len(_values(lines)) in (3, 4)), None)
    if headed or column == "points" or not readable:
        return "points" if column == "points" else "scores"
    message = _("The values sum to %(sum)s, which does not tell whether they are scores, hundreds or points.")
    raise Ambiguous(str(readable[0].remark(message % {"sum": sum(_values(readable))})), "values")


def _rewrite(cells: dict[str, str], column: str, unit: str) -> None:
    if column not in cells:
        return
    if unit == "points":
        cells["points"] = cells.pop(column)
        return
    text = cells.pop(column)
    value = None if unit == "scores" else number_in(text)
    cells["score"] = text if value is None else f"{value * _FACTORS[unit]:.2f}".removesuffix(".00")
    if cells.get("points") == UNCOMPUTED:  # only compared
        del cells["points"]
