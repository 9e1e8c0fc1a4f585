"""The facts of a finished game. Seats count from 0, the first dealer."""

from dataclasses import dataclass
from enum import StrEnum

from rules.i18n import gettext as _
from rules.i18n import gettext_noop

WINDS = (gettext_noop("East"), gettext_noop("South"), gettext_noop("West"), gettext_noop("North"))


def wind_name(seat: int) -> str:
    return _(WINDS[seat])


class WonBy(StrEnum):
    TSUMO = "tsumo"
    RON = "ron"
    UNKNOWN = "unknown"  # an old record; it pays no shugi


@dataclass(frozen=True, slots=True)
class YakumanWin:
    winner: int
    keys: tuple[str, ...]
    won_by: WonBy = WonBy.TSUMO
    discarder: int | None = None
    pao: int | None = None


@dataclass(frozen=True, slots=True)
class SeatFacts:
    score: int | None = None
    points: int | None = None  # finished game points, from an old sheet that kept no score
    chips: int = 0
    penalty: int = 0
    penalty_reason: str = ""
    busted_by: int | None = None
    yakitori: bool = False


@dataclass(frozen=True, slots=True)
class Game:
    seats: tuple[SeatFacts, ...]
    sticks: int = 0
    yakuman: tuple[YakumanWin, ...] = ()

    @property
    def scores(self) -> tuple[int, ...]:
        """Empty for a game that has only finished points."""
        return tuple(seat.score for seat in self.seats if seat.score is not None)

    @property
    def given_points(self) -> tuple[int, ...]:
        return tuple(seat.points for seat in self.seats if seat.points is not None)
