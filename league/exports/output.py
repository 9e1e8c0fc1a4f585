"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.core.management.base import OutputWrapper

from league.sheets.reading.text import guard


def spreadsheet_csv(header: Iterable[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A `str` stays text, and anything else is a value. Without the byte order mark, Excel garbles Japanese."""
    out = io.StringIO(newline="")
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def print_file(stdout: OutputWrapper, data: bytes) -> None:
    """Byte for byte, whatever the terminal's encoding. `call_command` may be given a stream that only takes text."""
    if hasattr(stdout, "buffer"):
        stdout.buffer.write(data)
    else:
        stdout.write(data.decode(), ending="")
