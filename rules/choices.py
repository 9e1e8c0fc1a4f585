"""The settings that are one of several choices. The values are stored, so they never change."""

from enum import StrEnum


class Rounding(StrEnum):
    NONE = "none"
    UP_FROM_6 = "up_from_6"  # 五捨六入
    UP_FROM_5 = "up_from_5"  # 四捨五入
    UP = "up"  # 切り上げ
    DOWN = "down"  # 切り捨て


class NegativeRounding(StrEnum):
    BY_DIGITS = "by_digits"
    NUMBER_LINE = "number_line"


class BelowZero(StrEnum):
    IN_FULL = "in_full"
    AS_ZERO = "as_zero"


class Bust(StrEnum):
    BELOW_ZERO = "below_zero"
    ZERO_OR_BELOW = "zero_or_below"
    PLAY_ON = "play_on"


class Ties(StrEnum):
    SEAT_ORDER = "seat_order"
    SPLIT = "split"


class LeftoverSticks(StrEnum):
    TO_FIRST = "to_first"
    LOST = "lost"


class HandChips(StrEnum):
    """Which hands earn a chip for each red five, ura dora and ippatsu."""

    NONE = "none"
    CLOSED = "closed"
    ANY = "any"


class Length(StrEnum):
    HANCHAN = "hanchan"
    EAST = "east"


class DealerRepeats(StrEnum):
    WIN_OR_TENPAI = "win_or_tenpai"
    WIN_OR_LAST_TENPAI = "win_or_last_tenpai"  # on tenpai only in the last hand
    WIN = "win"


class LastDealerStops(StrEnum):
    NEVER = "never"
    CHOICE_AFTER_WIN = "choice_after_win"
    CHOICE = "choice"
    WHEN_FIRST = "when_first"  # at once, if first with the target score


class AbortiveDraws(StrEnum):
    NONE = "none"
    DEAL_PASSES = "deal_passes"
    DEALER_STAYS = "dealer_stays"


class SeveralRons(StrEnum):
    FIRST_ONLY = "first_only"
    TWO = "two"  # three are an abortive draw
    ALL = "all"


class Nagashi(StrEnum):
    NONE = "none"
    WIN = "win"
    DRAW = "draw"


class Chombo(StrEnum):
    NONE = "none"
    MANGAN = "mangan"
    TO_EACH = "to_each"
    PENALTY = "penalty"
