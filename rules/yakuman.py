"""The yakuman, by their stable keys."""

from collections.abc import Iterable

from rules.i18n import gettext as _
from rules.i18n import gettext_noop

# The commonest come first, as forms offer them.
NAMES = {
    "kokushi": gettext_noop("Thirteen Orphans"),
    "suuankou": gettext_noop("Four Concealed Triplets"),
    "daisangen": gettext_noop("Big Three Dragons"),
    "shousuushii": gettext_noop("Little Four Winds"),
    "tsuuiisou": gettext_noop("All Honours"),
    "ryuuiisou": gettext_noop("All Green"),
    "chinroutou": gettext_noop("All Terminals"),
    "chuuren": gettext_noop("Nine Gates"),
    "suukantsu": gettext_noop("Four Kans"),
    "tenhou": gettext_noop("Blessing of Heaven"),
    "chiihou": gettext_noop("Blessing of Earth"),
    "renhou": gettext_noop("Blessing of Man"),
    "kazoe": gettext_noop("Counted Yakuman"),
    "kokushi_13": gettext_noop("Thirteen Orphans, 13-sided"),
    "suuankou_tanki": gettext_noop("Four Concealed Triplets, pair wait"),
    "daisuushii": gettext_noop("Big Four Winds"),
    "junsei_chuuren": gettext_noop("True Nine Gates"),
}
DOUBLE_FORMS = frozenset({"kokushi_13", "suuankou_tanki", "daisuushii", "junsei_chuuren"})
FIRST_TURN = ("tenhou", "chiihou", "renhou")
PAO_CANDIDATES = ("daisangen", "daisuushii", "suukantsu")


def name_of(key: str) -> str:
    return _(NAMES[key])


def name_of_hand(keys: Iterable[str]) -> str:
    return _(" + ").join(map(name_of, keys))
