"""From a file's bytes to rows of text."""

import csv
import io
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import median_high

from charset_normalizer import from_bytes

from rules.i18n import gettext as _
from rules.numbers import write_number
from rules.refusal import Refusal

ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = 200_000  # room for the most games that a file may hold, with headings between them


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]


def read_grid(data: bytes) -> list[Row]:
    """The rows that hold anything."""
    if len(data) > MAX_BYTES:
        raise Refusal(_("The file is over the limit of %(limit)d MB. Split it.") % {"limit": MAX_BYTES // 1024**2})
    # A sheet is not prose: judged by a longer sample, names such as 髙橋 among digits look like the wrong encoding.
    decoded = from_bytes(data, steps=1, chunk_size=1, cp_isolation=ENCODINGS).best()
    if decoded is None:
        raise Refusal(_("The file is not text. Save it as CSV in UTF-8."))
    text = str(decoded)
    delimiter = max(",;\t", key=lambda delimiter: _usual_width(text, delimiter))
    rows: list[Row] = []
    number = 0
    try:
        # Strict, or a quote left open would swallow the rest of the file without a word.
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                rows.append(Row(number, [cell.strip() for cell in cells]))
            if len(rows) > MAX_ROWS:
                raise Refusal(_("The file has more than %(limit)s rows. Split it.") % {"limit": write_number(MAX_ROWS)})
    except csv.Error:
        message = _("Row %(row)d is not CSV: a quotation mark is out of place, or a cell is far too long.")
        raise Refusal(message % {"row": number + 1}) from None
    return rows


def _usual_width(text: str, delimiter: str) -> int:
    widths: list[int] = []
    with suppress(csv.Error):
        widths += map(
            len, islice(filter(None, csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)), 200)
        )
    return median_high(widths or [0])
