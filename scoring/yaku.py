"""The yaku, as the calculator names them and the rule book lists them."""

from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.values import Rules
from rules.yakuman import NAMES

YAKUMAN_HAN = 13


@dataclass(frozen=True, slots=True)
class Yaku:
    key: str
    english_name: str
    han_closed: int
    han_open: int  # 0 where the hand must be closed
    english_description: str

    @property
    def name(self) -> str:
        return _(self.english_name)

    @property
    def description(self) -> str:
        return _(self.english_description)

    @property
    def is_yakuman(self) -> bool:
        return self.han_closed == YAKUMAN_HAN


def _yakuman(key: str, han_open: int, description: str) -> Yaku:
    return Yaku(key, NAMES[key], YAKUMAN_HAN, han_open, description)


YAKU = (
    Yaku("riichi", gettext_noop("Riichi"), 1, 0, gettext_noop("Declare a closed hand ready, and stake 1,000.")),
    Yaku(
        "ippatsu",
        gettext_noop("Ippatsu"),
        1,
        0,
        gettext_noop("Win by your next draw after riichi, with no call in between."),
    ),
    Yaku(
        "menzen_tsumo",
        gettext_noop("Closed Tsumo"),
        1,
        0,
        gettext_noop("Draw the winning tile yourself with a closed hand."),
    ),
    Yaku(
        "pinfu",
        gettext_noop("Pinfu"),
        1,
        0,
        gettext_noop("Four sequences, a pair that earns no fu, and a two-sided wait."),
    ),
    Yaku("iipeikou", gettext_noop("Twin Sequences"), 1, 0, gettext_noop("The same sequence twice.")),
    Yaku("tanyao", gettext_noop("All Simples"), 1, 1, gettext_noop("Only the numbers 2 to 8.")),
    Yaku("seat_wind", gettext_noop("Seat Wind Triplet"), 1, 1, gettext_noop("A triplet or kan of your own wind.")),
    Yaku("round_wind", gettext_noop("Round Wind Triplet"), 1, 1, gettext_noop("A triplet or kan of the round's wind.")),
    Yaku("haku", gettext_noop("White Dragons"), 1, 1, gettext_noop("A triplet or kan of the white dragon.")),
    Yaku("hatsu", gettext_noop("Green Dragons"), 1, 1, gettext_noop("A triplet or kan of the green dragon.")),
    Yaku("chun", gettext_noop("Red Dragons"), 1, 1, gettext_noop("A triplet or kan of the red dragon.")),
    Yaku("rinshan", gettext_noop("After a Kan"), 1, 1, gettext_noop("Win on the replacement tile for your kan.")),
    Yaku(
        "chankan",
        gettext_noop("Robbing a Kan"),
        1,
        1,
        gettext_noop("Win on the tile that another player adds to a pon."),
    ),
    Yaku("haitei", gettext_noop("Last Draw"), 1, 1, gettext_noop("Win by drawing the last tile of the wall.")),
    Yaku("houtei", gettext_noop("Last Discard"), 1, 1, gettext_noop("Win on the final discard of the hand.")),
    Yaku(
        "double_riichi",
        gettext_noop("Double Riichi"),
        2,
        0,
        gettext_noop("Riichi on your first discard, before any call."),
    ),
    Yaku("chiitoitsu", gettext_noop("Seven Pairs"), 2, 0, gettext_noop("Seven different pairs. It always has 25 fu.")),
    Yaku("sanshoku", gettext_noop("Three-Suit Sequences"), 2, 1, gettext_noop("The same sequence in all three suits.")),
    Yaku("ittsu", gettext_noop("Full Straight"), 2, 1, gettext_noop("123, 456 and 789 in one suit.")),
    Yaku(
        "chanta",
        gettext_noop("Outside Hand"),
        2,
        1,
        gettext_noop("A 1, a 9 or an honour in every set and the pair, with a sequence."),
    ),
    Yaku("toitoi", gettext_noop("All Triplets"), 2, 2, gettext_noop("Four triplets or kans, and a pair.")),
    Yaku(
        "sanankou",
        gettext_noop("Three Concealed Triplets"),
        2,
        2,
        gettext_noop("Three triplets or kans made without a call or a ron."),
    ),
    Yaku(
        "sanshoku_doukou",
        gettext_noop("Three-Suit Triplets"),
        2,
        2,
        gettext_noop("Triplets of the same number in all three suits."),
    ),
    Yaku("sankantsu", gettext_noop("Three Kans"), 2, 2, gettext_noop("Three kans, open or closed.")),
    Yaku(
        "shousangen",
        gettext_noop("Little Three Dragons"),
        2,
        2,
        gettext_noop("Two dragon triplets, and a pair of the third dragon."),
    ),
    Yaku("honroutou", gettext_noop("Terminals and Honours"), 2, 2, gettext_noop("Only 1s, 9s and honours.")),
    Yaku("ryanpeikou", gettext_noop("Double Twin Sequences"), 3, 0, gettext_noop("Two sets of twin sequences.")),
    Yaku(
        "junchan",
        gettext_noop("Pure Outside Hand"),
        3,
        2,
        gettext_noop("A 1 or a 9 in every set and the pair, with a sequence."),
    ),
    Yaku("honitsu", gettext_noop("Half Flush"), 3, 2, gettext_noop("One suit and honours.")),
    Yaku("chinitsu", gettext_noop("Full Flush"), 6, 5, gettext_noop("One suit and nothing else.")),
    _yakuman("kokushi", 0, gettext_noop("Every 1, 9 and honour, with one of them paired.")),
    _yakuman("suuankou", 0, gettext_noop("Four triplets or kans made without a call or a ron.")),
    _yakuman("daisangen", YAKUMAN_HAN, gettext_noop("Triplets of all three dragons.")),
    _yakuman("shousuushii", YAKUMAN_HAN, gettext_noop("Three wind triplets, and a pair of the fourth wind.")),
    _yakuman("tsuuiisou", YAKUMAN_HAN, gettext_noop("Only winds and dragons.")),
    _yakuman(
        "ryuuiisou",
        YAKUMAN_HAN,
        gettext_noop("Only 2, 3, 4, 6 and 8 of bamboo and the green dragon, which is not required."),
    ),
    _yakuman("chinroutou", YAKUMAN_HAN, gettext_noop("Only 1s and 9s.")),
    _yakuman("chuuren", 0, gettext_noop("1112345678999 in one suit, and one more tile of that suit.")),
    _yakuman("suukantsu", YAKUMAN_HAN, gettext_noop("Four kans, open or closed.")),
    _yakuman("tenhou", 0, gettext_noop("The dealer is dealt a complete hand.")),
    _yakuman("chiihou", 0, gettext_noop("A non-dealer wins on the first draw, before any call.")),
    _yakuman("renhou", 0, gettext_noop("A non-dealer wins by ron before their first draw and any call.")),
    _yakuman("kazoe", YAKUMAN_HAN, gettext_noop("Ordinary yaku and dora that reach 13 han.")),
    _yakuman("kokushi_13", 0, gettext_noop("Thirteen Orphans, waiting on all thirteen tiles.")),
    _yakuman("suuankou_tanki", 0, gettext_noop("Four concealed triplets already made, waiting on the pair.")),
    _yakuman("daisuushii", YAKUMAN_HAN, gettext_noop("Triplets of all four winds.")),
    _yakuman("junsei_chuuren", 0, gettext_noop("Nine Gates, waiting on all nine tiles.")),
)
YAKU_BY_KEY = {yaku.key: yaku for yaku in YAKU}


def yaku_under(rules: Rules) -> list[Yaku]:
    """The yaku that count, cheapest first. `scoring.shugi.yakuman_multiple` says which yakuman are double."""
    return [yaku for yaku in YAKU if rules.allows_yakuman(yaku.key)]
