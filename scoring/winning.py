"""A winning hand with how it was won, and what makes one impossible."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, product

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.values import Rules
from rules.yakuman import FIRST_TURN
from scoring.tiles import COPIES, RED_FIVES, WAITING_SIZE, Incomplete, Tiles, plain, tile_name
from scoring.yaku import YAKU_BY_KEY

MAX_INDICATORS = 5

RIICHI = ("riichi", "double_riichi")
_LAST_CHANCES = ("rinshan", "chankan", "haitei", "houtei", "rob_closed_kan")
# What the tiles do not show.
FLAGS = (*RIICHI, "ippatsu", *_LAST_CHANCES, *FIRST_TURN)
_BY_TSUMO = ("rinshan", "haitei", "tenhou", "chiihou")
_BY_RON = ("chankan", "rob_closed_kan", "houtei", "renhou")
_CLASHES = (
    *combinations((*_LAST_CHANCES, *FIRST_TURN), 2),
    *product((*RIICHI, "ippatsu"), FIRST_TURN),
    ("ippatsu", "rinshan"),
)


@dataclass(frozen=True, slots=True)
class WinningHand:
    """Winds count from 0, East, so seat 0 is the dealer."""

    tiles: Tiles
    tsumo: bool = False
    seat: int = 0
    round: int = 0
    honba: int = 0
    flags: frozenset[str] = frozenset()

    @property
    def riichi(self) -> bool:
        return not self.flags.isdisjoint(RIICHI)


def flag_name(flag: str) -> str:
    return _("Robbing a Closed Kan") if flag == "rob_closed_kan" else YAKU_BY_KEY[flag].name


def check_supply(tiles: Tiles, rules: Rules) -> None:
    """Refuse tiles that one set and one hand do not hold. Without red fives, a red five is an ordinary one."""
    if tiles.room < 0:
        raise Refusal(
            _("A hand has 14 tiles, counting a kan as three. This one has %(count)d.")
            % {"count": WAITING_SIZE + 1 - tiles.room}
        )
    if max(len(tiles.dora), len(tiles.ura)) > MAX_INDICATORS:
        raise Refusal(_("There are at most five dora indicators, and five for ura dora."))
    for tile, count in Counter(map(plain, tiles.in_sight)).items():
        if count > COPIES:
            raise Refusal(
                _("There are only four of %(tile)s, but the hand and the indicators have %(count)d.")
                % {"tile": tile_name(tile), "count": count}
            )
    for red in RED_FIVES if rules.red_fives else ():
        if tiles.in_sight.count(red) > 1:
            raise Refusal(_("There is only one %(tile)s.") % {"tile": tile_name(red)})
        if tiles.in_sight.count(plain(red)) == COPIES:
            raise Refusal(_("One of the four %(tile)s is red (typed as 0).") % {"tile": tile_name(plain(red))})


def check_possible(hand: WinningHand, rules: Rules) -> None:
    tiles = hand.tiles
    check_supply(tiles, rules)
    if not tiles.in_hand:
        raise Incomplete(_("Tap the tiles of the hand, and the winning tile last."))
    if tiles.room:
        raise Incomplete(_("Tiles to go: %(count)d") % {"count": tiles.room + (tiles.winning is None)})
    if tiles.winning is None:
        raise Incomplete(_("Now the winning tile."))
    for one, other in _CLASHES:
        if {one, other} <= hand.flags:
            raise Refusal(
                _("No hand can hold both %(one)s and %(other)s.") % {"one": flag_name(one), "other": flag_name(other)}
            )
    for flag in FLAGS:
        if flag in hand.flags and (problem := _problem_with(flag, hand, rules)):
            raise Refusal(problem % {"yaku": flag_name(flag)})
    if tiles.ura and not hand.riichi:
        raise Refusal(_("Ura dora count only after riichi."))


def _problem_with(flag: str, hand: WinningHand, rules: Rules) -> str:
    tiles = hand.tiles
    has_kan = any(meld.is_kan for meld in tiles.melds)
    if flag in (_BY_RON if hand.tsumo else _BY_TSUMO):
        return _("%(yaku)s needs a ron.") if hand.tsumo else _("%(yaku)s needs a tsumo.")
    match flag:
        case "riichi" | "double_riichi" if not tiles.is_closed:
            return _("%(yaku)s needs a closed hand.")
        case "ippatsu" if not hand.riichi:
            return _("%(yaku)s needs riichi.")
        case "ippatsu" if "double_riichi" in hand.flags and (has_kan or hand.flags & {"haitei", "houtei"}):
            return _("%(yaku)s after a double riichi comes too early for a kan or the last tile.")
        case "rinshan" if not has_kan:
            return _("%(yaku)s needs a kan in the hand.")
        case "rob_closed_kan" if not rules.kokushi_robs_closed_kan:
            return _("Under these rules nobody may rob a closed kan.")
        case "chankan" | "rob_closed_kan" if [*map(plain, tiles.in_sight)].count(plain(tiles.winning or "")) > 1:
            return _("%(yaku)s: the other three of the winning tile are in that kan, so you cannot have one.")
        case "tenhou" | "chiihou" | "renhou" if tiles.melds:
            return _("%(yaku)s comes before any call or kan.")
    return seat_problem(flag, is_dealer=hand.seat == 0)


def seat_problem(key: str, *, is_dealer: bool) -> str:
    """Why that seat cannot have the yaku, with `%(yaku)s` for its name. Empty if it can."""
    if key == "tenhou" and not is_dealer:
        return _("%(yaku)s is only for the dealer.")
    if key in ("chiihou", "renhou") and is_dealer:
        return _("%(yaku)s is not for the dealer.")
    return ""
