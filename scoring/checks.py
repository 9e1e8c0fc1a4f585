"""What a game must satisfy before it can be settled."""

from itertools import combinations, product

from rules import yakuman
from rules.i18n import gettext as _
from rules.numbers import STICK, TENTH, in_points, write_number
from rules.refusal import Refusal
from rules.values import Rules
from scoring.game import Game, SeatFacts, WonBy, YakumanWin

MAX_SCORE = 9_999_900
MAX_CHIPS = 999
MAX_STICKS = 99
MAX_PENALTY = 1_000_000

_HONOUR_SETS = ("daisangen", "shousuushii", "daisuushii")
_OWN_SHAPE = ("kokushi", "kokushi_13", "chuuren", "junsei_chuuren")
_CLASHES = frozenset(
    map(
        frozenset,
        (
            *combinations(_HONOUR_SETS, 2),
            *combinations(("tsuuiisou", "ryuuiisou", "chinroutou"), 2),
            *combinations((*yakuman.FIRST_TURN, "suukantsu"), 2),
            ("suuankou", "suuankou_tanki"),
            *product(("ryuuiisou", "chinroutou"), _HONOUR_SETS),
            *product(_OWN_SHAPE, yakuman.NAMES.keys() - yakuman.FIRST_TURN),
            *product(("kazoe",), yakuman.NAMES),
        ),
    )
)


def gap_of(game: Game, rules: Rules) -> int:
    """How far the game is over (+) or short (-) of what the table started with."""
    if not game.scores:
        return sum(game.given_points)
    return sum(game.scores) + game.sticks * STICK - rules.table_total


def describe_gap(game: Game, rules: Rules) -> str:
    gap = gap_of(game, rules)
    if not game.scores:
        return _("The points sum to %(sum)s, not to 0.") % {"sum": write_number(in_points(gap), plus=True)}
    if gap > 0:
        message = _("The scores are %(amount)s over the total of %(total)s.")
    else:
        message = _("The scores are %(amount)s short of the total of %(total)s.")
    return message % {"amount": write_number(abs(gap)), "total": write_number(rules.table_total)}


def check_game(game: Game, rules: Rules) -> None:
    """Refuse a game that cannot have been played. A gap is left to the caller, who may accept it."""
    if len(game.seats) != rules.players:
        raise Refusal(
            _("These rules need %(needed)d players, but the game has %(found)d.")
            % {"needed": rules.players, "found": len(game.seats)}
        )
    if {len(game.scores), len(game.given_points)} != {0, rules.players}:
        raise Refusal(_("Every player needs a score, or else every player needs finished points."))
    if not 0 <= game.sticks <= MAX_STICKS:
        raise Refusal(_("Leftover sticks go from 0 to %(limit)d.") % {"limit": MAX_STICKS})
    for seat, facts in enumerate(game.seats):
        _check_amounts(facts)
        _check_bust(seat, facts, rules)
    check_chips([facts.chips for facts in game.seats], rules)
    for win in game.yakuman:
        check_yakuman(win, rules)
        if game.seats[win.winner].yakitori:
            raise Refusal(_("A player who won a yakuman cannot be yakitori."))


def check_chips(chips: list[int], rules: Rules) -> None:
    if any(chips) and not rules.chips:
        raise Refusal(_("These rules have no chips."))
    if any(abs(count) > MAX_CHIPS for count in chips):
        raise Refusal(_("A player's chips go up to %(limit)d.") % {"limit": MAX_CHIPS})
    if sum(chips):
        raise Refusal(_("The chips sum to %(sum)s, not to 0.") % {"sum": write_number(sum(chips), plus=True)})


def _check_amounts(facts: SeatFacts) -> None:
    if facts.score is not None and facts.score % TENTH:
        raise Refusal(_("The score %(score)s is not a multiple of 100.") % {"score": write_number(facts.score)})
    if (facts.points or 0) % TENTH or facts.penalty % TENTH:
        raise Refusal(_("Points go in steps of 0.1."))
    if abs(facts.score or facts.points or 0) > MAX_SCORE:
        amount = facts.score or in_points(facts.points or 0)
        raise Refusal(_("%(amount)s is too large for a game.") % {"amount": write_number(amount)})
    if abs(facts.penalty) > MAX_PENALTY:
        raise Refusal(_("A penalty goes up to %(limit)s pt.") % {"limit": write_number(in_points(MAX_PENALTY))})


def _check_bust(seat: int, facts: SeatFacts, rules: Rules) -> None:
    if facts.busted_by is None:
        return
    if facts.busted_by == seat or facts.busted_by not in range(rules.players):
        raise Refusal(_("Only another player at the table can bust a player."))
    if facts.score is not None and facts.score > 0:
        raise Refusal(_("A player with %(score)s has not gone bust.") % {"score": write_number(facts.score)})


def check_yakuman(win: YakumanWin, rules: Rules) -> None:
    _check_hand(win.keys, rules)
    if any(seat not in range(rules.players) for seat in (win.winner, win.discarder, win.pao) if seat is not None):
        raise Refusal(_("A yakuman names a player who is not at the table."))
    if win.winner in (win.discarder, win.pao):
        raise Refusal(_("The winner of a yakuman cannot also be its discarder or liable player."))
    if (win.won_by == WonBy.RON) != (win.discarder is not None):
        raise Refusal(_("A ron needs a discarder, and only a ron has one."))
    for key in win.keys:
        if key in ("tenhou", "chiihou") and win.won_by == WonBy.RON:
            raise Refusal(_("%(yakuman)s cannot be won by ron.") % {"yakuman": yakuman.name_of(key)})
        if key == "renhou" and win.won_by == WonBy.TSUMO:
            raise Refusal(_("%(yakuman)s cannot be won by tsumo.") % {"yakuman": yakuman.name_of(key)})


def _check_hand(keys: tuple[str, ...], rules: Rules) -> None:
    if not keys:
        raise Refusal(_("Choose which yakuman it was."))
    for key in keys:
        if key not in yakuman.NAMES:
            raise Refusal(_("“%(key)s” is not a yakuman.") % {"key": key})
        if not rules.allows_yakuman(key):
            raise Refusal(_("These rules have no %(yakuman)s.") % {"yakuman": yakuman.name_of(key)})
    for one, other in combinations(keys, 2):
        if one == other or frozenset((one, other)) in _CLASHES:
            raise Refusal(
                _("No hand can hold both %(one)s and %(other)s.")
                % {"one": yakuman.name_of(one), "other": yakuman.name_of(other)}
            )
