"""What a user can say about how a file is to be read."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal

IGNORE = "ignore"  # the role of a column that is not read
ONE_PLAYER = "one_player"  # the role of a column that is headed by a player's name

_LABELS = {
    "layout": {
        "long": gettext_noop("A row for each player in each game"),
        "by_seat": gettext_noop("A row for each game, with a name and a score for each seat"),
        "wide": gettext_noop("A row for each game, with columns for each player"),
        "games_across": gettext_noop("A row for each player, with a column for each game"),
        "chat": gettext_noop("A line of chat for each game"),
    },
    "values": {
        "scores": gettext_noop("Full scores (35200)"),
        "hundreds": gettext_noop("Scores in hundreds (352)"),
        "thousands": gettext_noop("Scores in thousands (35.2)"),
        "points": gettext_noop("Finished points (+45.2)"),
    },
    "date_order": {
        "ymd": gettext_noop("Year, month, day"),
        "dmy": gettext_noop("Day, month, year"),
        "mdy": gettext_noop("Month, day, year"),
    },
    "columns": {
        IGNORE: gettext_noop("Not read"),
        "date": gettext_noop("The date"),
        "game": gettext_noop("The game's number or label"),
        "table": gettext_noop("The table's number or name"),
        "seat": gettext_noop("The seat"),
        "player": gettext_noop("Players' names"),
        "score": gettext_noop("The scores"),
        "points": gettext_noop("The finished points"),
        "chips": gettext_noop("The chips"),
        "penalty": gettext_noop("The penalties"),
        "sticks": gettext_noop("The leftover sticks"),
        ONE_PLAYER: gettext_noop("The results of the player that it names"),
    },
}


@dataclass(frozen=True, slots=True)
class Reading:
    """None means: work it out from the file."""

    layout: str | None = None
    values: str | None = None
    date_order: str | None = None
    date: datetime.date | None = None  # of the games for which the file gives none
    year: int | None = None  # of the first date, where dates are written without one
    worksheets: tuple[str, ...] | None = None  # the only ones of a workbook to read
    columns: Mapping[str, str] = field(default_factory=dict)  # a role by header; the other columns are worked out


class Ambiguous(Refusal):
    """The file does not settle one field of `Reading`, so the user must. A date or a year has no `choices`."""

    def __init__(self, message: str, field: str, names: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.field = field
        self.choices = choices_of(field) or {name: name for name in names}


def choices_of(field: str) -> dict[str, str]:
    """The values that a field of `Reading` can have, each with its label. For `columns`, the roles."""
    return {value: _(label) for value, label in _LABELS.get(field, {}).items()}
