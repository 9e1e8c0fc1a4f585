"""Which rows of results are games. In finished points a total or a side payment sums to 0 too, so it passes for one."""

import re
from collections import defaultdict
from collections.abc import Sequence

from league.sheets.reading.cells import is_dash, names_a_game
from league.sheets.reading.lines import Line, Remark
from league.sheets.reading.totals import Tally, is_payment, labels_a_total
from rules.i18n import gettext as _


class Sieve:
    """Takes a worksheet's rows in order. Whatever it leaves out or doubts is named in `notes`."""

    def __init__(self, worksheet: str) -> None:
        self._worksheet = worksheet
        self._tally = Tally(worksheet)
        self._said: dict[tuple[str, str], list[int]] = defaultdict(list)  # rows, by label and message
        self._unnumbered: list[tuple[int, str]] = []
        self._has_numbers = False
        self._last_label = self._last_date = ""
        self._title: tuple[int, str] | None = None

    def admits(self, row: int, label: str, date: str, lines: Sequence[Line], dated: bool = False) -> bool:
        """Whether the row is a game. `dated` says that it has a date of its own."""
        label = "" if is_dash(label) else label
        if labels_a_total(label):
            self.take_total(row, label, lines)
            return False
        if is_payment(label):
            self.leave_out(row, label)
            return False

        numbered = names_a_game(label)
        if label:
            stands_out = not numbered and label != self._last_label
        else:
            stands_out = date == self._last_date and bool(re.search(r"\d", self._last_label))
        summed = self._tally.games_summed(lines, far_back=stands_out)
        resembles = summed > 1 or (not numbered and self._tally.is_near(lines))
        is_bare_total = not label and (summed > 0 if stands_out else summed > 1 and not dated)
        if is_bare_total or (stands_out and resembles):
            self._tally.state(lines)
            self._say(row, label, _("This was left out as a total of the games above. If it is a game, number it."))
            return False

        if resembles or (summed and stands_out):
            self._say(row, label, _("This was counted as a game, but it looks like a total of the games above."))
        elif not numbered:
            self._unnumbered.append((row, label))
        self._has_numbers |= numbered
        self._last_label = label
        self.take_game(date, lines)
        return True

    def take_game(self, date: str, lines: Sequence[Line]) -> None:
        if self._title and date and date == self._last_date:
            self.doubt_date(*self._title)
        self._title, self._last_date = None, date
        self._tally.add(date, lines)

    def pass_title(self, row: int, title: str) -> None:
        """It may head another night in a way that is not understood. That shows if the next game has no new date."""
        if title:
            self._title = row, title

    def forget_title(self) -> None:
        self._title = None

    def doubt_date(self, row: int, title: str) -> None:
        self._say(row, title, _("This was not read as a date, so the next game keeps the date above."))

    def take_total(self, row: int, label: str, lines: Sequence[Line]) -> None:
        self._tally.state(lines)
        self.leave_out(row, label)

    def leave_out(self, row: int, label: str = "") -> None:
        self._say(row, label, _("This is not a game, and was left out."))

    def notes(self) -> list[Remark]:
        """What many rows share is said once, so that it does not bury the rest."""
        for row, label in self._unnumbered if self._has_numbers else ():
            self._say(row, label, _("This was counted as a game, though it has no number as the others do."))
        notes = self._tally.disagreements()
        for (label, message), rows in self._said.items():
            first, *others = sorted(set(rows))
            also = _("Also rows: %(rows)s") % {"rows": ", ".join(map(str, others))} if others else ""
            text = f"{label[:40]}: {message} {also}" if label else f"{message} {also}"
            notes.append(Remark(first, text.rstrip(), self._worksheet))
        return notes

    def _say(self, row: int, label: str, message: str) -> None:
        self._said[label, message].append(row)
