"""What is taken as entered, but is probably not what was meant."""

from collections.abc import Iterator, Sequence

from rules.choices import Chombo
from rules.i18n import gettext as _
from rules.values import Rules
from scoring.game import WonBy, YakumanWin
from scoring.hands import Hand, logged_yakuman, shows_tenpai
from scoring.payments import Win


def yakuman_hints(win: YakumanWin, rules: Rules) -> Iterator[str]:
    if "suuankou" in win.keys and win.won_by == WonBy.RON:
        if rules.double_yakuman:
            yield _(
                "Four Concealed Triplets by ron is always the pair wait, a double yakuman here. "
                "Choose the pair wait, or it is paid as a single one."
            )
        else:
            yield _("Four Concealed Triplets by ron is always the pair wait. It counts as you enter it.")
    if win.pao is not None and not set(win.keys) & set(rules.pao):
        yield _("These rules have no pao on that yakuman, so it changes nothing.")


def win_hints(win: Win, rules: Rules) -> Iterator[str]:
    if logged := logged_yakuman(win, rules):
        yield from yakuman_hints(logged, rules)


def hand_hints(hand: Hand, names: Sequence[str], rules: Rules) -> Iterator[str]:
    for win in hand.wins:
        yield from win_hints(win, rules)
    if shows_tenpai(hand.result, rules) and rules.chombo != Chombo.NONE:
        for seat in hand.riichi:
            if seat not in hand.tenpai:
                message = _("%(name)s is in riichi but not tenpai. That is a chombo: choose Chombo at the top.")
                yield message % {"name": names[seat]}
