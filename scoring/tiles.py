"""Tiles and melds. A tile is its notation: "1m" to "9s", "0p" for a red five, "1z" to "7z" for 東南西北白發中."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from scoring.game import WINDS

Tile = str

SUITS = {
    "m": gettext_noop("%(number)s of characters"),
    "p": gettext_noop("%(number)s of circles"),
    "s": gettext_noop("%(number)s of bamboo"),
}
HONOURS = (*WINDS, gettext_noop("White dragon"), gettext_noop("Green dragon"), gettext_noop("Red dragon"))
KINDS = (*(f"{number}{suit}" for suit in SUITS for number in range(1, 10)), *(f"{number}z" for number in range(1, 8)))
RED_FIVES = ("0m", "0p", "0s")
TILES = (*KINDS, *RED_FIVES)
COPIES = 4
WAITING_SIZE = 13  # a meld counts as three


class Incomplete(Refusal):
    """Nothing is wrong yet, but something is missing."""


def plain(tile: Tile) -> Tile:
    return tile.replace("0", "5")


def kind_of(tile: Tile) -> int:
    """
    >>> kind_of("1m"), kind_of("0p"), kind_of("5p"), kind_of("7z")
    (0, 13, 13, 33)
    """
    return KINDS.index(plain(tile))


def in_order(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: (kind_of(tile), tile)))


def tile_name(tile: Tile) -> str:
    number, suit = plain(tile)[0], tile[1]
    name = _(HONOURS[int(number) - 1]) if suit == "z" else _(SUITS[suit]) % {"number": number}
    return _("Red %(tile)s") % {"tile": name} if tile in RED_FIVES else name


def write_tiles(tiles: Iterable[Tile]) -> str:
    """
    >>> write_tiles(["1m", "2m", "0p", "1m"])
    '12m0p1m'
    """
    text = ""
    for tile in tiles:
        text = text.removesuffix(tile[1]) + tile
    return text


@dataclass(frozen=True, slots=True)
class Meld:
    """A chi, a pon or a kan on the table."""

    tiles: tuple[Tile, ...]
    closed: bool = False

    def __post_init__(self) -> None:
        written = {"tiles": write_tiles(self.tiles)}
        if self.closed and not self.is_kan:
            raise Refusal(_("A closed kan is four of one tile, which “%(tiles)s” is not.") % written)
        if not (self.is_chi or self.is_pon or self.is_kan):
            raise Refusal(_("“%(tiles)s” is not a chi, a pon or a kan.") % written)

    @property
    def is_chi(self) -> bool:
        kinds, suits = sorted(map(kind_of, self.tiles)), {tile[1] for tile in self.tiles}
        return len(suits) == 1 and "z" not in suits and kinds == [kinds[0], kinds[0] + 1, kinds[0] + 2]

    @property
    def is_pon(self) -> bool:
        return self._is_alike(3)

    @property
    def is_kan(self) -> bool:
        return self._is_alike(COPIES)

    def _is_alike(self, count: int) -> bool:
        return len(self.tiles) == count and len(set(map(plain, self.tiles))) == 1


@dataclass(frozen=True, slots=True)
class Tiles:
    """What lies in front of the winner, complete or not."""

    concealed: tuple[Tile, ...] = ()  # without the winning tile
    melds: tuple[Meld, ...] = ()
    winning: Tile | None = None
    dora: tuple[Tile, ...] = ()  # indicators, as is `ura`
    ura: tuple[Tile, ...] = ()

    @property
    def room(self) -> int:
        """For more tiles, the winning one aside. Negative where there are too many."""
        return WAITING_SIZE - len(self.concealed) - 3 * len(self.melds)

    @property
    def in_hand(self) -> list[Tile]:
        return [*self.concealed, *(tile for meld in self.melds for tile in meld.tiles), *filter(None, [self.winning])]

    @property
    def in_sight(self) -> list[Tile]:
        return [*self.in_hand, *self.dora, *self.ura]

    @property
    def is_closed(self) -> bool:
        return all(meld.closed for meld in self.melds)
